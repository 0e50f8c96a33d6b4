"""What Foundry's actors share in every system: items, effects on their values, and links."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from luckdesk.core.resources import toml_resource
from luckdesk.core.words import tr
from luckdesk.exchange import formulas, headers
from luckdesk.exchange.found import Found
from luckdesk.exchange.loose import Json, dig, items, objects, strings, text, whole, word
from luckdesk.exchange.markup import prose

LAYOUTS = toml_resource("import", "foundry.toml")
# How an effect changes a value: by number up to Foundry 13, and by name since.
_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_SUMS = {"multiply": "({}) * ({})", "downgrade": "min({}, {})", "upgrade": "max({}, {})"}
_LINK = re.compile(r"[@&]\w{1,20}\[([^\[\]]{0,300})\](?:\{([^{}]{0,300})\})?")
_ROLL = re.compile(r"\[\[(?:/\w+ )?((?:[^\[\]]|\[[^\[\]]{0,99}\]){0,300})\]\](?:\{([^{}]*+)\})?")
_ID = re.compile(r"[A-Za-z0-9]{16}")
_MOST_CHANGES = 50  # To one value.


def body_of(document: Json) -> Json:
    """Under `system` since Foundry 10, and under `data` before."""
    bodies = (document.get(key) for key in ("system", "data"))
    return next((body for body in bodies if isinstance(body, dict)), {})


class Document:
    """An actor or an item. An export has its values as they are before any effect."""

    def __init__(self, whole_of_it: Json, effects: Iterable[Json]) -> None:
        self.body, self.kind = body_of(whole_of_it), word(whole_of_it, "type")
        self.id, self.effects = text(whole_of_it, "_id"), objects(whole_of_it.get("effects"))
        self.changes: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for effect in effects:
            for change in objects(dig(effect, "changes", "system.changes")):
                key = re.sub(r"^(?:system|data)\.", "", text(change, "key"))
                mode = _MODES.get(text(change, "mode"), text(change, "type"))
                if len(self.changes[key]) < _MOST_CHANGES:
                    self.changes[key].append((mode, text(change, "value")))
        self.name = text(whole_of_it, "name")
        for mode, name in self.changes["name"][:3]:
            self.name = name.replace("{}", self.name, 1) if mode == "override" else self.name

    def text(self, *paths: str) -> str:
        overridden = (new for mode, new in self.changes[paths[0]][::-1] if mode == "override")
        return next(overridden, text(self.body, *paths))

    def formula(self, *paths: str) -> str:
        """A number or a formula, with what effects do to it."""
        now = text(self.body, *paths)
        changes = (change for path in paths for change in self.changes[path])
        for mode, by in sorted(changes, key=lambda change: change[0] not in ("multiply", "add")):
            if mode == "add":
                now = f"{now} + {by.lstrip('+')}" if now else by
            elif mode == "override":
                now = by
            elif mode in _SUMS:
                now = _SUMS[mode].format(now or by, by)
        return now

    def whole(self, *paths: str) -> int | None:
        """None if it is empty, or is no plain sum."""
        try:
            return formulas.total(formula) if (formula := self.formula(*paths)) else None
        except formulas.Unworkable:
            return whole(self.body, *paths)

    def words(self, path: str) -> list[str]:
        """A set, which is kept as a list or as an object of flags."""
        held = dig(self.body, path)
        words = [k for k, on in held.items() if on] if isinstance(held, dict) else strings(held)
        return [*words, *(added for mode, added in self.changes[path] if mode == "add")]


class Item(Document):
    def __init__(self, item: Json) -> None:
        applied = (
            effect
            for effect in filter(_lasting, objects(item.get("effects")))
            if _enchants(effect) and not _comes_from(effect, text(item, "_id"), default=True)
        )
        super().__init__(item, applied)
        self.equipped = dig(self.body, "equipped") is True
        needs_attuning = self.text("attunement") in ("required", "1")
        self.awake = not needs_attuning or dig(self.body, "attuned") is True
        self.in_force = self.awake and dig(self.body, "equipped") is not False
        self.levels = self.whole("levels", "level") or 0  # Of a class.


class Actor(Document):
    def __init__(self, actor: Json, system: str) -> None:
        self.system, self.items = system, list(map(Item, items(actor.get("items"))))
        self._by_id = {item.id: item for item in self.items}
        super().__init__(actor, self._in_force(objects(actor.get("effects"))))
        self.is_npc = self.kind in ("npc", "monster")

    @property
    def classes(self) -> list[Item]:
        return [
            each for each in self.having("class") if each.text("subType", "classType") != "mythic"
        ]

    def having(self, *kinds: str) -> list[Item]:
        return [item for item in self.items if item.kind in kinds]

    def prose(self, markup: str) -> str:
        """A link is its label, or else what it leads to; an inline roll is its dice."""

        def link(found: re.Match[str]) -> str:
            target = re.split(r"[#=]| \w+=", found[1])[0].rpartition(".")[2]
            if item := self._by_id.get(target):
                return found[2] or item.name
            return found[2] or ("…" if _ID.fullmatch(target) else target)

        def roll(found: re.Match[str]) -> str:
            if found[1].startswith("lookup @name"):
                return self.name
            return found[2] or found[1].partition("#")[0].strip()

        return _LINK.sub(link, _ROLL.sub(roll, prose(markup)))

    def stored(self, layout: Json) -> Found:
        """All that can be taken as it stands."""
        found = Found(system=layout.get("game", ""), low_ac_is_good=layout.get("game") == "adnd")
        written = [self.text(path) for path in layout["notes"]]
        found.give(name=self.name, kind="npc" if self.is_npc else None)
        found.give(notes="\n".join(filter(None, map(self.prose, written))))
        found.give(**{key: self.text(path) for key, path in layout.get("texts", {}).items()})
        found.give(**{key: self.whole(*paths) for key, paths in layout["numbers"].items()})
        found.give(
            **{k: self.whole(*paths) or None for k, paths in layout.get("counted", {}).items()}
        )
        found.give_coins(dig(self.body, "currency", "coins"))
        if found.values.get("level") == 0:
            found.give(level=1)
            if not self.is_npc:
                found.doubt(tr("the level"), tr("it is 0 in the file, and a sheet begins at 1."))
        lists = {kind: key for key, kinds in layout["lists"].items() for kind in kinds}
        for item in self.having(*lists):
            about = item.text("description.value", "description")
            found.add(
                lists[item.kind],
                item.name,
                quantity=item.whole("quantity.value", "quantity"),
                level=item.whole("level", "tier", "lvl"),
                description="" if lists[item.kind] == "gear" else self.prose(about),
            )
        if any(re.search(r"<section[^<>]{0,200}secret", each) for each in written):
            found.left_out.append(tr("Secret passages"))
        if any(not (_lasting(effect) or effect.get("disabled")) for effect in self.effects):
            found.left_out.append(tr("Passing effects"))
        return found

    def give_person(self, found: Found) -> None:
        """What dnd5e, and the D35E and pf1 systems that grew out of it, keep in the same places."""
        spoken = self.words("traits.languages.value") or self.words("traits.languages")
        spoken = [each.title() for each in spoken if each not in ("value", "custom")]
        found.give_languages([*spoken, *self.text("traits.languages.custom").split(";")])
        found.give(
            xp=None if self.is_npc else self.text("details.xp.value")
        )  # An NPC's is its worth.
        for key in ("race", "background"):  # An item, or text from before there were such items.
            found.give(
                **{key: next((i.name for i in self.having(key)), self.text(f"details.{key}"))}
            )
        found.give_classes((item.name, item.levels) for item in self.classes)
        for pool in objects(self.body.get("resources")):
            if "luck" not in found.values and headers.key_of(text(pool, "label")) == "luck":
                found.give(luck=whole(pool, "value"), luck_max=whole(pool, "max") or None)

    def give_attacks(self, found: Found, give: Callable[[Item], None], *kinds: str) -> None:
        for weapon in self.having("weapon", *kinds):
            with found.working_out(weapon.name):
                give(weapon)

    def _in_force(self, own: list[Json]) -> Iterator[Json]:
        # Before Foundry 11, an item's effects were copied to its owner. They must count once.
        copied = set()
        for effect in own:
            source = self._by_id.get(text(effect, "origin").rpartition(".")[2] or "?")
            copied.add(source)
            if _lasting(effect) and (source is None or source.in_force):
                yield effect
        for item in self.items:
            if item.in_force and item not in copied:
                passed_on = (e for e in item.effects if e.get("transfer") and not _enchants(e))
                yield from filter(_lasting, passed_on)


def _lasting(effect: Json) -> bool:
    timed = (whole(effect, f"duration.{unit}") for unit in ("seconds", "rounds", "turns", "value"))
    return not effect.get("disabled") and not any(timed)


def _enchants(effect: Json) -> bool:
    return "enchantment" in (effect.get("type"), dig(effect, "flags.dnd5e.type"))


def _comes_from(effect: Json, identity: str, *, default: bool) -> bool:
    return origin.endswith(f".{identity}") if (origin := text(effect, "origin")) else default

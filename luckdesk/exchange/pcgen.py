"""PCGen's `.pcg`: lines of `TAG:value`, with further `TAG:value` fields after `|`."""

import re
from collections import defaultdict

from luckdesk.core.limits import Limit
from luckdesk.core.resources import toml_resource
from luckdesk.core.words import quoted, together, tr
from luckdesk.exchange import headers, third
from luckdesk.exchange.found import ABILITIES, Found
from luckdesk.exchange.loose import MOST_ITEMS, whole
from luckdesk.games.common.arms import magic
from luckdesk.games.common.d20_classes import RULES

_MARK = re.compile(r"^ {0,9}(?:PCGVERSION|CHARACTERNAME):", re.M)
_KNOWN = toml_resource("import", "pcgen.toml")
_ENTITIES = _KNOWN["entities"]
_ENTITY = re.compile(f"&({'|'.join(_ENTITIES)});")
_NESTED = re.compile(r":\[[^\[\]]*\]")
_PLACEHOLDER = re.compile(r"%[0-9]|\|")  # In a description that PCGen would have filled in.
_UNREAD = {
    "DOMAIN": tr("Domains"),
    "FOLLOWER": tr("Companions"),
    "CHARACTERDMNOTES": tr("The GM's notes"),
}
_RANKS = re.compile(r"RANKS:([0-9]{1,3}(?:\.[0-9]{1,3})?)")
_TEMPLATE = re.compile(r"\[NAME:([^|\[\]]+)")
MOST_LINES = Limit(100_000, tr("It has more than the limit of {n} lines."))

_WHOLE_LINE = "|"
Fields = dict[str, str]  # The first of them is under "".
Tags = defaultdict[str, list[Fields]]


def recognises(text: str) -> bool:
    return _MARK.search(text[:100_000].replace("\r", "\n")) is not None


def read(text: str) -> Found:
    tags: Tags = defaultdict(list)
    lines = re.split(r"[\r\n]+", text, maxsplit=MOST_LINES)
    MOST_LINES.check(len(lines))
    for line in lines:
        tag, _, rest = line.strip().partition(":")
        if rest.strip():
            tags[tag].append(_fields(rest) | {_WHOLE_LINE: rest})
    MOST_ITEMS.check(max(map(len, tags.values()), default=0))
    found = Found(low_ac_is_good=False)
    found.give(**{key: tags[tag][0][""] for tag, key in _KNOWN["values"].items() if tags[tag]})
    if found.values.get("race") == "<none selected>":
        del found.values["race"]
    for stat in tags["STAT"]:
        if key := headers.key_of(stat[""]):
            found.give(**{key: stat.get("SCORE")})
        else:
            found.left_out.append(stat[""][:20])
    found.give_classes((each[""], whole(each, "LEVEL") or 0) for each in tags["CLASS"])
    if any(each[""] == "NPC" for each in tags["CHARACTERTYPE"]):
        found.give(kind="npc")
    for money in tags["MONEY"][:1]:
        found.give_gold(money[""])
    for spoken in tags["LANGUAGE"][:1]:
        found.give_languages(_plain(each) for each in spoken[_WHOLE_LINE].split("|LANGUAGE:"))
    _give_lists(found, tags)
    _Sheet(found, tags).work_out()
    story = [each[""] for tag in ("CHARACTERBIO", "CHARACTERDESC") for each in tags[tag]]
    story += [f"{note['']}: {note['VALUE']}" for note in tags["NOTE"] if note.get("VALUE")]
    found.give(notes="\n\n".join(filter(None, story)))
    found.left_out += [label for tag, label in _UNREAD.items() if tags[tag]]
    return found


def _fields(rest: str) -> Fields:
    for _ in range(5):  # Brackets hold lists of fields of their own, which would be mistaken.
        rest = _NESTED.sub(":", rest)
    first, *others = rest.split("|")
    fields = {"": first}
    for other in others:
        tag, _, value = other.partition(":")
        fields.setdefault(tag, value)
    return {tag: _plain(raw) for tag, raw in fields.items()}


def _plain(raw: str) -> str:
    return _ENTITY.sub(lambda entity: _ENTITIES[entity[1]], raw).strip()


def _give_lists(found: Found, tags: Tags) -> None:
    for item in tags["EQUIPNAME"]:
        found.add("gear", item[""], quantity=whole(item, "QUANTITY"), description=item.get("NOTE"))
    feats = [each for each in tags["ABILITY"] if each.get("CATEGORY") == "FEAT"]
    if len(feats) < len(tags["ABILITY"]):
        found.left_out.append(tr("Special abilities"))
    for feat in [*feats, *tags["FEAT"]]:  # The second is how versions before 5.12 had them.
        name, about = feat.get("KEY", feat[""]), feat.get("DESC", "")
        if chosen := feat.get("APPLIEDTO"):
            name = f"{name} ({chosen})"
        found.add("features", name, description="" if _PLACEHOLDER.search(about) else about)
    for name, spell in {spell[""]: spell for spell in reversed(tags["SPELLNAME"])}.items():
        found.add("spells", name, level=whole(spell, "SPELLLEVEL"))
    found.lists.get("spells", []).reverse()


class _Sheet(third.Sheet):
    """The file names a race, classes, feats and items. What they add is in PCGen's own data."""

    def __init__(self, found: Found, tags: Tags) -> None:
        mode = "".join(each[""].lower() for each in tags["GAMEMODE"][:1])
        mode = "pathfinder" if "pathfinder" in mode else mode
        super().__init__(found, "third", mode)
        self.tags = tags
        if mode not in ("3e", "35e", "pathfinder", ""):
            self._doubt(tr("every figure"), [mode])

    def _doubt(self, figures: str, names: list[str]) -> None:
        if names:
            listed = together(map(quoted, list(dict.fromkeys(names))[:50]))
            why = tr("the file does not hold the rules of {names}.", names=listed)
            self.found.doubt(figures, why)

    def work_out(self) -> None:
        found, tags = self.found, self.tags
        unknown = [*self._add_race(), *self._add_feats(), *self._wear()]
        self._doubt(tr("the scores, hit points, AC, saves and skills"), unknown)
        self._doubt(tr("the saves and base attack"), self._add_classes())
        stored = {key: found.values[key] for key in ABILITIES if key in found.values}
        self.give_scores()
        self.give_armour_class()
        self.give_saves()
        found.give(base_attack=self.of("base_attack"))
        rolls = [whole(level, "HITPOINTS") or 0 for level in tags["CLASSABILITIESLEVEL"]]
        if any(rolls):
            found.give(hp=sum(max(1, roll + found.bonus("con")) for roll in rolls) + self.of("hp"))
        # A skill's ranks are kept apart by the class that bought them. Half a rank adds nothing.
        skills = [(s, int(sum(map(float, _RANKS.findall(s[_WHOLE_LINE]))))) for s in tags["SKILL"]]
        for skill, ranks in skills:
            self.add_known(f"{skill['']} ranks", min(ranks // 5, 1))
        for skill, ranks in skills:
            if ranks:
                self.give_skill(skill[""], ranks, of_class="CLASSSKILL:Y" in skill[_WHOLE_LINE])
        self._restore(stored)

    def _restore(self, stored: dict[str, str]) -> None:
        """The scores come in as the file has them, since PCGen's sets of data differ."""
        values = self.found.values
        if raised := [key for key in stored if whole(values, key) != whole(stored, key)]:
            why = tr(
                "the file has them without race ({race}), age and items. By the usual rules they "
                "are {scores}, which the other figures count.",
                race=quoted(values.get("race", ""))[1:-1],
                scores=together(f"{ABILITIES[key]} {values[key]}" for key in raised),
            )
            self.found.doubt(together(ABILITIES[key] for key in raised), why)
        values |= stored

    def _add_race(self) -> list[str]:
        """With age and templates. Like the others, it returns the names that are not known."""
        race, age = self.found.values.get("race", "Human"), whole(self.found.values, "age") or 0
        self.add_known(f"Age step {sum(age >= n for n in _KNOWN['ages'].get(race.lower(), ()))}")
        lines = (_TEMPLATE.match(each[_WHOLE_LINE]) for each in self.tags["TEMPLATESAPPLIED"])
        names = [_plain(line[1]) for line in lines if line and line[1] != race]
        unknown = [name for name in names if not re.search(_KNOWN["bookkeeping"], name)]
        return unknown if self.add_known(race) else [race, *unknown]

    def _add_feats(self) -> list[str]:
        unknown = []
        for each in (*self.tags["ABILITY"], *self.tags["FEAT"]):
            name = each.get("KEY", each[""])
            if each.get("CATEGORY", "FEAT") == "FEAT" or each[""] in _KNOWN["bonuses"]:
                for choice in each.get("APPLIEDTO", "").split(",")[:30]:  # One for each time taken.
                    self.add_known(name, chosen=choice)
            elif each[""].endswith(("Traits", "Archetype")) and not name.startswith("No Traits"):
                unknown.append(name.removesuffix(" ~ Trait"))
        return unknown

    def _add_classes(self) -> list[str]:
        for each in self.tags["CLASS"]:
            if listed := RULES.tables.classes.get(each[""]):
                good = {key for key, name in headers.SAVES.items() if name in listed.good_saves}
                self.add_class(level := whole(each, "LEVEL") or 0, listed.attack, good)
                self.add_known(each[""], level)
        return [each[""] for each in self.tags["CLASS"] if each[""] not in RULES.tables.classes]

    def _wear(self) -> list[str]:
        """The set of equipment that is in use."""
        chosen, unknown = tuple(f"{each['']}." for each in self.tags["CALCEQUIPSET"][:1]), []
        for slot in self.tags["EQUIPSET"]:
            name = slot.get("VALUE", "")
            if not slot.get("ID", "").startswith(chosen):
                continue
            # Older versions put armour on the body.
            if slot[""] in ("Armor", "Shield") or (slot[""] == "Body" and RULES.armour.find(name)):
                unknown += [] if self._wear_armour(name, slot[""] == "Shield") else [name]
            elif slot[""] in _KNOWN["worn"]:
                known = self.add_known(name) or self.add_known(name.partition("(")[0])
                unknown += [name] * (not known and bool(re.search(r" of |\+[0-9]|Ioun", name)))
        return unknown

    def _wear_armour(self, name: str, shield: bool) -> bool:
        plus, words = magic(name)[1], name.lower()
        heavy = "heavy" in words or "large" in words
        title = RULES.armour.find(("Heavy shield" if heavy else "Light shield") if shield else name)
        if not title or "tower" in words:
            self.found.add("armour", name)
            return False
        listed, mithral = RULES.tables.armour[title], "mithral" in words
        bonus = listed.bonus + plus + (self.pathfinder and title in _KNOWN["better_in_pathfinder"])
        most = None if listed.max_dex is None else listed.max_dex + 2 * mithral
        penalty = -listed.penalty - (3 if mithral else plus > 0 or "masterwork" in words)
        self.wear("shield" if shield else "armour", bonus, most, penalty)
        line = f"{title} {plus:+}".removesuffix(" +0") if shield else name
        self.found.add("armour", line, bonus=bonus)
        return True

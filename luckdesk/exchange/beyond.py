"""D&D Beyond's JSON, which holds a character's choices and none of their totals."""

import re

from luckdesk.core.resources import toml_resource
from luckdesk.core.words import quoted, tr
from luckdesk.exchange import fifth, formulas
from luckdesk.exchange.found import ABILITIES, Found
from luckdesk.exchange.loose import Json, dig, items, objects, text, whole, word
from luckdesk.exchange.markup import prose

_KNOWN = toml_resource("import", "beyond.toml")
_BY_ID = {str(n): key for n, key in enumerate(ABILITIES, 1)}
_TRAINING = {"proficiency": 1, "expertise": 2}
_FIXED_HIT_POINTS, _RANGED, _SIMPLE = 1, 2, 1
_USUAL_MOST = 20


def recognises(character: Json) -> bool:
    return {"baseHitPoints", "stats", "classes", "modifiers"} <= character.keys()


def read(character: Json) -> Found:
    found = fifth.character()
    classes = objects(character.get("classes"))
    found.give_classes((text(c, "definition.name"), whole(c, "level") or 0) for c in classes)
    notes = (text(character, f"notes.{part}") for part in ("backstory", "otherNotes"))
    found.give(
        alignment=_KNOWN["alignments"].get(text(character, "alignmentId")),
        xp=whole(character, "currentXp") or None,  # It stays 0 where levels go by milestones.
        notes="\n\n".join(filter(None, notes)),
        **{key: text(character, path) for key, path in _KNOWN["texts"].items()},
    )
    found.give_coins(character.get("currencies"))
    feats = [text(feat, "name") for feat in _defined(character.get("feats"))]
    fifth.give_luck(found, inspired=character.get("inspiration") is True, feats=feats)
    _Sheet(character, found).work_out()
    _give_lists(character, found)
    return found


def _defined(*lists: object) -> list[Json]:
    return objects([each.get("definition") for held in lists for each in objects(held)])


def _features(calling: Json) -> list[Json]:
    """Those of a class that have been reached."""
    level, each = whole(calling, "level") or 0, _defined(calling.get("classFeatures"))
    return [feature for feature in each if (whole(feature, "requiredLevel") or 0) <= level]


def _fixed_hit_points(calling: Json) -> int:
    die, level = whole(calling, "definition.hitDice") or 0, whole(calling, "level") or 0
    average = die and die // 2 + 1
    return level * average + (die - average if calling.get("isStartingClass") else 0)


def _give_lists(character: Json, found: Found) -> None:
    for item in [*objects(character.get("inventory")), *objects(character.get("customItems"))]:
        found.add("gear", text(item, "definition.name", "name"), quantity=whole(item, "quantity"))
    features = _defined(dig(character, "race.racialTraits"), character.get("feats"))
    features += [f for calling in objects(character.get("classes")) for f in _features(calling)]
    for name, each in {text(f, "name"): f for f in features if not f.get("hideInSheet")}.items():
        found.add("features", name, description=prose(text(each, "description")))
    books = [book.get("spells") for book in objects(character.get("classSpells"))]
    books += [dig(character, f"spells.{source}") for source in ("race", "class", "feat")]
    for name, spell in {text(spell, "name"): spell for spell in _defined(*books)}.items():
        about = prose(text(spell, "description"))
        found.add("spells", name, level=whole(spell, "level"), description=about)


class _Sheet(fifth.Sheet):
    def __init__(self, character: Json, found: Found) -> None:
        super().__init__(found)
        self.character, self.inventory = character, items(character.get("inventory"))
        self.classes = objects(character.get("classes"))
        self.typed = {  # What the player has changed by hand, and on which skill, save or item.
            (_KNOWN["typed"].get(text(each, "typeId")), text(each, "valueId")): each.get("value")
            for each in objects(character.get("characterValues"))
        }
        self.spoken: list[str] = []
        self.nimble = True
        class_of = {text(f, "id"): c for c in self.classes for f in _features(c)}
        in_use = {
            text(each, "definition.id"): each for each in self.inventory if each.get("equipped")
        }
        for source in ("race", "class", "background", "feat", "item"):
            for each in items(dig(character, f"modifiers.{source}")):
                item = in_use.get(origin := text(each, "componentId"))
                calling = class_of.get(origin) if source == "class" else None
                asleep = each.get("requiresAttunement") and not dig(item, "isAttuned")
                later = dig(calling, "isStartingClass") is False
                if source == "item" and (not item or asleep):
                    continue
                if not (later and each.get("availableToMulticlass") is False):
                    self._take(each, whole(calling, "level") or found.level)

    def _take(self, modifier: Json, levels: int) -> None:
        kind, target = word(modifier, "type"), word(modifier, "subType")
        name = text(modifier, "friendlySubtypeName") or target
        amount, ability = whole(modifier, "value") or 0, _BY_ID.get(text(modifier, "statId"), "")
        formula = f"{amount} + @abilities.{ability}.mod" if ability else amount
        when = text(modifier, "restriction")
        if kind in _TRAINING:
            self.train(target, _TRAINING[kind])
        elif kind == "language":
            self.spoken.append(name)
        elif (kind, target) == ("ignore", "unarmored-dex-ac-bonus"):
            self.nimble = False
        elif kind == "set" and target.endswith(("-score", "unarmored-armor-class")):
            self.add(f"least {target}" if target.endswith("score") else target, formula, "set")
        elif kind == "bonus" and target == "ability-score-maximum":
            self.add(f"most {ability}", amount)
        elif kind == "bonus" and target == "hit-points-per-level":
            self.add("hit-points", amount * levels)
        elif kind in ("bonus", "damage", "set") and (
            when or re.search(_KNOWN["sometimes"], target)
        ):
            dice = text(modifier, "dice.diceString", "die.diceString") or ABILITIES.get(ability)
            why = tr(
                "{bonus} holds only sometimes, and was not added.", bonus=dice or f"{amount:+}"
            )
            self.found.doubt(quoted(name)[1:-1], why, when)
        elif kind == "bonus":
            self.add(target, formula)

    def _own(self, what: str, identity: str = "") -> int | None:
        return whole({"": self.typed.get((what, identity))}, "")

    def work_out(self) -> None:
        for number, key in _BY_ID.items():
            self.found.give(**{key: self._score(number, key)})
        self.found.give(ac=self._own("ac") or self._armour_class())
        self.found.give_languages(self.spoken)
        self._give_hit_points()
        abilities, totals = {}, {}
        saves = [("save", n, ABILITIES[key], " saving throws") for n, key in _BY_ID.items()]
        skills = [("skill", n, name, "") for n, name in _KNOWN["skills"].items()]
        for kind, n, name, suffix in (*saves, *skills):
            for part in ("misc", "magic"):
                self.add(name + suffix, self._own(f"{kind} {part}", n))
            if (times := _KNOWN["training"].get(str(self._own(f"{kind} training", n)))) is not None:
                self.train(name + suffix, times, exactly=True)
            if ability := _BY_ID.get(str(self._own(f"{kind} ability", n))):
                abilities[name] = ability
            if (total := self._own(kind, n)) is not None:
                totals[name] = total
        self.give_rolls(abilities, totals)
        monk = any(text(calling, "definition.name") == "Monk" for calling in self.classes)
        for item in self.inventory:
            weapon = item.get("definition")
            if dig(weapon, "filterType") == "Weapon" and text(weapon, "damage.diceString"):
                with self.found.working_out(text(weapon, "name")):
                    self._give_attack(item["definition"], text(item, "id"), monk)

    def _score(self, number: str, key: str) -> int | None:
        def stat(part: str) -> int | None:
            listed = (s for s in objects(self.character.get(part)) if text(s, "id") == number)
            return whole(next(listed, None), "value")

        if (base := stat("stats")) is None or stat("overrideStats"):
            return stat("overrideStats")
        other = stat("bonusStats") or 0
        return self.score(key, base + other, _USUAL_MOST + self.of(f"most {key}") + other)

    def _armour_class(self) -> int:
        worn = {
            fifth.ARMOUR.get(text(item, "definition.armorTypeId"))
            or word(item, "definition.type").removesuffix(" armor"): base
            for item in self.inventory
            if item.get("equipped") and (base := whole(item, "definition.armorClass"))
        }
        if base := self._own("base ac"):
            worn = {"heavy": base, "shield": worn.get("shield", 0)}
        others = (self._own("ac magic") or 0) + (self._own("ac misc") or 0)
        return self.armour_class(worn, nimble=self.nimble) + others

    def _give_hit_points(self) -> None:
        character, found = self.character, self.found
        most = whole(character, "baseHitPoints") or 0
        if whole(character, "preferences.hitPointType") == _FIXED_HIT_POINTS:  # It may be stale.
            most = sum(map(_fixed_hit_points, self.classes)) or most
        most += (whole(character, "bonusHitPoints") or 0) + self.of("hit-points")
        most = whole(character, "overrideHitPoints") or most + found.level * found.bonus("con")
        found.give(hp=most - (whole(character, "removedHitPoints") or 0), hp_max=most)

    def _give_attack(self, weapon: Json, identity: str, monk: bool) -> None:
        ranged = whole(weapon, "attackType") == _RANGED
        finesse = any(each.get("name") == "Finesse" for each in objects(weapon.get("properties")))
        finesse |= monk and weapon.get("isMonkWeapon") is True
        extra = fifth.weapon_bonus(self.found, ranged=ranged, finesse=finesse)
        if self.typed.get(("hex weapon", identity)) is True:
            extra = max(extra, self.found.bonus("cha"))
        granted = [m for m in objects(weapon.get("grantedModifiers")) if not text(m, "restriction")]
        extra += sum(
            whole(each, "value") or 0 for each in granted if each.get("subType") == "magic"
        )
        dice = [text(each, "dice.diceString") for each in granted if each.get("type") == "damage"]
        group = "simple-weapons" if whole(weapon, "categoryId") == _SIMPLE else "martial-weapons"
        bonus = self.attack(extra, group, text(weapon, "type"), ranged=ranged)
        bonus = self._own("to hit", identity) or bonus + (self._own("to hit misc", identity) or 0)
        extra += self._own("damage", identity) or 0
        damage = formulas.damage(text(weapon, "damage.diceString"), *dice, extra)
        self.found.add("attacks", text(weapon, "name"), bonus=bonus, damage=damage)

"""Foundry's dnd5e system, whose newer versions store the parts of a figure and never its total."""

from functools import partial

from luckdesk.core.words import tr
from luckdesk.exchange import fifth, formulas, headers
from luckdesk.exchange.found import ABILITIES, Found
from luckdesk.exchange.foundry.actor import LAYOUTS, Actor, Item
from luckdesk.exchange.loose import Json, dig, objects, text, whole


def work_out(actor: Actor, found: Found) -> None:
    for name in actor.words("abilities"):
        if headers.key_of(name) == "luck":
            found.give(luck=actor.whole(f"abilities.{name}.value"))
    actor.give_person(found)
    feats = [item.name for item in actor.having("feat") if item.text("type.value") == "feat"]
    fifth.give_luck(found, inspired=dig(actor.body, "attributes.inspiration") is True, feats=feats)
    _Sheet(actor, found).work_out()


class _Sheet:
    def __init__(self, actor: Actor, found: Found) -> None:
        self.actor, self.found = actor, found
        self.proficiency = fifth.proficiency(
            actor.whole("details.cr") or 0 if actor.is_npc else found.level
        )
        self.classes = {c.text("identifier") or c.name.lower(): c for c in actor.classes}
        self.worn: dict[str, Item] = {}
        for item in actor.having("equipment"):
            if item.equipped and _type_of(item) in ("light", "medium", "heavy", "shield"):
                self.worn.setdefault("shield" if _type_of(item) == "shield" else "armour", item)

    def work_out(self) -> None:
        actor, found = self.actor, self.found
        with found.working_out(tr("AC")):
            found.give(ac=self._armour_class())
        with found.working_out(tr("Maximum hit points")):
            found.give(hp_max=found.values.get("hp_max") or self._most_hit_points())
        for key, name in ABILITIES.items():
            with found.working_out(tr("The save of {ability}", ability=name)):
                trained = self._trained(f"abilities.{key}.proficient")
                others = self._sum(f"abilities.{key}.bonuses.save", "bonuses.abilities.save")
                found.add("saves", name, bonus=found.bonus(key) + trained + others)
        for key, (name, usual) in fifth.SKILLS.items():
            with found.working_out(name):
                self._give_skill(key, name, actor.text(f"skills.{key}.ability") or usual)
        actor.give_attacks(found, self._give_attack)

    def _meaning(self, reference: str, mod: int | None = None) -> object:
        armour = self.worn.get("armour")
        match reference.split("."):
            case ["mod"] if mod is not None:
                return mod
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["classes", key, "levels"]:
                return self.classes[key].levels if key in self.classes else 0
            case ["scale", key, name, *_] if key in self.classes:
                return _scaled(self.classes[key], name)
            case ["attributes", "ac", "armor"]:
                return _armour_value(armour) if armour else 10
            case ["attributes", "ac", "dex"]:
                most = armour.whole("armor.dex") if armour else None
                bonus = self.found.bonus("dex")
                heavy = armour and _type_of(armour) == "heavy"
                return 0 if heavy else bonus if most is None else min(most, bonus)
        known = self.found.meaning(reference)
        return self.actor.whole(reference) if known is None else known

    def _sum(self, *paths: str) -> int:
        return sum(formulas.total(self.actor.formula(path), self._meaning) for path in paths)

    def _trained(self, path: str) -> int:
        """The path holds 0, 0.5, 1 or 2."""
        return formulas.total(f"({self.actor.formula(path) or 0}) * @prof", self._meaning)

    def _armour_class(self) -> int | None:
        actor, way = self.actor, self.actor.text("attributes.ac.calc")
        if way == "custom":
            formula = actor.text("attributes.ac.formula")
        elif not (formula := LAYOUTS["dnd5e"]["armour_classes"].get(way, "")):
            return actor.whole("attributes.ac.flat" if way == "flat" else "attributes.ac.value")
        shield = _armour_value(self.worn["shield"]) if "shield" in self.worn else 0
        total = formulas.total(formula, self._meaning) + shield + self._sum("attributes.ac.bonus")
        return max(total, self._sum("attributes.ac.min"))

    def _most_hit_points(self) -> int | None:
        rolls = [roll for item in self.classes.values() for roll in _hit_dice(item)]
        if not rolls:
            return None
        constitution = self.found.bonus("con")
        extra = self.found.level * self._sum("attributes.hp.bonuses.level")
        extra += self._sum("attributes.hp.bonuses.overall")
        return sum(max(1, roll + constitution) for roll in rolls) + extra

    def _give_skill(self, key: str, name: str, ability: str) -> None:
        if trained := self._trained(f"skills.{key}.value"):
            own = (f"skills.{key}.bonuses.check", f"abilities.{ability}.bonuses.check")
            others = self._sum(*own, "bonuses.abilities.check", "bonuses.abilities.skill")
            bonus = self.found.bonus(ability) + trained + others
            self.found.add("skills", name, bonus=bonus)

    def _give_attack(self, weapon: Item) -> None:
        """Since version 4, what a weapon does is in its activities."""
        uses = objects(weapon.body.get("activities"))
        use = next((use for use in uses if use.get("type") == "attack"), {})
        if not use and weapon.text("actionType") not in ("mwak", "rwak"):
            return
        kind = _type_of(weapon)
        ranged = kind.endswith("R") or (weapon.text("actionType") == "rwak" and "M" not in kind)
        finesse = "fin" in weapon.words("properties") or (kind == "natural" and bool(use))
        mod = fifth.weapon_bonus(self.found, ranged=ranged, finesse=finesse)
        if ability := text(use, "attack.ability") or weapon.text("ability"):
            casting = self.actor.text("attributes.spellcasting")
            mod = self.found.bonus(casting if ability == "spellcasting" else ability)
        general, magic = (
            "bonuses.rwak" if ranged else "bonuses.mwak",
            _magic(weapon, "magicalBonus"),
        )
        meaning = partial(self._meaning, mod=mod)
        own = text(use, "attack.bonus") or weapon.formula("attack.bonus", "attackBonus")
        bonus = formulas.total(own, meaning)
        if not (dig(use, "attack.flat") or dig(weapon.body, "attack.flat")):
            bonus += mod + magic + self._sum(f"{general}.attack")
            bonus += self.proficiency * self._wields(weapon)
        if parts := _damage_parts(weapon, use):
            parts += [str(magic), self.actor.formula(f"{general}.damage")]
        damage = formulas.damage(*parts, meaning=meaning) if parts else ""
        self.found.add("attacks", weapon.name, bonus=bonus, damage=damage)

    def _wields(self, weapon: Item) -> bool:
        if (said := weapon.body.get("proficient")) is not None:
            return bool(said)
        known, kind = self.actor.words("traits.weaponProf.value"), _type_of(weapon)
        trained = kind[:3] in known or weapon.text("type.baseItem", "baseItem") in known
        return trained or self.actor.is_npc or kind == "natural"


def _type_of(item: Item) -> str:
    return item.text("type.value", "weaponType", "armor.type")


def _magic(item: Item, path: str) -> int:
    return item.whole(path) or 0 if item.awake and "mgc" in item.words("properties") else 0


def _armour_value(item: Item) -> int:
    return (item.whole("armor.value") or 0) + _magic(item, "armor.magicalBonus")


def _advancement(item: Item, kind: str) -> list[Json]:
    return [step for step in objects(item.body.get("advancement")) if step.get("type") == kind]


def _hit_dice(item: Item) -> list[int]:
    sides = whole({"die": item.text("hd.denomination", "hitDice").lstrip("d")}, "die") or 0
    words = {"max": sides, "avg": sides // 2 + 1}
    levels = [f"value.{level}" for level in range(1, min(item.levels, 99) + 1)]
    steps = _advancement(item, "HitPoints")[:1]
    rolls = (
        words.get(text(step, level)) or whole(step, level) for step in steps for level in levels
    )
    return list(filter(None, rolls))


def _scaled(item: Item, name: str) -> str | None:
    """A figure or a die that grows with the class's level, such as a monk's blow."""
    for step in _advancement(item, "ScaleValue"):
        title = text(step, "title").lower().replace(" ", "-")
        if name == (text(step, "configuration.identifier") or title):
            reached = (f"configuration.scale.{n}" for n in range(min(item.levels, 99), 0, -1))
            now = dig(step, *reached)
            if sides := whole(now, "faces", "die"):
                return f"{whole(now, 'number', 'n') or ''}d{sides}"
            if figure := text(now, "value"):
                return figure
    return None


def _damage_parts(weapon: Item, use: Json) -> list[str]:
    if not use:
        listed = dig(weapon.body, "damage.parts")
        pairs = listed if isinstance(listed, list) else []
        return [str(pair[0]) for pair in pairs if isinstance(pair, list) and pair]
    included = dig(use, "damage.includeBase") is not False
    base = _rolled(dig(weapon.body, "damage.base")) if included else ""
    if "d" in base and "@mod" not in base:
        base += " + @mod"
    return list(filter(None, [base, *map(_rolled, objects(dig(use, "damage.parts")))]))


def _rolled(part: object) -> str:
    if dig(part, "custom.enabled"):
        return text(part, "custom.formula")
    sides = text(part, "denomination")
    dice = f"{text(part, 'number')}d{sides}" if sides.strip("0") else ""
    return " + ".join(filter(None, [dice, text(part, "bonus")]))

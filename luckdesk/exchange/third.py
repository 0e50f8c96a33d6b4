"""What third edition and Pathfinder files leave to be worked out, whichever program wrote them."""

from collections.abc import Mapping

from luckdesk.core.resources import toml_resource
from luckdesk.exchange.bonuses import Bonuses
from luckdesk.exchange.found import ABILITIES, Found
from luckdesk.exchange.headers import SAVES
from luckdesk.exchange.loose import whole

SKILLS = toml_resource("import", "skills-3e.toml")
SAVED_BY = {"fort": "con", "ref": "dex", "will": "wis"}
_ROLLED_WITH = {name: key for key, names in SKILLS["abilities"].items() for name in names}


class Sheet(Bonuses):
    def __init__(self, found: Found, *editions: str) -> None:
        super().__init__(found, *editions)
        self.pathfinder = "pathfinder" in editions
        self.most_dexterity, self.check_penalty, self.armoured = 99, 0, False

    def add_class(self, level: int, quarters: int, good: set[str], prestige: bool = False) -> None:
        """Its base attack rises by so many `quarters` a level, and it has some `good` saves."""
        self.add("base_attack", level * quarters // 4)
        for key in SAVES:
            high, low = 2 + level // 2, level // 3
            if prestige:
                high, low = (level + 1) // 2, (level + 1) // 3
            self.add(f"base {key}", high if key in good else low)

    def wear(self, target: str, bonus: int, most_dexterity: int | None, penalty: int) -> None:
        """`target` is "armour" or "shield"."""
        self.add(target, bonus, "worn")
        self.check_penalty, self.armoured = self.check_penalty + max(penalty, 0), True
        if most_dexterity is not None:
            self.most_dexterity = min(self.most_dexterity, most_dexterity)

    def give_scores(self) -> None:
        for key in ABILITIES:
            if (base := whole(self.found.values, key)) is not None:
                self.found.give(
                    **{key: max(base + self.of(key), min(base, 1 + 2 * (key == "int")))}
                )

    def give_armour_class(self) -> None:
        dexterity = min(self.found.bonus("dex"), self.most_dexterity + self.of("armour training"))
        touch = 10 + dexterity + self.of("ac", "size", "dodge")
        touch += 0 if self.armoured else self.of("unarmoured")
        ac = touch + self.of("armour") + self.of("shield") + self.of("natural")
        lost = 0 if self.of("uncanny dodge") > 0 else max(dexterity, 0) + self.of("dodge")
        self.found.give(ac=ac, touch=touch, flat_footed=ac - lost)
        self.found.give(initiative=self.found.bonus("dex") + self.of("initiative"))

    def give_saves(self, abilities: Mapping[str, str] = SAVED_BY) -> None:
        for key, name in SAVES.items():
            other = self.of(key, "saves")
            bonus = self.of(f"base {key}") + self.found.bonus(abilities[key]) + other
            self.found.add("saves", name, bonus=bonus, other=other)

    def give_skill(self, name: str, ranks: int, *, of_class: bool = False) -> None:
        kind = name.partition(" (")[0]
        ability = (
            "dex" if self.pathfinder and kind == "Disable Device" else _ROLLED_WITH.get(kind, "")
        )
        other = self.of(*{name, kind}, "skills", f"{ability} skills")
        if self.pathfinder:
            other += 3 * of_class + (self.of_kinds(name, "focus", "knack") if ranks >= 10 else 0)
        hindered = (
            ability in ("str", "dex") if self.pathfinder else SKILLS["in_armour"].get(kind, 0)
        )
        penalty = max(0, self.check_penalty - self.of("armour training"))
        bonus = ranks + self.found.bonus(ability) + other - hindered * penalty
        self.found.add("skills", name, ranks=ranks, bonus=bonus, other=other)

"""What fifth edition files leave to be worked out, whichever program wrote them."""

from collections.abc import Mapping

from luckdesk.core.resources import toml_resource
from luckdesk.exchange.bonuses import Bonuses
from luckdesk.exchange.found import ABILITIES, Found
from luckdesk.exchange.headers import bare

GAME = "fifth"
# Each skill's abbreviation in Foundry, with its name and ability. In the order of their names.
SKILLS: Mapping[str, list[str]] = toml_resource("import", "skills-5e.toml")
ARMOUR = {"1": "light", "2": "medium", "3": "heavy", "4": "shield"}  # As programs number them.


def character() -> Found:
    return Found(low_ac_is_good=False, system=GAME)


def proficiency(level: int) -> int:
    return 2 + (max(level, 1) - 1) // 4


def weapon_bonus(found: Found, *, ranged: bool, finesse: bool) -> int:
    abilities = ("str", "dex") if finesse else ("dex",) if ranged else ("str",)
    return max(map(found.bonus, abilities))


def give_luck(found: Found, *, inspired: bool, feats: list[str]) -> None:
    """`feats` must not hold a halfling's trait, which is also called Lucky."""
    found.own |= {"inspiration": 1} if inspired else {}
    found.own |= {"lucky": "yes"} if "Lucky" in feats else {}


class Sheet(Bonuses):
    """Its targets have D&D Beyond's names, such as `armor-class` and `wisdom-saving-throws`."""

    def __init__(self, found: Found) -> None:
        super().__init__(found, GAME)
        self._trained: dict[str, float] = {}

    def train(self, target: str, times: float = 1, *, exactly: bool = False) -> None:
        """How many `times` the proficiency bonus counts."""
        self._trained[bare(target)] = max(
            times, 0 if exactly else self._trained.get(bare(target), 0)
        )

    def training(self, *targets: str) -> int:
        times = max(self._trained.get(bare(target), 0) for target in targets)
        return int(times * proficiency(self.found.level))

    def score(self, key: str, base: int, most: int = 30) -> int:
        name = ABILITIES[key]
        raised = min(base + self.of(f"{name} score"), max(base, most))
        return max(raised, self.of(f"least {name} score"))

    def armour_class(self, worn: Mapping[str, int], *, nimble: bool = True) -> int:
        """`worn` has the figure of each kind of armour. Unless `nimble`, bare skin adds no Dex."""
        dexterity = self.found.bonus("dex")
        added = {"light": dexterity, "medium": min(dexterity, 2), "heavy": 0}
        if suits := [base + added[kind] for kind, base in worn.items() if kind in added]:
            suit = max(suits) + self.of("armored-armor-class")
        else:
            unshielded = ("unshielded-armor-class",) * ("shield" not in worn)
            suit = 10 + dexterity * nimble + self.of("unarmored-armor-class", *unshielded)
        return suit + worn.get("shield", 0) + self.of("armor-class")

    def give_rolls(self, abilities: Mapping[str, str], typed: Mapping[str, int]) -> None:
        """Saves and skills. Some skills may go by other `abilities`, or have `typed` totals."""
        for key, name in ABILITIES.items():
            own = f"{name} saving throws"
            bonus = self.found.bonus(key) + self.training(own) + self.of(own, "saving-throws")
            self.found.add("saves", name, bonus=typed.get(name, bonus))
        for name, usual in SKILLS.values():
            key = abilities.get(name, usual)
            if self.training(name) or self.of(name) or name in typed:
                others = self.of(name, "ability-checks", f"{ABILITIES[key]} ability checks")
                bonus = self.found.bonus(key) + self.training(name) + others
                self.found.add("skills", name, bonus=typed.get(name, bonus))

    def attack(self, extra: int, *trained_by: str, ranged: bool) -> int:
        """`extra` is what the ability and the weapon's magic add."""
        way = "ranged" if ranged else "melee"
        return (
            extra + self.training(*trained_by) + self.of("weapon-attacks", f"{way}-weapon-attacks")
        )

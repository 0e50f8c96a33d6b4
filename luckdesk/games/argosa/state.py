"""What a Tales of Argosa character has."""

from typing import Annotated

from luckdesk.core.character import Character
from luckdesk.core.sheet.fields import Flag, Number, Text, Worked
from luckdesk.core.sheet.rows import Rows
from luckdesk.core.words import folded, tr
from luckdesk.games.argosa.classes import RULES
from luckdesk.games.argosa.lines import (
    ATTRIBUTES,
    SKILLS,
    Armour,
    Feature,
    Injury,
    Item,
    Skill,
    Weapon,
)
from luckdesk.games.common import arms, rows
from luckdesk.games.common.coins import Purse, purse_of
from luckdesk.games.common.counters import COUNTERS, Counter
from luckdesk.games.common.phrases import FEATURES_TAB, GEAR_TAB, KEYS_OF_FIELDS, ROLLS_TAB, score

LUCK_FLOOR = 5
XP_BY_LEVEL = dict(enumerate((0, 10, 25, 60, 125, 255, 400, 550, 800), start=1))
_COINS_A_SLOT = 200


def _full(attribute: str) -> Number:
    label = tr("Full {attribute}", attribute=ATTRIBUTES[attribute])
    return Number(label, 0, 99, blank=True, hint=tr("While it is lowered; a Long Rest restores it"))


def _free_slots(hero: "AnyCharacter") -> int:
    return hero.state.battle_slots + hero.state.pack_slots - battle_used(hero) - pack_used(hero)


class State(Purse, frozen=True, rename=KEYS_OF_FIELDS):
    class_rules = RULES

    strength: Annotated[int, Number(ATTRIBUTES["str"], 0, 99)] = 10
    dex: Annotated[int, Number(ATTRIBUTES["dex"], 0, 99)] = 10
    con: Annotated[int, Number(ATTRIBUTES["con"], 0, 99)] = 10
    intelligence: Annotated[int, Number(ATTRIBUTES["int"], 0, 99)] = 10
    perc: Annotated[int, Number(ATTRIBUTES["perc"], 0, 99)] = 10
    will: Annotated[int, Number(ATTRIBUTES["will"], 0, 99)] = 10
    cha: Annotated[int, Number(ATTRIBUTES["cha"], 0, 99)] = 10
    luck: Annotated[int, Number(tr("Luck"), 0, 99)] = 11
    rerolls: Annotated[int, Number(tr("Rerolls"), 0, 99)] = 1
    luck_extra: Annotated[
        int, Number(tr("Extra Luck"), -9, 50, hint=tr("From features, or a halfling friend"))
    ] = 0
    rerolls_extra: Annotated[int, Number(tr("Extra Rerolls"), -9, 50)] = 0
    attack_bonus: Annotated[int | None, Worked(tr("Attack"), sign=True)] = None
    ddm: Annotated[int, Number(tr("Dark & Dangerous Magic threshold"), 0, 99)] = 1
    spells_cast: Annotated[int, Number(tr("Spells cast"), 0, 99)] = 0
    spells_max: Annotated[int, Number(tr("Most spells cast"), 0, 99)] = 0
    rescue_used: Annotated[bool, Flag(tr("Rescue used"))] = False
    exploit_barred: Annotated[bool, Flag(tr("Major Exploits barred"))] = False
    failed_death_save: bool = False
    background: Annotated[str, Text(tr("Background"))] = ""
    gender: Annotated[str, Text(tr("Gender"))] = ""
    age: Annotated[str, Text(tr("Age"))] = ""
    height: Annotated[str, Text(tr("Height"))] = ""
    weight: Annotated[str, Text(tr("Weight"))] = ""
    eyes: Annotated[str, Text(tr("Eyes"))] = ""
    hair: Annotated[str, Text(tr("Hair"))] = ""
    str_max: Annotated[int | None, _full("str")] = None
    dex_max: Annotated[int | None, _full("dex")] = None
    con_max: Annotated[int | None, _full("con")] = None
    int_max: Annotated[int | None, _full("int")] = None
    perc_max: Annotated[int | None, _full("perc")] = None
    will_max: Annotated[int | None, _full("will")] = None
    cha_max: Annotated[int | None, _full("cha")] = None
    skills: Annotated[
        tuple[Skill, ...],
        Rows(
            tr("Skills"),
            Skill,
            ROLLS_TAB,
            hint=tr("d20, this or under"),
            offers=(Skill(name, attribute) for name, attribute in sorted(SKILLS.items())),
            usual=9,
        ),
    ] = ()
    attacks: Annotated[
        tuple[Weapon, ...], arms.weapon_list(RULES, Weapon, tr("Damage, to hit"))
    ] = ()
    features: Annotated[
        tuple[Feature, ...], Rows(tr("Features"), Feature, FEATURES_TAB, hint=tr("Uses"))
    ] = ()
    counters: Annotated[tuple[Counter, ...], COUNTERS] = ()
    spells: Annotated[tuple[rows.Spell, ...], rows.SPELLS] = ()
    injuries: Annotated[tuple[Injury, ...], Rows(tr("Injuries"), Injury, FEATURES_TAB)] = ()
    armour: Annotated[tuple[Armour, ...], arms.armour_list(RULES, Armour)] = ()
    gear: Annotated[
        tuple[Item, ...], Rows(tr("Gear"), Item, GEAR_TAB, usual=9, free=_free_slots)
    ] = ()
    adjustments: Annotated[tuple[arms.Adjustment, ...], arms.ADJUSTMENTS] = ()

    @property
    def initiative(self) -> int:
        return (self.dex + self.intelligence) // 2

    @property
    def battle_slots(self) -> int:
        return max(5, self.strength // 2)

    @property
    def pack_slots(self) -> int:
        return max(5, (self.strength + 1) // 2)


AnyCharacter = Character[State]


def full_score(hero: AnyCharacter, attribute: str) -> int:
    """What an attribute is when nothing has lowered it."""
    return max(score(hero.state, attribute), getattr(hero.state, f"{attribute}_max", None) or 0)


def wounded_at(hero: AnyCharacter) -> int:
    return hero.hp_max // 2


def wounded(hero: AnyCharacter) -> bool:
    return hero.hp <= wounded_at(hero)


def battle_used(hero: AnyCharacter) -> int:
    """Battle gear, and each weapon and shield that is not listed among the gear as well."""
    state = hero.state
    listed = {folded(item.name) for item in state.gear} | {"unarmed"}
    weapons = (row.listed(hero) for row in state.attacks if folded(row.name) not in listed)
    shields = (row.pieces(hero).values() for row in state.armour if folded(row.name) not in listed)
    return (
        sum(item.slots for item in state.gear if item.place == "battle")
        + sum(1 if weapon.use == "melee" else 2 if weapon.dice else 1 for weapon in weapons)
        + sum(piece.shield for pieces in shields for piece in pieces)
    )


def pack_used(hero: AnyCharacter) -> int:
    packed = sum(item.slots for item in hero.state.gear if item.place == "pack")
    return packed + purse_of(hero).total() // _COINS_A_SLOT


def half_level(hero: AnyCharacter) -> int:
    return (hero.level + 1) // 2


def luck_max(hero: AnyCharacter) -> int:
    halfling = RULES.race(hero) == "Halfling"
    cultist = RULES.name(hero) == "Cultist" and hero.level >= 2
    return 10 + half_level(hero) + halfling + cultist + hero.state.luck_extra


def rerolls_max(hero: AnyCharacter) -> int:
    by_level = hero.level if hero.level <= 3 else 4 if hero.level <= 6 else 5
    return max(0, by_level + (RULES.race(hero) == "Human") + hero.state.rerolls_extra)


def without_luck(hero: AnyCharacter) -> str:
    if hero.kind == "pc":
        return ""
    return tr("Only player characters make Luck rolls, and {name} is not one.", name=hero.name)

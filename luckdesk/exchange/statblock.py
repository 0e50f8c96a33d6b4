"""Stat blocks as adventures print them: on one line, or a line to each figure."""

import re

from msgspec import Struct

from luckdesk.core.dice import plain_digits
from luckdesk.core.dice.ranges import dice_for
from luckdesk.core.limits import Limit
from luckdesk.core.words import tr

LONGEST = Limit(20_000, tr("A stat block has at most {n} letters."))

_LABELS = {
    "ac": r"armou?r class|ac",
    "hd": r"hit dice|hd",
    "hp": r"hit points|hp",
    "thac0": r"thac[0o]",
    "full": r"full attack",
    "count": r"#\s?att?|no\.? of attacks",
    "attack": r"attacks?|att|atk|melee",
    "damage": r"damage/attacks?|damage|dmg|dam|d(?= \d)",
    "sv": r"saving throws|saves?|sv",
    "fortitude": r"fortitude|fort",
    "reflex": r"reflex|ref",
    "will": r"will",
    "morale": r"morale|ml",
    "xp": r"xp value|xp",
    "size": r"size/type|size|sz",
    "alignment": r"alignment|al",
    "movement": r"movement|move|speed|mv",
    **{key: key for key in ("str", "dex", "con", "int", "wis", "cha")},
}
_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
_LABEL = re.compile(
    "(?:"
    + "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
    + r")(?![a-z])[\s:.]*",
    re.I,
)
_SCORE = r"[\s|:*-]*+\d\d? ?\([+-]?\d\d?\)"
# The fifth edition prints the scores under their names, in a row or in a column.
_SCORE_TABLE = re.compile(
    r"[\s|*]++".join(_ABILITIES) + _SCORE * 6 + "|" + r"\s+".join(k + _SCORE for k in _ABILITIES),
    re.I,
)
_TABLE_ROW = re.compile(r"^\|[ *]*+([^|:*]++)[:* ]*+\|([^|]*+)\|$")  # A label and its figure.
_TO_HIT = re.compile(
    r"^[*_]*+([^.\n]{1,40})\.[^.\n]{0,40}Attack[^:\n]{0,9}:[*_ ]*+([+-]\d\d?).{0,160}?"
    r"Hit:[*_ ]*+\d+ \(([^()]{1,20})\)",
    re.M,
)
_HEADING = re.compile(r"(?:abilities|saves|sv)[\s:]+(?=str|fort)", re.I)
# A comma inside brackets or a number divides nothing.
_PIECE = re.compile(r"(?:\([^()\n]{0,200}\)|\[[^\[\]\n]{0,200}\]|(?<=\d),(?=\d{3})|[^,;\n])+")
_CLASSES = {"F": "Fighter", "M": "Mage", "MU": "Mage", "W": "Mage", "C": "Cleric", "T": "Thief"}
_CLASSES |= {"R": "Ranger", "P": "Paladin", "Pal": "Paladin", "D": "Druid", "B": "Bard"}
_CLASS = re.compile(rf"({'|'.join(_CLASSES)})(\d\d?)")
_DAMAGE = re.compile(
    r"(?<![\d.])(?:\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3}\b(?!d))?|(\d{1,3})-(\d{1,3}))"
)
_ATTACK = re.compile(
    r"(?:(?P<count>\d\d?) ?[×x]? )?(?P<name>[^()+]*?) ?"
    r"(?P<bonuses>(?<!\w)[+-]\d\d?(?:/[+-]\d\d?)*)?"
    r"(?: melee| ranged)?(?: touch)? ?\((?P<damage>[^()]*)\)"
)
_OLD_SAVES = {"D": "poison", "W": "wand", "P": "petrification", "B": "breath", "S": "spell"}


class BlockAttack(Struct, frozen=True):
    name: str
    damage: str
    bonus: int | None = None
    count: int = 1  # In a round. 0: it can be made in place of the others.


class StatBlock(Struct, kw_only=True):
    """What a block says. None or empty is what it does not."""

    name: str
    hd: str = ""  # As "4+1".
    hp: int | None = None
    ac: int | None = None
    low_ac_is_good: bool | None = None  # None: nothing in it tells which edition it follows.
    other_ac: int | None = None  # The other edition's, in brackets.
    thac0: int | None = None
    bonus: int | None = None
    attacks: list[BlockAttack] = []
    saves: dict[str, int] = {}  # Targets by AD&D's words, or bonuses by the d20 System's.
    abilities: dict[str, str] = {}  # Strength may be "18/42".
    vocation: str = ""
    level: int | None = None
    morale: int | None = None  # Out of 20.
    xp: int | None = None
    fifth_edition: bool = False
    large: bool = False
    alignment: str = ""
    rest: list[str] = []  # All that was not understood, as written.

    def armour_class(self, *, low_is_good: bool) -> int | None:
        if self.ac is None or self.low_ac_is_good in (None, low_is_good):
            return self.ac
        return 20 - self.ac if self.other_ac is None else self.other_ac


def read_all(text: str) -> list[StatBlock]:
    """One block, or one to each line or paragraph, with any remarks under it. Empty if none."""
    LONGEST.check(len(text))
    lines = [_TABLE_ROW.sub(r"\1: \2", line.strip(" \t>")) for line in text.splitlines()]
    if all(blocks := [read(line) for line in lines if line]):
        return list(filter(None, blocks))
    parts: list[str] = []
    for paragraph in re.split(r"\n\n+", "\n".join(lines).strip()):
        if not parts or (read(paragraph) and read(parts[-1])):
            parts.append(paragraph)
        else:
            parts[-1] += f"\n{paragraph}"
    return list(filter(None, map(read, parts)))


def read(text: str) -> StatBlock | None:
    """None if it is no stat block: that has a name, an armour class, and hit points or dice."""
    LONGEST.check(len(text))
    text = _SCORE_TABLE.sub(_beside_their_names, plain_digits(text))
    name = re.match(r"[^:;\n]*", text)
    assert name
    if _LABEL.fullmatch(name[0].strip()) or re.search(r"\b(?:ac|hd|hp) ?\d", name[0], re.I):
        return None
    said, block = _labelled(text[name.end() + 1 :], name[0])
    if "ac" not in said or not said.keys() & {"hd", "hp"} or not block.name:
        return None
    _read_defences(block, said)
    if block.ac is None or not (block.hd or block.hp is not None):
        return None
    if listed := _TO_HIT.findall(text):
        for place, (weapon, bonus, dice) in enumerate(listed):
            attack = BlockAttack(weapon.strip("*_"), _dice_in(dice), int(bonus), int(place == 0))
            block.attacks.append(attack)
        block.low_ac_is_good, block.fifth_edition = False, True
    _read_attacks(block, said)
    scores = {key: re.match(r"\d\d?(?:/\d\d\d?)?", said.get(key, "")) for key in _ABILITIES}
    block.abilities = {key: score[0] for key, score in scores.items() if score}
    block.large = bool(re.match(r"[LHG]\b|large|huge|garg|colos", said.get("size", ""), re.I))
    block.alignment = said.get("alignment", "")
    block.xp = _first(said.get("xp", "").replace(",", ""))
    block.morale = _first(said.get("morale", ""))
    if block.morale and block.saves.keys() & {"breath"} and block.morale <= 12:
        block.morale = (2, 2, 2, 3, 4, 6, 8, 10, 12, 14, 16, 17, 20)[block.morale]  # From 2d6.
    if "movement" in said:
        block.rest.insert(0, tr("Movement {rate}", rate=said["movement"]))
    return block


def _beside_their_names(table: re.Match[str]) -> str:
    scores = re.findall(r"(\d\d?) ?\(", table[0])
    return ", ".join(f"{key} {score}" for key, score in zip(_ABILITIES, scores, strict=True))


def _labelled(text: str, name: str) -> tuple[dict[str, str], StatBlock]:
    """Each figure's text by its key, and a block with what has no label."""
    said: dict[str, str] = {}
    block = StatBlock(name=re.sub(r"\s*\(\d+\)$", "", name.strip(" \t*#_")))
    for line in text.split("\n"):
        last = ""
        for found in _PIECE.findall(line):
            piece = _HEADING.sub("", found.strip(" \t.*|"))
            if calling := _CLASS.fullmatch(piece):
                block.vocation, block.level = _CLASSES[calling[1]], int(calling[2])
            elif (label := _LABEL.match(piece)) and label.lastgroup not in said:
                said[last := label.lastgroup or ""] = piece[label.end() :].strip("* ")
            elif last in ("attack", "full") and _ATTACK.search(piece):
                said[last] += f" and {piece}"
            elif last == "rest" and piece:
                block.rest[-1] += f", {piece}"
            elif piece and last not in ("ac", "movement"):
                block.rest.append(piece)
                last = "rest"
    return said, block


def _read_defences(block: StatBlock, said: dict[str, str]) -> None:
    block.ac, block.other_ac = _first(said["ac"]), _bracketed(said["ac"])
    block.thac0 = _first(said.get("thac0", ""))
    block.bonus = _bracketed(said.get("thac0", ""))
    hd = said.get("hd", "")
    if dice := re.match(r"(1[/⁄][2-8]|[1-9]\d?)(?: ?d\d+)?(?: ?([+-]) ?(\d{1,3})\b)?", hd):
        block.hd = dice[1] if len(dice[1]) > 2 else "".join(dice.groups(""))
    in_brackets = re.search(r"\((\d{1,4}) ?hp\)", hd, re.I)
    block.hp = int(in_brackets[1]) if in_brackets else _first(said.get("hp", ""))
    for key in ("fortitude", "reflex", "will"):
        if (bonus := _first(said.get(key, ""))) is not None:
            block.saves[key] = bonus
    if block.saves:
        block.low_ac_is_good = False
    elif block.other_ac is not None or said.keys() & {"thac0", "count"}:
        block.low_ac_is_good = True
    targets = re.findall(r"\b([DWPBS])(\d\d?)\b", said.get("sv", ""))
    if len(targets) == len(_OLD_SAVES):
        block.saves = {_OLD_SAVES[letter]: int(target) for letter, target in targets}


def _read_attacks(block: StatBlock, said: dict[str, str]) -> None:
    routine = re.split(r"(?<=\)),? or ", said.get("full") or said.get("attack", ""))[0][:1_000]
    for part in re.split(r"(?<=\)),? and ", routine):
        if (attack := _ATTACK.search(part)) and (damage := _dice_in(attack["damage"])):
            bonuses = (attack["bonuses"] or "").split("/")
            count = int(attack["count"] or len(bonuses))
            name = attack["name"].strip().removesuffix("s" if attack["count"] and count > 1 else "")
            block.attacks.append(BlockAttack(name.capitalize(), damage, _first(bonuses[0]), count))
    if not block.attacks:
        written = said.get("damage", "")
        each = list(
            filter(None, map(_dice_in, re.sub(r"\([^()]*\)| or .*", "", written).split("/")))
        )
        weapon = re.search(r"\(([^()\d]+)\)", written)
        count = max(1, _first(said.get("count", "").replace("3/2", "1")) or 1)
        name = weapon[1].capitalize() if weapon else ""
        block.attacks = [BlockAttack(name, d, None, count if len(each) == 1 else 1) for d in each]
    if block.bonus is None and block.attacks:
        block.bonus = block.attacks[0].bonus


def _dice_in(text: str) -> str:
    """The first dice of a text. A range, such as 2-8 or 7-16, is the dice that give it."""
    if not (found := _DAMAGE.search(text)):
        return text.strip() if text.strip().isdecimal() else ""
    if not found[1]:
        return found[0].replace(" ", "")
    low, high = int(found[1]), int(found[2])
    return dice_for(low, high) if high > low else ""


def _first(text: str) -> int | None:
    found = re.search(r"[+-]?\d{1,7}", text)
    return int(found[0]) if found else None


def _bracketed(text: str) -> int | None:
    found = re.search(r"\[([+-]?\d{1,3})\]", text)
    return int(found[1]) if found else None

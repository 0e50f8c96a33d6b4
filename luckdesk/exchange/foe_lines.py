"""Foes as people write them: `3 orcs hd 1 ac 6 1d8`, or a stat block."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from luckdesk.core.dice import plain_digits
from luckdesk.core.errors import Refused
from luckdesk.core.fight import MOST_ATTACKS
from luckdesk.core.rules.game import Game
from luckdesk.core.words import dotted, folded, quoted, tr
from luckdesk.exchange.statblock import StatBlock
from luckdesk.games import GAMES, game_by
from luckdesk.games.common.foes import foes_of

_KEYS = {key: key for key in ("hd", "hp", "ac", "thac0", "bonus", "damage", "save", "xp", "morale")}
_KEYS |= {key: key for key in ("skill", "stamina", "luck", "armour", "modifier", "game", "count")}
_KEYS |= {"thaco": "thac0", "dmg": "damage", "wound": "damage", "ml": "morale", "armor": "armour"}
_FLAGS = ("hidden", "large")
_DICE = r"\d*d\d+(?:[+-]\d+)?"
_DAMAGE = re.compile(rf"{_DICE}(?:/(?:{_DICE}|\d+))*")
_JOINED = re.compile(rf"\b({'|'.join(_KEYS)})(?:\s*[=:]\s*|(?=[+-]?\d))", re.I)
_PLURALS = {"lves": "lf", "rves": "rf", "ss": "ss", "men": "man", "s": "", "ies": "y", "es": ""}
_COUNT = re.compile(r"(\d{1,9})[x×]?")


class FoeLine(Struct, frozen=True):
    """Foes of one name, not yet added. `values` are as typed."""

    name: str
    game: str
    count: int = 1
    values: Mapping[str, Any] = {}
    source: Literal["typed", "bestiary", "shipped", "block"] = "typed"
    rule: str = ""  # As `Game.foe_rule`.

    @property
    def figures(self) -> str:
        """Such as "Hit points d8 · AC 6 · THAC0 19 · 1d8"."""
        game = foes_of(game_by(self.game, self.rule))
        foe, hp = game.planned(self.values)
        ac = f"{game.values['ac'].field.label} {foe.ac}" if game.fighting.uses_armour_class else ""
        return dotted(f"{game.values['hp'].field.label} {hp}", ac, game.byline(foe))

    def __str__(self) -> str:
        return dotted(f"{self.count} × {self.name}" if self.count > 1 else self.name, self.figures)


def words_of(line: str) -> tuple[str, dict[str, Any]]:
    """The name as typed, and the values, with `count` and `game` if they are given."""
    words = _JOINED.sub(r"\1 ", plain_digits(line)).replace(",", " ").replace(";", " ").split()
    values: dict[str, Any] = {}
    name: list[str] = []

    def give(key: str, value: object) -> None:
        if key in values:
            raise Refused(tr("{key} is given twice.", key=quoted(key)))
        values[key] = value

    if words and (count := _COUNT.fullmatch(words[0])):
        give("count", count[1])
        del words[: 2 if words[1:2] in (["x"], ["×"]) else 1]
    while words:
        typed, following = words.pop(0), folded(words[0]) if words else ""
        word = folded(typed)
        if word in _KEYS and name and (following in GAMES or re.match(r"[+-]?d?\d", following)):
            give(_KEYS[word], words.pop(0))
        elif word in _FLAGS and name:
            give(word, True)
        elif _DAMAGE.fullmatch(word) and name:
            give("damage", word)
        elif re.fullmatch(r"[+-]\d+", word):
            give("bonus", word)
        elif re.fullmatch(r"[x×]\d+", word):
            give("count", word[1:])
        elif values.keys() - {"count"} or word[0].isdecimal() or (word in _KEYS and name):
            raise Refused(
                tr(
                    "{typed} fits nothing: write foes like 3 orcs hd 2 1d8.",
                    typed=quoted(typed),
                )
            )
        else:
            name.append(typed)
    return " ".join(name).rstrip(":"), values


def singulars(name: str) -> list[str]:
    """What one of several may be called, likeliest first."""
    ending_so = ((many, one) for many, one in _PLURALS.items() if name.lower().endswith(many))
    return [*(name[: -len(many)] + one for many, one in ending_so), name]


def of_block(block: StatBlock, game: Game[Any]) -> FoeLine:
    """A block of any edition, as a foe of this game."""
    low = game.fighting.low_ac_is_good
    thac0 = block.thac0 if block.bonus is None or block.thac0 is not None else 20 - block.bonus
    bonus = block.bonus if block.thac0 is None or block.bonus is not None else 20 - block.thac0
    each = [attack.damage for attack in block.attacks for _ in range(min(attack.count, 20))]
    own_kind = ("breath" in block.saves) == low
    values = {
        "hd": block.hd or block.level,
        "hp": block.hp,
        "ac": block.armour_class(low_is_good=low),
        "thac0": thac0,
        "bonus": bonus,
        "damage": "/".join(each[:MOST_ATTACKS]),
        "saves": [{"name": k, "save": n} for k, n in block.saves.items() if own_kind] or None,
        "morale": block.morale and min(block.morale, 20),
        "xp": block.xp,
        "large": block.large or None,
        "notes": "\n".join(block.rest),
    }
    has = foes_of(game).values
    given = {key: value for key, value in values.items() if key in has and value not in (None, "")}
    return FoeLine(block.name, game.id, 1, given, "block", game.foe_rule)

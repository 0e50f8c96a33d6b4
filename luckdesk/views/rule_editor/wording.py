"""How each table of a rule file reads as a sentence. A `{key}` in a clause is a blank."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from luckdesk.core.rules import verdicts
from luckdesk.core.words import tr

Keys = Mapping[str, Any]


class Clause(Struct, frozen=True):
    """With `starts` it is optional: it is there while one of those keys is written."""

    text: str
    starts: Keys = {}
    when: Callable[[Keys], object] = lambda _keys: True  # Given the table, with its defaults.


def _is(key: str, *values: str) -> Callable[[Keys], bool]:
    return lambda keys: keys[key] in values


def _graded(keys: Keys) -> bool:
    return keys["result"] not in ("success", "failure")


_FOR_SOME = (
    Clause(tr(", only for {classes}"), {"classes": []}),
    Clause(tr(", not for {not_classes}"), {"not_classes": []}),
    Clause(tr(", from level {from_level} to {to_level}"), {"from_level": 1, "to_level": 100}),
)

# A clause with `{pool}` is left out while there is only one pool.
CLAUSES: dict[str, tuple[Clause, ...]] = {
    "pool": (
        Clause(tr("{name} starts at {start} and holds at most {most} for {owner}")),
        Clause(tr(". Past the maximum, a gain {past_most}"), {"past_most": "kept"}),
        Clause("{resets_to}", when=_is("past_most", "resets")),
        Clause(tr(". Spending stops at {floor}"), {"floor": 1}),
        Clause(tr(". Awards {awards}"), {"awards": "may_pass"}),
        Clause(tr(". It is drawn as {shape}"), {"shape": "diamonds"}),
    ),
    "roll": (
        Clause(tr("Roll {dice} {goal}")),
        Clause(tr(", and a tie fails"), {"ties_fail": True}),
        Clause(tr(". Dice explode {explodes}"), {"explodes": "up"}),
        Clause(tr("up to {explosions} times"), when=_is("explodes", "up", "both")),
        Clause(tr(". A roll can be pushed"), {"pushing": True}),
    ),
    "natural": (
        Clause(tr("A natural {face}")),
        Clause(tr("up to {up_to}"), {"up_to": 0}),
        Clause(tr("{result} on {rolls}")),
        Clause(tr(", against a number under {target_under}"), {"target_under": 50}),
    ),
    "grade": (
        Clause(tr("A roll is {result}")),
        Clause(tr("by a margin of {margin}"), {"margin": 10}, _graded),
        Clause(tr("at {share} of its goal"), {"share": "1/2"}, _graded),
        Clause(tr(", and is called {name}"), {"name": ""}),
    ),
    "difficulty": (Clause(tr("A {name} roll is against {share} of the score")),),
    "test": (
        Clause(tr("To test luck, roll {dice} at or under it")),
        Clause(tr("in {pool}")),
        Clause(tr(". It {costs}")),
        Clause("{cost}", when=_is("costs", "always", "on_success", "on_failure")),
        Clause(tr(". A roll of {fails_from} or more fails"), {"fails_from": 20}),
        Clause(tr(". Mishaps pick whoever has the least"), {"unluckiest": True}),
    ),
    "spend": (
        Clause(tr("{when}, spend {cost}")),
        Clause(tr("of {pool}")),
        Clause(tr("to {effect}")),
        Clause("{adds}", when=_is("effect", "add")),
        Clause(tr("and {keep}"), when=_is("effect", "reroll")),
        Clause(tr(", {times}"), {"times": 0}),
        Clause(tr(", on {rolls}"), {"rolls": ["attack", "save"]}),
        Clause(tr(", never on {never}"), {"never": ["fumble"]}),
        Clause(tr(", never on a natural {never_natural}"), {"never_natural": [1]}),
        Clause(tr(", for an ally too"), {"allies": True}),
        *_FOR_SOME,
        Clause(tr(". The points pass to {passes_to}"), {"passes_to": ""}),
        Clause(tr(". It is called {name}"), {"name": ""}),
    ),
    "way_out": (
        Clause(tr("At death, spend {cost}")),
        Clause(tr("of {pool}")),
        Clause(tr("{takes_all} to be left with {hit_points} hit points")),
    ),
    "gain": (
        Clause(tr("On {on}")),
        Clause("{natural}", when=_is("on", "natural")),
        Clause(tr("in {rolls}"), when=_is("on", "failure", "success", "natural")),
        Clause(tr(", {how}")),
        Clause("{amount}", when=_is("how", "add", "set")),
        Clause(tr("in {pool}")),
        Clause(tr(", if {if_beaten_by} rolls over what is left"), {"if_beaten_by": "d20"}),
        Clause(tr(", once a turn in a fight"), {"once_a_turn": True}),
        *_FOR_SOME,
    ),
    "sheet": (
        Clause(tr("A character starts with {hit_points} hit points, and has {lists}")),
        Clause(tr(". Scores have {modifiers}"), {"modifiers": "d20"}),
        Clause(tr(". They are all rolled on {methods}"), {"methods": ["3d6"]}),
        Clause(tr(". The purse holds {coins}"), {"coins": "none"}),
        Clause(tr(". The classes are {classes}"), {"classes": []}),
        Clause(tr(". A ready-made character holds a {weapon}"), {"weapon": tr("Sword")}),
    ),
    "score": (
        Clause(tr("{name}, in sums {key},")),
        Clause(tr("starts at {start}"), when=lambda keys: keys["yes_no"] is not True),
        Clause(tr("is a yes or a no"), {"yes_no": True}),
    ),
    "": (
        Clause(tr("Credit: {credit}")),
        Clause(tr(". In the list of games: {summary}"), {"summary": ""}),
        Clause(tr(". For short: {short_title}"), {"short_title": ""}),
    ),
}

_RESULTS = ("critical", "great_success", "success", "failure", "terrible_failure", "fumble")
_VERDICTS = {key: tr("a {result}", result=verdicts.word(key).lower()) for key in _RESULTS}

# The words for each choice, by its key or by "table.key".
OPTIONS: dict[str, dict[Any, str]] = {
    "owner": {"character": tr("each character"), "party": tr("the party"), "gm": tr("the GM")},
    "shape": {
        "circles": tr("circles"),
        "diamonds": tr("diamonds"),
        "hexagons": tr("hexagons"),
        "ladder": tr("a ladder"),
        "bar": tr("a bar"),
    },
    "past_most": {"lost": tr("is lost"), "kept": tr("is kept"), "resets": tr("sets it to")},
    "awards": {
        "usual": tr("are like any gain"),
        "may_pass": tr("may pass the maximum"),
        "none": tr("do not go to it"),
    },
    "goal": {"over": tr("plus a bonus, at or over a number"), "under": tr("at or under a score")},
    "explodes": {"no": tr("never"), "up": tr("upwards"), "both": tr("up and down")},
    "natural.result": {
        **{key: tr("is {result}", result=words) for key, words in _VERDICTS.items()},
        "success": tr("always succeeds"),
        "failure": tr("always fails"),
        "grade_up": tr("is a grade better"),
        "grade_down": tr("is a grade worse"),
    },
    "result": _VERDICTS,
    "never": {**_VERDICTS, "pushed": tr("a pushed roll")},
    "rolls": {
        "ability": tr("checks"),
        "attack": tr("attacks"),
        "save": tr("saves"),
        "luck": tr("tests of luck"),
    },
    "costs": {
        "never": tr("is free"),
        "always": tr("always costs"),
        "on_success": tr("costs, if lucky,"),
        "on_failure": tr("costs, if unlucky,"),
    },
    "when": {"after": tr("After the die"), "before": tr("Before the die")},
    "effect": {"add": tr("add"), "reroll": tr("roll again"), "grade": tr("move a grade")},
    "keep": {
        "new": tr("the new die stands"),
        "better": tr("the better stands"),
        "worse": tr("the worse stands"),
    },
    "times": {
        0: tr("as often as you pay"),
        1: tr("once a roll"),
        **{n: tr("up to {n} times a roll", n=n) for n in range(2, 11)},
    },
    "takes_all": {False: tr("and no more"), True: tr("and all the rest")},
    "on": {
        "day": tr("a new day"),
        "rest": tr("a long rest"),
        "session_start": tr("a session's start"),
        "session_end": tr("a session's end"),
        "level": tr("a new level"),
        "failure": tr("a failure"),
        "success": tr("a success"),
        "natural": tr("a natural"),
    },
    "how": {"add": tr("gain"), "full": tr("refill"), "set": tr("set it to")},
    "modifiers": {
        "none": tr("no modifiers"),
        "d20": tr("d20 modifiers"),
        "old_school": tr("old-school modifiers"),
    },
    "coins": {
        **{coins: coins for coins in ("pp gp ep sp cp", "pp gp sp cp", "gp sp cp")},
        "none": tr("no coins"),
    },
    "lists": {
        "skills": tr("skills"),
        "attacks": tr("attacks"),
        "saves": tr("saves"),
        "features": tr("features"),
        "spells": tr("spells"),
        "counters": tr("counters"),
        "gear": tr("gear"),
    },
}

# What an empty blank means.
EMPTY = {
    "most": tr("any number"),
    "classes": tr("Thief, Bard"),
    "not_classes": tr("Thief, Bard"),
    "credit": tr("whose rule it is"),
    "summary": tr("a line on how luck works"),
}
SUMS = tr("A number, dice or a sum, such as 3, 1d4 or 3 + level / 2.")
TIPS = {
    "pool.start": tr("{sums} Or the word most.", sums=SUMS),
    "pool.most": tr("A number or a sum, such as 3 + level / 2. Or the word start, or nothing."),
    **dict.fromkeys(("start", "resets_to", "adds", "amount", "hit_points"), SUMS),
}

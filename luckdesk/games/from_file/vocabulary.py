"""What a rule file can say. Each class is a table of the file, and each field a key of it."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

MOST_POINTS = 999

Key = Annotated[str, Meta(pattern="^([a-z][a-z0-9_]{0,29})?$")]
Name = Annotated[str, Meta(max_length=40)]
Sentence = Annotated[str, Meta(max_length=400)]
Count = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
Positive = Annotated[int, Meta(ge=1, le=MOST_POINTS)]
# A number, dice, or arithmetic on the character's values: 3, "1d4", "3 + level / 2".
Sum = Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)] | Annotated[str, Meta(max_length=200)]
Share = Annotated[str, Meta(pattern="^([1-9][0-9]?(/[1-9][0-9]?)?)?$")]
Names = Annotated[tuple[Name, ...], Meta(max_length=40)]

RollKind = Literal["ability", "attack", "save", "luck"]  # "luck" is a test of a pool.
Verdict = Literal["critical", "great_success", "success", "failure", "terrible_failure", "fumble"]
Occasion = Literal[
    "day", "rest", "session_start", "session_end", "level", "failure", "success", "natural"
]
ListName = Literal["skills", "attacks", "saves", "features", "spells", "counters", "gear"]
LISTS: tuple[ListName, ...] = get_args(ListName)
CHECKS: tuple[RollKind, ...] = ("ability", "attack", "save")


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A key that is left out has the default that is given here."""


class Sheet(Part, frozen=True, kw_only=True):
    """What a sheet has besides its scores and pools."""

    lists: tuple[ListName, ...] = ("skills", "attacks", "saves", "features", "counters", "gear")
    modifiers: Literal["none", "d20", "old_school"] = "none"
    methods: Names = ()  # Dice to offer for a whole set of scores.
    classes: Names = ()
    hit_points: Sum = 10
    coins: Literal["pp gp ep sp cp", "pp gp sp cp", "gp sp cp", "none"] = "pp gp ep sp cp"
    weapon: Name = "Sword"  # What a ready-made character holds.


class Score(Part, frozen=True, kw_only=True):
    """An ability score, or with `yes_no` something that a character has or has not."""

    name: Name
    key: Key = ""  # What sums and commands call it; by default its name, in small letters.
    start: Sum = 10
    yes_no: bool = False


class Pool(Part, frozen=True, kw_only=True):
    """Points to spend. The first pool stands for the character's luck."""

    name: Name
    key: Key = ""
    owner: Literal["character", "party", "gm"] = "character"
    shape: Literal["circles", "diamonds", "hexagons", "ladder", "bar"] = "circles"
    start: Sum = 0  # Or "most".
    most: Sum = ""  # Or "start"; empty for no maximum.
    floor: Count = 0
    past_most: Literal["lost", "kept", "resets"] = "lost"
    resets_to: Sum = 0
    awards: Literal["usual", "may_pass", "none"] = "usual"


class Roll(Part, frozen=True, kw_only=True):
    """The game's check: dice and a bonus at or over a number, or dice at or under a score."""

    dice: Name = "d20"
    goal: Literal["over", "under"] = "over"
    ties_fail: bool = False  # Whether the number must be beaten, and not only met.
    explodes: Literal["no", "up", "both"] = "no"  # With "both", the lowest rolls on downwards.
    explosions: Annotated[int, Meta(ge=1, le=10)] = 10
    pushing: bool = False  # Whether a check can be marked as pushed, which spends may shun.


class Natural(Part, frozen=True, kw_only=True):
    """What some faces of the dice do, whatever is added. The first that fits counts."""

    face: Positive
    up_to: Count = 0  # For a run of faces.
    result: Verdict | Literal["grade_up", "grade_down"]
    rolls: tuple[RollKind, ...] = CHECKS
    target_under: Count = 0  # Only against a number below this.


class Grade(Part, frozen=True, kw_only=True):
    """A result that a roll gets by passing or failing by `margin`, or by a `share` of its goal."""

    result: Verdict
    name: Name = ""
    margin: Count = 0
    share: Share = ""


class Difficulty(Part, frozen=True, kw_only=True):
    """A share of the score to roll under. The first is the usual one."""

    name: Name
    share: Share = "1"


class PoolTest(Part, frozen=True, kw_only=True):
    """Dice at or under the pool itself."""

    pool: Name = ""  # A pool's name or key; by default the first pool.
    dice: Name = "d20"
    costs: Literal["never", "always", "on_success", "on_failure"] = "never"
    cost: Positive = 1
    fails_from: Count = 0  # A roll of this or more fails, whatever the pool.
    unluckiest: bool = False  # Whether mishaps can pick whoever has the least.


class ForSome(Part, frozen=True, kw_only=True):
    """A part that may be only for some classes or levels."""

    pool: Name = ""
    classes: Names = ()
    not_classes: Names = ()
    from_level: Positive = 1
    to_level: Positive = 100


class Spend(ForSome, frozen=True, kw_only=True):
    """A way to spend points on a roll. The GM's points are spent against it."""

    name: Name = ""
    when: Literal["after", "before"] = "after"
    cost: Positive = 1
    times: Count = 1  # How often it can be bought at once; 0 for as often as can be paid.
    effect: Literal["add", "reroll", "grade"] = "add"
    adds: Sum = 1
    keep: Literal["new", "better", "worse"] = "new"
    rolls: tuple[RollKind, ...] = CHECKS
    never: tuple[Verdict | Literal["pushed"], ...] = ()
    never_natural: Annotated[tuple[Positive, ...], Meta(max_length=20)] = ()
    allies: bool = False
    passes_to: Name = ""  # A pool that gains what is spent.


class Gain(ForSome, frozen=True, kw_only=True):
    """When points come back, and how many."""

    on: Occasion
    how: Literal["add", "full", "set"] = "add"
    amount: Sum = 1
    if_beaten_by: Name = ""  # Dice that must first roll over the pool.
    rolls: tuple[RollKind, ...] = CHECKS  # For a failure, a success or a natural number.
    natural: Positive = 20
    once_a_turn: bool = False


class WayOut(Part, frozen=True, kw_only=True):
    """Escaping death."""

    pool: Name = ""
    cost: Positive = 1
    takes_all: bool = False  # Every point, of which there must be `cost` at least.
    hit_points: Sum = 1


class RuleFile(Part, frozen=True, kw_only=True):
    """A luck rule: a game of its own, or with `adds_to` an addition to one of the coded games."""

    id: Key = ""  # By default its title, in small letters.
    title: Annotated[str, Meta(max_length=60)]
    short_title: Name = ""
    summary: Sentence = ""  # By default, made from its first pool and spend.
    credit: Sentence = ""
    notes: Annotated[str, Meta(max_length=900)] = ""  # For its rules page.
    adds_to: Key = ""
    sheet: Sheet = Sheet()
    score: Annotated[tuple[Score, ...], Meta(max_length=12)] = ()
    pool: Annotated[tuple[Pool, ...], Meta(max_length=4)] = ()
    roll: Roll = Roll()
    natural: Annotated[tuple[Natural, ...], Meta(max_length=12)] = ()
    grade: Annotated[tuple[Grade, ...], Meta(max_length=6)] = ()
    difficulty: Annotated[tuple[Difficulty, ...], Meta(max_length=8)] = ()
    test: Annotated[tuple[PoolTest, ...], Meta(max_length=4)] = ()
    spend: Annotated[tuple[Spend, ...], Meta(max_length=12)] = ()
    gain: Annotated[tuple[Gain, ...], Meta(max_length=12)] = ()
    way_out: WayOut | None = None

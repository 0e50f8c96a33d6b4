"""A roll as a spend sees it, whether it is a rule file's own or a coded game's."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.dice import Dice
from luckdesk.core.dice.weights import weights
from luckdesk.core.rules import verdicts
from luckdesk.core.rules.play import Play

_MOST_KEPT = 1_000
_AFRESH: dict[Hashable, dict[str, Fraction]] = {}


class RollState(Struct, frozen=True):
    """Where a roll stands."""

    natural: int
    die: int  # With any explosions.
    added: int = 0  # By luck. A plus is always better.
    steps: int = 0  # Grades, likewise.


class Trial:
    """A roll that luck can work on."""

    kind: str
    dice: Dice
    pushed = False

    def __init__(self, play: Play) -> None:
        self.play = play

    def first(self) -> RollState | None:
        """Make the roll. None if there turns out to be none."""
        raise NotImplementedError

    def throw(self, label: str, *, lucky: bool) -> RollState:
        die = self.play.roll(self.dice, label, lucky=lucky)
        return RollState(die, die)

    def throws(self) -> Sequence[tuple[RollState, Fraction]]:
        """Every way in which `throw` can come out."""
        every = sum(weights(self.dice))
        ways = enumerate(weights(self.dice), self.dice.lowest)
        return [(RollState(die, die), Fraction(count, every)) for die, count in ways]

    def afresh(self, roll_state: RollState) -> dict[str, Fraction]:
        """The chance of each verdict on a new throw. Odds ask for it again at every outcome."""
        key = self.circumstances(), roll_state.added, roll_state.steps
        if key not in _AFRESH:
            if len(_AFRESH) > _MOST_KEPT:
                _AFRESH.clear()
            chances: dict[str, Fraction] = defaultdict(Fraction)
            for new, chance in self.throws():
                thrown = replace(roll_state, natural=new.natural, die=new.die)
                chances[self.verdict(thrown)] += chance
            _AFRESH[key] = chances
        return _AFRESH[key]

    def circumstances(self) -> Hashable:
        """Everything but its dice and its luck that decides it."""
        raise NotImplementedError

    def verdict(self, roll_state: RollState) -> str:
        raise NotImplementedError

    def worth(self, roll_state: RollState) -> tuple[int, int]:
        """Higher is better."""
        return -verdicts.rank(self.verdict(roll_state)), 0

    def show(self, roll_state: RollState, label: str = "") -> None:
        raise NotImplementedError

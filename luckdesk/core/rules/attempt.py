"""An action that some characters are about to take, and how it comes out."""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.dice import D6, TWO_D6
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Contest, Result
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.offers import Offer, Spent
from luckdesk.core.rules.play import (
    Double,
    Line,
    Meeter,
    Met,
    Need,
    Play,
    Question,
    Suffered,
    Tape,
    Throw,
)
from luckdesk.core.rules.scene import Scene
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import quoted, tr, trn


class Participant(Struct, frozen=True):
    """One character's part: their game's form of the action, with its inputs."""

    game: Game[Any]
    hero: AnyCharacter
    action: Action[Any]
    later: tuple[Spent, ...] = ()  # What has been spent on it since it was rolled.

    def refuse_if_unable(self, rules: Rules) -> None:
        if not self.action.for_the_dead and self.game.status(self.hero, rules) == "dead":
            raise Refused(tr("{name} is dead.", name=self.hero.name))
        if reason := self.action.barred(self.hero, rules):
            raise Refused(reason)


class Part(Struct, frozen=True):
    """How one participant's action went."""

    participant: Participant  # Its `hero` is the character as the action found them.
    result: Result[Any]
    before: Scene
    after: Scene  # It may lack the result's own hero.
    lines: list[Line]
    met: Sequence[Met]
    suffered: Sequence[Suffered] = ()
    others: Sequence[tuple[AnyCharacter, AnyCharacter]] = ()  # Each as they were, and became.
    offers: Callable[[], list[Offer]] = list  # What could still be spent on it.


class Progress(Struct, frozen=True):
    """How far a tape takes an attempt: to what it `needs` next, or to its `parts`."""

    play: Play
    needs: Throw | Question | None = None
    parts: Sequence[Part] = ()  # Without any that lapsed.
    party_verdict: str = ""

    @property
    def tape(self) -> list[int | bool]:
        return [answer for _, answer in self.play.met]

    @property
    def results(self) -> list[Result[Any]]:
        return [part.result for part in self.parts]


class Attempt(Struct, frozen=True):
    participants: tuple[Participant, ...]
    rules: Rules
    subject: str = ""
    scene: Scene = Scene()

    @property
    def joint(self) -> bool:
        """Whether it must be rolled as a whole, and not for each participant apart."""
        return any(turn.action.joint for turn in self.participants)

    @property
    def contest(self) -> Contest[Any] | None:
        action = self.participants[0].action if self.participants else None
        return action if isinstance(action, Contest) else None

    def days_passed(self) -> int:
        """How far this moves the party's day count, when the whole party takes it."""
        return max(turn.action.days_passed() for turn in self.participants)

    def alone(self, turn: Participant) -> "Attempt":
        return replace(self, participants=(turn,))

    def deciding(self) -> "Attempt":
        turns = (replace(turn, action=turn.action.deciding()) for turn in self.participants)
        return replace(self, participants=tuple(turns))

    def refusal(self, turn: Participant) -> str:
        """Why this character cannot take part, if they cannot."""
        try:
            turn.refuse_if_unable(self.rules)
            self.alone(turn).advance((), at_best if turn.action.paid_late else None)
        except Refused as refused:
            return str(refused)
        return ""

    def check(self) -> None:
        """Refuse the whole attempt, before any die, if anyone in it would be refused."""
        if not self.participants:
            raise Refused(tr("Nobody at the table can do that."))
        if (contest := self.contest) and len(self.participants) < contest.fewest:
            raise Refused(
                tr(
                    "{action} needs at least {n} characters.",
                    action=contest.title,
                    n=contest.fewest,
                )
            )
        for turn in self.participants:
            if reason := self.refusal(turn):
                unnamed = len(self.participants) > 1 and not reason.startswith(f"{turn.hero.name} ")
                raise Refused(f"{turn.hero.name}: {reason}" if unnamed else reason)

    def advance(self, tape: Tape, beyond: Meeter | None = None) -> Progress:
        scene = self.scene.put(*(turn.hero for turn in self.participants))
        play = Play(self.rules, tape, self.subject, scene, beyond)
        try:
            if contest := self.contest:
                return self._resolve(contest, play)
            parts: list[Part] = []
            joint = self.joint
            for turn in self.participants:
                turn = replace(turn, hero=play.scene.now(turn.hero))
                if not (parts and turn.action.lapses(turn.hero, play)):
                    parts.append(_take(turn, play))
                    play.scene = play.scene.put(parts[-1].result.hero) if joint else play.scene
        except Need as need:
            return Progress(play, need.wanted)
        return Progress(play, None, parts)

    def finish(self, dice_source: "DiceSource", tape: Tape = ()) -> Progress:
        """Go on from `tape` to the end, with whatever `dice_source` gives."""
        self.check()
        return self.advance(tape, dice_source.meet)

    def _resolve(self, contest: Contest[Any], play: Play) -> Progress:
        results, parts = contest.resolve([turn.hero for turn in self.participants], play), []
        for turn, result in zip(self.participants, results, strict=True):
            lines = [line for line in play.lines if line.who == turn.hero.id]
            met = [each for each in play.met if each[0].who == turn.hero.id]
            parts.append(Part(turn, result, play.scene, play.scene, lines, met))
        return Progress(play, None, parts, contest.party_verdict(results))


def _take(turn: Participant, play: Play) -> Part:
    before, said, met, hurt = play.scene, len(play.lines), len(play.met), len(play.suffered)
    play.who, play.later, play.offers = turn.hero.id, turn.later, list
    result = turn.action.run(turn.hero, play)
    after, lines, suffered = play.scene, play.lines[said:], play.suffered[hurt:]
    changed = () if after is before else after.changed_since(before)
    others = [pair for pair in changed if pair[0].id != turn.hero.id]
    return Part(turn, result, before, after, lines, play.met[met:], suffered, others, play.offers)


def at_best(wanted: Throw | Question) -> int | bool:
    """Every die at its highest, and every question at its default."""
    return wanted.default if isinstance(wanted, Question) else wanted.dice.highest


def at_least(wanted: Throw | Question) -> int | bool:
    """Every die at its lowest, and no to every question."""
    return False if isinstance(wanted, Question) else wanted.dice.lowest


def as_before(met: Iterable[Met], otherwise: Meeter) -> Meeter:
    """Gives each roll and question what it got in an earlier run, which may have had others too."""
    unused = [(_gist(wanted), got) for wanted, got in met]

    def meet(wanted: Throw | Question) -> int | bool:
        gist = _gist(wanted)
        for place, (earlier, _) in enumerate(unused):
            if earlier == gist:
                return unused.pop(place)[1]
        return otherwise(wanted)

    return meet


def _gist(wanted: Throw | Question) -> tuple[object, ...]:
    if isinstance(wanted, Throw):
        return wanted.who, wanted.label, wanted.dice
    words = wanted.yes if wanted.lucky else wanted.text
    return wanted.who, re.sub(r"\W|\d|s\b", "", words)  # Whatever its figures are.


class DiceSource:
    """Meets a rule's needs: with real dice and given answers first, then the program's own."""

    def __init__(
        self, source: random.Random, rolled: Iterable[str | int] = (), answers: Iterable[bool] = ()
    ) -> None:
        self.source = source
        self._rolled = list(rolled)
        self._answers = list(answers)

    def meet(self, wanted: Throw | Question) -> int | bool:
        if isinstance(wanted, Question):
            return self._answers.pop(0) if self._answers else wanted.default
        if self._rolled:
            return wanted.dice.read(self._rolled.pop(0))
        if wanted.dice != TWO_D6:
            return wanted.dice.roll(self.source)
        first, second = D6.roll(self.source), D6.roll(self.source)
        return Double(first + second) if first == second else first + second

    def take_rolls(self) -> list[str]:
        """The real dice that are left, for something that reads them in its own way."""
        rolled, self._rolled = self._rolled, []
        return list(map(str, rolled))

    def refuse_spare_rolls(self) -> None:
        if self._rolled:
            raise Refused(
                trn(
                    "There is one roll too many: {spare} was not needed.",
                    "There are {n} rolls too many: {spare} were not needed.",
                    len(self._rolled),
                    spare=quoted(", ".join(map(str, self._rolled))),
                )
            )

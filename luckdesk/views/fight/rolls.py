"""What is being rolled on the Fight screen, a die or an answer at a time."""

import re
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.rules.attempt import Attempt, DiceSource
from luckdesk.core.rules.play import Met, Need, Question, Throw
from luckdesk.core.rules.rolling import RollInProgress
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.words import dotted, number, tr
from luckdesk.desk import Desk, fights
from luckdesk.desk.catalogue import actions_of
from luckdesk.games import game_of
from luckdesk.views.party import PartyRow

_TYPED_DIE = r"[^\s,;]+"


class Upshot(Struct, frozen=True):
    """How the last roll came out: "Hit", "Orc 2 4 → 0, dead"."""

    word: str
    mood: str = "neutral"
    wounds: str = ""
    hindsight: str = ""

    @property
    def lines(self) -> tuple[str, str]:
        if self.hindsight:
            return dotted(self.word, self.wounds), self.hindsight
        return self.word, self.wounds

    def __str__(self) -> str:
        return dotted(*self.lines)


class ActionRoll(RollInProgress):
    """A blow, a hazard, a check. When `hurried`, the foes' dice are rolled without asking."""

    def __init__(self, desk: Desk, attempt: Attempt, title: str = "", *, hurried: bool = False):
        attempt.check()
        super().__init__(attempt, desk.chance)
        self._desk, self.title, self._hurried = desk, title, hurried
        self._hurry()

    @property
    def lines(self) -> list[str]:
        """The arithmetic so far. If several roll, that of others than the next says whose it is."""
        several, scene = len(self.attempt.participants) > 1, self.attempt.scene
        lines, now = self.progress.play.lines[-3:], self.needs and self.needs.who
        named = ((several and line.who != now and scene.get(line.who), line) for line in lines)
        return [dotted(who.name if who else "", str(line)) for who, line in named]

    @property
    def begun(self) -> bool:
        return bool(self.tape)

    @property
    def sealed(self) -> bool:
        """Whether the program has shown a die, which cannot be unseen."""
        return self._sealed > 0

    @property
    def lucky(self) -> Attempt | None:
        """The part of whoever rolls next, while they can still choose their luck for it."""
        return self._about_to_begin(self.needs, self.progress.play.met)

    def set_inputs(self, inputs: dict[str, object]) -> None:
        """Of whoever rolls next."""
        if self.lucky and (old := self.lucky.participants[0]):
            new = replace(old, action=old.action.with_inputs(**inputs))
            turns = (new if turn is old else turn for turn in self.attempt.participants)
            attempt = replace(self.attempt, participants=tuple(turns))
            self.attempt, self.progress = attempt, attempt.advance(self.tape)

    def type_dice(self, typed: str) -> None:
        """An attack die and a damage die may be thrown together, and the attack may miss."""
        rolls = re.findall(_TYPED_DIE, typed)
        aimed = self.attempt.participants[0].action.key == "strike" and not self.begun
        if aimed and len(rolls) == 2 and isinstance(self.needs, Throw):
            first = self.needs.dice.read(rolls[0])
            typed = typed if isinstance(self.attempt.advance([first]).needs, Throw) else rolls[0]
        self.enter(typed)
        self._hurry()

    def answer(self, yes: bool) -> None:
        super().answer(yes)
        self._hurry()

    def roll_some(self, *, everything: bool = False) -> None:
        """Roll on until a question, or else until a character has their own die to roll."""
        first, met = self.needs, list(self.progress.play.met)

        def meet(wanted: Throw | Question) -> int | bool:
            if isinstance(wanted, Question):
                raise Need(wanted)
            theirs = wanted.who not in self.attempt.scene.fight.by_id
            waits = first and (wanted.who != first.who or self._about_to_begin(wanted, met))
            if theirs and waits and not everything and len(met) > len(self.tape):
                raise Need(wanted)
            met.append((wanted, DiceSource(self._source).meet(wanted)))
            return met[-1][1]

        if isinstance(first, Throw):
            self.progress = self.attempt.advance(self.tape, meet)
            self._sealed = len(self.tape)

    def commit(self, *, secret: bool = False) -> Upshot:
        """Whatever has not been rolled or answered goes as it would with Enter."""
        self.finish()
        desk, before = self._desk, self._desk.scene
        outcomes = desk.perform(self.attempt, tape=self.tape, secret=secret).outcomes
        entries = [each.entry for each in outcomes]
        wounds = []
        for old, new in desk.scene.changed_since(before):
            if old.hp != new.hp:
                game, fell = game_of(new), new.hp <= 0
                status = game.shown(new, "status", desk.rules).lower() if fell else ""
                figures = f"{new.name}: {number(old.hp)} → {number(new.hp)}"
                wounds.append(", ".join(filter(None, (figures, status))))
        if len(entries) == 1:
            word, luck = entries[0].word or entries[0].title, outcomes[0].hindsight.sentence
            return Upshot(word, entries[0].mood, dotted(*wounds), luck)
        words = Counter(entry.word for entry in entries if entry.word)
        counted = dotted(*(f"{number(n)} × {word}" for word, n in words.items()))
        return Upshot(counted or entries[0].title, wounds=dotted(*wounds))

    def _about_to_begin(self, wanted: Throw | Question | None, met: list[Met]) -> Attempt | None:
        mine = (turn for turn in self.attempt.participants if wanted and turn.hero.id == wanted.who)
        turn = next(mine, None)
        if self._hurried or not turn or any(wanted == each for each, _ in met):
            return None
        alone = self.attempt.alone(turn)
        return alone if alone.deciding().advance(()).needs == wanted else None

    def _hurry(self) -> None:
        if self._hurried and self.needs and self.needs.who in self.attempt.scene.fight.by_id:
            self.roll_some()


class InitiativeRoll:
    """The dice that start a fight, or a new round."""

    title, sealed = tr("Initiative"), False

    def __init__(self, desk: Desk) -> None:
        self._desk, self.throws = desk, throws_due(desk)
        self._typed: list[str] = []
        self._points: dict[str, int] = {}
        self._rolled = False

    @property
    def needs(self) -> Throw | None:
        return None if self._rolled else next(iter(self.throws[len(self._typed) :]), None)

    @property
    def begun(self) -> bool:
        return bool(self._typed)

    @property
    def lines(self) -> list[str]:
        typed = zip(self.throws, self._typed, strict=False)
        said = [f"{throw.label} {die}" for throw, die in typed]
        return [dotted(*said[-6:]) or tr("Type each die in turn, or Enter rolls them all.")]

    @property
    def lucky(self) -> Attempt | None:
        hero = self._desk.character(self.needs.who) if self.needs else None
        action = actions_of(game_of(hero)).get("initiative") if hero else None
        if hero and action and action.luck_input() == "points":
            request = ActionRequest(action.key, {"points": self._points.get(hero.id, 0)})
            return self._desk.attempt([(hero, request)])
        return None

    def set_inputs(self, inputs: dict[str, object]) -> None:
        if self.needs and isinstance(points := inputs.get("points"), int):
            self._points[self.needs.who] = points

    def type_dice(self, typed: str) -> None:
        rolls = re.findall(_TYPED_DIE, typed)
        dice = DiceSource(self._desk.chance, rolls)
        for throw in self.throws[len(self._typed) :][: len(rolls)]:
            dice.meet(throw)
        dice.refuse_spare_rolls()
        self._typed += rolls

    def roll_some(self, *, everything: bool = False) -> None:
        self._rolled = True

    def take_back(self) -> None:
        del self._typed[-1:]

    def commit(self, *, secret: bool = False) -> None:
        """The order of turns is never a secret."""
        desk = self._desk
        step = fights.next_turn if desk.party.fight.round else fights.start
        with desk.step() as draft:
            step(draft, DiceSource(desk.chance, self._typed), points=self._points)


def throws_due(desk: Desk) -> list[Throw]:
    """The dice for initiative, if passing the turn would begin a round."""
    state = fights.state(desk)
    ids = [line.who.id for line in state.rows]
    later = state.rows[ids.index(state.turn) + 1 :] if state.turn in ids else state.rows
    if state.round and any(PartyRow(line.who, desk.rules).status != "dead" for line in later):
        return []
    return fights.initiative_throws(desk)


Roll = ActionRoll | InitiativeRoll

"""A coded game with a rule file's pools and spends added to it."""

from collections.abc import Hashable, Mapping
from functools import cached_property
from typing import Any, ClassVar

from msgspec.structs import replace

from luckdesk.core.rules import rulebook
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.attempt import as_before, at_least
from luckdesk.core.rules.fighting import Fighting, Inputs, SaveKind, Swing
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Met, Play, Question, Throw
from luckdesk.core.sheet.parts import Meter
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter, Value
from luckdesk.core.words import tr
from luckdesk.games.from_file import actions, sentences
from luckdesk.games.from_file.actions import ByRule, Kind, declared_inputs, made
from luckdesk.games.from_file.pools import Pools
from luckdesk.games.from_file.spends import Spending
from luckdesk.games.from_file.trial import RollState, Trial
from luckdesk.games.from_file.vocabulary import CHECKS, RuleFile

_ABILITY = ("skill", "ability_check", "percent", "attribute_check", "check", "test", "skill_check")
_KINDS = dict.fromkeys(_ABILITY, "ability") | {
    "attack": "attack",
    "save": "save",
    "luck_check": "luck",
}
_RAISED = ("bonus", "modifier", "value", "chance")  # The inputs in which more is better.


class _Rerun(Trial):
    """A coded roll, which luck works on by running it again with another die or a higher bonus."""

    def __init__(self, action: Action[Any], hero: AnyCharacter, play: Play, kind: str) -> None:
        super().__init__(play)
        self._action, self._hero, self.kind = action, hero, kind
        # Offers are worked out later, when the play has moved on from these.
        self._who, self._subject, self._later = play.who, play.subject, play.later
        self._met: list[Met] = []
        self._main, self._shown = 0, RollState(0, 0)

    def first(self) -> RollState | None:
        start = len(self.play.met)
        self.result = self._action.run(self._hero, self.play)
        self._met = self.play.met[start:]
        rerolled = False
        for place, (wanted, got) in enumerate(self._met):
            if isinstance(wanted, Question):
                rerolled = wanted.lucky and bool(got)
            elif rerolled or not (wanted.lucky or self._shown.die):
                self._main, self.dice, self._shown = place, wanted.dice, RollState(got, got)
                rerolled = False
        return self._shown if self._shown.die else None

    def circumstances(self) -> Hashable:
        action, others = self._action, (*self._met[: self._main], *self._met[self._main + 1 :])
        return type(action), *vars(action).items(), self._hero, others, *self.play.rules.items()

    def verdict(self, roll_state: RollState) -> str:
        return (
            self.result.verdict if roll_state == self._shown else self._run(roll_state)[0].verdict
        )

    def show(self, roll_state: RollState, label: str = "") -> None:
        if roll_state != self._shown:
            self.result, again = self._run(roll_state, for_real=True)
            note = (
                tr("adds {n}", n=roll_state.added)
                if roll_state.added != self._shown.added
                else tr("rolls again")
            )
            self.play.say(label or tr("Luck"), note)
            self.play.lines += again.lines
            self._shown = roll_state

    def _run(self, roll_state: RollState, *, for_real: bool = False) -> tuple[Result[Any], Play]:
        play, action, unused = self.play, self._action, list(self._met)
        unused[self._main] = unused[self._main][0], roll_state.die

        def afresh(wanted: Throw | Question) -> int | bool:
            self._met.append((wanted, play.meet(wanted)))
            return self._met[-1][1]

        meet = as_before(unused, afresh if for_real else at_least)
        if key := next((key for key in _RAISED if hasattr(action, key)), ""):
            action = action.with_inputs(**{key: getattr(action, key) + roll_state.added})
        again = Play(play.rules, (), self._subject, play.scene, meet)
        again.who, again.later = self._who, self._later
        return action.run(self._hero, again), again


def _helped(
    pools: Pools, action: Action[Any], kind: str, inputs: Inputs, hero: AnyCharacter, play: Play
) -> Result[Any]:
    spending = Spending(pools, trial := _Rerun(action, hero, play, kind), hero)
    spending.run(inputs)
    trial.result.hero = trial.result.hero.but(own=spending.hero.own)
    return trial.result


class _Helped(ByRule):
    """Goes before one of the game's own rolls."""

    plain: ClassVar[Kind]

    def run(self, hero: AnyCharacter, play: Play) -> Result[Any]:
        inputs, kind = vars(self), _KINDS[self.key]
        if kind == "ability" and (inputs.get("attacks") or inputs.get("save") is True):
            kind = "attack" if inputs.get("attacks") else "save"
        return _helped(self.pools, self.plain(**inputs), kind, inputs, hero, play)


class _InAFight(Action[Any]):
    pools: Pools
    action: Action[Any]
    kind: str
    given: Inputs

    def run(self, hero: AnyCharacter, play: Play) -> Result[Any]:
        return _helped(self.pools, self.action, self.kind, self.given, hero, play)


class _AddedFighting(Fighting[Any]):
    pools: Pools

    def attack(self, swing: Swing, ac: int, inputs: Inputs) -> Action[Any]:
        action = super().attack(swing, ac, inputs)
        return _InAFight(pools=self.pools, action=action, kind="attack", given=inputs)

    def save(self, hero: AnyCharacter, kind: SaveKind, inputs: Inputs) -> Action[Any] | None:
        action = super().save(hero, kind, inputs)
        return action and _InAFight(pools=self.pools, action=action, kind="save", given=inputs)


class _Added(Game[Any]):
    """Goes before the coded game's own class."""

    def __init__(self, coded: Game[Any], rule: RuleFile, text: str) -> None:
        self.rule, self._rule, self._coded = text, rule, coded
        self._pools = pools = Pools(rule, self)
        self.title = tr("{game}, with {addition}", game=coded.title, addition=rule.title)
        self.shared_pools = pools.shared
        self.actions = actions.with_pools(pools, map(self._with_spends, coded.actions))
        self.fighting = type("Fighting", (_AddedFighting, type(coded.fighting)), {"pools": pools})()
        own = (pool.key for pool in rule.pool if pool.owner == "character")
        self.pencilled = (*coded.pencilled, *own)

    @cached_property
    def stored(self) -> dict[str, Value]:
        return self._coded.stored | self._pools.values()

    def meters(self, hero: AnyCharacter, rules: Rules) -> tuple[Meter, ...]:
        own = super().meters(hero, rules) if super().has_luck(hero, rules) else ()
        return *own, *self._pools.meters(hero, rules, len(own))

    def has_luck(self, hero: AnyCharacter, rules: Rules) -> bool:
        return True

    def way_out(self, hero: AnyCharacter, rules: Rules) -> ActionRequest | None:
        return super().way_out(hero, rules) or actions.way_out(self._pools, hero, rules)

    def brief(self, hero: AnyCharacter | None, rules: Rules) -> tuple[tuple[str, str], ...]:
        added = sentences.brief(self._rule, lambda part: not hero or self._pools.is_for(part, hero))
        return *super().brief(hero, rules), (f"{self._rule.title}.", " ".join(t for _, t in added))

    def page(self) -> rulebook.Page:
        own, added = super().page(), sentences.page(self._rule)
        return replace(own, markdown=f"{own.markdown}\n{added.markdown}")

    def create(self, identity: str, typed: Mapping[str, object], play: Play) -> AnyCharacter:
        return self.started(super().create(identity, typed, play), play)

    def started(self, hero: AnyCharacter, play: Play) -> AnyCharacter:
        return self._pools.started(hero, play)

    def _with_spends(self, action: Kind) -> Kind:
        pools = self._pools
        if kind := _KINDS.get(action.key):
            inputs = declared_inputs(pools, CHECKS if kind == "ability" else [kind])
            return made(pools, _Helped, action, inputs=inputs, plain=action)
        if kind := {"strike": "attack", "hazard": "save"}.get(action.key):
            return made(pools, action, inputs=declared_inputs(pools, [kind]))
        return action


def added_to(coded: Game[Any], rule: RuleFile, text: str) -> Game[Any]:
    game: Game[Any] = type(type(coded).__name__, (_Added, type(coded)), {})(coded, rule, text)
    return game


class _Without(Game[Any]):
    fault: str

    def warnings(self, hero: AnyCharacter) -> tuple[str, ...]:
        return *super().warnings(hero), self.fault


def without_addition(coded: Game[Any], text: str, fault: str) -> Game[Any]:
    """The coded game, saying why the addition in `text` is not in play."""
    members = {"rule": text, "fault": fault}
    game: Game[Any] = type(type(coded).__name__, (_Without, type(coded)), members)()
    return game

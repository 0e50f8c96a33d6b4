"""The game that a rule file describes."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import cycle
from typing import Any

from luckdesk.core.character import Status
from luckdesk.core.dice import D20
from luckdesk.core.rules import rulebook
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Choice, Flag, HitPoints, Modifier, Number
from luckdesk.core.sheet.parts import Button, Creation, Meter, Method, Tile
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter, Value
from luckdesk.core.words import number, signed, tr
from luckdesk.games.common import actions as common
from luckdesk.games.common import blows, coins, conditions, counters
from luckdesk.games.common.hazards import Hazard
from luckdesk.games.common.phrases import at_most
from luckdesk.games.from_file import actions, rolls, sentences, sums
from luckdesk.games.from_file.actions import NEEDED, SPARED, Kind, declared_inputs, made
from luckdesk.games.from_file.fighting import RuleFighting
from luckdesk.games.from_file.pools import Pools, with_own
from luckdesk.games.from_file.sense import plain_dice
from luckdesk.games.from_file.state import State
from luckdesk.games.from_file.vocabulary import CHECKS, LISTS, Pool, RuleFile, Score
from luckdesk.games.from_file.writer import write

_ROLL = Choice(tr("Roll"), {kind: sentences.ROLLS[kind].capitalize() for kind in CHECKS})
_SPREAD = (5, 3, 4, 0, 2, 0)  # Of a ready-made character's scores, over the middle of 3d6.


class FileGame(Game[State]):
    state = State

    def __init__(self, rule: RuleFile, text: str, fault: str = "") -> None:
        """`rule` is settled. `fault` says what is wrong with `text`, if `rule` stands in for it."""
        self.id, self.title, self.short_title = rule.id, rule.title, rule.short_title or rule.title
        self.rule, self._rule, self._fault = text, rule, fault
        self.summary, self.credit = rule.summary or sentences.summary(rule), rule.credit
        self._pools = pools = Pools(rule, self)
        self.shared_pools, self._over = pools.shared, rule.roll.goal == "over"
        self.coins = {c: worth for c, worth in coins.LATER_RATES.items() if c in rule.sheet.coins}
        self.purse = (*self.coins, "money")
        dice = plain_dice(rule.roll.dice)
        self._middle = (dice.lowest + dice.highest) // 2
        self._dc = 10 if dice == D20 else self._middle + 1
        self.actions = actions.with_pools(pools, self._actions())
        self.fighting = RuleFighting(pools, {action.key: action for action in self.actions})
        self.omits = frozenset() if self._over else frozenset({"ac"})
        self.restates = {"hp": HitPoints(tr("Hit points"), 0)}
        self.stats = ("ac", "xp") if self._over else ("xp",)
        own = [pool.key for pool in rule.pool if pool.owner == "character"]
        self.pencilled = (*own, "hp", "xp")
        usual = {} if self._over else {"value": self._middle}
        self.luck_check = (
            ActionRequest("luck_check") if rule.test else ActionRequest("check", usual)
        )
        self.buttons = tuple(self._buttons())
        self.creation = self._creation(own)
        self.specimen = dict(self._specimen())

    @cached_property
    def foe_rule(self) -> str:
        """Foes roll the game's dice, without its luck."""
        rule = self._rule
        kept = {key: getattr(rule, key) for key in ("id", "title", "roll", "natural", "grade")}
        return write(RuleFile(**kept, pool=(Pool(name="Luck"),)))

    @cached_property
    def stored(self) -> dict[str, Value]:
        unused = {*LISTS, *coins.COINS}.difference(self._rule.sheet.lists, self.coins)
        usual = {key: value for key, value in super().stored.items() if key not in unused}
        lists = {key: usual.pop(key) for key in (*LISTS, "conditions") if key in usual}
        scores = {score.key: _score_value(score) for score in self._rule.score}
        return usual | scores | self._pools.values() | lists

    def status(self, hero: AnyCharacter, rules: Rules) -> Status:
        return "ok" if hero.hp > 0 else "disabled" if hero.own.get(SPARED) else "dead"

    def way_out(self, hero: AnyCharacter, rules: Rules) -> ActionRequest | None:
        return actions.way_out(self._pools, hero, rules)

    def settle(self, hero: AnyCharacter) -> AnyCharacter:
        return with_own(hero, SPARED, 0) if hero.hp > 0 and hero.own.get(SPARED) else hero

    def tiles(self, hero: AnyCharacter, rules: Rules) -> tuple[Tile, ...]:
        tiles = []
        for score in (score for score in self._rule.score if not score.yes_no):
            value = self.read(hero, score.key, rules)
            bonus = self._pools.modifier(value)
            request = ActionRequest(
                "check", {"bonus": bonus} if self._over else {"value": value}, score.name
            )
            caption = signed(bonus) if self._rule.sheet.modifiers != "none" else ""
            tiles.append(Tile(score.key, score.name, number(value), caption, request))
        return tuple(tiles)

    def meters(self, hero: AnyCharacter, rules: Rules) -> tuple[Meter, ...]:
        return self._pools.meters(hero, rules)

    def check_caption(self, hero: AnyCharacter, rules: Rules) -> str:
        if self._rule.test:
            return at_most(self.read(hero, self._rule.test[0].pool, rules))
        return tr("against {n}", n=self._dc) if self._over else at_most(self._middle)

    def brief(self, hero: AnyCharacter | None, rules: Rules) -> tuple[tuple[str, str], ...]:
        return sentences.brief(self._rule, lambda part: not hero or self._pools.is_for(part, hero))

    def page(self) -> rulebook.Page:
        return sentences.page(self._rule)

    def warnings(self, hero: AnyCharacter) -> tuple[str, ...]:
        return (self._fault,) if self._fault else ()

    def create(self, identity: str, typed: Mapping[str, object], play: Play) -> AnyCharacter:
        hero = self.started(super().create(identity, typed, play), play)
        if not {"hp", "hp_max"} & typed.keys():
            hp = max(
                1, self._pools.rolled(self._rule.sheet.hit_points, hero, play, tr("Hit points"))
            )
            hero = hero.but(hp=hp, hp_max=hp)
        return hero

    def started(self, hero: AnyCharacter, play: Play) -> AnyCharacter:
        """Luck is rolled first, unless it follows from the scores."""
        written = [each for pool in self._rule.pool for each in (pool.start, pool.most or 0)]
        used = {name for each in written for name in sums.names_in(each)}
        if used <= {"level", "start", "most"}:
            hero = self._pools.started(hero, play)
        for score in self._rule.score:
            if hero.own.get(score.key) is None:
                start = (
                    0 if score.yes_no else self._pools.rolled(score.start, hero, play, score.name)
                )
                hero = with_own(hero, score.key, max(-99, min(start, 999)))
        return self._pools.started(hero, play)

    def _actions(self) -> Iterator[Kind]:
        pools, rule = self._pools, self._rule
        words = {grade.result: grade.name for grade in rule.grade if grade.name}
        inputs: dict[str, Any] = {
            "bonus": (Modifier(tr("Bonus")), 0),
            "dc": (Number(tr("DC"), -99, 999), self._dc),
        }
        if not self._over:
            inputs = {"value": (Number(tr("Score"), -999, 999, start=self._middle), NEEDED)}
        if levels := {key: each.name for key, each in rolls.difficulties(rule).items()}:
            inputs["difficulty"] = Choice(tr("Difficulty"), levels), next(iter(levels))
        if rule.roll.pushing:
            inputs["pushed"] = Flag(tr("Pushed")), False
        inputs |= {"roll": (_ROLL, "ability"), **declared_inputs(pools)}
        yield made(pools, rolls.Check, inputs=inputs, words=words, summary=sentences.of_roll(rule))
        for place, test in enumerate(rule.test):
            yield made(
                pools,
                rolls.PoolCheck,
                inputs=declared_inputs(pools, ["luck"]),
                key=f"test_{test.pool}" if place else "luck_check",
                title=tr("Test {pool}", pool=pools.by_key[test.pool].name),
                summary=sentences.of_test(rule, test),
                test=test,
            )
        if any(test.unluckiest for test in rule.test):
            yield common.Unluckiest
        strike = blows.Strike if self._over else blows.StrikeUnder
        hits = {"critical": tr("Critical hit"), **blows.Strike.words}
        yield made(pools, strike, inputs=declared_inputs(pools, ["attack"]), words=hits)
        yield made(pools, Hazard, inputs=declared_inputs(pools, ["save"]))
        yield from (common.DamageToZero, common.Heal, common.NewDay, common.AwardXp, common.LevelUp)
        yield from conditions.ACTIONS
        yield from coins.ACTIONS if self.coins else ()
        yield from (common.RollDice, common.Note)
        yield from counters.ACTIONS if "counters" in rule.sheet.lists else counters.ACTIONS[1:]

    def _buttons(self) -> Iterator[Button]:
        titles = {action.key: action.title for action in self.actions}
        if self._rule.test:
            yield Button(titles["luck_check"], self.luck_check, "L", "luck")
            yield Button(tr("Check"), ActionRequest("check"), "C", "die")
        else:
            yield Button(tr("Check"), self.luck_check, "L", "die")
        if "award" in titles:
            yield Button(tr("Award"), ActionRequest("award"), "A")
        yield Button(tr("Damage"), ActionRequest("damage"), "H", "harm")

    def _creation(self, pools: list[str]) -> Creation:
        sheet, scores = self._rule.sheet, self._rule.score
        methods = tuple(Method(written, plain_dice(written)) for written in sheet.methods)
        numbers = tuple(score.key for score in scores if methods and not score.yes_no)
        fair = 2 if self._over else self._middle + 1
        kit: dict[str, object] = {
            "name": tr("The Adventurer"),
            "attacks": [
                {"name": sheet.weapon.strip() or tr("Attack"), "value": fair, "damage": "1d6"}
            ],
            "gear": [tr("Backpack"), tr("Lantern"), tr("Rope")],
        }
        for key, above in zip(numbers, cycle(_SPREAD)):
            dice = plain_dice(sheet.methods[0])
            kit[key] = (dice.lowest + dice.highest) // 2 + above * dice.highest // 18
        return Creation(
            scores=numbers,
            methods=methods if numbers else (),
            asks=(*(score.key for score in scores if score.key not in numbers), *pools, "hp"),
            classes=sheet.classes,
            ready=dict.fromkeys(sheet.classes or (tr("Adventurer"),), kit),
            advice=sentences.of_pool(self._rule.pool[0]),
        )

    def _specimen(self) -> Iterator[tuple[str, int]]:
        """A blank sheet has room for the most that a start can come to."""
        for pool in self._rule.pool:
            if pool.most == "start" and pool.owner == "character":
                top = sums.worked(sums.parse(pool.start), lambda _name: 10, lambda d: d.highest)
                yield from ((key, max(0, min(top, 999))) for key in (pool.key, f"{pool.key}_max"))


def _score_value(score: Score) -> Value:
    def read(hero: AnyCharacter, _rules: Rules) -> int | bool:
        value = hero.own.get(score.key) or 0
        return bool(value) if score.yes_no else value

    field = Flag(score.name) if score.yes_no else Number(score.name, -99, 999)
    return Value(score.key, field, read, lambda hero, value: with_own(hero, score.key, int(value)))

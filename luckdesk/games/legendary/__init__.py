"""Legendary, a d100 science-fiction game: luck points, the Luck Test and Wealth."""

from typing import Any

from msgspec.structs import replace

from luckdesk.core.errors import Refused
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import HitPoints, Number
from luckdesk.core.sheet.parts import Button, Creation, Meter, Tile
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import Value, of_state
from luckdesk.core.words import number, tr, trn
from luckdesk.games.common import actions as common
from luckdesk.games.common import conditions, counters
from luckdesk.games.common.hazards import Hazard
from luckdesk.games.common.phrases import ABBREVIATIONS, at_most, out_of
from luckdesk.games.common.pools import meter
from luckdesk.games.house_rules import CRITS
from luckdesk.games.legendary import fighting, luck, wealth
from luckdesk.games.legendary.ladder import LADDER, PAYS_FOR, STEPS
from luckdesk.games.legendary.luck import rerollable
from luckdesk.games.legendary.state import TEST_BONUS, WEALTH, AnyCharacter, State, with_wealth


def _with_maximum(hero: AnyCharacter, maximum: int) -> AnyCharacter:
    return hero.having(luck_max_before_boosts=maximum - hero.state.boosted_maximum)


def _with_test_bonus(hero: AnyCharacter, bonus: int) -> AnyCharacter:
    if bonus == hero.state.test_bonus:
        return hero
    if hero.state.boosts:
        raise Refused(tr("The Luck Test bonus is the sum of the Boosts and Banes: change those."))
    return hero.having(luck_test_bonus=bonus)


class Legendary(Game[State]):
    id, title, short_title = "legendary", tr("Legendary"), tr("Legendary")
    summary = tr("A d100 game with a free Luck Test, points for rerolls, and a Wealth ladder.")
    credit = tr("The luck and Wealth rules are from the Legendary science-fiction game.")
    state, spends_afterwards = State, True
    actions = (
        rerollable(luck.Test),
        rerollable(luck.LuckCheck),
        luck.Reroll,
        luck.CheatDeath,
        rerollable(luck.Damage),
        rerollable(common.Heal),
        common.NewDay,
        luck.Award,
        common.AwardXp,
        rerollable(common.LevelUp),
        luck.LifepathReroll,
        luck.FinishLifepath,
        wealth.UseWealth,
        wealth.GainWealth,
        wealth.LoseWealth,
        wealth.RefreshWealth,
        rerollable(fighting.Strike),
        Hazard,
        *conditions.ACTIONS,
        *counters.ACTIONS,
        rerollable(common.RollDice),
        common.Note,
    )
    house_rules = (CRITS,)
    fighting = fighting.LegendaryFighting()
    creation = Creation(
        asks=("cha", "luck_max", "hp", "wealth", "lifepath"),
        classes=("Pilot", "Soldier", "Scholar", "Trader"),
        kits="legendary.toml",
        advice=tr("Every Legend starts with 1 luck point. Take the maximum from your rulebook."),
    )
    derived = (
        of_state("luck_max", Number(tr("Maximum luck points"), 0, 99), _with_maximum),
        Value("luck_test_bonus", TEST_BONUS, lambda h, _: h.state.test_bonus, _with_test_bonus),
        of_state("luck_test", Number(tr("Luck Test"), unit="%")),
        of_state("wealth", WEALTH, with_wealth),
    )
    restates = {"hp": HitPoints(tr("Hit points"), 0)}
    unprinted = frozenset({"luck_test_bonus"})
    pencilled = ("luck", "hp", "xp", "wealth", "wealth_uses")
    specimen = {"luck_max": 12}
    usual_rolls = (ActionRequest("test", {"value": 50}),)
    buttons = (
        Button(tr("Luck Test"), ActionRequest("luck_check"), "L", "luck"),
        Button(tr("Test"), ActionRequest("test"), "T", "die"),
        Button(tr("Reroll"), ActionRequest("reroll"), "R"),
        Button(tr("Use Wealth"), ActionRequest("use_wealth"), "W"),
        Button(tr("Damage"), ActionRequest("damage"), "H", "harm"),
    )
    family = {"luck_check": tr("Luck"), "test": tr("Ability or skill"), "reroll": tr("Reroll")}
    free_oracle = "luck_check"

    def way_out(self, hero: AnyCharacter, rules: Rules) -> ActionRequest | None:
        return ActionRequest("cheat_death") if hero.hp == 0 and luck.can_spend(hero) else None

    def tiles(self, hero: AnyCharacter, rules: Rules) -> tuple[Tile, ...]:
        state = hero.state
        charm = ActionRequest("test", {"value": state.cha}, tr("Charisma"))
        uses, under = out_of(STEPS[state.wealth][1]), tr("d100, this or under")
        return (
            Tile("cha", ABBREVIATIONS["cha"], str(state.cha), under, charm, legend=under),
            Tile(
                "wealth_uses",
                tr("Wealth uses"),
                str(state.wealth_uses),
                uses,
                ActionRequest("use_wealth"),
            ),
            Tile(
                "luck_test",
                tr("Luck Test"),
                f"{number(state.luck_test)}%",
                tr("Free"),
                self.luck_check,
                True,
                legend=tr("Free"),
            ),
        )

    def meters(self, hero: AnyCharacter, rules: Rules) -> tuple[Meter, ...]:
        state, step = hero.state, LADDER.index(hero.state.wealth) + 1
        use = tr("One for a reroll; all to cheat death")
        return (
            replace(
                meter("luck", tr("Luck points"), state.luck, state.luck_max, "circles"),
                caption=tr("On the Lifepath: one reroll only") if state.lifepath else use,
                maximum_key="luck_max",
            ),
            replace(
                meter("wealth", tr("Wealth"), step, len(LADDER), "steps", "fate"),
                figure=WEALTH.show(state.wealth),
                suffix=trn("{n} use", "{n} uses", state.wealth_uses),
                caption=PAYS_FOR[STEPS[state.wealth][0]],
                rule=tr("Spending past your uses costs a step"),
                marks=tuple(WEALTH.options.values()),
            ),
        )

    def check_caption(self, hero: AnyCharacter, rules: Rules) -> str:
        return at_most(hero.state.luck_test)

    def brief(self, hero: AnyCharacter | None, rules: Rules) -> tuple[tuple[str, str], ...]:
        crits = {
            "doubles": tr("Doubles are criticals or fumbles."),
            "extremes": tr("01–05 can be a critical, 96–00 a fumble."),
        }.get(CRITS.of(rules), "")
        test = tr(
            "Roll {n} or under on d100, ±20 for circumstance. It is free.",
            n=hero.state.luck_test if hero else 50,
        )
        return (
            (tr("Luck Test."), f"{test} {crits}".strip()),
            (
                tr("Luck points."),
                tr("One rerolls any dice. All you have, at least one, cheat death."),
            ),
            (
                tr("Winning one back."),
                tr("Succeed against 10% or less, or roll a critical when it matters."),
            ),
            (tr("Wealth."), tr("Your tier is your uses. Spending past them costs a step.")),
        )

    def complete(self, given: dict[str, Any], play: Play) -> None:
        given.setdefault("luck", 1)
        if "luck_max" not in given:
            boosted = sum(boost.luck_max for boost in given.get("boosts", ()))
            given["luck_max"] = min(max(3 + boosted, given["luck"]), 99)


GAME = Legendary()

"""The adventure sheet of the Fighting Fantasy gamebooks: Skill, Stamina and Luck."""

from typing import Annotated, Any

from msgspec.structs import replace

from luckdesk.core.dice import D6, TWO_D6
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.game import Game
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.rules.verdicts import verdict
from luckdesk.core.sheet.fields import HitPoints, Modifier, Number
from luckdesk.core.sheet.parts import Button, Creation, Meter, Tile
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.words import tr
from luckdesk.games.common import actions as common
from luckdesk.games.common import coins, conditions, counters
from luckdesk.games.common.hazards import Hazard
from luckdesk.games.common.phrases import at_most, out_of
from luckdesk.games.common.pools import meter, regain
from luckdesk.games.gamebook import fighting
from luckdesk.games.gamebook.state import AnyCharacter, LuckCheck, State


def _refuse_in_fight(hero: AnyCharacter, play: Play) -> None:
    if play.scene.opponents(hero):
        raise Refused(tr("There is no time for that in a fight."))


class SkillCheck(Action[State]):
    key, title = "skill_check", tr("Test your Skill")
    summary = tr("Test your Skill: 2d6, equal or under. It is free.")

    modifier: Annotated[int, Modifier(tr("Modifier"))] = 0

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        target = hero.state.skill + self.modifier
        die = play.roll_under(TWO_D6, tr("Skill"), target)
        return Result(hero, verdict(die <= target), target=target)


class Eat(Action[State]):
    key, title, category = "eat", tr("Eat"), "health"
    summary = tr("A meal restores 4 Stamina.")

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        _refuse_in_fight(hero, play)
        if not hero.state.provisions:
            raise Refused(tr("{name} has no Provisions left.", name=hero.name))
        fed = hero.but(hp=regain(play, tr("Stamina"), hero.hp, 4, hero.hp_max))
        return Result(fed.having(provisions=hero.state.provisions - 1))


class Drink(Action[State]):
    key, title, category = "drink", tr("Drink the potion"), "health"
    summary = tr("Uses up the potion.")

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        _refuse_in_fight(hero, play)
        state, drunk = hero.state, hero.having(potion="none")
        if state.potion == "none":
            raise Refused(tr("{name} has no potion.", name=hero.name))
        if state.potion == "skill":
            return Result(drunk.having(skill=max(state.skill, state.skill_max)))
        if state.potion == "strength":
            return Result(drunk.but(hp=max(hero.hp, hero.hp_max)))
        raised = state.luck_max + 1
        luck = max(state.luck, raised)
        return Result(drunk.having(luck=luck, luck_max=raised))


class Award(common.AwardLuck):
    summary = tr("Luck that the book gives, up to the Initial score.")


class TurnTo(Action[State]):
    key, title, category = "turn_to", tr("Turn to"), "other"
    summary = tr("Moves the bookmark, so that the path through the book can be retraced.")
    about = "paragraph"

    paragraph: Annotated[int, Number(tr("Paragraph"), 1, 99_999, start=1)]

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        question, yes, no = tr("Leave the foes behind?"), tr("Leave them"), tr("Fight on")
        if play.scene.fight.standing and play.ask(question, default=True, yes=yes, no=no):
            fighting.leave_the_foes(play)
        return Result(hero.having(paragraph=self.paragraph))


class Gamebook(Game[State]):
    id, title, short_title = "gamebook", tr("Fighting Fantasy gamebook"), tr("Gamebook")
    summary = tr("Skill, Stamina and Luck, for one player and a book.")
    credit = tr("Fighting Fantasy was created by Steve Jackson and Ian Livingstone.")
    state = State
    actions = (
        LuckCheck,
        SkillCheck,
        fighting.Meet,
        fighting.Round,
        fighting.Strike,
        fighting.Escape,
        Hazard,
        *conditions.ACTIONS,
        common.DamageToZero,
        fighting.TakeWound,
        common.Heal,
        Eat,
        Drink,
        Award,
        TurnTo,
        common.NewDay,
        *counters.ACTIONS,
        *coins.ACTIONS,
        common.RollDice,
        common.Note,
    )
    fighting = fighting.GamebookFighting()
    creation = Creation(
        asks=("skill", "hp", "luck", "potion"),
        kits="gamebook.toml",
        advice=tr("Skill and Luck are 1d6 + 6, and Stamina is 2d6 + 12."),
    )
    omits = frozenset({"level", "xp", "ac", "money", "alignment", "languages"})
    restates = {"hp": HitPoints(tr("Stamina"), 0), "hp_max": Number(tr("Initial Stamina"), 1)}
    pools = {"skill": "skill_max", "hp": "hp_max", "luck": "luck_max"}
    stats = ("potion", "gold", "paragraph")
    coins, purse = {"gp": 100}, ()
    encounter = ("foe", "foe_skill", "foe_hp")
    pencilled = ("luck", "hp", "provisions", "skill", "gold")
    specimen = {"luck": 14, "luck_max": 14, "provisions": 12}
    usual_rolls = (ActionRequest("skill_check"),)
    buttons = (
        Button(tr("Test Luck"), ActionRequest("luck_check"), "L", "luck"),
        Button(tr("Meet a foe"), ActionRequest("meet"), "M"),
        Button(tr("Fight"), ActionRequest("fight"), "F", "die"),
        Button(tr("Escape"), ActionRequest("escape"), "X"),
        Button(tr("Eat"), ActionRequest("eat"), "E"),
        Button(tr("Turn to"), ActionRequest("turn_to"), "T"),
    )

    def tiles(self, hero: AnyCharacter, rules: Rules) -> tuple[Tile, ...]:
        state, fight = hero.state, ActionRequest("fight" if hero.state.foe_hp else "meet")
        foe = state.foe if state.foe_hp else tr("No fight")
        return (
            Tile(
                "skill",
                tr("Skill"),
                str(state.skill),
                out_of(state.skill_max),
                ActionRequest("skill_check"),
                legend=tr("Initial Skill ________"),
            ),
            Tile(
                "luck", tr("Luck"), str(state.luck), out_of(state.luck_max), self.luck_check, True
            ),
            Tile("foe_skill", tr("Foe's Skill"), str(state.foe_skill), foe, fight),
            Tile("foe_hp", tr("Foe's Stamina"), str(state.foe_hp), foe, fight),
        )

    def meters(self, hero: AnyCharacter, rules: Rules) -> tuple[Meter, ...]:
        state, meals = hero.state, hero.state.provisions
        luck = meter("luck", tr("Luck"), state.luck, state.luck_max, "ladder")
        food = meter("provisions", tr("Provisions"), meals, max(10, meals), "circles", "plain")
        return (
            replace(luck, caption=tr("Every test costs 1, lucky or not"), maximum_key="luck_max"),
            replace(food, caption=tr("A meal restores 4 Stamina"), suffix=""),
        )

    def check_caption(self, hero: AnyCharacter, rules: Rules) -> str:
        return at_most(hero.state.luck)

    def brief(self, hero: AnyCharacter | None, rules: Rules) -> tuple[tuple[str, str], ...]:
        return (
            (
                tr("Test your Luck."),
                tr("2d6 at or under your Luck is lucky. Lose 1 Luck either way."),
            ),
            (tr("Fighting."), tr("Each side rolls 2d6 + Skill. The lower loses 2 Stamina.")),
            (
                tr("Luck in a fight."),
                tr("A wound you deal becomes 4 if lucky, 1 if not. One you take becomes 1 or 3."),
            ),
            (tr("Provisions."), tr("A meal restores 4 Stamina, but never in a fight.")),
        )

    def complete(self, given: dict[str, Any], play: Play) -> None:
        for key, dice, plus in (("skill", D6, 6), ("hp", TWO_D6, 12), ("luck", D6, 6)):
            if key not in given and self.pools[key] not in given:
                label = self.values[key].field.label
                given[key] = play.add(label, play.roll(dice, label), plus)


GAME = Gamebook()

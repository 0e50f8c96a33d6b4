"""A gamebook's fights: both sides roll in a round, and Luck can change each wound."""

from typing import Annotated, Any

from luckdesk.core.conditions import after_a_round, sum_of, swayed
from luckdesk.core.dice import TWO_D6, Expression, parse
from luckdesk.core.dice.weights import chance_of_at_most
from luckdesk.core.errors import Refused
from luckdesk.core.fight import Fight, Foe, HitDice, Stats
from luckdesk.core.rules.action import Action, Result, inflict
from luckdesk.core.rules.fighting import Fighting, Inputs, SaveKind, Swing
from luckdesk.core.rules.play import Double, Play
from luckdesk.core.rules.scene import Scene
from luckdesk.core.rules.verdicts import verdict
from luckdesk.core.sheet.fields import Choice, Flag, Modifier, Number, Text
from luckdesk.core.sheet.values import AnyCharacter as Anyone
from luckdesk.core.words import tr
from luckdesk.games.common import actions, blows
from luckdesk.games.gamebook.state import AnyCharacter, LuckCheck, State, try_luck

_MOST_ROUNDS = 2_000  # Two who cannot hurt each other must stop somewhere.
_ROUNDS = Choice(tr("Rounds"), {"1": tr("One"), "all": tr("To the end")})


def skill_of(who: Anyone) -> int:
    """Somebody of another game has a Skill by their level or Hit Dice."""
    if who.game == "gamebook":
        return int(who.state.skill)
    return min(12, 6 + (HitDice.read(who.state.hd).whole if isinstance(who, Foe) else who.level))


def _attack_strength(who: Anyone, play: Play, skill: int, *modifiers: int) -> tuple[Any, int]:
    who, named = swayed(who, "attack")
    die = play.roll(TWO_D6, who.name)
    double = die in (2, 12) or isinstance(play.met[-1][1], Double)
    note = tr("a double") if double else ""
    return who, play.add(who.name, die, skill, *modifiers, named=named, note=note)


def _with_luck(
    hero: AnyCharacter, play: Play, question: str, wound: int, lucky: int, unlucky: int
) -> tuple[AnyCharacter, int]:
    """Offer a test of Luck, and return the wound as it leaves it."""
    chance = chance_of_at_most(TWO_D6, hero.state.luck)
    text = question.format(n=wound, lucky=lucky, unlucky=unlucky)
    yes, no = tr("Test Luck"), tr("Leave it at {n}", n=wound)
    vital = lucky < hero.hp <= wound
    if not chance or not play.ask(
        text, default=False, yes=yes, no=no, spends="luck", chance=chance, vital=vital
    ):
        return hero, wound
    hero, passed = try_luck(hero, play, on_a_wound=True)
    return hero, lucky if passed else unlucky


class TakeWound(Action[State]):
    key, title, category = "damage_taken", tr("Take a wound"), "health"
    summary = tr("A wound, which a test of Luck makes 1 less if lucky and 1 more if not.")
    total_label = tr("Wound")

    amount: Annotated[Expression, actions.AMOUNT]
    luck: bool = True  # Whether the test is offered.

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        rolled = self.amount.groups
        wound = max(0, play.total(self.amount, tr("Wound")) if rolled else self.amount.constant)
        if self.luck and 0 < wound <= hero.hp:
            question = tr(
                "You are wounded for {n}. Test your Luck? Lucky takes {lucky}, unlucky {unlucky}."
            )
            hero, wound = _with_luck(hero, play, question, wound, wound - 1, wound + 1)
        play.say(tr("Wound taken"), result=str(wound))
        return blows.wounding(hero, wound, play).run(hero, play)


def _wounded_by(foe: Anyone, hero: AnyCharacter, play: Play, *, luck: bool) -> Result[State]:
    amount = parse(foe.attacks[0] if isinstance(foe, Foe) else "2")
    foe, named = swayed(foe, "damage")
    play.scene = play.scene.put(foe)
    amount = Expression(amount.groups, play.shifted(amount.constant, named))
    return TakeWound(amount=amount, luck=luck).run(hero, play)


def _foes_of(hero: AnyCharacter, play: Play) -> list[Anyone]:
    if not (foes := play.scene.opponents(hero)):
        raise Refused(tr("There is no fight: meet a foe first."))
    return foes


def leave_the_foes(play: Play) -> None:
    play.scene = play.scene.with_fight(Fight(against=play.scene.fight.against))


class Meet(Action[State]):
    key, title, category = "meet", tr("Meet a foe"), "other"
    summary = tr("Adds a foe, behind any that are still standing.")
    about = "foe"
    leads_to = "fight"
    joint = True

    foe: Annotated[str, Text(tr("Foe"), needed=True)]
    skill: Annotated[int, Number(tr("Skill"), 0, 99, start=6)]
    stamina: Annotated[int, Number(tr("Stamina"), 1, 999, start=6)]
    wound: Annotated[int, Number(tr("Its wounds"), 0, 99)] = 2
    modifier: Annotated[int, Modifier(tr("On your total"), hint=tr("Every round"))] = 0

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if not any(foe.hp or foe.xp for foe in play.scene.fight.foes):
            leave_the_foes(play)  # The fallen of the last fight, who would take its name.
        (name,) = play.scene.free_names(self.foe, 1)
        play.say(name, tr("Skill {skill}, Stamina {n}", skill=self.skill, n=self.stamina))
        stats = Stats(skill=self.skill, damage=str(self.wound), modifier=self.modifier)
        play.scene = play.scene.joined_by(Foe.new(name, hero.game, self.stamina, stats))
        return Result(hero)


class Round(blows.Aimed[State]):
    key, title = "fight", tr("Fight a round")
    summary = tr("One round: 2d6 + Skill each, and the lower is wounded.")
    words = {"success": tr("You wound"), "failure": tr("Wounded"), "tie": tr("Parried")}
    total_label = tr("Wound")
    judged_by_total = True

    target: Annotated[str, blows.TARGET] = ""
    modifier: Annotated[int, Modifier(tr("Modifier"))] = 0
    together: Annotated[bool, Flag(tr("All the foes fight at once"))] = False
    rounds: Annotated[str, _ROUNDS] = "1"

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        if not self.target:
            _foes_of(hero, play)
        foe, dealt = blows.living_target(self.target, hero, play), 0
        for _ in range(_MOST_ROUNDS if self.rounds == "all" else 1):
            hero, outcome, wound = self._exchange(hero, play.scene.now(foe), play)
            dealt += wound * (outcome == "success")
            if not play.scene.fight.round:  # Nobody is counting turns, so this was a round.
                play.scene = play.scene.put(*map(after_a_round, play.scene.fight.foes))
                hero = after_a_round(hero)
            if hero.hp <= 0 or play.scene.now(foe).hp <= 0:
                break
        if play.scene.now(foe).hp <= 0:
            won = not play.scene.opponents(hero)
            play.say(foe.name, tr("falls, and the fight is won") if won else tr("falls"))
        return Result(hero, outcome, total=wound, damage=dealt)

    def goes_on(self, hero: AnyCharacter, scene: Scene) -> bool:
        foe = self.opponent(hero, scene)
        return bool(hero.hp and foe and foe.hp > 0)

    def _exchange(
        self, hero: AnyCharacter, foe: Anyone, play: Play
    ) -> tuple[AnyCharacter, str, int]:
        luck, theirs = self.rounds != "all", self._theirs(foe, hero, play)
        against = _modifier_of(foe) - sum(condition.ac for condition in foe.conditions)
        hero, ours = _attack_strength(hero, play, hero.state.skill, self.modifier, against)
        outcome, wound = "tie" if ours == theirs else verdict(ours > theirs), 0
        if ours > theirs:
            hero, wound = _deal(hero, play.scene.now(foe), play, luck=luck)
        elif ours < theirs:
            taken = _wounded_by(play.scene.now(foe), hero, play, luck=luck)
            hero, wound = taken.hero, taken.total or 0
        for other in play.scene.opponents(hero) if self.together else ():
            if other.id == foe.id or hero.hp <= 0:
                continue
            if self._theirs(other, hero, play) > ours - against + _modifier_of(other):
                hero = _wounded_by(play.scene.now(other), hero, play, luck=luck).hero
        return hero, outcome, wound

    def _theirs(self, foe: Anyone, hero: AnyCharacter, play: Play) -> int:
        guard = sum(condition.ac for condition in hero.conditions)
        foe, total = _attack_strength(foe, play, skill_of(foe), -guard)
        play.scene = play.scene.put(foe)
        return total


def _modifier_of(foe: Anyone) -> int:
    return foe.state.modifier if isinstance(foe, Foe) else 0


def _deal(hero: AnyCharacter, foe: Anyone, play: Play, *, luck: bool) -> tuple[AnyCharacter, int]:
    hero, named = swayed(hero, "damage")
    wound = max(1, play.shifted(2, named))
    if luck and foe.hp > wound:
        question = tr(
            "You wound the foe for {n}. Test your Luck? Lucky deals {lucky}, unlucky {unlucky}."
        )
        hero, wound = _with_luck(hero, play, question, wound, wound + 2, wound - 1)
    play.say(tr("Wound dealt"), result=str(wound))
    return hero, inflict(play, foe, blows.wounding(foe, wound, play)).total or 0


class Strike(Round):
    key, title = "strike", tr("Strike")
    summary = tr("The same as a round: in a gamebook both sides roll for every blow.")


class Escape(Action[State]):
    key, title = "escape", tr("Escape")
    summary = tr("Leaves all the foes, at the price of a wound.")
    total_label = tr("Wound")
    joint = True

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        wounded = _wounded_by(_foes_of(hero, play)[0], hero, play, luck=True)
        leave_the_foes(play)
        return wounded

    def lapses(self, hero: AnyCharacter, play: Play) -> bool:
        return not play.scene.opponents(hero)


class _Lunge(Action[State]):
    """A foe's blow outside a round: it can wound, and cannot be wounded."""

    skill: int
    against: int

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        hero, total = _attack_strength(hero, play, self.skill)
        label = tr("Defence")
        defence = play.add(label, play.roll(TWO_D6, label), self.against)
        return Result(hero, verdict(total > defence), total=total)


class GamebookFighting(Fighting[State]):
    foe_values = ("skill", "stamina", "modifier")
    bestiary = "gamebook"
    uses_armour_class = False
    blows_are_exchanged = True

    def defence(self, target: Anyone, play: Play) -> int:
        return skill_of(target) + sum_of(swayed(target, "ac")[1])

    def attack(self, swing: Swing, ac: int, inputs: Inputs) -> Action[State]:
        return _Lunge(skill=swing.bonus, against=ac)

    def damage(self, swing: Swing, hit: Result[State], inputs: Inputs) -> Action[State]:
        return actions.DamageDealt(dice=swing.dice)

    def save(self, hero: AnyCharacter, kind: SaveKind, inputs: Inputs) -> Action[State] | None:
        return LuckCheck(saves=True) if hero.state.luck else None

    def foe_save(self, foe: Foe, kind: SaveKind, inputs: Inputs) -> None:
        return None

    def softened(self, hero: AnyCharacter, harm: int, play: Play) -> Action[State]:
        return TakeWound(amount=Expression(constant=harm))

    def typical(self, hit_dice: HitDice) -> dict[str, object]:
        return {"skill": 6, "damage": "2", "save": 0}

    def brought(self, hero: AnyCharacter) -> tuple[AnyCharacter, Foe] | None:
        state = hero.state
        if not state.foe_hp:
            return None
        stats = Stats(skill=state.foe_skill, damage="2")
        foe = Foe.new(state.foe or tr("Foe"), hero.game, state.foe_hp, stats)
        return hero.having(foe="", foe_skill=0, foe_hp=0), foe

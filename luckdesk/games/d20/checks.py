"""The d20 rolls that Luck can help."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from luckdesk.core.conditions import Named, swayed
from luckdesk.core.dice import D20, Dice, Expression
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Category, Contest, Result
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.rules.verdicts import verdict
from luckdesk.core.sheet.fields import Choice, Flag, Modifier, Number, UseLuck
from luckdesk.core.words import number, tr
from luckdesk.games.common import actions
from luckdesk.games.common.d20_classes import modifier
from luckdesk.games.common.d20_system import passes
from luckdesk.games.common.phrases import HIT_OR_MISS, WIN_OR_LOSE
from luckdesk.games.d20.state import AnyCharacter, State, Tried, luck_of, try_luck, without_luck

_DC = Number(tr("DC"), -99, 999, start=15)
_BONUS = Modifier(tr("Bonus"))
_LUCK = UseLuck(tr("Use Luck"))
_SPELL = Flag(tr("From a spell"))
_THEIR_LUCK = {"same": tr("If the first does"), "yes": tr("Yes"), "no": tr("No")}
_BONUS_CHART = ("bonus", tr("Luck bonus, % of rolls"))


def _against_dc(dc: int) -> str:
    return tr("against DC {n}", n=number(dc))


class LuckAlone(Action[State]):
    category: ClassVar[Category] = "luck"

    def barred(self, hero: AnyCharacter, rules: Rules) -> str:
        return without_luck(hero)


class LuckCheck(LuckAlone):
    key, title = "luck_check", tr("Luck check")
    summary = tr("A Luck check against a DC, where no save or skill applies.")

    dc: Annotated[int, _DC] = 10
    modifier: int = 0  # What an addition's points raise.

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        tried = try_luck(hero, play, against=_against_dc(dc := self.dc - self.modifier))
        outcome = "fumble" if tried.fumbled else verdict(tried.total >= dc)
        return Result(tried.hero, outcome, total=tried.total)


class LuckBonus(LuckAlone):
    key, title = "luck_bonus", tr("Luck bonus")
    summary = tr("The Luck check alone, for an action that is rolled at the table.")
    charted = _BONUS_CHART

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        tried = try_luck(hero, play)
        outcome = "fumble" if tried.fumbled else verdict(tried.total >= 10)
        return Result(tried.hero, outcome, total=tried.total, bonus=tried.bonus)


class OpposedLuck(LuckAlone, Contest[State]):
    key, title = "opposed_luck", tr("Opposed Luck")
    summary = tr("Everyone makes a Luck check, and the highest wins.")
    words = WIN_OR_LOSE
    fewest = 2

    def resolve(self, heroes: Sequence[AnyCharacter], play: Play) -> list[Result[State]]:
        tries, standings = [], []
        for hero in heroes:
            play.who = hero.id
            tries.append(tried := try_luck(hero, play, against=""))
            standings.append(None if tried.fumbled else (tried.total, modifier(hero.state.luck)))
        best = max(filter(None, standings), default=None)
        on_top = "tie" if standings.count(best) > 1 else "success"
        return [
            Result(
                tried.hero,
                "fumble" if tried.fumbled else on_top if standing == best else "failure",
                total=tried.total,
            )
            for tried, standing in zip(tries, standings, strict=True)
        ]


class WithLuck(Action[State]):
    """An action with the input `luck`, which only those who have Luck may use."""

    def barred(self, hero: AnyCharacter, rules: Rules) -> str:
        return without_luck(hero) if vars(self)["luck"] or vars(self).get("damage_luck") else ""


class Helped(WithLuck):
    """An action that a Luck check may come before."""

    charted = _BONUS_CHART

    def run(self, hero: AnyCharacter, play: Play) -> Result[State]:
        self.refuse_if_impossible(hero)
        tried = try_luck(hero, play) if vars(self)["luck"] else Tried(hero)
        return self.fumble(tried, play) if tried.fumbled else self.act(tried, play)

    def refuse_if_impossible(self, hero: AnyCharacter) -> None:
        pass

    def act(self, tried: Tried, play: Play) -> Result[State]:
        raise NotImplementedError

    def fumble(self, tried: Tried, play: Play) -> Result[State]:
        return Result(tried.hero, "fumble", total=0, bonus=0)

    def throw(
        self, tried: Tried, play: Play, bonus: int, against: str, named: Named = (), label: str = ""
    ) -> tuple[int, int]:
        """The action's own d20, and its total."""
        label = label or play.subject or self.title
        die = play.roll(D20, label)
        return die, play.add(label, die, bonus, named=named, luck=tried.bonus, note=against)


class Skill(Helped):
    key, title = "skill", tr("Skill")
    summary = tr("A skill or ability check.")

    bonus: Annotated[int, _BONUS] = 0
    dc: Annotated[int, _DC]
    luck: Annotated[bool, _LUCK] = True

    def act(self, tried: Tried, play: Play) -> Result[State]:
        _, total = self.throw(tried, play, self.bonus, _against_dc(self.dc))
        return Result(tried.hero, verdict(total >= self.dc), total=total, bonus=tried.bonus)


class Save(Skill):
    key, title = "save", tr("Save")
    summary = tr("A saving throw. A natural 20 succeeds and a natural 1 fails.")

    def act(self, tried: Tried, play: Play) -> Result[State]:
        hero, named = swayed(tried.hero, "save")
        die, total = self.throw(tried, play, self.bonus, _against_dc(self.dc), named)
        if die in (1, 20):
            play.say(tr("Natural {n}", n=die), tr("the die alone decides"))
        outcome = verdict(passes(die, total, self.dc))
        return Result(hero, outcome, total=total, bonus=tried.bonus)


class Attack(Helped):
    key, title = "attack", tr("Attack")
    summary = tr("An attack roll. A natural 20 hits and threatens; a natural 1 misses.")
    words = HIT_OR_MISS
    leads_to = "damage_dealt"

    bonus: Annotated[int, _BONUS] = 0
    ac: Annotated[int, Number(tr("AC"), -99, 999, start=15)]
    luck: Annotated[bool, _LUCK] = True
    confirms_from: int | None = None  # In a strike, a threat from this die on is rolled out.

    def act(self, tried: Tried, play: Play) -> Result[State]:
        hero, named = swayed(tried.hero, "attack")
        against = tr("against AC {n}", n=number(self.ac))
        die, total = self.throw(tried, play, self.bonus, against, named)
        outcome = verdict(passes(die, total, self.ac))
        if outcome == "success" and self.confirms_from and die >= self.confirms_from:
            again = self.throw(tried, play, self.bonus, against, named, tr("Confirm the threat"))
            outcome = "critical" if passes(*again, self.ac) else outcome
        elif die in (1, 20):
            meaning = tr("a threat: roll to confirm") if die == 20 else tr("always misses")
            play.say(tr("Natural {n}", n=die), meaning)
        return Result(hero, outcome, total=total, bonus=tried.bonus)


class SkillContest(WithLuck, Contest[State]):
    key, title = "skill_contest", tr("Skill contest")
    summary = tr("The first character's skill against the others', each with their own Luck.")
    words = WIN_OR_LOSE
    fewest = 2

    bonus: Annotated[int, Modifier(tr("First one's bonus"))] = 0
    against: Annotated[int, Modifier(tr("Opponent's bonus"))] = 0
    luck: Annotated[bool, Flag(tr("First one uses Luck"))] = True
    their_luck: Annotated[str, Choice(tr("Opponent uses Luck"), _THEIR_LUCK)] = "same"

    def for_the_others(self) -> Self:
        return self.with_inputs(luck=self.their_luck == "yes")

    def resolve(self, heroes: Sequence[AnyCharacter], play: Play) -> list[Result[State]]:
        rolls = [self._roll(heroes[0], play, self.bonus, self.luck)]
        for hero in heroes[1:]:
            follows = self.their_luck == "same" and self.luck and luck_of(hero) > 0
            rolls.append(self._roll(hero, play, self.against, follows or self.their_luck == "yes"))
        first, *others = (standing for _, standing in rolls)
        results = []
        for place, (tried, own) in enumerate(rolls):
            rival = first if place else max(others, default=())
            outcome = "fumble" if not own else "tie" if own == rival else verdict(own > rival)
            results.append(
                Result(tried.hero, outcome, total=own[0] if own else 0, bonus=tried.bonus)
            )
        return results

    def _roll(
        self, hero: AnyCharacter, play: Play, bonus: int, lucky: bool
    ) -> tuple[Tried, tuple[int, ...]]:
        """The Luck check, and the total with the bonus that breaks ties; neither on a fumble."""
        play.who, label = hero.id, play.subject or tr("Skill")
        tried = try_luck(hero, play) if lucky else Tried(hero)
        if tried.fumbled:
            return tried, ()
        return tried, (play.add(label, play.roll(D20, label), bonus, luck=tried.bonus), bonus)


class OpposedSkill(Helped):
    key, title = "opposed_skill", tr("Opposed skill")
    summary = tr("A skill against an opponent's. Equal totals go to the higher bonus.")
    among_several = SkillContest

    bonus: Annotated[int, _BONUS] = 0
    against: Annotated[int, Modifier(tr("Opponent's bonus"))] = 0
    luck: Annotated[bool, _LUCK] = True

    def act(self, tried: Tried, play: Play) -> Result[State]:
        _, total = self.throw(tried, play, self.bonus, "")
        theirs = play.add(tr("Opponent"), play.roll(D20, tr("Opponent")), self.against)
        ours, other = (total, self.bonus), (theirs, self.against)
        outcome = "tie" if ours == other else verdict(ours > other)
        return Result(tried.hero, outcome, total=total, bonus=tried.bonus)


def _refuse_luck_on_spell(spell: bool, luck: bool) -> None:
    if spell and luck:
        raise Refused(tr("Luck never changes what a spell does."))


class DamageDealt(Helped, actions.DamageDealt[State]):
    summary = tr("A damage roll. A multiplier multiplies the dice, never the Luck bonus.")

    multiplier: Annotated[int, Number(tr("Multiplier"), 1, 20)] = 1
    spell: Annotated[bool, _SPELL] = False
    luck: Annotated[bool, _LUCK] = True

    def refuse_if_impossible(self, hero: AnyCharacter) -> None:
        _refuse_luck_on_spell(self.spell, self.luck)
        self.dice.times(self.multiplier)  # Too many dice are refused before Luck is rolled.

    def act(self, tried: Tried, play: Play) -> Result[State]:
        dealt = actions.dealt(tried.hero, play, self.dice.times(self.multiplier), tried.bonus)
        return Result(dealt.hero, total=dealt.total, bonus=tried.bonus)


class DamageTaken(Helped):
    key, title, category = "damage_taken", tr("Soften a blow"), "health"
    summary = tr("Damage taken, less the Luck bonus.")
    total_label = tr("Damage")

    amount: Annotated[Expression, actions.AMOUNT]
    spell: Annotated[bool, _SPELL] = False
    luck: Annotated[bool, _LUCK] = True

    def refuse_if_impossible(self, hero: AnyCharacter) -> None:
        _refuse_luck_on_spell(self.spell, self.luck)

    def act(self, tried: Tried, play: Play) -> Result[State]:
        harm = max(0, play.total(self.amount, tr("Damage"), luck=-tried.bonus))
        hurt = tried.hero.but(hp=tried.hero.hp - harm)
        return Result(hurt, "fumble" if tried.fumbled else "", total=harm, bonus=tried.bonus)

    def fumble(self, tried: Tried, play: Play) -> Result[State]:
        return self.act(tried, play)


class TurnUndead(Helped):
    key, title = "turn_undead", tr("Turn undead")
    summary = tr("Turning or rebuking undead. Luck helps the check, not the hit dice.")
    total_label = tr("Turning check")

    luck: Annotated[bool, _LUCK] = True

    def refuse_if_impossible(self, hero: AnyCharacter) -> None:
        if not hero.state.turning_level:
            raise Refused(tr("{name} cannot turn undead: the turning level is 0.", name=hero.name))

    def act(self, tried: Tried, play: Play) -> Result[State]:
        level, charisma = tried.hero.state.turning_level, modifier(tried.hero.state.cha)
        label = tr("Turning check")
        total = play.add(label, play.roll(D20, label), charisma, luck=tried.bonus)
        max_hd = level + max(-4, min((total + 2) // 3 - 4, 4))
        play.say(tr("Strongest undead"), tr("hit dice"), result=number(max(0, max_hd)))
        label = tr("Hit dice turned")
        turned = play.add(label, play.roll(Dice(2, 6), label), level, charisma)
        return Result(tried.hero, total=total, bonus=tried.bonus, max_hd=max_hd, hd_turned=turned)

    def fumble(self, tried: Tried, play: Play) -> Result[State]:
        return Result(tried.hero, "fumble", total=0, bonus=0, max_hd=0, hd_turned=0)

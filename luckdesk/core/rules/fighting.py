"""What a game declares for fights: which of its own actions a blow and a save are made of.

Everything else (targets, armour class between games, wounds, conditions, turns) is common.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct

from luckdesk.core.character import Character, State
from luckdesk.core.dice import Dice, Expression, parse
from luckdesk.core.fight import Foe, HitDice, Place
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import number, tr

if TYPE_CHECKING:
    from luckdesk.core.rules.game import Game

# The inputs of the strike or the hazard, for its luck. A foe has none.
Inputs = Mapping[str, Any]


class Swing(Struct, frozen=True):
    """The final figures of one attack."""

    name: str
    bonus: int
    damage: str
    threat: int = 20
    multiplier: int = 2

    @property
    def dice(self) -> Expression:
        return parse(self.damage)


class SaveKind(Struct, frozen=True):
    """One save, in the words of each family of games."""

    category: str  # AD&D's.
    save: str  # The d20 System's.
    attribute: str  # Argosa's.


class Morale(Struct, frozen=True):
    """A check that foes hold by rolling their morale or under."""

    dice: Dice = Dice(2, 10)
    losses: tuple[Fraction, ...] = ()  # The shares of a group whose fall calls for one.
    at_rounds_end: bool = False
    usual: int = 10


class Sides(Struct, frozen=True):
    """Who rolls for initiative."""

    characters: Sequence[AnyCharacter]  # The living and present, in the party's order.
    groups: Sequence[Sequence[Foe]]  # Those with anyone standing.
    round: int
    points: Mapping[str, int]  # Luck declared, by id.


class Fighting(Generic[State]):
    foe_values: tuple[str, ...] = ("bonus",)  # Those that not all foes have; to hit first.
    bestiary = "d20"  # The file of `resources/foes` that has its common foes.
    uses_armour_class = True
    low_ac_is_good = False
    saves_have_a_dc = False
    rolls_each_round = low_goes_first = luck_helps_initiative = False
    blows_are_exchanged = False  # The hero's roll is the foes' turn as well.
    morale = Morale()
    after_fight: tuple[str, ...] = ()  # Actions that everyone takes as a fight ends.
    hinder: type[Action[Any]] | None = None  # What sways a foe's roll, if luck can.

    def swing(self, hero: Character[State], line: Any, *, large: bool) -> Swing:
        """The figures of a line of the sheet's attacks, or of None, against a foe of that size."""
        if not line:
            return Swing(tr("Attack"), 0, "")
        blow = line.blow(hero)
        damage = (large and blow.large) or blow.damage
        return Swing(line.name, blow.bonus, damage, blow.threat, blow.multiplier)

    def defence(self, target: AnyCharacter, play: Play) -> int:
        """The armour class of a target of any game, as this game counts it."""
        game = play.scene.game_of(target)
        ac = armour_class(game, target, play.rules)
        if ac is None:
            return 10
        return ac if game.fighting.low_ac_is_good == self.low_ac_is_good else 20 - ac

    def to_reach(self, game: "Game[Any]", who: AnyCharacter, ac: int) -> tuple[str, int]:
        """The total that an attack needs, as a sum and as a number."""
        return tr("AC {n}", n=number(ac)), ac

    def attack(self, swing: Swing, ac: int, inputs: Inputs) -> Action[State]:
        """The roll to hit, where any good verdict is a hit."""
        raise NotImplementedError

    def damage(self, swing: Swing, hit: Result[State], inputs: Inputs) -> Action[State]:
        """The roll whose total is the damage of that hit."""
        raise NotImplementedError

    def save(self, hero: Character[State], kind: SaveKind, inputs: Inputs) -> Action[State] | None:
        """A character's save against a hazard; None if they get none."""
        raise NotImplementedError

    def foe_save(self, foe: Foe, kind: SaveKind, inputs: Inputs) -> Action[State] | None:
        """A foe's, which its stand-in makes."""
        raise NotImplementedError

    def stand_in(self, blank: Character[State], foe: Foe) -> Character[State]:
        """A blank character made to roll as the foe does, and without luck."""
        return blank

    def typical(self, hit_dice: HitDice) -> dict[str, object]:
        """A foe's values that follow from its Hit Dice."""
        return {"save": 0}

    def softened(self, hero: Character[State], harm: int, play: Play) -> Action[State] | None:
        """How a character takes a foe's damage, if they choose to set luck against it."""
        return None

    def brought(self, hero: Character[State]) -> tuple[Character[State], Foe] | None:
        """A foe that is kept on a character's own sheet, and the character without it."""
        return None

    def order(self, sides: Sides, play: Play) -> list[Place]:
        """Roll for initiative."""
        return by_sides(sides, play, party_first=True)

    def initiative_bonus(self, game: "Game[State]", hero: Character[State]) -> int:
        """What a character of this game adds to a d20 for initiative."""
        return (game.read(hero, "dex", {}) - 10) // 2 if "dex" in game.values else 0


def armour_class(game: "Game[Any]", who: AnyCharacter, rules: Rules) -> int | None:
    """As their own game counts it, with their conditions; None if it has none."""
    if "ac" not in game.values:
        return None
    better = sum(condition.ac for condition in who.conditions)
    return int(game.read(who, "ac", rules)) + (-better if game.fighting.low_ac_is_good else better)


def by_sides(sides: Sides, play: Play, *, party_first: bool) -> list[Place]:
    against = play.scene.fight.against
    party = [hero.id for hero in sides.characters if hero.id not in against]
    foes = [hero.id for hero in sides.characters if hero.id in against]
    foes += [foe.id for group in sides.groups for foe in group]
    return list(map(Place, [*party, *foes] if party_first else [*foes, *party]))


def by_totals(
    sides: Sides, play: Play, totals: Mapping[str, int], dice: Dice, *, low_first: bool
) -> list[Place]:
    """The characters' `totals`, and a bare die for each group. Equal ones keep that order."""
    totals = dict(totals)
    for group in sides.groups:
        play.who = group[0].id
        die = play.roll(dice, group[0].group if len(group) > 1 else group[0].name)
        play.say(tr("Initiative"), die=die)
        totals |= {foe.id: die for foe in group}
    order = sorted(totals, key=totals.__getitem__, reverse=not low_first)
    return [Place(key, totals[key]) for key in order]

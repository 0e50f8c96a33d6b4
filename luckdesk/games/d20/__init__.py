"""Luck as the seventh ability of a d20 game, from Myriador's Fighting Fantasy conversions."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from luckdesk.core.errors import Refused
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Modifier
from luckdesk.core.sheet.parts import Button, Creation, Meter, Tile
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import Value
from luckdesk.core.words import signed, tr
from luckdesk.games.common import actions as common
from luckdesk.games.common import d20_classes, d20_system, spells
from luckdesk.games.common.classed import EVERYDAY
from luckdesk.games.common.d20_classes import modifier
from luckdesk.games.common.phrases import ABILITIES
from luckdesk.games.common.pools import meter
from luckdesk.games.d20 import checks, fighting, recovery
from luckdesk.games.d20.state import (
    LUCK,
    LUCK_MAX,
    AnyCharacter,
    State,
    luck_max_of,
    luck_of,
    without_luck,
)
from luckdesk.games.house_rules import LUCK_FUMBLE, NATURAL_HEALING


def _having_luck(hero: AnyCharacter, **scores: int) -> AnyCharacter:
    if not (reason := without_luck(hero)):
        return hero.having(**scores)
    if any(scores.values()):
        raise Refused(reason)
    return hero


class D20Game(d20_system.D20System[State]):
    id, title, short_title = "d20", tr("d20 Fighting Fantasy"), tr("d20")
    summary = tr("Luck is a seventh ability that wears down by 1 with every check.")
    credit = tr(
        "The Luck rule is from Myriador's d20 conversions of Fighting Fantasy. "
        "The d20 System is by Wizards of the Coast."
    )
    state = State
    actions = (
        checks.Skill,
        checks.Save,
        checks.Attack,
        checks.OpposedSkill,
        checks.DamageDealt,
        checks.TurnUndead,
        checks.LuckCheck,
        checks.LuckBonus,
        checks.OpposedLuck,
        checks.SkillContest,
        common.Damage,
        checks.DamageTaken,
        common.Heal,
        recovery.Restore,
        recovery.NewDay,
        recovery.Award,
        common.AwardXp,
        recovery.LevelUp,
        recovery.RaiseAbility,
        spells.Cast,
        spells.Memorise,
        fighting.Strike,
        fighting.Hazard,
        *EVERYDAY,
    )
    house_rules = (LUCK_FUMBLE, NATURAL_HEALING)
    fighting = fighting.LuckyFighting()
    creation = Creation(
        scores=(*ABILITIES, "luck"),
        methods=d20_system.methods(with_luck=True),
        asks=("hp", "ac"),
        races=d20_classes.RACES,
        classes=d20_system.CLASSES,
        kits="d20.toml",
        advice=tr("Luck is made like the other six. Nobody starts with more than 18."),
    )
    derived = (
        *d20_system.DERIVED,
        Value("luck", LUCK, lambda h, _: luck_of(h), lambda h, n: _having_luck(h, luck=n)),
        Value(
            "luck_max",
            LUCK_MAX,
            lambda h, _: luck_max_of(h),
            lambda h, n: _having_luck(h, luck_max=n),
        ),
        Value("luck_mod", Modifier(tr("Luck modifier")), lambda h, _: modifier(luck_of(h))),
    )
    pools = {"hp": "hp_max", "luck": "luck_max"}
    unprinted = frozenset({"luck_mod"})
    specimen = {"luck": 24, "luck_max": 24}
    usual_rolls = (ActionRequest("skill", {"dc": 10}),)
    buttons = (
        Button(tr("Roll with luck"), ActionRequest("skill", {"luck": True}), "L", "luck"),
        Button(tr("Luck check"), ActionRequest("luck_check"), "K", "die"),
        Button(tr("New day"), ActionRequest("new_day"), "N"),
        Button(tr("Damage"), ActionRequest("damage"), "H", "harm"),
    )
    family = {
        "skill": tr("Skill"),
        "save": tr("Save"),
        "attack": tr("Attack"),
        "damage_dealt": tr("Damage"),
        "damage_taken": tr("Damage taken"),
        "luck_bonus": tr("Luck alone"),
    }

    def has_luck(self, hero: AnyCharacter, rules: Rules) -> bool:
        return not without_luck(hero)

    def tiles(self, hero: AnyCharacter, rules: Rules) -> tuple[Tile, ...]:
        luck = luck_of(hero)
        caption = signed(modifier(luck)) if hero.kind == "pc" else tr("None")
        lucky = Tile("luck", tr("Luck"), str(luck), caption, self.luck_check, lucky=True)
        return (*self.ability_tiles(hero, "skill"), lucky)

    def meters(self, hero: AnyCharacter, rules: Rules) -> tuple[Meter, ...]:
        luck, maximum = luck_of(hero), luck_max_of(hero)
        scores = range(1, max(luck, maximum) + 1)
        ladder = replace(
            meter("luck", tr("Luck"), luck, maximum, "ladder"),
            suffix=tr("of {n} ({modifier})", n=maximum, modifier=signed(modifier(luck))),
            caption=without_luck(hero) or tr("Every check costs 1. A day's rest returns 1."),
            maximum_key="luck_max",
            marks=tuple(signed(modifier(each)) for each in scores),
            marks_label=tr("Modifier"),
        )
        return (ladder,)

    def check_caption(self, hero: AnyCharacter, rules: Rules) -> str:
        return tr("against DC 10")

    def brief(self, hero: AnyCharacter | None, rules: Rules) -> tuple[tuple[str, str], ...]:
        check = tr(
            "Before a roll, you may roll d20 + your Luck modifier. Then lose 1 Luck, whatever "
            "came up."
        )
        if LUCK_FUMBLE.of(rules):
            check += " " + tr("A natural 1 fails the whole action.")
        return (
            (tr("Luck check."), check),
            (
                tr("The bonus."),
                tr(
                    "4 or less: −2. 5 to 9: nothing. 10: +1, and +1 more for every 2 above. "
                    "It counts on one skill, save, attack or damage roll, but not on what a "
                    "spell does."
                ),
            ),
            (tr("Recovery."), tr("1 Luck a day, or 2 with bed rest, up to your maximum.")),
        )

    def complete(self, given: dict[str, Any], play: Play) -> None:
        if given.get("kind", "pc") != "pc":
            given.pop("luck", None)
            given.pop("luck_max", None)
        elif "luck" not in given and "luck_max" not in given:
            given["luck"] = play.roll(d20_system.FOUR_D6_DROP_LOWEST, tr("Luck"))
            play.say(tr("Luck"), die=given["luck"])

    def readied(self, hero: AnyCharacter, typed: Mapping[str, object]) -> AnyCharacter:
        turning = 0 if "turning_level" in typed else self.class_rules.level_in(hero, "Cleric")
        return super().readied(
            hero.having(turning_level=turning or hero.state.turning_level), typed
        )

    def finish(self, hero: AnyCharacter, given: Mapping[str, Any]) -> AnyCharacter:
        most = 18 + hero.level // 4
        if hero.state.luck_max > most:
            raise Refused(
                tr("Nobody starts level {level} with Luck above {n}.", level=hero.level, n=most)
            )
        return hero


GAME = D20Game()

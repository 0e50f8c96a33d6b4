"""Luck points bought with XP: a house rule for d20 games, from the Feyworld campaign."""

from typing import Any

from msgspec.structs import replace

from luckdesk.core.dice import D6
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.parts import Button, Creation, Meter, Tile
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.words import number, tr
from luckdesk.games.common import actions as common
from luckdesk.games.common import d20_classes, d20_system, spells
from luckdesk.games.common.classed import EVERYDAY
from luckdesk.games.common.phrases import ABILITIES
from luckdesk.games.common.pools import meter
from luckdesk.games.feyworld import actions as own
from luckdesk.games.feyworld.state import AnyCharacter, State, price_of
from luckdesk.games.house_rules import NATURAL_HEALING


class Feyworld(d20_system.D20System[State]):
    id, title, short_title = "feyworld", tr("Feyworld"), tr("Feyworld")
    summary = tr("Luck points add to the die itself, and are bought back with XP.")
    credit = tr(
        "The luck points are a house rule of the Feyworld campaign. "
        "The d20 System is by Wizards of the Coast."
    )
    state = State
    actions = (
        own.Check,
        own.Attack,
        own.DamageDealt,
        common.Damage,
        common.Heal,
        own.ActAtZero,
        d20_system.NewDay,
        own.AwardXp,
        own.BuyLuck,
        own.LevelUp,
        spells.Cast,
        spells.Memorise,
        own.Strike,
        own.Hazard,
        *EVERYDAY,
    )
    house_rules = (NATURAL_HEALING,)
    fighting = own.FeyworldFighting()
    creation = Creation(
        scores=tuple(ABILITIES),
        methods=d20_system.methods(with_luck=False),
        asks=("luck", "hp", "ac"),
        races=d20_classes.RACES,
        classes=d20_system.CLASSES,
        kits="d20.toml",
        advice=tr("Luck points are 1d6 + 1, which is also the most that can be held."),
    )
    derived = d20_system.DERIVED
    unprinted = frozenset({"action_paid"})
    pools = {"hp": "hp_max", "luck": "luck_max"}
    specimen = {"luck": 12, "luck_max": 12}
    luck_check = ActionRequest("check")
    buttons = (
        Button(tr("Roll with luck"), ActionRequest("check", {"points": 1}), "L", "luck"),
        Button(tr("Buy luck"), ActionRequest("buy_luck"), "B"),
        Button(tr("Award XP"), ActionRequest("award_xp"), "X"),
        Button(tr("Damage"), ActionRequest("damage"), "H", "harm"),
    )
    family = {"check": tr("Check or save"), "attack": tr("Attack"), "damage_dealt": tr("Damage")}

    def way_out(self, hero: AnyCharacter, rules: Rules) -> ActionRequest | None:
        if hero.hp != 0 or hero.state.action_paid:
            return None
        return ActionRequest("act_at_zero", {"luck": hero.state.luck > 0})

    def settle(self, hero: AnyCharacter) -> AnyCharacter:
        return super().settle(hero.having(action_paid=False) if hero.hp else hero)

    def tiles(self, hero: AnyCharacter, rules: Rules) -> tuple[Tile, ...]:
        return tuple(self.ability_tiles(hero, "check"))

    def meters(self, hero: AnyCharacter, rules: Rules) -> tuple[Meter, ...]:
        luck, maximum = hero.state.luck, hero.state.luck_max
        caption = rule = tr("Each is +2 on a d20, or 1d4 damage. Rest returns none.")
        if luck < maximum:
            caption = tr(
                "The next costs {plain} XP with an award, or {double} now.",
                plain=number(price_of(luck + 1)),
                double=number(2 * price_of(luck + 1)),
            )
        points = replace(
            meter("luck", tr("Luck points"), luck, maximum, "circles"),
            caption=caption,
            rule=rule,
            maximum_key="luck_max",
            marks=tuple(number(price_of(point)) for point in range(1, max(luck, maximum) + 1)),
            marks_label=tr("Price in XP"),
        )
        return (points,)

    def check_caption(self, hero: AnyCharacter, rules: Rules) -> str:
        return tr("against DC 10")

    def brief(self, hero: AnyCharacter | None, rules: Rules) -> tuple[tuple[str, str], ...]:
        return (
            (
                tr("Luck points."),
                tr(
                    "Declare them before you roll. Each adds 2 to the d20 itself, or 1d4 to damage."
                ),
            ),
            (
                tr("Criticals."),
                tr("An attack die raised to 20 is a critical; each pip past 20 adds ×1, to ×10."),
            ),
            (tr("At 0 hit points."), tr("A point buys one action without falling.")),
            (
                tr("Buying back."),
                tr(
                    "Pay each point's price when XP is awarded, or twice that at other times. "
                    "You cannot lose a level."
                ),
            ),
        )

    def complete(self, given: dict[str, Any], play: Play) -> None:
        if "luck" not in given and "luck_max" not in given:
            label = tr("Luck points")
            given["luck"] = play.add(label, play.roll(D6, label), 1)
            given["luck_max"] = given["luck"] + given.get("level", 1) // 4

    def warnings(self, hero: AnyCharacter) -> tuple[str, ...]:
        most = 7 + hero.level // 4
        if max(hero.state.luck, hero.state.luck_max) <= most:
            return super().warnings(hero)
        lucky = tr("Without magic, nobody of this level has more than {n} luck points.", n=most)
        return (lucky, *super().warnings(hero))


GAME = Feyworld()

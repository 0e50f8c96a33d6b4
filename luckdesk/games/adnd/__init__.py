"""AD&D 2nd edition with a netbook's Luck attribute: luck points, fate and divine intervention."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from luckdesk.core.character import Status
from luckdesk.core.dice import plain_digits
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Number
from luckdesk.core.sheet.parts import Button, Creation, Meter, Tile
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import Value, of_state
from luckdesk.core.words import number, signed, tr
from luckdesk.games import house_rules as house
from luckdesk.games.adnd import checks, classes, fate, fighting, points, tables
from luckdesk.games.adnd.lines import SEVEN, THIEF_SKILLS
from luckdesk.games.adnd.state import (
    MOST_IN_A_POOL,
    AnyCharacter,
    State,
    with_fate,
    with_luck_points,
    without_luck,
)
from luckdesk.games.common import actions as common
from luckdesk.games.common import levels, spells
from luckdesk.games.common.classed import EVERYDAY, Classed
from luckdesk.games.common.d20_system import ROLLED, THREE_D6
from luckdesk.games.common.phrases import ABBREVIATIONS, at_most, score
from luckdesk.games.common.pools import meter


def _strength_gives(hero: AnyCharacter) -> tuple[int, int, int, int]:
    return tables.strength(hero.state.strength, hero.state.str_exceptional)


def _chance_to_pass(ability_score: int) -> str:
    return tr("{n}% to pass", n=5 * min(ability_score, 19))


class Adnd(Classed[State]):
    id, title, short_title = "adnd", tr("AD&D 2nd edition"), tr("AD&D 2e")
    summary = tr("A Luck score gives daily luck points, fate against death, and the gods' ear.")
    credit = tr(
        "The Luck attribute is from a fan netbook. Advanced Dungeons & Dragons is by TSR, "
        "now Wizards of the Coast."
    )
    state = State
    actions = (
        points.Attack,
        points.Save,
        points.DamageDealt,
        checks.AbilityCheck,
        points.Percent,
        points.Initiative,
        checks.Gaming,
        checks.LuckCheck,
        points.SpendPoints,
        points.Hinder,
        fate.SpendFate,
        fate.Wish,
        fate.Divine,
        fate.Damage,
        points.DamageTaken,
        common.Heal,
        points.NewDay,
        common.AwardXp,
        levels.LevelUp,
        spells.Cast,
        spells.Memorise,
        fighting.Strike,
        fighting.Hazard,
        *EVERYDAY,
    )
    house_rules = (*house.OF_ADND, house.NATURAL_HEALING)
    class_rules, worked = classes.RULES, classes.WORKED
    fighting = fighting.AdndFighting()
    creation = Creation(
        scores=tuple(SEVEN),
        methods=ROLLED[::-1],
        asks=("hp", "ac", "thac0"),
        races=tables.RACES,
        classes=tables.CLASSES,
        kits="adnd.toml",
        advice=tr("Race adjusts a rolled Luck too. No class needs Luck."),
    )
    derived = (
        spells.SLOTS_VALUE,
        of_state("luck_points", Number(tr("Luck points"), 0, MOST_IN_A_POOL), with_luck_points),
        of_state("luck_points_max", Number(tr("Luck points a day"))),
        of_state("fate", Number(tr("Fate"), 0, MOST_IN_A_POOL), with_fate),
        of_state("fate_max", Number(tr("Maximum fate"))),
        of_state("divine", Number(tr("Divine intervention"), unit="%")),
        Value(
            "str_hit", Number(tr("Strength to hit"), sign=True), lambda h, _: _strength_gives(h)[0]
        ),
        Value("open_doors", Number(tr("Open doors")), lambda h, _: _strength_gives(h)[2]),
        of_state("bend_bars", Number(tr("Bend bars"), unit="%")),
        Value(
            "dex_reaction",
            Number(tr("Reaction and missiles"), sign=True),
            lambda hero, _: tables.DEXTERITY_REACTION[hero.state.dex],
        ),
        of_state("system_shock", Number(tr("System shock"), unit="%")),
    )
    stats = ("ac", "thac0", "xp")
    unprinted = frozenset({"luck_points_max", "fate_max", "bend_bars", "system_shock"})
    pencilled = ("luck_points", "hp", "xp", "fate", "gp")
    specimen = {"luck": 25}
    usual_rolls = (ActionRequest("ability_check", {"ability": "dex"}),)
    buttons = (
        Button(tr("Roll with luck"), ActionRequest("attack", {"points": 1}), "L", "luck"),
        Button(tr("Luck check"), ActionRequest("luck_check"), "K", "die"),
        Button(tr("Spend fate"), ActionRequest("spend_fate"), "F", "fate"),
        Button(tr("Call on the gods"), ActionRequest("divine"), "G", "divine"),
        Button(tr("Damage"), ActionRequest("damage"), "H", "harm"),
    )
    family = {
        "attack": tr("Attack"),
        "save": tr("Save"),
        "damage_dealt": tr("Damage"),
        "ability_check": tr("Ability"),
        "percent": tr("Percent"),
        "initiative": tr("Initiative"),
    }
    free_oracle = "luck_check"

    def status(self, hero: AnyCharacter, rules: Rules) -> Status:
        if hero.hp > 0:
            return "ok"
        return "dying" if hero.hp > house.DEATH_POINT.of(rules) else "dead"

    def way_out(self, hero: AnyCharacter, rules: Rules) -> ActionRequest | None:
        saved = self.status(hero, rules) == "dead" and fate.can_spend_fate(hero, rules)
        return ActionRequest("spend_fate") if saved else None

    def has_luck(self, hero: AnyCharacter, rules: Rules) -> bool:
        return not without_luck(hero, rules)

    def tiles(self, hero: AnyCharacter, rules: Rules) -> tuple[Tile, ...]:
        state = hero.state
        hit_points = classes.RULES.hit_point_bonus(hero)
        captions = {
            "str": tr("{n} damage", n=signed(_strength_gives(hero)[1])),
            "dex": tr("{n} AC", n=signed(tables.DEXTERITY_DEFENCE[state.dex])),
            "con": tr("{n} HP a level", n=signed(hit_points)),
        }
        tiles = []
        for key, name in SEVEN.items():
            value, lucky = score(state, key), key == "luck"
            figure = str(value)
            if key == "str" and value == 18 and state.str_exceptional:
                figure = f"18/{state.str_exceptional % 100:02}"
            roll = (
                self.luck_check if lucky else ActionRequest("ability_check", {"ability": key}, name)
            )
            caption = captions.get(key) or _chance_to_pass(value)
            tiles.append(Tile(key, ABBREVIATIONS[key], figure, caption, roll, lucky))
        return tuple(tiles)

    def meters(self, hero: AnyCharacter, rules: Rules) -> tuple[Meter, ...]:
        state, most = hero.state, hero.state.luck_points_max
        back = tr("Back to {n} on a new day", n=most)
        return (
            replace(
                meter("luck_points", tr("Luck points"), state.luck_points, most, "circles"),
                caption=tr("None under the house rules") if without_luck(hero, rules) else back,
                rule=tr("All return on a new day"),
                daily=True,
            ),
            replace(
                meter("fate", tr("Fate"), state.fate, state.fate_max, "diamonds", "fate"),
                caption=tr("Does not return with rest"),
            ),
            replace(
                meter("divine", tr("Divine intervention"), state.divine, 100, "bar", "divine"),
                short_label=tr("Divine"),
                figure=f"{state.divine}%",
                suffix="",
                caption=tr("Answered on a d100 of {n} or under", n=state.divine),
                rule=tr("d100, this or under"),
            ),
        )

    def check_caption(self, hero: AnyCharacter, rules: Rules) -> str:
        return at_most(min(hero.state.luck, 19))

    def brief(self, hero: AnyCharacter | None, rules: Rules) -> tuple[tuple[str, str], ...]:
        daily = [
            tr("Declare up to 5 before a roll: each is +1, or 5%, or as much off a foe's roll."),
            tr("All return each day."),
        ]
        if house.ITEM_LUCK.of(rules):
            daily.append(tr("They help your items' saves too."))
        if house.LUCKY_DAYS.of(rules):
            daily.append(tr("Roll d20 at dawn: 1 is +1d4, 20 is −1d4."))
        dying = tr(
            "At {n} hit points you die, unless you give up one for good and live with 1.",
            n=number(house.DEATH_POINT.of(rules)),
        )
        shock = {
            "roll": tr("Pass a system shock or lose 1 Con."),
            "always": tr("It costs 1 Con."),
        }.get(house.FATE_SHOCK.of(rules), "")
        return (
            (tr("Luck points."), " ".join(daily)),
            (tr("Luck check."), tr("Roll your Luck or under on a d20; a 20 fails. It is free.")),
            (tr("Fate."), f"{dying} {shock}".strip()),
            (tr("The gods."), tr("At a crucial moment, roll your divine chance or under on d100.")),
        )

    def parse(self, typed: Mapping[str, object]) -> dict[str, Any]:
        if match := re.fullmatch(r"18 ?/ ?(\d+)", plain_digits(str(typed.get("str", "")))):
            percentile = match[1].lstrip("0") or "100"
            typed = {**typed, "str": 18, "str_exceptional": percentile}
        return super().parse(typed)

    def complete(self, given: dict[str, Any], play: Play) -> None:
        if "luck" not in given:
            die = play.roll(THREE_D6, tr("Luck"))
            race = self.finished_scores(given.get("race", ""), {"luck": die})["luck"] - die
            given["luck"] = play.add(tr("Luck"), die, race)

    def finish(self, hero: AnyCharacter, given: Mapping[str, Any]) -> AnyCharacter:
        if "percentages" in given:
            return hero
        theirs = (skill for skill in THIEF_SKILLS if skill.table(hero))
        return hero.having(percentages=(*theirs, *hero.state.percentages))

    def readied(self, hero: AnyCharacter, typed: Mapping[str, object]) -> AnyCharacter:
        """With a thief's points spread evenly, in fives."""
        rows = hero.state.percentages
        skills = [row for row in rows if row.table(hero)]
        if "percentages" in typed or not skills:
            return hero
        share, odd = divmod(classes.thieving_points(hero) // 5, len(skills))
        points = {row: min(5 * (share + (n < odd)), 999) for n, row in enumerate(skills)}
        return hero.having(percentages=tuple(replace(r, points=points.get(r, 0)) for r in rows))

    def warnings(self, hero: AnyCharacter) -> tuple[str, ...]:
        spent, most = (
            sum(row.points for row in hero.state.percentages),
            classes.thieving_points(hero),
        )
        over = tr("Thief skills have {n} points of the {most} allowed.", n=spent, most=most)
        return (*[over] * (spent > most > 0), *spells.overfull(hero))


GAME = Adnd()

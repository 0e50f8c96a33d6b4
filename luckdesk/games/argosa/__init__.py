"""Tales of Argosa, by Pickpocket Press: Luck as the ninth attribute."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from luckdesk.core.character import Status
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.sheet.fields import Flag, HitPoints, Number
from luckdesk.core.sheet.parts import Button, Creation, Meter, Tile
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import Value, of_state
from luckdesk.core.words import dotted, either, signed, tr
from luckdesk.games import house_rules as house
from luckdesk.games.argosa import classes, fighting, rests, rolls
from luckdesk.games.argosa.check import extremes
from luckdesk.games.argosa.classes import RULES, modifier
from luckdesk.games.argosa.lines import ATTRIBUTES, CHECKED, HIGHEST_TARGET
from luckdesk.games.argosa.state import (
    LUCK_FLOOR,
    XP_BY_LEVEL,
    AnyCharacter,
    State,
    battle_used,
    full_score,
    luck_max,
    pack_used,
    rerolls_max,
    without_luck,
    wounded,
    wounded_at,
)
from luckdesk.games.common import actions as common
from luckdesk.games.common.blows import Strike
from luckdesk.games.common.classed import EVERYDAY, Classed
from luckdesk.games.common.d20_system import ROLLED
from luckdesk.games.common.hazards import Hazard
from luckdesk.games.common.phrases import ABBREVIATIONS, at_most, out_of, score
from luckdesk.games.common.pools import meter


class Argosa(Classed[State]):
    id, title, short_title = "argosa", tr("Tales of Argosa"), tr("Tales of Argosa")
    summary = tr("Luck is a ninth attribute that falls by 1 each time it saves you.")
    credit = tr("Tales of Argosa is by Pickpocket Press.")
    state = State
    actions = (
        rolls.AttributeCheck,
        rolls.Attack,
        rolls.DamageDealt,
        rolls.LuckCheck,
        rolls.LuckOracle,
        rolls.MajorExploit,
        rolls.Rescue,
        rolls.PartyRetreat,
        rolls.Unluckiest,
        common.DamageToZero,
        common.Heal,
        rolls.DeathSave,
        rests.NewDay,
        rests.EndCombat,
        rests.ShortRest,
        rests.LongRest,
        rests.StartAdventure,
        rests.Milestone,
        rests.StartSession,
        common.AwardXp,
        rests.LevelUp,
        Strike,
        Hazard,
        *EVERYDAY,
    )
    house_rules = (*house.OF_ARGOSA, house.NATURAL_HEALING, house.INITIATIVE)
    class_rules, worked = RULES, classes.WORKED
    fighting = fighting.ArgosaFighting()
    creation = Creation(
        scores=tuple(ATTRIBUTES),
        methods=ROLLED[::-1],
        asks=("hp", "ac", "attack_bonus"),
        races=classes.RACES,
        classes=(
            "Artificer",
            "Barbarian",
            "Bard",
            "Cultist",
            "Fighter",
            "Magic User",
            "Monk",
            "Ranger",
            "Rogue",
        ),
        kits="argosa.toml",
        advice=tr("The best two rolls are raised to 15 and 13 if need be. You may swap one pair."),
    )
    derived = (
        of_state("initiative", Number(CHECKED["initiative"])),
        Value("luck_max", Number(tr("Starting Luck")), lambda hero, _: luck_max(hero)),
        Value("rerolls_max", Number(tr("Maximum Rerolls")), lambda hero, _: rerolls_max(hero)),
        of_state("battle_slots", Number(tr("Battle gear slots"))),
        of_state("pack_slots", Number(tr("Pack gear slots"))),
        Value("battle_used", Number(tr("Battle slots in use")), lambda h, _: battle_used(h)),
        Value("pack_used", Number(tr("Pack slots in use")), lambda h, _: pack_used(h)),
        Value("wounded", Flag(tr("Wounded")), lambda hero, _: wounded(hero)),
        Value("wounded_at", Number(tr("Wounded at")), lambda hero, _: wounded_at(hero)),
    )
    restates = {"level": Number(tr("Level"), 1, 9), "hp": HitPoints(tr("Hit points"), 0)}
    stats = ("ac", "attack_bonus", "xp")
    unprinted = frozenset(
        {"luck_max", "luck_extra", "rerolls_max", "rerolls_extra", "wounded"}
        | {"battle_slots", "pack_slots", "battle_used", "pack_used"}
        | {f"{attribute}_max" for attribute in ATTRIBUTES}
    )
    pencilled = ("luck", "hp", "xp", "rerolls", "sp")
    specimen = {"level": 9, "luck_extra": 3, "rerolls_extra": 2}
    usual_rolls = (ActionRequest("attribute_check", {"attribute": "dex", "skilled": True}),)
    buttons = (
        Button(tr("Luck roll"), ActionRequest("luck_check"), "L", "luck"),
        Button(tr("Major Exploit"), ActionRequest("major_exploit"), "E"),
        Button(tr("Rescue"), ActionRequest("rescue"), "R"),
        Button(tr("Oracle"), ActionRequest("luck_oracle"), "O"),
        Button(tr("Short Rest"), ActionRequest("short_rest"), "S"),
        Button(tr("Damage"), ActionRequest("damage"), "H", "harm"),
    )
    family = {
        "luck_check": tr("Luck"),
        "attribute_check": tr("Attribute"),
        "major_exploit": tr("Exploit"),
        "rescue": tr("Rescue"),
        "attack": tr("Attack"),
        "damage_dealt": tr("Damage"),
    }
    free_oracle = "luck_oracle"

    def status(self, hero: AnyCharacter, rules: Rules) -> Status:
        if hero.hp > 0:
            return "ok"
        return "dead" if hero.state.failed_death_save else "dying"

    def way_out(self, hero: AnyCharacter, rules: Rules) -> ActionRequest | None:
        if self.status(hero, rules) != "dying":
            return None
        return ActionRequest(
            "death_save", {"modifier": 2 if RULES.race(hero) == "Half-Skorn" else 0}
        )

    def settle(self, hero: AnyCharacter) -> AnyCharacter:
        return hero.having(failed_death_save=False) if hero.hp > 0 else hero

    def has_luck(self, hero: AnyCharacter, rules: Rules) -> bool:
        return not without_luck(hero)

    def tags(self, hero: AnyCharacter, rules: Rules) -> tuple[str, ...]:
        return (tr("Wounded"),) if hero.hp and wounded(hero) else ()

    def list_note(self, hero: AnyCharacter, key: str) -> str:
        if key != "gear":
            return super().list_note(hero, key)
        return dotted(
            tr("Battle {n}/{most}", n=battle_used(hero), most=hero.state.battle_slots),
            tr("Pack {n}/{most}", n=pack_used(hero), most=hero.state.pack_slots),
        )

    def warnings(self, hero: AnyCharacter) -> tuple[str, ...]:
        used, slots = (
            battle_used(hero) + pack_used(hero),
            hero.state.battle_slots + hero.state.pack_slots,
        )
        return (tr("Encumbered: {n} gear slots of {most}.", n=used, most=slots),) * (used > slots)

    def least_xp(self, level: int) -> int | None:
        return XP_BY_LEVEL.get(level)

    def tiles(self, hero: AnyCharacter, rules: Rules) -> tuple[Tile, ...]:
        tiles = []
        for key, name in CHECKED.items():
            value = score(hero.state, key)
            caption = tr("Dex, Int") if key == "initiative" else signed(modifier(value))
            if (full := full_score(hero, key)) > value:
                caption = dotted(out_of(full), caption)
            great, terrible = extremes(value)
            note = tr("GS {great} · TF {terrible}", great=great, terrible=terrible)
            legend = f"{caption if key == 'initiative' else ''}\n{tr('GS __ · TF __')}"
            roll = ActionRequest("attribute_check", {"attribute": key}, name)
            tiles.append(
                Tile(key, ABBREVIATIONS[key], str(value), caption, roll, note=note, legend=legend)
            )
        caption = out_of(luck_max(hero))
        return (
            *tiles,
            Tile("luck", tr("Luck"), str(hero.state.luck), caption, self.luck_check, True),
        )

    def meters(self, hero: AnyCharacter, rules: Rules) -> tuple[Meter, ...]:
        state, rule = hero.state, tr("A success costs 1.")
        luck = meter("luck", tr("Luck"), state.luck, luck_max(hero), "ladder")
        rerolls = meter("rerolls", tr("Rerolls"), state.rerolls, rerolls_max(hero), "hexagons")
        cost = rule if state.luck > LUCK_FLOOR else tr("It can fall no further.")
        chance = tr("Next Luck roll {n}%.", n=5 * min(state.luck, HIGHEST_TARGET))
        caption = tr("Only for player characters") if without_luck(hero) else f"{chance} {cost}"
        return (
            replace(luck, caption=caption, rule=rule, floor=LUCK_FLOOR),
            replace(rerolls, tone="plain", caption=tr("For Luck rolls and skills")),
        )

    def check_caption(self, hero: AnyCharacter, rules: Rules) -> str:
        return at_most(min(hero.state.luck, HIGHEST_TARGET))

    def brief(self, hero: AnyCharacter | None, rules: Rules) -> tuple[tuple[str, str], ...]:
        times = [tr("on a Long Rest")]
        if house.MILESTONE_LUCK.of(rules):
            times.append(tr("at a milestone"))
        if house.SESSION_LUCK.of(rules):
            times.append(tr("each game night"))
        if house.SHORT_REST_LUCK.of(rules) or house.LONE_WOLF.of(rules):
            times.append(tr("for a Great Success on a Short Rest, if below 10"))
        return (
            (
                tr("Luck roll."),
                tr(
                    "Roll d20, at or under Luck + an attribute's modifier. A success costs 1 Luck, "
                    "never below 5."
                ),
            ),
            (
                tr("Great and terrible."),
                tr(
                    "Half the bare score or under is Great (GS); a 20, or over 1½ times it, "
                    "is Terrible (TF)."
                ),
            ),
            (tr("Rerolls."), tr("One for a failed Luck roll, skill or death save.")),
            (
                tr("Recovery."),
                tr("1 Luck {when}; all of it with a new adventure.", when=either(times)),
            ),
        )

    def finished_scores(self, race: str, scores: Mapping[str, int]) -> dict[str, int]:
        best_first = sorted(scores, key=lambda key: -scores[key])
        least = dict(zip(best_first, (15, 13), strict=False))
        return {key: max(value, least.get(key, 0)) for key, value in scores.items()}

    def outfitted(self, typed: Mapping[str, object]) -> Mapping[str, object]:
        listed = RULES.tables.classes.get(self.kit_for(str(typed.get("class", ""))))
        return {"attacks": listed.weapons, **typed} if listed else typed

    def readied(self, hero: AnyCharacter, typed: Mapping[str, object]) -> AnyCharacter:
        """The class ability has a use for each level."""
        if "features" in typed:
            return hero
        uses = (replace(f, uses=hero.level, uses_max=hero.level) for f in hero.state.features)
        return hero.having(features=tuple(uses))

    def finish(self, hero: AnyCharacter, given: Mapping[str, Any]) -> AnyCharacter:
        luck, rerolls = given.get("luck", luck_max(hero)), given.get("rerolls", rerolls_max(hero))
        return hero.having(luck=luck, rerolls=rerolls)


GAME = Argosa()

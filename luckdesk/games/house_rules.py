"""Every house rule. They stand apart from the games, so that reading a party's loads no game."""

from typing import Any

from luckdesk.core.rules.house_rules import HouseRule
from luckdesk.core.sheet.fields import Choice, Flag, Number, SoundFile
from luckdesk.core.words import tr

LUCK_FUMBLE = HouseRule(
    "luck_fumble",
    Flag(tr("Luck can fumble")),
    False,
    tr("A natural 1 on the Luck die fails the whole action. The point is still spent."),
)
NATURAL_HEALING = HouseRule(
    "natural_healing",
    Flag(tr("Natural healing")),
    True,
    tr("Each new day heals the living by their game's rate. The dying do not heal."),
)
DEATH_POINT = HouseRule(
    "death_point",
    Number(tr("Death point"), -100, 0),
    -10,
    tr("A character dies at these hit points or below, unless they give up a fate point."),
)
LUCKY_DAYS = HouseRule(
    "lucky_days",
    Flag(tr("Lucky and unlucky days")),
    False,
    tr("Each new day, roll a d20: a 1 gives 1d4 more luck points that day, a 20 takes 1d4 away."),
)
FATE_SHOCK = HouseRule(
    "fate_shock",
    Choice(
        tr("Fate costs Constitution"),
        {"off": tr("Never"), "roll": tr("On a failed system shock"), "always": tr("Always")},
    ),
    "off",
    tr("Cheating death can cost 1 Constitution for good."),
)
FATE_SOUND = HouseRule(
    "fate_sound",
    SoundFile(tr("Fate makes a sound")),
    "off",
    tr("Played when a fate point is spent: Luckdesk's chime, or a WAV file of your own."),
)
ITEM_LUCK = HouseRule(
    "item_luck",
    Flag(tr("Luck covers items")),
    False,
    tr("Luck points may help the saving throw of a carried item."),
)
LUCK_FOR = HouseRule(
    "luck_for",
    Choice(
        tr("Who has luck"),
        {
            "souls": tr("People"),
            "intelligent": tr("Intelligent creatures too"),
            "living": tr("Animals too"),
        },
    ),
    "souls",
    tr("Anyone else is refused luck points, fate, the divine roll and the Luck check."),
)
INITIATIVE = HouseRule(
    "initiative",
    Choice(tr("Initiative"), {"by_game": tr("Each round"), "once": tr("Once a fight")}),
    "by_game",
    tr("Whether the order of turns is rolled again as each round begins."),
)
MILESTONE_LUCK = HouseRule(
    "milestone_luck",
    Flag(tr("Luck at milestones")),
    False,
    tr("For long adventures: 1 Luck returns at each milestone."),
)
SESSION_LUCK = HouseRule(
    "session_luck",
    Flag(tr("Luck each game night")),
    False,
    tr("For long adventures: 1 Luck returns at the start of each game night."),
)
SHORT_REST_LUCK = HouseRule(
    "short_rest_luck",
    Flag(tr("Luck on a Short Rest")),
    False,
    tr("A Great Success on a Short Rest may buy 1 Luck, while Luck is below 10."),
)
LONE_WOLF = HouseRule(
    "lone_wolf",
    Flag(tr("Lone Wolf")),
    False,
    tr("For one hero alone: a Short Rest has three checks, and a Great Success may buy 1 Luck."),
)
CRITS = HouseRule(
    "crits",
    Choice(
        tr("Criticals and fumbles"),
        {"doubles": tr("On doubles"), "extremes": tr("On 01–05 and 96–00"), "off": tr("Never")},
    ),
    "doubles",
    tr("Which successes on a d100 are criticals, and which failures are fumbles."),
)

OF_ADND = (DEATH_POINT, LUCKY_DAYS, FATE_SHOCK, FATE_SOUND, ITEM_LUCK, LUCK_FOR, INITIATIVE)
OF_ARGOSA = (MILESTONE_LUCK, SESSION_LUCK, SHORT_REST_LUCK, LONE_WOLF)
_EVERY: tuple[HouseRule[Any], ...] = (LUCK_FUMBLE, NATURAL_HEALING, *OF_ADND, *OF_ARGOSA, CRITS)
HOUSE_RULES = {rule.key: rule for rule in _EVERY}

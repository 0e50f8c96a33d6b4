"""What starts a story and pushes back: hooks, scenes and tension, clocks, travel and treasure."""

from collections.abc import Iterable

from msgspec.structs import replace

from luckdesk.core.dice import D6, Dice
from luckdesk.core.errors import Refused
from luckdesk.core.party import Clock, Solo
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.rules.play import Throw
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import folded, tr
from luckdesk.desk import actions, editing, fights, foes, ready, story
from luckdesk.desk.catalogue import actions_of
from luckdesk.desk.draft import Draft
from luckdesk.desk.game_list import game_in, own_rules
from luckdesk.desk.party import parts_for_all
from luckdesk.desk.story import Gives, change, prompter, tell
from luckdesk.exchange.foe_lines import FoeLine
from luckdesk.games import game_of, shipped_rules
from luckdesk.solo.prompts import counted, uncapitalised

GAMEBOOK = "gamebook"
USUAL_GAME = "argosa"  # It has rules for a lone hero, and an oracle of its own.
D10 = Dice(1, 10)
CALMEST, TENSEST = 1, 8
WENT = {"well": tr("Well"), "badly": tr("Badly")}
_SCENES = {
    "expected": tr("As expected"),
    "altered": tr("Altered"),
    "interrupted": tr("Interrupted"),
}


def start(
    draft: Draft, hero: AnyCharacter | None, game: str, title: str, dice: DiceSource
) -> Gives:
    """The next adventure, for `hero` or a ready-made one of `game`: a hook, and a first scene."""
    first, _, rest = title.partition(" ")
    if not game and first in own_rules(draft) | shipped_rules():
        game, title = first, rest
    prompts, game = prompter(draft, dice), game or ("" if hero else USUAL_GAME)
    gives = _begin(draft, hero, game, title or prompts.draw("title"), dice)
    gives |= hook(draft, dice)
    scene, _, opening = prompts.draw("opening").partition(": ")
    tell(draft, "scene", scene)
    tell(draft, "prose", tr("Story"), opening)
    return gives


def open_book(draft: Draft, hero: AnyCharacter | None, title: str, dice: DiceSource) -> Gives:
    """A gamebook has its own hook, and is begun with a hero who is new or has not yet set out."""
    fresh = hero and hero.game == GAMEBOOK and hero.hp > 0 and hero.state.paragraph == 1
    return _begin(draft, hero, "" if fresh else GAMEBOOK, title, dice)


def _begin(
    draft: Draft, hero: AnyCharacter | None, game: str, title: str, dice: DiceSource
) -> Gives:
    """Open threads and people carry over from the last adventure, if its hero does."""
    draft.title = tr("Start an adventure")
    if draft.party.fight.foes:
        fights.end(draft)
    if game:
        kit = {"class": dice.source.choice(list(ready.kits(game_in(draft, game))))}
        hero = editing.create(draft, game_in(draft, game), kit, dice, ready=True)
    elif not hero or game_of(hero).status(hero, draft.rules) == "dead":
        raise Refused(tr("An adventure needs a living hero. Name a game to have one made."))
    if game and draft.party.solo.cast:
        change(draft, threads=(), people=())
    story.hand_over(draft, hero)
    # What came before keeps its name.
    tell(draft, "adventure", title, draft.party.solo.title or draft.party.name)
    change(draft, title=title, tension=Solo().tension, clocks=())
    if not game and "start_adventure" in actions_of(game_of(hero)):
        _perform(draft, hero, ActionRequest("start_adventure"), dice)
    if hero.game == GAMEBOOK and hero.state.paragraph != 1:
        editing.override(draft, hero.id, {"paragraph": 1})
    return {"title": title, "hero": hero.name}


def hook(draft: Draft, dice: DiceSource) -> Gives:
    made = prompter(draft, dice).hook()
    tell(draft, "hook", tr("Hook"), made.sentence)
    story.keep(draft, "threads", made.goal)
    story.keep(draft, "people", made.patron)
    return {"hook": made.sentence, "thread": made.goal}


def open_scene(draft: Draft, title: str, dice: DiceSource) -> Gives:
    draft.title, tension = tr("New scene"), draft.party.solo.tension
    die = dice.meet(Throw("", "", D10))
    verdict = "expected" if die > tension else "altered" if die % 2 else "interrupted"
    lines = [tr("Rolled {die} against tension {n}", die=die, n=tension)]
    if verdict != "expected":
        lines.append(prompter(draft, dice).draw("altered" if die % 2 else "interruption"))
    tell(draft, "scene", title, *lines, verdict=verdict, word=_SCENES[verdict])
    return {"verdict": verdict, "tension": tension, "prompt": "".join(lines[1:])}


def end_scene(draft: Draft, went: str) -> Gives:
    was = draft.party.solo.tension
    tension = max(CALMEST, min(was + (1 if went == "badly" else -1), TENSEST))
    change(draft, tension=tension)
    title = tr("The scene went badly") if went == "badly" else tr("The scene went well")
    tell(draft, "end_scene", title, tr("tension {n}", n=tension))
    return {"tension": tension}


def wind_clock(draft: Draft, name: str, size: int | None, tick: int) -> Gives:
    clocks = {folded(clock.name): clock for clock in draft.party.solo.clocks}
    old = clocks.get(folded(name), Clock(name))
    size = size or old.size
    clocks[folded(name)] = clock = Clock(old.name, size, max(0, min(old.filled + tick, size)))
    if len(clocks) > story.MOST_NOTED:
        raise Refused(tr("That list holds at most {n} lines.", n=story.MOST_NOTED))
    change(draft, clocks=tuple(clocks.values()))
    full, reading = (
        clock.filled == size,
        tr("{value} of {maximum}", value=clock.filled, maximum=size),
    )
    tell(draft, "clock", clock.name, tr("the clock is full") if full else reading)
    return {"filled": clock.filled, "size": size, "full": full}


def stop_clock(draft: Draft, name: str) -> None:
    change(draft, clocks=tuple(each for each in draft.party.solo.clocks if each.name != name))
    tell(draft, "clock", name, tr("the clock stops"))


def travel(draft: Draft, days: int, dice: DiceSource) -> Gives:
    """A d6 a day: 1 is an encounter, 2 to 4 a find. Foes show themselves on the last day."""
    if draft.party.fight.standing:
        raise Refused(tr("There is no travelling on in the middle of a fight."))
    draft.title, prompts, followed, met = tr("Travel"), prompter(draft, dice), False, ""
    for left in reversed(range(days)):
        if parts := parts_for_all(draft, ActionRequest("new_day")):
            attempt = actions.attempt_of(parts, draft.rules, draft.scene)
            actions.perform(draft, attempt, DiceSource(dice.source), whole_party=True)
        else:
            actions.pass_days(draft, 1)
        die, news = dice.meet(Throw("", "", D6)), [prompts.draw("weather")]
        if 2 <= die <= 4:
            news.append(tr("On the way: {find}", find=uncapitalised(prompts.draw("find"))))
        followed |= die == 1
        if die == 1 and left:
            news.append(tr("You are not alone out here"))
        line = _fit_foes(draft, dice) if followed and not left else None
        if line:
            met = line.name
            news.append(_sighting(line, prompts.draw("manner")))
        tell(
            draft,
            "travel",
            tr("Travel"),
            ". ".join((tr("Day {n}", n=draft.party.day), *news)) + ".",
        )
        if line:
            foes.add(draft, line, DiceSource(dice.source))
    return {"day": draft.party.day, "encounter": met}


def encounter(draft: Draft, dice: DiceSource) -> Gives:
    line = _fit_foes(draft, dice)
    tell(
        draft,
        "travel",
        tr("Encounter"),
        _sighting(line, prompter(draft, dice).draw("manner")) + ".",
    )
    return add_foes(draft, [line], dice)


def add_foes(draft: Draft, lines: Iterable[FoeLine], dice: DiceSource) -> Gives:
    return {"foes": [foe.name for line in lines for foe in foes.add(draft, line, dice)]}


def end_fight(draft: Draft, award: bool, dice: DiceSource) -> Gives:
    """With `award`, the living of the company share the XP for the fallen."""
    xp, takers = fights.end(draft).xp, story.company(draft)
    takers = [hero for hero in takers if game_of(hero).status(hero, draft.rules) != "dead"]
    for hero in takers if award and xp else ():
        if "award_xp" in actions_of(game_of(hero)):
            _perform(draft, hero, ActionRequest("award_xp", {"amount": xp // len(takers)}), dice)
    return {"xp": xp}


def treasure(draft: Draft, hero: AnyCharacter, dice: DiceSource) -> Gives:
    """A curious thing for the pack and, where the game counts coins, 2d6 gold for each level."""
    draft.title, item, coins = tr("Treasure"), prompter(draft, dice).draw("treasure"), ""
    if "earn" in actions_of(game_of(hero)):
        coins = f"{dice.meet(Throw('', '', Dice(2, 6))) * hero.level} gp"
    found = tr("{item}, and {coins}", item=item, coins=coins) if coins else item
    tell(draft, "treasure", tr("Treasure"), found)
    if "get" in actions_of(game_of(hero)):  # A rule file may leave out the pack.
        _perform(draft, hero, ActionRequest("get", {"item": item}), dice)
    if coins:
        _perform(draft, hero, ActionRequest("earn", {"amount": coins}), dice)
    return {"item": item, "coins": coins}


def _fit_foes(draft: Draft, dice: DiceSource) -> FoeLine:
    """The bestiary is fantasy, so in another flavour its figures go under another name."""
    line = foes.fit_for(draft, dice.source, story.company(draft))
    if draft.party.solo.flavour == "science_fiction":
        return replace(line, name=prompter(draft, dice).draw("foe"))
    return line


def _sighting(line: FoeLine, manner: str) -> str:
    name = uncapitalised(line.name)
    one = (tr("an {foe}") if name[0] in "aeiou" else tr("a {foe}")).format(foe=name)
    who = one if line.count == 1 else counted(name, line.count)
    return tr("Trouble: {who}, {manner}", who=who, manner=manner)


def _perform(draft: Draft, hero: AnyCharacter, request: ActionRequest, dice: DiceSource) -> None:
    actions.perform(draft, actions.attempt_of([(hero, request)], draft.rules, draft.scene), dice)

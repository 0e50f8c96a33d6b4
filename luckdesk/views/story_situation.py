"""What stands just above the solo line: a fight, a fall, a choice about luck, or where we were."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.journal.search import local_time
from luckdesk.core.rules.play import Question
from luckdesk.core.rules.rolling import RollInProgress
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import dotted, number, percent, together, tr, trn
from luckdesk.desk import blows, fights
from luckdesk.desk.catalogue import action_for, actions_of
from luckdesk.desk.desk import Desk
from luckdesk.desk.story_index import StoryIndex
from luckdesk.desk.story_requests import FOES_ACT, WHO
from luckdesk.games import game_of
from luckdesk.views.party import PartyRow
from luckdesk.views.ranking import Finding
from luckdesk.views.story_trail import rewind_to, trail

_A_WHILE = timedelta(hours=6)
_MOST_SHOWN, _LONGEST_QUOTE = 6, 200
Choices = list[tuple[str, ActionRequest]]


class Situation(Struct, frozen=True):
    title: str = ""
    lines: Sequence[str] = ()
    choices: Sequence[Finding] = ()
    on_enter: bool = False  # Whether Enter on an empty line takes the first choice.


def situation(
    desk: Desk,
    index: StoryIndex,
    hero: AnyCharacter | None,
    send: Callable[[ActionRequest], object],
    last_blow: ActionRequest | None = None,
) -> Situation:
    """`last_blow` is the hero's latest, whose weapon and target the next one keeps."""
    if not hero:
        return Situation()
    status, fight = game_of(hero).status(hero, desk.rules), desk.scene.fight
    foes = [f"{foe.name} ({foe.hp}/{foe.hp_max})" for foe in fight.standing if not foe.state.hidden]
    foes[_MOST_SHOWN:] = [tr("{n} more", n=len(foes) - _MOST_SHOWN)] * (len(foes) > _MOST_SHOWN)
    title, on_enter = dotted(*foes), True
    if status == "dead":
        title, on_enter = tr("{name} is dead.", name=hero.name), False
        choices = _after_death(desk, index, hero)
    elif foes and hero.hp > 0 and blows.targets(desk, hero):
        choices = _in_a_fight(desk, hero, last_blow)
    elif fight.foes:
        title = tr("{name} is down.", name=hero.name) if foes else tr("No foe is left standing.")
        choices = _endings(fight.xp)
    elif status == "dying" and (way_out := game_of(hero).way_out(hero, desk.rules)):
        title = tr("{name} is dying.", name=hero.name)
        choices = [(action_for(hero, way_out.action).title, way_out)]
    else:
        return Situation()
    found = [Finding(label, tr("Now"), partial(send, request)) for label, request in choices]
    return Situation(title, (), found, on_enter)


def waiting_for(rolling: RollInProgress, answer: Callable[[bool], object]) -> Situation:
    """A roll that has stopped for a question, or for a real die."""
    needs, so_far = rolling.needs, [dotted(*map(str, rolling.progress.play.lines[-3:]))]
    assert needs
    if not isinstance(needs, Question):
        title = tr("{label}: type your {die}, or Enter to have it rolled")
        return Situation(title.format(label=needs.label, die=needs.dice), so_far)
    chance = "" if needs.chance is None else percent(needs.chance)
    yes = Finding(dotted(needs.yes, chance), "", partial(answer, True), key="Y")
    no = Finding(needs.no, "", partial(answer, False), key="N")
    return Situation(needs.text, so_far, (yes, no) if needs.advised else (no, yes), True)


def was_away(desk: Desk, index: StoryIndex) -> bool:
    last = local_time(index.moments[-1].entry) if index.moments else None
    return bool(
        last and desk.clock() - last > _A_WHILE and desk.last_step <= index.moments[-1].order[0]
    )


def recapped(now: Situation, desk: Desk, index: StoryIndex, hero: AnyCharacter | None) -> Situation:
    solo, scenes, moments = desk.party.solo, index.scenes, index.adventures[-1]
    place = scenes[-1].entry.title if scenes else ""
    if hero and "paragraph" in game_of(hero).values:
        place = dotted(place, tr("§ {n}", n=hero.state.paragraph))
    then = local_time(moments[-1].entry) if moments else None
    days = (desk.clock() - then).days if then else 0
    ago = trn("last played {n} day ago", "last played {n} days ago", days) * (days > 0)
    lines = [dotted(place, tr("Day {n}", n=number(desk.party.day)), ago)]
    prose = (m for m in reversed(moments) if m.action == "prose" and not m.rewound)
    if last := next(prose, None):
        text = "".join(last.entry.lines[-1:])
        lines.append(f"“{'…' * (len(text) > _LONGEST_QUOTE)}{text[-_LONGEST_QUOTE:]}”")
    if solo.threads:
        lines.append(tr("Open: {threads}", threads=dotted(*solo.threads[-_MOST_SHOWN:])))
    if clocks := [f"{c.name} {c.filled}/{c.size}" for c in solo.clocks[-_MOST_SHOWN:]]:
        lines.append(tr("Clocks: {clocks}", clocks=together(clocks)))
    if hero:
        row = PartyRow(hero, desk.rules)
        meters = (f"{meter.label} {meter.reading}" for meter in row.meters)
        lines.append(f"{hero.name}: {dotted(row.fallen, row.health, *meters)}")
    return replace(now, title=tr("Where we were"), lines=[*lines, now.title])


def _in_a_fight(desk: Desk, hero: AnyCharacter, last_blow: ActionRequest | None) -> Choices:
    before, targets = last_blow.inputs if last_blow else {}, blows.targets(desk, hero)
    aimed_at = desk.scene.named(str(before.get("target", "")))
    target = aimed_at if aimed_at in targets else targets[0]
    kept = {key: before[key] for key in ("attack", "together") if key in before}
    if kept.get("attack") not in dict(blows.attacks(hero)):  # It was another's, or is lost.
        kept.pop("attack", None)
    inputs = {**kept, "target": target.name}
    if game_of(hero).fighting.blows_are_exchanged:
        return [
            (tr("Fight {name}", name=target.name), ActionRequest("fight", inputs)),
            (tr("Fight to the end"), ActionRequest("fight", {**inputs, "rounds": "all"})),
            (action_for(hero, "escape").title, ActionRequest("escape")),
        ]
    morale = [
        (tr("Morale: {name}", name=foe.group), ActionRequest("morale", {WHO: foe.name}))
        for foe in fights.morale_due(desk)[:1]
    ]
    return [
        (tr("Strike {name}", name=target.name), ActionRequest("strike", inputs)),
        *morale,
        *_hindrance(desk, hero),
        (tr("Foes act"), ActionRequest(FOES_ACT)),
        *_endings(desk.scene.fight.xp)[:1],
    ]


def _hindrance(desk: Desk, hero: AnyCharacter) -> Choices:
    """Luck against the next blow at the hero, which must be declared before its die."""
    action, foes = game_of(hero).fighting.hinder, blows.able_foes(desk)
    if not (action and foes):
        return []
    reason = action_for(foes[0], "strike").defaults().get("reason", "")
    inputs = {"roll": "attack", "target": foes[0].name, "reason": reason}
    if desk.why_not(hero, ActionRequest(action.key, {**inputs, "points": 1})):
        return []
    return [(tr("Hinder {name}", name=foes[0].name), ActionRequest(action.key, inputs))]


def _endings(xp: int) -> Choices:
    plain = ActionRequest("end_fight", {"award": False})
    paid = tr("End the fight, for {n} XP", n=number(xp)), replace(plain, inputs={"award": True})
    return [paid, (tr("End it with no XP"), plain)] if xp else [(tr("End the fight"), plain)]


def _after_death(desk: Desk, index: StoryIndex, hero: AnyCharacter) -> Choices:
    game, choices = game_of(hero), Choices()
    if (way_out := game.way_out(hero, desk.rules)) and not desk.why_not(hero, way_out):
        choices.append((action_for(hero, way_out.action).title, way_out))
    if "turn_to" in actions_of(game):
        path = [stop for stop in trail(index) if not stop.moment.rewound]
        # The paragraph that killed is no place to go back to: the choice was made before it.
        back = [*path[1:2], *[stop for stop in path[2:-1] if stop.bookmarked][:1]]
        for stop in back:
            called = tr("§ {n}", n=stop.paragraph)
            choices.append((tr("Go back to {place}", place=called), rewind_to(stop.moment, called)))
        again = [rewind_to(stop.moment, tr("the start")) for stop in path[-1:]]
        return choices + [(tr("Start again, keeping the map"), request) for request in again]
    for scene in index.scenes[-1:]:
        choices.append((tr("Go back to {place}", place=scene.entry.title), rewind_to(scene)))
    return [
        *choices,
        (tr("Start afresh with a new hero"), ActionRequest("adventure", {"game": game.id})),
    ]

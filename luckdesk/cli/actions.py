"""The commands `do` and `odds`, made from the actions' declarations."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from luckdesk.cli.command import (
    Command,
    Reply,
    add_pairs,
    add_rolled,
    columns,
    dice_source_from,
    pairs,
)
from luckdesk.core.errors import Refused
from luckdesk.core.rules import verdicts
from luckdesk.core.rules.action import Action, Contest, refuse_unknown_inputs
from luckdesk.core.rules.attempt import Attempt, Participant
from luckdesk.core.rules.odds import Odds, OddsCalculation, odds_of
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import folded, percent, quoted, tr
from luckdesk.desk import Desk, actions, party
from luckdesk.desk.catalogue import action_for, actions_of
from luckdesk.games import GAMES, game_of
from luckdesk.views.odds import chances
from luckdesk.views.result import ResultView


def _odds_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("who", metavar="WHO", help=tr("a name, all, or foes"))
    parser.add_argument("action", nargs="?", metavar="ACTION", help=tr("leave out for a list"))
    add_pairs(parser, tr("the action's inputs"))
    parser.add_argument(
        "--with", dest="others", action="append", default=[], metavar="NAME", help=tr("add someone")
    )


def add_dice(parser: ArgumentParser) -> None:
    add_rolled(parser)
    parser.add_argument(
        "--answers", action="append", metavar="yes,no", help=tr("answers to questions, in order")
    )


def _do_arguments(parser: ArgumentParser) -> None:
    _odds_arguments(parser)
    add_dice(parser)
    parser.add_argument("--secret", action="store_true", help=tr("journal it for the GM only"))
    parser.add_argument(
        "--for", dest="subject", default="", metavar="TEXT", help=tr("what the roll is for")
    )


def _is_all(options: Namespace) -> bool:
    return folded(options.who) == "all"


def _is_several(options: Namespace) -> bool:
    return folded(options.who) in ("all", "foes") or bool(options.others)


def _named(desk: Desk, name: str) -> list[AnyCharacter]:
    if folded(name) != "foes" or desk.named(name):
        return [desk.find_anyone(name)]
    scene = desk.scene
    if not (foes := [who for who in scene.everyone if scene.is_against(who) and who.hp > 0]):
        raise Refused(tr("No foe is standing."))
    return foes


def _attempt(desk: Desk, options: Namespace) -> Attempt:
    request = ActionRequest(
        folded(options.action), pairs(options.pairs), getattr(options, "subject", "")
    )
    if _is_all(options):
        parts = party.parts_for_all(desk, request)
    else:
        parts = [(who, request) for who in _named(desk, options.who)]
    for other in (who for name in options.others for who in _named(desk, name)):
        if all(other.id != hero.id for hero, _ in parts):
            parts.append((other, request))
    if not parts:
        raise Refused(
            tr("Nobody at the table can take the action {key}.", key=quoted(request.action))
        )
    forms = [action_for(hero, own.action) for hero, own in parts]
    if _is_all(options):  # A script's `bed_rest=yes` should not depend on who came tonight.
        forms += filter(None, (actions_of(game).get(request.action) for game in GAMES.values()))
    refuse_unknown_inputs(forms, request.inputs)
    return desk.attempt(parts)


def _do(desk: Desk, options: Namespace) -> Reply:
    if options.action is None:
        return _list_actions(desk, options)
    games = {*GAMES.values(), *map(game_of, desk.characters)}
    if all(folded(options.action) not in actions_of(game) for game in games):
        from luckdesk.cli.say import do_move  # The story's moves are no part of most commands.

        if reply := do_move(desk, options):
            return reply
    attempt, dice_source = _attempt(desk, options), dice_source_from(desk, options)
    with desk.step() as draft:
        done = actions.perform(
            draft, attempt, dice_source, secret=options.secret, whole_party=_is_all(options)
        )
        dice_source.refuse_spare_rolls()
    return reply_for(done, several=_is_several(options))


def reply_for(done: actions.Done, *, several: bool) -> Reply:
    each: dict[str, dict[str, Any]] = {
        outcome.turn.hero.name: {**outcome.result.gives, "lines": ResultView(outcome).sentences}
        for outcome in done.outcomes
    }
    if several:
        lines = [_headed(o, line) for o in done.outcomes for line in ResultView(o).sentences]
        if done.party_verdict:
            lines.append(tr("The party: {verdict}", verdict=verdicts.word(done.party_verdict)))
        data: dict[str, Any] = {"lines": lines, "each": each}
    else:
        (own,) = each.values()
        data = {**own, "each": each} if isinstance(done.outcomes[0].turn.action, Contest) else own
    if done.party_verdict:
        data["verdict"] = done.party_verdict
    return Reply(data, "\n".join(data["lines"]))


def _headed(outcome: actions.Outcome, line: str) -> str:
    """A foe's blow changes its target, so it names both. A foe's wound has its name already."""
    entry = outcome.entry
    heading = entry.title if entry.action == "strike" else outcome.turn.hero.name
    return f"{heading}: {line.removeprefix(f'{heading}: ')}"


def _odds(desk: Desk, options: Namespace) -> Reply:
    if options.action is None:
        return _list_actions(desk, options)
    attempt = _attempt(desk, options)
    attempt.check()
    together: Mapping[str, Fraction] = {}
    if attempt.contest:
        reckoning = OddsCalculation(attempt).complete()
        each, together = reckoning.each, reckoning.party.verdicts
    else:
        each = [odds_of(attempt.alone(turn)) for turn in attempt.participants]
    named = list(zip(attempt.participants, each, strict=True))
    data = _fractions(each[0]) if len(each) == 1 else {}
    texts = [_odds_text(turn, odds) for turn, odds in named]
    if _is_several(options) or attempt.contest:
        data["each"] = {turn.hero.name: _fractions(odds) for turn, odds in named}
    if together:  # It is the `verdict` that `do` gives, even for a party of one.
        data["verdicts"] = {key: str(chance) for key, chance in together.items()}
        named_chances = {verdicts.word(key): chance for key, chance in together.items()}
        texts.append(f"{tr('The party')}\n{_chances_text(named_chances)}")
    return Reply(data, "\n".join(texts))


def _fractions(odds: Odds) -> dict[str, Any]:
    return {
        "verdicts": {key: str(chance) for key, chance in odds.verdicts.items()},
        "totals": {str(total): str(chance) for total, chance in odds.totals.items()},
    }


def _odds_text(turn: Participant, odds: Odds) -> str:
    nothing = "  " + tr("It has no verdict or total.")
    table = _chances_text(chances(turn.action, odds))
    return f"{turn.hero.name}: {turn.action.title}\n{table or nothing}"


def _chances_text(chances: Mapping[str, Fraction]) -> str:
    return columns((f"  {name}", percent(chance), str(chance)) for name, chance in chances.items())


def _list_actions(desk: Desk, options: Namespace) -> Reply:
    heroes = desk.characters if _is_all(options) else _named(desk, options.who)
    forms: dict[str, type[Action[Any]]] = {}
    for game in dict.fromkeys(map(game_of, heroes)):
        forms |= {key: form for key, form in actions_of(game).items() if key not in forms}
    listed, lines = [], []
    for key, form in forms.items():
        defaults = form.defaults()
        inputs = [
            {
                "key": name,
                "label": field.label,
                "takes": field.describe(),
                "needed": name not in defaults,
            }
            | ({"default": defaults[name]} if name in defaults else {})
            for name, field in form.inputs().items()
        ]
        listed.append({"action": key, "title": form.title, "inputs": inputs})
        usage = (
            f"{name}={_typed(defaults[name])}" if name in defaults else name
            for name in form.inputs()
        )
        lines += [" ".join([key, *usage]), f"    {form.summary}"]
    return Reply({"actions": listed}, "\n".join(lines))


def _typed(default: object) -> str:
    if isinstance(default, bool):
        return "yes" if default else "no"
    return "" if default is None else str(default)


COMMANDS = {"do": Command(_do_arguments, _do), "odds": Command(_odds_arguments, _odds)}

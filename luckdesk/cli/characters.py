"""The commands that make, show and change characters and their party."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from luckdesk.cli.command import (
    Command,
    Reply,
    add_pairs,
    add_players,
    add_rolled,
    columns,
    dice_source_from,
    pairs,
    values_of,
    view_for,
)
from luckdesk.core.errors import Refused
from luckdesk.core.fight import HEALTH, Foe, health
from luckdesk.core.rules.game import Game
from luckdesk.core.sheet.fields import Number, SoundFile
from luckdesk.core.sheet.sums import By
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import folded, quoted, tr
from luckdesk.desk import Desk, editing
from luckdesk.desk.facing import as_shown
from luckdesk.desk.game_list import game_in
from luckdesk.desk.view import PartyView
from luckdesk.games import HOUSE_RULES, game_of
from luckdesk.views.party import party_rows
from luckdesk.views.sheet import SheetView


def _add_name(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")


def _sheet(desk: PartyView, hero: AnyCharacter) -> Reply:
    game = game_of(hero)
    texts = SheetView(game, as_shown(desk, hero), desk.rules).as_text()
    if isinstance(hero, Foe) and desk.players_only:
        texts = {"health": HEALTH[health(hero)]}
    lines = [(f"  {key}", text) for key, text in texts.items() if key != "name"]
    return Reply(values_of(desk, hero), f"{hero.name} ({game.title})\n{columns(lines)}")


def _show_arguments(parser: ArgumentParser) -> None:
    _add_name(parser)
    add_players(parser)


def _show(desk: Desk, options: Namespace) -> Reply:
    view = view_for(desk, options)
    return _sheet(
        view, view.scene.get(desk.find_anyone(options.name).id) or view.find(options.name)
    )


def _new_arguments(parser: ArgumentParser) -> None:
    _add_name(parser)
    add_pairs(parser, tr("starting values"))
    parser.add_argument(
        "--game", required=True, metavar="ID", help=tr("one that `luckdesk games` lists")
    )
    parser.add_argument(
        "--ready", action="store_true", help=tr("ready to play: the class's scores and gear too")
    )
    add_rolled(parser)


def _new(desk: Desk, options: Namespace) -> Reply:
    game, dice_source = game_in(desk, options.game), dice_source_from(desk, options)
    key, equals, _ = options.name.partition("=")
    if equals and folded(key) in game.values:
        raise Refused(tr("Give the name first, before {typed}.", typed=quoted(options.name)))
    typed = pairs([f"name={options.name}", *options.pairs])
    with desk.step() as draft:
        hero = editing.create(draft, game, typed, dice_source, ready=options.ready)
        dice_source.refuse_spare_rolls()
    return _sheet(desk, hero)


def _set_arguments(parser: ArgumentParser) -> None:
    _add_name(parser)
    add_pairs(parser, tr("the new values; key+=N and key-=N change a number"))
    parser.add_argument("--secret", action="store_true", help=tr("journal it for the GM only"))


def _set(desk: Desk, options: Namespace) -> Reply:
    hero = desk.find_anyone(options.name)
    if not options.pairs:
        raise Refused(tr("Say what to set, as key=value."))
    edits = _edits(game_of(hero), pairs(options.pairs))
    return _sheet(desk, desk.set_values(hero.id, edits, secret=options.secret))


def _edits(game: Game[Any], typed: Mapping[str, str]) -> dict[str, object]:
    """`hp-=3`, `xp+=900` and `xp=+900` are changes. `hp=-3` sets, as scripts expect."""
    edits: dict[str, object] = {}
    for word, text in typed.items():
        key, sign = (word[:-1].strip(), word[-1]) if word.endswith(("+", "-")) else (word, "")
        if key in edits:
            raise Refused(tr("{key} is given twice.", key=quoted(key)))
        field = game.values[key].field if key in game.values else None
        if isinstance(field, Number) and (sign or (field.counts and text.strip()[:1] == "+")):
            amount = field.change(text).amount
            edits[key] = By(-amount if sign == "-" else amount)
        elif sign and field:
            raise Refused(tr("{label} is not a number, so it can only be set.", label=field.label))
        else:
            edits[key] = text
    return edits


def _list(desk: Desk, options: Namespace) -> Reply:
    view = view_for(desk, options)
    party, heroes = view.party, view.characters
    rows = [row.cells() for row in party_rows(view)]
    data = {
        "party": party.name,
        "day": party.day,
        "characters": [values_of(view, hero) for hero in heroes],
        "problems": desk.problems,
    }
    heading = tr("{party}, day {n}", party=party.name, n=party.day)
    return Reply(data, f"{heading}\n{columns(rows) or tr('Nobody yet.')}", tuple(desk.problems))


def _anchored(key: str, text: str) -> str:
    """A sound's whole path, since the window that plays it starts in another folder."""
    field = HOUSE_RULES[key].field if key in HOUSE_RULES else None
    if isinstance(field, SoundFile) and text.lower().endswith(".wav") and os.path.isfile(text):  # noqa: PTH113 (never raises)
        return str(Path(text).absolute())
    return text


def _rules(desk: Desk, options: Namespace) -> Reply:
    if options.pairs:
        with desk.step() as draft:
            typed = {key: _anchored(key, text) for key, text in pairs(options.pairs).items()}
            editing.set_house_rules(draft, typed)
    settings = {key: rule.of(desk.rules) for key, rule in HOUSE_RULES.items()}
    rows = [
        (key, rule.field.show(now) if isinstance(now, bool) else str(now), rule.explanation)
        for (key, rule), now in zip(HOUSE_RULES.items(), settings.values(), strict=True)
    ]
    return Reply(settings, columns(rows))


COMMANDS = {
    "new": Command(_new_arguments, _new, creates_party=True),
    "show": Command(_show_arguments, _show),
    "list": Command(add_players, _list),
    "set": Command(_set_arguments, _set),
    "rules": Command(lambda parser: add_pairs(parser, tr("house rules to set")), _rules),
}

"""The commands that read the record and put it right."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

import msgspec

from luckdesk.cli.actions import add_dice, reply_for
from luckdesk.cli.command import Command, Reply, add_pairs, add_players, given_dice, pairs
from luckdesk.core.errors import Refused
from luckdesk.core.journal.search import OwnedEntry, Query
from luckdesk.core.words import quoted, tr
from luckdesk.desk import Desk, corrections, journalling, reading, rewinding
from luckdesk.views.entry import EntryView
from luckdesk.views.excerpt import Excerpt


def _journal_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    add_players(parser)


def _journal(desk: Desk, options: Namespace) -> Reply:
    query = Query(owner=desk.find(options.name).id)
    entries = list(Excerpt(desk, query, secrets=not options.players).entries())
    text = (f"{n}. {shown.text(shown.day, '  ')}" for n, shown in enumerate(entries, 1))
    data = [msgspec.structs.asdict(shown.entry) for shown in entries]
    return Reply({"entries": data}, "\n".join(text))


def _entry_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("entry", metavar="ENTRY", help=tr("its id, or its place in the journal"))


def _correct_arguments(parser: ArgumentParser) -> None:
    _entry_arguments(parser)
    add_pairs(parser, tr("the inputs that were wrong"))
    add_dice(parser)


def _entry(desk: Desk, options: Namespace) -> OwnedEntry:
    hero, typed = desk.find(options.name), options.entry.strip()
    for place, entry in enumerate(reading.entries_of(desk, hero.id), 1):
        if typed.lstrip("0") == str(place) or typed == entry.id != "":
            return OwnedEntry(hero.id, hero.name, place - 1, entry)
    raise Refused(tr("{name}'s journal has no entry {typed}.", name=hero.name, typed=quoted(typed)))


def _made(entries: Sequence[OwnedEntry]) -> Reply:
    lines = [shown.text(shown.who, "  ") for shown in map(EntryView, entries)]
    data = [{"name": each.name, **msgspec.structs.asdict(each.entry)} for each in entries]
    return Reply({"entries": data}, "\n".join(lines))


def _correct(desk: Desk, options: Namespace) -> Reply:
    owned, (rolled, answers) = _entry(desk, options), given_dice(options)
    if not (options.pairs or rolled or answers):
        raise Refused(tr("Say what was wrong: key=value, --rolled or --answers."))
    done = corrections.correct_with(desk, owned, pairs(options.pairs), rolled, answers)
    return reply_for(done, several=len(done.outcomes) > 1)


def _secrecy(desk: Desk, options: Namespace, *, secret: bool) -> Reply:
    (journalling.hide if secret else journalling.reveal)(desk, [_entry(desk, options)])
    return _made([_entry(desk, options)])


def _undo(desk: Desk, _options: Namespace) -> Reply:
    title = desk.undo().title
    return Reply({"title": title}, tr("Undone: {title}", title=title))


def _redo(desk: Desk, _options: Namespace) -> Reply:
    title = desk.redo().title
    return Reply({"title": title}, tr("Redone: {title}", title=title))


COMMANDS = {
    "journal": Command(_journal_arguments, _journal),
    "undo": Command(lambda _parser: None, _undo),
    "redo": Command(lambda _parser: None, _redo),
    "revert": Command(_entry_arguments, lambda d, o: _made(corrections.take_back(d, _entry(d, o)))),
    "rewind": Command(_entry_arguments, lambda d, o: _made(rewinding.rewind(d, _entry(d, o)))),
    "correct": Command(_correct_arguments, _correct),
    "hide": Command(_entry_arguments, lambda d, o: _secrecy(d, o, secret=True)),
    "reveal": Command(_entry_arguments, lambda d, o: _secrecy(d, o, secret=False)),
}

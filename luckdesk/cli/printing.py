"""The command `print`. It loads Qt only when it runs, and needs no display."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from luckdesk.cli.command import Command, Reply, add_secrets, secrets_note
from luckdesk.core.errors import Refused, StorageError
from luckdesk.core.words import folded, tr, trn
from luckdesk.desk import Desk
from luckdesk.desk.game_list import game_in
from luckdesk.views.excerpt import Excerpt
from luckdesk.views.party import at_the_table

if TYPE_CHECKING:
    from luckdesk.paper.page import Job


def _arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("who", nargs="?", metavar="WHO", help=tr("a name, or all"))
    add(
        "--with", dest="others", action="append", default=[], metavar="NAME", help=tr("add someone")
    )
    add("--party-page", action="store_true", help=tr("the GM's page, in place of WHO"))
    add("--blank", metavar="ID", help=tr("an empty sheet for a game, in place of WHO"))
    add("--journal", action="store_true", help=tr("the journal, in place of WHO"))
    add("--recap", action="store_true", help=tr("what luck did, in place of WHO"))
    add("--pdf", required=True, metavar="OUT", type=Path, help=tr("the file to write"))
    add("--paper", type=folded, choices=("a4", "letter"), help=tr("by default, the local size"))
    add_secrets(parser)


def _print(desk: Desk, options: Namespace) -> Reply:
    named = (options.who is not None, options.blank is not None)
    if sum((*named, options.party_page, options.journal, options.recap)) != 1:
        raise Refused(
            tr("Say one thing to print: a name, all, --party-page, --blank, --journal or --recap.")
        )
    if options.others and options.who is None:
        raise Refused(tr("--with adds a sheet to those of a name, or of all."))

    from luckdesk.paper import headless, output, sizes

    headless.start_qt()
    size = sizes.PAPERS[options.paper] if options.paper else sizes.local_paper()
    try:
        printed = output.write_pdf(_job(desk, options), size, options.pdf)
    except StorageError as error:  # The path is bad input: status 1 is for the data folder.
        raise Refused(str(error)) from error
    problems = (*filter(None, [printed.warning]), *desk.problems)
    notes = () if options.party_page or options.blank else secrets_note(desk, options)
    data = {"file": str(options.pdf), "pages": printed.pages, "paper": size.key}
    wrote = trn(
        "Wrote {n} page to {file}.", "Wrote {n} pages to {file}.", printed.pages, file=options.pdf
    )
    data |= {"problems": problems, "secrets_left_out": bool(notes)}
    return Reply(data, "\n".join([wrote, *notes]), problems)


def _job(desk: Desk, options: Namespace) -> "Job":
    from luckdesk.paper import jobs, journal_pages

    if options.blank is not None:
        return jobs.blank_job(game_in(desk, options.blank), desk.rules)
    if options.party_page:
        return jobs.party_job(desk)
    excerpt = Excerpt(desk, secrets=options.secrets)
    if options.journal:
        return journal_pages.journal_article(excerpt).job()
    if options.recap:
        return journal_pages.recap_article(excerpt).job()
    first = at_the_table(desk) if folded(options.who) == "all" else [desk.find(options.who)]
    heroes = {hero.id: hero for hero in [*first, *map(desk.find, options.others)]}
    if not heroes:
        raise Refused(tr("Nobody in {party} is at the table.", party=desk.party.name))
    return jobs.sheets_job(desk, list(heroes.values()), secrets=options.secrets)


COMMANDS = {"print": Command(_arguments, _print)}

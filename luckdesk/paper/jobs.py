"""The sheets and pages that can be asked for."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from luckdesk.core.rules.game import Game
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk import reading
from luckdesk.desk.view import PartyView
from luckdesk.games import game_of
from luckdesk.paper.page import Job, Page
from luckdesk.paper.party_page import party_pages
from luckdesk.paper.sheet import sheet_pages
from luckdesk.paper.sizes import Paper
from luckdesk.views.printed_sheet import BlankSheet, PrintedSheet
from luckdesk.views.sheet import SheetView


def sheets_job(view: PartyView, heroes: Sequence[AnyCharacter], *, secrets: bool = False) -> Job:
    """With the figures that the players know, unless the GM asks for secrets."""
    party, view = view.party, reading.shown(view, secrets=secrets)
    heroes = [view.character(hero.id) for hero in heroes]

    def pages(paper: Paper) -> Iterator[Page]:
        for done, hero in enumerate(heroes):
            shown = SheetView(game_of(hero), hero, party.rules)
            sheet = sheet_pages(PrintedSheet(shown, party.name, party.day), paper)
            for number, page in enumerate(sheet, 1):
                page.progress = (done + number / len(sheet)) / len(heroes)
                yield page

    return Job(heroes[0].name if len(heroes) == 1 else party.name, pages)


def blank_job(game: Game[Any], rules: Rules) -> Job:
    title = tr("Blank sheet for {game}", game=game.short_title)
    return Job(title, lambda paper: iter(sheet_pages(BlankSheet(game, rules), paper)))


def party_job(view: PartyView) -> Job:
    title = tr("{party}, the GM's page", party=view.party.name)
    return Job(title, partial(party_pages, view))

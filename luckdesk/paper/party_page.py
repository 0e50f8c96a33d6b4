"""The GM's page: everyone's true figures at a glance, with room to keep them by pencil."""

from collections.abc import Iterator, Sequence

from luckdesk.core.rules.game import house_rules_of
from luckdesk.core.sheet.fields import SoundFile
from luckdesk.core.sheet.parts import Meter
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import dotted, number, tr, trn
from luckdesk.desk import fights
from luckdesk.desk.view import PartyView
from luckdesk.games import game_of
from luckdesk.paper.furniture import footer, masthead, page_of, running_head
from luckdesk.paper.lettering import (
    BLACK,
    BODY,
    LABEL,
    NOTE,
    RULE,
    SECTION,
    SMALL,
    STAT,
    STRONG,
    width_of,
)
from luckdesk.paper.page import Area, Page
from luckdesk.paper.pips import draw_pip
from luckdesk.paper.sizes import MARGIN, Paper
from luckdesk.views.fight.rows import FighterRow, fighter_rows, round_title
from luckdesk.views.party import PartyRow
from luckdesk.views.sheet import SheetView

_WHO, _HEALTH = 236, 130
_LEAST_ROW, _LINE = 104, 27
_PIP, _MOST_PIPS = 21, 25
_FOE_HEADS, _LONGEST_NOTE = 44, 600


def party_pages(view: PartyView, paper: Paper) -> Iterator[Page]:
    party, heroes = view.party, view.characters
    day = tr("Day {n}", n=party.day)
    count = trn("{n} character", "{n} characters", len(heroes))
    pages = [Page(paper)]
    blanks = ((tr("Date"), ""), (tr("Day"), str(party.day)))
    y = masthead(pages[0], party.name, dotted(tr("The GM's page"), count), blanks)
    y = _column_heads(pages[0], y)
    for hero in heroes:
        if y + _row(Page(paper), view, hero, 0) > paper.bottom:
            pages.append(Page(paper))
            y = _column_heads(pages[-1], running_head(pages[-1], party.name))
        y = _row(pages[-1], view, hero, y)
    fight = fights.state(view)
    heading = dotted(tr("Foes"), round_title(fight))
    for place, foe in enumerate(row for row in fighter_rows(view, fight) if row.is_foe):
        fits = y + _foe(Page(paper), foe, 0) + _FOE_HEADS * (place == 0) <= paper.bottom
        if not fits:
            pages.append(Page(paper))
            y = running_head(pages[-1], party.name)
        if place == 0 or not fits:
            y = _foe_heads(pages[-1], heading, y)
        y = _foe(pages[-1], foe, y)
    if y + _house_rules(Page(paper), view, 0) > paper.bottom:
        pages.append(Page(paper))
        y = running_head(pages[-1], party.name)
    _notes(pages[-1], _house_rules(pages[-1], view, y))
    for place, page in enumerate(pages, 1):
        footer(page, dotted(tr("For the GM only"), party.name, day), page_of(place, len(pages)))
        page.progress = place / len(pages)
        yield page


def _column_heads(page: Page, y: float) -> float:
    heads = ((0, tr("Character")), (_WHO, tr("Hit points")), (_WHO + _HEALTH + 18, tr("Luck")))
    for x, label in heads:
        page.text(MARGIN + x, y + 24, label.upper(), LABEL)
    page.text(page.paper.right, y + 24, tr("Tick when spent"), NOTE, "right")
    page.rule(MARGIN, page.paper.right, y + 33, BLACK, 1)
    return y + 33


def _row(page: Page, view: PartyView, hero: AnyCharacter, top: float) -> float:
    game, rules = game_of(hero), view.rules
    row = PartyRow(hero, rules)
    stats = (f"{game.values[key].field.label} {game.shown(hero, key, rules)}" for key in game.stats)
    conditions, room = [each.chip for each in hero.conditions], _WHO - 14
    y = page.paragraph(MARGIN, top + 27, hero.name, SECTION, room) + 1
    for text, style in (
        (dotted(game.byline(hero), game.short_title, hero.player), NOTE),
        (dotted(*stats), BODY.sized(12)),
        (dotted(*(tag.text for tag in row.status_tags), *conditions), STRONG.sized(12)),
    ):
        if text:
            y = page.paragraph(MARGIN, y + 17, text, style, room)
    left = MARGIN + _WHO + _HEALTH + 18
    bottom = max(y, _meters(page, row.meters, left, top + 24), top + _LEAST_ROW - 30)
    health = Area(MARGIN + _WHO, top + 11, _HEALTH, bottom - top - 9)
    page.box(health, ink=RULE)
    x = health.x + 10
    x += page.fitted(x, top + 34, game.shown(hero, "hp", rules), STAT, 56) + 4
    most = tr("of {n}", n=game.shown(hero, "hp_max", rules))
    page.fitted(x, top + 34, most, NOTE, health.right - x - 4)
    scores = (
        f"{tile.label} {tile.figure}"
        for tile in game.tiles(hero, rules)
        if tile.key not in (*game.encounter, *(meter.key for meter in row.meters[:1]))
    )
    check = tr("Next check: {needs}", needs=game.check_caption(hero, rules))
    y = page.paragraph(MARGIN, bottom + 21, dotted(*scores, check), NOTE, page.paper.room)
    settled = [key for key, rows in game.lists.items() if rows.settled]
    for listing in map(SheetView(game, hero, rules).listing, settled):
        if figures := [f"{item.name} {item.figure}" for item in listing.lines if item.figure]:
            y = page.paragraph(MARGIN, y + 17, dotted(*figures), NOTE, page.paper.room)
    if believed := _believed(view, hero):
        y = page.paragraph(MARGIN, y + 17, believed, STRONG.sized(12), page.paper.room)
    page.rule(MARGIN, page.paper.right, y + 11)
    return y + 11


def _foe_heads(page: Page, heading: str, y: float) -> float:
    page.text(MARGIN, y + _FOE_HEADS - 9, heading, SECTION)
    for x, label in ((_WHO, tr("Hit points")), (_WHO + _HEALTH + 18, tr("Figures"))):
        page.text(MARGIN + x, y + _FOE_HEADS - 9, label.upper(), LABEL)
    page.rule(MARGIN, page.paper.right, y + _FOE_HEADS, BLACK, 1)
    return y + _FOE_HEADS


def _foe(page: Page, row: FighterRow, top: float) -> float:
    """A line, with room beside its hit points to strike them out and write the new."""
    foe, left = row.who, MARGIN + _WHO + _HEALTH + 18
    y = page.paragraph(MARGIN, top + 20, foe.name, STRONG, _WHO - 14)
    if marks := dotted(*(tag.text for tag in row.tags), *(each.chip for each in foe.conditions)):
        y = page.paragraph(MARGIN, y + 16, marks, NOTE, _WHO - 14)
    x = MARGIN + _WHO + page.text(MARGIN + _WHO, top + 20, number(foe.hp), STRONG) + 4
    page.text(x, top + 20, tr("of {n}", n=number(foe.hp_max)), NOTE)
    y = max(y, page.paragraph(left, top + 20, row.figures, BODY.sized(12), page.paper.right - left))
    if notes := " ".join(foe.notes[:_LONGEST_NOTE].split()):
        more = "…" * (len(foe.notes) > _LONGEST_NOTE)
        y = page.paragraph(MARGIN, y + 16, notes + more, NOTE, page.paper.room)
    page.rule(MARGIN, page.paper.right, y + 9)
    return y + 9


def _meters(page: Page, meters: Sequence[Meter], left: float, y: float) -> float:
    """Side by side while they fit. Returns where they end."""
    x, room = left, page.paper.right - left
    for meter in meters:
        label, joint = meter.short_name, ", " if meter.shape == "steps" else " "
        reading = joint.join(filter(None, (meter.figure, meter.suffix)))
        pips = max(meter.value, meter.maximum)
        if meter.shape in ("bar", "steps") or pips > _MOST_PIPS:
            pips = 0
        pitch = min(_PIP, room / max(pips, 1))
        width = max(pips * pitch, width_of(label, NOTE) + 5 + width_of(reading, STRONG))
        if x > left and x + width > page.paper.right:
            x, y = left, y + 46
        page.text(x + page.text(x, y, label, NOTE) + 5, y, reading, STRONG)
        for place in range(pips):
            side = pitch - (2 if meter.shape == "diamonds" else 4)
            cell = Area(x + place * pitch, y + 7, side, 20)
            draw_pip(page, cell, meter.shape, spent=place >= meter.value)
            if meter.shape == "ladder" and place < meter.value:
                page.text(cell.middle, y + 20.5, str(place + 1), SMALL.sized(10), "center")
            if meter.shape == "ladder" and place < len(meter.marks):
                page.fitted(
                    cell.middle, y + 40, meter.marks[place], SMALL.sized(10), pitch, "center"
                )
        if 0 < meter.floor < pips:
            floor = x + meter.floor * pitch - 2
            page.stroke(((floor, y + 5), (floor, y + 30)), weight=1.8)
        if not pips:
            page.rule(x, x + width, y + 27)
        x += width + 20
    return y + 27


def _believed(view: PartyView, hero: AnyCharacter) -> str:
    """Where the player's own sheet differs, after a secret roll."""
    game, rules, theirs = game_of(hero), view.rules, view.known(hero.id)
    differing = [
        f"{game.values[key].field.label} {game.shown(theirs, key, rules)}"
        for key in dict.fromkeys([*(meter.key for meter in game.meters(hero, rules)), *game.pools])
        if game.read(theirs, key, rules) != game.read(hero, key, rules)
    ]
    if not differing:
        return ""
    return tr("Secret: the player's sheet says {figures}.", figures=", ".join(differing))


def _house_rules(page: Page, view: PartyView, y: float) -> float:
    """Those that the party has changed, of the games that it plays."""
    rules = house_rules_of(dict.fromkeys(map(game_of, view.characters))).values()
    changed = [
        f"{rule.field.label}: {rule.field.show(rule.of(view.rules))}"
        for rule in rules
        if rule.of(view.rules) != rule.default and not isinstance(rule.field, SoundFile)
    ]
    if not changed:
        return y
    indent = page.text(MARGIN, y + 26, tr("House rules"), STRONG) + 10
    return page.paragraph(MARGIN + indent, y + 26, dotted(*changed), BODY, page.paper.room - indent)


def _notes(page: Page, y: float) -> None:
    paper, y = page.paper, y + 48
    if lines := max(0, int((paper.bottom - y) // _LINE)):
        page.text(MARGIN, y - 10, tr("Notes"), SECTION)
        page.rule(MARGIN, paper.right, y, BLACK, 1)
        for line in range(1, lines + 1):
            page.rule(MARGIN, paper.right, y + line * (paper.bottom - y) / lines)

"""How each form of the story is set, as the rich text that Qt lays out."""

from html import escape

from luckdesk.core.journal.entries import FOE
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.paper.fonts import SERIF
from luckdesk.ui.kit.paint import text_width
from luckdesk.ui.kit.theme import color, px
from luckdesk.views.entry import tone_of
from luckdesk.views.story import Beat

# Left, top, right and bottom of the text.
MARGINS = {
    "prose": (0, 1, 0, 9),
    "adventure": (0, 36, 0, 8),
    "scene": (0, 20, 0, 6),
    "paragraph": (0, 8, 0, 4),
    "fold": (30, 1, 0, 9),
    "line": (30, 0, 0, 6),
    "card": (50, 14, 16, 18),
}
_HEADINGS = {"adventure": 28, "scene": 22, "paragraph": 17}
_UNDO_ROOM = 140


def plain(beat: Beat, hero: AnyCharacter | None, *, opened: bool) -> str:
    """Prose, a heading, or a roll as one quiet line."""
    if beat.form in ("prose", "fold"):
        return "".join(_block(_span(text, 15), 24, 4) for text in beat.text.split("\n"))
    notes = _notes(beat, hero, in_full=opened)
    if size := _HEADINGS.get(beat.form):
        heading = _block(_span(beat.text, size, serif=True), size + 8)
        return heading + _sequel(beat) + _block(notes, 18, 2) * bool(notes)
    # Even with no answer, so that every quiet line has the same baseline.
    answer = _span(f"  {beat.answer}" if beat.answer else "\u200b", 15, beat.mood, serif=True)
    after = notes and _span("  ·  ", tone="muted") + notes
    return _block(_span(beat.text, tone="muted") + answer + after, 21) + _sequel(beat)


def card(beat: Beat, hero: AnyCharacter | None, width: int, *, undo: bool) -> str:
    """A roll with its arithmetic. `undo` leaves room for the button."""
    asked = round(width * (0.48 if len(beat.answer) <= 24 else 0.28))
    spare = px(_UNDO_ROOM) * undo
    large = text_width(beat.answer, "heading") <= width - asked - spare - px(24)
    answer = _span(beat.answer, 22 if large else 15, beat.mood, serif=large)
    rule = f"border-left:1px solid {color('line').name()}; padding:0 {spare}px 0 {px(20)}px"
    notes = _notes(beat, hero, in_full=True)
    return (
        f'<table width="100%" cellspacing="0"><tr><td width="{asked}" valign="middle">'
        f"{_block(_span(beat.text, strong=True), 18)}{_block(notes, 18) * bool(notes)}</td>"
        f'<td valign="middle" style="{rule}">{_block(answer, 22)}</td></tr></table>{_sequel(beat)}'
    )


def _notes(beat: Beat, hero: AnyCharacter | None, *, in_full: bool) -> str:
    whole = in_full or (beat.form == "aside" and len(beat.small_print) < 120)
    notes = [(text, "muted") for text in beat.details if whole]
    for change in beat.changes:
        tone = tone_of(change, hero)
        if whole or tone != "text" or change.key.startswith(FOE):  # Health and meters always show.
            notes.append((str(change).replace(" → ", "\xa0→\xa0"), tone))
    between = "<br>" if len(notes) > 8 else _span(" · ", tone="muted")
    return between.join(_span(text, tone=tone) for text, tone in notes)


def _sequel(beat: Beat) -> str:
    return _block(_span(beat.sequel, tone="fate", strong=True), 18, 4) * bool(beat.sequel)


def _block(content: str, leading: int, above: int = 0) -> str:
    return f'<p style="line-height:{px(leading)}px; margin:{px(above)}px 0 0 0">{content}</p>'


def _span(
    text: str, size: int = 13, tone: str = "text", *, serif: bool = False, strong: bool = False
) -> str:
    style = f"white-space:pre-wrap; font-size:{px(size)}px; color:{color(tone).name()};"
    style += f"font-family:'{SERIF}';" * serif + "font-weight:600" * (serif or strong)
    return f'<span style="{style}">{escape(text)}</span>'

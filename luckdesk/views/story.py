"""How the story reads: on the screen, in Markdown and on paper alike."""

from typing import Literal

from msgspec import Struct

from luckdesk.core.journal.entries import Change, Entry
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import dotted, number, tr
from luckdesk.desk.story import STORY
from luckdesk.games import game_of
from luckdesk.solo.oracle import Oracle
from luckdesk.views.party import PartyRow

Form = Literal["prose", "adventure", "scene", "paragraph", "result", "aside", "fold"]
# By an entry's action, or else its kind.
_ICONS = {
    "oracle": "question",
    "bones": "question",
    "ask": "question",
    "prompt": "spark",
    "treasure": "award",
    "clock": "clock",
    "margin": "edit",
    "bookmark": "thread",
    "foe": "harm",
    "meet": "harm",
    "table": "die",
    "thread": "thread",
    "person": "person",
    "cast": "party",
    "damage": "harm",
    "luck": "luck",
    "roll": "die",
    "time": "sunrise",
    "award": "award",
    "advance": "level-up",
    "override": "edit",
    "note": "journal",
    "health": "heal",
}


class Beat(Struct, frozen=True):
    form: Form
    text: str  # The prose, the scene's title, or what was asked or tried.
    answer: str = ""
    details: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    sequel: str = ""  # An oracle's twist, or how a scene differs from what was expected.
    mood: str = "neutral"

    @property
    def small_print(self) -> str:
        return dotted(*self.details, *map(str, self.changes))

    @property
    def in_a_line(self) -> str:
        return f"{self.text} — {self.answer}" if self.answer else self.text

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.text, self.answer, self.sequel, self.small_print)))


def icon_of(entry: Entry) -> str:
    return _ICONS.get(entry.action) or _ICONS.get(entry.kind, "arrow")


def beat_of(entry: Entry, who: str = "") -> Beat:
    first, rest = "".join(entry.lines[:1]), entry.lines[1:]
    if entry.action == Oracle.key:
        question = entry.title.removeprefix(Oracle.title).removeprefix(": ") or tr("Yes or no?")
        details = (tr("Oracle"), *first.split(": "))
        return Beat("result", question, entry.word, details, sequel=" ".join(rest))
    if entry.kind == STORY:
        return _told(entry, first, rest)
    if entry.action == "turn_to":
        return Beat("paragraph", tr("§ {n}", n=paragraph_of(entry)))
    title = dotted(who, entry.title)
    label, _, working = first.partition(": ")
    said = (working,) if working and not rest and label in entry.title else entry.lines
    lines = (*(line[:1].upper() + line[1:] for line in said), *[tr("Secret")] * entry.secret)
    if answer := entry.word or ("" if entry.total is None else number(entry.total)):
        return Beat("result", title, answer, lines, entry.changes, mood=entry.mood)
    if entry.action in ("get", "drop"):  # Its title says all.
        return Beat("aside", title)
    news = tuple(change for change in entry.changes if not title.endswith(f": {change.after}"))
    return Beat("aside", title, "", lines, news if entry.action else entry.changes)


def paragraph_of(turn: Entry) -> int:
    """An entry of the first file format has it only in its title."""
    typed = turn.asked.inputs.get("paragraph") if turn.asked else turn.title.rpartition(" ")[2]
    return int(str(typed)) if str(typed).isdecimal() else 1


def _told(entry: Entry, first: str, rest: tuple[str, ...]) -> Beat:
    match entry.action:
        case "prose" | "hook" | "travel":
            return Beat("prose", "\n".join(entry.lines))
        case "adventure":
            return Beat("adventure", entry.title)
        case "scene":
            details = (first, entry.word) if entry.verdict else ()
            sequel = "".join(f"{entry.word}: {line}" for line in rest)
            return Beat("scene", entry.title, "", details, sequel=sequel)
        case "bones":
            working = (tr("The Bones"), *first.split(": ", 1))
            return Beat("result", entry.title, entry.word, working, sequel=" ".join(rest))
        case "prompt" | "table" | "ask" | "treasure":
            return Beat("result", entry.title, first, rest)
    return Beat("aside", f"{entry.title}: {first}" if first else entry.title)


def health_of(row: PartyRow) -> str:
    """In a few letters: "HP 15/19", "Dying −2/19"."""
    label = row.fallen or row.pools["hp"]
    figures = f"{number(row.hero.hp)}/{number(row.hero.hp_max)}"
    return f"{label if len(label) < 9 else tr('HP')} {figures}"


def facts_of(hero: AnyCharacter, rules: Rules) -> str:
    """A gamebook is played from this screen alone, so its few values show."""
    game = game_of(hero)
    if not game.encounter:
        return ""
    shown = {"hp", *(meter.key for meter in game.meters(hero, rules))}
    keys = [key for key in game.pools if key not in shown]
    keys += game.stats
    facts = (f"{game.values[key].field.label}: {game.shown(hero, key, rules)}" for key in keys)
    return "   ·   ".join(facts)

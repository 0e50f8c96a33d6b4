"""What the solo page, its side column and its commands share: the story, and acting on it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QDialog

from luckdesk.core.party import Stay
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import quoted, tr
from luckdesk.desk import story
from luckdesk.desk.story_index import StoryIndex
from luckdesk.games import game_of
from luckdesk.solo.oracle import LIKELIHOODS
from luckdesk.store.folder.location import TABLES
from luckdesk.store.folder.tables import TableFile, TableLibrary, to_remove
from luckdesk.ui.dialogs.check.slices import SlicedJob
from luckdesk.ui.shell.shell import SOLO, Shell
from luckdesk.ui.solo.bookmark import Bookmark
from luckdesk.ui.solo.sending import Sender
from luckdesk.views.ranking import Finding
from luckdesk.views.story_book import titles
from luckdesk.views.story_line import BY_LUCK, Grammar
from luckdesk.views.story_situation import Situation, recapped, situation, waiting_for, was_away

_MOST_SCENES = 300


class SoloController(QObject):
    """One for a window. It outlives the pages, which a change of theme or zoom replaces."""

    choices_changed = Signal()  # The likelihood, or whose dice are used.
    tables_changed = Signal()
    line_used = Signal()  # What was typed on the line has been acted on.
    moment_wanted = Signal(str)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell, self.desk = shell, shell.desk
        self.shelf = TableLibrary(lambda: self.desk.data.path / TABLES)
        self.bookmark = Bookmark(shell)
        self._index = StoryIndex(self.desk)
        self.sending = Sender(shell, lambda: (self.hero, self._stand_in))
        self._recap: bool | None = None  # Whether it has been asked for, or put away.
        self._reader = SlicedJob(self)
        self._idle_reader = SlicedJob(self, at_once=0)  # On arrival, when a key may be next.
        self._shortly = QTimer(self, singleShot=True, interval=50)  # The story is painted first.
        self._shortly.timeout.connect(lambda: self._look_at_tables(idly=True))
        self._stand_in: Stay | None = None  # The hero of a story that has not begun.
        self._awaited = False  # Whether the next step comes from the line.
        shell.changed.connect(self._follow_desk)
        shell.screen_changed.connect(self._arrive)
        shell.character_changed.connect(self._cast_stand_in)
        # A table may have been edited in another program meanwhile.
        if isinstance(app := QApplication.instance(), QApplication):
            app.applicationStateChanged.connect(self._arrive)
        self._arrive()

    @classmethod
    def of(cls, shell: Shell) -> "SoloController":
        return shell.findChild(cls) or cls(shell)

    @property
    def index(self) -> StoryIndex:
        self._index.update(self._stand_in)
        return self._index

    @property
    def company(self) -> list[AnyCharacter]:
        """Until the story begins, its hero is whoever's sheet was open last."""
        if self.desk.party.solo.cast:
            return story.company(self.desk)
        return [hero] if (hero := self.shell.character) else []

    @property
    def hero(self) -> AnyCharacter | None:
        """Whose turn it is."""
        company, chosen = self.company, self.shell.character
        return chosen if chosen in company else next(iter(company), None)

    @property
    def free_oracle(self) -> str:
        return game_of(hero).free_oracle if (hero := self.hero) else ""

    @property
    def likelihood(self) -> str:
        chosen = self.bookmark.place.likelihood
        usable = chosen in LIKELIHOODS or (chosen == BY_LUCK and self.free_oracle)
        return chosen if usable else "even"

    @property
    def bones(self) -> bool:
        return self.bookmark.place.bones

    @property
    def grammar(self) -> Grammar:
        send = self.sending.send
        return Grammar(
            self.desk, self.index, self.hero, self.shelf, send, self.likelihood, self.bones
        )

    @property
    def situation(self) -> Situation:
        sender, index = self.sending, self.index
        if sender.rolling:
            return waiting_for(sender.rolling, sender.answer)
        now = situation(self.desk, index, self.hero, sender.send, sender.last_blow)
        recap = was_away(self.desk, index) if self._recap is None else self._recap
        return recapped(now, self.desk, index, self.hero) if recap else now

    def read(self, line: str) -> list[Finding]:
        return self.grammar.read(line, self._window_commands(), self.bookmark.place.last)

    def set_likelihood(self, likelihood: str) -> None:
        if likelihood != BY_LUCK or self.free_oracle:
            self.bookmark.note(likelihood=likelihood)
            self.choices_changed.emit()

    def set_real_dice(self, wanted: bool) -> None:
        self.sending.set_real_dice(wanted)
        self.choices_changed.emit()

    def set_bones(self, wanted: bool) -> None:
        self.bookmark.note(bones=wanted)
        self.choices_changed.emit()

    def play_as(self, identity: str) -> None:
        self.bookmark.note(hero=identity)
        self.shell.select_character(identity)

    def tell(self, change: Callable[..., object], *arguments: object) -> None:
        """Make one of `desk.story`'s changes, as one step."""
        with self.desk.step() as draft:
            story.begin(draft, self._stand_in)
            change(draft, *arguments)

    def change_tables(self, title: str, files: dict[str, bytes | None]) -> None:
        with self.desk.step(title) as draft:
            draft.files |= files
        self._look_at_tables()

    def remove_tables(self, file: TableFile) -> None:
        self.change_tables(tr("Remove {names}", names=quoted(file.path.stem)), to_remove(file.path))
        self.shell.notify(tr("Removed. Undo brings it back."))

    def export(self, form: str, dice: bool = True, which: int = -1) -> None:
        from luckdesk.ui.solo.export import export

        export(self.shell, self.index, form, dice, which)

    def use_line(self, act: Callable[[], object]) -> None:
        """Act on what is typed. If that is refused, or its dialog is cancelled, the line stays."""
        if not self.shell.attempt(act):
            return
        if isinstance(dialog := QApplication.activeModalWidget(), QDialog):
            self._awaited = True
            dialog.finished.connect(self._dialog_closed)
        else:
            self.line_used.emit()

    def move(self, action: str, /, **inputs: object) -> None:
        self.shell.attempt(partial(self.sending.send, ActionRequest(action, inputs)))

    def choose(self, place: int) -> None:
        """One of the situation's choices."""
        choice = self.situation.choices[place]
        if self.sending.rolling:  # An attempt would first finish the roll.
            choice.choose()
        else:
            self.shell.attempt(choice.choose)

    def show_recap(self, wanted: bool = True) -> None:
        self._recap = wanted
        self.sending.waiting.emit()

    def _window_commands(self) -> Iterator[Finding]:
        context, run, own = tr("Story"), self.shell.run_command, self.sending.real_dice
        title = tr("Let Luckdesk roll the dice") if own else tr("Use real dice")
        yield Finding(title, context, partial(self.set_real_dice, not own))
        title = tr("Answer by the oracle") if self.bones else tr("Answer by the Bones")
        yield Finding(title, context, partial(self.set_bones, not self.bones))
        yield Finding(tr("Where we were"), context, self.show_recap, aliases=tr("recap"))
        yield Finding(tr("Add a table"), context, partial(run, "solo.table"))
        exports = {"markdown": tr("Export as Markdown"), "pdf": tr("Export as PDF")}
        for form, title in exports.items():
            yield Finding(title, context, partial(self.export, form))
        yield Finding(tr("Export as PDF without dice"), context, partial(self.export, "pdf", False))
        for which, name in enumerate(titles(self.index)[:-1]):
            for form, title in exports.items():
                yield Finding(f"{title}: {name}", context, partial(self.export, form, True, which))
        for hero in self.company if self.desk.party.solo.cast else self.desk.characters:
            if hero != self.hero:
                title = tr("Play as {name}", name=hero.name)
                yield Finding(title, tr("Companion"), partial(self.play_as, hero.id))
        for count, scene in list(enumerate(self.index.scenes, 1))[: -_MOST_SCENES - 1 : -1]:
            title, go = tr("Go to {title}", title=scene.entry.title), self.moment_wanted.emit
            yield Finding(title, tr("Scene {n}", n=count), partial(go, scene.key))

    def _look_at_tables(self, *, idly: bool = False) -> None:
        before = self.shelf.known

        def done() -> None:
            if self.shelf.known != before:
                self.tables_changed.emit()

        self._reader.stop()
        self._idle_reader.stop()
        (self._idle_reader if idly else self._reader).start(self.shelf.looking(), done)

    def _arrive(self) -> None:
        if self.shell.screen == SOLO:
            QTimer.singleShot(0, self, self._shortly.start)
        self._cast_stand_in()
        self._take_turn()

    def _cast_stand_in(self) -> None:
        hero = self.shell.character
        known = hero and self._stand_in and self._stand_in.character == hero.id
        if not (known and self._index.moments):
            self._stand_in = story.stay_from_now(self.desk, hero) if hero else None

    def _take_turn(self) -> None:
        """The Roll menu and Ctrl+L should mean the story's hero while the story is shown."""
        if self.shell.screen == SOLO and (company := [hero.id for hero in self.company]):
            last = self.bookmark.place.hero
            self.shell.select_character(last if last in company else company[0])

    def _follow_desk(self) -> None:
        self._recap = None
        self._line_is_used()
        self._take_turn()
        if self.shelf.stale:
            self._look_at_tables()

    def _dialog_closed(self, result: int) -> None:
        if result == QDialog.DialogCode.Accepted:
            self._line_is_used()
        self._awaited = False

    def _line_is_used(self) -> None:
        if self._awaited:
            self._awaited = False
            self.line_used.emit()

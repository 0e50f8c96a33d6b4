"""Above the story: its title and scene, and how the hero stands."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from luckdesk.core.words import dotted, number, tr
from luckdesk.desk.facing import as_shown
from luckdesk.ui.kit.boxes import STRETCH, Grow, column, row, set_margins
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.kit.meters import HitPointBar, MeterView
from luckdesk.ui.kit.theme import px
from luckdesk.ui.shell.commands import Command
from luckdesk.ui.solo.controller import SoloController
from luckdesk.views.party import PartyRow
from luckdesk.views.story import facts_of, health_of

_LEAST_TITLE, _MOST_METERS = 200, 3
_MARGINS = (24, 18, 24, 10)


class Header(QWidget):
    def __init__(self, controller: SoloController) -> None:
        super().__init__()
        self._controller = controller
        self.title = Label("", "title", elide=True)
        self.scene = Label("", "body", "muted", elide=True)
        self.more = Button(
            "", self._show_menu, kind="quiet", icon="more", small=True, name=tr("Story menu")
        )
        self.name, self.health = Label("", "name", elide=True), Label("", "noteStrong")
        self.name.setMaximumWidth(px(180))
        self.bar = HitPointBar()
        self.bar.setFixedWidth(px(52))
        self._hero = QWidget()
        column(STRETCH, self.name, row(self.bar, self.health, STRETCH), STRETCH, on=self._hero)
        self.meters = [_MeterBlock() for _ in range(_MOST_METERS)]
        self.facts = Label("", "body", "muted", wrap=True)
        titles = column(self.title, row(self.scene, self.more, STRETCH, gap=4), gap=0)
        top = row(Grow(titles), self._hero, *self.meters, gap=20)
        self._layout = column(top, self.facts, gap=4, margins=_MARGINS, on=self)

    def set_compact(self, compact: bool) -> None:
        """On a low page the story needs the room more."""
        self.title.set_role("section" if compact else "title")
        self.more.setMaximumHeight(px(18 if compact else 28))
        set_margins(self._layout, (24, 6, 24, 2) if compact else _MARGINS)

    def refresh(self) -> None:
        desk, index, hero = self._controller.desk, self._controller.index, self._controller.hero
        scenes = len(index.scenes)
        self.title.setText(index.title)
        scene = tr("Scene {n}", n=number(scenes)) * bool(scenes)
        tension = tr("Tension {n}", n=desk.party.solo.tension) * bool(scenes)
        self.scene.setText(dotted(scene, tr("Day {n}", n=desk.party.day), tension))
        self._hero.setVisible(hero is not None)
        self.facts.say(facts_of(as_shown(desk, hero), desk.rules) if hero else "")
        fitting = 0
        if hero:
            shown = PartyRow(hero, desk.rules, desk.journal(hero.id).last)
            self.name.setText(hero.name)
            self.bar.set_points(hero.hp, hero.hp_max)
            self.health.setText(health_of(shown))
            self.health.set_tone("harm" if shown.fallen else "text")
            # As many meters as leave the title its room, and always the first.
            room = self.width() - px(68 + _LEAST_TITLE) - self._hero.sizeHint().width()
            for block, meter in zip(self.meters, shown.meters, strict=False):
                block.label.setText(meter.short_name)
                block.figure.setText(meter.reading if len(meter.reading) < 16 else meter.figure)
                block.view.set_meter(meter, shown.just_spent(meter))
                words = block.label.sizeHint().width() + block.figure.sizeHint().width()
                room -= max(words, block.view.sizeHint().width()) + px(20)
                fitting += room >= 0 or not fitting
        for place, block in enumerate(self.meters):
            block.setVisible(place < fitting)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _show_menu(self) -> None:
        controller, shell = self._controller, self._controller.shell
        move = controller.move
        commands = [
            Command("scene", tr("New scene…"), partial(move, "scene")),
            Command("title", tr("Name the story…"), partial(move, "title")),
            Command("recap", tr("Where we were"), controller.show_recap),
            Command("next", tr("Start the next adventure"), partial(move, "adventure")),
            Command("book", tr("Start a gamebook…"), partial(move, "book")),
        ]
        for hero in controller.desk.characters:
            here = hero in controller.company
            change = partial(move, "leave" if here else "join", hero=hero)
            command = Command(hero.id, hero.name, change, checked=partial(bool, here))
            commands.append(replace(command, submenu=tr("In the story")))
        commands += (each for each in shell.commands("file") if each.id.startswith("solo."))
        shell.drop_menu(commands, self.more)


class _MeterBlock(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.label, self.figure = Label("", "note", "muted"), Label("", "noteStrong")
        self.view = MeterView(size="row")
        words = row(self.label, self.figure, STRETCH, gap=4)
        column(STRETCH, words, self.view, STRETCH, gap=4, on=self)

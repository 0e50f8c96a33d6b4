"""Above the line: the foes, a question, a fall or where we were, with what can be done about it."""

from functools import partial

from luckdesk.core.words import tr
from luckdesk.ui.kit.boxes import Card, clear, column
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.flow import Flow
from luckdesk.ui.kit.labels import Label
from luckdesk.ui.kit.speech import announce
from luckdesk.ui.solo.controller import SoloController


class Strip(Card):
    def __init__(self, controller: SoloController) -> None:
        super().__init__("window", "")
        self._controller, self._offered = controller, list[tuple[str, str]]()
        self.title = Label("", "strong", wrap=True)
        self.text = Label("", "body", "muted", wrap=True)
        self._buttons = Flow(gap=6)
        column(self.title, self.text, self._buttons, gap=6, margins=(14, 10, 14, 10), on=self)

    def refresh(self) -> None:
        now = self._controller.situation
        if now.title != self.title.text():
            announce(self, now.title)
        self.title.setText(now.title)
        self.text.say("\n".join(filter(None, now.lines)))
        offered = [
            (choice.title, tr("Enter") if now.on_enter and not place else choice.key)
            for place, choice in enumerate(now.choices)
        ]
        if offered != self._offered:
            self._offered = offered
            clear(self._buttons)
            for place, (title, key) in enumerate(offered):
                choose = partial(self._controller.choose, place)
                self._buttons.addWidget(button := Button(title, choose, key=key, small=True))
                button.show()
        self.setVisible(bool(now.title))

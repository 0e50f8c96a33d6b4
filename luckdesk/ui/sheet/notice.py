"""A strip across the sheet that says how things stand, with what can be done about it."""

from luckdesk.desk.catalogue import action_for
from luckdesk.ui.kit.boxes import Card, Grow, row
from luckdesk.ui.kit.buttons import Button
from luckdesk.ui.kit.labels import Label, Tag
from luckdesk.ui.kit.theme import px
from luckdesk.ui.sheet.controller import SheetController
from luckdesk.views.sheet import SheetNotice


class Notice(Card):
    def __init__(self, controller: SheetController, shown: SheetNotice, barred: str) -> None:
        super().__init__({"harm": "harmSoft", "luck": "luckSoft"}.get(shown.tone, "window"), "")
        self.tag = Tag(shown.tag, shown.tone)
        self.sentence = Label(shown.text, "control", wrap=True)
        line = row(self.tag, Grow(self.sentence), gap=12, margins=(12, 6, 6, 6), on=self)
        line.addStrut(px(28))
        if request := shown.request:
            title = action_for(controller.sheet.hero, request.action).title
            self.button = Button(title, lambda: controller.request(request), small=True)
            self.button.set_barred(barred)
            line.addWidget(self.button)

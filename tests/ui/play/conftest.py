import pytest
from PySide6.QtWidgets import QApplication

from luckdesk.core.rows import Launch
from luckdesk.ui.play import open_action


@pytest.fixture
def begin(shell, settle):
    """`begin(hero, "skill", dc=15)` opens an action's dialog, and returns it."""

    def open_it(hero, action, **inputs):
        open_action(shell, [hero], Launch(action, inputs))
        settle()
        return QApplication.activeModalWidget()

    return open_it

"""Widgets that are refilled rather than made anew, which would be slow."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QLayout, QWidget

Part = TypeVar("Part", bound=QWidget)
Item = TypeVar("Item")


class Pool(Generic[Part]):
    """Widgets of one kind, of which as many are shown as there are things to show."""

    def __init__(self, make: Callable[[], Part], layout: QLayout | None = None) -> None:
        self._make, self._layout = make, layout
        self._parts: list[Part] = []
        self.shown: list[Part] = []

    def fill(self, items: Iterable[Item]) -> list[tuple[Part, Item]]:
        wanted = list(items)
        while len(self._parts) < len(wanted):
            self._parts.append(self._make())
            if self._layout is not None:
                self._layout.addWidget(self._parts[-1])
        for part in self._parts[len(wanted) : len(self.shown)]:
            part.hide()
        for part in self._parts[len(self.shown) : len(wanted)]:
            part.show()
        self.shown = self._parts[: len(wanted)]
        return list(zip(self.shown, wanted, strict=True))

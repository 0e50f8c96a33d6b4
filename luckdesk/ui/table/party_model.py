"""The party as a list for Qt's views and for screen readers."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from luckdesk.core.values import Hero
from luckdesk.desk import Desk
from luckdesk.ui.table.standing import Standing

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
SPOKEN_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


class PartyModel(QAbstractListModel):
    """Odds are worked out only for rows that are looked at, and again only when they change."""

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk = desk
        self.heroes: list[Hero] = []
        self._known: dict[str, tuple[object, Standing]] = {}

    def refresh(self) -> None:
        heroes = self._desk.characters
        if [hero.id for hero in heroes] != [hero.id for hero in self.heroes]:
            self.beginResetModel()
            self.heroes = heroes
            self._known = {h.id: self._known[h.id] for h in heroes if h.id in self._known}
            self.endResetModel()
        elif heroes:
            self.heroes = heroes
            self.dataChanged.emit(self.index(0), self.index(len(heroes) - 1))

    def standing(self, place: int) -> Standing:
        hero, desk = self.heroes[place], self._desk
        known = self._known.get(hero.id)
        lines = desk.journal(hero.id).lines if desk.has(hero.id) else ()
        grounds = (hero, desk.rules, lines[-1:])
        if not known or known[0] != grounds:
            known = self._known[hero.id] = grounds, Standing.of(desk, hero)
        return known[1]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.heroes)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return str(self.standing(index.row())) if index.isValid() and role in SPOKEN_ROLES else None

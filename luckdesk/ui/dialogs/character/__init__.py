"""Making, renaming, copying and deleting characters."""

from collections.abc import Callable
from functools import partial

from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk import editing
from luckdesk.games import game_of
from luckdesk.ui.shell.shell import Shell


def install(shell: Shell) -> None:
    def new() -> None:
        from luckdesk.ui.dialogs.character.new_dialog import NewCharacterDialog

        NewCharacterDialog(shell).open()

    def trash() -> None:
        from luckdesk.ui.dialogs.character.trash_dialog import TrashDialog

        TrashDialog(shell).open()

    def hoard() -> None:
        from luckdesk.ui.dialogs.character.hoard_dialog import HoardDialog

        HoardDialog(shell).open()

    def on_them(run: Callable[[Shell, AnyCharacter], object]) -> Callable[[], object]:
        return lambda: shell.character and run(shell, shell.character)

    add = shell.add_command
    add("character.new", tr("New character…"), new, menu="file", order=0, shortcut="Ctrl+N")
    add("party.trash", tr("Trash…"), trash, menu="party", order=810)
    add = partial(add, menu="character", enabled=lambda: shell.character)
    add("party.hoard", tr("Split a hoard…"), hoard, menu="party", order=20)
    add("character.rename", tr("Rename…"), on_them(_rename), order=800)
    add("character.duplicate", tr("Duplicate"), on_them(_duplicate), order=810, shortcut="Ctrl+D")
    add("character.delete", tr("Move to the trash"), on_them(_delete), order=820)


def _rename(shell: Shell, hero: AnyCharacter) -> None:
    def use(name: str) -> None:
        shell.desk.set_values(hero.id, {"name": name})

    field = game_of(hero).values["name"].field
    shell.ask(tr("Rename"), field, use, value=hero.name)


def _duplicate(shell: Shell, hero: AnyCharacter) -> None:
    with shell.desk.step(tr("Duplicate {name}", name=hero.name)) as draft:
        copy = editing.duplicate(draft, hero.id)
    shell.show_character(copy.id)


def _delete(shell: Shell, hero: AnyCharacter) -> None:
    with shell.desk.step(tr("Delete {name}", name=hero.name)) as draft:
        draft.remove(hero.id)
    shell.notify(
        tr("{name} is in the trash. Undo, or Party › Trash, brings them back.", name=hero.name)
    )

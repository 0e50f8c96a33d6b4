"""All that can be asked of a fight, or of somebody in it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from luckdesk.core.errors import LuckdeskError
from luckdesk.core.fight import Foe
from luckdesk.core.sheet.fields import Number
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk import fights, foes
from luckdesk.games import game_of
from luckdesk.ui.fight.dialogs import ActionOnSome, ChangeFoe
from luckdesk.ui.party.award_dialog import AwardDialog
from luckdesk.ui.shell.commands import Command
from luckdesk.ui.shell.shell import FIGHT, Shell
from luckdesk.views.fight.control import FightControl


class FightCommands(QObject):
    """There is one to a window, so that a roll in progress outlasts a look at another screen."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shell, self.desk, self.control = shell, shell.desk, FightControl(shell.desk)
        self.busy = False  # The desk's own news can wait for `changed`.
        shell.closing.connect(lambda: shell.attempt(self.control.play_out))
        shell.add_section("party", self._for_the_menu)

    @classmethod
    def of(cls, shell: Shell) -> "FightCommands":
        return shell.findChild(cls) or cls(shell)

    def do(self, run: Callable[..., object], *arguments: object) -> bool:
        """A refusal is said in the strip."""
        self.shell.commit_pending_edits()
        self.busy, problem = True, ""
        try:
            run(*arguments)
        except LuckdeskError as failure:
            problem = str(failure)
        finally:
            self.busy = False
        self.changed.emit()
        if problem:
            self.refused.emit(problem)
        return not problem

    def for_the_fight(self) -> list[Command]:
        control, command = self.control, self._command

        def foes_here() -> bool:
            return bool(self.desk.party.fight.foes or control.state.round)

        return [
            command("next", tr("Next turn"), "Space", control.next_turn, enabled=foes_here),
            command("foes", tr("All foes act"), "Shift+F", control.all_foes_act, enabled=foes_here),
            command("hazard", tr("Hazard…"), "Shift+Z", self.on_some, "hazard"),
            command("condition", tr("Condition…"), "Shift+C", self.on_some, "condition"),
            command("morale", tr("Morale check"), "Shift+M", control.check_morale),
            command("end", tr("End the fight"), "Shift+E", control.end, enabled=foes_here),
        ]

    def about(self, who: AnyCharacter) -> list[Command]:
        """Those of a row. Their keys work on the target."""
        command, control, step = self._command, self.control, self._step
        place = [line.who.id for line in control.state.rows].index(who.id)
        turn = partial(command, order=200)
        own = partial(command, order=300)
        found = [
            command("act", tr("Let them strike"), "", control.pick_actor, who.id),
            command("damage", tr("Damage…"), "Shift+D", self.on_some, "damage", who),
            command("heal", tr("Heal…"), "Shift+H", self.on_some, "heal", who),
            command("condition", tr("Condition…"), "Shift+C", self.on_some, "condition", who),
            *(
                command("free", tr("End: {name}", name=c.name), "", self.end_condition, who, c.name)
                for c in who.conditions
            ),
            turn("turn", tr("Give them the turn"), "Shift+T", step, fights.give_turn, who.id),
            turn("initiative", tr("Initiative…"), "Shift+I", self.type_initiative, who),
            turn("up", tr("Move up"), "Alt+Up", self.move, who, max(place - 1, 0)),
            turn("down", tr("Move down"), "Alt+Down", self.move, who, place + 1),
        ]
        if isinstance(who, Foe):
            hidden = who.state.hidden
            hide = tr("Show to the players") if hidden else tr("Hide from the players")
            return [
                *found,
                own("change", tr("Change…"), "F2", lambda: ChangeFoe(self.shell, who).open()),
                own("hide", hide, "Shift+V", self.desk.set_values, who.id, {"hidden": not hidden}),
                own("morale", tr("Morale check"), "", control.check_morale, [who]),
                own("keep", tr("Keep in the bestiary"), "Shift+K", self._keep, who),
                own("remove", tr("Remove"), "Shift+R", step, foes.remove, who.id),
            ]
        against = who.id in self.desk.party.fight.against
        side = tr("Put on the party's side") if against else tr("Put on the foes' side")
        found.append(own("sheet", tr("Open the sheet"), "F2", self.shell.show_character, who.id))
        if hinder := game_of(who).fighting.hinder:
            title = tr("Hinder foes with luck…")
            found.append(own("hinder", title, "", self.on_some, hinder.key, None, who))
        if against or who.kind != "pc":
            change = partial(fights.set_side, against=not against)
            found.append(own("side", side, "", step, change, who.id))
        return found

    def on_some(
        self, action: str, who: AnyCharacter | None = None, by: AnyCharacter | None = None
    ) -> None:
        ActionOnSome(self.shell, self.control, action, who, self.changed.emit, by).open()

    def award(self) -> None:
        xp = ActionRequest("award_xp", {"amount": self.control.xp}, tr("the fight"))
        dialog = AwardDialog(self.shell, xp)
        dialog.accepted.connect(partial(self.do, self.control.let_go))
        dialog.open()

    def move(self, who: AnyCharacter, place: int) -> None:
        self._step(fights.move, who.id, place)

    def end_condition(self, who: AnyCharacter, name: str) -> None:
        self.control.begin([(who, ActionRequest("end_condition", {"name": name}))])

    def type_initiative(self, who: AnyCharacter) -> None:
        now = next(line.initiative for line in self.control.state.rows if line.who.id == who.id)
        use = partial(self._step, fights.set_initiative, who.id)
        field = Number(tr("Initiative"), -999, 999)
        self.shell.ask(who.name, field, use, value=now, verb=tr("Set"))

    def type_hp(self, who: AnyCharacter) -> None:
        def use(hp: object) -> None:
            self.desk.set_values(who.id, {"hp": hp})

        field = game_of(who).values["hp"].field
        self.shell.ask(who.name, field, use, value=who.hp, verb=tr("Set"))

    def _command(
        self,
        name: str,
        title: str,
        key: str,
        run: Callable[..., object],
        *arguments: object,
        order: int = 100,
        enabled: Callable[[], object] | None = None,
    ) -> Command:
        keys = (key,) if key else ()
        do = partial(self.do, run, *arguments)
        return Command(f"fight.{name}", title, do, order=order, keys=keys, enabled=enabled)

    def _for_the_menu(self) -> list[Command]:
        return self.for_the_fight() if self.shell.screen == FIGHT else []

    def _step(self, change: Callable[..., object], *arguments: Any) -> None:
        with self.desk.step() as draft:
            change(draft, *arguments)

    def _keep(self, foe: Foe) -> None:
        foes.keep(self.desk, foe)
        self.shell.notify(tr("{name} is in your bestiary.", name=foe.group))

"""Who acts, on whom and with what, and what comes next: the Fight screen without its widgets."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from luckdesk.core.errors import Refused
from luckdesk.core.fight import Foe
from luckdesk.core.rules.play import Question
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import tr
from luckdesk.desk import Desk, blows, fights
from luckdesk.games import game_of
from luckdesk.views.fight.rolls import ActionRoll, InitiativeRoll, Roll, Upshot, throws_due
from luckdesk.views.fight.rows import FighterRow, fighter_rows

# What Enter is for: a blow, some other roll, new foes, the start, the next turn, the end, XP.
Stage = Literal["blow", "roll", "empty", "start", "pass", "won", "award"]
Parts = Sequence[tuple[AnyCharacter, ActionRequest]]
OTHER, TYPED_FIGURES = "?", ("bonus", "value", "dice")  # The attack whose figures are typed.


class FightControl:
    """Every method leaves it up to date. After a change from elsewhere, call `refresh`."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._forget()
        self.refresh()

    def _forget(self) -> None:
        self.stage: Stage = "empty"
        self.roll: Roll | None = None
        self.upshot: Upshot | None = None
        self._upshot_step = self.desk.last_step
        self.refusal = ""  # Why the blow cannot be struck as it stands.
        self.secret = False  # Whether rolls are kept from the players, until that is unticked.
        self.xp = 0  # Of the fight that has just ended, until it is awarded or let go.
        self._party, self._turn = self.desk.store, (0, "")
        self._owed: list[tuple[AnyCharacter, ActionRequest]] = []  # Death saves.
        self._actor = self._target = ""  # Only those that a person has picked, this turn.
        self._luck: dict[str, object] = {}  # For the next blow alone.
        self._habits: dict[str, dict[str, object]] = defaultdict(dict)  # Each one's attack.
        self._last_targets: dict[str, str] = {}
        self._seen: object = None  # What `state` was worked out from.

    def refresh(self) -> None:
        if self._party is not self.desk.store:
            self._forget()
        if self._upshot_step != self.desk.last_step:  # It has been undone, or followed.
            self.upshot = None
        if (seen := (self.desk.party, self.desk.characters)) != self._seen:
            self._seen, self.state = seen, fights.state(self.desk)
        state = self.state
        if (state.round, state.turn) != self._turn:
            self._turn, self._actor, self._target = (state.round, state.turn), "", ""
            self._luck = {}
        if any(line.against and isinstance(line.who, Foe) for line in state.rows):
            self._owed, self.xp = [], 0
        if isinstance(roll := self.roll, InitiativeRoll):
            going_on = roll.throws == throws_due(self.desk) and self.state.standing
        else:
            going_on = roll is not None and (roll.begun or self.stage == "roll")
        if not going_on:
            self.actor = self._find_actor()
            self.target = self._find_target()
            self.roll, self.refusal = None, ""
            self.stage = self._next_stage()

    @property
    def rows(self) -> list[FighterRow]:
        striking = self.stage in ("blow", "pass")
        actor = self.actor.id if self.actor and striking else ""
        if self.roll and self.roll.needs and not striking:
            actor = self.roll.needs.who
        target = self.target.id if self.target and self.stage == "blow" else self._target
        return fighter_rows(self.desk, self.state, actor, target)

    @property
    def inputs(self) -> dict[str, object]:
        """Those of the next blow, but for its target."""
        if not self.actor:
            return {}
        habits, attacks = self._habits[self.actor.id], dict(blows.attacks(self.actor))
        if habits.get("attack") not in (*attacks, OTHER):
            habits["attack"] = next(iter(attacks), OTHER)
        return habits | self._luck

    @property
    def aims_at_a_friend(self) -> bool:
        side = self.desk.scene.is_against
        return bool(self.actor and self.target and side(self.actor) == side(self.target))

    def pick_actor(self, identity: str) -> None:
        self._set_aside()
        self._actor, self._target, self._luck = identity, "", {}
        self.refresh()

    def step_actor(self, by: int) -> None:
        """Up or down the order, past the dead."""
        able = [row.who.id for row in self.rows if not row.dead or row.acts]
        if able:
            now = able.index(self.actor.id) if self.actor and self.actor.id in able else -by
            self.pick_actor(able[(now + by) % len(able)])

    def aim(self, identity: str) -> None:
        self._set_aside()
        self._target = identity
        if self.actor and isinstance(self.actor, Foe):
            self._luck = {}  # It was another target's.
        self.refresh()

    def aim_by_letter(self, letter: str) -> None:
        """Where several rows have that letter, each press goes on to the next."""
        found = [row.who.id for row in self.rows if row.letter == letter.upper()]
        if found:
            place = found.index(self._target) + 1 if self._target in found else 0
            self.aim(found[place % len(found)])

    def set_inputs(self, inputs: dict[str, object], *, lasting: bool = False) -> None:
        """Luck is for one roll; what is `lasting` is kept for the actor's later blows."""
        self.upshot = None
        if self.stage == "roll" and self.roll:
            self.roll.set_inputs(inputs)
        elif self.actor:
            self._set_aside()
            (self._habits[self.actor.id] if lasting else self._luck).update(inputs)
            self.refresh()

    def keep_secret(self, secret: bool) -> None:
        self.secret = secret

    def begin(self, parts: Parts, title: str = "") -> None:
        """Roll some other action in place of the blow."""
        self._begin(ActionRoll(self.desk, self.desk.attempt(parts), title))

    def all_foes_act(self) -> None:
        self._set_aside()
        title = tr("All foes act")
        self._begin(ActionRoll(self.desk, blows.all_foes(self.desk), title, hurried=True))

    def check_morale(self, foes: Sequence[AnyCharacter] = ()) -> None:
        if not (foes := foes or fights.morale_due(self.desk)):
            raise Refused(tr("No morale check is due. A foe's menu has one for any other time."))
        self.begin([(foe, ActionRequest("morale")) for foe in foes], tr("Morale"))

    def enter(self, typed: str = "", *, everything: bool = False) -> None:
        """Take real dice or, with none typed, roll. A question gets the advised answer."""
        if not (roll := self.roll):
            raise Refused(self.refusal or tr("There is nothing to roll just now."))
        if isinstance(roll.needs, Question):
            self.answer(roll.needs.advised)
            return
        roll.type_dice(typed) if typed.strip() else roll.roll_some(everything=everything)
        self._went_on(roll)

    def answer(self, yes: bool) -> None:
        if isinstance(roll := self.roll, ActionRoll):
            roll.answer(yes)
            self._went_on(roll)

    def take_back(self) -> None:
        """The last typed die or answer."""
        if self.roll:
            self.roll.take_back()

    def let_go(self) -> None:
        """Drop a roll or an offer. Dice that the program has shown are played out instead."""
        if self.roll and self.roll.sealed:
            self._commit(self.roll)
            return
        if self.stage == "award":
            self.xp = 0
        elif self.stage == "roll":
            del self._owed[:1]
        self.roll, self.upshot, self._luck = None, None, {}
        self.refresh()

    def play_out(self) -> None:
        """The window is closing, and a die that has been seen counts."""
        if self.roll and self.roll.begun:
            self._commit(self.roll)

    def next_turn(self) -> None:
        """Where that calls for initiative, its dice are asked for; a second press rolls them."""
        if isinstance(self.roll, InitiativeRoll):
            self._commit(self.roll)
        elif self.roll and self.roll.begun:
            raise Refused(tr("Finish this roll first, or press Esc."))
        else:
            self._begin(InitiativeRoll(self.desk))

    def end(self) -> None:
        self._set_aside()
        with self.desk.step() as draft:
            ended = fights.end(draft)
        self._forget()
        self._owed, self.xp = list(ended.offers), ended.xp
        self.refresh()

    def _set_aside(self) -> None:
        if self.roll and self.roll.sealed:
            raise Refused(tr("Finish this roll first, or press Esc."))
        self.roll = self.upshot = None

    def _begin(self, roll: Roll) -> None:
        self._set_aside()
        self.roll, self.stage = roll, "roll"
        self._went_on(roll)

    def _went_on(self, roll: Roll) -> None:
        self.upshot = None
        if not roll.needs:
            self._commit(roll)

    def _commit(self, roll: Roll) -> None:
        actor, target, struck = self.actor, self.target, self.stage == "blow"
        self.roll, self._luck = None, {}
        del self._owed[:1]
        if struck and actor and target:
            self._actor, self._target, self._last_targets[actor.id] = actor.id, "", target.id
            self._take_next_attack(actor)
        elif self.aims_at_a_friend:  # They were picked to be healed, and not to be struck next.
            self._target = ""
        try:
            self.upshot, self._upshot_step = roll.commit(secret=self.secret), self.desk.last_step
        finally:
            self.refresh()

    def _take_next_attack(self, actor: AnyCharacter) -> None:
        """A foe goes through its attacks in turn: claw, claw, bite."""
        keys, now = [key for key, _ in blows.attacks(actor)], self.inputs["attack"]
        if isinstance(actor, Foe) and isinstance(now, str) and now in keys:
            self._habits[actor.id]["attack"] = keys[(keys.index(now) + 1) % len(keys)]

    def _find_actor(self) -> AnyCharacter | None:
        listed = {line.who.id: line.who for line in self.state.rows}
        able = (who for who in listed.values() if who.hp > 0)
        return listed.get(self._actor) or listed.get(self.state.turn) or next(able, None)

    def _find_target(self) -> AnyCharacter | None:
        """Who was picked, or else struck last and still stands. Foes spread over the party."""
        if not (actor := self.actor):
            return None
        if picked := next((r.who for r in self.state.rows if r.who.id == self._target), None):
            return picked
        self._target, targets = "", blows.targets(self.desk, actor)
        again = (who for who in targets if who.id == self._last_targets.get(actor.id))
        standing = [foe.id for foe in self.desk.party.fight.standing]
        place = standing.index(actor.id) if actor.id in standing else 0
        return next(again, targets[place % len(targets)] if targets else None)

    def _next_stage(self) -> Stage:
        desk, state, picked = self.desk, self.state, self._actor or self._target
        while self._owed:
            try:
                hero, request = self._owed[0]
                attempt = desk.attempt([(desk.character(hero.id), request)])
                self.roll = ActionRoll(desk, attempt, attempt.participants[0].action.title)
                return "roll"
            except Refused:  # They have been healed meanwhile, or have left.
                del self._owed[0]
        foes = [line.who for line in state.rows if line.against]
        if self.xp or not (foes or self._target):
            return "award" if self.xp else "empty"
        if not (state.standing or self._target):
            return "won"
        if not (state.round or picked or game_of(foes[0]).fighting.blows_are_exchanged):
            self.roll = InitiativeRoll(desk) if throws_due(desk) else None
            return "roll" if self.roll else "start"
        if not (self.actor and self.target) or (self.sits_out and not picked):
            return "pass"
        self._prepare_blow(self.actor, self.target)
        return "blow"

    @property
    def sits_out(self) -> str:
        """What keeps the actor from acting, such as "Dying" or "Asleep". The GM may overrule it."""
        if not (actor := self.actor):
            return ""
        game, rules = game_of(actor), self.desk.rules
        down = game.status(actor, rules) in ("dying", "dead")
        return game.shown(actor, "status", rules) if down else blows.helpless_by(actor)

    def _prepare_blow(self, actor: AnyCharacter, target: AnyCharacter) -> None:
        inputs = self.inputs
        if inputs["attack"] == OTHER:
            del inputs["attack"]
        else:
            inputs = {key: value for key, value in inputs.items() if key not in TYPED_FIGURES}
        request = ActionRequest("strike", {**inputs, "target": target.name})
        try:
            self.roll = ActionRoll(self.desk, self.desk.attempt([(actor, request)]))
        except Refused as refused:
            self.refusal = str(refused)
            if self._luck:  # It may have been spent meanwhile.
                self._luck, self.refusal = {}, ""
                self._prepare_blow(actor, target)

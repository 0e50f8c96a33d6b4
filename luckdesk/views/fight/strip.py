"""What the strip under the order of turns says: who strikes whom, the odds, and the next key."""

from collections.abc import Collection, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from luckdesk.core.errors import Refused
from luckdesk.core.fight import Foe
from luckdesk.core.rules.attempt import Attempt
from luckdesk.core.rules.play import Question, Throw
from luckdesk.core.sheet.fields import Choice, Field, Flag, Spend, UseLuck
from luckdesk.core.words import dotted, number, together, tr, trn
from luckdesk.desk import blows, fights, foes
from luckdesk.desk.catalogue import action_for
from luckdesk.desk.view import PartyView
from luckdesk.views.fight.control import OTHER, TYPED_FIGURES, FightControl
from luckdesk.views.fight.rolls import ActionRoll

_MOST_POINTS = 10


class Pick(Struct, frozen=True):
    """An input that is chosen from a few, each with the label that stands for it."""

    key: str
    label: str
    options: Mapping[str, str]
    chosen: str
    is_luck: bool = False

    def stepped(self, by: int) -> str:
        keys = list(self.options)
        return keys[max(0, min(keys.index(self.chosen) + by, len(keys) - 1))]


class Strip(Struct, frozen=True):
    who: str
    verb: str = ""
    whom: str = ""
    attack: Pick | None = None
    figures: Mapping[str, tuple[Field, object]] = {}  # For an attack that is not on the sheet.
    luck: Pick | None = None
    extras: tuple[Pick, ...] = ()
    amounts: Mapping[str, Attempt] = {}  # The roll with each of them, for its odds.
    text: str = ""  # In place of the luck: the dice so far, a question or advice.
    refused: bool = False
    throw: Throw | None = None
    question: Question | None = None
    button: str = ""
    morale: str = ""  # The offer of a check.
    can_be_secret: bool = False


def strip_of(control: FightControl) -> Strip:
    strip = _rolling(control) if control.stage in ("blow", "roll") else _between_rolls(control)
    if control.stage in ("blow", "pass") and not (control.roll and control.roll.begun):
        groups = dict.fromkeys(foe.group for foe in fights.morale_due(control.desk))
        return replace(strip, morale=tr("Morale: {who}", who=together(groups)) if groups else "")
    return strip


def _between_rolls(control: FightControl) -> Strip:
    if control.stage == "award":
        worth = tr("The fallen foes are worth {xp} XP. Esc lets it go.", xp=number(control.xp))
        return Strip(tr("The fight is over"), text=worth, button=tr("Award XP"))
    if control.stage == "start":
        text = tr("This game rolls no initiative: the party goes first. Drag a row to change that.")
        return Strip(tr("Ready"), text=text, button=tr("Start the fight"))
    if control.stage == "won":
        text = tr("Ending it clears the foes, and the conditions that count rounds.")
        return Strip(tr("No foe is standing"), text=text, button=tr("End the fight"))
    if control.stage == "pass" and control.actor:
        why = control.sits_out.lower()
        verb = tr("is {state}", state=why) if why else tr("has nobody to strike")
        text = tr("To strike all the same, press a target's letter.")
        return Strip(control.actor.name, verb, text=text, button=tr("Next turn"))
    text = tr("Type “{example}”, paste a stat block, or pick from the bestiary.")
    text = text.format(example=foe_example(control.desk))
    return Strip(tr("No foes yet"), text=text, button=tr("Add foes"))


def foe_example(view: PartyView) -> str:
    """With the same armour, whichever way the party's game counts it."""
    fighting = foes.usual_game(view).fighting
    if not fighting.uses_armour_class:
        return "3 orcs"
    return f"3 orcs hd 1 ac {6 if fighting.low_ac_is_good else 14} 1d8"


def _rolling(control: FightControl) -> Strip:
    roll, desk = control.roll, control.desk
    needs, lucky = roll and roll.needs, roll and roll.lucky
    if control.stage == "blow" and control.actor and control.target:
        if control.actor.id == control.target.id:
            text = tr("Shift+H heals them, and Shift+D hurts them. A letter picks a target.")
            return Strip(control.actor.name, tr("is picked"), text=text, button=tr("Roll"))
        strip = _blow(control, control.actor.name, control.target.name)
    elif roll and needs:
        name = desk.character(needs.who).name if desk.scene.get(needs.who) else ""
        strip = Strip(roll.title or name, "·" * bool(roll.title), name * bool(roll.title))
    else:
        strip = Strip("")
    if not roll:
        button = tr("Type the figures") if strip.figures else tr("Roll")
        return replace(strip, text=control.refusal, refused=True, button=button)
    strip = replace(strip, text="\n".join(roll.lines), can_be_secret=isinstance(roll, ActionRoll))
    if isinstance(needs, Question):
        text = f"{dotted(*roll.lines[-2:])}\n{needs.text}".strip()
        return replace(strip, text=text, question=needs)
    if lucky:
        key = lucky.participants[0].action.luck_input()
        amounts = _amounts(lucky, key)
        strip = replace(strip, luck=_luck(lucky, key, amounts), amounts=amounts)
    if lucky and control.stage == "blow":
        strip = replace(strip, extras=tuple(_extras(lucky)))
    return replace(strip, throw=needs, button=tr("Roll"))


def _blow(control: FightControl, who: str, whom: str) -> Strip:
    assert control.actor
    fields, inputs = action_for(control.actor, "strike").inputs(), control.inputs
    verb = tr("strikes their ally") if control.aims_at_a_friend else tr("strikes")
    if "attack" not in fields or (control.roll and control.roll.begun):
        return Strip(who, verb, whom)
    options = dict(blows.attacks(control.actor))
    if isinstance(control.actor, Foe) and len(options) > 1:
        options = {n: dotted(tr("Attack {n}", n=n), dice) for n, dice in options.items()}
    options[OTHER] = tr("Something else")
    attack = Pick("attack", tr("Attack"), options, str(inputs["attack"]))
    typed = [key for key in TYPED_FIGURES if key in fields and attack.chosen == OTHER]
    figures = {key: (fields[key], inputs.get(key)) for key in typed}
    return Strip(who, verb, whom, attack=attack, figures=figures)


def _amounts(attempt: Attempt, key: str) -> dict[str, Attempt]:
    """The attempt with each amount of luck that can be paid."""
    (turn,) = attempt.participants
    if not (field := turn.action.inputs().get(key)):
        return {"0": attempt}
    found = [
        attempt.alone(replace(turn, action=turn.action.with_inputs(**{key: field.parse(str(n))})))
        for n in range(min(field.high, _MOST_POINTS) + 1 if isinstance(field, Spend) else 2)
    ]
    while found[1:] and not _can_pay(found[-1]):  # From the top, as a refusal is quick to find.
        found.pop()
    return {str(amount): each for amount, each in enumerate(found)}


def _can_pay(attempt: Attempt) -> bool:
    """Some luck falls due only on a hit, which in a roll-under game takes the lowest die."""
    try:
        attempt.check()
        attempt.advance(
            (), lambda need: need.default if isinstance(need, Question) else need.dice.lowest
        )
    except Refused:
        return False
    return True


def _luck(attempt: Attempt, key: str, amounts: Collection[str]) -> Pick:
    (turn,) = attempt.participants
    field = turn.action.inputs().get(key)
    if not field or len(amounts) < 2:
        return Pick(
            "", "", {"0": tr("To hit") if turn.action.key == "strike" else tr("Chance")}, "0"
        )
    labels = {n: trn("{n} point", "{n} points", int(n)) for n in amounts} | {"0": tr("None")}
    if isinstance(field, UseLuck):
        labels = {"0": tr("Without"), "1": tr("With Luck")}
    chosen = str(int(getattr(turn.action, key)))
    title = tr("Target's luck") if turn.action.luck_opposes else field.label
    return Pick(key, title, labels, chosen if chosen in labels else "0", is_luck=True)


def _extras(attempt: Attempt) -> Iterator[Pick]:
    """Luck on the damage, and whatever else a game lets a blow choose."""
    action = attempt.participants[0].action
    for key, field in action.inputs().items():
        if key == action.luck_input():
            continue
        if isinstance(field, Spend | UseLuck):
            if (pick := _luck(attempt, key, _amounts(attempt, key))).key:
                named = {n: tr("{luck} on damage", luck=text) for n, text in pick.options.items()}
                options = named | {"0": tr("No luck on damage")}
                yield replace(pick, label=field.label, options=options)
        elif isinstance(field, Choice):
            options = {k: f"{field.label}: {text.lower()}" for k, text in field.options.items()}
            yield Pick(key, field.label, options, getattr(action, key))
        elif isinstance(field, Flag) and len(attempt.scene.fight.standing) > 1:
            options = {"0": tr("One at a time"), "1": field.label}
            yield Pick(key, field.label, options, str(int(getattr(action, key))))


def inputs_for(control: FightControl, pick: Pick, option: str) -> dict[str, object]:
    lucky = control.roll and control.roll.lucky
    if pick.is_luck and lucky:
        return {pick.key: lucky.participants[0].action.inputs()[pick.key].parse(option)}
    return {pick.key: option}

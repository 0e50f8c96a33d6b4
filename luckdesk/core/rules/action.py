"""Actions: a frozen class whose annotated fields are its inputs, with a method that is its rule."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, Self, dataclass_transform

from luckdesk.core.character import Character, State
from luckdesk.core.errors import Refused
from luckdesk.core.rules import verdicts
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.rules.play import Play, Suffered
from luckdesk.core.rules.scene import Scene
from luckdesk.core.sheet.fields import Field, Spend, UseLuck, declared_fields
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import either, quoted, tr

# Sorts actions into menus, and their entries for the journal's filter.
Category = Literal["roll", "luck", "health", "time", "award", "advance", "other", "note"]


class Result(Generic[State]):
    """The character afterwards, and what the action gives.

    `carry` holds inputs for the roll that this one leads on to, such as a critical's multiplier.
    """

    __slots__ = ("carry", "gives", "hero", "total", "verdict")

    def __init__(
        self,
        hero: Character[State],
        verdict: str = "",
        *,
        total: int | None = None,
        carry: Mapping[str, object] | None = None,
        **gives: int | bool | str,
    ) -> None:
        self.hero, self.verdict, self.total, self.carry = hero, verdict, total, carry or {}
        self.gives: dict[str, int | bool | str] = {"verdict": verdict} if verdict else {}
        if total is not None:
            self.gives["total"] = total
        self.gives.update(gives)

    @property
    def passed(self) -> bool:
        return verdicts.mood(self.verdict) == "good"


# Not a real dataclass: making a hundred of those would slow every start.
@dataclass_transform(kw_only_default=True, frozen_default=True)
class Action(Generic[State]):
    key: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]  # A sentence for tooltips and lists.
    category: ClassVar[Category] = "roll"
    words: ClassVar[Mapping[str, str]] = {}  # The game's own words for verdicts.
    total_label: ClassVar[str] = tr("Total")
    charted: ClassVar[tuple[str, str] | None] = None  # What it gives that is worth a chart; title.
    judged_by_total: ClassVar[bool] = False  # Luck changes the total, though there is a verdict.
    for_the_dead: ClassVar[bool] = False
    joint: ClassVar[bool] = False  # Those who take it together bear on each other's dice.
    paid_late: ClassVar[bool] = False  # Some of its cost falls due only after a die.
    luck_opposes: ClassVar[bool] = False  # Its luck is somebody else's, who wants it to fail.
    about: ClassVar[str] = ""  # The input that says what it is for.
    leads_to: ClassVar[str] = ""  # The action that a success offers next.
    among_several: ClassVar["type[Contest[Any]] | None"] = None  # What it is for more than one.
    # Free text to pick after a success, which is journalled as a note.
    aftermath: ClassVar[tuple[str, ...]] = ()

    def __init__(self, **inputs: object) -> None:
        self.__dict__.update(inputs)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(name)

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        """The rule. It raises `Refused` before any die, or not at all."""
        raise NotImplementedError

    def barred(self, hero: Character[State], rules: Rules) -> str:
        """Why this kind of character can never do this, if so. `all` passes over them."""
        return ""

    def lapses(self, hero: Character[State], play: Play) -> bool:
        """Whether what others have just done in the same attempt leaves nothing to do."""
        return False

    def deciding(self) -> Self:
        """The action without the dice that come after its verdict, which odds need not count."""
        return self

    def opponent(self, hero: Character[State], scene: Scene) -> AnyCharacter | None:
        """Whom it is aimed at, if anyone."""
        return None

    def payer(self, hero: Character[State], scene: Scene) -> AnyCharacter:
        """Whose luck it spends."""
        return hero

    def goes_on(self, hero: Character[State], scene: Scene) -> bool:
        """Whether the same again is the next thing to do, for the character as this left them."""
        return False

    def days_passed(self) -> int:
        """How far this moves the party's day count, when the whole party takes it."""
        return 0

    def subject(self) -> str:
        """What this is for, where the inputs say so."""
        return str(getattr(self, self.about)) if self.about else ""

    @classmethod
    def inputs(cls) -> dict[str, Field]:
        return declared_fields(cls)

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return {key: getattr(cls, key) for key in cls.inputs() if hasattr(cls, key)}

    @classmethod
    def likeliest(cls, hero: Character[State]) -> dict[str, object]:
        """Inputs that this character could take it with, if any could, where only some will do."""
        return {}

    @classmethod
    def luck_inputs(cls) -> list[str]:
        """The keys of the inputs that bring luck, if it can go without. The roll's own is first."""
        return [
            key
            for key, field in cls.inputs().items()
            if isinstance(field, UseLuck) or (isinstance(field, Spend) and field.low == 0)
        ]

    @classmethod
    def luck_input(cls) -> str:
        return next(iter(cls.luck_inputs()), "")

    @classmethod
    def word(cls, verdict: str) -> str:
        return cls.words.get(verdict) or verdicts.word(verdict)

    @classmethod
    def from_typed(cls, typed: Mapping[str, object]) -> Self:
        """The action with those of `typed` that are its inputs."""
        values = cls.defaults()
        for key, field in cls.inputs().items():
            if key in typed:
                values[key] = field.parse(typed[key])
            elif key not in values:
                raise Refused(
                    tr(
                        "{action} needs {key}, which is {allowed}.",
                        action=cls.title,
                        key=key,
                        allowed=field.describe(),
                    )
                )
        return cls(**values)

    def with_inputs(self, **inputs: object) -> Self:
        return type(self)(**{**self.__dict__, **inputs})

    def without_luck(self) -> Self:
        key = self.luck_input()
        return self.with_inputs(**{key: self.inputs()[key].parse("0")}) if key else self


class Contest(Action[State]):
    """An action that its characters resolve together."""

    joint = True
    fewest: ClassVar[int] = 1
    independent: ClassVar[bool] = False  # Each one's result is as it would be alone.

    def resolve(self, heroes: Sequence[Character[State]], play: Play) -> list[Result[State]]:
        """The rule. It sets `play.who` before each character's dice."""
        raise NotImplementedError

    def for_the_others(self) -> Self:
        """The contest as it is for all but its first character, who may have special inputs."""
        return self

    def party_verdict(self, results: Sequence[Result[State]]) -> str:
        return ""

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        return self.resolve([hero], play)[0]


def inflict(play: Play, who: AnyCharacter, action: Action[Any]) -> Result[Any]:
    """Have somebody else take an action in the middle of one's own, with their own questions."""
    actor, subject, first = play.who, play.subject, len(play.met)
    play.who, play.subject = who.id, ""
    result = action.run(play.scene.now(who), play)
    play.who, play.subject = actor, subject
    play.scene = play.scene.put(result.hero)
    play.suffered.append(Suffered(who.id, action, play.met[first:]))
    return result


def refuse_unknown_inputs(
    actions: Sequence[type[Action[Any]]], typed: Mapping[str, object]
) -> None:
    """Refuse an input that none of `actions` has."""
    known = dict.fromkeys(key for action in actions for key in action.inputs())
    for key in typed:
        if key not in known:
            title = actions[0].title
            if not known:
                raise Refused(tr("{action} takes no inputs.", action=title))
            raise Refused(
                tr(
                    "{action} has no input {typed}: use {known}.",
                    action=title,
                    typed=quoted(key),
                    known=either(known),
                )
            )

"""A character's values, by the keys that `show` and `set` use."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from luckdesk.core.character import Character
from luckdesk.core.rules.house_rules import Rules
from luckdesk.core.sheet.fields import Field, declared_fields

AnyCharacter = Character[Any]
Writer = Callable[[AnyCharacter, Any], AnyCharacter]


class Value(Struct, frozen=True):
    """One named value. Without `write` it is derived, and cannot be set."""

    key: str
    field: Field
    read: Callable[[AnyCharacter, Rules], Any]
    write: Writer | None = None


def of_state(key: str, field: Field, write: Writer | None = None) -> Value:
    """A value that is a property of the game's state."""
    return Value(key, field, lambda hero, _rules: getattr(hero.state, key), write)


def stored_values(owner: type[Struct]) -> Iterator[Value]:
    """A value for each annotated field of `Character`, or of a game's state."""
    keys = dict(zip(owner.__struct_fields__, owner.__struct_encode_fields__, strict=True))
    for attribute, field in declared_fields(owner).items():
        yield _stored(keys[attribute], field, attribute, common=owner is Character)


def _stored(key: str, field: Field, attribute: str, *, common: bool) -> Value:
    def read(hero: AnyCharacter, _rules: Rules) -> Any:
        return getattr(hero if common else hero.state, attribute)

    def write(hero: AnyCharacter, value: object) -> AnyCharacter:
        return (hero.but if common else hero.having)(**{attribute: value})

    return Value(key, field, read, write)

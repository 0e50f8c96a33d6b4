"""A character's values, by the keys that `show` and `set` use."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from luckdesk.core.character import Character
from luckdesk.core.fields import Field, declared_fields
from luckdesk.core.house_rules import Rules

Hero = Character[Any]


class Value(Struct, frozen=True):
    """One named value. Without `write` it is derived, and cannot be set."""

    key: str
    field: Field
    read: Callable[[Hero, Rules], Any]
    write: Callable[[Hero, Any], Hero] | None = None


def stored_values(owner: type[Struct]) -> Iterator[Value]:
    """A value for each annotated field of `Character`, or of a game's state."""
    keys = dict(zip(owner.__struct_fields__, owner.__struct_encode_fields__, strict=True))
    for attribute, field in declared_fields(owner).items():
        yield _stored(keys[attribute], field, attribute, common=owner is Character)


def _stored(key: str, field: Field, attribute: str, *, common: bool) -> Value:
    def read(hero: Hero, _rules: Rules) -> Any:
        return getattr(hero if common else hero.state, attribute)

    def write(hero: Hero, value: object) -> Hero:
        return (hero.but if common else hero.having)(**{attribute: value})

    return Value(key, field, read, write)

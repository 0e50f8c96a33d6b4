"""A party: who is in it, what day it is, and how it plays."""

from msgspec import Struct


class Party(Struct, frozen=True, kw_only=True):
    name: str
    day: int = 1
    members: tuple[str, ...] = ()  # Character ids, in the order shown.
    rules: dict[str, bool | int | str] = {}  # Only the house rules that have been set.

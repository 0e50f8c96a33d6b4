"""Putting things in the pack and taking them out, in any game."""

import re
from typing import Annotated, Any

from msgspec.structs import replace

from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Number, Text, declared_fields
from luckdesk.core.sheet.values import AnyCharacter
from luckdesk.core.words import folded, number, quoted, tr


class _Packing(Action[Any]):
    category = "other"

    item: Annotated[str, Text(tr("Item"), needed=True)]
    count: Annotated[int, Number(tr("How many"), 1)] = 1

    def subject(self) -> str:
        return f"{number(self.count)} {self.item}" if self.count > 1 else self.item

    def place_in(self, hero: AnyCharacter) -> int | None:
        """The line of that name, whether either is written as one or as several."""
        names = [_singular(folded(row.name)) for row in hero.state.gear]
        wanted = _singular(folded(self.item))
        return names.index(wanted) if wanted in names else None


class Get(_Packing):
    key, title = "get", tr("Get")
    summary = tr("Puts something in the pack.")

    def run(self, hero: AnyCharacter, play: Play) -> Result[Any]:
        gear = list(hero.state.gear)
        if (place := self.place_in(hero)) is None:
            name = _singular(self.item) if self.count > 1 else self.item
            line = {"name": name[0].upper() + name[1:], "quantity": self.count}
            gear += declared_fields(type(hero.state))["gear"].parse([line])
        else:
            gear[place] = replace(gear[place], quantity=gear[place].quantity + self.count)
        return Result(hero.having(gear=tuple(gear)))


class Drop(_Packing):
    key, title = "drop", tr("Drop")
    summary = tr("Takes something out of the pack. A word of its name is enough.")

    def run(self, hero: AnyCharacter, play: Play) -> Result[Any]:
        gear, word = list(hero.state.gear), f" {_singular(folded(self.item))}"
        near = [place for place, row in enumerate(gear) if word in f" {folded(row.name)}"]
        if (place := self.place_in(hero)) is None:
            if len(near) != 1:
                lack = tr(
                    "{name} has no one thing called {item}.", name=hero.name, item=quoted(self.item)
                )
                raise Refused(lack)
            place = near[0]
        held = gear[place]
        if held.quantity < self.count:
            raise Refused(tr("{name} has only {n} of that.", name=hero.name, n=held.quantity))
        left = held.quantity - self.count
        gear[place : place + 1] = [replace(held, quantity=left)] if left else []
        return Result(hero.having(gear=tuple(gear)))


def _singular(name: str) -> str:
    return re.sub(r"(?<=ch|sh|ss)es$|(?<=ox)es$|(?<=[^s\s])s$", "", name)

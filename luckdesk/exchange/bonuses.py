"""What race, class, feats and items add to a character whose file has no totals."""

import re
from collections import defaultdict
from functools import cache
from typing import Any

from luckdesk.core.resources import toml_resource
from luckdesk.core.words import quoted
from luckdesk.exchange import formulas
from luckdesk.exchange.found import Found
from luckdesk.exchange.headers import bare, label_of
from luckdesk.games.common.arms import magic


class Bonuses:
    """Of several bonuses of one kind only the best counts. Those of no kind add up."""

    def __init__(self, found: Found, *editions: str) -> None:
        """`editions` are tables of `bonuses.toml`, each of which overrules those before it."""
        self.found, self._known = found, _known(editions)
        self._formulas: defaultdict[str, list[tuple[str, str, str]]] = defaultdict(list)
        self._amounts: defaultdict[str, dict[str, int]] = defaultdict(dict)

    def add(self, target: str, formula: object, kind: str = "", source: str = "") -> None:
        self._formulas[bare(target)].append((str(formula or 0), kind, source))

    def add_known(self, name: str, n: int = 0, chosen: str = "") -> bool:
        """What the rules give for a race, class, feat or item. False if we do not know of it."""
        effects = self._known.get(bare(re.sub(r"\+[0-9]", "", name)))
        if effects is None:
            return False
        for target, formula in effects.items():
            if target != "kind":
                amount = str(formula).replace("@n", str(n or magic(name)[1]))
                self.add(chosen if target == "chosen" else target, amount, effects.get("kind", ""))
        return True

    def of(self, *targets: str) -> int:
        """Formulas are worked out when first asked for, so ask for the scores first."""
        best: dict[str, int] = {}
        for label, target in zip(targets, map(bare, targets), strict=True):
            for formula, kind, source in self._formulas.pop(target, ()):
                with self.found.working_out(f"{label_of(label)} ({quoted(source)[1:-1]})"):
                    amount = formulas.total(formula, self.found.meaning)
                    _stack(self._amounts[target], kind if amount > 0 else "", amount)
            for kind, amount in self._amounts[target].items():
                _stack(best, kind, amount)
        return sum(best.values())

    def of_kinds(self, target: str, *kinds: str) -> int:
        """A part of what `of` has given."""
        return sum(self._amounts[bare(target)].get(kind, 0) for kind in kinds)


def _stack(amounts: dict[str, int], kind: str, amount: int) -> None:
    before = amounts.get(kind, 0)
    amounts[kind] = max(before, amount) if kind else before + amount


@cache
def _known(editions: tuple[str, ...]) -> dict[str, dict[str, Any]]:
    tables = toml_resource("import", "bonuses.toml")
    return {bare(name): each for key in editions for name, each in tables.get(key, {}).items()}

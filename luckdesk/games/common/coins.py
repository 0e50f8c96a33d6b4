"""A purse of coins, which makes its own change."""

import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Struct

from luckdesk.core.character import Character, State
from luckdesk.core.dice import plain_digits
from luckdesk.core.errors import Refused
from luckdesk.core.rules.action import Action, Result
from luckdesk.core.rules.play import Play
from luckdesk.core.sheet.fields import Field, Number
from luckdesk.core.words import number, together, tr

RATES = {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}  # In copper, as AD&D has them.
LATER_RATES = {**RATES, "pp": 1_000}  # From the third edition on.
COINS = tuple(RATES)
Coins = Mapping[str, int]

_MOST = 999_999_999
_METALS = dict(zip(("platinum", "gold", "electrum", "silver", "copper"), COINS, strict=True))
_WORDS = {"": "gp"} | {
    word: coin for metal, coin in _METALS.items() for word in (metal, f"{metal}s", coin, coin[0])
}
_HEAP = (
    r"(?a)(\d{1,3}(?:,\d{3}){1,2}(?!\d)|\d{1,9}(?!\d))(\.\d\d?(?!\d))? ?(?!and\b)([a-z]*+)\.?"
    r"(?: (?:pieces?|coins?))?(?: ?[,;+] ?| and | )?"
)


class Purse(Struct, frozen=True):
    pp: Annotated[int, Number(tr("Platinum"), 0, _MOST)] = 0
    gp: Annotated[int, Number(tr("Gold"), 0, _MOST)] = 0
    ep: Annotated[int, Number(tr("Electrum"), 0, _MOST)] = 0
    sp: Annotated[int, Number(tr("Silver"), 0, _MOST)] = 0
    cp: Annotated[int, Number(tr("Copper"), 0, _MOST)] = 0


class Money(Field):
    """Coins as people write them, kept as tidy text: `3 gp 5 sp`. A bare number is gold."""

    def parse(self, typed: object) -> str:
        return written(self.coins(typed))

    def coins(self, typed: object) -> Counter[str]:
        text, coins, position = (
            " ".join(plain_digits(str(typed)).lower().split()),
            Counter[str](),
            0,
        )
        while position < len(text) or not text:
            heap = re.compile(_HEAP).match(text, position) if len(text) <= 200 else None
            if not heap or heap[3] not in _WORDS or (not heap[3] and heap[0] != text):
                raise self.refusal(typed)
            coin, position = _WORDS[heap[3]], heap.end()
            coins[coin] += int(heap[1].replace(",", ""))
            part = Fraction(heap[2] or 0) * RATES[coin]
            if part and (coin == "pp" or part.denominator > 1):  # Platinum's worth varies by game.
                raise self.refusal(typed)
            coins += _fewest(int(part))
        return coins

    def describe(self) -> str:
        return tr("coins, such as 3 gp 5 sp")


AMOUNT = Money(tr("Amount"), hint=tr("Such as 3 gp 5 sp"), start="")


def written(coins: Coins) -> str:
    return " ".join(f"{number(coins[coin])} {coin}" for coin in COINS if coins.get(coin)) or "0 gp"


def paid(purse: Coins, price: Coins, rates: Coins) -> tuple[Counter[str], Counter[str]] | None:
    """What is handed over and the change; None if the purse is short."""
    given = Counter({coin: min(purse[coin], price.get(coin, 0)) for coin in rates})
    owed = sum(rates[coin] * (count - given[coin]) for coin, count in price.items())
    for coin in sorted(rates, key=rates.__getitem__):
        more = max(0, min(purse[coin] - given[coin], -(-owed // rates[coin])))
        given[coin] += more
        owed -= more * rates[coin]
    return None if owed > 0 else (given, _fewest(-owed))


def _fewest(copper: int) -> Counter[str]:
    return Counter(gp=copper // 100, sp=copper // 10 % 10, cp=copper % 10)


def purse_of(hero: Character[Any]) -> Counter[str]:
    if isinstance(hero.state, Purse):
        return Counter({coin: getattr(hero.state, coin) for coin in COINS})
    return Counter(gp=hero.state.gold)


def _with_purse(hero: Character[State], coins: Counter[str]) -> Character[State]:
    if isinstance(hero.state, Purse):
        return hero.having(**{coin: coins[coin] for coin in COINS})
    return hero.having(gold=coins["gp"])


class Earn(Action[State]):
    """For a state that is a `Purse`, or that has only `gold`."""

    key, title, category = "earn", tr("Earn coins"), "other"
    summary = tr("Adds coins to the purse.")
    about = "amount"

    amount: Annotated[str, AMOUNT]

    def coins(self, hero: Character[State], play: Play) -> Counter[str]:
        coins, known = AMOUNT.coins(self.amount), play.scene.game_of(hero).coins
        if coins.keys() - known.keys():
            raise Refused(
                tr("{name}'s game counts only {coins}.", name=hero.name, coins=together(known))
            )
        return coins

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        return Result(_with_purse(hero, purse_of(hero) + self.coins(hero, play)))


class Pay(Earn[State]):
    key, title = "pay", tr("Pay")
    summary = tr("Pays with the coins named, then the smallest others, and takes the change.")

    @classmethod
    def likeliest(cls, hero: Character[State]) -> dict[str, object]:
        return {"amount": "1 cp"} if isinstance(hero.state, Purse) else {}

    def run(self, hero: Character[State], play: Play) -> Result[State]:
        purse, rates = purse_of(hero), play.scene.game_of(hero).coins
        if (deal := paid(purse, self.coins(hero, play), rates)) is None:
            raise Refused(tr("{name} has only {coins}.", name=hero.name, coins=written(purse)))
        given, change = deal
        play.say(tr("Paid"), result=written(given))
        if change.total():
            play.say(tr("Change"), result=written(change))
        return Result(_with_purse(hero, purse - given + change))


ACTIONS = (Earn, Pay)

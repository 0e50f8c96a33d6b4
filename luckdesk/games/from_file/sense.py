"""Whether a rule's parts make sense together, and what they leave unsaid."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from luckdesk.core.character import Character
from luckdesk.core.dice import Dice
from luckdesk.core.errors import Refused
from luckdesk.core.sheet.fields import Number
from luckdesk.core.sheet.values import stored_values
from luckdesk.core.words import either, folded, quoted, suggesting, tr, unaccented
from luckdesk.games.built_in import GAMES
from luckdesk.games.common.coins import COINS
from luckdesk.games.from_file import sums
from luckdesk.games.from_file.vocabulary import LISTS, Pool, RuleFile

Place = tuple[str | int, ...]
AnyPart = TypeVar("AnyPart", bound=Struct)

START, MOST = "start", "most"
_OWN_GAME_ONLY = ("sheet", "score", "roll", "natural", "grade", "difficulty", "test")
_TAKEN = {
    *(value.key for value in stored_values(Character)),
    *(*COINS, *LISTS),
    *("game", "file", "status", "xp_next", "problems", START, MOST, *sums.FUNCTIONS),
}
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Mistake(Refused):
    """`place` is the way to the key at fault, such as ("spend", 1, "adds")."""

    def __init__(self, reason: str, place: Place = (), line: int = 0) -> None:
        super().__init__(tr("Line {n}: {reason}", n=line, reason=reason) if line else reason)
        self.reason, self.place, self.line = reason, place, line


def slug(name: str, otherwise: str) -> str:
    """A name as a key."""
    key = "_".join(re.findall("[a-z0-9]+", unaccented(name)))[:30]
    return key if re.match("[a-z]", key) else otherwise


def plain_dice(written: str) -> Dice:
    """One group of dice, with nothing added."""
    node = sums.parse(written)
    if not isinstance(node, Dice) or not sums.is_one_roll(node):
        raise Refused(
            tr(
                "{typed} must be up to ten plain dice, like d20 or 2d6, of {n} at most.",
                typed=quoted(written),
                n=sums.HIGHEST_ROLL,
            )
        )
    return node


def settled(rule: RuleFile) -> RuleFile:
    """The rule with its id and every key filled in, and pools named by key. Raises Mistake."""
    _check_texts(rule, ())
    _need(rule.title.strip(), tr("A rule needs a title."), "title")
    _need(rule.pool, tr("A rule needs a pool, in a table headed [[pool]]."))
    identity = rule.adds_to or rule.id or slug(rule.title, "own_rule")
    if rule.adds_to:
        _check_addition(rule)
    else:
        taken = tr("{id} is the id of a built-in game. To add to it, use adds_to.", id=identity)
        _need(identity not in (*GAMES, "common"), taken, "id" if rule.id else "title")
    rule = replace(rule, id=identity, **_keyed(rule))
    rule = replace(
        rule,
        **{
            table: tuple(
                _pooled(rule, part, table, n) for n, part in enumerate(getattr(rule, table))
            )
            for table in ("test", "spend", "gain")
        },
        way_out=rule.way_out and _pooled(rule, rule.way_out, "way_out"),
    )
    _check_roll(rule)
    _check_sums(rule)
    return rule


def _need(holds: object, reason: str, *place: str | int) -> None:
    if not holds:
        raise Mistake(reason, place)


@contextmanager
def _at(*place: str | int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Mistake(str(refusal), place) from None


def _check_texts(part: object, place: Place) -> None:
    if isinstance(part, str):
        text = part.replace("\n", "") if place == ("notes",) else part
        _need(not _UNSEEN.search(text), tr("This must be plain text, on one line."), *place)
    elif isinstance(part, Struct | tuple):
        for step, inner in asdict(part).items() if isinstance(part, Struct) else enumerate(part):
            _check_texts(inner, (*place, step))


def _check_addition(rule: RuleFile) -> None:
    known = tr("A rule can add to {known}.", known=either(GAMES))
    _need(rule.adds_to in GAMES, known, "adds_to")
    bare, own = RuleFile(title=""), tr("An addition uses its game's own sheet and rolls.")
    for table in _OWN_GAME_ONLY:
        _need(getattr(rule, table) == getattr(bare, table), own, table)
    for n, spend in enumerate(rule.spend):
        _need(spend.effect != "grade", tr("An addition cannot move a grade."), "spend", n, "effect")


def _keyed(rule: RuleFile) -> dict[str, Any]:
    taken = _TAKEN | set(GAMES[rule.adds_to].values if rule.adds_to else ())
    keyed: dict[str, list[Any]] = {"score": [], "pool": []}
    for table, parts in keyed.items():
        for n, part in enumerate(getattr(rule, table)):
            _need(part.name.strip(), tr("The name cannot be empty."), table, n, "name")
            key = part.key or slug(part.name, f"{table}_{n + 1}")
            keys = {key, *(f"{key}_{ending}" for ending in ("max", "mod"))}
            free = not keys & taken and not re.fullmatch(r"d\d.*", key)
            reason = tr("{key} means something else. Give it another key.", key=quoted(key))
            _need(free, reason, table, n, "key" if part.key else "name")
            taken |= keys
            parts.append(replace(part, key=key))
    return {table: tuple(parts) for table, parts in keyed.items()}


def _pooled(rule: RuleFile, part: AnyPart, *place: str | int) -> AnyPart:
    keys = {folded(name): pool.key for pool in rule.pool for name in (pool.name, pool.key)}
    found = {"pool": rule.pool[0].key}
    for key in ("pool", "passes_to"):
        if named := getattr(part, key, ""):
            known = either(pool.name for pool in rule.pool)
            lack = tr("There is no pool {typed}: use {known}.", typed=quoted(named), known=known)
            _need(folded(named) in keys, lack, *place, key)
            found[key] = keys[folded(named)]
    return replace(part, **found)


def _check_roll(rule: RuleFile) -> None:
    with _at("roll", "dice"):
        rolled = plain_dice(rule.roll.dice)
    for n, natural in enumerate(rule.natural):
        with _at("natural", n, "face"):
            rolled.read(natural.face)
        with _at("natural", n, "up_to"):
            Number("up_to", natural.face, rolled.highest).parse(natural.up_to or natural.face)
    for n, grade in enumerate(rule.grade):
        plain = grade.result in ("success", "failure")
        wanted = tr("A grade has a margin or a share. Success and failure only take a name.")
        _need(bool(grade.margin) + bool(grade.share) == (not plain), wanted, "grade", n)
    only = tr("Difficulties are for a roll under a score.")
    _need(rule.roll.goal == "under" or not rule.difficulty, only, "difficulty")
    for n, test in enumerate(rule.test):
        with _at("test", n, "dice"):
            plain_dice(test.dice)
        first = all(other.pool != test.pool for other in rule.test[:n])
        _need(first, tr("A pool has only one test."), "test", n)
    for n, method in enumerate(rule.sheet.methods):
        with _at("sheet", "methods", n):
            plain_dice(method)
    for n, gain in enumerate(rule.gain):
        with _at("gain", n, "if_beaten_by"):
            gain.if_beaten_by and plain_dice(gain.if_beaten_by)


def _check_sums(rule: RuleFile) -> None:
    """A sum may use only what is known before it, so none can go round in a loop."""
    coded = GAMES[rule.adds_to].values.items() if rule.adds_to else ()
    known = ["level", *(key for key, value in coded if isinstance(value.field, Number))]
    scores = [name for score in rule.score for name in (score.key, f"{score.key}_mod")]
    pools = [name for pool in rule.pool for name in (pool.key, f"{pool.key}_max")]
    every = {*known, *scores, *pools, "hp", "hp_max", START, MOST}

    def check(written: int | str, may_use: Collection[str], *place: str | int) -> None:
        with _at(*place):
            for name in sums.names_in(written):
                if name not in may_use:
                    raise _unusable(name, may_use, loops=name in every)

    for n, score in enumerate(rule.score):
        check(score.start, known, "score", n, "start")
        known += scores[2 * n : 2 * n + 2]
    check(rule.sheet.hit_points, known, "sheet", "hit_points")
    for n, pool in enumerate(rule.pool):
        _check_pool(pool, n)
        earlier = (other.key for other in rule.pool[:n] if other.owner == "character")
        own = [*known, *earlier] if pool.owner == "character" else []
        if pool.most not in ("", START):
            check(pool.most, own, "pool", n, "most")
        check(pool.start, [*own, MOST] if pool.most not in ("", START) else own, "pool", n, "start")
    known += [*pools, "hp", "hp_max"]
    for n, pool in enumerate(rule.pool):
        check(pool.resets_to, known, "pool", n, "resets_to")
    for n, spend in enumerate(rule.spend):
        check(spend.adds, known, "spend", n, "adds")
        plain = tr("A spend adds a number, or one small roll, like 1d6 + 1.")
        _need(sums.is_one_roll(sums.parse(spend.adds)), plain, "spend", n, "adds")
    for n, gain in enumerate(rule.gain):
        check(gain.amount, known, "gain", n, "amount")
        endless = gain.how == "full" and any(p.key == gain.pool and p.most == "" for p in rule.pool)
        _need(not endless, tr("A pool with no maximum is never full."), "gain", n, "how")
    if rule.way_out:
        check(rule.way_out.hit_points, known, "way_out", "hit_points")


def _check_pool(pool: Pool, n: int) -> None:
    with _at("pool", n, "most"):
        if pool.most != "" and sums.has_dice(sums.parse(pool.most)):
            raise Refused(tr('To roll a maximum, roll the start, and make the most "start".'))
    with _at("pool", n, "start"):
        if pool.owner != "character" and sums.has_dice(sums.parse(pool.start)):
            raise Refused(tr("A shared pool starts at a number. A gain can roll it afresh."))


def _unusable(name: str, known: Collection[str], *, loops: bool) -> Refused:
    if loops:
        return Refused(
            tr("{name} cannot be used here: it is not known yet, or would loop.", name=quoted(name))
        )
    lack = tr("There is no value called {name}.", name=quoted(name))
    return Refused(suggesting(lack, name, {key: key for key in known}))

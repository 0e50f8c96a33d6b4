"""Foundry VTT's actors. `foundry.toml` has what a game system stores, and its module the rest."""

from luckdesk.core.words import quoted, tr
from luckdesk.exchange.found import Found
from luckdesk.exchange.foundry import dcc, dnd5e, ose, shadowdark, third_edition
from luckdesk.exchange.foundry.actor import LAYOUTS, Actor, body_of
from luckdesk.exchange.loose import Json, dig, objects, text

_SYSTEMS = {"dnd5e": dnd5e, "pf1": third_edition, "dcc": dcc, "shadowdark": shadowdark, "ose": ose}
_PEOPLE = ("character", "npc", "player", "monster", "")


def recognises(actor: Json) -> bool:
    """Any system's actor, so that one of another system can be refused as what it is."""
    has_token = "prototypeToken" in actor or "token" in actor
    return "name" in actor and bool(_shaped(actor) or (has_token and body_of(actor)))


def read(actor: Json) -> Found:
    system = text(actor, "flags.exportSource.system", "_stats.systemId") or _shaped(actor)
    layout = "pf1" if system == "D35E" else system
    if layout not in _SYSTEMS:
        fault = tr(
            "It is a Foundry VTT actor of a system that Luckdesk does not read: {system}.",
            system=quoted(system) if system else tr("it is not named"),
        )
    elif (kind := text(actor, "type")).lower() not in _PEOPLE:
        fault = tr("It is a Foundry VTT actor of the type {type}.", type=quoted(kind))
    else:
        one = Actor(actor, system)
        _SYSTEMS[layout].work_out(one, found := one.stored(LAYOUTS[layout]))
        return found
    return Found(values={"name": text(actor, "name")}, foreign=fault)


def _shaped(actor: Json) -> str:
    body = body_of(actor)
    if any(
        "bab" in body_of(item) for item in objects(actor.get("items"))
    ):  # A class's base attack.
        return "pf1"
    held = {key: [dig(body, mark) for mark in each["marks"]] for key, each in LAYOUTS.items()}
    return next((key for key, marks in held.items() if None not in marks), "")

"""Foundry's system for Old-School Essentials."""

from functools import partial

from luckdesk.exchange import formulas
from luckdesk.exchange.figures import old_school_bonus
from luckdesk.exchange.found import OLD_SAVES, Found
from luckdesk.exchange.foundry.actor import Actor, Item
from luckdesk.exchange.loose import dig

_SAVES = ("death", "wand", "paralysis", "breath", "spell")


def work_out(actor: Actor, found: Found) -> None:
    found.give(ac=_armour_class(actor, "ac", 9, -1))
    found.other_ac = _armour_class(actor, "aac", 10, 1)
    found.give_languages(actor.words("languages.value"))
    for key, name in zip(_SAVES, OLD_SAVES.values(), strict=True):
        if target := actor.whole(f"saves.{key}.value"):
            found.add("saves", name, target=target)
    actor.give_attacks(found, partial(_give_attack, actor, found))


def _bonus(actor: Actor, key: str) -> int:
    return old_school_bonus(actor.whole(f"scores.{key}.value"))


def _armour_class(actor: Actor, key: str, unarmoured: int, better: int) -> int | None:
    """Only a monster's is stored."""
    if actor.is_npc:
        return actor.whole(f"{key}.value")
    worn = {
        item.text("type") == "shield": item.whole(f"{key}.value") or 0
        for item in reversed(actor.having("armor"))
        if item.equipped
    }
    others = worn.get(True, 0) + _bonus(actor, "dex") + (actor.whole(f"{key}.mod") or 0)
    return worn.get(False, unarmoured) + better * others


def _give_attack(actor: Actor, found: Found, weapon: Item) -> None:
    own, melee = weapon.whole("bonus") or 0, weapon.body.get("melee") is not False
    way, ability = ("melee", "str") if melee else ("missile", "dex")
    bonus = _bonus(actor, ability) + (actor.whole(f"thac0.mod.{way}") or 0)
    extra = bonus * melee + (0 if dig(actor.body, "config.ignoreBonusDamage") else own)
    damage = formulas.damage(dice, extra) if (dice := weapon.text("damage")) else ""
    found.add("attacks", weapon.name, bonus=bonus + own, damage=damage)

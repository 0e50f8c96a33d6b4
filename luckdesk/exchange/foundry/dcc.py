"""Foundry's system for Dungeon Crawl Classics."""

from functools import partial

from luckdesk.core.words import tr
from luckdesk.exchange import formulas, headers
from luckdesk.exchange.figures import old_school_bonus
from luckdesk.exchange.found import Found
from luckdesk.exchange.foundry.actor import Actor, Item
from luckdesk.exchange.loose import dig

_SAVES = {"frt": ("fort", "sta"), "ref": ("ref", "agl"), "wil": ("will", "per")}
_ALIGNMENTS = {"l": "Lawful", "n": "Neutral", "c": "Chaotic"}


def work_out(actor: Actor, found: Found) -> None:
    found.give(ac=_armour_class(actor), alignment=_ALIGNMENTS.get(actor.text("details.alignment")))
    for own, (key, ability) in _SAVES.items():
        if (bonus := _save(actor, own, ability)) is not None:
            found.add("saves", headers.SAVES[key], bonus=bonus)
    actor.give_attacks(found, partial(_give_attack, actor, found))
    if actor.body.get("skills"):
        found.left_out.append(tr("Class skills"))


def _worked_out(actor: Actor, setting: str) -> bool:
    """Then the stored figure is whatever it was when it was last typed."""
    return not actor.is_npc and dig(actor.body, f"config.{setting}") is True


def _bonus(actor: Actor, ability: str) -> int:
    return old_school_bonus(actor.whole(f"abilities.{ability}.value"))


def _armour_class(actor: Actor) -> int | None:
    if not _worked_out(actor, "computeAC"):
        return actor.whole("attributes.ac.value")
    worn = sum(item.whole("acBonus") or 0 for item in actor.having("armor") if item.equipped)
    other = actor.whole("attributes.ac.otherMod") or 0
    return 10 + _bonus(actor, actor.text("config.baseACAbility")) + worn + other


def _save(actor: Actor, key: str, ability: str) -> int | None:
    if not _worked_out(actor, "computeSavingThrows"):
        return actor.whole(f"saves.{key}.value")
    parts = (actor.whole(f"saves.{key}.{part}") or 0 for part in ("classBonus", "otherBonus"))
    return actor.whole(f"saves.{key}.override") or _bonus(actor, ability) + sum(parts)


def _give_attack(actor: Actor, found: Found, weapon: Item) -> None:
    to_hit, damage = [weapon.text("toHit")], [weapon.text("damage")]
    dice, base = weapon.text("damageWeapon"), actor.formula("details.attackBonus")
    if dice and _worked_out(actor, "computeMeleeAndMissileAttackAndDamage"):
        way = "melee" if weapon.body.get("melee") else "missile"
        to_hit = [
            base,
            str(_bonus(actor, "str" if way == "melee" else "agl")),
            actor.formula(f"details.attackHitBonus.{way}.adjustment"),
            weapon.text("attackBonusWeapon"),
            weapon.text("attackBonusLucky"),
        ]
        damage = [
            dice,
            base if "d" in base else "",  # A deed die counts for damage too.
            str(_bonus(actor, "str") if way == "melee" else 0),
            actor.formula(f"details.attackDamageBonus.{way}.adjustment"),
            weapon.text("damageWeaponBonus"),
        ]
    to_hit = [own] if (own := weapon.text("config.attackBonusOverride")) else to_hit
    damage = [own] if (own := weapon.text("config.damageOverride")) else damage
    name, meaning = weapon.name, {"ab": base.lstrip("+") or 0}.get
    deed, bonus = formulas.parted(*to_hit, meaning=meaning)
    dealt = formulas.damage(*damage, meaning=meaning) if any(damage) else ""
    if deed:  # A line's bonus is a number, so the die stands in its name.
        name = tr("{weapon} (+{die} to hit)", weapon=name, die=deed)
        found.doubt(tr("each roll to hit"), tr("add the deed die, {die}, yourself.", die=deed))
    found.add("attacks", name, bonus=bonus, damage=dealt)

"""Foundry's system for Shadowdark."""

import re
from functools import partial

from luckdesk.core.resources import toml_resource
from luckdesk.core.words import tr
from luckdesk.exchange import formulas
from luckdesk.exchange.found import ABILITIES, Found
from luckdesk.exchange.foundry.actor import Actor, Item
from luckdesk.exchange.loose import dig


def work_out(actor: Actor, found: Found) -> None:
    for key in ABILITIES:
        if actor.is_npc and (bonus := actor.whole(f"abilities.{key}.mod")) is not None:
            found.give(**{key: 10 + 2 * bonus})
            found.guess(tr("The file has only modifiers, so the scores are the even ones."))
        elif (base := actor.whole(f"abilities.{key}.value", f"abilities.{key}.base")) is not None:
            found.give(**{key: base + (actor.whole(f"abilities.{key}.bonus") or 0)})
    for own, key in {"ancestry": "race", "class": "class", "background": "background"}.items():
        found.give(**{key: _named(actor.text(own), found)})
    found.give_languages([_named(each, found) for each in actor.words("languages")])
    if most := actor.whole("attributes.hp.base"):  # Up to version 3.
        found.give(hp_max=most + (actor.whole("attributes.hp.bonus") or 0))
    found.give(level=found.level, alignment=actor.text("alignment").title())
    found.give(xp=None if actor.is_npc else actor.whole("level.xp"))
    if actor.body.get("luck") is True or dig(actor.body, "luck.available") is True:
        found.own["luck"] = 1  # A token, which no other game's Luck is.
    with found.working_out(tr("AC")):
        found.give(ac=_armour_class(actor, found))
    actor.give_attacks(found, partial(_give_attack, actor, found))
    for attack in actor.having("npc attack"):
        with found.working_out(attack.name):
            damage = formulas.damage(
                attack.text("damage.value"), attack.text("bonuses.damageBonus")
            )
            found.add(
                "attacks", attack.name, bonus=attack.whole("bonuses.attackBonus"), damage=damage
            )


def _named(written: str, found: Found) -> str:
    """A word in the first versions. Since then it is a link to a compendium, which is not there."""
    if not re.match(r"(?:Compendium|Item)\.", written):
        return written.capitalize() if written.islower() else written
    if not (name := _linked(written)):
        found.left_out.append(tr("What is only linked to a compendium"))
    return name


def _linked(link: str) -> str:
    return str(toml_resource("import", "shadowdark.toml").get(link.rpartition(".")[2], ""))


def _bonus(found: Found, key: str) -> int:
    return max(-4, min(found.bonus(key), 4))


def _slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-")


def _sum(actor: Actor, *paths: str) -> int:
    return sum(formulas.total(actor.formula(path), actor.whole) for path in set(paths))


def _armour_class(actor: Actor, found: Found) -> int | None:
    """Stored up to version 3, and worked out on the screen since."""
    if actor.is_npc or actor.whole("abilities.str.base") is not None:
        return actor.whole("attributes.ac.override") or actor.whole("attributes.ac.value")
    worn = [item for item in actor.having("armor") if item.equipped]
    suits = [10 + _bonus(found, "dex")]
    extra = sum(formulas.total(by) for _, by in actor.changes["attributes.ac.value"])
    for item in worn:
        names = {_slug(item.name), item.text("baseArmor"), "all"}
        own = (item.whole("ac.modifier") or 0) + _sum(actor, *(f"attributes.ac.{n}" for n in names))
        if base := item.whole("ac.base"):
            suits.append(base + _bonus(found, item.text("ac.attribute")) + own)
        else:
            extra += own
    return max(suits) + extra + (0 if worn else _sum(actor, "attributes.ac.unarmored"))


def _give_attack(actor: Actor, found: Found, weapon: Item) -> None:
    way = "ranged" if weapon.text("type") == "ranged" else "melee"
    finesse = any("finesse" in (word, _linked(word).lower()) for word in weapon.words("properties"))
    abilities = ("dex",) if way == "ranged" else ("str", "dex") if finesse else ("str",)
    names = {_slug(weapon.name), weapon.text("baseWeapon"), "all"}
    mastered = names & set(actor.words("bonuses.weaponMastery"))
    mastery = 1 + (actor.whole("level.value") or 0) // 2 if mastered else 0

    def added(now: str, formerly: str) -> int:
        paths = (f"roll.{kind}.{now}.{name}" for kind in (way, "attack") for name in names)
        own = weapon.whole(f"bonuses.{formerly.lower()}Bonus") or 0
        return mastery + own + _sum(actor, f"bonuses.{way}{formerly}Bonus", *paths)

    bonus = max(_bonus(found, key) for key in abilities) + added("bonus", "Attack")
    dice = weapon.text("damage.oneHanded", "damage.twoHanded")
    if dice.startswith("d"):
        dice = f"{weapon.whole('damage.numDice') or 1}{dice}"
    damage = formulas.damage(dice, added("damage", "Damage")) if dice else ""
    found.add("attacks", weapon.name, bonus=bonus, damage=damage)

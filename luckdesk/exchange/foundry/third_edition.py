"""Foundry's D35E system, which stores totals, and pf1, whose newer versions store none."""

import re
from functools import partial

from luckdesk.core.words import quoted, tr
from luckdesk.exchange import formulas, headers, third
from luckdesk.exchange.found import ABILITIES, Found
from luckdesk.exchange.foundry.actor import LAYOUTS, Actor, Item
from luckdesk.exchange.loose import dig, objects, text, whole

_KNOWN = LAYOUTS["pf1"]
_SIZED = re.compile(r"sizeRoll\( ?([0-9]+), ?([0-9]+), ?@size ?\)")


def work_out(actor: Actor, found: Found) -> None:
    actor.give_person(found)
    sheet = third.Sheet(found, "35e" if actor.system == "D35E" else "pathfinder")
    sheet.add("size", _KNOWN["sizes"].get(actor.text("traits.size.base", "traits.size")))
    for item in actor.items:
        if item.in_force and not item.body.get("disabled") and _lasts(item):
            _add_bonuses(sheet, item)
    for key in ABILITIES:  # A construct's Constitution is empty, or 0.
        score = actor.whole(f"abilities.{key}.total") or actor.whole(f"abilities.{key}.value")
        found.give(**{key: score or None})
    if actor.whole("abilities.str.total") is None:
        for key in ABILITIES:
            sheet.add(key, -(actor.whole(f"abilities.{key}.drain") or 0))
        for key in headers.SAVES:
            sheet.add(key, actor.whole(f"attributes.savingThrows.{key}.base"))
        sheet.add("natural", actor.whole("attributes.naturalAC"))
        sheet.add("initiative", actor.whole("attributes.init.value"))
        sheet.give_scores()
        sheet.give_armour_class()
        own = {key: actor.text(f"attributes.savingThrows.{key}.ability") for key in headers.SAVES}
        sheet.give_saves({key: own[key] or usual for key, usual in third.SAVED_BY.items()})
        found.give(base_attack=sheet.of("base_attack"))
    _give_hit_points(actor, sheet)
    _give_skills(actor, sheet)
    actor.give_attacks(found, partial(_give_attack, sheet), "attack")
    if any(buff.body.get("active") and not _lasts(buff) for buff in actor.having("buff")):
        found.left_out.append(tr("Passing effects"))


def _lasts(item: Item) -> bool:
    kept = item.text("subType", "buffType") in ("perm", "item") and item.body.get("active") is True
    return kept or item.kind != "buff"


def _add_bonuses(sheet: third.Sheet, item: Item) -> None:
    if item.kind == "class" and (kind := item.text("subType", "classType")) != "mythic":
        good = {key for key in headers.SAVES if item.text(f"savingThrows.{key}.value") == "high"}
        quarters = _KNOWN["quarters"].get(item.text("bab") or "low", 0)
        sheet.add_class(item.levels, quarters, good, kind == "prestige")
    elif item.kind == "equipment" and (bonus := item.whole("armor.value")):
        bonus += (plus := item.whole("armor.enh") or 0)
        penalty = abs(item.whole("armor.acp") or 0) - bool(plus or item.body.get("masterwork"))
        target = "shield" if item.text("subType", "equipmentType") == "shield" else "armour"
        sheet.wear(target, bonus, item.whole("armor.dex"), penalty)
    elif re.match(r"(?:Greater )?Weapon (?:Focus|Specialization|Training)", item.name):
        why = tr("the file does not say which have {feat} in them.", feat=quoted(item.name))
        sheet.found.doubt(tr("the attacks"), why)
    held = item.body.get("changes")
    lists = [each for each in held if isinstance(each, list)] if isinstance(held, list) else []
    keys = ("formula", "target", "subTarget", "type")  # As D35E lists them.
    for change in [*objects(held), *(dict(zip(keys, each, strict=False)) for each in lists)][:99]:
        target, kind = text(change, "subTarget", "target"), text(change, "type", "modifier")
        skill = third.SKILLS["foundry"].get(target.removeprefix("skill.")) if "." in target else ""
        target = (
            "dodge" if (target, kind) == ("ac", "dodge") else _KNOWN["targets"].get(target, target)
        )
        formula = text(change, "formula")
        if text(change, "operator") not in ("", "add", "+"):  # It is named when it is needed.
            formula = f"= {formula}"
        sheet.add(skill or target, formula, "" if kind in _KNOWN["stacking"] else kind, item.name)


def _give_hit_points(actor: Actor, sheet: third.Sheet) -> None:
    found, now = sheet.found, actor.whole("attributes.hp.value")
    rolled = sum((c.whole("hp") or 0) + (c.whole("fc.hp.value") or 0) for c in actor.classes)
    if "hp_max" not in found.values and rolled:
        rolled += found.bonus(actor.text("attributes.hpAbility") or "con") * found.level
        rolled += (actor.whole("attributes.hp.base") or 0) + sheet.of("hp")
        found.give(hp_max=max(rolled, now or 1))
    if now is None and "hp_max" in found.values:  # It is kept as the distance from the maximum.
        now = found.values["hp_max"] + (actor.whole("attributes.hp.offset") or 0)
    found.give(hp=now)


def _give_skills(actor: Actor, sheet: third.Sheet) -> None:
    of_class = {key for item in actor.items for key in item.words("classSkills")}
    for key, name in third.SKILLS["foundry"].items():
        kinds = objects(dig(skill := dig(actor.body, f"skills.{key}"), "subSkills"))[:99]
        for title, each in [(name, skill), *((f"{name} ({text(k, 'name')})", k) for k in kinds)]:
            if (ranks := whole(each, "rank")) and (total := whole(each, "mod")) is not None:
                sheet.found.add("skills", title, ranks=ranks, bonus=total)
            elif ranks:
                sheet.give_skill(title, ranks, of_class=key in of_class)


def _give_attack(sheet: third.Sheet, item: Item) -> None:
    """What an item does is in the item itself, or in newer versions among its actions."""
    found, uses = sheet.found, [*objects(item.body.get("actions")), item.body]
    use = next((use for use in uses if dig(use, "damage.parts")), {})
    if not isinstance(parts := dig(use, "damage.parts"), list):
        if item.kind == "attack":
            found.add("features", item.name)
        return
    way = "r" if text(use, "actionType").startswith(("r", "t")) else "m"
    magic = whole(use, "enh.value") or item.whole("enh") or 0
    bonus = (whole(found.values, "base_attack") or 0) + found.bonus(text(use, "ability.attack"))
    bonus += formulas.total(text(use, "attackBonus"), found.meaning)
    bonus += (magic or item.body.get("masterwork") is True) + sheet.of(
        "size", "attack", f"{way}attack"
    )
    if item.text("subType", "attackType") == "natural":
        bonus -= 5 * (dig(use, "naturalAttack.primary", "primaryAttack") is False)
    if (might := found.bonus(text(use, "ability.damage"))) > 0:
        share = text(use, "ability.damageMult") or _KNOWN["held"].get(item.text("held"), 1)
        might = formulas.total(f"{might} * {share}")
    dice = [
        str(each[0]) if isinstance(each, list) and each else text(each, "formula") for each in parts
    ]
    if not sheet.of("size"):  # Another size has other dice, so that the formula is named.
        dice = [_SIZED.sub(r"\1d\2", each) for each in dice]
    extra = might + magic + sheet.of("damage", "wdamage", f"{way}wdamage")
    damage = formulas.damage(*dice[:9], extra, meaning=found.meaning)
    threat, times = whole(use, "ability.critRange"), whole(use, "ability.critMult")
    found.add("attacks", item.name, bonus=bonus, damage=damage, threat=threat, multiplier=times)

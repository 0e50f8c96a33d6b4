"""Fight Club 5's XML. It leaves out whatever is 0, and a level of 1."""

import re
from xml.etree.ElementTree import Element

from luckdesk.core.words import quoted, tr
from luckdesk.exchange import fifth, formulas
from luckdesk.exchange.found import ABILITIES, Found
from luckdesk.exchange.xml_tree import text, whole
from luckdesk.games.common.arms import magic

_MELEE, _RANGED = 5, 6  # An item's type.
_FINESSE, _MARTIAL = 2, 1024  # Bits of a weapon's properties.
_SCORE, _SAVE, _SKILL = 1, 3, 4  # Categories of a modifier.
_FIRST_SKILL = 100  # Proficiencies below it are saves.
_COIN = re.compile(r"\w+ \(([pgesc]p)\)")
_SAVES = [f"{name} saving throws" for name in ABILITIES.values()]
_SKILLS = [name for name, _ in fifth.SKILLS.values()]
_TARGETS = {_SCORE: [f"{n} score" for n in ABILITIES.values()], _SAVE: _SAVES, _SKILL: _SKILLS}
_CHANGES = re.compile(
    r"bonus to (?:your )?(?:AC|armor class|attack|damage|saving)|AC equals|instead of Strength",
    re.I,
)


def characters(root: Element) -> list[Element]:
    return root.findall("character[abilities]") if root.tag == "pc" else []


def read(character: Element) -> Found:
    found = fifth.character()
    classes = character.findall("class")
    found.give_classes((text(each, "name"), whole(each, "level") or 1) for each in classes)
    notes = (f"{text(n, 'name')}\n{text(n, 'text')}".strip() for n in character.findall("note"))
    found.give(
        name=text(character, "name"),
        race=text(character, "race/name"),
        background=text(character, "background/name"),
        alignment=text(character, "background/align"),
        xp=whole(character, "xp"),
        hp=whole(character, "hpCurrent"),
        hp_max=whole(character, "hpMax"),
        notes="\n\n".join(filter(None, notes)),
    )
    # A class also holds the features of all its later levels, under `autolevel`.
    holders = [character, *character.findall("race"), *character.findall("background"), *classes]
    feats = [feat for holder in holders for feat in holder.findall("feat")]
    items = [*character.findall("item"), *character.findall("container/item")]
    in_use = [item for item in character.findall("item") if whole(item, "slot")]
    sheet, trained = (
        fifth.Sheet(found),
        dict(enumerate(_SAVES)) | dict(enumerate(_SKILLS, _FIRST_SKILL)),
    )
    for code in (code for holder in (*holders, *feats) for code in holder.findall("proficiency")):
        sheet.train(trained.get(whole(code, ".") or 0, ""))
    for holder in holders:
        for each in (holder, *holder.findall("feat"), *(in_use if holder is character else ())):
            _add_bonuses(sheet, each, text(holder, "name"))
        for group in re.split(r"[,;]| and ", text(holder, "weapons").lower()):
            sheet.train(group.strip().removesuffix("weapons").removesuffix("s"))
    for key, base in zip(ABILITIES, text(character, "abilities").split(","), strict=False):
        plain = re.fullmatch(r" *[0-9]{1,3} *", base)
        found.give(**{key: sheet.score(key, int(base)) if plain else base})
    if in_use or not any(whole(item, "ac") for item in items):  # Or it does not say which is worn.
        worn = {
            fifth.ARMOUR.get(text(item, "type"), ""): (whole(item, "ac") or 0) + _plus(item)
            for item in in_use
        }
        found.give(ac=sheet.armour_class(worn))
    sheet.give_rolls({}, {})
    _give_gear(found, character, items)
    for item in items:
        if whole(item, "type") in (_MELEE, _RANGED) and text(item, "damage1H"):
            with found.working_out(text(item, "name")):
                _give_attack(sheet, item)
    for feat in feats:
        found.add("features", text(feat, "name"), description=text(feat, "text"))
    for spell in (spell for holder in holders for spell in holder.findall("spell")):
        level = whole(spell, "level") or 0
        found.add("spells", text(spell, "name"), level=level, description=text(spell, "text"))
    own = [text(feat, "name") for feat in character.findall("feat")]
    fifth.give_luck(found, inspired=False, feats=own)
    return found


def _plus(item: Element) -> int:
    return magic(text(item, "name"))[1]


def _add_bonuses(sheet: fifth.Sheet, holder: Element, owner: str) -> None:
    """Only scores, saves and skills have codes that are known. The rest goes by its name."""
    name, about, coded = text(holder, "name"), text(holder, "text"), False
    if any(map(sheet.add_known, (f"{owner} {name}", name, *re.split(r"[:()]", name)[:9]))):
        return
    for mod in holder.findall("mod"):
        category, place = whole(mod, "category") or 0, whole(mod, "type") or 0
        if not 0 <= place < len(targets := _TARGETS.get(category, [])):
            coded = True
        elif (value := whole(mod, "value")) is not None:
            sheet.add(targets[place], value)
        else:  # The proficiency bonus once more, as for expertise.
            sheet.train(targets[place], 2 if sheet.training(targets[place]) else 1)
    if (coded or _CHANGES.search(about)) and not (holder.tag == "item" and _plus(holder)):
        why = tr("the file does not say in figures what {name} adds.", name=quoted(name))
        sheet.found.doubt(tr("AC, saves and attacks"), why, about)


def _give_gear(found: Found, character: Element, items: list[Element]) -> None:
    coins: dict[str, int] = {}
    for item in [*items, *character.findall("container")]:
        name, quantity = text(item, "name"), whole(item, "quantity")
        if coin := _COIN.fullmatch(name):
            coins[coin[1]] = coins.get(coin[1], 0) + (1 if quantity is None else quantity)
        else:
            found.add("gear", name, quantity=quantity)
    if coins:
        found.give_coins(coins)
    else:
        found.give_gold(text(character, "money"))


def _give_attack(sheet: fifth.Sheet, weapon: Element) -> None:
    name, bits = text(weapon, "name"), whole(weapon, "weaponProperty") or 0
    ranged = whole(weapon, "type") == _RANGED
    extra = fifth.weapon_bonus(sheet.found, ranged=ranged, finesse=bool(bits & _FINESSE))
    extra += _plus(weapon)
    group = "martial" if bits & _MARTIAL else "simple"
    bonus = sheet.attack(extra, group, re.sub(r"\+[0-9]", "", name), ranged=ranged)
    damage = formulas.damage(text(weapon, "damage1H"), extra)
    sheet.found.add("attacks", name, bonus=bonus, damage=damage)

"""Fantasy Grounds' XML, of one character or of a campaign, in its 5E, 3.5E and Pathfinder rules."""

from collections import Counter
from xml.etree.ElementTree import Element

from luckdesk.core.words import tr
from luckdesk.exchange import fifth, formulas, headers
from luckdesk.exchange.found import ABILITIES, Found
from luckdesk.exchange.xml_tree import text, whole

_KEYS = {name.lower(): key for key, name in ABILITIES.items()}
_TEXTS = ("name", "race", "background", "alignment", "gender", "age", "height", "weight", "notes")
_FEATURES = ("featlist", "featurelist", "traitlist", "specialabilitylist")
_SECOND_EDITION = "saves/fortitude/proflevel"  # Only Pathfinder 2e has it.
_THIRD = {
    "ac": "ac/totals/general",
    "touch": "ac/totals/touch",
    "flat_footed": "ac/totals/flatfooted",
    "base_attack": "attackbonus/base",
    "initiative": "initiative/total",
    **{key: f"saves/{name.lower()}/total" for key, name in headers.SAVES.items()},
}
_RANGED = 1  # A weapon's type.


def characters(root: Element) -> list[Element]:
    found = [*root.findall("character"), *_listed(root, "charsheet")]
    return found if root.tag == "root" and "version" in root.attrib else []


def read(character: Element) -> Found:
    def has(path: str) -> bool:
        return character.find(path) is not None

    # The file does not name its rules. Others grew out of these two, and keep saves elsewhere.
    if has("abilities/wisdom/saveprof") and not has("saves"):
        found, give_rest = fifth.character(), _give_fifth
    elif has("saves/fortitude/total") and has("ac/totals/general") and not has(_SECOND_EDITION):
        found, give_rest = Found(low_ac_is_good=False), _give_third
    else:
        fault = tr(
            "It is a Fantasy Grounds character of rules other than 5E, 3.5E and Pathfinder 1e."
        )
        return Found(values={"name": text(character, "name")}, foreign=fault)
    found.give(**{key: text(character, key) for key in _TEXTS})
    found.give(**{key: whole(character, f"abilities/{name}/score") for name, key in _KEYS.items()})
    found.give(level=whole(character, "level") or None, xp=whole(character, "exp") or None)
    classes = _listed(character, "classes")
    found.give_classes((text(each, "name"), whole(each, "level") or 0) for each in classes)
    if most := whole(character, "hp/total"):
        found.give(hp=most - (whole(character, "hp/wounds") or 0), hp_max=most)
    found.give_languages([text(each, "name") for each in _listed(character, "languagelist")])
    coins = Counter[str]()
    for slot in character.findall("coins/*"):
        coins[headers.coin_of(text(slot, "name"))] += whole(slot, "amount") or 0
    found.give_coins(coins)
    found.left_out += [tr("Other treasure")] if coins[""] else []
    for item in _listed(character, "inventorylist"):
        found.add("gear", text(item, "name"), quantity=whole(item, "count"))
    for each in _listed(character, *_FEATURES):
        found.add("features", text(each, "name"), description=text(each, "text"))
    give_rest(character, found)
    return found


def _listed(element: Element, *paths: str) -> list[Element]:
    """A list's lines, without the marks of who may see it."""
    return [line for path in paths for line in element.findall(f"{path}/*") if len(line)]


def _told(spell: Element) -> dict[str, str]:
    return {key: text(spell, key) for key in ("range", "duration", "description")}


def _give_fifth(character: Element, found: Found) -> None:
    found.give(ac=whole(character, "defenses/ac/total"))
    for name in ABILITIES.values():
        if (bonus := whole(character, f"abilities/{name.lower()}/save")) is not None:
            found.add("saves", name, bonus=bonus)
    for skill in _listed(character, "skilllist"):
        if whole(skill, "prof") in (1, 2) and (bonus := whole(skill, "total")) is not None:
            found.add("skills", text(skill, "name"), bonus=bonus)
    trained = fifth.proficiency(found.level)
    for weapon in _listed(character, "weaponlist"):
        finesse = "finesse" in text(weapon, "properties").lower()
        usual = fifth.weapon_bonus(found, ranged=whole(weapon, "type") == _RANGED, finesse=finesse)
        named = _KEYS.get(text(weapon, "attackstat"))
        ability = found.bonus(named) if named else usual
        others = (whole(weapon, "attackbonus") or 0) + trained * bool(whole(weapon, "prof"))
        _give_attack(found, weapon, ability + others, ability)
    for power in _listed(character, "powers"):
        spell = text(power, "school") or "spell" in text(power, "group").lower()
        kind, level = "spells" if spell else "features", text(power, "level")
        found.add(kind, text(power, "name"), level=level, **_told(power))
    feats = [text(feat, "name") for feat in _listed(character, "featlist")]
    fifth.give_luck(found, inspired=bool(whole(character, "inspiration")), feats=feats)


def _give_third(character: Element, found: Found) -> None:
    found.give(**{key: whole(character, path) for key, path in _THIRD.items()})
    for skill in _listed(character, "skilllist"):
        name, kind = text(skill, "label"), text(skill, "sublabel")
        if ranks := whole(skill, "ranks"):
            title = f"{name} ({kind})" if kind else name
            found.add("skills", title, ranks=ranks, bonus=whole(skill, "total"))
    for weapon in _listed(character, "weaponlist"):
        _give_attack(found, weapon, whole(weapon, "attack1"), 0)
    for level in character.findall("spellset/*/levels/*"):
        for spell in _listed(level, "spells"):
            found.add("spells", text(spell, "name"), level=whole(level, "level"), **_told(spell))


def _give_attack(found: Found, weapon: Element, bonus: int | None, base: int) -> None:
    """`base` is what the ability of the attack adds to damage."""
    with found.working_out(name := text(weapon, "name")):
        parts: list[str | int] = []
        for part in _listed(weapon, "damagelist"):
            stat = text(part, "stat")
            added = base if stat == "base" else found.bonus(_KEYS.get(stat, ""))
            times = text(part, "statmult") if added > 0 else ""
            dice = Counter(filter(None, text(part, "dice").split(",")))  # 2d6 is `d6,d6`.
            parts += [f"{n}{die}" if die.startswith("d") else die for die, n in dice.items()]
            parts += [f"{added} * {times or 1}", text(part, "bonus")]
        found.add("attacks", name, bonus=bonus, damage=formulas.damage(*parts) if parts else "")

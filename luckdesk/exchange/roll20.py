"""Roll20 characters, as the VTT Enhancement Suite exports them or as the API lists attributes.

The attributes belong to the sheet. Those of the 5e, 3.5, AD&D 2e and Low Fantasy Gaming sheets are
known. Another sheet is read only if it has the same six scores.
"""

import re
from collections import defaultdict
from functools import partial

from luckdesk.core.resources import toml_resource
from luckdesk.core.words import quoted, tr
from luckdesk.exchange import fifth, figures, formulas, headers, third
from luckdesk.exchange.found import ABILITIES, OLD_SAVES, Found
from luckdesk.exchange.loose import Json, dig, objects, text, whole
from luckdesk.exchange.markup import prose

Attributes = dict[str, str]
Sections = defaultdict[str, dict[str, Attributes]]  # The rows of each repeating section, by id.

_KNOWN = toml_resource("import", "roll20.toml")
_REPEATING = re.compile(r"repeating_([^_]+)_(-.{19}|[^_]+)_(.+)")
_DEALT_BY = ("weaponname1", "ammoname")
_ESCAPE = re.compile(r"%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})")


def recognises(character: Json) -> bool:
    return any("current" in each for each in objects(dig(character, "attribs", "attributes")))


def read(character: Json) -> Found:
    sheet, sections = _attributes(character)
    marked = (key for key, marks in _KNOWN["sheets"].items() if not sheet.keys().isdisjoint(marks))
    kind = next(marked, "")
    found = Found(low_ac_is_good=kind == "adnd" if kind else None, system=kind.replace("3.5", ""))
    found.give(name=text(character, "name") or text(sheet, "character_name"))
    found.give(**{key: text(sheet, *names) for key, names in _KNOWN["texts"].items()})
    _give_classes(found, sheet, sections)
    for key, names in _KNOWN["numbers"].items():
        # A sheet may hold a formula where another holds a number.
        usable = [name for name in names if figures.read(text(sheet, name))]
        found.give(**{key: text(sheet, *usable)})
    for key, long_name in ABILITIES.items():
        found.give(**{key: _score(sheet, key, long_name.lower())})
    if not kind and ABILITIES.keys() <= found.values.keys():
        found.guess(tr("Luckdesk does not know this Roll20 sheet, and went by the usual names."))
    elif not kind:
        found.foreign = tr("It is a Roll20 character on a sheet that Luckdesk does not know.")
    for extra in sections.pop("customattr", {}).values():
        if key := headers.key_of(text(extra, "customname")):
            found.give(**{key: found.values.get(key) or text(extra, "customscore")})
    if sheet.get("npc") == "1" or sheet.get("npc-show") == "2":
        found.give(kind="npc", ac=whole(sheet, "npc_ac", "npcarmorclass"))
    story = (prose(_unescaped(text(character, "bio"))), text(sheet, "character_backstory"))
    found.give(notes="\n\n".join(filter(None, story)))
    _give_lists(found, sheet, sections)
    if kind in _SHEETS:
        _SHEETS[kind](found, sheet, sections)
    unread = {
        tr("The GM's notes"): character.get("gmnotes"),
        tr("Macros"): character.get("abilities"),
    }
    found.left_out += [label for label, present in unread.items() if present]
    if sections:
        found.left_out.append(tr("Other lists ({names})", names=quoted(", ".join(sections))[1:-1]))
    return found


def _attributes(character: Json) -> tuple[Attributes, Sections]:
    """Roll20 ignores the case of a name, and a sheet calls a maximum NAME_max."""
    sheet: Attributes = {}
    sections: Sections = defaultdict(dict)
    for attribute in objects(dig(character, "attribs", "attributes")):
        name, place = text(attribute, "name").lower(), sheet
        if repeating := _REPEATING.fullmatch(name):
            place, name = sections[repeating[1]].setdefault(repeating[2], {}), repeating[3]
        for key, part in ((name, "current"), (f"{name}_max", "max")):
            if value := text(attribute, part):
                place.setdefault(key, value)
    return sheet, sections


def _score(sheet: Attributes, key: str, long_name: str) -> object:
    for name in (long_name, key, f"{long_name}_base", f"npc{key}"):
        if figures.read(text(sheet, name)):
            return sheet[name]
    # The older 3.5 sheet works its totals out on the screen, and stores only their parts.
    parts = [whole(sheet, f"{key}-{part}") for part in ("base", "misc", "equi", "temp")]
    return (parts[0] or 10) + sum(filter(None, parts[1:])) if any(parts) else None


def _give_classes(found: Found, sheet: Attributes, sections: Sections) -> None:
    def calling(name: str, level: str) -> tuple[str, int]:
        written = text(sheet, name)
        return written.capitalize() if written.islower() else written, whole(sheet, level) or 0

    custom = sheet.get("custom_class") == "1"
    first = calling("cust_classname" if custom else "class", "base_level")
    more = [n for n in range(1, 4) if sheet.get(f"multiclass{n}_flag") in ("1", "on")]
    found.give(**{"class": first[0]})
    found.give_classes([first, *(calling(f"multiclass{n}", f"multiclass{n}_lvl") for n in more)])
    found.give_classes(calling(f"class{n}", f"level{n}") for n in range(1, 11))
    found.give_classes(side_by_side := [calling(f"class{n}", f"level-class{n}") for n in "12345"])
    if levels := [level for _, level in side_by_side if level > 0]:
        found.give(level=max(levels))  # As AD&D counts it. The class has each one's level.
    shares = list(sections.pop("xp", {}).values())
    if len(shares) == len(levels) > 1:
        found.give(xp=sum(whole(row, "expcurrent1") or 0 for row in shares))
    elif shares:
        found.give(xp=whole(shares[0], "expcurrent1"), xp_next=whole(shares[0], "expnextlevel"))
        if len(levels) > 1:
            figures_given = ", ".join(text(row, "expcurrent1") for row in shares)
            why = tr("the file does not say whether {xp} is for one class or for all.")
            found.doubt(tr("XP"), why.format(xp=quoted(figures_given)))


def _give_lists(found: Found, sheet: Attributes, sections: Sections) -> None:
    for name, _ in fifth.SKILLS.values():
        stem = name.lower().replace(" ", "_")
        if sheet.get(f"{stem}_prof", "0") != "0":
            found.add("skills", name, bonus=whole(sheet, f"{stem}_bonus") or 0)
    for row in sections.pop("attack", {}).values():
        damage = text(row, "atkdmgtype", "dmgbase").partition(" ")[0]
        found.add("attacks", text(row, "atkname"), bonus=whole(row, "atkbonus") or 0, damage=damage)
    for row in sections.pop("inventory", {}).values():
        found.add("gear", text(row, "itemname"), quantity=whole(row, "itemcount"))
    for row in sections.pop("traits", {}).values():
        found.add("features", text(row, "name"), description=text(row, "description"))
    for level, section in enumerate(["cantrip", *"123456789"]):
        for row in sections.pop(f"spell-{section}", {}).values():
            told = {key: text(row, f"spell{key}") for key in ("range", "duration", "description")}
            found.add("spells", text(row, "spellname"), level=level, **told)


def _give_fifth(found: Found, sheet: Attributes, sections: Sections) -> None:
    for name in ABILITIES.values():
        if (bonus := whole(sheet, f"{name.lower()}_save_bonus")) is not None:
            found.add("saves", name, bonus=bonus)
    known = sections.get("proficiencies", {}).values()
    found.give_languages(
        text(r, "name") for r in known if r.get("prof_type", "LANGUAGE") == "LANGUAGE"
    )
    fifth.give_luck(found, inspired=sheet.get("inspiration") == "on", feats=[])


def _sum(name: str, sheet: Attributes, row: Attributes, stem: str = "") -> int:
    """One of the sums that a sheet works out on the screen. It stores only their parts."""

    def meaning(attribute: str) -> int:
        written = row.get(attribute) or sheet.get(attribute) or _KNOWN["usual"].get(attribute, "0")
        return formulas.total(written, partial(whole, sheet))

    return formulas.total(_KNOWN["sums"][name].replace("…", stem), meaning)


def _give_third(found: Found, sheet: Attributes, _sections: Sections) -> None:
    has_parts = any(f"{name.lower()}base" in sheet for name in headers.SAVES.values())
    for key, name in headers.SAVES.items():
        if has_parts and key not in found.values:
            with found.working_out(name):
                parts = _sum("save", sheet, {}, name.lower())
                found.give(**{key: parts + found.bonus(third.SAVED_BY[key])})
    if "ac" not in found.values and "acitembonus" in sheet:
        most = whole(sheet, "acitemdex") if sheet.get("armorworn") != "0" else None
        with found.working_out(tr("AC")):
            found.give(
                ac=_sum("ac", sheet, {}) + min(found.bonus("dex"), 99 if most is None else most)
            )
    skills = third.Sheet(found)
    for name in third.SKILLS["foundry"].values():
        stem = _KNOWN["skills"].get(name, name.lower().replace(" ", ""))
        if (ranks := whole(sheet, f"{stem}ranks")) and (total := whole(sheet, stem)) is not None:
            found.add("skills", name, ranks=ranks, bonus=total)
        elif ranks:
            with found.working_out(name):
                skills.check_penalty = _sum("check penalty", sheet, {})
                skills.add(name, whole(sheet, f"{stem}miscmod"))
                skills.give_skill(name, ranks)


def _give_low_fantasy(found: Found, sheet: Attributes, sections: Sections) -> None:
    found.own |= {key: sheet[name] for key, name in _KNOWN["argosa"].items() if name in sheet}
    names = {key: name.lower() for key, name in ABILITIES.items()} | _KNOWN["argosa"]
    for key in ("str", "dex", "con", "int", "perc", "will", "cha"):
        if (whole(sheet, f"{names[key]}_max") or 0) > (whole(sheet, names[key]) or 99):
            found.own[f"{key}_max"] = sheet[f"{names[key]}_max"]
    for row in sections.pop("features", {}).values():
        found.add("features", text(row, "featurename"), description=text(row, "featuredescr"))
    for row in sections.pop("skills", {}).values():
        attribute = headers.key_of(text(row, "skilltype") or "str")
        name = text(row, "skillname")
        found.add("skills", name, attribute=attribute, modifier=row.get("skillmod"))


def _give_second(found: Found, sheet: Attributes, sections: Sections) -> None:
    """That sheet has a THAC0 for each weapon, and their damage in lists of its own."""
    for key, name in _KNOWN["saves"].items():
        if target := whole(sheet, name):
            found.add("saves", OLD_SAVES[key], target=target)
    ways = {"melee": ("weapons", "weapons-damage", ""), "ranged": ("weapons2", "ammo", "2")}
    each = [
        whole(row, f"thac0{end}")
        for key, _, end in ways.values()
        for row in sections.get(key, {}).values()
    ]
    if "thac0" not in found.values and any(each):
        found.give(thac0=max(filter(None, each)))
        found.guess(tr("THAC0 was taken from the weapons."))
    base = whole(found.values, "thac0")
    for way, (weapons, damages, end) in ways.items():
        dealt = {headers.bare(text(r, *_DEALT_BY)): r for r in sections.pop(damages, {}).values()}
        for row in sections.pop(weapons, {}).values():
            name, own = text(row, f"weaponname{end}"), whole(row, f"thac0{end}")
            better, blow = (
                0 if base is None or own is None else base - own,
                dealt.get(headers.bare(name), {}),
            )
            with found.working_out(name):
                dice = text(blow, f"damsm{end}")
                damage = dice and formulas.damage(dice, _sum(f"{way} damage", sheet, blow))
                found.add("attacks", name, bonus=better + _sum(way, sheet, row), damage=damage)
        for row in dealt.values():
            if name := text(row, "ammoname"):  # The file does not tie arrows to a bow.
                found.add(
                    "gear", name, quantity=row.get("ammoremain"), description=row.get("damsm2")
                )


_SHEETS = {
    "fifth": _give_fifth,
    "3.5": _give_third,
    "argosa": _give_low_fantasy,
    "adnd": _give_second,
}


def _unescaped(bio: str) -> str:
    """Undo JavaScript's `escape`, which writes Latin-1 and UTF-16 rather than UTF-8."""
    if "<" in bio or " " in bio:
        return bio
    units = _ESCAPE.sub(lambda code: chr(int(code[1] or code[2], 16)), bio)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

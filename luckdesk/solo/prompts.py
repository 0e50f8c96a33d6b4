"""Words and situations drawn at random, for when the story needs a push."""

import random
from functools import cache

import msgspec

from luckdesk.core.party import Solo
from luckdesk.core.resources import resource
from luckdesk.core.words import tr

FLAVOURS = {"fantasy": tr("Fantasy"), "science_fiction": tr("Science fiction")}
PROMPTS = {
    "action": tr("Action"),
    "theme": tr("Theme"),
    "name": tr("Name"),
    "twist": tr("Twist"),
    "place": tr("Place"),
    "trait": tr("Trait"),
    "complication": tr("Complication"),
    "spark": tr("Action and theme"),
    "stranger": tr("Stranger"),
}


@cache
def word_lists(flavour: str) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for name in ("common", flavour if flavour in FLAVOURS else "fantasy"):
        lists |= msgspec.toml.decode(resource("prompts", f"{name}.toml").read_bytes())
    return lists


def draw(prompt: str, solo: Solo, source: random.Random) -> str:
    lists = word_lists(solo.flavour)
    match prompt:
        case "twist":
            return twist(solo, source)
        case "spark":
            return f"{draw('action', solo, source)} · {draw('theme', solo, source)}"
        case "stranger":
            return f"{draw('name', solo, source)}: {draw('trait', solo, source)}"
        case "name":
            met = set(map(name_of, solo.people))
            return source.choice(
                [name for name in lists["name"] if name not in met] or lists["name"]
            )
    return source.choice(lists[prompt])


def twist(solo: Solo, source: random.Random) -> str:
    """Something new, an open thread or a person met: each as likely, where there are any."""
    lists = word_lists(solo.flavour)
    kinds = ["twist", *["thread"] * bool(solo.threads), *["person"] * bool(solo.people)]
    match source.choice(kinds):
        case "thread":
            return source.choice(lists["thread_twist"]).format(thread=source.choice(solo.threads))
        case "person":
            person = name_of(source.choice(solo.people))
            return source.choice(lists["person_twist"]).format(person=person)
    return source.choice(lists["twist"])


def name_of(person: str) -> str:
    """A person is noted as a name, and perhaps a remark after a comma, colon or bracket."""
    return person.replace(",", ":").replace("(", ":").partition(":")[0].strip() or person

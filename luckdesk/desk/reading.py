"""The open party's journals, as the GM reads them or as the players may."""

from luckdesk.core.chronicle import Source
from luckdesk.core.secrets import Onlooker, Seen, public_entries
from luckdesk.core.values import Hero
from luckdesk.desk.draft import PARTY, Table
from luckdesk.games import game_of


def seen(table: Table, hero: Hero) -> Seen:
    return Onlooker(game_of(hero)).look(hero, table.journal(hero.id), table.rules)


def sources(table: Table, *, for_players: bool = False) -> list[Source]:
    """The party's own journal, then each character's."""
    own = table.journal(PARTY)
    if for_players:
        each = [Source(hero.id, hero.name, seen(table, hero).entries) for hero in table.characters]
        return [Source(PARTY, "", public_entries(own)), *each]
    each = [Source(hero.id, hero.name, table.journal(hero.id)) for hero in table.characters]
    return [Source(PARTY, "", own), *each]

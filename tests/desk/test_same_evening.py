"""One evening played twice, with other secrets: the players are given the same both times."""

import random
import re
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import product
from os.path import commonpath

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from luckdesk.core.errors import Refused
from luckdesk.core.journal.search import newest_first
from luckdesk.core.rules.action import Contest
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.desk import (
    Desk,
    corrections,
    editing,
    fights,
    foes,
    journalling,
    party,
    reading,
    rewinding,
    safety,
    story,
)
from luckdesk.desk.catalogue import actions_of
from luckdesk.desk.catch_up import catch_up
from luckdesk.desk.story_index import StoryIndex
from luckdesk.games import GAMES, game_of
from luckdesk.store.folder.data_folder import DataFolder
from luckdesk.views.players import board
from luckdesk.views.story_book import book_of

# In a secret, the amount {n} and the {word} differ between the evenings.
COMMON = ["damage amount={n}d6", "heal amount=1d6", "new_day", "level_up", "award_xp amount={n}"]
COMMON += ["condition name={word} rounds={n} attack={n} ac=1", "end_condition name=Light"]
COMMON += ["condition name=Light rounds={n} save={n}", "earn amount={n}", "pay amount={n}2sp"]
COMMON += ["use name=Arrows amount={n}", "counter name={word} max={n}"]
SPELLS = ["cast level=1", "cast level={n}", "memorise spell={word} level=1", "cast spell=Light"]
MOVES = {
    "d20": ["luck_check", "skill dc=12", "award points=2", "damage_taken amount=1d6"],
    "adnd": ["spend points=1", "spend_fate", "wish", "luck_check", *SPELLS],
    "argosa": ["luck_check", "short_rest", "short_rest", "start_adventure"],
    "feyworld": ["check points=1", "check", *SPELLS],
    "legendary": ["luck_check", "use_wealth", "gain_wealth", "lose_wealth", "refresh_wealth"],
    "gamebook": ["luck_check", "award points=2", "eat"],
}
BLOWS = {
    "d20": ["strike dice=1d6", "strike dice=1d6 luck=yes damage_luck=yes"],
    "adnd": ["strike dice=1d6", "strike dice=1d6 points=1 damage_points=1"],
    "argosa": ["strike dice=1d6"],
    "feyworld": ["strike dice=1d6", "strike dice=1d6 points=1 damage_points=1"],
    "legendary": ["strike dice=1d6 value=60"],
    "gamebook": ["fight", "fight together=yes"],
}
BLOWS["adnd"] += ["hinder roll=attack points=1 reason=Sand"]
FIGURES = {"adnd": ["ac", "thac0"], "legendary": ["skill", "armour"], "gamebook": ["skill"]}
FOES_NUMBERS = r"\b(?:77\d|9,?99\d)\b"  # A troll's hit points, and any foe's XP.
STARTS = {"legendary": {"wealth": "Major III"}, "argosa": {"will": 15}}
STARTS |= {key: {"class": "Cleric", "level": 3, "wis": 14} for key in ("adnd", "d20", "feyworld")}
STARTS["adnd"] = STARTS["adnd"] | {"luck": 16}


def asked(line, **more):
    key, *inputs = line.split()
    return ActionRequest(key, dict(each.split("=") for each in inputs) | more)


class Dice(DiceSource):
    """Public dice are the same both times, and a question gets the answer that its words give."""

    def __init__(self, seed):
        super().__init__(random.Random(seed))

    def meet(self, wanted):
        return super().meet(wanted) if hasattr(wanted, "dice") else "hit point" in wanted.text


class Evening:
    def __init__(self, folder, game, seed, secrets):
        self.desk, self.game = Desk(DataFolder(folder)), game
        self.chance, self.secrets = random.Random(seed), random.Random(secrets)
        self.now = datetime(2026, 3, 1, tzinfo=UTC)
        self.desk.clock = lambda: self.now
        with self.desk.step() as draft:
            for name, hp in (("Bob", 9), ("Ann", self.chance.choice([12, 40]))):
                typed = {"name": name, "hp": hp, "notes": "Born at sea", **STARTS.get(game, {})}
                self.id = editing.create(draft, GAMES[game], typed, Dice(seed)).id
            story.join(draft, draft.character(self.id))
        self.backup = self.desk.document(self.id)
        self.moves = [m for m in COMMON + MOVES[game] if m.split()[0] in self.actions]
        for line in ("earn amount=20", "counter name=Arrows max=9"):
            if line.split()[0] in self.actions:
                self.perform([(self.hero, asked(line))], self.chance, secret=False)

    @property
    def hero(self):
        return self.desk.character(self.id)

    @property
    def actions(self):
        return actions_of(GAMES[self.game])

    def play(self, *, fighting):
        """One move. Returns what the table saw of it that the secrets may have swayed."""
        self.now += timedelta(minutes=1)
        moves = [self.act] * 6 + [self.type_over, self.edit, self.correct, self.other, self.contest]
        moves += [partial(self.act, secret=True)] * 3 + [self.edit_in_secret] * 2
        if fighting:
            rolls = [self.strike, self.suffer, self.hazard, self.on_a_foe]
            moves += [*rolls * 3, *(partial(roll, secret=True) for roll in rolls * 2)]
            moves += [self.turn] * 4 + [self.correct] * 2
            moves = moves if self.desk.party.fight.standing else [self.meet]
        move, chance = self.chance.choice(moves), random.Random(self.chance.random())
        try:
            seen = move(chance)
        except Refused:
            seen = "refused"
        dead = [game_of(hero).status(hero, {}) == "dead" for hero in self.desk.characters]
        return seen, dead, [foe.hp <= 0 for foe in self.desk.party.fight.foes]

    def perform(self, parts, chance, *, secret):
        attempt, mark = self.desk.attempt(parts), self.secrets.random()
        if secret:
            attempt = replace(attempt, subject=f"SECRET{mark}")
            self.desk.perform(attempt, dice_source=Dice(mark), secret=True)
            return None
        before = self.desk.party.fight.foes
        done = self.desk.perform(attempt, dice_source=Dice(chance.random()))
        wounded = [a.hp != b.hp for a, b in zip(before, self.desk.party.fight.foes, strict=True)]
        return self.seen_of(done), wounded

    def seen_of(self, done):
        """Verdicts; how many of a gamebook's foes struck home; a blow that took a last effort."""
        first = done.outcomes[0]
        plain = {"Wound taken", *["At 0 hit points"] * bool(first.entry.told)}
        lines = [line.label for line in first.lines if line.label in plain]
        return [each.entry.verdict for each in done.outcomes], lines

    def act(self, chance, *, secret=False):
        who = chance.choice([self.hero, self.hero, self.desk.characters[0]])
        line, n = chance.choice(self.moves), (self.secrets if secret else chance).randint(1, 3)
        request = asked(line.format(n=n, word=f"SECRET{n}" if secret else "Light"))
        return self.perform([(who, request)], chance, secret=secret)

    def contest(self, chance):
        contests = [key for key, action in self.actions.items() if issubclass(action, Contest)]
        request = asked(chance.choice(contests or ["luck_check"]))
        parts = [(hero, request) for hero in self.desk.characters[:2]]
        return self.perform(parts, chance, secret=chance.random() < 0.3)

    def meet(self, chance):
        """The foes' figures are secrets too, as is all about one that is hidden."""
        figure = self.secrets.randint
        for name, hp in (("Orc", figure(3, 6)), ("Troll", figure(775, 779)), ("", figure(20, 29))):
            typed = {key: figure(6, 9) for key in FIGURES.get(self.game, ["ac", "bonus"])}
            typed |= {"hp": hp, "xp": figure(9990, 9999), "hidden": not name, "damage": "2d6"}
            typed |= {"armour": figure(0, 1)} if "armour" in typed else {}
            line = foes.line_for(self.desk, name or f"SECRET{figure(0, 99)}x", typed)
            with self.desk.step() as draft:
                foes.add(draft, line, Dice(0))

    def foe(self, chance):
        return chance.choice(self.desk.party.fight.standing)

    def strike(self, chance, *, secret=False):
        request = asked(chance.choice(BLOWS[self.game]), target=self.foe(chance).name)
        return self.perform([(self.hero, request)], chance, secret=secret)

    def suffer(self, chance, *, secret=False):
        hinder = {"hinder": chance.randint(0, 1)} if self.game == "adnd" else {}
        request = asked("strike", target=self.hero.name, **hinder)
        return self.perform([(self.foe(chance), request)], chance, secret=secret)

    def hazard(self, chance, *, secret=False):
        request = asked("hazard amount=1d6+1 save=breath " + chance.choice(["", "luck=yes"]))
        caught = [self.foe(chance), *self.desk.characters[:2]][chance.randint(0, 1) :]
        return self.perform([(who, request) for who in caught], chance, secret=secret)

    def on_a_foe(self, chance, *, secret=False):
        lines = ["damage amount=1d4", "morale", "condition name=Prone rounds=1 ac=-2", "save"]
        return self.perform(
            [(self.foe(chance), asked(chance.choice(lines)))], chance, secret=secret
        )

    def turn(self, chance):
        dice, job = Dice(chance.random()), chance.choice(["end", *["round"] * 4])
        with self.desk.step() as draft:
            if job == "end":
                fights.end(draft)
            elif not (now := draft.party.fight.round):
                fights.start(draft, dice)
            else:
                while draft.party.fight.round == now:
                    fights.next_turn(draft, dice)

    def edit_in_secret(self, chance):
        word = f"SECRET{self.secrets.random()}"
        gear = [*self.hero.state.gear[self.secrets.randint(0, 1) :], word]
        typed = chance.choice(
            [{"notes": f"{self.hero.notes}\n{word}"}, {"gear": gear}, {"money": word}]
        )
        self.desk.set_values(self.id, typed | {"hp": self.secrets.randint(2, 11)})
        journalling.hide(self.desk, [next(newest_first(reading.sources(self.desk)))])
        journalling.write_note(self.desk, self.id, word, secret=True)

    def type_over(self, chance):
        if chance.random() < 0.5:
            self.desk.nudge(self.id, "hp", chance.choice([-1, 1]))
        else:
            self.desk.set_values(self.id, {"hp": chance.randint(5, 12)})

    def edit(self, chance):
        word = f"Thing{chance.randint(0, 9999)}"
        typed = {"notes": f"{self.hero.notes}\n{word}", "gear": [*self.hero.state.gear, word]}
        self.desk.set_values(self.id, typed)

    def correct(self, chance):
        public = list(newest_first(reading.sources(reading.for_players(self.desk))))
        chosen = chance.choice(public).entry.id
        owned = next(e for e in newest_first(reading.sources(self.desk)) if e.entry.id == chosen)

        def again(desk, owned):
            return self.seen_of(corrections.correct_with(desk, owned, {}))

        job = chance.choice([corrections.take_back, again] * 2 + [rewinding.rewind])
        seen = job(self.desk, owned)
        return seen if job is again else None

    def other(self, chance):
        match chance.randint(0, 4):
            case 0:
                self.backup = self.desk.document(self.id)
            case 1:
                safety.restore(self.desk, self.backup, "Restored")
            case 2:
                with self.desk.step() as draft:
                    editing.duplicate(draft, self.id)
            case 3:
                with self.desk.step() as draft:
                    catch_up(draft, {self.id: {"hp": chance.randint(5, 12)}})
            case 4:
                parts = party.parts_for_all(self.desk, ActionRequest("new_day"))
                self.desk.perform(self.desk.attempt(parts), whole_party=True)

    def handed_out(self, run, out, *, paper):
        run.folder = self.desk.data.path
        given = {"board": repr([(row.cells(), row.meters) for row in board(self.desk).rows])}
        given["player view"] = str(board(self.desk))
        index = StoryIndex(self.desk)
        index.update()
        given["story"] = repr(book_of(index))
        names = [hero.name for hero in self.desk.characters]
        own = (f"{job} '{name}'" for name in names for job in ("show", "journal"))
        for line in ["list", "fight", *own]:
            for form in ("", "--json"):
                given[line, form] = run.raw(f"{line} --players {form}")[1]
        for line in ("export --csv", *(f"export '{name}' --file" for name in names)):
            run(f"{line} {out}")
            given[line] = out.read_text(encoding="utf-8")
            out.unlink()
        for what in ("all", "--journal", "--recap") if paper else ():
            run(f"print {what} --pdf {out}.pdf")
            given[what] = "".join(page.extract_text() for page in PdfReader(f"{out}.pdf").pages)
        folder = re.escape(str(run.folder)).replace(r"\\", r"\\+")  # JSON doubles a backslash.
        ids = r"\b(?:e[0-9a-f]{12}|[0-9a-f]{16})\b"
        return {key: re.sub(f"{folder}|{ids}", "ID", text) for key, text in given.items()}


# Seeds that reach rare turns: a last stand, a life given back in secret, a party all dead.
RARE = [("legendary", 3), ("argosa", 14), ("adnd", 44), ("legendary", 39), ("gamebook", 47)]


@pytest.mark.parametrize(("game", "seed"), [*product(MOVES, range(3)), *RARE])
def test_nothing_for_players_depends_on_a_secret(game, seed, run, tmp_path, qapp):
    first, second = (Evening(tmp_path / name, game, f"{game}{seed}", name) for name in "ab")
    for move in range(45):
        before = first.desk.last_step, second.desk.last_step
        seen = [each.play(fighting=move >= 10 * (seed % 4)) for each in (first, second)]
        if seen[0] != seen[1]:  # A verdict or a death, which the table does see.
            for evening, last in zip((first, second), before, strict=True):
                while evening.desk.last_step != last:
                    evening.desk.undo()
    assert first.desk.journal(first.id).secrets()
    given = [each.handed_out(run, tmp_path / "out", paper=not seed) for each in (first, second)]
    for key in given[0]:
        one, other = (each[key] for each in given)
        start = max(0, len(commonpath([one, other])) - 300)  # Where a failure is to be read.
        assert one[start : start + 600] == other[start : start + 600], key
        assert not re.search(f"SECRET|{FOES_NUMBERS}", given[0][key]), key

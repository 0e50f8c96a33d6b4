"""What players see of a character, for every way that a secret could show through."""

import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from luckdesk.core.errors import Refused
from luckdesk.core.journal.search import Query, newest_first
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.desk import Desk, editing, journalling, reading, safety
from luckdesk.games import GAMES, game_of
from luckdesk.store.folder.data_folder import DataFolder


class Evening:
    def __init__(self, folder, game, **values):
        self.desk = Desk(DataFolder(folder), chance=random.Random(1))
        with self.desk.step() as draft:
            dice_source = DiceSource(self.desk.chance)
            self.id = editing.create(draft, GAMES[game], {"name": "Ann", **values}, dice_source).id

    @property
    def hero(self):
        return self.desk.character(self.id)

    @property
    def known(self):
        return self.desk.known(self.id)

    @property
    def status(self):
        return game_of(self.known).status(self.known, {})

    @property
    def entries(self):
        return reading.entries_of(reading.for_players(self.desk), self.id)

    def do(self, action, *rolled, secret=False, **inputs):
        attempt = self.desk.attempt([(self.hero, ActionRequest(action, inputs))])
        self.desk.perform(attempt, dice_source=DiceSource(self.desk.chance, rolled), secret=secret)

    def values(self, key):
        """The truth, and what the players believe."""
        return tuple(game_of(hero).read(hero, key, {}) for hero in (self.hero, self.known))

    def secrets(self):
        return list(newest_first(reading.sources(self.desk), Query(only_secret=True)))


@pytest.fixture
def evening(tmp_path):
    return lambda game="d20", **values: Evening(tmp_path, game, **values)


def test_a_secret_cost_is_added_back_until_it_is_revealed(evening):
    play = evening(luck=14)
    play.do("luck_check", 15, secret=True)
    assert play.values("luck") == (13, 14)
    assert [entry.title for entry in play.entries] == ["Joins the party"]
    journalling.reveal(play.desk, play.secrets())
    assert play.values("luck") == (13, 13)
    assert list(play.entries) == list(play.desk.journal(play.id))
    play.desk.undo()
    assert play.values("luck") == (13, 14)


def test_later_rolls_show_the_players_own_arithmetic(evening):
    play = evening(luck=14)
    play.do("luck_check", 15, secret=True)
    play.do("luck_check", 12)
    assert (play.desk.journal(play.id).last.total, play.entries[-1].total) == (13, 14)
    assert list(map(str, play.entries[-1].changes)) == ["Luck 14 → 13"]
    assert play.values("luck") == (12, 13)


def test_a_verdict_that_their_figures_would_not_give_comes_without_arithmetic(evening):
    play = evening("argosa", luck=11, rerolls=0)
    play.do("luck_check", 3, secret=True)
    play.do("luck_check", 11)  # Fails against the true 10, so it costs nothing.
    assert (play.entries[-1].verdict, play.entries[-1].lines) == ("failure", ())
    assert play.values("luck") == (10, 11)


def test_a_secret_note_hides_nothing_but_itself(evening):
    play = evening(luck=14)
    journalling.write_note(play.desk, play.id, "She is the heir", secret=True)
    play.do("luck_check", 15)
    assert len(play.entries) == 2
    assert play.entries[-1] == play.desk.journal(play.id)[-1]


def test_a_gain_is_retold_in_the_players_figures_and_stops_at_the_maximum(evening):
    play = evening(luck=12, luck_max=14)
    play.do("luck_check", 15, secret=True)
    play.do("new_day")
    assert play.values("luck") == (12, 13)
    assert [str(change) for change in play.entries[-1].changes] == ["Luck 12 → 13"]
    play.do("new_day")
    play.do("new_day")
    assert play.values("luck") == (14, 14)
    assert play.entries[-1].changes == ()


def test_a_refill_spends_the_secret_for_good(evening):
    play = evening("argosa")
    play.do("luck_check", 7, secret=True)
    assert play.values("luck") == (10, 11)
    play.do("start_adventure")
    play.do("level_up")  # The maximum is now 12, but was 11 at the refill.
    assert play.values("luck") == (11, 11)
    play.do("luck_check", 7)
    assert play.values("luck") == (10, 10)


def test_a_bonus_above_the_maximum_is_kept_but_not_overnight(evening):
    play = evening("adnd", luck=16, luck_points=6)
    play.do("spend", points=1, secret=True)
    assert play.values("luck_points") == (5, 6)
    play.do("new_day")
    assert play.values("luck_points") == (5, 5)


def test_a_secret_wound_hides_the_fall(evening):
    play = evening(hp=5)
    play.do("damage", amount="8", secret=True)
    play.do("damage", amount="1")
    assert (play.values("hp"), play.status) == ((-4, 4), "ok")
    assert [str(change) for change in play.entries[-1].changes] == ["Hit points 5 → 4"]


def test_a_blow_that_stops_at_zero_counts_in_full(evening):
    play = evening("gamebook", hp=8)
    play.do("damage", amount="5", secret=True)
    play.do("damage", amount="10")
    assert (play.values("hp"), play.status) == ((0, 0), "dead")


def test_a_secret_death_save_leaves_them_dying(evening):
    play = evening("argosa", hp=5, rerolls=0)
    play.do("damage", amount="5")
    play.do("death_save", 20, secret=True)
    assert (game_of(play.hero).status(play.hero, {}), play.status) == ("dead", "dying")


def test_any_entry_can_be_hidden_afterwards_whatever_it_changed(evening):
    play = evening("legendary", wealth="Standard II")
    before = play.hero
    play.desk.set_values(play.id, {"wealth": "Impoverished", "present": "no", "name": "Bea"})
    journalling.hide(play.desk, [next(newest_first(reading.sources(play.desk)))])
    assert play.known == before != play.hero


def test_an_entry_that_has_moved_is_not_amended(evening):
    play = evening(luck=14)
    play.do("luck_check", 15, secret=True)
    stale = play.secrets()
    play.desk.undo()
    play.do("luck_check", 2, secret=True)
    with pytest.raises(Refused, match="journal has changed"):
        journalling.reveal(play.desk, stale)


STEPS = {
    "spend": ("luck_check", (10,), {}),
    "day": ("new_day", (), {}),
    "award": ("award", (), {"points": 3}),
    "wound": ("damage", (), {"amount": "3"}),
    "heal": ("heal", (), {"amount": "4"}),
}


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from([*STEPS, "secret spend", "secret wound"]), max_size=10))
def test_players_see_what_would_be_had_the_secrets_never_happened(steps):
    with TemporaryDirectory() as folder:
        real, without = (Evening(Path(folder, name), "d20", luck=14, hp=40) for name in "ab")
        for step in steps:
            action, rolled, inputs = STEPS[step.removeprefix("secret ")]
            real.do(action, *rolled, secret=step not in STEPS, **inputs)
            if step in STEPS:
                without.do(action, *rolled, **inputs)
        assert real.known.but(id="") == without.hero.but(id="")
        assert len(real.entries) == len(without.entries)


def test_a_rest_shows_even_after_a_secret_gain_filled_the_pool(evening):
    play = evening(luck=10, luck_max=14)
    play.do("award", points=4, secret=True)
    play.do("new_day")
    assert play.values("luck") == (14, 11)
    assert [str(change) for change in play.entries[-1].changes] == ["Luck 10 → 11"]


def test_a_success_still_costs_the_players_figure_at_the_true_floor(evening):
    play = evening("argosa", luck=6)
    play.do("luck_check", 4, secret=True)
    play.do("luck_check", 4)
    assert play.values("luck") == (5, 5)


def test_a_rescue_from_a_death_that_players_did_not_expect_costs_them_nothing(evening):
    play = evening("adnd", luck=16, hp=20)
    play.do("damage", amount="25", secret=True)
    play.do("damage", amount="6")
    assert (play.values("hp"), play.values("fate")) == ((1, 14), (2, 3))
    assert "fate" not in str(play.entries[-1]).lower()


def test_a_death_in_the_open_is_seen_without_its_figure(evening):
    play = evening(hp=20)
    play.do("damage", amount="22", secret=True)
    play.do("damage", amount="15")
    assert (play.values("hp"), play.status) == ((-17, -10), "dead")


def test_a_typed_figure_is_public_even_if_it_is_the_true_one(evening):
    play = evening(hp=20)
    play.do("damage", amount="5", secret=True)
    play.desk.nudge(play.id, "hp", -1)
    assert play.values("hp") == (14, 19)
    play.desk.set_values(play.id, {"hp": 14})
    assert play.values("hp") == (14, 14)
    assert list(map(str, play.entries[-1].changes)) == ["Hit points 19 → 14"]


def test_later_edits_to_notes_and_gear_bring_no_hidden_line_with_them(evening):
    play = evening(notes="Owes 5 gp", gear=["Rope", "Ring"])
    hidden = {"notes": "Owes 5 gp\nIs a werewolf", "gear": ["Rope", "Cursed idol"]}
    play.desk.set_values(play.id, hidden)
    journalling.hide(play.desk, [next(newest_first(reading.sources(play.desk)))])
    notes = "Owes 9 gp\nIs a werewolf\nLikes pears"
    play.desk.set_values(play.id, {"notes": notes, "gear": ["Rope", "Cursed idol", "Torch"]})
    play.desk.set_values(play.id, {"notes": notes.replace("werewolf", "werewolf, since May")})
    assert play.known.notes == "Owes 9 gp\nLikes pears"
    assert [row.name for row in play.known.state.gear] == ["Rope", "Ring", "Torch"]
    assert not {"werewolf", "idol"} & set(re.findall(r"\w+", str(play.entries)))
    play.desk.set_values(play.id, {"notes": "A fresh page"})
    assert play.known.notes == "A fresh page"


def test_hiding_an_old_entry_retells_all_that_followed(evening):
    play = evening("argosa", will=14, hp=20, rerolls=0)
    play.do("damage", amount="4")
    play.do("damage", amount="10")
    wound = next(newest_first(reading.sources(play.desk)))
    play.do("short_rest", 12, 20)
    before = play.desk.journal(play.id)
    journalling.hide(play.desk, [wound])
    assert play.values("hp") == (13, 18)
    journalling.reveal(play.desk, [wound])
    assert (play.values("hp"), list(play.desk.journal(play.id))) == ((13, 13), list(before))


def test_a_copy_keeps_the_secret_until_its_own_is_revealed(evening):
    play = evening(hp=20)
    play.do("damage", amount="5", secret=True)
    with play.desk.step() as draft:
        play.id = editing.duplicate(draft, play.id).id
    assert play.values("hp") == (15, 20)
    journalling.reveal(play.desk, play.secrets()[:1])
    assert play.values("hp") == (15, 15)


def test_a_restore_keeps_what_was_hidden_after_the_backup_was_made(evening):
    play = evening(hp=20)
    play.do("damage", amount="5")
    backup, wound = play.desk.document(play.id), next(newest_first(reading.sources(play.desk)))
    journalling.hide(play.desk, [wound])
    play.do("damage", amount="1")
    safety.restore(play.desk, backup, "Restored")
    assert play.values("hp") == (15, 20)
    assert list(map(str, play.entries[-1].changes)) == ["Hit points 19 → 20"]


def test_a_players_file_that_comes_back_leaves_the_secret_standing(evening):
    play = evening(hp=20)
    play.do("damage", amount="5", secret=True)
    play.do("award_xp", amount=10)
    mailed = reading.file_for_players(play.desk, play.id)
    safety.restore(play.desk, replace(mailed, value=mailed.value.but(hp=18)), "Updated")
    assert play.values("hp") == (13, 18)


def test_a_reworded_note_is_not_doubled_by_a_restore(evening):
    play = evening()
    journalling.write_note(play.desk, play.id, "Met the ferryman")
    backup, note = play.desk.document(play.id), next(newest_first(reading.sources(play.desk)))
    journalling.reword_note(play.desk, note, "Paid the ferryman")
    safety.restore(play.desk, backup, "Restored")
    assert [e.lines for e in play.entries if e.kind == "note"] == [("Paid the ferryman",)]


def test_a_foe_looks_hurt_only_while_its_wound_is_public(run):
    for line in ("new Ann --game d20", "foe Orc hp=9", "do Ann strike target= dice=4 --rolled 15"):
        run(line)
    for line, looks in (("hide", "unhurt"), ("reveal", "hurt"), ("hide", "unhurt")):
        run(f"{line} Ann 2")
        run("show Orc --players", health=looks)
    run("revert Ann 2")
    run("do Ann strike target= dice=4 --rolled 15")
    run("show Orc --players", health="hurt")


def test_a_condition_lengthened_in_secret_runs_out_for_the_players(run):
    for line in ("new Ann --game d20", "foe Orc", "fight start"):
        run(line)
    run("do Ann condition name=Blessed rounds=1")
    run("do Ann condition name=Blessed rounds=9 --secret")
    for _ in range(6):
        run("fight next")
    assert [each["name"] for each in run("show Ann")["conditions"]] == ["Blessed"]
    run("show Ann --players", conditions=[])


def test_a_condition_ended_in_secret_still_counts_down_for_the_players(run):
    for line in ("new Ann --game d20", "foe Orc", "fight start"):
        run(line)
    run("do Ann condition name=Blessed rounds=5")
    run("do Ann condition name=Blessed rounds=1 --secret")
    for _ in range(6):
        run("fight next")
    run("show Ann", conditions=[])
    assert run("show Ann --players")["conditions"][0]["rounds"] == 2
    run("fight end")
    run("show Ann --players", conditions=[])

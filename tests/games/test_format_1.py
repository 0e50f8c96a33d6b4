"""`format_1` has a party that the first release wrote, and what its `list --json` showed."""

import json
import shutil
from pathlib import Path

import pytest

from luckdesk.core.rules.typed_over import table_figures
from luckdesk.games import game_of

FILES = Path(__file__).parent / "format_1"
SHOWN = json.loads((FILES / "shown.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def _old_party(data_dir):
    shutil.copytree(FILES / "party", data_dir / "parties" / "My party")


def as_far_as(old, new):
    """`new`, with only what `old` had a figure for."""
    if isinstance(old, dict):
        return {key: as_far_as(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return old if old in (None, "") else new


@pytest.mark.parametrize("old", SHOWN, ids=lambda old: old["name"])
def test_every_number_is_as_it_was_before_and_after_a_save(run, old):
    assert as_far_as(old, run(f"show {old['name']}")) == old
    run(f"do {old['name']} note text=saved")
    assert as_far_as(old, run(f"show {old['name']}")) == old


def test_only_what_differs_from_the_table_is_typed_over(run):
    run("do Typed level_up hp=1")
    run("do Typed level_up hp=1")
    now = run("show Typed", thac0=17, xp_next=70_000, ac=5)
    assert [save["target"] for save in now["saves"]] == [12, 10, 15]
    run("do Untyped level_up hp=1")
    run("show Untyped", thac0=20)


def test_the_tables_figures_are_one_step_away(desk):
    hero = desk.find("Untyped")
    game = game_of(hero)
    assert game.working(hero, "thac0").typed
    hero = desk.set_values(hero.id, table_figures(game, hero))
    assert (game.read(hero, "thac0", {}), hero.state.attacks[0].figure(hero)) == (14, "13")
    assert table_figures(game, hero) == {}


def test_they_leave_what_no_table_could_know(desk):
    hero = desk.find("Several")
    hero = desk.set_values(hero.id, table_figures(game_of(hero), hero))
    shown = game_of(hero).plain_values(hero, {})
    assert (shown["ac"], shown["skills"][0]["bonus"], shown["saves"][0]["bonus"]) == (19, 12, 7)


def test_old_uses_do_not_start_to_refill(run):
    run("do Untyped new_day")
    assert run("show Untyped")["features"][0]["uses"] == 3

import pytest


@pytest.mark.parametrize(
    ("gear", "said"),
    [
        (["Rope", "Torch", "Map"], "Gear: added Map"),
        (["Lamp", "Rope"], "Gear: added Lamp; removed Torch"),
        (["Rope", {"name": "Torch", "quantity": 3}], "Gear: changed Torch"),
        (["Rope", "Torch", *"ABCDE"], "Gear: added A, B, C and 2 more"),
        (["Torch", "Rope"], "Gear"),
    ],
)
def test_the_journal_names_the_lines_that_changed(desk, add_character, gear, said):
    ann = add_character("Ann", gear=["Rope", "Torch"])
    desk.set_values(ann.id, {"gear": gear})
    (entry,) = desk.journal(ann.id).latest(1)
    assert [*map(str, entry.changes)] == [said]

from hypothesis import given, settings
from hypothesis import strategies as st

from luckdesk.ui.sheet.packing import Block, pack, used_columns


def packed(*lengths, columns=3):
    return pack([[1] * length for length in lengths], columns, heading=1, gap=0, shortest=6)


def test_short_lists_stand_side_by_side():
    assert packed(1, 2, 5) == [Block(0, 0, (1,)), Block(1, 0, (2,)), Block(2, 0, (5,))]


def test_a_long_list_runs_on_into_the_next_column():
    assert packed(9, 3) == [Block(0, 0, (5, 4)), Block(2, 0, (3,))]


def test_short_lists_share_a_column_to_make_room_for_a_long_one():
    assert packed(3, 3, 20) == [Block(0, 0, (3,)), Block(0, 4, (3,)), Block(1, 0, (10, 10))]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from([34, 50]), min_size=1, max_size=30), min_size=1, max_size=6),
    st.integers(1, 4),
)
def test_every_line_gets_a_place_of_its_own(lists, columns):
    blocks = pack(lists, columns, heading=36, gap=8, shortest=206)
    assert used_columns(blocks) <= columns
    filled = [0] * columns
    for block, lines in zip(blocks, lists, strict=True):
        assert sum(block.counts) == len(lines)
        start = 0
        for column, count in enumerate(block.counts, block.column):
            assert block.top >= filled[column]
            filled[column] = block.top + 36 + sum(lines[start : start + count])
            start += count

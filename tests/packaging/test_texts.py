import runpy
from pathlib import Path

import pytest

texts = runpy.run_path(str(Path(__file__).resolve().parents[2] / "packaging" / "texts.py"))


def test_texts_are_found_in_plurals_and_f_strings():
    source = b"""f"{tr('All files')} (*)"\ntrn("{n} die", "{n} " "dice", count)"""
    assert sorted(texts["texts_in"](source, "a.py")) == [
        (1, ("All files",)),
        (2, ("{n} die", "{n} dice")),
    ]


def test_a_text_that_is_not_a_literal_is_named():
    with pytest.raises(SystemExit, match=r"a\.py:1"):
        list(texts["texts_in"](b"tr(f'Hello {name}')", "a.py"))


def test_every_text_in_the_program_can_be_collected():
    assert "Luckdesk cannot open" in texts["catalogue"]()

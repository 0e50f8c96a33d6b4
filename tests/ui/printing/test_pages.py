"""The GM's page, the journal, the recap and other flowing pages."""

import re

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from luckdesk.core.document import Document
from luckdesk.core.journal import entries
from luckdesk.core.journal.entries import Change, Entry
from luckdesk.core.journal.search import OwnedEntry, Query
from luckdesk.core.rules.attempt import DiceSource
from luckdesk.core.sheet.rows import ActionRequest
from luckdesk.desk import editing, foes
from luckdesk.paper.article import Article, Boxed, Heading, Paragraph
from luckdesk.paper.jobs import party_job
from luckdesk.paper.journal_pages import journal_article, recap_article
from luckdesk.ui.dialogs.printing import sending
from luckdesk.views.entry import EntryView
from luckdesk.views.excerpt import Excerpt


def test_the_gms_page_has_everyone(desk, sample, paper, printed, check_layout):
    with desk.step() as draft:
        editing.set_house_rules(draft, {"luck_fumble": "yes"})
    (text,) = printed(party_job(desk), paper)
    wanted = ["22 of 31", "THAC0 17", "Fate 2 of 3", "Standard II", "Absent", "Reflex +7"]
    for words in (*(hero.name for hero in sample), *wanted, "Luck can fumble: yes"):
        assert words in text
    check_layout(party_job(desk), paper)


def test_the_gms_page_has_the_foes(desk, sample, paper, printed, check_layout):
    with desk.step() as draft:
        (line,) = foes.read(desk, "45 orcs hp 7 ac 6 thac0 19 1d8 xp 15 game adnd")
        first = foes.add(draft, line, DiceSource(desk.chance))[0]
    desk.set_values(first.id, {"hp": 2, "hidden": True, "notes": "Has the key. " * 100})
    text = " ".join(printed(party_job(desk), paper))
    assert re.findall(r"Orc \d+", text) == [f"Orc {n}" for n in range(1, 46)]
    for words in ("2 of 7", "Hidden", "Has the key.", "AC 6 · THAC0 19 · 1d8 · XP 15"):
        assert words in text
    check_layout(party_job(desk), paper)


def test_a_large_party_runs_on(desk, add_character, paper, printed, check_layout):
    add_character("W" * 200, "feyworld", luck=99, hp=9_999_999, player="W" * 200)
    names = [add_character(f"Goblin {n}.", "argosa", luck=n + 10).name for n in range(18)]
    pages = printed(party_job(desk), paper)
    assert len(pages) > 2
    assert re.findall(r"Goblin \d+\.", " ".join(pages)) == names
    check_layout(party_job(desk), paper)


def test_the_journal_keeps_secrets_unless_asked(desk, sample, paper, printed, check_layout):
    (public,) = printed(journal_article(Excerpt(desk)).job(), paper)
    assert public.index("Breath weapon") < public.index("Swim") < public.index("Luck 14 → 13")
    assert "is she followed" not in public
    assert "Secrets are left out" in public
    whole = journal_article(Excerpt(desk, secrets=True)).job()
    assert all(words in printed(whole)[0] for words in ("is she followed", "For the GM only"))
    check_layout(whole, paper)


def test_the_journal_of_some_days(desk, sample, printed):
    desk.perform(desk.attempt([(sample[0], ActionRequest("new_day"))]), whole_party=True)
    (text,) = printed(journal_article(Excerpt(desk, Query(days=(13, 13)))).job())
    assert "Day 13 begins" in text
    assert "Swim" not in text
    assert "No entries." in printed(journal_article(Excerpt(desk, Query(days=(1, 2)))).job())[0]


def test_the_recap_tells_what_luck_did(desk, sample, printed):
    (text,) = printed(recap_article(Excerpt(desk)).job())
    assert "Brannoc Vale 2 of 3 rolls passed · Spent 2 · Wasted 0" in text
    assert "Luck points: From 5 to 3" in text
    assert "Secrets are left out" in text
    assert "Luck turned it: Long sword" in text
    assert "Spent 1 · Wasted 1" in text
    assert "Maren" not in text  # Her only roll was secret.
    assert "Maren" in printed(recap_article(Excerpt(desk, secrets=True)).job())[0]


def test_blocks_longer_than_a_page_lose_nothing(paper, printed, check_layout):
    def words(letter, count):
        return [f"{letter}{n}" for n in range(count)]

    changes = tuple(Change("", word, "", "") for word in words("e", 70))
    note = Entry(title="A note", word="Success", lines=tuple(words("r", 90)), changes=changes)
    blocks = [
        Heading(" ".join(words("h", 60))),
        Paragraph(" ".join(words("p", 1200))),
        Boxed("A roll", " ".join(words("v", 50)), words("b", 90)),
        EntryView(OwnedEntry("a", "Ann", 0, note)),
    ]
    job = Article("<i>Tale</i>", "A story", blocks).job()
    pages = printed(job, paper)
    assert all(page.startswith("<i>Tale</i>") for page in pages)
    for letter, count in {"h": 60, "p": 1200, "v": 50, "b": 90, "r": 90, "e": 70}.items():
        assert re.findall(rf"\b{letter}\d+", " ".join(pages)) == words(letter, count)
    check_layout(job, paper)


def test_an_empty_article_is_one_page(printed):
    assert len(printed(Article("Tale", "", []).job())) == 1


def test_a_long_journal_is_read_only_as_far_as_it_is_printed(
    desk, sample, shell, tmp_path, monkeypatch
):
    def cancel():
        progress = QApplication.activeModalWidget()
        shown.append((progress.subtitle.text(), progress.bar.value()))
        progress.reject()

    def counted(line):
        read.append(line)
        return decode(line)

    notes = (Entry(id=f"n{n}", step=n + 1, day=1 + n // 50, title="Note") for n in range(2_000))
    with desk.step() as draft:
        journal = entries.Journal(tuple(map(entries.encode, notes)))
        draft.replace_document(Document(sample[0], journal))
    shown, read, decode = [], [], entries.decode
    monkeypatch.setattr(sending, "QUIET_SECONDS", 0)
    monkeypatch.setattr(entries, "decode", counted)
    monkeypatch.setattr(sending, "save_file", lambda *given: given[5](tmp_path / "journal.pdf"))
    QTimer.singleShot(0, cancel)
    sending.export_job(shell, journal_article(Excerpt(desk)).job())
    assert not (tmp_path / "journal.pdf").exists()
    ((page, thousandths),) = shown
    assert (page, 0 < thousandths < 50, len(read) < 200) == ("Page 1", True, True)
    assert not (tmp_path / "journal.pdf").exists()

"""Kills a process at random moments in whole-party saves, and checks what the next start finds.

    python benchmarks/kills.py [--kills 100] [--entries 1000]

Each step advances the day and gives every character 1 XP and a journal entry; some also rename a
character or the party, and some are undone and redone. So a sound party has one number everywhere,
none that was reported as saved may be missing, and undo leads back through the same numbers.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from luckdesk.core.character import new_id
from luckdesk.core.document import Document
from luckdesk.core.journal.entries import Entry, Journal, encode
from luckdesk.desk import Desk
from luckdesk.desk.history import MOST_STEPS
from luckdesk.games import GAMES
from luckdesk.store.folder.commit import RECORD
from luckdesk.store.folder.data_folder import DataFolder

CHARACTERS = 6


def make_party(path: Path, entries: int) -> None:
    folder = DataFolder(path)
    store = folder.open_party()
    past = Journal((encode(Entry(title="An earlier evening", lines=("x" * 150,))),) * entries)
    games = list(GAMES.values())
    for n in range(CHARACTERS):
        store.put(Document(games[n % len(games)].blank(new_id(), f"Hero {n}"), past))
    folder.flush()


def take_steps(path: Path, count: int) -> None:
    desk = Desk(DataFolder(path))
    for _ in range(count):
        with desk.step() as draft:
            step = draft.party.day
            draft.title = str(step)
            draft.change_party(day=step + 1, name=f"Party {step // 7}")
            for hero in draft.characters:
                name = f"Hero {new_id()}" if random.random() < 0.1 else hero.name
                draft.put(hero.but(xp=hero.xp + 1, name=name))
                draft.log(hero.id, Entry(title="Step", total=step))
        if step % 3 == 0:
            with desk.data.locked():  # Another writer's step between the two would end the redo.
                desk.undo()
                desk.redo()
        assert not desk.save_error
        print(step, flush=True)


def start_writer(path: Path, steps: int = 10**9) -> "subprocess.Popen[str]":
    command = [sys.executable, __file__, "--write", str(path), "--steps", str(steps)]
    checkout = {"PYTHONPATH": str(Path(__file__).resolve().parent.parent)}
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | checkout)


def steps_found(path: Path, entries: int) -> int:
    """How many steps the folder holds. Raises AssertionError if any is partly there."""
    desk = Desk(folder := DataFolder(path))
    store, steps = desk.store, desk.party.day - 1
    assert len(desk.history.done) == min(steps, MOST_STEPS), (desk.history.done, steps)
    assert desk.undo_title == (str(steps) if steps else ""), (desk.undo_title, steps)
    assert desk.redo_title in ("", str(steps + 1)), (desk.redo_title, steps)
    assert len(folder.party_names()) == 1, folder.party_names()
    assert not store.problems, [str(problem) for problem in store.problems]
    assert len(store.characters) == CHARACTERS, list(store.folder.iterdir())
    for document in store.characters.values():
        totals = [entry.total for entry in Journal(document.journal.lines[entries:])]
        assert document.value.xp == steps, (document.value.name, document.value.xp, steps)
        assert totals == list(range(1, steps + 1)), (document.value.name, totals)
    return steps


def kill_repeatedly(path: Path, kills: int, entries: int, seed: int = 1) -> Counter[str]:
    """Says at which stage of a save the kills fell."""
    chance, stages = random.Random(seed), Counter[str]()
    make_party(path, entries)
    for _ in range(kills):
        with start_writer(path) as writer:
            assert writer.stdout
            writer.stdout.readline()
            started = time.perf_counter()
            saved = writer.stdout.readline()
            time.sleep(chance.uniform(0, 2 * (time.perf_counter() - started)))
            writer.kill()
            reported = int((saved + writer.stdout.read()).split()[-1])
        if (path / RECORD).exists():
            stages["after the commit record"] += 1
        elif any(path.glob("parties/*/.*.tmp")) or any(path.glob(".*.tmp")):
            stages["before the commit record"] += 1
        else:
            stages["in backups or between saves"] += 1
        found = steps_found(path, entries)
        assert reported <= found <= reported + 1, (reported, found)
        Desk(DataFolder(path)).undo()
        assert steps_found(path, entries) == found - 1
        Desk(DataFolder(path)).redo()
    return stages


def main() -> None:
    parser = argparse.ArgumentParser(description="Kill saves, and check that nothing is lost.")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--entries", type=int, default=1_000, help="in each journal at the start")
    parser.add_argument("--write", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--steps", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.write:
        take_steps(options.write, options.steps)
        return
    with tempfile.TemporaryDirectory() as scratch:
        stages = kill_repeatedly(Path(scratch), options.kills, options.entries)
    print(f"{options.kills} kills; after each, every step was wholly there or wholly not.")
    for stage, count in stages.most_common():
        print(f"{count:5} {stage}")


if __name__ == "__main__":
    main()

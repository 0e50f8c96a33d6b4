"""Changing several files as one step.

The new contents go to temporary files. Then a record lists the renames and deletions, and from
that moment the step counts as done: whoever next takes the lock carries out what is left of it.
"""

import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from luckdesk.store.folder import writes
from luckdesk.store.folder.copies import copy_name
from luckdesk.store.folder.location import PARTIES, TABLES

RECORD = ".commit.json"
MANY = 32  # Files, from which it pays to wait for the disk in several threads.


class Write(Struct, frozen=True):
    path: Path
    data: bytes | None  # None deletes the file.
    replaces: int | None = None  # The checksum of what the file holds now, if there is one.


class _Move(Struct, frozen=True):
    """A line of the record. Paths start at the data folder, which may have been moved since."""

    target: str
    temporary: str | None
    replaces: int | None

    def place(self, root: Path) -> Path:
        """The file that changes. A link is written through, but it is the link that is deleted."""
        return writes.linked_to(root / self.target) if self.temporary else root / self.target


def commit(root: Path, changes: Sequence[Write], wrote: Callable[[], None] = lambda: None) -> None:
    """Make all of `changes`, or raise StorageError and make none."""
    moves: list[_Move] = []
    try:
        if len(changes) >= MANY:
            _prepare_together(root, changes, moves, wrote)
        else:
            for change in changes:
                moves.append(_prepare(root, change))
                wrote()
        _sync(root, moves)
        if len(moves) == 1:
            with writes.saving(changes[0].path):
                _carry_out(root, moves[0])
            _sync(root, moves)
            return
        ours = {move.temporary for move in moves}
        for leftover in root.glob(".*.tmp"):
            if writes.is_temporary(leftover.name) and leftover.name not in ours:
                writes.discard(leftover)
        with writes.saving(root):  # A record that a power cut leaves empty is no step at all.
            record = writes.write_temporary(root, _encoded(moves))
            writes.put_in_place(record, root / RECORD)
        writes.sync_folders(root)
    except Exception:
        for move in moves:
            if move.temporary:
                writes.discard(move.place(root).with_name(move.temporary))
        raise
    with suppress(OSError):  # The step is safe, and readers see it through `unfinished`.
        for move in moves:
            _carry_out(root, move)
        _sync(root, moves)
        writes.delete(root / RECORD)


def roll_forward(root: Path) -> None:
    """Finish a step that was cut short, if there is one, or raise StorageError."""
    with writes.saving(root):
        moves = _read(root)
    if moves is None:
        return
    for move in moves:
        target = move.place(root)
        with writes.saving(target):
            if move.temporary and not target.with_name(move.temporary).exists():
                continue
            if target.exists() and zlib.crc32(target.read_bytes()) != move.replaces:
                # Somebody has edited it since.
                if not move.temporary:
                    continue
                taken = [path.name for path in target.parent.iterdir()]
                writes.rename(target, target.with_name(copy_name(target.name, taken)))
            _carry_out(root, move)
    _sync(root, moves)
    with writes.saving(root):
        writes.delete(root / RECORD)


def unfinished(root: Path) -> dict[Path, Path | None]:
    """Where a step that cannot be finished yet keeps each file's contents; None if deleted."""
    places: dict[Path, Path | None] = {}
    with suppress(OSError):
        for move in _read(root) or ():
            target = root / move.target
            if not move.temporary:
                places[target] = None
            elif (temporary := move.place(root).with_name(move.temporary)).exists():
                places[target] = temporary
    return places


def _prepare(root: Path, change: Write) -> _Move:
    temporary = None
    if change.data is not None:
        with writes.saving(change.path):
            change.path.parent.mkdir(parents=True, exist_ok=True)
            place = writes.linked_to(change.path)
            temporary = writes.write_temporary(place.parent, change.data, like=place)
    target = change.path.relative_to(root).as_posix()
    return _Move(target, temporary.name if temporary else None, change.replaces)


def _prepare_together(
    root: Path, changes: Sequence[Write], moves: list[_Move], wrote: Callable[[], None]
) -> None:
    """A disk serves many waiting fsyncs at once. `moves` gets all that were made, come what may."""
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(max_workers=16)
    jobs = [pool.submit(_prepare, root, change) for change in changes]
    try:
        for job in jobs:
            job.result()
            wrote()
    finally:
        pool.shutdown(cancel_futures=True)
        moves += [job.result() for job in jobs if not job.cancelled() and not job.exception()]


def _carry_out(root: Path, move: _Move) -> None:
    target = move.place(root)
    if move.temporary:
        writes.rename(target.with_name(move.temporary), target)
    else:
        writes.delete(target)


def _sync(root: Path, moves: Sequence[_Move]) -> None:
    writes.sync_folders(*{move.place(root).parent for move in moves})


def _read(root: Path) -> list[_Move] | None:
    try:
        moves = _decoded((root / RECORD).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (msgspec.ValidationError, ValueError, RecursionError):
        return []  # A record is written whole, so this is not one of ours.
    return [move for move in moves if _stays_inside(move)]


def _encoded(moves: list[_Move]) -> bytes:
    import json  # Unlike msgspec, it can hold a file name that is not UTF-8. No launch needs it.

    return json.dumps(msgspec.to_builtins(moves)).encode()


def _decoded(record: bytes) -> list[_Move]:
    import json

    return msgspec.convert(json.loads(record), list[_Move])


def _stays_inside(move: _Move) -> bool:
    target = Path(move.target)
    is_ours = target.suffix == ".json" or target.parts[:1] in ((PARTIES,), (TABLES,))
    if target.anchor or ".." in target.parts or not is_ours or "\0" in move.target:
        return False
    return move.temporary is None or writes.is_temporary(move.temporary)

"""The player's random tables: plain text files in a folder, which every party shares."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec import Struct

from luckdesk.core.errors import Refused
from luckdesk.core.text import decode_text, encoding_of
from luckdesk.core.words import quoted, tr
from luckdesk.solo.tables.rolling import Finder
from luckdesk.solo.tables.table import MOST_BYTES, AnyTable, BadTable, RandomTable, name_key, named
from luckdesk.store.folder import names, writes
from luckdesk.store.folder.location import TABLES

SUFFIXES = (".md", ".markdown", ".txt", ".text", ".table", ".csv", ".tsv", ".json", ".yaml", ".yml")


class TableFile(Struct, frozen=True):
    path: Path
    found: Sequence[AnyTable] = ()
    problem: str = ""  # Why it has no tables.
    encoding: str = ""

    @property
    def tables(self) -> list[RandomTable]:
        return [table for table in self.found if isinstance(table, RandomTable)]

    @property
    def bad(self) -> list[BadTable]:
        return [table for table in self.found if isinstance(table, BadTable)]


def bytes_of(path: Path) -> bytes:
    """Refused, without being read, if the file is past the limit."""
    try:
        MOST_BYTES.check(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)  # A pipe has no size.
    except OSError as error:
        raise Refused(tr("It cannot be read: {cause}.", cause=writes.cause_of(error))) from error
    MOST_BYTES.check(len(data))
    return data


def read_file(path: Path, *, header: bool | None = None, encoding: str = "") -> TableFile:
    from luckdesk.solo.tables.reader import read_tables  # Its patterns take a while to compile.

    try:
        data = bytes_of(path)
        encoding = encoding or encoding_of(data)
        tables = read_tables(decode_text(data, encoding), path.name, header=header)
        return TableFile(path, tables, encoding=encoding)
    except Refused as refused:
        return TableFile(path, problem=f"{path.name}: {refused}")


class TableLibrary:
    """The tables in a folder. A file is read again only when it has changed."""

    def __init__(self, folder: Callable[[], Path]) -> None:
        self._folder = folder
        self.known: list[TableFile] = []  # As of the last whole look at the folder.
        self._read: dict[str, tuple[tuple[int, int], TableFile]] = {}
        self._looked: int | None = None

    @property
    def stale(self) -> bool:
        """Whether a file has come or gone since the last look, which is quick to tell."""
        return self._looked != self._folder_stamp()

    def looking(self) -> Iterator[None]:
        """Bring `known` up to date, pausing before each file: there may be thousands."""
        self._looked, found = self._folder_stamp(), []
        for _, item in self._listing():
            yield
            found.append(self._file(item))
        self.known = list(filter(None, found))

    def files(self) -> list[TableFile]:
        for _ in self.looking():
            pass
        return self.known

    def finder(self) -> Finder:
        """Finds a table by its file's name, its title or its mark, with one look for a whole roll.

        A file of that name that cannot be read is refused.
        """
        by_name = cache(lambda: dict(reversed(self._listing())))
        by_title = cache(
            lambda: {name_key(t.title): t for file in self.files()[::-1] for t in file.found[::-1]}
        )

        def find(name: str) -> AnyTable | None:
            note, marked, _ = name.partition("^")
            file = self._file(item) if (item := by_name().get(name_key(note))) else None
            if file and file.problem:
                raise Refused(file.problem)
            if marked:  # A note that was pasted has lost its name.
                everywhere = (table for each in self.files() for table in each.found)
                return (file and named(file.found, name)) or named(everywhere, name)
            if not file:
                return by_title().get(name_key(name))
            return named(file.found, name) or file.found[0]

        return find

    def to_save(
        self,
        tables: Sequence[AnyTable],
        replacing: Path | None = None,
        *,
        text: str = "",
        file_name: str = "",
    ) -> dict[str, bytes | None]:
        """What a step must write to keep tables in one file, in the place of `replacing`.

        If one is bad, the `text` that they were read from is kept as it is, to be mended later.
        """
        from luckdesk.solo.tables.reader import written

        others = [file for file in self.files() if file.path != replacing]
        taken = {name_key(table.title) for file in others for table in file.tables}
        for table in tables:
            if name_key(table.title) in taken:
                raise Refused(
                    tr("You already have a table called {name}.", name=quoted(table.title))
                )
            taken.add(name_key(table.title))
        good = [table for table in tables if isinstance(table, RandomTable)]
        source, whole = Path(file_name), len(good) == len(tables)
        data = (written(good) if whole else text).encode(errors="replace")
        MOST_BYTES.check(len(data))
        # Several keep their file's name, which their links to one another may use.
        stem = source.stem if file_name and len(tables) > 1 else tables[0].title
        own = source.suffix if source.suffix.lower() in SUFFIXES else ".txt"
        name = names.free_name(stem, [file.path.name for file in others], ".md" if whole else own)
        if replacing and replacing.name.casefold() == name.casefold():
            name = replacing.name  # On most disks they are one file.
        return {**(to_remove(replacing) if replacing else {}), f"{TABLES}/{name}": data}

    def _folder_stamp(self) -> int:
        with suppress(OSError):
            return self._folder().stat().st_mtime_ns
        return 0

    def _listing(self) -> list[tuple[str, os.DirEntry[str]]]:
        """The files of tables in order, each with its name for comparing."""
        found = []
        with suppress(OSError), os.scandir(self._folder()) as items:
            for item in items:
                stem, dot, suffix = item.name.rpartition(".")
                if f"{dot}{suffix.lower()}" in SUFFIXES and item.name[0] != "." and item.is_file():
                    found.append((name_key(stem), item))
        return sorted(found, key=lambda pair: (pair[0], pair[1].name))

    def _file(self, item: os.DirEntry[str]) -> TableFile | None:
        try:
            status = item.stat()
        except OSError:
            return None
        stamp = status.st_mtime_ns, status.st_size
        if item.path not in self._read or self._read[item.path][0] != stamp:
            self._read[item.path] = stamp, read_file(Path(item.path))
        return self._read[item.path][1]


def to_remove(path: Path) -> dict[str, bytes | None]:
    return {f"{TABLES}/{path.name}": None}

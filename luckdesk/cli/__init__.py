"""The command line: the window's own actions, on the same files."""

import gc
import io
import sys
from collections.abc import Callable, Sequence

from luckdesk.core.errors import LuckdeskError, StorageError


def main(
    arguments: Sequence[str] | None = None, also_tell: Callable[[str], object] | None = None
) -> int:
    gc.disable()  # Until a command runs or the window is painted: what is made by then stays.
    from luckdesk.cli.dispatch import dispatch

    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows defaults to a code page that lacks most names' letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return dispatch(sys.argv[1:] if arguments is None else arguments)
    except LuckdeskError as error:
        print(error, file=sys.stderr)
        if also_tell:
            also_tell(str(error))
        return 1 if isinstance(error, StorageError) else 2
    except KeyboardInterrupt:
        return 130
    finally:
        gc.enable()

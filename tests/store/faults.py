"""Makes the operating system fail at a chosen step of writing."""

import errno
import io
import os
from contextlib import contextmanager
from types import SimpleNamespace

import pytest


class Killed(BaseException):
    """Stands for the process dying: nothing more reaches the disk."""


@contextmanager
def failing(step=0, *, lasting=True, error=None):
    """Fail the write step of that number and, if `lasting`, all that follow. Counts the steps."""
    seen = SimpleNamespace(steps=0)

    def take_step():
        seen.steps += 1
        if seen.steps - 1 == step or (lasting and seen.steps > step):
            raise error or OSError(errno.ENOSPC, "No space left on device")

    def guarded(real):
        def call(*args, **options):
            take_step()
            return real(*args, **options)

        return call

    class HalfWriting(io.FileIO):
        def write(self, data):
            super().write(data[: len(data) // 2])
            take_step()
            super().write(data[len(data) // 2 :])

    real_open = io.open

    def opening(path, mode="r", *args, **options):
        if mode not in ("xb", "wb"):
            return real_open(path, mode, *args, **options)
        take_step()
        return HalfWriting(path, mode)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(io, "open", opening)
        for name in ("fsync", "replace", "rename", "unlink", "mkdir", "chmod"):
            patch.setattr(os, name, guarded(getattr(os, name)))
        yield seen

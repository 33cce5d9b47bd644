"""Progress of long work, on standard error. Only a terminal gets bars."""

import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

_LONG_WAIT = 0.5  # seconds


def _is_silenced() -> bool:
    return sys.stderr is None or bool(os.environ.get("WORDKIN_QUIET"))


@contextmanager
def _bar(**settings: Any) -> Iterator[Callable[[int], object]]:
    if _is_silenced() or not sys.stderr.isatty():
        yield lambda done: None
        return
    from tqdm import tqdm

    # Left to itself, tqdm draws nothing on a terminal that reports no size, as a container's may.
    columns, lines = shutil.get_terminal_size()
    with tqdm(leave=False, ncols=columns - 1, nrows=lines, **settings) as bar:
        yield bar.update


def progress(label: str, total: int | None = None, unit: str = "") -> AbstractContextManager[Callable[[int], object]]:
    """Yields a function to call with each amount done. A bar appears once the work has taken a second."""
    return _bar(desc=label, total=total, unit=unit, unit_scale=True, delay=1)


def status(label: str) -> AbstractContextManager[object]:
    """Shows `label` during work that cannot be counted."""
    return _bar(desc=label, bar_format="{desc} ...")


@contextmanager
def announced(label: str) -> Iterator[None]:
    """`status` for a wait that must not pass for a hang: a log or a notebook gets a line too, once it has gone on."""

    def say() -> None:
        with suppress(OSError, ValueError):  # the stream may be closed
            if not _is_silenced() and not stream.isatty():
                stream.write(f"wordkin: {label} ...\n")
                stream.flush()

    stream = sys.stderr
    timer = threading.Timer(_LONG_WAIT, say)
    with suppress(RuntimeError):  # Python may have no thread to give
        timer.start()
    try:
        with status(label):
            yield
    finally:
        timer.cancel()

"""Progress of long work, shown on standard error when that is a terminal."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any


@contextmanager
def _bar(**settings: Any) -> Iterator[Callable[[int], object]]:
    if sys.stderr is None or not sys.stderr.isatty():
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

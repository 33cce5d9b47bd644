"""Progress of long work, shown on standard error when that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def _on_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


@contextmanager
def progress(label: str, total: int | None = None, unit: str = "") -> Iterator[Callable[[int], object]]:
    """Yield a function to call with each amount done. A bar appears once the work has taken a second."""
    if not _on_terminal():
        yield lambda done: None
        return
    from tqdm import tqdm

    with tqdm(desc=label, total=total, unit=unit, unit_scale=True, delay=1, leave=False) as bar:
        yield bar.update


@contextmanager
def status(label: str) -> Iterator[None]:
    """Show `label` during work that cannot be counted."""
    if not _on_terminal():
        yield
        return
    from tqdm import tqdm

    with tqdm(desc=label, bar_format="{desc} ...", leave=False):
        yield

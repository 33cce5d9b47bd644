"""Compiled arrays on disk: built once, written atomically, memory-mapped."""

import gc
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import numpy as np

from wordkin.errors import warn
from wordkin.runtime.array_files import Arrays as Arrays
from wordkin.runtime.array_files import read_arrays, write_arrays
from wordkin.runtime.files import cache_folder
from wordkin.runtime.housekeeping import TABLE, file_name, prepare, visit
from wordkin.runtime.progress import announced

READY = Path(__file__).with_name("ready")  # in a wheel: the cache's files for the built-in lexicon


def cached(name: str, key: object, build: Callable[[], Mapping[str, np.ndarray]]) -> Arrays:
    """The read-only arrays that `build` makes. The `repr` of `key` must cover all their inputs but the code."""
    path = cache_folder() / file_name(name, build.__module__, key, TABLE)
    visit(path.parent)
    for place in READY / path.name, path:
        if (arrays := read_arrays(place)) is not None:
            return arrays
    from filelock import FileLock

    with announced(f"Building the {name.replace('-', ' ')} (first use only)"), ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # the lock only spares others the same build
            prepare(path.parent)
            held.enter_context(FileLock(path.with_suffix(".lock")))
            for left_by_a_kill in path.parent.glob(f".part-*-{path.name}"):
                left_by_a_kill.unlink()
        if (arrays := read_arrays(path)) is not None:
            return arrays
        with _collector_paused():
            built = {field: frozen(array) for field, array in build().items()}
        try:
            write_arrays(path, built)
        except OSError as error:
            _warn_once(f"cannot write to the cache folder {path.parent} ({error.strerror})")
        return read_arrays(path) or built


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A build makes millions of objects that last. Searching them for cycles can be a third of the time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@cache
def _warn_once(problem: str) -> None:
    warn(f"{problem}, so every start will be slow; set WORDKIN_CACHE to another folder")


def frozen(array: np.ndarray) -> np.ndarray:
    """The array as the cache would return it, so that one compiled kernel serves both."""
    array = np.ascontiguousarray(array)
    array.flags.writeable = False
    return array

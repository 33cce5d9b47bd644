"""Spreads work over threads in short chunks, so that Ctrl-C and the progress bar get a turn."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any, TypeVar

from wordkin.runtime.progress import progress

Result = TypeVar("Result")


def thread_count(threads: int | None) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, threads or cores)


def in_chunks(
    work: Callable[[slice], Result], total: int, size: int, threads: int | None, unit: str = "", blas: bool = False
) -> list[Result]:
    """The results of `work` on each slice of `range(total)`. Set `blas` if it multiplies matrices.

    Threads last only for the call, which keeps forking safe.
    """
    if total <= size and not (blas and threads):
        return [work(slice(0, total))]
    starts = iter(range(0, total, size))
    results: dict[int, Result] = {}
    failures: list[BaseException] = []

    def take_chunks(advance: Callable[[int], object]) -> None:
        try:
            for start in starts:
                if failures:
                    return
                results[start] = work(slice(start, min(start + size, total)))
                advance(min(size, total - start))
        except BaseException as failure:
            failures.append(failure)

    with progress("Scoring", total, unit) as advance, _single_blas_thread() if blas else nullcontext():
        others = [threading.Thread(target=take_chunks, args=[advance]) for _ in range(thread_count(threads) - 1)]
        for thread in others:
            thread.start()
        take_chunks(advance)
        for thread in others:
            thread.join()
    if failures:
        raise failures[0]
    return [results[start] for start in sorted(results)]


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


_limits: list[Any] = []
_limiting = threading.Lock()


@contextmanager
def _single_blas_thread() -> Iterator[None]:
    # The limit is the whole process's, so overlapping callers share it and the last to leave lifts it.
    with _limiting:
        _limits.append(_limits[0] if _limits else _blas().limit(limits=1))
    try:
        yield
    finally:
        with _limiting:
            limit = _limits.pop()
            if not _limits:
                limit.restore_original_limits()

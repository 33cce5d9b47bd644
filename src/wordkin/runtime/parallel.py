"""Spreads work over threads in short chunks, so that Ctrl-C and the progress bar get a turn."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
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
    stopped = threading.Event()

    # Each thread loops, because a future for each of a million chunks would take more memory than their results.
    def take_chunks() -> None:
        try:
            while not stopped.is_set() and (start := next(starts, None)) is not None:
                results[start] = work(slice(start, min(start + size, total)))
                advance(min(size, total - start))
        finally:
            stopped.set()

    with progress("Scoring", total, unit) as advance, _single_blas_thread() if blas else nullcontext():
        _in_threads(take_chunks, thread_count(threads))
    return [results[start] for start in sorted(results)]


def _in_threads(task: Callable[[], None], count: int) -> None:
    """Run the task in this thread, and at the same time in up to `count - 1` others."""
    others = []
    with ExitStack() as stack:
        # Once a program's main thread has ended, Python refuses a pool to the threads that outlive it.
        with suppress(RuntimeError):
            from concurrent.futures import ThreadPoolExecutor

            pool = stack.enter_context(ThreadPoolExecutor(count))
            for _ in range(count - 1):
                others.append(pool.submit(task))
        task()
    for other in others:
        other.result()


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

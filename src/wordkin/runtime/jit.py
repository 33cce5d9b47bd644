"""Kernels: plain functions that Numba compiles once there is enough work to pay for loading it.

A kernel, and every wordkin function that it calls, is written once in the Python that Numba understands. It allocates
nothing (the caller hands it scratch space) and reads one-dimensional arrays only by index, slice and `len`, because
uncompiled it receives them as memoryviews, whose items are ordinary Python numbers.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

from wordkin.runtime import costs

_only_job = ContextVar("only_job", default=False)


@contextmanager
def only_job() -> Iterator[None]:
    """Around the whole work of a process, such as a command, which no later call can gain from."""
    token = _only_job.set(True)
    try:
        yield
    finally:
        _only_job.reset(token)


class Kernel:
    """Call with the seconds that the work would take in plain Python, from `costs`, then the function's arguments."""

    def __init__(self, function: Callable[..., Any], *, eager: bool = False) -> None:
        """A modest job is enough for an `eager` kernel to load Numba, for the sake of the program's later calls."""
        self.function = function
        self._eager = eager
        self._compiled: Any = None
        self._seconds = 0.0
        self._calls = 0

    def __call__(self, seconds: float, *arguments: Any) -> Any:
        if self._compiled is not None or self.worth_compiling(seconds):
            return self._compiled(*arguments)
        return self.function(*map(uncompiled, arguments))

    @property
    def is_compiled(self) -> bool:
        return self._compiled is not None

    def worth_compiling(self, seconds: float) -> bool:
        """Count coming work towards compiling, and say whether it will run compiled."""
        if self._compiled is None:
            self._seconds += seconds
            self._calls += 1
            soon = "wordkin.runtime.compiler" in sys.modules or (self._eager and not _only_job.get())
            patience = costs.LATER_LOAD if soon else costs.FIRST_LOAD
            if self._seconds > patience or self._calls >= costs.CALLS_THAT_MAKE_A_LOOP:
                from wordkin.runtime.compiler import compiled

                self._compiled = compiled(self.function)
        return self._compiled is not None

    def unchecked(self, *arguments: Any) -> Callable[..., Any]:
        """The compiled code for arguments of exactly these types, without the microseconds spent checking them."""
        return self._compiled.compile(tuple(map(self._compiled.typeof_pyval, arguments)))


def uncompiled(value: Any) -> Any:
    """An argument as a kernel function needs it when Python runs it."""
    if isinstance(value, np.ndarray) and value.ndim == 1:
        return value.data
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(uncompiled, value))
    return value

"""Compiles kernels with Numba and keeps the machine code in wordkin's cache folder.

This module and `Kernel.unchecked` use Numba's private classes, so `pyproject.toml` allows only the tested versions.
"""

import pickle
import threading
from collections.abc import Callable
from contextlib import suppress
from dis import get_instructions
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.extending import register_jitable

from wordkin.runtime.array_files import read_arrays, write_arrays
from wordkin.runtime.files import cache_folder
from wordkin.runtime.fingerprints import code_digest, digest
from wordkin.runtime.housekeeping import KERNEL, file_name, prepare
from wordkin.runtime.progress import status

# Without Numba's runtime there are no reference counts, which threads that share an array would fight over.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_preparing = threading.Lock()


def compiled(function: Callable[..., Any]) -> Any:
    """Numba's dispatcher for the function, or None if the user has set NUMBA_DISABLE_JIT."""
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return None
    with _preparing:
        return _dispatcher(function)


@cache
def _dispatcher(function: Any) -> Any:
    fingerprint = _register(function)
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = _KernelCache(function.__module__, fingerprint)
    compile_quietly = dispatcher._compiler.compile

    def compile_with_status(*signature: Any) -> Any:
        with status("Compiling (first use only)"):
            return compile_quietly(*signature)

    dispatcher._compiler.compile = compile_with_status
    return dispatcher


@cache
def _register(function: FunctionType) -> str:
    """Make a function and those it calls known to Numba. Returns a digest of all that their machine code holds."""
    code = function.__code__
    used = [cell.cell_contents for cell in function.__closure__ or ()]
    used += [function.__globals__.get(each.argval) for each in get_instructions(code) if each.opname == "LOAD_GLOBAL"]
    parts = [code_digest(function.__module__), function.__module__, code.co_qualname]
    for value in used:
        if isinstance(value, FunctionType) and value.__module__.startswith("wordkin"):
            parts.append(_register(value))
        elif isinstance(value, np.ndarray):  # Numba copies a global array into the code
            parts.append(digest(value.dtype, value.shape, value.tobytes()))
        elif isinstance(value, int | float | tuple | type):
            parts.append(repr(value))
    fingerprint = digest(*parts)
    # Machine code is linked by name, and closures over different formulas would share one.
    function.__qualname__ = f"{code.co_name}_{fingerprint}"
    register_jitable(forceinline=True, **_OPTIONS)(function)
    return fingerprint


class _KernelCache(NullCache):
    """Machine code in the cache's own kind of file, one for each signature.

    Numba's own arrangement overlooks changes in a kernel's callees, can mix up two signatures that two processes save
    at once, runs damaged code, and fails on a full disk.
    """

    def __init__(self, module: str, fingerprint: str) -> None:
        self.module = module
        self.fingerprint = fingerprint
        self.folder = cache_folder()

    def _path(self, signature: Any, codegen: Any) -> Path:
        versions = numba.__version__, numba.core.utils.PYVERSION, codegen.magic_tuple()
        return self.folder / file_name("compiled", self.module, (self.fingerprint, str(signature), versions), KERNEL)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        saved = read_arrays(self._path(sig, target_context.codegen()))
        return saved and CompileResult._rebuild(target_context, *pickle.loads(saved["pickle"].data))

    def save_overload(self, sig: Any, cres: Any) -> None:
        with suppress(OSError):
            prepare(self.folder)
            write_arrays(self._path(sig, cres.codegen), {"pickle": np.frombuffer(dumps(cres._reduce()), np.uint8)})

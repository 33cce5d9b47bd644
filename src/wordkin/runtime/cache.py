"""Compiled arrays on disk: built once, written atomically, memory-mapped."""

import json
import math
import mmap
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

import numpy as np

from wordkin.errors import warn
from wordkin.runtime.files import cache_folder, replacing
from wordkin.runtime.fingerprints import code_digest, digest
from wordkin.runtime.progress import status

_ALIGNMENT = 64

Arrays = dict[str, np.ndarray]


def cached(name: str, key: object, build: Callable[[], Mapping[str, np.ndarray]]) -> Arrays:
    """The read-only arrays that `build` makes. The `repr` of `key` must cover all their inputs but the code."""
    code = code_digest(build.__module__)
    stamp = digest(code, name, key)
    path = cache_folder() / f"{name}-{code[:8]}-{stamp}.arrays"
    if (arrays := _read(path, stamp)) is not None:
        return arrays
    from filelock import FileLock

    with status(f"Building the {name.replace('-', ' ')} (first use only)"), ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # the lock only spares others the same build
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path.with_suffix(".lock")))
            for left_by_a_kill in path.parent.glob(f".part-*-{path.name}"):
                left_by_a_kill.unlink()
        if (arrays := _read(path, stamp)) is not None:
            return arrays
        built = {field: frozen(array) for field, array in build().items()}
        try:
            _write(path, stamp, built)
        except OSError as error:
            _warn_once(f"cannot write to the cache folder {path.parent} ({error.strerror})")
        return _read(path, stamp) or built


@cache
def _warn_once(problem: str) -> None:
    warn(f"{problem}, so every start will be slow; set WORDKIN_CACHE to another folder")


def frozen(array: np.ndarray) -> np.ndarray:
    """The array as the cache would return it, so that one compiled kernel serves both."""
    array = np.ascontiguousarray(array)
    array.flags.writeable = False
    return array


def _padding(size: int) -> int:
    return -size % _ALIGNMENT


def _write(path: Path, stamp: str, arrays: Arrays) -> None:
    """One line of JSON naming the arrays, then their bytes, each aligned."""
    layout = [[field, array.dtype.str, list(array.shape)] for field, array in arrays.items()]
    header = json.dumps([digest(stamp, layout), layout])
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(header.encode() + b"\n")
        for array in arrays.values():
            file.write(bytes(_padding(file.tell())))
            file.write(array.reshape(-1).view(np.uint8).data)


def _read(path: Path, stamp: str) -> Arrays | None:
    """None if the file is absent, cut short or not the one asked for."""
    try:
        with path.open("rb") as file:
            header = file.readline(1 << 16)
            found, layout = json.loads(header)
            if found != digest(stamp, layout):
                return None
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        arrays = {}
        position = len(header)
        for field, dtype, shape in layout:
            position += _padding(position)
            arrays[field] = np.frombuffer(content, dtype, math.prod(shape), position).reshape(shape)
            position += arrays[field].nbytes
    except (OSError, ValueError, TypeError):
        return None
    return arrays if position == len(content) else None

"""The format of the cache's files: one line of JSON that names some arrays and vouches for them, then their bytes."""

import hashlib
import json
import math
import mmap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_64

from wordkin.runtime.files import replacing
from wordkin.runtime.fingerprints import digest

_ALIGNMENT = 64
_LONGEST_HEADER = 1 << 16

Arrays = dict[str, np.ndarray]


def write_arrays(path: Path, arrays: Arrays) -> None:
    """The arrays must be contiguous. The file's name is part of what is vouched for."""
    layout = [[field, array.dtype.str, list(array.shape)] for field, array in arrays.items()]
    checksum = xxh3_64()
    for piece in _pieces(arrays):
        checksum.update(piece)
    header = json.dumps([digest(path.name, layout, checksum.digest()), layout]).encode()
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(header + b" " * _padding(len(header) + 1) + b"\n")
        file.writelines(_pieces(arrays))


def read_arrays(path: Path) -> Arrays | None:
    """Mapped into memory. None if the file is absent, damaged anywhere, or was written under another name."""
    try:
        with path.open("rb") as file:
            header = file.readline(_LONGEST_HEADER)
            seal, layout = json.loads(header)
            # Reading, unlike going through the map, leaves the file out of the process's memory.
            checksum = hashlib.file_digest(file, xxh3_64)
            if _padding(len(header)) or seal != digest(path.name, layout, checksum.digest()):
                return None
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError, TypeError, RecursionError):
        return None
    arrays = {}
    position = len(header)
    for field, dtype, shape in layout:
        arrays[field] = np.frombuffer(content, dtype, math.prod(shape), position).reshape(shape)
        position += arrays[field].nbytes + _padding(arrays[field].nbytes)
    return arrays


def _pieces(arrays: Arrays) -> Iterator[Any]:
    for array in arrays.values():
        yield array.reshape(-1).view(np.uint8).data
        yield bytes(_padding(array.nbytes))


def _padding(size: int) -> int:
    return -size % _ALIGNMENT

"""Where wordkin keeps files, how it opens them, and how it writes them without ever leaving half of one."""

import importlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from wordkin.errors import WordkinError

PathLike = str | os.PathLike[str]

COMPRESSIONS = {b"\x1f\x8b": "gzip", b"\xfd7zXZ": "lzma", b"BZh": "bz2"}
_STREAM = re.compile(r"/dev/std\w+|/(dev|proc/\w+)/fd/\d+")


def cache_folder() -> Path:
    if chosen := os.environ.get("WORDKIN_CACHE"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("wordkin", appauthor=False)


@contextmanager
def damage_reported(path: PathLike, kind: str) -> Iterator[None]:
    """The libraries raise errors of a dozen types for a damaged file."""
    try:
        yield
    except (WordkinError, MemoryError, Warning):
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0][:120]
        raise WordkinError(f"{path} is damaged or is not {kind} ({cause})") from None


@contextmanager
def decompressed(path: PathLike) -> Iterator[BinaryIO]:
    """A file opened to read, through gzip, xz or bzip2 if its first bytes call for one."""
    with Path(path).open("rb") as file:
        module = next((module for magic, module in COMPRESSIONS.items() if file.peek().startswith(magic)), None)
        with damage_reported(path, "compressed text" if module else "text"):
            yield importlib.import_module(module).open(file) if module else file


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a scratch path to write. It becomes `path` only if the block ends without an error."""
    # A pipe or device can only be written. /dev/stdout may lead to a file, which is not ours to replace.
    if Path(path).exists() and (not Path(path).is_file() or _STREAM.fullmatch(os.fspath(path))):
        yield Path(path)
        return
    target = Path(path).resolve()
    # The name keeps its ending, because libraries choose the format by it.
    scratch = target.with_name(f".part-{os.urandom(4).hex()}-{target.name[-100:]}")
    try:
        scratch.touch(exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    try:
        if target.exists():
            shutil.copymode(target, scratch)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def save_array(path: PathLike, array: np.ndarray) -> None:
    """As `.npy`. Given a name, NumPy would add that ending to one that has it in upper case."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.save(file, array)


def save_blocks(path: PathLike, blocks: Iterable[np.ndarray], shape: tuple[int, int]) -> None:
    """A float32 `.npy` that comes a block of rows at a time."""
    with replacing(path) as file, file.open("wb") as out:
        size = 4 * shape[0] * shape[1]
        if file.is_file() and size > (free := shutil.disk_usage(file.parent).free):
            raise WordkinError(f"{path} would take {size / 1e9:,.1f} GB, and its disk has {free / 1e9:,.1f} GB free")
        np.lib.format.write_array_header_1_0(out, {"descr": "<f4", "fortran_order": False, "shape": shape})
        for block in blocks:
            out.write(np.ascontiguousarray(block, dtype="<f4").data)


def save_figure(path: PathLike, figure: Any, **settings: Any) -> None:
    """A Matplotlib figure, in the format that the path's ending names."""
    with replacing(path) as scratch:
        figure.savefig(scratch, format=Path(path).suffix.lower()[1:], **settings)

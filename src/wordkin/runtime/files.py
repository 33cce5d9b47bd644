"""Where wordkin keeps files, and how it writes them without ever leaving half of one."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

PathLike = str | os.PathLike[str]

_STREAM = re.compile(r"/dev/std\w+|/(dev|proc/\w+)/fd/\d+")


def cache_folder() -> Path:
    if chosen := os.environ.get("WORDKIN_CACHE"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("wordkin", appauthor=False)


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


def save_figure(path: PathLike, figure: Any, **settings: Any) -> None:
    """A Matplotlib figure, in the format that the path's ending names."""
    with replacing(path) as scratch:
        figure.savefig(scratch, format=Path(path).suffix.lower()[1:], **settings)

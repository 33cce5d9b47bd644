"""Guards for the binary formats, which other libraries parse."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from wordkin.errors import WordkinError, some

MAX_BYTES = 16 * 10**9  # of one file's arrays, unpacked


@contextmanager
def parsing(path: Path, kind: str) -> Iterator[None]:
    """Turn any failure into one that names the file: a damaged file can make a parser fail in any way."""
    path.open("rb").close()
    try:
        yield
    except WordkinError:
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0][:120] or type(error).__name__
        raise WordkinError(f"{path} is truncated, damaged or not {kind} ({cause})") from error


def check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise WordkinError(f"{path} unpacks to {size / 1e9:,.0f} GB; the limit is {MAX_BYTES / 1e9:.0f} GB a file")


def read_arrays(path: Path) -> dict[str, np.ndarray]:
    """The arrays of an `.npz` file. One of Python objects is refused, because loading it could run code."""
    arrays = {}
    with parsing(path, "an .npz file"), zipfile.ZipFile(path) as archive:
        check_size(path, sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            name = member.removesuffix(".npy")
            try:
                with archive.open(member) as file:
                    arrays[name] = np.lib.format.read_array(file, allow_pickle=False)
            except ValueError as error:
                if "allow_pickle" not in str(error):
                    raise
                advice = f"save it as np.array({name}, dtype=str) or as numbers"
                raise WordkinError(f"{path}: {name!r} is pickled, and wordkin unpickles nothing: {advice}") from None
    return arrays


def read_array(path: Path) -> np.ndarray:
    with parsing(path, "an .npy file of numbers"):
        return np.load(path, mmap_mode="r", allow_pickle=False).astype(float)


def read_labelled(path: Path, name: str) -> tuple[list[str], list[str] | None, dict[str, np.ndarray]]:
    """The words of an `.npz` file, any categories, and its other arrays. One called `data` takes the given name."""
    arrays = read_arrays(path)
    if "words" not in arrays:
        raise WordkinError(f"{path} needs an array named 'words'; it has {some(arrays, 12) or 'none'}")
    with parsing(path, "an .npz file of recordings"):
        words = texts_of(arrays.pop("words"))
        categories = texts_of(arrays.pop("categories")) if "categories" in arrays else None
    if "data" in arrays:
        arrays[f"{name}/data" if name in arrays.keys() - {"data"} else name] = arrays.pop("data")
    return words, categories, arrays


def texts_of(array: np.ndarray) -> list[str]:
    return [item.decode() if isinstance(item, bytes) else str(item) for item in array.ravel().tolist()]

"""What a reader needs to repeat an analysis."""

import hashlib
import os
import platform
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from pathlib import Path

import numpy as np

from wordkin.brain.distances import Distances
from wordkin.brain.recordings import Recordings
from wordkin.brain.report.page import Section
from wordkin.brain.spaces.choice import SpaceOptions
from wordkin.runtime.files import PathLike
from wordkin.version import __version__

_LIBRARIES = ("numpy", "scipy", "numba", "nibabel")


def repeating(
    command: str | None,
    settings: Mapping[str, object],
    options: SpaceOptions,
    data: Recordings | Distances,
    models: Mapping[str, tuple[tuple[Path, ...], np.ndarray]],
    files: Iterable[PathLike],
) -> list[Section]:
    """`models` gives each model's files, and the numbers that the analysis took from it."""
    given: dict[str, object] = {name: value for name, value in options.items() if value not in (None, (), [])}
    if lexicon := options.get("lexicon"):
        given["lexicon"] = lexicon.network.title
    versions = [f"wordkin {__version__}", f"Python {platform.python_version()}"]
    rows = [
        ("command", command or "none: called from Python"),
        *((name, str(value)) for name, value in {**settings, **given}.items()),
        ("versions", ", ".join([*versions, *(f"{name} {version(name)}" for name in _LIBRARIES)])),
    ]
    named = [value for value in given.values() if isinstance(value, os.PathLike)]
    paths = [*data.files, *(path for own, _ in models.values() for path in own), *map(Path, [*files, *named])]
    sums = [(str(path), _of_file(path)) for path in dict.fromkeys(paths) if path.is_file()]
    if not data.files:
        arrays = {name: np.asarray(getattr(each, "presentations", each)) for name, each in data.participants.items()}
        sums += [(f"the array of {name}", _of_array(array)) for name, array in arrays.items()]
    sums += [(f"the array of {name}", _of_array(values)) for name, (own, values) in models.items() if not own]
    text = "Of each file that was read, and of the numbers of anything that came from no file."
    return [
        Section("To repeat this", "", ["setting", "value"], rows, wraps=True),
        Section("Checksums", text, ["input", "SHA-256"], sums, wraps=True),
    ]


def _of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _of_array(array: np.ndarray) -> str:
    return hashlib.sha256(np.ascontiguousarray(array).data).hexdigest()

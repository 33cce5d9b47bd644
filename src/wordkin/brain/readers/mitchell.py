"""The data of Mitchell et al. 2008: their recordings, their voxel grid, and their co-occurrences with 25 verbs."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np

from wordkin.brain.participant import Grid
from wordkin.brain.readers.binary import parsing
from wordkin.brain.recordings import Recordings
from wordkin.errors import WordkinError
from wordkin.runtime.downloads import fetch

VERBS = (
    *("see", "say", "taste", "wear", "open", "run", "near", "eat", "hear", "drive", "ride", "touch", "break"),
    *("enter", "move", "listen", "approach", "fill", "clean", "lift", "rub", "smell", "fear", "push", "manipulate"),
)
RECORDINGS_FOLDER = "https://www.cs.cmu.edu/afs/cs/project/theo-73/www/science2008"
PAGE_FOLDER = (
    "https://raw.githubusercontent.com/gosh-a/semantic-dimensions-in-brain/"
    "0c5d32d97b439dcfc909170fc9acc01076303152/data"
)
PAGE_NAME = "mitchell_semantic_raw.txt"
PAGE_SHA256 = "3dd3c1b1a1f23c18592b0b4bd79ec0d1eb71c91a86ce92296202442a75631c22"
PAGE_HEADING = "Features for <a"
GRID_SHAPE = (51, 61, 23)
_TO_MNI = np.array([[-3.125, 0, 0, 78.125], [0, 3.125, 0, -112.5], [0, 0, 6, -48], [0, 0, 0, 1]])
_LONGEST_SIDE = 1024
_CONVERTER = Path(__file__).with_name("matlab.py")


def official_grid(coordinates: np.ndarray, source: object, shape: tuple[int, ...] = GRID_SHAPE) -> Grid:
    """From `colToCoord`, which counts from 1."""
    fits = coordinates.dtype.kind in "fiu" and coordinates.shape[1:] == (3,) and max(shape) <= _LONGEST_SIDE
    if not fits or not np.all((coordinates >= 1) & (coordinates <= shape)):
        raise WordkinError(f"{source}: colToCoord must be voxels x 3, counting from 1 within a grid of {shape}")
    return Grid(shape, _TO_MNI, coordinates.astype(np.int64) - 1)


def read_mat(path: Path, name: str) -> Recordings:
    kind = "a MATLAB file laid out as those of Mitchell et al."
    command = [sys.executable, "-P", "-W", "ignore", str(_CONVERTER)]
    with TemporaryFile() as converted, parsing(path, kind), path.open("rb") as file:
        child = subprocess.run(command, stdin=file, stdout=converted, stderr=subprocess.PIPE)
        if child.returncode:
            raise ValueError(child.stderr.decode(errors="replace").strip() or "SciPy's reader crashed on it")
        converted.seek(0)
        arrays = np.load(converted, allow_pickle=False)
        words, epochs, categories = (arrays[key].tolist() for key in ("word", "epoch", "cond"))
        recordings = Recordings.from_trials(name, words, arrays["data"], epochs, categories)
        shape = tuple(int(arrays[key]) for key in ("dimx", "dimy", "dimz"))
        return replace(recordings.with_grid(name, official_grid(arrays["colToCoord"], path, shape)), files=(path,))


def download_recordings(number: int) -> Recordings:
    path = _download(RECORDINGS_FOLDER, f"data-science-P{number}.mat", None)
    try:
        return read_mat(path, f"P{number}")
    except WordkinError as error:
        path.unlink()  # no checksums are published, so reading the file is the only test of it
        raise WordkinError(f"the download was not kept: {error}") from None


def download_page() -> Path:
    try:
        return _download(PAGE_FOLDER, PAGE_NAME, PAGE_SHA256)
    except WordkinError as error:
        raise WordkinError(f"verb25: {error}. A local copy, or a table of it, can be given by its path") from None


def _download(folder: str, name: str, sha256: str | None) -> Path:
    return fetch(f"{(os.environ.get('WORDKIN_BRAIN_MIRROR') or folder).rstrip('/')}/{name}", name, sha256)


def parse_page(text: str, source: str) -> tuple[list[str], np.ndarray]:
    """The nouns, and nouns x verbs. A heading is followed by lines like `neared nears near (0.167),` in any order."""
    nouns: list[str] = []
    rows = []
    for section in text.split(PAGE_HEADING)[1:]:
        noun = re.match(r' name="([^"\n]+)"', section)
        lines = [line.partition("(") for line in section.split("\n")[1:]]
        values = {
            verb: float(number[1])
            for forms, _, rest in lines
            if (number := re.match(r"(\d\.\d+)\)", rest))
            for verb in forms.split()
        }
        if not noun or not values.keys() >= {*VERBS}:
            raise WordkinError(f"{source} is truncated or damaged in its section number {len(nouns) + 1}")
        nouns.append(noun[1])
        rows.append([values[verb] for verb in VERBS])
    return nouns, np.array(rows)

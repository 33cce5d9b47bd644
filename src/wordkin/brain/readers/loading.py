"""Files to recordings, or to distances."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from wordkin.brain.distances import Distances, NotImagesError, refuse_distances
from wordkin.brain.participant import Participant
from wordkin.brain.readers import columns, mitchell, nifti, squares, volumes
from wordkin.brain.readers.binary import read_array, read_arrays, read_labelled
from wordkin.brain.readers.measurements import Reading, among_features, among_voxels, measurements
from wordkin.brain.readers.paths import in_number_order, one_each, participant_names, stem_of
from wordkin.brain.readers.regions import with_regions
from wordkin.brain.recordings import Recordings, with_details
from wordkin.brain.words import rows_of
from wordkin.errors import WordkinError, some, warn
from wordkin.network.lookup.spelling import fold_all
from wordkin.runtime.files import PathLike
from wordkin.tables import read_table
from wordkin.tables.layout import column_key

OFFICIAL = "mitchell2008"
TRUSTED_MATCH = 0.97
_NOT_IMAGES = re.compile(r"(?i)(feature|embedding|vector|model|design|coord(inate)?|xyz|affine|mask)s?")

Paths = PathLike | Sequence[PathLike] | None
Loaded = TypeVar("Loaded", Recordings, Distances)


def load_recordings(
    *sources: PathLike,
    labels: Paths = None,
    mask: Paths = None,
    categories: PathLike | None = None,
    coordinates: Paths = None,
    regions: Paths = None,
    region_names: PathLike | None = None,
    encoding: str | None = None,
    keep_columns: Sequence[str] = (),
    drop_columns: Sequence[str] = (),
) -> Recordings:
    """Read the brain images of one or more participants.

    Args:
        sources: `.mat`, `.npz` or NIfTI files, tables, folders of them, or the name `mitchell2008`.
        labels: For NIfTI files, a table with the word of each volume: one for all, or one a participant.
        mask: Likewise, a NIfTI mask.
        categories: A table of words and their categories.
        coordinates: `.npz` files that place the voxels on the grid of Mitchell et al.
        regions: A table of `voxel` and `region`, a NIfTI atlas or an `.npz` file: one for all, or one a participant.
        region_names: A table of an atlas's numbers and their names.
        encoding: Of tables that are not UTF-8, UTF-16 or Windows-1252.
        keep_columns, drop_columns: Names of a table's columns that are voxels, or are not, whatever they look like.

    Returns:
        The participants' images, all in one order of words.
    """
    if not sources:
        raise WordkinError("name at least one file of recordings")
    reading = Reading(encoding, keep_columns, drop_columns)
    recordings = reduce(Recordings.joined, _parts(sources, _paths(labels), _paths(mask), reading))
    if coordinates:
        arrays = {key: array for path in _paths(coordinates) for key, array in read_arrays(path).items()}
        if not any(f"{name}_colToCoord" in arrays for name in recordings.participants):
            first = next(iter(recordings.participants))
            raise WordkinError(f"{some(_paths(coordinates))}: no array has a name like {first}_colToCoord")
        recordings = _with_coordinates(recordings, arrays)
    if region_names and not regions:
        raise WordkinError("the names of regions go with an atlas (--regions), and none is given")
    if regions:
        each = one_each(_paths(regions), list(recordings.participants), "files of regions")
        recordings = with_regions(recordings, each, Path(region_names) if region_names else None, encoding)
    files = *recordings.files, *_paths(coordinates), *_paths(regions), *_paths(region_names)
    return _with_categories(replace(recordings, files=files), categories, encoding)


def load_distances(*sources: PathLike, categories: PathLike | None = None, encoding: str | None = None) -> Distances:
    """Read the distances among some words of one or more participants.

    Args:
        sources: Square tables, `.npz` files with `words` and a matrix for each participant, or folders of those.
        categories: A table of words and their categories.
        encoding: Of tables that are not UTF-8, UTF-16 or Windows-1252.

    Returns:
        The participants' matrices, all in one order of words.
    """
    if not sources:
        raise WordkinError("name at least one file of distances")
    paths = [path for source in sources for path in _files(Path(source), [])]
    parts = (squares.read_distances(*each, encoding) for each in zip(paths, participant_names(paths), strict=True))
    return _with_categories(reduce(Distances.joined, parts), categories, encoding)


def load_either(sources: Sequence[PathLike], reading: Reading, **details: Any) -> Recordings | Distances:
    """Whichever the files hold. The `details` are keywords of `load_recordings`."""
    try:
        return load_recordings(
            *sources, **details, encoding=reading.encoding, keep_columns=reading.keep, drop_columns=reading.drop
        )
    except NotImagesError:
        if for_images := [name for name, given in details.items() if given and name != "categories"]:
            raise WordkinError(f"{some(for_images)} goes with images, and the data are distances") from None
    return load_distances(*sources, categories=details.get("categories"), encoding=reading.encoding)


def _paths(given: Paths) -> list[Path]:
    return [Path(path) for path in ([given] if isinstance(given, str | os.PathLike) else given or [])]


def _parts(
    sources: Sequence[PathLike], labels: list[Path], masks: list[Path], reading: Reading
) -> Iterator[Recordings]:
    official = [source for source in sources if source == OFFICIAL and not Path(source).exists()]
    paths = [path for source in sources if source not in official for path in _files(Path(source), masks)]
    if images := list(filter(nifti.is_nifti, paths)):
        yield from volumes.read_images(images, labels, masks, reading.encoding)
    elif labels or masks:
        raise WordkinError("labels and a mask go with NIfTI images, and none is given")
    if official:
        yield from map(mitchell.download_recordings, range(1, 10))
    others = [path for path in paths if not nifti.is_nifti(path)]
    for path, name in zip(others, participant_names(others), strict=True):
        if path.suffix.lower() == ".mat":
            yield mitchell.read_mat(path, name)
        elif path.suffix.lower() == ".npz":
            yield _read_npz(path, name)
        else:
            yield from _read_table(path, name, reading)


def _files(source: Path, masks: list[Path]) -> list[Path]:
    """A folder stands for its files of the first kind of recordings that it has, or for SPM's betas."""
    if source.name == "SPM.mat" and source.is_file():
        source = source.parent
    if not source.is_dir():
        return [source]
    if volumes.is_spm_folder(source) and (betas := volumes.spm_files(source, "beta_*")):
        return betas
    masks = [mask.resolve() for mask in masks]
    files = in_number_order(path for path in source.iterdir() if path.resolve() not in masks)
    files = [path for path in files if could_be_recordings(path.name) and not path.name.startswith(".")]
    # A .mat file with an image's name holds that image's orientation.
    not_recordings = {"SPM", *(stem_of(path) for path in files if nifti.is_nifti(path))}
    kinds: list[Callable[[Path], bool]] = [
        lambda path: path.suffix.lower() == ".mat" and path.stem not in not_recordings,
        lambda path: path.suffix.lower() == ".npz" and "words" in read_arrays(path),
        nifti.is_nifti,
    ]
    for is_of_kind in kinds:
        if found := list(filter(is_of_kind, files)):
            if others := [path.name for path in files if path not in found]:
                warn(f"{source}: left out {some(others)}, as another kind of file or without an array 'words'")
            return found
    raise WordkinError(f"{source} holds no .mat, NIfTI or .npz recordings with 'words'; name tables one by one")


def could_be_recordings(name: str) -> bool:
    """Whether a folder's file of this name could be read as a part of it."""
    return name.lower().endswith((".mat", ".npz", *nifti.SUFFIXES))


def _read_npz(path: Path, name: str) -> Recordings:
    words, categories, arrays = read_labelled(path, name)
    placed = [key for key in arrays if f"{key}_colToCoord" in arrays]
    keys = [f"{key}_{part}" for key in placed for part in ("colToCoord", "voxel", "r")]
    places = {key: arrays.pop(key) for key in keys if key in arrays}
    images = {key: array for key, array in arrays.items() if array.ndim > 1 and not _NOT_IMAGES.fullmatch(key)}
    if not images:
        raise WordkinError(f"{path} has no array of words x voxels")
    if ignored := [key for key in arrays if key not in images]:
        warn(f"{path}: left out {some(ignored)}, as not words x voxels")
    return _with_coordinates(replace(Recordings.from_arrays(words, images, categories), files=(path,)), places)


def _with_coordinates(recordings: Recordings, arrays: dict[str, np.ndarray]) -> Recordings:
    """`P1_colToCoord` places P1's voxels; `P1_voxel` picks its rows, and `P1_r` says how surely each was matched."""
    for name in [name for name in recordings.participants if f"{name}_colToCoord" in arrays]:
        grid = mitchell.official_grid(arrays[f"{name}_colToCoord"], name)
        if (rows := arrays.get(f"{name}_voxel")) is not None:
            try:
                trusted = np.broadcast_to(arrays.get(f"{name}_r", 1), len(rows)) > TRUSTED_MATCH
                indices = np.where(trusted[:, None], grid.indices[rows], -1).reshape(len(rows), 3)
                grid = replace(grid, indices=indices, outline=grid.indices)
            except (IndexError, TypeError, ValueError):
                raise WordkinError(f"{name}_voxel must list rows of {name}_colToCoord, as many as {name}_r") from None
        recordings = recordings.with_grid(name, grid)
    grids = [participant.grid for participant in recordings.participants.values() if participant.grid]
    if unplaced := sum(np.count_nonzero(~grid.placed) for grid in grids):
        warn(f"{unplaced:,} voxels in all are not placed surely enough to appear in pictures")
    return recordings


def _read_table(path: Path, name: str, reading: Reading) -> Iterator[Recordings]:
    columns.refuse_binary(path, "recordings are .mat, .npz (with an array 'words') or NIfTI files, or tables")
    table = columns.read_rows(path, reading.encoding)
    if squares.square_of(table):
        refuse_distances(table.source)
    word = columns.word_column(table)
    kinds = columns.PARTICIPANT, columns.PRESENTATION, columns.CATEGORY
    labels = [column for column, title in enumerate(table.names) if column_key(title) in columns.TRIAL]
    words = table.text(word)
    voxels, trials = measurements(table, [word, *labels], partial(among_voxels, fold_all(words)), reading)
    owners, presentations, categories = (columns.named_groups(table, kind) for kind in kinds)
    owners = owners or [name] * len(table)
    for owner in dict.fromkeys(owners):
        rows = [row for row, each in enumerate(owners) if each == owner]
        details = ([texts[row] for row in rows] if texts else None for texts in (presentations, categories))
        recordings = Recordings.from_trials(owner or name, [words[row] for row in rows], trials[rows], *details)
        yield replace(with_details(recordings, owner or name, columns=voxels), files=(path,))


def _with_categories(loaded: Loaded, path: PathLike | None, encoding: str | None) -> Loaded:
    if path is None:
        return loaded
    table, word = columns.read_word_table(path, encoding)
    if (categories := columns.named_groups(table, columns.CATEGORY)) is None:
        raise WordkinError(f"{table.source} needs a column named 'category'")
    own = [categories[row] for row in rows_of(loaded.words, table.text(word), table.source)]
    return replace(loaded, categories=own, files=(*loaded.files, Path(path)))


def read_image(path: PathLike, participant: Participant, encoding: str | None = None) -> np.ndarray:
    """Images x voxels from a NIfTI file on the participant's grid, an `.npy` file, or a table laid either way."""
    path = Path(path)
    if nifti.is_nifti(path):
        if participant.grid is None:
            raise WordkinError(f"{participant.name} has no voxel coordinates to find in {path}")
        return nifti.read_volumes([path], participant.grid)
    if path.suffix.lower() == ".npy":
        return np.atleast_2d(read_array(path))
    table = read_table(path, encoding=encoding)
    places = [columns.named_column(table, [name]) for name in ("voxel", "x", "y", "z")]
    numbers = measurements(table, places if places[0] is not None else [], among_features, Reading(encoding))[1]
    numbers = numbers[columns.numbered_order(table, places[0])]
    return numbers if numbers.shape[1] == len(participant.usable) or len(numbers) == 1 else numbers.T

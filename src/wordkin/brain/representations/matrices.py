"""Distances among the words: from a participant's images, and from each kind of model."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

import numpy as np

from wordkin.brain.distances import Distances, known_mean
from wordkin.brain.model.folds import word_pairs
from wordkin.brain.model.scaling import column_factors
from wordkin.brain.model.stability import most_stable
from wordkin.brain.participant import Participant, VoxelCount
from wordkin.brain.readers import squares
from wordkin.brain.spaces.choice import (
    CATEGORY,
    Features,
    Space,
    SpaceOptions,
    category_features,
    check_known,
    checked,
    features,
    is_built_in,
    is_category,
    scoring_of,
)
from wordkin.brain.spaces.files import holds_table
from wordkin.brain.words import rows_of
from wordkin.measures import MEASURES
from wordkin.scoring import load
from wordkin.vectorspace.rows import unit_rows

DistanceName = Literal["correlation", "cosine", "euclidean"]
DISTANCES = get_args(DistanceName)
Model = Space | Distances | np.ndarray
Models = Model | Sequence[Model] | Mapping[str, Model]

_FEWEST_COLUMNS = 5  # an angle between fewer numbers says little
_DIGITS = 12  # so that rounding errors break no ties


@dataclass(frozen=True, eq=False)
class ModelDistances:
    name: str
    kind: str  # in words, for the reader of a result
    pairs: np.ndarray = field(repr=False)
    files: tuple[Path, ...] = ()


def pairs_of(matrix: np.ndarray) -> np.ndarray:
    return matrix[tuple(word_pairs(len(matrix)).T)]


def image_distances(person: Participant, distance: str, voxels: VoxelCount, quietly: bool) -> np.ndarray:
    """Words x words, between the mean images, with NaN for a word that the participant lacks."""
    data = person.data
    if count := person.voxels_to_choose(voxels, quietly):
        data = data[:, :, most_stable(data, count)]
    matrix = np.full((person.presentations.shape[1],) * 2, np.nan)
    matrix[np.ix_(person.seen, person.seen)] = _between_rows(data.mean(axis=0, dtype=float), distance)
    return matrix


def model_distances(
    model: Model, words: list[str], categories: list[str] | None, distance: str, options: SpaceOptions
) -> ModelDistances:
    if is_category(model):
        marks = category_features(words, categories).values
        return ModelDistances(CATEGORY, "0 within a category and 1 between", pairs_of(1 - marks @ marks.T))
    if isinstance(model, str) and model.lower() in MEASURES and options.get("anchors") is None:
        return _of_measure(model.lower(), words, options)
    if isinstance(model, np.ndarray):
        return _of_matrices("matrix", Distances.from_arrays(words, {"the matrix": model}), words)
    if isinstance(model, Distances):
        return _of_matrices(next(iter(model.participants)) if len(model.participants) == 1 else "matrix", model, words)
    is_file = isinstance(model, str | os.PathLike) and not is_built_in(model) and Path(model).is_file()
    if is_file and (found := _matrices_in(Path(str(model)), words, options.get("encoding"))):
        return _of_matrices(Path(str(model)).stem, found, words)
    return _of_features(features(model, words, **options), distance)


def _matrices_in(path: Path, words: list[str], encoding: str | None) -> Distances | None:
    if path.suffix.lower() == ".npy":
        return squares.read_unlabelled(path, words)
    if path.suffix.lower() == ".npz":
        return squares.read_distances(path, path.stem, encoding)
    return squares.table_distances(path, path.stem, encoding) if holds_table(path, encoding) else None


def _of_measure(name: str, words: list[str], options: SpaceOptions) -> ModelDistances:
    lexicon = options.get("lexicon") or load()
    check_known(name, words, lexicon)
    matrix = lexicon.matrix(words, None, MEASURES[name].name, distance=True, fill=np.nan, **scoring_of(options))
    return ModelDistances(name, "the measure's distances", pairs_of(matrix).astype(float))


def _of_matrices(name: str, given: Distances, words: list[str]) -> ModelDistances:
    rows = rows_of(words, given.words, name)
    mean = known_mean(np.array([pairs_of(matrix[np.ix_(rows, rows)]) for matrix in given.participants.values()]))
    several = len(given.participants)
    return ModelDistances(name, f"the mean of {several:,} matrices" if several > 1 else "a matrix", mean, given.files)


def _of_features(space: Features, distance: str) -> ModelDistances:
    values = checked(space.name, space.values)
    columns = values.shape[1]
    kind = f"{distance} distance over {columns:,} features"
    if columns < _FEWEST_COLUMNS or (column_factors(values) != 1).any():
        spread = values.std(axis=0)
        values = values / np.where(np.ptp(values, axis=0) > 0, spread, np.inf)
        distance = "euclidean"
        kind = f"euclidean distance over {columns:,} standardised feature{'s' * (columns > 1)}"
    return ModelDistances(space.name, kind, pairs_of(_between_rows(values, distance)), space.files)


def _between_rows(rows: np.ndarray, distance: str) -> np.ndarray:
    if distance != "euclidean":
        rows = unit_rows(rows - rows.mean(axis=1, keepdims=True) if distance == "correlation" else rows)
        return np.round(1 - rows @ rows.T, _DIGITS)
    rows = rows - rows.mean(axis=0)
    gram = rows @ rows.T
    scale = gram.diagonal().max()
    squared = (np.add.outer(gram.diagonal(), gram.diagonal()) - 2 * gram) / scale
    return np.sqrt(np.maximum(np.round(squared, _DIGITS), 0) * scale)

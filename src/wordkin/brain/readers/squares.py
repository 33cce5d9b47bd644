"""Square matrices of distances, from tables and NumPy's files."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from wordkin.brain.distances import Distances, holds_distances
from wordkin.brain.readers import columns
from wordkin.brain.readers.binary import read_array, read_labelled
from wordkin.brain.words import FEWEST_WORDS, rows_of
from wordkin.errors import WordkinError, some, warn
from wordkin.network.lookup.spelling import fold_all
from wordkin.tables import Table
from wordkin.tables.numbers import MISSING


def read_distances(path: Path, name: str, encoding: str | None) -> Distances:
    if path.suffix.lower() == ".npz":
        return _read_npz(path, name)
    columns.refuse_binary(path, "distances are an .npz file with an array 'words', or square tables")
    if (found := table_distances(path, name, encoding)) is None:
        raise WordkinError(f"{path} is not a square table with the same words along its top and down its side")
    return found


def table_distances(path: Path, name: str, encoding: str | None) -> Distances | None:
    square = square_of(columns.read_rows(path, encoding))
    return square and replace(Distances.from_arrays(square[0], {name: square[1]}, square[2]), files=(path,))


def read_unlabelled(path: Path, words: list[str]) -> Distances:
    """An `.npy` file, which can only be in the order of the data."""
    array = read_array(path)
    if array.ndim == 2 and not holds_distances(array):
        raise WordkinError(f"{path} is not a square matrix of distances; give features as a table with their words")
    return replace(Distances.from_arrays(words, {path.name: array}), files=(path,))


def square_of(table: Table) -> tuple[list[str], np.ndarray, list[str] | None] | None:
    """The words, the matrix and any categories, if the table compares its rows with each other."""
    size = len(table)
    labels = len(table.names) - size
    if size < FEWEST_WORDS or not 0 <= labels <= 3:  # beside the matrix: an index, the words and their categories
        return None
    matrix_columns = range(labels, len(table.names))
    if not all(table.is_numeric(column) or _is_blank(table.text(column)) for column in matrix_columns):
        return None
    matrix = np.column_stack([table.numbers(column) for column in matrix_columns])
    header = table.names[labels:]
    side = replace(table, names=table.names[:labels], columns=table.columns[:labels])
    categories = columns.named_text(side, columns.CATEGORY)
    for words in map(side.text, range(labels)):
        if sorted(fold_all(words)) == sorted(fold_all(header)):
            return words, matrix[:, rows_of(words, header, table.source)], categories
    if not holds_distances(matrix):
        return None
    if not labels and not table.has_header:
        raise WordkinError(f"{table.source} is a square matrix without words: put them along its top or down its side")
    return side.text(columns.word_column(side) if labels > 1 else 0) if labels else header, matrix, categories


def _is_blank(cells: list[str]) -> bool:
    return {*map(str.lower, cells)} <= MISSING


def _read_npz(path: Path, name: str) -> Distances:
    words, categories, arrays = read_labelled(path, name)
    matrices: dict[str, np.ndarray] = {}
    for key, array in arrays.items():
        if holds_distances(array) and array.ndim == 3:
            warn(f"{path}: took the {len(array):,} matrices of {key!r} for as many participants")
            matrices |= {f"{key}/{number}": matrix for number, matrix in enumerate(array, 1)}
        elif holds_distances(array):
            matrices[key] = array
        elif array.ndim > 1:
            raise WordkinError(f"{path}: {key!r} is not a matrix of distances, and cannot be read with those")
    if ignored := [key for key, array in arrays.items() if array.ndim <= 1]:
        warn(f"{path}: left out {some(ignored)}, as not words x words")
    return replace(Distances.from_arrays(words, matrices, categories), files=(path,))

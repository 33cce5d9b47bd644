"""Square matrices of distances, from tables and NumPy's files."""

from collections import Counter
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

_MOST_OTHER_COLUMNS = 5  # beside the matrix, such as an index, the words and their categories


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
    if size < FEWEST_WORDS or not 0 <= len(table.names) - size <= _MOST_OTHER_COLUMNS:
        return None
    everything = range(len(table.names))
    numeric = [column for column in everything if table.is_numeric(column) or _is_blank(table.text(column))]
    others = [column for column in everything if column not in numeric[-size:]]
    side = replace(table, names=[table.names[n] for n in others], columns=[table.columns[n] for n in others])
    categories = columns.named_groups(side, columns.CATEGORY)
    header = dict(zip(everything, fold_all(table.names), strict=True))
    for label in others:
        words = table.text(label)
        keys = Counter(fold_all(words))
        named = [column for column in numeric if header[column] in keys and column != label]
        if Counter(map(header.get, named)) == keys:
            order = rows_of(words, [table.names[column] for column in named], table.source)
            return words, np.column_stack([table.numbers(named[place]) for place in order]), categories
    if len(numeric) < size or not holds_distances(matrix := np.column_stack([*map(table.numbers, numeric[-size:])])):
        return None
    if not others and not table.has_header:
        raise WordkinError(f"{table.source} is a square matrix without words: put them along its top or down its side")
    if not others:
        return table.names, matrix, None
    return side.text(columns.word_column(side) if len(others) > 1 else 0), matrix, categories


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

"""Tables that have a row for each word or trial."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wordkin.brain.readers.paths import suffix_of
from wordkin.brain.words import in_one_spelling
from wordkin.errors import WordkinError
from wordkin.runtime.files import PathLike
from wordkin.tables import Table, read_table
from wordkin.tables.layout import column_key

PRESENTATION = ("presentation", "epoch", "repeat", "repetition", "run", "session")
CATEGORY = ("category", "cond")
PARTICIPANT = ("participant", "participantid", "subject")
TRIAL = (*PRESENTATION, *CATEGORY, *PARTICIPANT, "trial", "onset", "duration", "wordnumber", "condnumber")
VOLUME = ("volume", "vol", "volumeindex")
BETA = ("beta", "betaindex", "betanumber", "regressor")
_BINARY_SUFFIXES = (".bin", ".zip", ".npy", ".npz", ".mat", ".nii", ".h5", ".hdr", ".img", ".pkl")


def is_binary(path: Path) -> bool:
    return suffix_of(path) in _BINARY_SUFFIXES


def refuse_binary(path: Path, wanted: str) -> None:
    """Before a file is taken for text, which would only fail with advice about encodings."""
    if is_binary(path):
        raise WordkinError(f"cannot use {path}: {wanted}")


def read_rows(path: PathLike, encoding: str | None, header: bool | None = None) -> Table:
    table = read_table(path, encoding=encoding, header=header, expected=["word"])
    if not len(table):
        raise WordkinError(f"{table.source} has no rows")
    return table


def word_column(table: Table) -> int:
    """BIDS calls it `trial_type`, a name that other commands pass over."""
    column = named_column(table, ["word", "stimulus", "trialtype"], numeric=False)
    return table.choose(1)[0] if column is None else column


def read_word_table(path: PathLike, encoding: str | None) -> tuple[Table, int]:
    """The table, and which of its columns holds the words."""
    table = read_rows(path, encoding)
    return table, word_column(table)


def named_column(table: Table, names: Sequence[str], numeric: bool = True) -> int | None:
    """The column with the first of these names that the table has, passing over numbers unless `numeric`."""
    keys = list(map(column_key, table.names))
    found = (keys.index(name) for name in names if name in keys)
    return next((column for column in found if numeric or not table.is_numeric(column)), None)


def named_groups(table: Table, names: Sequence[str]) -> list[str] | None:
    """A column that puts the rows in groups, such as runs or categories."""
    column = named_column(table, names)
    return None if column is None else in_one_spelling(table.text(column))


def numbered_order(table: Table, column: int | None) -> np.ndarray:
    """The rows in the order of that column's numbers, which must count them from 0 or 1."""
    if column is None:
        return np.arange(len(table))
    numbers = table.numbers(column)
    if not any(np.array_equal(np.sort(numbers), np.arange(len(table)) + first) for first in (0, 1)):
        raise WordkinError(f"{table.source}: {table.names[column]!r} must number the rows from 0 or 1, each once")
    return np.argsort(numbers)

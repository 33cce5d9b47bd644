"""Tables that have a row for each word or trial."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wordkin.errors import WordkinError, some
from wordkin.network.lookup.spelling import fold, fold_all
from wordkin.runtime.files import PathLike
from wordkin.tables import Table, read_table
from wordkin.tables.layout import column_key

WORD = ("word", "words", "noun", "stimulus", "trialtype", "label", "labels")
PRESENTATION = ("presentation", "epoch", "repeat", "repetition", "run", "session")
CATEGORY = ("category", "cond")
PARTICIPANT = ("participant", "participantid", "subject")
TRIAL = (*PRESENTATION, *CATEGORY, *PARTICIPANT, "trial", "onset", "duration", "wordnumber", "condnumber")
VOLUME = ("volume", "vol", "volumeindex")
BETA = ("beta", "betaindex", "betanumber", "regressor")
_BINARY_SUFFIXES = (".bin", ".gz", ".zip", ".npy", ".npz", ".mat", ".nii", ".h5", ".hdr", ".img", ".pkl")


def refuse_binary(path: Path, wanted: str) -> None:
    """Before a file is taken for text, which would only fail with advice about encodings."""
    if path.suffix.lower() in _BINARY_SUFFIXES:
        raise WordkinError(f"cannot use {path}: {wanted}")


def read_word_table(path: PathLike, encoding: str | None) -> tuple[Table, int]:
    """The table, and which of its columns holds the words."""
    table = read_table(path, encoding=encoding, expected=["word"])
    if not len(table):
        raise WordkinError(f"{table.source} has no rows")
    column = named_column(table, WORD, numeric=False)
    return table, table.word_column() if column is None else column


def named_column(table: Table, names: Sequence[str], numeric: bool = True) -> int | None:
    """The column with the first of these names that the table has, passing over numbers unless `numeric`."""
    keys = list(map(column_key, table.names))
    found = (keys.index(name) for name in names if name in keys)
    return next((column for column in found if numeric or not table.is_numeric(column)), None)


def named_text(table: Table, names: Sequence[str]) -> list[str] | None:
    column = named_column(table, names)
    return None if column is None else table.text(column)


def numbered_order(table: Table, column: int | None) -> np.ndarray:
    """The rows in the order of that column's numbers, which must count them from 0 or 1."""
    if column is None:
        return np.arange(len(table))
    numbers = table.numbers(column)
    if not any(np.array_equal(np.sort(numbers), np.arange(len(table)) + first) for first in (0, 1)):
        raise WordkinError(f"{table.source}: {table.names[column]!r} must number the rows from 0 or 1, each once")
    return np.argsort(numbers)


def rows_of(words: Sequence[str], labels: Sequence[str], source: str) -> list[int]:
    """Each word's row among `labels`: the one spelt exactly so, or else the one that differs in case or spacing."""
    alike: dict[str, list[int]] = {}
    for row, label in enumerate(fold_all(labels)):
        alike.setdefault(label, []).append(row)
    found = [alike.get(fold(word), []) for word in words]
    found = [[row for row in rows if labels[row] == word] or rows for word, rows in zip(words, found, strict=True)]
    if missing := [word for word, rows in zip(words, found, strict=True) if not rows]:
        raise WordkinError(f"{source} has no row for {some(missing)}")
    if repeated := [word for word, rows in zip(words, found, strict=True) if len(rows) > 1]:
        raise WordkinError(f"{source} has duplicate rows for {some(repeated)}")
    return [rows[0] for rows in found]

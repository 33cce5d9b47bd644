"""Word features from a table, a word2vec or GloVe text file, or the co-occurrence page of Mitchell et al."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from wordkin.brain.readers import columns, mitchell
from wordkin.brain.readers.measurements import Reading, among_features, measurements
from wordkin.brain.readers.paths import suffix_of
from wordkin.brain.words import rows_of
from wordkin.tables import read_text
from wordkin.tables.text import text_blocks
from wordkin.vectorspace.files import read_vectors, vector_width

_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".pq", ".json", ".jsonl", ".ndjson")


def read_features(path: Path, words: Sequence[str], reading: Reading) -> tuple[list[str], np.ndarray]:
    """The columns' names, and words x columns."""
    columns.refuse_binary(path, "features are a table with a column of words, or unpacked word2vec or GloVe text")
    labels, names, values = _read(path, words, reading)
    return names, values[rows_of(words, labels, str(path))]


def holds_table(path: Path, encoding: str | None) -> bool:
    """Whether the file is neither word vectors, which may be vast, nor the page."""
    head = _head(path, encoding)
    return mitchell.PAGE_HEADING not in head and _width(head) is None


def _head(path: Path, encoding: str | None) -> str:
    if suffix_of(path) in _TABLE_SUFFIXES or columns.is_binary(path):
        return ""
    with closing(text_blocks(path, encoding)) as blocks:
        return next(blocks, "").lstrip()


def _width(head: str) -> int | None:
    return vector_width(head.partition("\n")[0]) if head else None


def _read(path: Path, words: Sequence[str], reading: Reading) -> tuple[list[str], list[str], np.ndarray]:
    head = _head(path, reading.encoding)
    if mitchell.PAGE_HEADING in head:
        nouns, values = mitchell.parse_page(read_text(path, reading.encoding), str(path))
        return nouns, list(mitchell.VERBS), values
    if (width := _width(head)) is not None:
        found = list(read_vectors(path, width, words, reading.encoding))
        names = [str(column + 1) for column in range(width)]
        return [word for word, _ in found], names, np.array([vector for _, vector in found])
    table, word = columns.read_word_table(path, reading.encoding)
    return table.text(word), *measurements(table, [word], among_features, reading)

"""Word features from a table, a word2vec or GloVe text file, or the co-occurrence page of Mitchell et al."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from wordkin.brain.readers import columns, mitchell
from wordkin.errors import WordkinError, some
from wordkin.network.lookup.spelling import fold
from wordkin.tables import read_text
from wordkin.tables.text import text_blocks

_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".pq", ".json", ".jsonl", ".ndjson")
_WORD2VEC_HEADER = re.compile(r"\d{1,9} (\d{1,6}) *")
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")


def read_features(path: Path, words: Sequence[str], encoding: str | None) -> tuple[list[str], np.ndarray]:
    """The columns' names, and words x columns."""
    columns.refuse_binary(path, "features are a table with a column of words, or unpacked word2vec or GloVe text")
    labels, names, values = _read(path, words, encoding)
    return names, values[columns.rows_of(words, labels, str(path))]


def _read(path: Path, words: Sequence[str], encoding: str | None) -> tuple[list[str], list[str], np.ndarray]:
    if path.suffix.lower() not in _TABLE_SUFFIXES:
        with closing(text_blocks(path, encoding)) as blocks:
            head = next(blocks, "").lstrip()
        if mitchell.PAGE_HEADING in head:
            nouns, values = mitchell.parse_page(read_text(path, encoding), str(path))
            return nouns, list(mitchell.VERBS), values
        first = head.partition("\n")[0]
        header, fields = _WORD2VEC_HEADER.fullmatch(first), first.rstrip(" ").split(" ")
        if header or (len(fields) > 2 and "\t" not in first and all(map(_NUMBER.fullmatch, fields[1:]))):
            size = int(header[1]) if header else len(fields) - 1
            found = list(_vectors(path, size, {fold(word) for word in words}, encoding))
            names = [str(column + 1) for column in range(size)]
            return [word for word, _ in found], names, np.array([vector for _, vector in found])
    table, word = columns.read_word_table(path, encoding)
    return table.text(word), *columns.number_columns(table, [word])


def _vectors(path: Path, size: int, wanted: set[str], encoding: str | None) -> Iterator[tuple[str, np.ndarray]]:
    """The wanted words' lines. Such files run to gigabytes, so the rest are passed over by their first token."""
    beginnings = wanted | {word.partition("_")[0] for word in wanted}
    for block in text_blocks(path, encoding):
        for line in block.split("\n"):
            start = line[: line.find(" ")]
            if fold(start) not in beginnings or _WORD2VEC_HEADER.fullmatch(line):
                continue
            word, *numbers = line.rstrip().rsplit(" ", size)
            if fold(word) not in wanted:
                continue
            if len(numbers) != size or not all(map(_NUMBER.fullmatch, numbers)):
                raise WordkinError(f"{path}: the line for {some([word])} does not hold {size:,} numbers")
            yield word, np.array(numbers, float)

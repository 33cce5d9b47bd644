"""Reads word vectors from word2vec and GloVe text files."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from wordkin.errors import WordkinError, some
from wordkin.network.lookup.spelling import fold
from wordkin.tables.text import text_blocks

_WORD2VEC_HEADER = re.compile(r"\d{1,9} (\d{1,6}) *")
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")


def vector_width(first_line: str) -> int | None:
    """How many numbers a word has in a file that begins so. None if it is not a file of vectors."""
    if header := _WORD2VEC_HEADER.fullmatch(first_line):
        return int(header[1])
    numbers = first_line.rstrip(" ").split(" ")[1:]
    if len(numbers) > 1 and "\t" not in first_line and all(map(_NUMBER.fullmatch, numbers)):
        return len(numbers)
    return None


def read_vectors(
    path: Path, width: int, words: Sequence[str], encoding: str | None
) -> Iterator[tuple[str, np.ndarray]]:
    """These words' lines, in any letter case. Such files run to gigabytes, so the rest go by their first token."""
    wanted = {fold(word) for word in words}
    beginnings = wanted | {word.partition("_")[0] for word in wanted}
    for block in text_blocks(path, encoding):
        for line in block.split("\n"):
            start = line[: line.find(" ")]
            if fold(start) not in beginnings or _WORD2VEC_HEADER.fullmatch(line):
                continue
            word, *numbers = line.rstrip().rsplit(" ", width)
            if fold(word) not in wanted:
                continue
            if len(numbers) != width or not all(map(_NUMBER.fullmatch, numbers)):
                raise WordkinError(f"{path}: the line for {some([word])} does not hold {width:,} numbers")
            yield word, np.array(numbers, float)

"""A table that has been read: named columns, and the ways to pick one and read it as words or numbers."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordkin.errors import WordkinError, some, warn
from wordkin.tables.layout import WORD_COLUMN, IsWord, cell_text, column_key, numbered_pair
from wordkin.tables.numbers import are_numbers, decimal_mark, parse_number

SAMPLE_ROWS = 200
_PAIR_NAMES = [("left", "right"), ("first", "second"), ("prime", "target"), ("cue", "target"), ("source", "target")]
_POS_TAG = re.compile("[nvarsj]|noun|verb|adj(ective)?|adv(erb)?|", re.IGNORECASE)
_ROW_NAME = re.compile(r"(pair|row|item|trial)?(id|index|no|number)|")


def values(column: Any) -> Sequence[Any]:
    """The Python values of a list, a NumPy array or an Arrow array."""
    return column.tolist() if hasattr(column, "tolist") else column


@dataclass(frozen=True)
class Table:
    """Columns of equal length. Methods take a column's index from 0, which `find` gives for what a user typed."""

    source: str  # the file's name, for messages
    names: list[str]  # column1, column2, ... where the file has no header
    columns: list[Any]  # lists of str from a text file, and else the values with the types that the file gave them
    has_header: bool = True
    typed: bool = False
    separator: str = ""

    def __len__(self) -> int:
        return len(self.columns[0])

    def find(self, column: str) -> int:
        """The index of the column with this name (in any letter case), or else at this position, counted from 1."""
        for same in str, column_key:
            found = [index for index, name in enumerate(self.names) if same(name) == same(column)]
            if len(found) > 1:
                raise WordkinError(f"{self.source} has {len(found)} columns named {column!r}: give a position instead")
            if found:
                return found[0]
        if column.isdecimal() and 1 <= int(column) <= len(self.names):
            return int(column) - 1
        raise WordkinError(f"{self.source} has no column {column!r}; its columns are {some(self.names, 12)}")

    def text(self, index: int) -> list[str]:
        """A column as text without surrounding spaces. An empty cell is `""`; `null` and `1` are words."""
        if not self.typed:
            return self.columns[index]
        return [cell.strip() if type(cell) is str else cell_text(cell) for cell in values(self.columns[index])]

    def is_numeric(self, index: int) -> bool:
        """Whether the column's first cells, missing values aside, are mostly numbers."""
        return are_numbers(self._sample(index))

    def numbers(self, index: int) -> NDArray[np.float64]:
        """A column as floats: NaN for an empty cell or `NA`, and an error for anything else that is not a number."""
        cells = self.text(index)
        mark = decimal_mark(cells) or self._decimal_mark
        parsed = []
        for row, cell in enumerate(cells):
            stored = self.columns[index][row] if self.typed else None
            number = stored if isinstance(stored, float) else parse_number(cell, mark or ".")
            if number is None or math.isinf(number):
                other_mark = number is None and decimal_mark([cell])
                problem = "has another decimal mark than the rest" if other_mark else "is not a number"
            elif not mark and "," in cell:
                problem = "could have a decimal comma or a thousands comma: write it with a point or without the comma"
            else:
                parsed.append(number)
                continue
            raise WordkinError(f"{self.source}, row {row + 1:,} of {self.names[index]!r}: {some([cell])} {problem}")
        return np.array(parsed, dtype=np.float64)

    def pair_columns(self, chosen: Sequence[str] | None = None, is_word: IsWord | None = None) -> tuple[int, int]:
        """The two `chosen` columns, or else those named like `word1` and `word2`, or else the first two of words."""
        if chosen:
            left, right = chosen
            return self.find(left), self.find(right)
        if self.has_header and (named := self._named_pair()):
            return named
        found = self._word_columns(is_word, 2)
        if len(found) < 2:
            raise WordkinError(f"{self.source} needs two columns of words; its first row is {some(self._first_row())}")
        if len(found) > 2 and self.has_header:
            self._announce(found[:2])
        return found[0], found[1]

    def word_column(self, chosen: str | None = None, is_word: IsWord | None = None) -> int:
        """The `chosen` column, or else the one named like `word`, or else the first of words."""
        if chosen:
            return self.find(chosen)
        named = [index for index, name in enumerate(self.names) if WORD_COLUMN.fullmatch(column_key(name))]
        found = [index for index in named if not self.is_numeric(index)] or self._word_columns(is_word, 1)
        if not found:
            raise WordkinError(f"{self.source} needs a column of words; its first row is {some(self._first_row())}")
        if len(found) > 1:
            self._announce(found[:1])
        return found[0]

    def _named_pair(self) -> tuple[int, int] | None:
        keys = [column_key(name) for name in self.names]
        wordy = [key if not self.is_numeric(index) else "" for index, key in enumerate(keys)]
        usual = ((keys.index(left), keys.index(right)) for left, right in _PAIR_NAMES if {left, right} <= {*wordy})
        return numbered_pair(wordy) or next(usual, None)

    def _word_columns(self, is_word: IsWord | None, wanted: int) -> list[int]:
        """The columns most likely to hold words: each test narrows them only if enough pass it."""
        samples = [self._sample(index) for index in range(len(self.names))]
        if len(samples) == wanted and not any(are_numbers(cells) and decimal_mark(cells) for cells in samples):
            return list(range(wanted))  # whole numbers are words too
        found = [index for index, cells in enumerate(samples) if not are_numbers(cells) and (any(cells) or not cells)]
        tests = [
            lambda index: not _ROW_NAME.fullmatch(column_key(self.names[index])),
            lambda index: not all(map(_POS_TAG.fullmatch, samples[index])),
        ]
        if is_word:
            tests.append(lambda index: 5 * sum(map(is_word, samples[index][:50])) >= len(samples[index][:50]))
        for test in tests:
            if len(found) > wanted and len(passed := [index for index in found if test(index)]) >= wanted:
                found = passed
        return found

    def _announce(self, used: list[int]) -> None:
        warn(f"{self.source} has more columns of words than needed; using {some(self.names[i] for i in used)}")

    def _first_row(self) -> list[str]:
        return [self._sample(index)[0] for index in range(len(self.names))] if len(self) else self.names

    def _sample(self, index: int) -> list[str]:
        return [cell_text(cell) for cell in values(self.columns[index][:SAMPLE_ROWS])]

    @cached_property
    def _decimal_mark(self) -> str | None:
        """What the other columns show. Spreadsheets separate with semicolons where the comma is the decimal mark."""
        cells = [cell for index in range(len(self.names)) if self.is_numeric(index) for cell in self._sample(index)]
        return decimal_mark(cells) or ("," if self.separator == ";" and any("," in cell for cell in cells) else None)

"""A table that has been read: named columns, and the ways to pick one and read it as words or numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordkin.errors import WordkinError, some
from wordkin.tables.layout import Column, IsWord, choose_columns, column_key
from wordkin.tables.numbers import decimal_mark, parse_number

SAMPLE_ROWS = 200


def cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        return str(int(cell))
    return "" if cell is None else str(cell).lower() if isinstance(cell, bool) else str(cell).strip()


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
    is_word: IsWord = frozenset().__contains__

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
        """Whether the column's cells, missing values aside, are mostly numbers."""
        return self.evidence(index).kind == "numbers"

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

    def choose(
        self, count: int, chosen: Sequence[str] | None = None, *, texts: bool = False, flag: str | None = None
    ) -> list[int]:
        """The `chosen` columns, or else the one, two or three of words or `texts`. A refusal names the `flag`."""
        if chosen:
            return list(map(self.find, chosen))
        columns = list(map(self.evidence, range(len(self.names))))
        return choose_columns(columns, count, self.source, flag, "text" if texts else "word")

    def evidence(self, index: int) -> Column:
        """The column's name, and cells from all the way down, since sorted rows begin alike."""
        cells = values(self.columns[index][:: len(self) // SAMPLE_ROWS + 1])
        return Column(index, self.names[index] * self.has_header, list(map(cell_text, cells)), self.is_word)

    @cached_property
    def _decimal_mark(self) -> str | None:
        """What the other columns show. Spreadsheets separate with semicolons where the comma is the decimal mark."""
        cells = [cell for n in range(len(self.names)) if self.is_numeric(n) for cell in self.evidence(n).cells]
        return decimal_mark(cells) or ("," if self.separator == ";" and any("," in cell for cell in cells) else None)

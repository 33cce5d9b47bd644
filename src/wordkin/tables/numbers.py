"""Numbers as people write them: with a decimal point or comma, and perhaps with their thousands grouped."""

import math
import re
from collections.abc import Iterable

MISSING = frozenset({"", "-", "'-", "na", "n/a", "#n/a", "nan", "null", "none"})

_GROUPING = " \xa0\u202f'"


def _written_with(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{group}{_GROUPING}]\d{{3}})+|\d+)"
    return re.compile(rf"[-+\u2212]?(?:{whole}(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d+)?")


_PATTERNS = {".": _written_with(".", ","), ",": _written_with(",", ".")}
_TO_PYTHON = {
    ".": str.maketrans("\u2212", "-", "," + _GROUPING),
    ",": str.maketrans("\u2212,", "-.", "." + _GROUPING),
}


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in _PATTERNS.values())


def are_numbers(cells: Iterable[str]) -> bool:
    """Whether most of the cells that hold anything are numbers."""
    numeric = [is_number(cell) for cell in cells if cell.lower() not in MISSING]
    return 2 * sum(numeric) > len(numeric)


def counts_up(cells: list[str]) -> bool:
    """Whether the cells are 0, 1, 2, ... or 1, 2, 3, ..."""
    return any(cells == [str(first + n) for n in range(len(cells))] for first in (0, 1) if cells)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark shown by the first number that can be read in only one way: `1,5` can, `1,500` cannot."""
    for cell in cells:
        marks = [mark for mark, pattern in _PATTERNS.items() if pattern.fullmatch(cell)]
        if len(marks) == 1:
            return marks[0]
    return None


def parse_number(cell: str, mark: str) -> float | None:
    """The cell's value, NaN if it is marked as missing, and None if it is not a number with that decimal mark."""
    if _PATTERNS[mark].fullmatch(cell):
        return float(cell.translate(_TO_PYTHON[mark]))
    return math.nan if cell.lower() in MISSING else None

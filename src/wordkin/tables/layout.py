"""Where a table starts below any title, and whether its first row names the columns."""

import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wordkin.errors import WordkinWarning, some
from wordkin.tables.numbers import MISSING, are_numbers, is_number

IsWord = Callable[[str], bool]
Row = list[str]

MOST_TITLE_ROWS = 20
_NUMBERED = re.compile(r"([^\W\d_]+?)(1|2|a|b|one|two)")
_LIST_NAME = re.compile("(concept|id|item|label|lemma|name|noun|stimulus|synset|term|verb|wnid|word)s?")
_COMMON_NAME = re.compile(
    f"{_LIST_NAME.pattern}|[abwxy]|(answer|broader|category|child|class|col|column|cue|definition|description|feature"
    "|first|gloss|hypernym|hyponym|index|left|narrower|node|note|other|pair|parent|phrase|pos|prime|query|question"
    "|rating|reference|response|right|score|second|sense|sentence|similarity|source|target|text|type)s?"
)


def cell_text(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        return str(int(cell))
    return str(cell).lower() if isinstance(cell, bool) else str(cell).strip()


def column_key(name: str) -> str:
    """A column's name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def numbered_pair(keys: Sequence[str]) -> tuple[int, int] | None:
    """The positions of two column keys such as `word1` and `word2`, preferring the usual stems to any other."""
    pairs = []
    for index, key in enumerate(keys):
        if match := _NUMBERED.fullmatch(key):
            stem, number = match.groups()
            partner = stem + {"1": "2", "a": "b", "one": "two"}.get(number, "?")
            if partner in keys and (number == "1" or (_COMMON_NAME.fullmatch(stem) and len(stem) > 2)):
                pairs.append((stem not in ("word", "w", "term", "sentence"), index, keys.index(partner)))
    return min(pairs)[1:] if pairs else None


@dataclass(frozen=True)
class Layout:
    """What is known of a file before looking at it."""

    source: str
    header: bool | None
    expected: Sequence[str]
    is_word: IsWord | None
    plain_list: bool  # a file of a kind that seldom has a header

    def find_start(self, rows: list[Row]) -> tuple[int, bool]:
        """The index of the table's first row among a file's first `rows`, and whether that row is a header."""
        used = [index for index, row in enumerate(rows) if any(row)]
        full = [rows[index] for index in used]
        spaced = [index + 1 < len(rows) and not any(rows[index + 1]) for index in used]
        start, has_header = self._start(full, spaced)
        if titles := [" ".join(filter(None, row)) for row in full[:start]]:
            self._note(f"skipped {some(titles, 2)} above the table")
        return used[start], has_header

    def _start(self, rows: list[Row], spaced: list[bool]) -> tuple[int, bool]:
        top = range(min(len(rows), MOST_TITLE_ROWS))
        if self.header is not False:
            for index in top:
                if self._names_itself(rows[index], rows[index + 1 :]):
                    return index, True
        usual = sorted(map(_filled, rows))[len(rows) // 2]
        wide = usual > 1
        # Any sparse row may be a title if a header follows it; without one it has to look like a title.
        sparse = next((index for index in top if not _is_sparse(rows[index], wide)), 0)
        for start in range(sparse if self.header is not False else 0):  # a header written as a comment
            if _filled(rows[start]) >= usual > 1 and self._heads_numbers(rows[start], rows[sparse:]):
                return start, True
        titles = next(
            (index for index in range(sparse) if not self._is_title(rows[index], spaced[index], wide)), sparse
        )
        if self.header is not None:
            return (sparse if self.header else titles), self.header
        if self._heads_numbers(rows[sparse], rows[sparse + 1 :]) or self._heads_words(rows[sparse], rows[sparse + 1 :]):
            return sparse, True
        return titles, False

    def _is_title(self, row: Row, spaced: bool, wide: bool) -> bool:
        if _is_remark(row):
            return True
        return wide and (spaced or " " in row[0]) and not (self.is_word and self.is_word(row[0]))

    def _names_itself(self, row: Row, body: list[Row]) -> bool:
        """Whether the row holds the names that the caller expects, or a pair like `word1` and `word2`."""
        keys = [column_key(cell) for cell in row]
        expected = {column_key(name) for name in self.expected if not name.isdecimal()}
        if expected and expected <= {*keys}:
            return True
        pair = numbered_pair(keys)
        if pair is None or (self.is_word and all(self.is_word(row[index]) for index in pair)):
            return False
        # Above `n3,n1`, the row `n1,n2` is data.
        shape = re.compile(rf"{re.escape(keys[pair[0]][:-1])}\d+")
        return not any(shape.fullmatch(column_key(cell)) for below in body[:5] if below != row for cell in below)

    def _heads_numbers(self, row: Row, body: list[Row]) -> bool:
        """Whether the row has names, or a data frame's 0, 1, 2, ..., above columns of numbers."""
        tops = [row[index] for index in range(len(row)) if are_numbers(_column(body, index))]
        if len(tops) > 1 and tops in ([str(n) for n in range(first, first + len(tops))] for first in (0, 1)):
            return not row[0] or bool(_LIST_NAME.fullmatch(column_key(row[0])))
        if tops and not row[0] and are_numbers(_column(body, 0)) and all(row[1:]):  # an unnamed index
            return not any(map(is_number, tops))
        names = [cell for cell in tops if cell.lower() not in MISSING and not is_number(cell)]
        if not names or len(names) < sum(map(is_number, tops)):
            return False
        if len(names) == 1 and self.is_word and not any(map(_is_common_name, row)):
            self._note(f"took {some(row)} as the header")  # `dog,cat,oops` might be a pair with a bad number
        return True

    def _heads_words(self, row: Row, body: list[Row]) -> bool:
        cells = [cell for cell in row if cell]
        if any(is_number(row[index]) and are_numbers(_column(body, index)) for index in range(len(row))):
            return False
        real = [bool(self.is_word and self.is_word(cell)) for cell in cells]
        if len(cells) == 1:
            return self._heads_list(cells[0], real[0])
        if all(map(_is_common_name, cells)):
            if len(cells) > 2 or not all(real) or not self._are_words(body):
                return True
            self._note(f"took {some(cells)} as data; if they name the columns, say that there is a header")
        elif self.is_word and not any(real) and self._are_words(body) and any(map(_is_common_name, cells)):
            self._note(f"took {some(cells)} as the header")
            return True
        return False

    def _heads_list(self, cell: str, real: bool) -> bool:
        if not _LIST_NAME.fullmatch(cell.casefold()):
            return False
        is_header = not self.plain_list or (self.is_word is not None and not real)
        self._note(f"took {cell!r} as " + ("the header" if is_header else "a word, not as a header"))
        return is_header

    def _are_words(self, body: list[Row]) -> bool:
        cells = [cell for row in body[:10] for cell in row if cell and not is_number(cell)]
        return self.is_word is not None and 3 * sum(map(self.is_word, cells)) >= len(cells)

    def _note(self, message: str) -> None:
        warnings.warn(f"{self.source}: {message}", WordkinWarning, stacklevel=2)


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _column(rows: list[Row], index: int) -> list[str]:
    return [row[index] for row in rows[:30] if index < len(row)]


def _is_remark(row: Row) -> bool:
    first = next(filter(None, row))
    return first.startswith(("# ", "//")) or first == "#" * len(first) == "".join(row) or first.endswith(":")


def _is_sparse(row: Row, wide: bool) -> bool:
    return _is_remark(row) or (wide and _filled(row) == 1)


def _is_common_name(cell: str) -> bool:
    """Whether the cell reads like a column's name: `word`, `Parents`, `child_id`, `target word`."""
    if re.search(r"[#%.\d]", cell):  # a sense or an id: word#n#1, a.n.01, x1
        return False
    parts = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell).casefold())
    return len(parts) <= 2 and any(_COMMON_NAME.fullmatch(part) for part in parts if len(part) > 1 or len(parts) == 1)

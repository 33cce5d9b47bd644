"""Where a table starts below any title, and whether its first row names the columns.

Every decision that the cells leave open to doubt comes with a notice.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wordkin.errors import some, warn
from wordkin.tables.numbers import MISSING, are_numbers, is_number

IsWord = Callable[[str], bool]
Row = list[str]

MOST_TITLE_ROWS = 20
WORD_COLUMN = re.compile("(word|term|lemma|synset|wnid)s?")
_LIST_NAME = re.compile(f"{WORD_COLUMN.pattern}|stimuli|(concept|id|item|label|name|noun|stimulus|verb)s?")
_COMMON_NAME = re.compile(
    f"{_LIST_NAME.pattern}|[abwxy]|(answer|broader|category|child|class|col|column|cue|definition|description|feature"
    "|first|gloss|gold|hypernym|hyponym|index|left|mean|narrower|node|note|other|pair|parent|phrase|pos|prime|query"
    "|question|rating|reference|relatedness|response|right|rt|score|second|sense|sentence|sim|similarity|source"
    "|target|text|type|value)s?"
)
_NUMBERED = re.compile(r"([^\W\d_]+?)(1|2|a|b|one|two)")
_SENSE = re.compile(r"\w[#%]\w|\.[nvasr]\.\d")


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
    positions = {key: index for index, key in reversed(list(enumerate(keys)))}
    pairs = []
    for key, index in positions.items():
        if match := _NUMBERED.fullmatch(key):
            stem, number = match.groups()
            partner = stem + {"1": "2", "a": "b", "one": "two"}.get(number, "?")
            if partner in positions and (number == "1" or (_COMMON_NAME.fullmatch(stem) and len(stem) > 2)):
                pairs.append((stem not in ("word", "w", "term", "sentence"), index, positions[partner]))
    return min(pairs)[1:] if pairs else None


@dataclass(frozen=True)
class Layout:
    """What is known of a file before looking at it."""

    source: str
    header: bool | None
    expected: Sequence[str]
    is_word: IsWord | None
    one_column: bool
    plain_text: bool  # a kind of file in which a list seldom has a header

    def find(self, rows: list[Row]) -> tuple[Row | None, int]:
        """The header among a file's first `rows`, if it has one, and the index of the first row of data."""
        used = [index for index, row in enumerate(rows) if any(row)]
        full = [rows[index] for index in used]
        spaced = [index + 1 < len(rows) and not any(rows[index + 1]) for index in used]
        start, has_header = self._start(full, spaced)
        skipped = full[:start]
        last = start
        if has_header and len(full) > start + 2 and _is_units(full[start + 1], full[start + 2 :]):
            skipped = [*skipped, full[start + 1]]
            last = start + 1
        if skipped:
            self.warn(f"skipped {some((' '.join(filter(None, row)) for row in skipped), 2)} above the data")
        return (full[start], used[last] + 1) if has_header else (None, used[start])

    def _start(self, rows: list[Row], spaced: list[bool]) -> tuple[int, bool]:
        top = range(min(len(rows), MOST_TITLE_ROWS))
        for index in top if self.header is not False else ():
            row = rows[index]
            above = rows[:index]
            if self._names_itself(row, above + rows[index + 1 :]):
                like_data = sum(_filled(other) >= _filled(row) and not _is_remark(other) for other in above)
                if not like_data or spaced[index - 1] or _is_usual_pair(row):
                    return index, True
        usual = sorted(map(_filled, rows))[len(rows) // 2]
        # Any sparse row may be a title if a header follows it; without one it has to look like a title.
        sparse = next((n for n in top if not (_is_remark(rows[n]) or _filled(rows[n]) == 1 < usual)), 0)
        if usual == 1 and spaced[sparse] and sum(spaced) <= sparse + 1 < len(rows) - 1:
            above_name = _LIST_NAME.fullmatch(column_key("".join(rows[sparse + 1]))) and not self.plain_text
            prose = " " in rows[sparse][0] and self.is_word and not self.is_word(rows[sparse][0])
            sparse += bool(above_name or prose)
        titles = next((n for n in range(sparse) if not self._is_title(rows[n], spaced[n])), sparse)
        if self.header is False:
            return titles, False
        for index, row in enumerate(rows[:sparse]):  # a header written as a comment, or one name beside an index
            if 1 + _filled(row[1:]) >= usual > 1 and self._heads_numbers(row, rows[sparse:]):
                return index, True
        row = rows[sparse]
        body = rows[sparse + 1 :]
        if self.header or self._heads_numbers(row, body) or self._heads_words(row, body):
            return sparse, True
        return titles, False

    def _is_title(self, row: Row, spaced: bool) -> bool:
        return _is_remark(row) or ((spaced or " " in row[0]) and not self._is_real(row[0]))

    def _names_itself(self, row: Row, others: list[Row]) -> bool:
        """Whether the row holds the names that the caller expects, or a pair like `word1` and `word2`."""
        keys = ["" if _SENSE.search(cell) else column_key(cell) for cell in row]
        expected = {column_key(name) for name in self.expected if not name.isdecimal()}
        if (expected and expected <= {*keys}) or _is_usual_pair(row):
            return True
        pair = numbered_pair(keys)
        if pair is None or all(self._is_real(row[index]) for index in pair):
            return False
        # Beside `n3,n1`, the row `n1,n2` is data.
        shape = re.compile(rf"{re.escape(keys[pair[0]][:-1])}\d+")
        return not any(shape.fullmatch(column_key(cell)) for other in others[:30] if other != row for cell in other)

    def _heads_numbers(self, row: Row, body: list[Row]) -> bool:
        """Whether the row has names above columns of numbers, or is a data frame's 0, 1, 2, ..."""
        if row[1:] and row[1:] in ([str(n + first) for n in range(len(row) - 1)] for first in (0, 1)):
            return not row[0] or (len(row) > 2 and bool(_LIST_NAME.fullmatch(column_key(row[0]))))
        tops = [row[index] for index in range(len(row)) if are_numbers(_column(body, index))]
        if not row[0] and all(row[1:]) and are_numbers(_column(body, 0)):  # an unnamed index
            return not any(map(is_number, tops))
        names = [cell for cell in tops if _is_name(cell)]
        if not names or len(names) < sum(map(is_number, tops)) or (len(row) == 1 and self._is_real(row[0])):
            return False
        words = [cell for cell in row if cell and cell not in tops]
        if len(names) == 1 < len(words) and self.is_word and not any(map(_is_common_name, row)):
            # `dog,cat,oops` is a pair with a bad number, and `Wort,Vergleich,Wert` is a header.
            return self._decide(row, is_header=not all(map(self.is_word, words)))
        return True

    def _heads_words(self, row: Row, body: list[Row]) -> bool:
        if any(is_number(row[index]) and are_numbers(_column(body, index)) for index in range(len(row))):
            return False
        cells = [cell for cell in row if cell]
        if len(cells) == 1:
            return bool(_LIST_NAME.fullmatch(cells[0].casefold())) and self._decide(
                cells, is_header=not self.plain_text or (self.is_word is not None and not self._is_real(cells[0]))
            )
        says_word = any(WORD_COLUMN.fullmatch(cell.casefold()) for cell in cells)
        if says_word and self.one_column:
            return True
        common = sum(map(_is_common_name, cells))
        real = sum(map(self._is_real, cells))
        among_words = self._are_words(body)
        if common == len(cells) and not among_words:
            return True
        if real < len(cells) and all(_COMMON_NAME.fullmatch(part) for cell in cells for part in _parts(cell) or [""]):
            return True
        if 2 * common > len(cells) > 2 or (common and not real and among_words):
            return self._decide(cells, is_header=True)
        return (common == len(cells) or says_word) and self._decide(cells, is_header=False)

    def _decide(self, cells: list[str], *, is_header: bool) -> bool:
        self.warn(f"took {some(cells)} as " + ("the header" if is_header else "data, not as a header"))
        return is_header

    def _is_real(self, cell: str) -> bool:
        return self.is_word is not None and self.is_word(cell)

    def _are_words(self, body: list[Row]) -> bool:
        cells = [cell for row in body[:10] for cell in row[:10] if cell and not is_number(cell)]
        return self.is_word is not None and 3 * sum(map(self.is_word, cells)) >= len(cells)

    def warn(self, message: str) -> None:
        warn(f"{self.source}: {message}")


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _column(rows: list[Row], index: int) -> list[str]:
    return [row[index] for row in rows[:30] if index < len(row)]


def _is_usual_pair(row: Row) -> bool:
    return {"word1", "word2"} <= set(map(column_key, row))


def _is_remark(row: Row) -> bool:
    """Whether the row is a comment, or a detail such as `Exported:,today`."""
    return bool(re.fullmatch(r"(#+( |$)|//).*|(\S+ ?){1,3}:", next(filter(None, row))[:40])) and row[:1] != ["#"]


def _is_units(row: Row, body: list[Row]) -> bool:
    """Whether the row has nothing but text above columns of numbers."""
    return all(not is_number(cell) and are_numbers(_column(body, index)) for index, cell in enumerate(row) if cell)


def _is_name(cell: str) -> bool:
    """Whether a cell above numbers is more than a missing value or a spreadsheet's error."""
    return any(map(str.isalpha, cell)) and not (cell.lower() in MISSING or is_number(cell) or re.match("#[A-Z]", cell))


def _is_common_name(cell: str) -> bool:
    """Whether the cell reads like a column's name: `word`, `Parents`, `child_id`, `spoken word`."""
    parts = _parts(cell)
    return len(parts) <= 2 and any(_COMMON_NAME.fullmatch(part) for part in parts if len(part) > 1 or len(parts) == 1)


def _parts(name: str) -> list[str]:
    if re.search(r"[#%.\d]", name):  # a sense, an id or a sentence
        return []
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())

"""Terms from a table that gives their parts of speech, in a column or as in `dog-n`."""

import re
from collections.abc import Sequence
from functools import cache

from wordkin.errors import WordkinError, some
from wordkin.network.source import POS_TAGS
from wordkin.tables import Table

STATES_POS = re.compile(r"[#%]|\.[nvasr]\.\d|\d{8}")
_POS_COLUMN = re.compile(r"(w|word)?[123]?(u?pos|postag|partofspeech|wordclass)(w|word)?[123ab]?")
_PENN_ENDING = re.compile(r"(?<=^(?:nn|vb|jj|rb))[a-z]{1,2}$")
_SUFFIXED = re.compile(r"(?!\d{6})(.+)[-_#]([nvajr])", re.IGNORECASE)  # 02084071-n is a sense


def with_pos(term: str, pos: str) -> str:
    return f"{term}#{pos}" if term and pos and not STATES_POS.search(term) else term


class TaggedWords:
    """Settles from a table's first batch how its `columns` of words are tagged, and reads any batch so."""

    def __init__(self, table: Table, columns: Sequence[int], *, ignore_pos: bool = False) -> None:
        self.columns = columns
        self.ignore_pos = ignore_pos
        self.suffixed = _are_suffixed(table, columns)
        self.tag_columns = [] if ignore_pos else _tag_columns(table, columns)

    def __call__(self, table: Table) -> list[list[str]]:
        """The terms of each column, with a known part of speech as in `dog#n`."""
        sides = [table.text(index) for index in self.columns]
        if self.suffixed:
            sides = [list(map(cache(self._without_suffix), words)) for words in sides]
        if self.tag_columns:
            tags = [_read_tags(table, index) for index in self.tag_columns]
            sides = [list(map(cache(with_pos), words, each)) for words, each in zip(sides, tags, strict=True)]
        return sides

    def _without_suffix(self, cell: str) -> str:
        match = _SUFFIXED.fullmatch(cell)
        return with_pos(match[1], "" if self.ignore_pos else POS_TAGS[match[2].lower()]) if match else cell


def _are_suffixed(table: Table, columns: Sequence[int]) -> bool:
    """An ending is a tag only where most words have one: `vitamin_a` is a word."""
    cells = [cell for index in columns for cell in table.evidence(index).cells[:30]]
    suffixed = [cell for cell in cells if _SUFFIXED.fullmatch(cell)]
    return 2 * sum("#" in cell or not table.is_word(cell) for cell in suffixed) > len(cells)


def _tag_columns(table: Table, words: Sequence[int]) -> list[int]:
    """The column of tags for each column of words, if there are any: one for all, or one each."""
    others = [table.evidence(index) for index in range(len(table.names)) if index not in words]
    named = [each for each in others if _POS_COLUMN.fullmatch(each.key) and each.kind != "numbers"]
    found = [each.index for each in (named if table.has_header else filter(lambda each: each.kind == "tags", others))]
    if len(found) == len(words):
        return [found[sorted(words).index(index)] for index in words]
    if len(found) > 1:
        raise WordkinError(
            f"{table.source}: the parts of speech could be any of {some(table.names[index] for index in found)};"
            " ignore_pos (--ignore-pos) leaves them out"
        )
    return found * len(words)


def _read_tags(table: Table, index: int) -> list[str]:
    cells = table.text(index)
    try:
        tags = {
            cell: cell and POS_TAGS[_PENN_ENDING.sub("", cell.lower().rstrip("."))] for cell in dict.fromkeys(cells)
        }
    except KeyError as error:
        raise WordkinError(
            f"{table.source}: {some(error.args)} in {table.names[index]!r} is not a part of speech (n, v, a or r); "
            "ignore_pos (--ignore-pos) leaves the column out"
        ) from None
    return list(map(tags.__getitem__, cells))

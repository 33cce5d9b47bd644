"""Reads the files of the commands that take phrases, in which a comma need not part two columns."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from wordkin.tables import Hints, Table, read_batches, read_words
from wordkin.tables.text import text_blocks

TABLE_NAME = re.compile(r".*\.(csv|tsv|tab|jsonl?|ndjson|xls[xm]|parquet|pq)(\.(gz|bz2|xz))?", re.IGNORECASE)
_HAS_FIELDS = re.compile(r"\t|^n?\d+\W|,\s*[\d.]+$|,(?! )\D")
_LINES_AT_ONCE = 20_000


def phrase_list(path: str, column: str | None, hints: Hints, *, texts: bool) -> list[str]:
    """With an empty string for an empty cell."""
    if _is_prose(path, column, hints):
        return list(_lines(path, hints, skip=bool(hints.get("header"))))
    return read_words(path, column, texts=texts, keep_empty=True, **hints)


def phrase_tables(path: str, column: str | None, hints: Hints) -> tuple[Table, int, Iterator[Table]]:
    """The first batch of rows, its column of texts, and all the batches."""
    if _is_prose(path, column, hints):
        lines = _lines(path, hints, skip=bool(hints.get("header")))
        batches = iter(lambda: list(islice(lines, _LINES_AT_ONCE)), [])
        rest = (Table(path, ["column1"], [batch], has_header=False) for batch in batches)
        first = next(rest)
        return first, 0, chain([first], rest)
    chosen = [column] if column else []
    tables = read_batches(path, **hints | Hints(expected=chosen, one_column=True))
    first = next(tables)
    [index] = first.choose(1, chosen, texts=True, flag="--column")
    return first, index, chain([first], tables)


def _lines(path: str, hints: Hints, skip: int = 0) -> Iterator[str]:
    lines = chain.from_iterable(map(str.splitlines, text_blocks(path, hints.get("encoding"))))
    return islice(filter(None, map(str.strip, lines)), skip, None)


def _is_prose(path: str, column: str | None, hints: Hints) -> bool:
    """Whether a text file's commas are those of prose, as in `tench, Tinca tinca`."""
    if column or not Path(path).is_file() or TABLE_NAME.fullmatch(path):
        return False
    has_commas = any(", " in line for line in _lines(path, hints))
    return has_commas and not all(map(_HAS_FIELDS.search, _lines(path, hints, skip=1)))

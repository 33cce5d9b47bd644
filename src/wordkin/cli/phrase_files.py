"""Reads the files of the commands that take phrases, in which a comma need not part two columns."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from wordkin.tables import Hints, Table, read_batches, read_text, read_words

TABLE_NAME = re.compile(r".*\.(csv|tsv|tab|jsonl?|ndjson|xls[xm]|parquet|pq)(\.(gz|bz2|xz))?", re.IGNORECASE)
_HAS_FIELDS = re.compile(r"\t|^n?\d+\W|,\s*[\d.]+$|,(?! )\D")


def phrase_list(path: str, column: str | None, hints: Hints, *, texts: bool) -> list[str]:
    """With an empty string for an empty cell."""
    return _prose_lines(path, column, hints) or read_words(path, column, texts=texts, keep_empty=True, **hints)


def phrase_tables(path: str, column: str | None, hints: Hints) -> tuple[Table, int, Iterator[Table]]:
    """The first batch of rows, its column of texts, and all the batches."""
    if lines := _prose_lines(path, column, hints):
        table = Table(path, ["column1"], [lines], has_header=False)
        return table, 0, iter([table])
    chosen = [column] if column else []
    tables = read_batches(path, **hints | Hints(expected=chosen, one_column=True))
    first = next(tables)
    [index] = first.choose(1, chosen, texts=True, flag="--column")
    return first, index, chain([first], tables)


def _prose_lines(path: str, column: str | None, hints: Hints) -> list[str]:
    """The lines of a text file such as `tench, Tinca tinca`, if its commas are those of prose."""
    if column or not Path(path).is_file() or TABLE_NAME.fullmatch(path):
        return []
    lines = list(filter(None, map(str.strip, read_text(path, hints.get("encoding")).splitlines())))
    is_prose = lines[1:] and any(", " in line for line in lines) and not all(map(_HAS_FIELDS.search, lines[1:]))
    return lines[bool(hints.get("header")) :] if is_prose else []

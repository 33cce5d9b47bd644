"""Files to tables, whole or in batches."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, compress, dropwhile, islice
from pathlib import Path
from statistics import median_low
from typing import Any, Unpack

from wordkin.errors import WordkinError, some
from wordkin.runtime.files import PathLike
from wordkin.tables.delimited import ROWS_AT_ONCE, SPACES, delimited_rows
from wordkin.tables.layout import Hints, find_header
from wordkin.tables.numbers import counts_up
from wordkin.tables.table import SAMPLE_ROWS, Table, cell_text, values
from wordkin.tables.text import source_name, text_blocks
from wordkin.tables.typed import json_batches, parquet_batches, workbook_rows

BATCH_BYTES = 40_000_000
HEAD_ROWS = 10_000  # which settle how many columns there are
_CELL_BYTES = 60  # what Python needs for a string beyond its text


def read_table(path: PathLike, **hints: Unpack[Hints]) -> Table:
    """A whole table, without title rows, blank rows or spaces around cells. It may have no rows."""
    first, *more = read_batches(path, **hints)
    parts = zip(first.columns, *(batch.columns for batch in more), strict=True)
    return replace(first, columns=[list(chain(*map(values, part))) for part in parts]) if more else first


def read_words(
    path: PathLike, column: str | None = None, *, texts: bool = False, keep_empty: bool = False, **hints: Unpack[Hints]
) -> list[str]:
    """A list with one word or phrase a line, or a table's column of words or `texts`, in order."""
    chosen = [column] if column else []
    table = read_table(path, **hints | Hints(one_column=True, expected=chosen))
    if len(table.names) == 1 and not texts:
        table = _split_from_numbers(table, asked=bool(column and column.isdecimal()))
    if len(table) == 1 and table.separator and not (column or table.has_header or table.is_numeric(-1)):
        return [cells[0] for cells in table.columns]  # dog, cat, cow
    [index] = table.choose(1, chosen, texts=texts, flag="--column")
    return [word for word in table.text(index) if word or keep_empty]


def _split_from_numbers(table: Table, *, asked: bool) -> Table:
    """`0 apple` is a label after its number, and `carbon 14` is a term. `dog 1520` could be a term or have a count."""
    lines = table.text(0)
    for pattern in re.compile(r"(\d+)[.:)]? +(.+)"), re.compile(r"(.*\S) +([\d.,]+)"):
        if len(lines) > 1 and all(map(pattern.fullmatch, lines)) and not any(map(table.is_word, lines[:SAMPLE_ROWS])):
            columns = [[pattern.sub(group, line) for line in lines] for group in (r"\1", r"\2")]
            if asked or counts_up(columns[0]):
                return replace(table, names=["column1", "column2"], columns=columns, has_header=False)
            doubt = f"{lines[0]!r} could be one term, which is unknown, or a word beside a number"
            raise WordkinError(f"{table.source}: {doubt}; choose the word with --column 1 or --column 2")
    return table


def read_batches(path: PathLike, **hints: Unpack[Hints]) -> Iterator[Table]:
    """What `read_table` gives, as one or more tables of consecutive rows, in bounded memory."""
    source = source_name(path)
    suffix = Path(re.sub(r"\.(gz|bz2|xz)$", "", source.lower())).suffix
    hints["is_word"] = lru_cache(10_000)(hints.get("is_word") or Table.is_word)
    if suffix in (".xls", ".ods", ".numbers", ".zip"):
        raise WordkinError(f"{source}: {suffix} files cannot be read; give the table as .xlsx or .csv")
    if suffix in (".parquet", ".pq"):
        return parquet_batches(path, hints["is_word"])
    if suffix in (".xlsx", ".xlsm"):
        return _batches(workbook_rows(path, hints.get("sheet")), "", source, hints, plain_text=False)
    rest = text_blocks(path, hints.get("encoding"))
    first = next((block for block in rest if block.strip()), "") + next(rest, "")  # a last line may come by itself
    if suffix in (".jsonl", ".ndjson", ".json") or re.match(r'\s*(\[\s*)?\{\s*"', first):
        return json_batches(first, rest, source, hints["is_word"])
    plain_text = suffix not in (".csv", ".tsv")
    one_column = hints.get("one_column", False)
    may_be_prose = one_column and plain_text and not hints.get("expected")
    separator, rows = delimited_rows(first, rest, source, one_column=one_column, may_be_prose=may_be_prose)
    return _batches(rows, separator, source, hints, plain_text=plain_text)


def _batches(rows: Iterator[Any], separator: str, source: str, hints: Hints, *, plain_text: bool) -> Iterator[Table]:
    """Lay rows out as tables. A workbook's rows have no separator, and their cells keep their types."""
    head = list(islice(dropwhile(lambda row: not any(map(cell_text, row)), rows), HEAD_ROWS))
    if not head:
        raise WordkinError(f"{source} is empty")
    if separator == SPACES and len(head) > 2 and not head[1] and len(head[0]) != len(head[2]):
        head[0] = [" ".join(head[0])]  # a title
    sample = [list(map(cell_text, row)) for row in head[:SAMPLE_ROWS]]
    names, start = find_header(sample, source, hints, plain_text)
    body = [row for row in head[start:] if row.count("") < len(row)] or [[]]
    if names and separator not in ("", ",") and all(len(row) == len(names) + 1 and row[-1] for row in body):
        names = ["", *names]  # R writes no name above its row names
    # Where the separator also occurs in phrases, a longer row is one that fell apart.
    fragile = separator == SPACES or (separator == "," and any(cell.count(" ") > 2 for cell in chain(*sample)))
    used = {n for row in body for n, cell in enumerate(row) if cell not in (None, "")}
    longest = median_low(map(len, body)) if fragile else max(used, default=0) + 1
    unnamed = 0 if names and separator else longest - len(names)
    table = Table(source, names + [""] * unnamed, [], bool(names), not separator, separator)
    kept = [bool(name) or n in used or len(head) == HEAD_ROWS for n, name in enumerate(table.names)]
    names = list(compress(table.names, kept)) if names else [f"column{n + 1}" for n in range(sum(kept))]
    rows = chain(body, rows)
    for first in rows:
        columns = _gather(chain([first], rows), table)
        yield replace(table, names=names, columns=list(compress(columns, kept)), is_word=hints["is_word"])


def _gather(rows: Iterator[list[Any]], table: Table) -> list[list[Any]]:
    """The columns of the next batch of rows that are not blank."""
    columns: list[list[Any]] = [[] for _ in table.names]
    blank = None if table.typed else ""
    strip: Any = (lambda cell: (cell.strip() or None) if isinstance(cell, str) else cell) if table.typed else str.strip
    size = 0
    while size < BATCH_BYTES and (part := list(islice(rows, ROWS_AT_ONCE))):
        if set(map(len, part)) != {len(columns)}:
            part = [_fitted(row, table) for row in part]
        for column, cells in zip(columns, zip(*part, strict=True), strict=True):
            column += map(strip, cells)
        size += len(part) * (_CELL_BYTES * len(columns) + len(str(part[0])))
    if blank not in columns[0]:
        return columns
    used = [row.count(blank) < len(row) for row in zip(*columns, strict=True)]
    return [list(compress(cells, used)) for cells in columns]


def _fitted(row: list[Any], table: Table) -> list[Any]:
    """The row, filled out to the table's width."""
    width = len(table.names)
    if any(map(cell_text, row[width:])):
        quote = f"put quotation marks around a cell that holds {table.separator!r}"
        advice = {"": "name every column", SPACES: "write a phrase as hot_dog, or separate the columns with tabs"}
        problem = f"has more than {width} cells; {advice.get(table.separator, quote)}"
    elif table.separator == SPACES and table.has_header and len(row) < width and any(row):
        problem = "has too few cells to tell apart"
    else:
        return row[:width] + [""] * (width - len(row))
    raise WordkinError(f"{table.source}: the row {some([(table.separator or ', ').join(map(str, row))])} {problem}")

"""Files to tables, whole or in batches."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, compress, islice, takewhile, zip_longest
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
_CELL_BYTES = 60  # what Python needs for a string beyond its text


def read_table(path: PathLike, **hints: Unpack[Hints]) -> Table:
    """A whole table, without title rows, blank rows or spaces around cells. It may have no rows."""
    first, *more = read_batches(path, **hints)
    if not more:
        return first
    parts = zip(first.columns, *(batch.columns for batch in more), strict=True)
    return replace(first, columns=[list(chain.from_iterable(map(values, part))) for part in parts])


def read_words(
    path: PathLike, column: str | None = None, *, texts: bool = False, keep_empty: bool = False, **hints: Unpack[Hints]
) -> list[str]:
    """A list with one word or phrase a line, or a table's column of words or `texts`, in order."""
    hints["one_column"] = True
    hints["expected"] = [column] if column else []
    table = read_table(path, **hints)
    if len(table.names) == 1 and not texts:
        table = _without_numbering(table, chosen=bool(column and column.isdecimal()))
    if len(table) == 1 and table.separator and not (column or table.has_header or table.is_numeric(-1)):
        return [table.text(index)[0] for index in range(len(table.names))]  # dog, cat, cow
    [index] = table.choose(1, hints["expected"], texts=texts, flag="--column")
    return [word for word in table.text(index) if word or keep_empty]


def _without_numbering(table: Table, *, chosen: bool) -> Table:
    """`0 apple` is a label below its number, and `carbon 14` is a term. `dog 1520` could be a term or a count."""
    lines = table.text(0)
    for pattern in r"(\d+)[.:)]? +(.+)", r"(.+?) +([\d.,]+)":
        parts = [match.groups() for match in takewhile(bool, map(re.compile(pattern).fullmatch, lines)) if match]
        if len(parts) == len(lines) > 1 and not any(map(table.is_word, lines[:SAMPLE_ROWS])):
            columns = list(map(list, zip(*parts, strict=True)))
            if not (chosen or counts_up(columns[0])):
                raise WordkinError(
                    f"{table.source}: {lines[0]!r} could be one term, which is unknown, or a word beside a number;"
                    " choose the word with --column 1 or --column 2"
                )
            return replace(table, names=["column1", "column2"], columns=columns, has_header=False, typed=False)
    return table


def read_batches(path: PathLike, **hints: Unpack[Hints]) -> Iterator[Table]:
    """What `read_table` gives, as one or more tables of consecutive rows, in bounded memory."""
    hints["is_word"] = lru_cache(10_000)(hints.get("is_word") or frozenset().__contains__)
    return (replace(table, is_word=hints["is_word"]) for table in _read(path, source_name(path), hints))


def _read(path: PathLike, source: str, hints: Hints) -> Iterator[Table]:
    suffix = Path(re.sub(r"\.(gz|bz2|xz)$", "", source.lower())).suffix
    if suffix in (".xls", ".ods", ".numbers", ".zip"):
        raise WordkinError(f"{source}: {suffix} files cannot be read; give the table as .xlsx or .csv")
    if suffix in (".parquet", ".pq"):
        return parquet_batches(path)
    if suffix in (".xlsx", ".xlsm"):
        return _batches(workbook_rows(path, hints.get("sheet")), "", source, hints, plain_text=False)
    rest = text_blocks(path, hints.get("encoding"))
    first = next((block for block in rest if block.strip()), "") + next(rest, "")  # a last line may come apart
    if suffix in (".jsonl", ".ndjson", ".json") or re.match(r'\s*(\[\s*)?\{\s*"', first):
        return json_batches(chain([first], rest), source)
    separator, rows = delimited_rows(first, rest, source, one_column=hints.get("one_column", False))
    return _batches(rows, separator, source, hints, plain_text=suffix not in (".csv", ".tsv"))


def _batches(rows: Iterator[Any], separator: str, source: str, hints: Hints, *, plain_text: bool) -> Iterator[Table]:
    """Lay rows out as tables. A workbook's rows have no separator, and their cells keep their types."""
    first = next((row for row in rows if any(map(cell_text, row))), None)
    if first is None:
        raise WordkinError(f"{source} is empty")
    head = [first, *islice(rows, SAMPLE_ROWS)]
    if separator == SPACES and len(head) > 2 and not head[1] and len(first) != len(head[2]):
        head[0] = [" ".join(first)]  # a title
    sample = [[cell_text(cell) for cell in row] for row in head]
    header, start = find_header(sample, source, hints, plain_text)
    body = [row for row in sample[start:] if any(row)]
    names = header or []
    if header and separator not in ("", ",") and body and all(len(row) == len(header) + 1 and row[-1] for row in body):
        names = ["", *header]  # R writes no name above its row names
    # Where the separator also occurs in phrases, a longer row is one that fell apart.
    fragile = separator == SPACES or (separator == "," and any(cell.count(" ") > 2 for row in body for cell in row))
    width = len(names) if header and separator else median_low(map(len, body)) if fragile else None
    table = Table(source, names, [], header is not None, typed=not separator, separator=separator)
    rows = chain(head[start:], rows)
    columns, more = _gather(rows, width, table)
    blank = None if table.typed else ""
    columns += [[blank] * len(columns[0] if columns else ()) for _ in names[len(columns) :]]
    names = names + [""] * (len(columns) - len(names))
    kept = [bool(name) or more or cells.count(blank) < len(cells) for name, cells in zip(names, columns, strict=True)]
    table = replace(
        table, names=list(compress(names, kept)) if header else [f"column{n + 1}" for n in range(sum(kept))]
    )
    yield replace(table, columns=list(compress(columns, kept)))
    while more:
        columns, more = _gather(rows, len(kept), table)
        if columns[0]:
            yield replace(table, columns=columns)


def _gather(rows: Iterator[list[Any]], width: int | None, table: Table) -> tuple[list[list[Any]], bool]:
    """A batch of columns without blank rows, and whether it is full. With no `width`, the longest row sets it."""
    blank = None if table.typed else ""
    columns: list[list[Any]] = [[] for _ in range(width or 1)]
    size = 0
    while size < BATCH_BYTES and (some_rows := list(islice(rows, ROWS_AT_ONCE))):
        parts = _transposed(some_rows, width, table)
        columns += [[blank] * len(columns[0]) for _ in parts[len(columns) :]]
        for column, cells in zip_longest(columns, parts, fillvalue=[blank] * len(parts[0])):
            column += cells
        size += len(parts[0]) * (_CELL_BYTES * len(columns) + len(str(some_rows[0])))
    return columns, size >= BATCH_BYTES


def _transposed(rows: list[list[Any]], width: int | None, table: Table) -> list[list[Any]]:
    """The columns of the rows that are not blank, with short rows filled out."""
    blank = None if table.typed else ""
    if len(set(map(len, rows))) > 1 or len(rows[0]) != (width or len(rows[0])):
        for row in rows:
            while row and not cell_text(row[-1]):
                row.pop()
            too_short = table.separator == SPACES and table.has_header and 0 < len(row) < (width or 0)
            if too_short or len(row) > (width or len(row)):
                raise _misfit(row, width or 0, table)
    if table.typed:
        columns = [[(c.strip() or None) if isinstance(c, str) else c for c in cells] for cells in zip_longest(*rows)]
    else:
        columns = [list(map(str.strip, cells)) for cells in zip_longest(*rows, fillvalue="")]
    if columns and blank in columns[0]:
        used = [row.count(blank) < len(row) for row in zip(*columns, strict=True)]
        return [list(compress(cells, used)) for cells in columns]
    return columns or [[]]


def _misfit(row: list[Any], width: int, table: Table) -> WordkinError:
    advice = {"": "name every column", SPACES: "write a phrase as hot_dog, or separate the columns with tabs"}.get(
        table.separator, f"put quotation marks around a cell that holds {table.separator!r}"
    )
    shown = some([(table.separator or ", ").join(map(cell_text, row))])
    problem = f"has more than {width} cells; {advice}" if len(row) > width else "has too few cells to tell apart"
    return WordkinError(f"{table.source}: the row {shown} {problem}")

"""Files to tables, whole or in batches."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, compress, islice, zip_longest
from pathlib import Path
from typing import Any, TypedDict, Unpack

from wordkin.errors import WordkinError, some
from wordkin.runtime.files import PathLike
from wordkin.tables.delimited import SPACES, delimited_rows
from wordkin.tables.layout import IsWord, Layout, cell_text
from wordkin.tables.table import SAMPLE_ROWS, Table, values
from wordkin.tables.text import source_name, text_blocks
from wordkin.tables.typed import json_batches, parquet_batches, workbook_rows

BATCH_BYTES = 40_000_000
_CELL_BYTES = 60  # what Python needs for a string beyond its text
_TYPED_BATCH_ROWS = 100_000
# Rows are turned into columns a few at a time: that many lists die before the garbage collector looks at them.
_ROWS_AT_ONCE = 256


class Hints(TypedDict, total=False):
    """What a caller may tell the readers about a file."""

    encoding: str | None  # by default UTF-8, UTF-16 or Windows-1252
    header: bool | None  # whether the first row names the columns; by default the cells decide
    expected: Sequence[str]  # column names that make a row the header if it has them all, such as child and parent
    is_word: IsWord | None  # tells real words from column names
    sheet: str | None  # of a workbook; by default the first with anything in it
    one_column: bool  # the file may be a list, so spaces do not separate columns


def read_table(path: PathLike, **hints: Unpack[Hints]) -> Table:
    """A whole table, without title rows, blank rows or spaces around cells. It may have no rows."""
    first, *more = read_batches(path, **hints)
    if not more:
        return first
    parts = zip(first.columns, *(batch.columns for batch in more), strict=True)
    return replace(first, columns=[list(chain.from_iterable(map(values, part))) for part in parts])


def read_words(path: PathLike, column: str | None = None, **hints: Unpack[Hints]) -> list[str]:
    """A list with one word or phrase a line, or a table's column of words, in order and without empty cells."""
    hints["one_column"] = True
    if column:
        hints["expected"] = [column]
    table = read_table(path, **hints)
    if len(table) == 1 and not (column or table.has_header or table.is_numeric(len(table.names) - 1)):
        words = [table.text(index)[0] for index in range(len(table.names))]  # dog, cat, cow
    else:
        words = table.text(table.word_column(column, hints.get("is_word")))
    return [word for word in words if word]


def read_batches(path: PathLike, **hints: Unpack[Hints]) -> Iterator[Table]:
    """What `read_table` gives, as one or more tables of consecutive rows, in bounded memory."""
    source = source_name(path)
    suffix = Path(path).suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise WordkinError(f"{source}: {suffix} files cannot be read; save it as .xlsx or .csv")
    if suffix in (".parquet", ".pq"):
        return parquet_batches(path, _TYPED_BATCH_ROWS)
    layout = Layout(
        source,
        header=hints.get("header"),
        expected=hints.get("expected", ()),
        is_word=hints.get("is_word"),
        one_column=hints.get("one_column", False),
        plain_text=suffix not in (".csv", ".tsv", ".xlsx", ".xlsm"),
    )
    if suffix in (".xlsx", ".xlsm"):
        return _batches(workbook_rows(path, hints.get("sheet")), layout, separator="")
    rest = text_blocks(path, hints.get("encoding"))
    first = next((block for block in rest if block.strip()), None)
    if first is None:
        raise WordkinError(f"{source} is empty")
    blocks = chain([first], rest)
    if suffix in (".jsonl", ".ndjson", ".json") or re.match(r'\s*(\[\s*)?\{\s*"', first):
        return json_batches(blocks, source, _TYPED_BATCH_ROWS)
    separator, rows = delimited_rows(blocks, source, one_column=layout.one_column)
    return _batches(rows, layout, separator)


def _batches(rows: Iterator[list[Any]], layout: Layout, separator: str) -> Iterator[Table]:
    """Lay rows out as tables. A workbook's rows have no separator, and their cells keep their types."""
    first = next((row for row in rows if any(map(cell_text, row))), None)
    if first is None:
        raise WordkinError(f"{layout.source} is empty")
    head = [first, *islice(rows, SAMPLE_ROWS)]
    if separator == SPACES and len(head) > 2 and not head[1] and len(first) != len(head[2]):
        head[0] = [" ".join(first)]  # a title
    sample = [[cell_text(cell) for cell in row] for row in head]
    header, start = layout.find(sample)
    has_header = header is not None
    body = [row for row in sample[start:] if any(row)]
    if header is not None:
        names = _header_names(header, body, separator)
    else:
        widths = sorted(map(len, body))
        # With spaces for separators, a longer row is a phrase that fell apart.
        names = [""] * widths[(len(widths) - 1) // 2 if separator == SPACES else -1]
    kept = [bool(name) or any(any(row[index : index + 1]) for row in body) for index, name in enumerate(names)]
    if not has_header and len(head) > SAMPLE_ROWS:  # a column may yet fill further down
        kept = [True] * len(names)
    names = list(compress(names, kept)) if has_header else [f"column{n + 1}" for n in range(sum(kept))]
    empty = Table(layout.source, names, [], has_header, typed=not separator, separator=separator)
    for columns in _column_batches(chain(head[start:], rows), kept, empty):
        yield replace(empty, columns=columns)


def _header_names(header: list[str], body: list[list[str]], separator: str) -> list[str]:
    if separator not in ("", ",") and body and all(len(row) == len(header) + 1 and row[-1] for row in body):
        return ["", *header]  # R writes no name above its row names
    if not separator:  # a sheet's rows end at their last value
        return header + [""] * (max(map(len, body), default=0) - len(header))
    return header


def _column_batches(rows: Iterator[list[Any]], kept: list[bool], table: Table) -> Iterator[list[list[Any]]]:
    columns: list[list[Any]] = [[] for _ in table.names]
    size = 0
    started = False
    while some_rows := list(islice(rows, _ROWS_AT_ONCE)):
        if size >= BATCH_BYTES and columns[0]:
            yield columns
            columns = [[] for _ in columns]
            size = 0
            started = True
        size += len(some_rows) * (_CELL_BYTES * len(columns) + len(str(some_rows[0])))
        for column, cells in zip(columns, _transposed(some_rows, kept, table), strict=True):
            column += cells
    if columns[0] or not started:
        yield columns


def _transposed(rows: list[list[Any]], kept: list[bool], table: Table) -> list[list[Any]]:
    """The kept columns of the rows that are not blank, with short rows filled out."""
    if max(map(len, rows)) > len(kept):
        for row in rows:
            if any(map(cell_text, row[len(kept) :])):
                raise _too_many_cells(row, table)
            del row[len(kept) :]
    if table.typed:
        columns = [[(c.strip() or None) if isinstance(c, str) else c for c in cells] for cells in zip_longest(*rows)]
    else:
        columns = [list(map(str.strip, cells)) for cells in zip_longest(*rows, fillvalue="")]
    blank = None if table.typed else ""
    columns += [[blank] * len(rows) for _ in range(len(kept) - len(columns))]
    for cells, keep in zip(columns, kept, strict=True):
        if not keep and cells.count(blank) < len(cells):
            row = next(row for row, cell in zip(rows, cells, strict=True) if cell != blank)
            raise _too_many_cells(row, table)
    if table.separator == SPACES and table.has_header and "" in columns[-1]:
        for row in rows:
            if 0 < len(row) < len(kept) and any(row):
                raise WordkinError(f"{table.source}: the row {some([' '.join(row)])} has too few cells to tell apart")
    columns = list(compress(columns, kept))
    if blank in columns[0]:
        used = [row.count(blank) < len(row) for row in zip(*columns, strict=True)]
        return [list(compress(cells, used)) for cells in columns]
    return columns


def _too_many_cells(row: list[Any], table: Table) -> WordkinError:
    advice = {"": "name every column", SPACES: "write a phrase as hot_dog, or separate the columns with tabs"}.get(
        table.separator, f"put quotation marks around a cell that holds {table.separator!r}"
    )
    shown = some([(table.separator or ", ").join(map(cell_text, row))])
    return WordkinError(f"{table.source}: the row {shown} has more than {len(table.names)} cells; {advice}")

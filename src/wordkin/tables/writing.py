"""Tables to files or standard output, a batch of rows at a time."""

import csv
import json
import math
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from wordkin.errors import WordkinError, WordkinWarning, require, some
from wordkin.files import PathLike, replacing
from wordkin.tables.numbers import is_number
from wordkin.tables.table import values

# Takes one column for each name: a list, a NumPy array or an Arrow array.
Write = Callable[[Sequence[Any]], None]

SHEET_ROWS, SHEET_COLUMNS, SHEET_CELL = 1_048_576, 16_384, 32_767
_FORMULA = re.compile(r"\0\s*[-=+@]")


def write_table(path: PathLike | None, names: Sequence[str], columns: Sequence[Any], kind: str | None = None) -> None:
    with table_writer(path, names, kind) as write:
        write(columns)


@contextmanager
def table_writer(path: PathLike | None, names: Sequence[str], kind: str | None = None) -> Iterator[Write]:
    """Yield a function that appends rows. The file appears only once the block has ended without an error.

    `kind` is one of `FORMATS`: by default the extension of `path`, or `csv` for standard output (None or `-`).
    """
    writer = FORMATS[output_format(path, kind)]
    with nullcontext() if path is None or path == "-" else replacing(path) as file, writer(file, names) as write:
        yield write


def output_format(path: PathLike | None, kind: str | None = None) -> str:
    if path is None or path == "-":
        if kind in ("xlsx", "parquet"):
            raise WordkinError(f"{kind} cannot go to standard output: name a file")
        return kind or "csv"
    suffix = Path(path).suffix.lower().removeprefix(".")
    kind = kind or {"": "csv", "txt": "tsv", "tab": "tsv", "ndjson": "jsonl", "pq": "parquet"}.get(suffix, suffix)
    if kind not in FORMATS:
        raise WordkinError(f"cannot write {path}: its extension must be one of .{', .'.join(FORMATS)}")
    return kind


def unused_name(name: str, taken: Sequence[str] | dict[str, None]) -> str:
    """`name`, or else the first of `name_2`, `name_3`, ... that is not taken."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    return candidate


def _distinct(names: Sequence[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        taken[unused_name(name, taken)] = None
    return list(taken)


def _open_text(file: Path | None) -> AbstractContextManager[TextIO]:
    if file is None:
        return nullcontext(sys.stdout)
    return file.open("w", encoding="utf-8", errors="backslashreplace", newline="")


def _is_floats(column: Any) -> bool:
    return isinstance(column, np.ndarray) and column.dtype.kind == "f"


def _score_texts(scores: np.ndarray) -> list[str]:
    """Scores to float32's precision or better. Taxonomy measures repeat few values, so each is formatted once."""
    distinct, inverse = np.unique(scores, return_inverse=True)
    digits = "%.7g\n" if scores.dtype == np.float32 else "%.9g\n"
    texts = (digits * len(distinct) % tuple(distinct.tolist())).replace("nan", "NaN").split()
    return np.array(texts, dtype=object)[inverse].tolist()


def _cell_text(cell: object) -> str:
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return "" if cell is None else "NaN" if cell != cell else str(cell)


def _plain_values(column: Any) -> list[Any]:
    """Python values, with None for what JSON and Excel have no number for."""
    cells = map(float, _score_texts(column)) if _is_floats(column) and column.dtype == np.float32 else values(column)
    return [None if isinstance(cell, float) and not math.isfinite(cell) else cell for cell in cells]


@contextmanager
def _delimited(file: Path | None, names: Sequence[str], separator: str) -> Iterator[Write]:
    guarded = 0

    def texts(column: Any) -> tuple[Sequence[str], bool]:
        """The column as text that no spreadsheet runs, and whether any of it needs quoting."""
        nonlocal guarded
        cells = values(column)
        try:
            joined = "\0" + "\0".join(cells)
        except TypeError:  # not all of them are text
            return texts([_cell_text(cell) for cell in cells])
        if any(sign in joined for sign in "-=+@") and _FORMULA.search(joined):
            risky = {cell for cell in set(cells) if _FORMULA.match("\0" + cell) and not is_number(cell)}
            guarded += sum(map(risky.__contains__, cells))
            cells = ["'" + cell if cell in risky else cell for cell in cells]
        return cells, any(mark in joined for mark in (separator, '"', "\n", "\r"))

    def write(columns: Sequence[Any]) -> None:
        parts = [(_score_texts(column), False) if _is_floats(column) else texts(column) for column in columns]
        rows = zip(*(cells for cells, _ in parts), strict=True)
        if any(quoted for _, quoted in parts):
            # A bare carriage return ends a row in a spreadsheet, and the csv module would leave it unquoted.
            lines = ([cell.replace("\r\n", "\n").replace("\r", "\n") for cell in row] for row in rows)
            has_return = any("\r" in "".join(cells) for cells, quoted in parts if quoted)
            csv.writer(out, delimiter=separator, lineterminator="\n").writerows(lines if has_return else rows)
        elif len(columns[0]):  # several times faster
            out.write("\n".join(map(separator.join, rows)) + "\n")

    with _open_text(file) as out:
        write([[name] for name in names])
        yield write
    if guarded:
        message = (
            f"put an apostrophe before {guarded:,} cell(s) starting with =, +, - or @, so that none runs as a formula"
        )
        warnings.warn(message, WordkinWarning, stacklevel=2)


@contextmanager
def _json(file: Path | None, names: Sequence[str], *, array: bool) -> Iterator[Write]:
    keys = _distinct(names)
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    between, started = ",\n" if array else "\n", False

    def write(columns: Sequence[Any]) -> None:
        nonlocal started
        if len(columns[0]):
            records = (dict(zip(keys, row, strict=True)) for row in zip(*map(_plain_values, columns), strict=True))
            out.write(between * started + between.join(map(encode, records)))
            started = True

    with _open_text(file) as out:
        out.write("[\n" * array)
        yield write
        out.write("\n" * started + "]\n" * array)


@contextmanager
def _workbook(file: Path | None, names: Sequence[str]) -> Iterator[Write]:
    openpyxl = require("openpyxl", "tables")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("wordkin")
    rows = 0

    def stored(value: Any) -> Any:
        if isinstance(value, list | dict | bytes) or getattr(value, "tzinfo", None):
            value = _cell_text(value)
        if not isinstance(value, str):
            return value if isinstance(value, openpyxl.cell.cell.KNOWN_TYPES) else stored(str(value))
        if len(value) > SHEET_CELL or re.search(r"[\0-\x08\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]", value):
            raise WordkinError(f"Excel cannot hold the cell {some([value])} (too long, or has control characters)")
        cell = openpyxl.cell.WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # or else =... would be a formula
        return cell if value else None

    def write(columns: Sequence[Any]) -> None:
        nonlocal rows
        rows += len(columns[0])
        if rows > SHEET_ROWS or len(columns) > SHEET_COLUMNS:
            raise WordkinError(f"Excel holds {SHEET_ROWS:,} rows and {SHEET_COLUMNS:,} columns: write .csv or .parquet")
        for row in zip(*map(_plain_values, columns), strict=True):
            sheet.append([stored(value) for value in row])

    try:
        write([[name] for name in names])
        yield write
    finally:
        sheet.close()
    book.save(file)


@contextmanager
def _parquet(file: Path | None, names: Sequence[str]) -> Iterator[Write]:
    arrow, parquet = require("pyarrow", "tables"), require("pyarrow.parquet", "tables")
    keys, writer = _distinct(names), None

    def array(column: Any) -> Any:
        if isinstance(column, arrow.Array | arrow.ChunkedArray):
            return column
        try:
            converted = arrow.array(column)
            if converted.type != arrow.null():
                return converted
        except (arrow.ArrowException, OverflowError, UnicodeError):  # a sheet's or JSON's column may mix types
            pass
        texts = [None if cell is None else _cell_text(cell).encode(errors="backslashreplace") for cell in column]
        return arrow.array(texts, arrow.string())

    def write(columns: Sequence[Any]) -> None:
        nonlocal writer
        batch = arrow.table([array(column) for column in columns], names=keys)
        writer = writer or parquet.ParquetWriter(file, batch.schema)
        try:
            batch = batch.cast(writer.schema)
        except arrow.ArrowException as error:
            raise WordkinError(
                f"a column changes type part of the way down, which Parquet cannot hold: {error}"
            ) from None
        writer.write_table(batch)

    try:
        yield write
        if writer is None:
            write([[] for _ in names])
    finally:
        if writer:
            writer.close()


FORMATS: dict[str, Callable[[Path | None, Sequence[str]], AbstractContextManager[Write]]] = {
    "csv": partial(_delimited, separator=","),
    "tsv": partial(_delimited, separator="\t"),
    "json": partial(_json, array=True),
    "jsonl": partial(_json, array=False),
    "xlsx": _workbook,
    "parquet": _parquet,
}

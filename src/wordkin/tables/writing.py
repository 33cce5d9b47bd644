"""Tables to files or standard output, a batch of rows at a time."""

import json
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from decimal import Decimal
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from wordkin.errors import WordkinError, require, some, warn
from wordkin.runtime.files import PathLike, replacing
from wordkin.tables.numbers import is_number
from wordkin.tables.table import values

# Takes one column for each name: a list, a NumPy array or an Arrow array. A 2-D array stands for its columns.
Write = Callable[[Sequence[Any]], None]

SHEET_ROWS = 1_048_576
SHEET_COLUMNS = 16_384
SHEET_CELL = 32_767
SHEET_DIGITS = 15
_FORMULA = re.compile(r"\0\s*[-=+@]")


def write_table(path: PathLike | None, names: Sequence[str], columns: Sequence[Any], kind: str | None = None) -> None:
    with table_writer(path, names, kind) as write:
        write(columns)


@contextmanager
def table_writer(path: PathLike | None, names: Sequence[str], kind: str | None = None) -> Iterator[Write]:
    """Yield a function that appends rows. The file appears only once the block has ended without an error."""
    writer = FORMATS[output_format(path, kind)]
    with destination(path) as file, writer(file, names) as write:
        yield write


def destination(path: PathLike | None) -> AbstractContextManager[Path | None]:
    """The scratch file that will become `path`, or None for standard output."""
    return nullcontext() if path is None or path == "-" else replacing(path)


def output_format(path: PathLike | None, kind: str | None = None) -> str:
    """One of `FORMATS`: `kind`, or else the extension of `path`, or `csv` for standard output (None or `-`)."""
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
    candidates = chain([name], (f"{name}_{number}" for number in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def _distinct(names: Sequence[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        taken[unused_name(name, taken)] = None
    return list(taken)


def open_text(file: Path | None) -> AbstractContextManager[TextIO]:
    return file.open("w", encoding="utf-8", errors="backslashreplace", newline="") if file else nullcontext(sys.stdout)


def _is_floats(column: Any) -> bool:
    return isinstance(column, np.ndarray) and column.dtype.kind == "f"


def score_texts(scores: np.ndarray) -> list[Any]:
    """Scores to float32's precision or better. Taxonomy measures repeat few values, so each is formatted once."""
    distinct, inverse = np.unique(scores, return_inverse=True)
    digits = "%.7g\n" if scores.dtype == np.float32 else "%.9g\n"
    texts = (digits * len(distinct) % tuple(distinct.tolist())).replace("nan", "NaN").split()
    return np.array(texts, dtype=object)[inverse.reshape(scores.shape)].tolist()


def _cell_text(cell: object) -> str:
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return "" if cell is None else "NaN" if cell != cell else str(cell)


def _single(columns: Sequence[Any]) -> list[Any]:
    return [part for column in columns for part in (column.T if getattr(column, "ndim", 1) == 2 else [column])]


def _plain_values(column: Any) -> list[Any]:
    """Python values, with None for what JSON and Excel have no number for."""
    cells = map(float, score_texts(column)) if _is_floats(column) and column.dtype == np.float32 else values(column)
    return [None if isinstance(cell, float) and not math.isfinite(cell) else cell for cell in cells]


@contextmanager
def _delimited(file: Path | None, names: Sequence[str], separator: str) -> Iterator[Write]:
    """Joins whole columns, which is several times faster than the csv module's writer."""
    guarded = 0
    # Some spreadsheets split at a semicolon or tab whatever the extension, and would run what follows it.
    marks = f'{separator};\t"\n\r'
    needs_quotes = re.compile(f"[{marks}]").search

    def texts(column: Any) -> Sequence[str]:
        nonlocal guarded
        if _is_floats(column):
            return score_texts(column) if column.ndim == 1 else list(map(separator.join, score_texts(column)))
        cells = values(column)
        try:
            joined = "\0" + "\0".join(cells)  # lets most columns be cleared without a look at each cell
        except TypeError:  # not all of them are text
            return texts([_cell_text(cell) for cell in cells])
        if any(sign in joined for sign in "-=+@") and _FORMULA.search(joined):
            risky = {cell for cell in set(cells) if _FORMULA.match("\0" + cell) and not is_number(cell)} - {"-"}
            guarded += sum(map(risky.__contains__, cells))
            cells = ["'" + cell if cell in risky else cell for cell in cells]
        if any(mark in joined for mark in marks):
            cells = ['"' + cell.replace('"', '""') + '"' if needs_quotes(cell) else cell for cell in cells]
        return cells

    def write(columns: Sequence[Any]) -> None:
        if len(columns[0]):
            out.write("\n".join(map(separator.join, zip(*map(texts, columns), strict=True))) + "\n")

    with open_text(file) as out:
        write([[name] for name in names])
        yield write
    if guarded:
        warn(f"put an apostrophe before {guarded:,} cell(s) starting with =, +, - or @, so that none runs as a formula")


@contextmanager
def _json(file: Path | None, names: Sequence[str], *, array: bool) -> Iterator[Write]:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    record = "{" + ", ".join(encode(key).replace("%", "%%") + ": %s" for key in _distinct(names)) + "}"
    between = ",\n" if array else "\n"
    started = False

    def texts(column: Any) -> Iterable[str]:
        cells = _plain_values(column)
        return encode(cells)[1:-1].split(", ") if _is_floats(column) else map(encode, cells)

    def write(columns: Sequence[Any]) -> None:
        nonlocal started
        if len(columns[0]):
            rows = zip(*map(texts, _single(columns)), strict=True)
            out.write(between * started + between.join(map(record.__mod__, rows)))
            started = True

    with open_text(file) as out:
        out.write("[\n" * array)
        yield write
        out.write("\n" * started + "]\n" * array)


def check_sheet_size(rows: int, columns: int) -> None:
    if rows > SHEET_ROWS or columns > SHEET_COLUMNS:
        raise WordkinError(f"Excel holds at most {SHEET_ROWS:,} rows and {SHEET_COLUMNS:,} columns: write .csv instead")


@contextmanager
def _workbook(file: Path | None, names: Sequence[str]) -> Iterator[Write]:
    openpyxl = require("openpyxl", "tables")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("wordkin")
    rows = 0

    def stored(value: Any) -> Any:
        too_exact = isinstance(value, int | Decimal) and len(Decimal(value).as_tuple().digits) > SHEET_DIGITS
        if too_exact or isinstance(value, list | dict | bytes) or getattr(value, "tzinfo", None):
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
        check_sheet_size(rows, len(names))
        for row in zip(*map(_plain_values, _single(columns)), strict=True):
            sheet.append([stored(value) for value in row])

    try:
        write([[name] for name in names])
        yield write
    finally:
        sheet.close()
    book.save(file)


@contextmanager
def _parquet(file: Path | None, names: Sequence[str]) -> Iterator[Write]:
    arrow = require("pyarrow", "tables")
    parquet = require("pyarrow.parquet", "tables")
    keys = _distinct(names)
    writer = None

    def array(column: Any) -> Any:
        if isinstance(column, arrow.Array | arrow.ChunkedArray):
            return column
        # A sheet's or JSON's column may mix types, and Arrow would make 1.0 of True.
        kinds = {float} if _is_floats(column) else set(map(type, column)) - {type(None)}
        if len(kinds) == 1 or kinds == {int, float} or (writer and not kinds):
            with suppress(arrow.ArrowException, OverflowError, UnicodeError):
                return arrow.array(column)
        texts = [None if cell is None else _cell_text(cell).encode(errors="backslashreplace") for cell in column]
        return arrow.array(texts, arrow.string())

    def write(columns: Sequence[Any]) -> None:
        nonlocal writer
        batch = arrow.table([array(column) for column in _single(columns)], names=keys)
        try:
            writer = writer or opened.enter_context(parquet.ParquetWriter(file, batch.schema))
            widened = arrow.unify_schemas([writer.schema, batch.schema], promote_options="permissive")
            if changed := [field.name for field in widened if field.type != writer.schema.field(field.name).type]:
                raise arrow.ArrowException(f"{some(changed)} changes type part of the way down")
            writer.write_table(batch.cast(writer.schema))
        except arrow.ArrowException as error:
            raise WordkinError(f"Parquet cannot hold this table ({error}): write .jsonl instead") from None

    with ExitStack() as opened:
        yield write
        if writer is None:
            write([[] for _ in names])


FORMATS: dict[str, Callable[[Path | None, Sequence[str]], AbstractContextManager[Write]]] = {
    "csv": partial(_delimited, separator=","),
    "tsv": partial(_delimited, separator="\t"),
    "json": partial(_json, array=True),
    "jsonl": partial(_json, array=False),
    "xlsx": _workbook,
    "parquet": _parquet,
}

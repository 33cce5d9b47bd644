"""Reading the formats whose cells have types: Excel workbooks, Parquet and JSON."""

import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from wordkin.errors import WordkinError, require, some, warn
from wordkin.runtime.files import PathLike, damage_reported
from wordkin.tables.layout import IsWord
from wordkin.tables.table import Table

LARGEST_WORKBOOK = 2 << 30  # bytes, unpacked
BATCH_ROWS = 100_000
# A formula whose value is the empty text has the type "str".
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^>]*"str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')


def workbook_rows(path: PathLike, sheet: str | None) -> Iterator[list[Any]]:
    openpyxl = require("openpyxl", "tables")
    with Path(path).open("rb") as file, damage_reported(path, "an Excel workbook"):
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > LARGEST_WORKBOOK:
            raise WordkinError(f"{path} unpacks to more than {LARGEST_WORKBOOK >> 30} GB: save it as CSV")
        with warnings.catch_warnings(action="ignore"):  # about styles and other parts that are not read
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        for page in book.worksheets:
            page.reset_dimensions()  # some programs record a wrong size
        page = _choose_sheet(book.worksheets, sheet, path)
        merged = _merged_down(page, path)
        above: list[Any] = []
        for number, cells in enumerate(page.rows, 1):
            row = list(map(_shown, cells))
            for column in (each for each in merged.get(number, ()) if each < len(above)):
                row += [None] * (column + 1 - len(row))
                row[column] = above[column]
            yield row if any(cell.value is not None for cell in cells) else []
            above = row


def _shown(cell: Any) -> Any:
    """The value, but as text where the sheet pads a number with zeros."""
    padded = type(cell.value) is int and re.fullmatch("00+", cell.number_format)
    return str(cell.value).zfill(len(cell.number_format)) if padded else cell.value


def _merged_down(page: Any, path: PathLike) -> dict[int, list[int]]:
    """By row, the columns that continue the cell above. openpyxl streams neither these nor formulas beside values."""
    merged: dict[int, list[int]] = {}
    xml = b""
    with page._get_source() as file:
        while block := file.read(1 << 24):
            xml = xml[-10_000:] + block
            if b"<f" in xml and (cell := _UNCALCULATED.search(xml)):
                raise WordkinError(f"{path}: the formula in {cell[1].decode()} has no stored value; save it from Excel")
            for area in re.findall(rb'mergeCell ref="([A-Z]+\d{1,7}:[A-Z]+\d{1,7})"', xml):
                left, top, _, bottom = require("openpyxl.utils", "tables").range_boundaries(area.decode())
                for row in range(top + 1, bottom + 1):
                    merged.setdefault(row, []).append(left - 1)
    return merged


def _choose_sheet(pages: list[Any], name: str | None, path: PathLike) -> Any:
    if name is not None:
        if named := [page for page in pages if page.title.casefold() == name.casefold()]:
            return named[0]
        raise WordkinError(f"{path} has no sheet {name!r}; its sheets are {some(page.title for page in pages)}")
    used = [page for page in pages if page.sheet_state == "visible" and any(map(any, page.values))] or pages[:1]
    if len(used) > 1:
        warn(f"{path} has the sheets {some(page.title for page in used)}; reading the first")
    return used[0]


def parquet_batches(path: PathLike, is_word: IsWord) -> Iterator[Table]:
    parquet = require("pyarrow.parquet", "tables")
    with Path(path).open("rb") as file, damage_reported(path, "a Parquet file"):
        stored = parquet.ParquetFile(file)
        schema = stored.schema_arrow
        if not schema.names:
            raise WordkinError(f"{path} is empty")
        for batch in stored.iter_batches(BATCH_ROWS) if stored.metadata.num_rows else [schema.empty_table()]:
            yield Table(str(path), schema.names, batch.columns, typed=True, is_word=is_word)


def json_batches(first: str, rest: Iterator[str], source: str, is_word: IsWord) -> Iterator[Table]:
    """One object a line, or one array or index of rows. The first batch settles the columns."""
    records = _records(first, rest, source)
    names: dict[str | int, None] = {}
    while batch := list(islice(records, BATCH_ROWS)):
        keys = dict.fromkeys(chain.from_iterable(batch))
        names = names or keys
        if late := keys.keys() - names.keys():
            raise WordkinError(f"{source}: {some(late)} must also be a key in the first {BATCH_ROWS:,} records")
        if names:
            columns = [[record.get(name) for record in batch] for name in names]
            named = [name if isinstance(name, str) else f"column{name + 1}" for name in names]
            yield Table(source, named, columns, has_header=0 not in names, typed=True, is_word=is_word)
    if not names:
        raise WordkinError(f"{source} is empty")


def _records(first: str, rest: Iterator[str], source: str) -> Iterator[dict[Any, Any]]:
    whole = not re.match(r"\s*\{.*\} *\n", first) or "\n" not in first.strip()
    texts = [first + "".join(rest)] if whole else chain.from_iterable(map(io.StringIO, chain([first], rest)))
    for number, text in enumerate(texts, 1):
        try:
            parsed = json.loads(text) if text.strip() else []
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", 1) if whole else number
            raise WordkinError(f"{source}, line {line:,}: not valid JSON ({getattr(error, 'msg', error)})") from None
        if whole and (labels := _labels(parsed)):
            parsed = [dict(enumerate(row if isinstance(row, list) else [row])) for row in labels]
        for record in parsed if isinstance(parsed, list) else [parsed]:
            # An object of whole columns, which pandas writes by default, is no row.
            if not isinstance(record, dict) or (record and all(isinstance(v, list | dict) for v in record.values())):
                raise WordkinError(f'{source}, line {number:,}: expected objects like {{"word": "dog"}}, one a row')
            yield record


def _labels(parsed: Any) -> list[Any]:
    """The rows of a file of class labels: `["dog", ...]`, `{"0": "dog", ...}` or `{"dog": 0, ...}`."""
    if isinstance(parsed, list):
        return parsed if all(isinstance(each, str) for each in parsed) else []
    if not isinstance(parsed, dict) or any(isinstance(value, dict) for value in parsed.values()):
        return []
    labels = parsed if all(map(str.isdecimal, parsed)) else {repr(number): label for label, number in parsed.items()}
    numbered = len(labels) == len(parsed) and all(map(str.isdecimal, labels)) and (labels is parsed or "0" in labels)
    return [labels[number] for number in sorted(labels, key=int)] if numbered else []

"""Reading the formats whose cells have types: Excel workbooks, Parquet and JSON."""

import io
import json
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any

from wordkin.errors import WordkinError, require, some, warn
from wordkin.runtime.files import PathLike
from wordkin.tables.table import Table

LARGEST_WORKBOOK = 2 << 30  # bytes, unpacked


@contextmanager
def _damage_reported(path: PathLike, kind: str) -> Iterator[None]:
    """The libraries raise errors of a dozen types for a damaged file."""
    try:
        yield
    except (WordkinError, MemoryError, Warning):
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0][:120]
        raise WordkinError(f"{path} is damaged or is not {kind} ({cause})") from None


def workbook_rows(path: PathLike, sheet: str | None) -> Iterator[list[Any]]:
    openpyxl = require("openpyxl", "tables")
    with Path(path).open("rb") as file, _damage_reported(path, "an Excel workbook"):
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > LARGEST_WORKBOOK:
            raise WordkinError(f"{path} unpacks to more than {LARGEST_WORKBOOK >> 30} GB: save it as CSV")
        with warnings.catch_warnings(action="ignore"):  # about styles and other parts that are not read
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        with closing(book):
            for page in book.worksheets:
                page.reset_dimensions()  # some programs record a wrong size
            yield from map(list, _choose_sheet(book.worksheets, sheet, path).values)


def _choose_sheet(pages: list[Any], name: str | None, path: PathLike) -> Any:
    if name is not None:
        for page in pages:
            if page.title.casefold() == name.casefold():
                return page
        raise WordkinError(f"{path} has no sheet {name!r}; its sheets are {some(page.title for page in pages)}")
    used = [page for page in pages if page.sheet_state == "visible" and any(map(any, page.values))] or pages[:1]
    if len(used) > 1:
        warn(f"{path} has the sheets {some(page.title for page in used)}; reading the first")
    return used[0]


def parquet_batches(path: PathLike, size: int) -> Iterator[Table]:
    parquet = require("pyarrow.parquet", "tables")
    with Path(path).open("rb") as file, _damage_reported(path, "a Parquet file"):
        stored = parquet.ParquetFile(file)
        schema = stored.schema_arrow
        if not schema.names:
            raise WordkinError(f"{path} is empty")
        for batch in stored.iter_batches(size) if stored.metadata.num_rows else [schema.empty_table()]:
            yield Table(str(path), schema.names, batch.columns, typed=True)


def json_batches(blocks: Iterator[str], source: str, size: int) -> Iterator[Table]:
    """One object a line, or one array of objects. The first batch settles the columns."""
    records = _records(blocks, source)
    names: dict[str, None] = {}
    while batch := list(islice(records, size)):
        keys = dict.fromkeys(chain.from_iterable(batch))
        names = names or keys
        if late := keys.keys() - names.keys():
            raise WordkinError(f"{source}: {some(sorted(late))} must also be a key in the first {size:,} records")
        if names:
            yield Table(source, list(names), [[record.get(name) for record in batch] for name in names], typed=True)
    if not names:
        raise WordkinError(f"{source} is empty")


def _records(blocks: Iterator[str], source: str) -> Iterator[dict[str, Any]]:
    first = next(blocks)
    whole = first.lstrip().startswith("[") and not first.lstrip().startswith('["')
    texts = [first + "".join(blocks)] if whole else chain.from_iterable(map(io.StringIO, chain([first], blocks)))
    for number, text in enumerate(texts, 1):
        if not text.strip():
            continue
        try:
            parsed = json.loads(text)
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", 1) if whole else number
            raise WordkinError(f"{source}, line {line:,}: not valid JSON ({getattr(error, 'msg', error)})") from None
        for record in parsed if whole else [parsed]:
            # An object of whole columns, which pandas writes by default, is no row.
            if not isinstance(record, dict) or (record and all(isinstance(v, list | dict) for v in record.values())):
                raise WordkinError(
                    f'{source}, line {number:,}: expected objects like {{"word1": "dog", ...}}, one a row'
                )
            yield record

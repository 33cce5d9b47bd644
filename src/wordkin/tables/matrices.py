"""Matrices to files, a block of rows at a time."""

import json
from collections.abc import Iterable, Sequence

import numpy as np

from wordkin.errors import WordkinError
from wordkin.runtime.files import PathLike, save_blocks
from wordkin.tables.writing import check_sheet_size, destination, open_text, score_texts, table_writer, unused_name

# Parquet keeps a record in memory for every column of every batch.
PARQUET_COLUMNS = 10_000
_TEXT_CELLS = 1 << 19
_BINARY_CELLS = 1 << 24


def write_matrix(
    path: PathLike | None, blocks: Iterable[np.ndarray], rows: Sequence[str], cols: Sequence[str], kind: str
) -> None:
    """Write float32 blocks of consecutive rows as `npy`, or with their labels in one of the table formats."""
    if kind == "xlsx":
        check_sheet_size(len(rows) + 1, len(cols) + 1)
    if kind == "parquet" and len(cols) > PARQUET_COLUMNS:
        raise WordkinError(f"a matrix of over {PARQUET_COLUMNS:,} columns is too wide for Parquet: write .npy instead")
    step = max(1, (_BINARY_CELLS if kind in ("npy", "parquet") else _TEXT_CELLS) // len(cols))
    pieces = (block[start : start + step] for block in blocks for start in range(0, len(block), step))
    if path and kind == "npy":
        save_blocks(path, pieces, (len(rows), len(cols)))
    elif kind == "json":
        _write_json(path, pieces, rows, cols)
    else:
        with table_writer(path, [unused_name("word", cols), *cols], kind) as write:
            done = 0
            for piece in pieces:
                write([rows[done : done + len(piece)], piece])
                done += len(piece)


def _write_json(path: PathLike | None, blocks: Iterable[np.ndarray], rows: Sequence[str], cols: Sequence[str]) -> None:
    with destination(path) as file, open_text(file) as out:
        row_labels, col_labels = (json.dumps(list(labels), ensure_ascii=False) for labels in (rows, cols))
        out.write(f'{{"rows": {row_labels},\n "cols": {col_labels},\n "scores": [')
        for index, block in enumerate(blocks):
            lines = (f"\n  [{', '.join(cells)}]" for cells in score_texts(np.where(np.isinf(block), np.nan, block)))
            out.write("," * (index > 0) + ",".join(lines).replace("NaN", "null"))
        out.write("\n]}\n")

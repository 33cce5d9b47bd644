"""wordkin matrix ROWS [COLS]"""

import argparse
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from wordkin.cli import batch, common
from wordkin.errors import WordkinError
from wordkin.runtime.files import replacing, save_array
from wordkin.runtime.progress import progress
from wordkin.scoring import Lexicon
from wordkin.scoring.heatmap import check_heatmap, save_heatmap
from wordkin.scoring.options import check
from wordkin.tables import table_writer, write_matrix

WIDEST_ALIGNED = 12  # columns; a wider matrix is CSV even on a terminal
_CELLS_AT_ONCE = 1 << 19


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rows", metavar="ROWS", help="a list of terms, one a line, or a table with a column of them")
    parser.add_argument("cols", metavar="COLS", nargs="?", help="another list (default: ROWS again)")
    common.add_measure(parser)
    batch.add_output(parser, ".npy, or .npz for a sparse result")
    parser.add_argument("--plot", metavar="IMAGE", help="also draw a clustered heat map: .png, .svg or .pdf")
    parser.add_argument("--distance", action="store_true", help="give distances instead of similarities")
    parser.add_argument("--condensed", action="store_true", help="with --distance and a .npy: SciPy's condensed form")
    parser.add_argument("--fill", type=float, metavar="X", help="the value of undefined cells")
    parser.add_argument("-k", "--top", type=common.positive, metavar="K", help="keep only the best K cells of each row")
    parser.add_argument("--threshold", type=float, metavar="X", help="keep only the cells that score at least X")
    batch.add_list_input(parser)
    common.add_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    suffix = Path(args.output or "").suffix.lower()
    kind = suffix[1:] if suffix in (".npy", ".npz") and not (args.format or args.json) else batch.chosen_format(args)
    sparse = args.top is not None or args.threshold is not None
    _check(args, kind, sparse=sparse)
    lexicon = common.open_lexicon(args)
    rows = batch.word_list(args.rows, args, lexicon)
    cols = batch.word_list(args.cols, args, lexicon) if args.cols not in (None, args.rows) else None
    options = {"measure": args.measure, **common.options(args)}
    if sparse:
        kept = lexicon.sparse_matrix(rows, cols, k=args.top, threshold=args.threshold, **options)
        _write_sparse(args.output, kind, kept, rows, cols or rows)
    elif args.condensed:
        save_array(args.output, lexicon.matrix(rows, cols, distance=True, fill=args.fill, condensed=True, **options))
    else:
        _write_dense(args, kind, _blocks(args, lexicon, rows, cols, options), rows, cols or rows)


def _check(args: argparse.Namespace, kind: str, *, sparse: bool) -> None:
    if sparse and (args.distance or args.plot or args.fill is not None or kind == "npy"):
        raise WordkinError("-k and --threshold write a table or .npz, without --distance, --fill or --plot")
    if kind == "npz" and not sparse:
        raise WordkinError(".npz is for the sparse result of -k or --threshold; write a whole matrix to .npy")
    if args.condensed and not (args.distance and kind == "npy" and not args.plot):
        raise WordkinError("--condensed needs --distance and -o OUT.npy, and does not go with --plot")


def _blocks(
    args: argparse.Namespace, lexicon: Lexicon, rows: list[str], cols: list[str] | None, options: dict[str, Any]
) -> Iterator[np.ndarray]:
    # Only the whole matrix can be mirrored, as SciPy needs of distances within one list.
    symmetric = check(None, {"convention": args.convention}).settings.convention.symmetric
    if not (args.plot or (args.distance and cols is None and not symmetric)):
        yield from lexicon.matrix_blocks(rows, cols, distance=args.distance, fill=args.fill, **options)
        return
    if args.plot:
        check_heatmap(args.plot, len(rows), len(cols or rows))
    whole = lexicon.matrix(rows, cols, distance=args.distance, fill=args.fill, **options)
    if args.plot:
        label = (args.measure or lexicon.default_measure) + " distance" * args.distance
        save_heatmap(args.plot, whole, rows, cols, label=label, distance=args.distance)
    yield whole


def _write_dense(
    args: argparse.Namespace, kind: str, blocks: Iterator[np.ndarray], rows: list[str], cols: list[str]
) -> None:
    if not (args.output or args.format or args.json) and sys.stdout.isatty() and len(cols) <= WIDEST_ALIGNED:
        scores = chain.from_iterable(block.tolist() for block in blocks)
        common.print_table(([row, *cells] for row, cells in zip(rows, scores, strict=True)), ["", *cols], digits=3)
        return
    first = next(blocks)  # a wrong option shows here, before anything is written
    write_matrix(args.output, chain([first], blocks), rows, cols, kind)


def _write_sparse(path: str | None, kind: str, kept: Any, rows: list[str], cols: list[str]) -> None:
    if path and kind == "npz":
        from scipy.sparse import save_npz

        with replacing(path) as file, file.open("wb") as out:
            save_npz(out, kept, compressed=False)
        return
    row_names = np.array(rows, dtype=object)
    col_names = np.array(cols, dtype=object)
    with table_writer(path, ["word1", "word2", "score"], kind) as write, progress("Writing", kept.nnz) as advance:
        for start, stop in _row_ranges(kept.indptr):
            part = kept[start:stop].tocoo()
            order = np.lexsort((part.col, -part.data, part.row))
            write([row_names[start + part.row[order]], col_names[part.col[order]], part.data[order]])
            advance(part.nnz)


def _row_ranges(row_starts: np.ndarray) -> Iterable[tuple[int, int]]:
    cuts = np.searchsorted(row_starts, np.arange(_CELLS_AT_ONCE, row_starts[-1], _CELLS_AT_ONCE))
    return pairwise(sorted({0, *cuts.tolist(), len(row_starts) - 1}))

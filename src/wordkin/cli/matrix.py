"""wordkin matrix ROWS [COLS]"""

import argparse
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from wordkin.batches import matrices
from wordkin.cli import batch, common, listed_senses
from wordkin.cli.disambiguate import choice_columns
from wordkin.cli.phrase_files import phrase_list
from wordkin.errors import WordkinError, some, warn
from wordkin.runtime.files import replacing, save_array
from wordkin.runtime.progress import progress
from wordkin.scoring import Lexicon
from wordkin.scoring.heatmap import check_heatmap, save_heatmap
from wordkin.tables import table_writer, write_matrix, write_table
from wordkin.tables.layout import Column

WIDEST_ALIGNED = 12  # columns; a wider matrix is CSV even on a terminal
_CELLS_AT_ONCE = 1 << 19
_CHOICES_SHOWN = 8


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "rows", metavar="ROWS", help="a list of terms or texts, one a line, or a table with a column of them"
    )
    parser.add_argument("cols", metavar="COLS", nargs="?", help="another list (default: ROWS again)")
    common.add_measure(parser)
    batch.add_output(parser, ".npy, or .npz for a sparse result")
    parser.add_argument("--plot", metavar="IMAGE", help="also draw a clustered heat map: .png, .svg or .pdf")
    parser.add_argument("--distance", action="store_true", help="give distances instead of similarities")
    parser.add_argument("--condensed", action="store_true", help="with --distance and a .npy: SciPy's condensed form")
    parser.add_argument("--fill", type=float, metavar="X", help="the value of undefined cells")
    parser.add_argument("-k", "--top", type=common.positive, metavar="K", help="keep only the best K cells of each row")
    parser.add_argument("--threshold", type=float, metavar="X", help="keep only the cells that score at least X")
    parser.add_argument(
        "--texts",
        action=argparse.BooleanOptionalAction,
        help="score the entries as phrases or sentences (default: if most of a list's are several words and no term)",
    )
    listed_senses.add_flag(parser)
    parser.add_argument(
        "--choices", dest="report", metavar="OUT", help="with --disambiguate: write each word's sense to this table"
    )
    batch.add_list_input(parser)
    common.add_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    suffix = Path(args.output or "").suffix.lower()
    kind = suffix[1:] if suffix in (".npy", ".npz") and not (args.format or args.json) else batch.chosen_format(args)
    sparse = args.top is not None or args.threshold is not None
    _check(args, kind, sparse=sparse)
    lexicon = common.open_lexicon(args)
    rows = _read(args.rows, args, lexicon)
    cols = _read(args.cols, args, lexicon) if args.cols not in (None, args.rows) else None
    axes = _axes(args, lexicon, rows, cols)
    if sparse:
        _write_sparse(args.output, kind, matrices.sparse(axes, args.top, args.threshold), rows, cols or rows)
    elif args.condensed:
        save_array(args.output, matrices.dense(axes, distance=True, fill=args.fill, condensed=True))
    else:
        _write_dense(args, kind, _blocks(args, axes, rows, cols), rows, cols or rows)


def _check(args: argparse.Namespace, kind: str, *, sparse: bool) -> None:
    if sparse and (args.distance or args.plot or args.fill is not None or kind == "npy"):
        raise WordkinError("-k and --threshold write a table or .npz, without --distance, --fill or --plot")
    if kind == "npz" and not sparse:
        raise WordkinError(".npz is for the sparse result of -k or --threshold; write a whole matrix to .npy")
    if args.condensed and not (args.distance and kind == "npy" and not args.plot):
        raise WordkinError("--condensed needs --distance and -o OUT.npy, and does not go with --plot")
    if args.texts and args.disambiguate:
        raise WordkinError("--disambiguate is for lists of words, and does not go with --texts")
    if args.report and not args.disambiguate:
        raise WordkinError("--choices needs --disambiguate")
    if args.report and Path(args.report).resolve() == Path(args.output or "-").resolve():
        raise WordkinError("--choices needs a file of its own")


def _read(path: str, args: argparse.Namespace, lexicon: Lexicon) -> list[str]:
    if not (args.texts or args.disambiguate):
        return batch.word_list(path, args, lexicon)
    entries = list(filter(None, phrase_list(path, args.column, batch.hints(args, lexicon), texts=bool(args.texts))))
    if not entries:
        raise WordkinError(f"{path} holds no words")
    return entries


def _axes(args: argparse.Namespace, lexicon: Lexicon, rows: list[str], cols: list[str] | None) -> matrices.AnyAxes:
    plan = lexicon._plan(args.measure, common.options(args))
    if args.disambiguate:
        left, right = listed_senses.choose(args, lexicon, rows, cols or rows)
        _show_choices(args.report, [left] if left is right else [left, right])
        return matrices.Axes(plan, listed_senses.terms(rows, left), listed_senses.terms(cols or rows, right))
    if args.texts or (args.texts is None and _hold_texts(lexicon, rows, cols or [])):
        from wordkin.sentences.matrix import TextAxes

        return TextAxes(plan, rows, cols)
    axes = matrices.Axes(plan, rows, cols)
    if args.texts is None and any(" " in term for term in axes.unknown):
        warn("scoring the entries as terms; --texts would also score the unknown phrases, by their words")
    return axes


def _hold_texts(lexicon: Lexicon, *lists: list[str]) -> bool:
    found = any(Column(0, "", entries, lexicon.__contains__).holds_texts for entries in lists)
    if found:
        warn("scoring the entries as texts, word by word; --no-texts takes each as one term")
    return found


def _show_choices(path: str | None, sides: list[listed_senses.Chosen]) -> None:
    choices = [(word, choice) for side in sides for word, choice in side.items()]
    if path:
        fields = ["sense", "confidence", "definition"]
        words, found = zip(*choices, strict=True)
        write_table(path, ["word", *fields], [words, *choice_columns(found, fields)])
    else:
        made = sorted((x for _, x in choices if x), key=lambda x: x.confidence)
        shown = some((f"{x.text}: {x.sense.name}" for x in made), _CHOICES_SHOWN) or "none"
        warn(f"senses chosen, the least sure first: {shown}; --choices OUT lists all")


def _blocks(
    args: argparse.Namespace, axes: matrices.AnyAxes, rows: list[str], cols: list[str] | None
) -> Iterator[np.ndarray]:
    # Only the whole matrix can be mirrored, as SciPy needs of distances within one list.
    symmetric = axes.plan.request.settings.convention.symmetric
    if not (args.plot or (args.distance and cols is None and not symmetric)):
        yield from matrices.blocks(axes, args.distance, args.fill)
        return
    if args.plot:
        check_heatmap(args.plot, len(rows), len(cols or rows))
    whole = matrices.dense(axes, args.distance, args.fill, condensed=False)
    if args.plot:
        label = axes.plan.measure.name + " distance" * args.distance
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

"""wordkin evaluate CORPUS.data.xml..."""

import argparse
from functools import reduce
from operator import add
from pathlib import Path
from typing import Any

from wordkin.cli import common
from wordkin.errors import WordkinError
from wordkin.ratings import SenseEvaluation, evaluate_senses
from wordkin.ratings.evaluation import measure_names
from wordkin.scoring.options import check

_FOR_TABLES = ("score", "columns", "odd", "texts", "ignore_pos", "plot", "table")


def add_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("sense-tagged corpora")
    group.add_argument(
        "--key",
        action="append",
        metavar="FILE",
        help="the answers, once for each corpus (default: NAME.gold.key.txt beside NAME.data.xml)",
    )
    group.add_argument("--raw", action="store_true", help="use only the words, without their lemmas and tags")


def is_asked(args: argparse.Namespace) -> bool:
    corpora = [Path(source).suffix.lower() == ".xml" for source in args.ratings]
    if any(corpora) and not all(corpora):
        raise WordkinError("give either sense-tagged corpora (.xml) or ratings; the answers to a corpus go after --key")
    if (args.key or args.raw) and not any(corpora):
        raise WordkinError("--key and --raw are for a sense-tagged corpus (.xml)")
    return all(corpora)


def run(args: argparse.Namespace) -> None:
    if misplaced := [name for name in _FOR_TABLES if getattr(args, name)]:
        raise WordkinError(f"--{misplaced[0].replace('_', '-')} is not for a sense-tagged corpus")
    keys = args.key or [None] * len(args.ratings)
    if len(keys) != len(args.ratings):
        raise WordkinError(f"give --key once for each of the {len(args.ratings)} corpora, not {len(keys)} times")
    lexicon = common.open_lexicon(args)
    options = common.options(args)
    convention = check(None, options).settings.convention
    measures: list[Any] = measure_names(args.measures, lexicon, convention) if args.measures else [None]
    names = [Path(path).name for path in args.ratings]
    reports = []
    for measure in measures:
        results = [
            evaluate_senses(path, measure, key=key, raw=args.raw, lexicon=lexicon, **options)
            for path, key in zip(args.ratings, keys, strict=True)
        ]
        reports.append((measure or "topics", results, reduce(add, results)))
    if args.json:
        methods = {
            method: {
                "corpora": [{"name": name, **each.to_dict()} for name, each in zip(names, results, strict=True)],
                "all": pooled.to_dict(),
            }
            for method, results, pooled in reports
        }
        common.print_json({"raw": args.raw, "methods": methods})
        return
    for number, (method, results, pooled) in enumerate(reports):
        print("\n" * bool(number) + f"Senses chosen by {method}, from {'raw text' if args.raw else 'lemmas and tags'}")
        _print_scores([*zip(names, results, strict=True), *[("all", pooled)] * (len(results) > 1)])
        print()
        common.print_table(pooled.calibration(), ["mean confidence", "share right", "words"], digits=2)


def _print_scores(results: list[tuple[str, SenseEvaluation]]) -> None:
    rows = []
    for name, result in results:
        figures: dict[str, Any] = result.to_dict()
        shares = (figures[key] and 100 * figures[key] for key in ("precision", "recall", "f1"))
        rows.append([name, figures["words"], figures["answered"], *shares])
    print()
    common.print_table(rows, ["corpus", "words", "answered", "precision", "recall", "F1"], digits=1)

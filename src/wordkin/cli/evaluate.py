"""wordkin evaluate RATINGS..."""

import argparse
import math
from typing import Any

from wordkin.cli import batch, common, evaluate_senses
from wordkin.errors import WordkinError
from wordkin.ratings import SETS, Accuracy, Agreement, RatingsEvaluation, TripletEvaluation, evaluate, save_scatter
from wordkin.ratings.inference import RESAMPLES, UNSCORED
from wordkin.ratings.reading import Ratings, read_judgements
from wordkin.scoring.heatmap import check_image

Evaluation = RatingsEvaluation | TripletEvaluation

_UNSCORED_PAIRS = {"median": "an unscored pair counts as the median score", "skip": "unscored pairs are left out"}
_WIDEST_TEXT = 50


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ratings",
        metavar="RATINGS",
        nargs="+",
        help="a table of rated pairs or odd-one-out triplets, a sense-tagged corpus (.xml), or a set to download:"
        f" {', '.join(SETS)}. NAME#n keeps only the nouns",
    )
    common.add_measure(parser, many=True)
    parser.epilog = "-m all stands for every measure that the lexicon supports."
    parser.add_argument(
        "--score",
        action="append",
        metavar="COLUMN",
        help="the column of ratings, by name or by position from 1; repeat it, or write 'rater*', to average several",
    )
    parser.add_argument("--columns", nargs=2, metavar=("A", "B"), help="the two columns of words or texts")
    parser.add_argument("--triplet", dest="columns", nargs=3, metavar=("A", "B", "C"), help="or the three of triplets")
    parser.add_argument("--odd", metavar="COLUMN", help="of triplets: the column with the odd word, or its place")
    parser.add_argument(
        "--texts",
        action=argparse.BooleanOptionalAction,
        help="score the cells as phrases or sentences (default: if most of a column's are several words and no term)",
    )
    parser.add_argument("--ignore-pos", action="store_true", help="do not use the parts of speech that a set gives")
    batch.add_input(parser)
    parser.add_argument(
        "--unscored", choices=UNSCORED, default="median", help="count such a pair as the median score, or skip it"
    )
    parser.add_argument("--resamples", type=int, default=RESAMPLES, metavar="N", help="of the bootstrap (%(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="of the bootstrap (%(default)s)")
    parser.add_argument("--worst", type=int, default=5, metavar="N", help="disagreements to list (%(default)s)")
    parser.add_argument("--plot", metavar="IMAGE", help="draw the scores against the ratings: .png, .svg or .pdf")
    parser.add_argument(
        "--table", action="store_true", help="print only the main figure and coverage, as a Markdown table"
    )
    evaluate_senses.add_flags(parser)
    common.add_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if args.worst < 0:
        raise WordkinError(f"--worst must be 0 or more, not {args.worst}")
    if args.table and args.json:
        raise WordkinError("--table does not go with --json")
    if evaluate_senses.is_asked(args):
        evaluate_senses.run(args)
        return
    if args.plot:
        check_image(args.plot)
    lexicon = common.open_lexicon(args)
    hints = batch.hints(args, lexicon)
    layout = {name: getattr(args, name) for name in ("columns", "score", "odd", "ignore_pos", "texts")}
    sets = [read_judgements(source, **layout, **hints) for source in args.ratings]
    if args.plot and not all(isinstance(each, Ratings) for each in sets):
        raise WordkinError("--plot draws rated pairs, and not triplets")
    settings = {"unscored": args.unscored, "resamples": 0 if args.table else args.resamples, "seed": args.seed}
    with batch.unknown_terms_counted_once():
        evaluations: list[Any] = [
            evaluate(each, args.measures, lexicon=lexicon, **settings, **common.options(args)) for each in sets
        ]
    if args.plot:
        save_scatter(args.plot, evaluations)
    if args.json:
        found = [x.to_dict() if isinstance(x, TripletEvaluation) else x.to_dict(args.worst) for x in evaluations]
        common.print_json({"sets": found})
    elif args.table:
        _print_grid(evaluations)
    else:
        for number, evaluation in enumerate(evaluations):
            print("\n" * bool(number), end="")
            if isinstance(evaluation, TripletEvaluation):
                _print_accuracies(evaluation)
                _print_comparisons(evaluation, "accuracy", "triplets")
            else:
                _print_agreements(evaluation)
                _print_comparisons(evaluation, "Spearman", "pairs")
                _print_worst(evaluation, args.worst)


def _estimate(value: float, bounds: tuple[float, float] = (math.nan, math.nan)) -> str:
    if math.isnan(value):
        return "NaN"
    return f"{value:.3f}" + ("" if math.isnan(bounds[0]) else f" [{bounds[0]:.3f}, {bounds[1]:.3f}]")


def _coverage(result: Agreement | Accuracy) -> str:
    # Rounded down, so that 100% means every pair.
    return f"{100 * result.scored // len(result.scores)}%"


def _print_accuracies(evaluation: TripletEvaluation) -> None:
    triplets = evaluation.triplets
    heading = f"{len(triplets):,} triplets{' of texts' * triplets.texts} answered in {triplets.column!r}"
    print(f"{triplets.name}: {heading}; {_UNSCORED_PAIRS[evaluation.unscored]}; chance is 0.333\n")
    rows = [
        [name, _estimate(each.accuracy, each.interval), f"{each.scored:,} of {len(triplets):,} ({_coverage(each)})"]
        for name, each in evaluation.measures.items()
    ]
    common.print_table(rows, ["measure", "accuracy [95%]", "coverage"])


def _print_agreements(evaluation: RatingsEvaluation) -> None:
    ratings = evaluation.ratings
    heading = f"{len(ratings):,} pairs{' of texts' * ratings.texts} rated in {ratings.column!r}"
    print(f"{ratings.name}: {heading}; {_UNSCORED_PAIRS[evaluation.unscored]}")
    rows = [
        [
            name,
            _estimate(each.spearman, each.spearman_interval),
            _estimate(each.pearson, each.pearson_interval),
            f"{each.scored:,} of {len(ratings):,} ({_coverage(each)})",
        ]
        for name, each in evaluation.measures.items()
    ]
    print()
    common.print_table(rows, ["measure", "Spearman [95%]", "Pearson [95%]", "coverage"])


def _print_comparisons(evaluation: Evaluation, figure: str, unit: str) -> None:
    """The first measure against each other one; the JSON has every two."""
    first = next(iter(evaluation.measures))
    rows = [
        [f"{each.first} - {each.second}", _estimate(each.difference, each.interval), f"{each.p:.2g}", each.pairs]
        for each in evaluation.comparisons
        if each.first == first and not math.isnan(each.p)
    ]
    if rows:
        print()
        common.print_table(rows, ["paired test", f"{figure} difference [95%]", "p", unit])


def _print_worst(evaluation: RatingsEvaluation, count: int) -> None:
    for name, agreement in evaluation.measures.items():
        if rows := [[*map(_shortened, x[:2]), *x[2:4], *map(round, x[4:])] for x in agreement.worst(count)]:
            print()
            header = [f"worst for {name}", "", "rating", "score", "rating percentile", "score percentile"]
            common.print_table(rows, header, digits=3)


def _shortened(text: str) -> str:
    return text if len(text) <= _WIDEST_TEXT else f"{text[: _WIDEST_TEXT - 3]}..."


def _print_grid(evaluations: list[Evaluation]) -> None:
    def cell(result: Agreement | Accuracy) -> str:
        figure = result.spearman if isinstance(result, Agreement) else result.accuracy
        return f"{_estimate(figure)} ({_coverage(result)})"

    sets = [each.ratings if isinstance(each, RatingsEvaluation) else each.triplets for each in evaluations]
    units = dict.fromkeys("pairs" if isinstance(each, Ratings) else "triplets" for each in sets)
    rows = [
        ["measure", *(each.name.replace("|", r"\|") for each in sets)],
        ["---", *("---:" for _ in sets)],
        [f"*{' or '.join(units)}*", *(f"{len(each):,}" for each in sets)],
        *([name, *(cell(each[name]) for each in evaluations)] for name in evaluations[0].measures),
    ]
    for row in rows:
        print(f"| {' | '.join(row)} |")

"""wordkin evaluate RATINGS..."""

import argparse
import math

from wordkin.cli import batch, common
from wordkin.errors import WordkinError
from wordkin.ratings import SETS, Agreement, RatingsEvaluation, evaluate, read_ratings, save_scatter
from wordkin.ratings.evaluation import RESAMPLES, UNSCORED
from wordkin.scoring.heatmap import check_image

_UNSCORED_PAIRS = {"median": "an unscored pair counts as the median score", "skip": "unscored pairs are left out"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ratings",
        metavar="RATINGS",
        nargs="+",
        help=f"a table of rated pairs, or a set to download: {', '.join(SETS)}. NAME#n keeps only the nouns",
    )
    common.add_measure(parser, many=True)
    parser.epilog = "-m all stands for every measure that the lexicon supports."
    parser.add_argument("--score", metavar="COLUMN", help="the column of ratings, by name or by position from 1")
    parser.add_argument("--columns", nargs=2, metavar=("A", "B"), help="the two columns of words")
    parser.add_argument("--ignore-pos", action="store_true", help="do not use the parts of speech that a set gives")
    batch.add_input(parser)
    parser.add_argument(
        "--unscored", choices=UNSCORED, default="median", help="count such a pair as the median score, or skip it"
    )
    parser.add_argument("--resamples", type=int, default=RESAMPLES, metavar="N", help="of the bootstrap (%(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="of the bootstrap (%(default)s)")
    parser.add_argument("--worst", type=int, default=5, metavar="N", help="disagreements to list (%(default)s)")
    parser.add_argument("--plot", metavar="IMAGE", help="draw the scores against the ratings: .png, .svg or .pdf")
    parser.add_argument("--table", action="store_true", help="print only Spearman and coverage, as a Markdown table")
    common.add_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if args.worst < 0:
        raise WordkinError(f"--worst must be 0 or more, not {args.worst}")
    if args.table and args.json:
        raise WordkinError("--table does not go with --json")
    if args.plot:
        check_image(args.plot)
    lexicon = common.open_lexicon(args)
    hints = batch.hints(args, lexicon)
    sets = [
        read_ratings(source, columns=args.columns, score=args.score, ignore_pos=args.ignore_pos, **hints)
        for source in args.ratings
    ]
    settings = {"unscored": args.unscored, "resamples": 0 if args.table else args.resamples, "seed": args.seed}
    with batch.unknown_terms_counted_once():
        evaluations = [
            evaluate(each, args.measures, lexicon=lexicon, **settings, **common.options(args)) for each in sets
        ]
    if args.plot:
        save_scatter(args.plot, evaluations)
    if args.json:
        common.print_json({"sets": [evaluation.to_dict(args.worst) for evaluation in evaluations]})
    elif args.table:
        _print_grid(evaluations)
    else:
        for number, evaluation in enumerate(evaluations):
            print("\n" * bool(number), end="")
            _print_agreements(evaluation)
            _print_comparisons(evaluation)
            _print_worst(evaluation, args.worst)


def _estimate(value: float, bounds: tuple[float, float] = (math.nan, math.nan)) -> str:
    if math.isnan(value):
        return "NaN"
    return f"{value:.3f}" + ("" if math.isnan(bounds[0]) else f" [{bounds[0]:.3f}, {bounds[1]:.3f}]")


def _coverage(agreement: Agreement) -> str:
    # Rounded down, so that 100% means every pair.
    return f"{100 * agreement.scored // len(agreement.ratings)}%"


def _print_agreements(evaluation: RatingsEvaluation) -> None:
    ratings = evaluation.ratings
    print(f"{ratings.name}: {len(ratings):,} pairs rated in {ratings.column!r}; {_UNSCORED_PAIRS[evaluation.unscored]}")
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


def _print_comparisons(evaluation: RatingsEvaluation) -> None:
    """The first measure against each other one; the JSON has every two."""
    first = next(iter(evaluation.measures))
    rows = [
        [f"{each.first} - {each.second}", _estimate(each.difference, each.interval), f"{each.p:.2g}", each.pairs]
        for each in evaluation.comparisons
        if each.first == first and not math.isnan(each.p)
    ]
    if rows:
        print()
        common.print_table(rows, ["paired test", "Spearman difference [95%]", "p", "pairs"])


def _print_worst(evaluation: RatingsEvaluation, count: int) -> None:
    for name, agreement in evaluation.measures.items():
        if rows := [[*pair[:4], *map(round, pair[4:])] for pair in agreement.worst(count)]:
            print()
            header = [f"worst for {name}", "", "rating", "score", "rating percentile", "score percentile"]
            common.print_table(rows, header, digits=3)


def _print_grid(evaluations: list[RatingsEvaluation]) -> None:
    rows = [
        ["measure", *(each.ratings.name.replace("|", r"\|") for each in evaluations)],
        ["---", *("---:" for _ in evaluations)],
        ["*pairs*", *(f"{len(each.ratings):,}" for each in evaluations)],
    ]
    for name in evaluations[0].measures:
        rows.append([name, *(f"{_estimate(each[name].spearman)} ({_coverage(each[name])})" for each in evaluations)])
    for row in rows:
        print(f"| {' | '.join(row)} |")

"""wordkin sim A B"""

import argparse
import math
from collections.abc import Mapping

from wordkin.cli import common
from wordkin.errors import some, warn
from wordkin.types import MeasureName


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="a word or a sense: dog, 'hot dog', dog#n#1, dog.n.01, n02084071")
    parser.add_argument("b", metavar="B", help="another")
    common.add_measure(parser, many=True)
    common.add_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    lexicon = common.open_lexicon(args)
    scores = {
        measure: lexicon.similarity(args.a, args.b, measure=measure, **common.options(args))
        for measure in common.chosen_measures(args, lexicon)
    }
    print_scores(scores, {"word1": args.a, "word2": args.b}, as_json=args.json)
    if undefined := [measure for measure, score in scores.items() if math.isnan(score)]:
        warn(f"no score is defined for this pair under {some(undefined)}; 'wordkin explain' says why")


def print_scores(scores: Mapping[MeasureName, float], inputs: dict[str, str], *, as_json: bool) -> None:
    """A lone score is printed bare, for scripts."""
    if as_json:
        common.print_json(dict([*inputs.items(), *scores.items()]))
    else:
        common.print_table([row if len(scores) > 1 else row[1:] for row in scores.items()], digits=6)

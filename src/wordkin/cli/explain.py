"""wordkin explain A B"""

import argparse

from wordkin.cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="a word or a sense")
    parser.add_argument("b", metavar="B", help="another")
    common.add_measure(parser)
    common.add_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    explanation = common.open_lexicon(args).explain(args.a, args.b, measure=args.measure, **common.options(args))
    common.print_explanation(explanation, as_json=args.json)

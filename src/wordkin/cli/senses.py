"""wordkin senses WORD"""

import argparse
from dataclasses import asdict

from wordkin.cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD", help="a word, or a sense in any notation")
    common.add_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    senses = common.open_lexicon(args).senses(args.word, **common.options(args))
    if args.json:
        common.print_json([asdict(sense) for sense in senses])
        return
    rows = [
        (sense.name, sense.id, sense.count, ": ".join(filter(None, [", ".join(sense.words), sense.gloss])))
        for sense in senses
    ]
    common.print_table(rows, ["sense", "id", "count", "meaning"])

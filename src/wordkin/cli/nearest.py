"""wordkin nearest WORD"""

import argparse
import math

import numpy as np

from wordkin.cli import batch, common
from wordkin.errors import WordkinError, warn
from wordkin.tables import write_table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", metavar="WORD", nargs="*", help="a word (answered with words) or a sense (with senses)"
    )
    parser.add_argument("--file", help="take the queries from this list instead")
    parser.add_argument("-k", type=common.positive, default=10, help="how many answers to each query (default: 10)")
    parser.add_argument("--among", metavar="FILE", help="choose from this list instead of the lexicon")
    parser.add_argument(
        "--everyday",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="offer only everyday words in their well-known senses (the default), or the whole lexicon",
    )
    parser.add_argument("--offensive", action="store_true", help="also offer slurs and obscene senses")
    common.add_measure(parser)
    batch.add_output(parser)
    batch.add_list_input(parser)
    common.add_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if bool(args.words) == bool(args.file):
        raise WordkinError("give either one or more words, or --file with a list of them")
    kind = batch.chosen_format(args)
    lexicon = common.open_lexicon(args)
    queries = args.words or batch.word_list(args.file, args, lexicon, keep_empty=True)
    among = batch.word_list(args.among, args, lexicon) if args.among else None
    settings = {"k": args.k, "among": among, "measure": args.measure, **common.options(args)}
    settings |= {"everyday": args.everyday, "offensive": args.offensive}
    alone = len(args.words) == 1
    answers = [lexicon.nearest(queries[0], **settings)] if alone else lexicon.nearest(queries, **settings)
    if not any(answers):
        warn("no term has a defined score with the query; 'wordkin explain' says why for a pair")
    unanswered = [] if alone else [("", math.nan)]  # in a list, every query keeps a row
    rows = [(query, *answer) for query, found in zip(queries, answers, strict=True) for answer in found or unanswered]
    if args.output or args.format or args.json or args.file:
        columns = [[row[0] for row in rows], [row[1] for row in rows], np.array([row[2] for row in rows], np.float32)]
        write_table(args.output, ["query", "term", "score"], columns, kind)
    else:
        common.print_table(row[alone:] for row in rows)

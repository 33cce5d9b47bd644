"""wordkin nearest WORD"""

import argparse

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
    parser.add_argument("--among", metavar="FILE", help="choose from this list instead of the whole lexicon")
    common.add_measure(parser)
    batch.add_output(parser)
    batch.add_list_input(parser)
    common.add_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if bool(args.words) == bool(args.file):
        raise WordkinError("give either one or more words, or --file with a list of them")
    kind = batch.chosen_format(args)
    batch.protect_inputs(args.output, args, args.file, args.among)
    lexicon = common.open_lexicon(args)
    queries = args.words or batch.word_list(args.file, args, lexicon)
    among = batch.word_list(args.among, args, lexicon) if args.among else None
    settings = {"k": args.k, "among": among, "measure": args.measure, **common.options(args)}
    alone = len(args.words) == 1
    answers = [lexicon.nearest(queries[0], **settings)] if alone else lexicon.nearest(queries, **settings)
    rows = [(query, *answer) for query, found in zip(queries, answers, strict=True) for answer in found]
    if not rows:
        warn("no term has a defined score with the query; 'wordkin explain' says why for a pair")
    if args.output or args.format or args.json or args.file:
        columns = [[row[0] for row in rows], [row[1] for row in rows], np.array([row[2] for row in rows], np.float32)]
        write_table(args.output, ["query", "term", "score"], columns, kind)
    else:
        common.print_table(row[alone:] for row in rows)

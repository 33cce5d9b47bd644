"""wordkin text A B"""

import argparse

from wordkin.cli import common
from wordkin.cli.pairs import add_table_flags, score_table
from wordkin.cli.sim import print_scores
from wordkin.errors import WordkinError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", nargs="?", help="a phrase or sentence, in quotation marks")
    parser.add_argument("b", metavar="B", nargs="?", help="another")
    parser.add_argument("--explain", action="store_true", help="show which words of A and B were matched")
    parser.add_argument("--file", help="score a table with two columns of texts instead, as 'pairs' does for words")
    add_table_flags(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    _check(args)
    lexicon = common.open_lexicon(args)
    measures = common.chosen_measures(args, lexicon)
    options = common.options(args)
    if args.file is not None:
        score_table(args, lexicon, lexicon.text_similarity, "text")
    elif args.explain:
        explanation = lexicon.explain_text(args.a, args.b, measure=measures[0], **options)
        common.print_explanation(explanation, as_json=args.json)
    else:
        scores = {name: float(lexicon.text_similarity(args.a, args.b, measure=name, **options)) for name in measures}
        print_scores(scores, {"text1": args.a, "text2": args.b}, as_json=args.json)


def _check(args: argparse.Namespace) -> None:
    from_file = args.file is not None
    texts = sum(text is not None for text in (args.a, args.b))
    if texts != (0 if from_file else 2):
        raise WordkinError("give either two texts, or --file with a table of them")
    if not from_file and (args.output or args.format or args.columns):
        raise WordkinError("-o, --format and --columns need --file")
    if args.explain and (from_file or len(args.measures or ()) > 1):
        raise WordkinError("--explain takes two texts and one measure")

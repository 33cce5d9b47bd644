"""wordkin count CORPUS... -o OUT"""

import argparse

from wordkin.cli import common
from wordkin.scoring.corpus import count_corpus


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", nargs="+", help="a text file, a folder of them, or - for the input")
    parser.add_argument("-o", "--output", metavar="OUT", required=True, help="the count file to write, for --ic")
    parser.add_argument("--whole", action="store_true", help="give each sense the word's whole count, not a share")
    parser.add_argument("--stopwords", metavar="FILE", help="the words to skip (default: English function words)")
    parser.add_argument("--lang", help="the language of the corpus, such as spa")
    common.add_lexicon(parser)
    common.add_encoding(parser)
    common.add_json(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    options = {name: getattr(args, name) for name in ("whole", "stopwords", "lang", "encoding")}
    found = count_corpus(args.corpus, args.output, lexicon=common.open_lexicon(args), **options)
    if args.json:
        common.print_json(found._asdict())
    else:
        print(f"Counted {found.counted:,} nouns and verbs among {found.words:,} words.")

"""wordkin reproduce gloss-overlap"""

import argparse
import textwrap

from wordkin.cli import common
from wordkin.papers.gloss_overlap import reproduce


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stopwords", metavar="FILE", help="the gloss vectors' stop list, such as WordNet::Similarity's"
    )
    common.add_json(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    sections = reproduce(args.stopwords)
    if args.json:
        common.print_json({key: section._asdict() for key, section in sections.items()})
        return
    print("Jayasooriya and Manandhar 2006, Gloss overlap extensions for a semantic network algorithm")
    for title, rows, note in sections.values():
        print(f"\n{title}\n")
        cells = [
            [("yes" if cell else "no") if isinstance(cell, bool) else cell for cell in row.values()] for row in rows
        ]
        common.print_table(cells, list(rows[0]), digits=3)
        if note:
            print(f"\n{textwrap.fill(note, 110)}")

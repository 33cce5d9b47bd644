"""wordkin measures"""

import argparse

from wordkin.cli import common
from wordkin.measures import ALL_MEASURES, EMBEDDING


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_json(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if args.json:
        common.print_json(
            [
                {"name": name, "bounded": it.bounded, "conventions": it.conventions, "summary": it.summary}
                for name, it in ALL_MEASURES.items()
            ]
        )
        return
    rows = [
        (
            name,
            "0 to 1" if it.bounded else "-1 to 1" if it is EMBEDDING else "from 0",
            " ".join(it.conventions),
            it.summary,
        )
        for name, it in ALL_MEASURES.items()
    ]
    common.print_table(rows, ["measure", "range", "conventions", "what it is"])

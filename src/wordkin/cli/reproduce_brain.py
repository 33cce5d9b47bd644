"""wordkin reproduce brain DATA..."""

import argparse
from pathlib import Path

from wordkin.brain.evaluation import FEWEST_PERMUTATIONS
from wordkin.brain.report.page import write_page
from wordkin.cli import brain, common
from wordkin.papers.brain import TITLE, reproduce


def configure(parser: argparse.ArgumentParser) -> None:
    brain.add_recordings(parser)
    text = "the corpus features (default: verb25.csv beside DATA, or else a download)"
    parser.add_argument("--verb25", metavar="FILE", help=text)
    brain.add_columns(parser)
    brain.add_shuffles(parser, FEWEST_PERMUTATIONS)
    brain.add_report(parser)
    parser.add_argument("--threads", type=common.positive, metavar="N", help="use at most this many threads")
    common.add_encoding(parser)
    common.add_json(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    first = Path(args.data[0])
    beside = (first if first.is_dir() else first.parent) / "verb25.csv"
    args.verb25 = args.verb25 or (str(beside) if beside.is_file() else "verb25")
    brain.check_outputs(args, args.report)
    settings = {name: getattr(args, name) for name in ("voxels", "permutations", "seed", "threads")}
    sections = reproduce(brain.open_recordings(args), args.verb25, **settings, **brain.reading_options(args))
    if args.report:
        write_page(args.report, TITLE, list(sections.values()))
    if args.json:
        common.print_json({key: section.to_dict() for key, section in sections.items()})
    else:
        brain.print_sections(sections.values())

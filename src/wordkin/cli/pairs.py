"""wordkin pairs FILE"""

import argparse
from collections.abc import Callable
from itertools import chain
from typing import Any

from wordkin.cli import batch, common, listed_senses
from wordkin.runtime.progress import progress
from wordkin.scoring import Lexicon
from wordkin.scoring.tagged import TaggedWords
from wordkin.tables import Table, read_batches, table_writer, unused_name


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table with two columns of terms, or - for standard input")
    add_table_flags(parser)
    parser.add_argument("--ignore-pos", action="store_true", help="do not use the parts of speech that the table gives")
    listed_senses.add_flag(parser)
    parser.set_defaults(run=run)


def add_table_flags(parser: argparse.ArgumentParser) -> None:
    common.add_measure(parser, many=True)
    batch.add_output(parser)
    parser.add_argument(
        "--columns", nargs=2, metavar=("A", "B"), help="the two columns to compare, by name or by position from 1"
    )
    batch.add_input(parser)
    common.add_options(parser)


def run(args: argparse.Namespace) -> None:
    lexicon = common.open_lexicon(args)
    score_table(args, lexicon, lexicon.pairs, "word")


def score_table(args: argparse.Namespace, lexicon: Lexicon, score: Callable[..., Any], unit: str) -> None:
    """Copy `args.file` to the output, a batch of rows at a time, with a column of scores for each measure."""
    kind = batch.chosen_format(args)
    measures = common.chosen_measures(args, lexicon)
    options = common.options(args)
    hints = batch.hints(args, lexicon)
    hints["expected"] = args.columns or ()
    tables = read_batches(args.file, **hints)
    first = next(tables)
    left, right = first.choose(2, args.columns, texts=unit == "text", flag="--columns")
    words = TaggedWords(first, [left, right], ignore_pos=args.ignore_pos) if unit == "word" else None
    names = list(first.names)
    if not first.has_header:
        names[left] = f"{unit}1"
        names[right] = f"{unit}2"
    chosen: tuple[listed_senses.Chosen, ...] = ()
    if words and args.disambiguate:
        rest = list(tables)
        tables = iter(rest)
        sides = zip(*map(words, [first, *rest]), strict=True)
        chosen = listed_senses.choose(args, lexicon, *map(chain.from_iterable, sides))
        for index in left, right:
            names.append(unused_name(f"{names[index]}_sense", names))
    for measure in measures:
        names.append(unused_name(measure, names))

    def scored(table: Table) -> list[Any]:
        sides: list[Any] = words(table) if words else [table.text(left), table.text(right)]
        senses = list(map(listed_senses.names, sides, chosen))
        a, b = map(listed_senses.terms, sides, chosen) if chosen else sides
        return [*table.columns, *senses, *(score(a, b, measure=measure, **options) for measure in measures)]

    with (
        batch.unknown_terms_counted_once(),
        progress("Rows") as advance,
    ):
        # A wrong option shows in the first batch, before anything is written.
        results = chain([scored(first)], map(scored, tables))
        with table_writer(args.output, names, kind) as write:
            for columns in results:
                write(columns)
                advance(len(columns[0]))

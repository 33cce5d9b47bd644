"""wordkin match ITEMS LABELS"""

import argparse
from itertools import chain
from typing import Any

from wordkin.cli import batch, common
from wordkin.cli.phrase_files import phrase_list, phrase_tables
from wordkin.errors import WordkinError
from wordkin.runtime.progress import progress
from wordkin.scoring import Lexicon
from wordkin.scoring.as_table import at_rank
from wordkin.scoring.match_explanation import MatchExplanation
from wordkin.tables import Hints, Table, table_writer, unused_name


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("items", metavar="ITEMS", help="a list, or a table with a column of items; - is standard input")
    parser.add_argument("labels", metavar="LABELS", help="a list of labels, or a table with a column of them")
    parser.add_argument("-k", "--top", type=common.positive, default=1, metavar="K", help="give the best K labels")
    parser.add_argument("--threshold", type=float, metavar="X", help="give only labels that score at least X")
    parser.add_argument("--explain", action="store_true", help="add the senses that were read, and any misspelling")
    parser.add_argument("--label-column", metavar="COLUMN", help="the column of LABELS, as --column is of ITEMS")
    batch.add_output(parser)
    batch.add_list_input(parser)
    common.add_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    kind = batch.chosen_format(args)
    lexicon = common.open_lexicon(args)
    options = common.options(args)
    labels = _labels(args, lexicon)
    first, index, tables = phrase_tables(args.items, args.column, batch.hints(args, lexicon))
    names = list(first.names)
    if not first.has_header:
        names[index] = "item"
    ranks = range(min(args.top, len(set(labels))))
    for name in [*(each for _ in ranks for each in ("label", "score")), *(["why"] * args.explain)]:
        names.append(unused_name(name, names))

    def matched(table: Table) -> list[Any]:
        items = table.text(index)
        found = lexicon.match(items, labels, args.top, args.threshold, **options)
        columns = list(table.columns)
        for rank in ranks:
            columns += at_rank(found, rank)
        if args.explain:
            columns.append(_whys(lexicon, list(zip(items, columns[len(table.columns)], strict=True)), options))
        return columns

    with batch.unknown_terms_counted_once("matched no label"), progress("Rows") as advance:
        results = map(matched, tables)
        first_result = next(results)  # a wrong option shows here, before anything is written
        with table_writer(args.output, names, kind) as write:
            for columns in chain([first_result], results):
                write(columns)
                advance(len(columns[0]))


def _labels(args: argparse.Namespace, lexicon: Lexicon) -> list[str]:
    hints = Hints(encoding=args.encoding, is_word=lexicon.__contains__)
    try:
        labels = list(filter(None, phrase_list(args.labels, args.label_column, hints, texts=True)))
    except WordkinError as error:
        raise WordkinError(str(error).replace("--column", "--label-column")) from None
    if not labels:
        raise WordkinError(f"{args.labels} holds no labels")
    return labels


def _whys(lexicon: Lexicon, pairs: list[tuple[str, str | None]], options: dict[str, Any]) -> list[str | None]:
    from wordkin.scoring.matches import explain_matches

    distinct = [pair for pair in dict.fromkeys(pairs) if pair[1]]
    items = [item for item, _ in distinct]
    labels = [label for _, label in distinct]
    explained = explain_matches(lexicon._topic_plan(options).for_texts, items, labels)
    return list(map(dict(zip(distinct, map(_why, explained), strict=True)).get, pairs))


def _why(why: MatchExplanation) -> str:
    senses = [f"{why.item_senses[0]} with {why.label_senses[0]}."] if why.item_senses and why.label_senses else []
    return " ".join(senses + why.notes)

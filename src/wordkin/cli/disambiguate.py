"""wordkin disambiguate TEXT"""

import argparse
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter
from pathlib import Path
from textwrap import shorten
from typing import Any

import numpy as np

from wordkin.cli import batch, common
from wordkin.cli.phrase_files import TABLE_NAME, phrase_list, phrase_tables
from wordkin.errors import WordkinError
from wordkin.runtime.progress import progress
from wordkin.scoring import Lexicon
from wordkin.scoring.as_table import choice_rows
from wordkin.scoring.choice import Choice
from wordkin.tables import Table, table_writer, unused_name
from wordkin.tables.table import values
from wordkin.tables.text import text_blocks
from wordkin.text.glosses import definition

_FILE_NAME = re.compile(rf"-|\S*(\.(txt|md|gz)|{TABLE_NAME.pattern[2:]})", re.IGNORECASE)
_ROWS_AT_ONCE = 2000
_DEFINITION_SHOWN = 70

Columns = list[Sequence[Any]]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", nargs="?", help="a sentence in quotation marks, or the name of a file")
    parser.add_argument(
        "--file", help="a file of running text, a table with a column of texts, or - for standard input"
    )
    parser.add_argument(
        "--list", nargs="*", metavar="LABEL", help="labels, or a file of them; the list is their context"
    )
    parser.add_argument("--explain", action="store_true", help="add the runners-up, and the words that counted")
    common.add_measure(parser)
    batch.add_output(parser)
    batch.add_list_input(parser)
    common.add_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    given = [each for each in (args.text, args.file, args.list or None) if each is not None]
    if len(given) != 1:
        raise WordkinError("give one of a text, --file and --list")
    typed = args.list or given
    path = args.file or (typed[0] if len(typed) == 1 and _names_a_file(typed[0]) else None)
    kind = batch.chosen_format(args)
    lexicon = common.open_lexicon(args)
    options = {"measure": args.measure, "explain": args.explain, **common.options(args)}
    fields = ["sense", "confidence", "definition", *(["runners_up", "clues"] * args.explain)]
    if args.list is not None:
        labels = phrase_list(path, args.column, batch.hints(args, lexicon), texts=False) if path else typed
        names = ["label", *fields]
        parts = iter([[labels, *choice_columns(lexicon.disambiguate_list(labels, **options), fields)]])
    elif path is None:
        names = ["text", "start", "end", *fields]
        parts = iter([choice_columns(lexicon.disambiguate(typed[0], **options), names)])
    elif args.column or args.header or TABLE_NAME.fullmatch(path):
        names, parts = _of_table(path, args, lexicon, options, ["text", "start", "end", *fields])
    else:
        names = ["line", "text", "start", "end", *fields]
        parts = _of_stream(path, args, lexicon, fields)
    first = next(parts)  # a wrong option shows here, before anything is written
    if path or args.output or args.format or args.json:
        with table_writer(args.output, names, kind) as write, progress("Words") as advance:
            for columns in chain([first], parts):
                write(columns)
                advance(len(columns[0]))
    else:
        _print(dict(zip(names, first, strict=True)))


def _names_a_file(text: str) -> bool:
    """A word is a word even if a file has that name, unless it has an extension or a folder."""
    return bool(
        _FILE_NAME.fullmatch(text) or (len(text) < 250 and re.search(r"\.\w+$|/", text) and Path(text).exists())
    )


def choice_columns(choices: Sequence[Choice | None], names: list[str]) -> Columns:
    cells = {
        "sense": lambda each: each.sense.name,
        "confidence": lambda each: round(each.confidence, 4),
        "definition": lambda each: definition(each.sense.gloss).rstrip("; :"),
        "runners_up": lambda each: ", ".join(f"{sense.name} {chance:.2f}" for sense, chance in each.runners_up),
        "clues": lambda each: ", ".join(each.clues),
    }
    return [[each and cells.get(name, attrgetter(name))(each) for each in choices] for name in names]


def _of_stream(path: str, args: argparse.Namespace, lexicon: Lexicon, fields: list[str]) -> Iterator[Columns]:
    """Offsets count from the start of the line."""
    chooser = lexicon._chooser(args.measure, args.explain, common.options(args))
    lines_before = 0
    line_start = 0
    for offset, piece, choices in chooser.in_stream(text_blocks(path, args.encoding)):
        starts = np.array([line_start, *(offset + found.end() for found in re.finditer("\n", piece))])
        text, start, end, *rest = choice_columns(choices, ["text", "start", "end", *fields])
        line = np.searchsorted(starts, start, "right") - 1
        places = (np.array(each, np.int64) - starts[line] for each in (start, end))
        yield [(lines_before + line + 1).tolist(), text, *(each.tolist() for each in places), *rest]
        lines_before += len(starts) - 1
        line_start = starts[-1]


def _of_table(
    path: str, args: argparse.Namespace, lexicon: Lexicon, options: dict[str, Any], fields: list[str]
) -> tuple[list[str], Iterator[Columns]]:
    """A row for each choice, with its text's number and other cells. A text without choices keeps one row."""
    first, index, tables = phrase_tables(path, args.column, batch.hints(args, lexicon))
    names = [name for k, name in enumerate(first.names) if k != index]
    for name in "row", *fields:
        names.append(unused_name(name, names))

    def parts(table: Table, rows_before: int) -> Iterator[Columns]:
        texts = table.text(index)
        others = [values(column) for k, column in enumerate(table.columns) if k != index]
        for start in range(0, max(len(texts), 1), _ROWS_AT_ONCE):
            places, choices = choice_rows(lexicon.disambiguate(texts[start : start + _ROWS_AT_ONCE], **options))
            rows = [start + place for place in places]
            numbers = [rows_before + row + 1 for row in rows]
            yield [*([column[row] for row in rows] for column in others), numbers, *choice_columns(choices, fields)]

    def all_parts() -> Iterator[Columns]:
        rows_before = 0
        for table in tables:
            yield from parts(table, rows_before)
            rows_before += len(table)

    return names, all_parts()


def _print(columns: dict[str, Sequence[Any]]) -> None:
    columns["definition"] = [
        shorten(each or "", _DEFINITION_SHOWN, placeholder="...") for each in columns["definition"]
    ]
    names = sorted((name for name in columns if name not in ("start", "end")), key=lambda name: name == "definition")
    if columns["sense"]:
        common.print_table(zip(*map(columns.__getitem__, names), strict=True), names, digits=2)

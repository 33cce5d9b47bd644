"""What the commands that read and write tables share."""

import argparse
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordkin.errors import UnknownTermWarning, WordkinError, some, warn, warn_of_unknown
from wordkin.tables import FORMATS, Hints, output_format, read_words

if TYPE_CHECKING:
    from wordkin.scoring import Lexicon

MOST_UNKNOWN_COUNTED = 100_000


def add_input(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row names the columns (default: the cells decide)",
    )
    parser.add_argument("--sheet", help="the sheet of a workbook (default: the first)")


def add_list_input(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--column", help="where a list is a table: its column of terms, by name or by position from 1")
    add_input(parser)


def add_output(parser: argparse.ArgumentParser, more: str = "") -> None:
    parser.add_argument("-o", "--output", metavar="OUT", help=f"write this file: .{' .'.join(FORMATS)} {more}")
    parser.add_argument("--format", choices=list(FORMATS), help="of standard output (default: csv), or of OUT")


def chosen_format(args: argparse.Namespace) -> str:
    if not args.json:
        return output_format(args.output, args.format)
    kind = output_format(args.output, args.format) if args.format or Path(args.output or "").suffix else "json"
    if kind not in ("json", "jsonl"):
        raise WordkinError(f"--json does not go with {kind} output")
    return kind


def hints(args: argparse.Namespace, lexicon: "Lexicon") -> Hints:
    return Hints(encoding=args.encoding, header=args.header, sheet=args.sheet, is_word=lexicon.__contains__)


def word_list(path: str, args: argparse.Namespace, lexicon: "Lexicon", *, keep_empty: bool = False) -> list[str]:
    words = read_words(path, args.column, keep_empty=keep_empty, **hints(args, lexicon))
    if not any(words):
        raise WordkinError(f"{path} holds no words")
    return words


@contextmanager
def unknown_terms_counted_once(outcome: str = "scored NaN") -> Iterator[None]:
    """Merge the warnings of many batches into one."""
    unknown: dict[str, None] = {}
    show_other = warnings.showwarning

    def show(message: Warning | str, *where: Any, **more: Any) -> None:
        if not isinstance(message, UnknownTermWarning):
            show_other(message, *where, **more)
        elif len(unknown) <= MOST_UNKNOWN_COUNTED:
            unknown.update(dict.fromkeys(message.terms))

    with warnings.catch_warnings(action="always", category=UnknownTermWarning):
        warnings.showwarning = show
        yield
    if len(unknown) > MOST_UNKNOWN_COUNTED:
        message = f"over {MOST_UNKNOWN_COUNTED:,} unknown terms {outcome}, such as {some(islice(unknown, 5))}"
        warn(UnknownTermWarning(message))
    else:
        warn_of_unknown(unknown, outcome)

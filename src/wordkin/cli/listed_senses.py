"""--disambiguate: a file's words as the list from which each one's sense is chosen."""

import argparse
import warnings
from collections.abc import Iterable, Sequence
from itertools import chain

from wordkin.cli import common
from wordkin.errors import UnknownTermWarning
from wordkin.scoring import Lexicon
from wordkin.scoring.choice import Choice
from wordkin.types import Term

Chosen = dict[str, Choice | None]


def add_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--disambiguate",
        action="store_true",
        help="first choose each word's sense, with all the words as the list; as nouns, unless tagged or with --pos",
    )


def choose(
    args: argparse.Namespace, lexicon: Lexicon, left: Iterable[str], right: Iterable[str]
) -> tuple[Chosen, Chosen]:
    """The choice for each word of each side. The sides make one list, unless they are in two languages."""

    def as_list(words: Iterable[str], lang: str | None) -> Chosen:
        distinct = list(filter(None, dict.fromkeys(words)))
        options = common.options(args)
        options["lang"] = lang
        # A word without a choice is scored as it stands, and that says if it is unknown.
        with warnings.catch_warnings(action="ignore", category=UnknownTermWarning):
            choices = lexicon.disambiguate_list(distinct, **options)
        return dict(zip(distinct, choices, strict=True))

    if isinstance(args.lang, tuple) and len(args.lang) == 2:
        return as_list(left, args.lang[0]), as_list(right, args.lang[1])
    both = as_list(chain(left, right), args.lang)
    return both, both


def terms(words: Sequence[str], chosen: Chosen) -> list[Term]:
    return [choice.sense if (choice := chosen.get(word)) else word for word in words]


def names(words: Sequence[str], chosen: Chosen) -> list[str]:
    return [choice.sense.name if (choice := chosen.get(word)) else "" for word in words]

"""Reads a table of rated pairs: which columns hold the words, their parts of speech and the rating."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from wordkin.errors import WordkinError, some, warn
from wordkin.ratings.sets import SETS
from wordkin.runtime.files import PathLike
from wordkin.scoring import load
from wordkin.scoring.tagged import STATES_POS, TaggedWords, with_pos
from wordkin.tables import Hints, Table, read_table
from wordkin.tables.layout import column_key
from wordkin.tables.numbers import counts_up

_SCORE_COLUMN = re.compile(
    r"(scores?|ratings?|sim|similarity|rel|relatedness|judge?ments?|human|gold|mean|avg|average|simlex(999)?)+"
)
_ROW_COLUMN = re.compile(r"(pair|row|item|trial)?(id|index|no|number)?|unnamed0")
_SOURCE_WITH_POS = re.compile(r"(.+)#([nvar]{1,4})")


@dataclass(frozen=True, eq=False)
class Ratings:
    """Pairs of terms and what people gave each.

    Attributes:
        name: The set's or its file's.
        left, right: The terms of each pair. A word whose part of speech is known is written `dog#n`.
        human: The rating of each pair.
        column: Where the ratings came from.
        lang: The language of the terms, or of each side, if it is known.
    """

    name: str
    left: Sequence[str]
    right: Sequence[str]
    human: NDArray[np.float64]
    column: str = "rating"
    lang: str | tuple[str, str] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "human", np.asarray(self.human, np.float64))
        if self.human.shape != (len(self.left),) or len(self.left) != len(self.right):
            raise WordkinError(f"{self.name} needs two terms and one rating for each pair")
        if not np.isfinite(self.human).all():
            raise WordkinError(f"{self.name} has a rating that is not a number")

    def __len__(self) -> int:
        return len(self.human)

    def __getitem__(self, kept: np.ndarray) -> Ratings:
        """By a mask."""
        left = list(compress(self.left, kept))
        right = list(compress(self.right, kept))
        return replace(self, left=left, right=right, human=self.human[kept])

    def only(self, pos: str) -> Ratings:
        """Without the pairs that the set puts in another part of speech.

        Args:
            pos: Some of the letters `n`, `v`, `a` and `r`.
        """
        others = tuple(f"#{letter}" for letter in "nvar" if letter not in pos)
        pairs = zip(self.left, self.right, strict=True)
        return self[np.array([not (a.endswith(others) or b.endswith(others)) for a, b in pairs], bool)]


def read_ratings(
    source: PathLike,
    *,
    columns: Sequence[str] | None = None,
    score: str | None = None,
    ignore_pos: bool = False,
    **hints: Unpack[Hints],
) -> Ratings:
    """Read a table of rated pairs.

    Args:
        source: A file, or one of `SETS` by name. `simlex999#n` or `FILE#n` keeps the nouns.
        columns: The two columns of terms, by name or by position from 1; by default the table decides.
        score: Likewise, the column of ratings.
        ignore_pos: Do not use the parts of speech that the table gives.
        hints: The file's `encoding`, whether it has a `header`, or the `sheet` of a workbook.

    Returns:
        The pairs, but for those that lack a word or a rating.
    """
    source = os.fspath(source)
    pos = ""
    if not Path(source).is_file() and (match := _SOURCE_WITH_POS.fullmatch(source)):
        source, pos = match.groups()
    named = None if Path(source).is_file() else SETS.get(source.lower())
    if named:
        table = read_table(named.fetch())
        columns = None if table.has_header else ["1", "2"]
        score = None
    elif re.fullmatch(r"\w[\w-]*", source) and not Path(source).exists():
        raise WordkinError(f"{source!r} is neither a file nor a named set ({', '.join(SETS)})")
    else:
        hints.setdefault("is_word", load().__contains__)
        hints.setdefault("expected", [*(columns or ()), *([score] if score else ())])
        table = read_table(source, **hints)
    name = source.lower() if named else Path(table.source).name
    ratings = replace(_from_table(table, columns, score, ignore_pos), name=name)
    return _as_pos(replace(ratings, lang=named.lang if named else None), pos)


def _as_pos(ratings: Ratings, pos: str) -> Ratings:
    if not pos:
        return ratings
    kept = ratings.only(pos)
    if len(pos) > 1 and not all(STATES_POS.search(term) for term in [*kept.left, *kept.right]):
        raise WordkinError(f"{ratings.name} gives no parts of speech to choose #{pos} from; use pos (--pos) instead")
    left, right = ([with_pos(term, pos) for term in side] for side in (kept.left, kept.right))
    return replace(kept, name=f"{kept.name}#{pos}", left=left, right=right)


def _from_table(table: Table, columns: Sequence[str] | None, score: str | None, ignore_pos: bool) -> Ratings:
    if not len(table):
        raise WordkinError(f"{table.source} holds no pairs")
    if len(table.names) < 3:
        raise WordkinError(f"{table.source} needs two columns of words and one of ratings; it has {some(table.names)}")
    words = table.choose(2, columns, flag="columns= (--columns)")
    rated = table.find(score) if score else _score_column(table, words)
    left, right = TaggedWords(table, words, ignore_pos=ignore_pos)(table)
    human = table.numbers(rated)
    whole = ~np.isnan(human) & np.array(list(map(all, zip(left, right, strict=True))))
    if missing := np.count_nonzero(~whole):
        warn(f"{table.source}: left out {missing:,} of {len(table):,} rows that lack a word or a rating")
    rows = Ratings(table.source, left, right, np.nan_to_num(human), table.names[rated])
    return rows[whole]


def _score_column(table: Table, words: list[int]) -> int:
    keys = list(map(column_key, table.names))
    found = [
        index
        for index, key in enumerate(keys)
        if index not in words and table.is_numeric(index) and not _ROW_COLUMN.fullmatch(key)
    ]
    if len(found) > 1 and found[0] < min(words) and counts_up(table.text(found[0])):
        del found[0]
    named = [index for index, key in enumerate(keys) if index not in words and _SCORE_COLUMN.fullmatch(key)]
    # A column called `rating` that holds no numbers is a mistake to report, not a reason to take another.
    likely = [index for index in named if index in found] or named or found
    if not likely:
        raise WordkinError(f"{table.source} has no column of ratings; its columns are {some(table.names, 12)}")
    if len(likely) > 1:
        choices = some((table.names[index] for index in likely), 12)
        raise WordkinError(f"{table.source}: the ratings could be any of {choices}; name one with score= (--score)")
    return likely[0]

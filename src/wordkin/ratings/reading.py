"""Reads rated pairs and odd-one-out triplets, from a table or a named set."""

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
from wordkin.ratings.columns import are_texts, named_columns, odd_column, odd_places, score_columns
from wordkin.ratings.sets import SETS
from wordkin.ratings.triplets import Triplets
from wordkin.runtime.files import PathLike
from wordkin.scoring import load
from wordkin.scoring.tagged import STATES_POS, TaggedWords, with_pos
from wordkin.tables import Hints, Table, read_table

_SOURCE_WITH_POS = re.compile(r"(.+)#([nvar]{1,4})")


@dataclass(frozen=True, eq=False)
class Ratings:
    """Pairs of terms or texts, and what people gave each.

    Attributes:
        name: The set's or its file's.
        left, right: The terms of each pair. A word whose part of speech is known is written `dog#n`.
        human: The rating of each pair.
        column: Where the ratings came from.
        lang: The language of the terms, or of each side, if it is known.
        texts: Whether they are phrases or sentences, for `text_similarity` to score.
    """

    name: str
    left: Sequence[str]
    right: Sequence[str]
    human: NDArray[np.float64]
    column: str = "rating"
    lang: str | tuple[str, str] | None = None
    texts: bool = False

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
    score: str | Sequence[str] | None = None,
    ignore_pos: bool = False,
    texts: bool | None = None,
    **hints: Unpack[Hints],
) -> Ratings:
    """Read a table of rated pairs.

    Args:
        source: A file, or one of `SETS` by name. `simlex999#n` or `FILE#n` keeps the nouns.
        columns: The two columns of terms, by name or by position from 1; by default the table decides.
        score: Likewise, the column of ratings, or several to average. `rater*` stands for all whose names begin so.
        ignore_pos: Do not use the parts of speech that the table gives.
        texts: Whether the pairs are of phrases or sentences; by default if most of a column's cells are.
        hints: The file's `encoding`, whether it has a `header`, or the `sheet` of a workbook.

    Returns:
        The pairs, but for those that lack a word or a rating.
    """
    found = read_judgements(source, columns=columns, score=score, ignore_pos=ignore_pos, texts=texts, **hints)
    if isinstance(found, Triplets):
        raise WordkinError(f"{found.name} holds odd-one-out triplets: use read_triplets")
    return found


def read_triplets(
    source: PathLike,
    *,
    columns: Sequence[str] | None = None,
    odd: str | None = None,
    ignore_pos: bool = False,
    texts: bool | None = None,
    **hints: Unpack[Hints],
) -> Triplets:
    """Read a table of odd-one-out triplets.

    Args:
        source: A file.
        columns: The three columns of terms, by name or by position from 1; by default the table decides.
        odd: Likewise, the column that holds the odd term or its place. It may be one of the three.
        ignore_pos: Do not use the parts of speech that the table gives.
        texts: Whether the terms are phrases or sentences; by default if most of a column's cells are.
        hints: The file's `encoding`, whether it has a `header`, or the `sheet` of a workbook.

    Returns:
        The triplets, but for those that lack a word or an answer.
    """
    found = read_judgements(source, columns=columns, odd=odd, ignore_pos=ignore_pos, texts=texts, **hints)
    if isinstance(found, Ratings):
        raise WordkinError(f"{found.name} reads as rated pairs: name the column of odd ones with odd=")
    return found


def read_judgements(
    source: PathLike,
    *,
    columns: Sequence[str] | None = None,
    score: str | Sequence[str] | None = None,
    odd: str | None = None,
    ignore_pos: bool = False,
    texts: bool | None = None,
    **hints: Unpack[Hints],
) -> Ratings | Triplets:
    """Rated pairs or triplets, whichever the arguments or else the table show."""
    source = os.fspath(source)
    scores = [score] if isinstance(score, str) else list(score or ())
    pos = ""
    if not Path(source).is_file() and (match := _SOURCE_WITH_POS.fullmatch(source)):
        source, pos = match.groups()
    if not Path(source).is_file() and (named := SETS.get(source.lower())):
        table = read_table(named.fetch())
        ratings = _pairs(table, None if table.has_header else ["1", "2"], [], ignore_pos, bool(texts))
        return _as_pos(replace(ratings, name=source.lower(), lang=named.lang), pos)
    if re.fullmatch(r"\w[\w-]*", source) and not Path(source).exists():
        raise WordkinError(f"{source!r} is neither a file nor a named set ({', '.join(SETS)})")
    hints.setdefault("is_word", load().__contains__)
    hints.setdefault("expected", [name for name in [*(columns or ()), *scores, odd] if name and "*" not in name])
    table = read_table(source, **hints)
    if not len(table):
        raise WordkinError(f"{table.source} holds no pairs")
    if len(table.names) < 3:
        raise WordkinError(f"{table.source} needs two columns of words and one of ratings; it has {some(table.names)}")
    answers = odd_column(table, columns, scores, odd)
    if answers is None:
        return _as_pos(_pairs(table, columns, scores, ignore_pos, texts), pos)
    if pos or scores:
        raise WordkinError(f"{table.source}: triplets take neither score= (--score) nor #n after the name")
    return _triplets(table, columns, answers, ignore_pos, texts)


def _as_pos(ratings: Ratings, pos: str) -> Ratings:
    if not pos:
        return ratings
    kept = ratings.only(pos)
    if len(pos) > 1 and not all(STATES_POS.search(term) for term in [*kept.left, *kept.right]):
        raise WordkinError(f"{ratings.name} gives no parts of speech to choose #{pos} from; use pos (--pos) instead")
    left, right = ([with_pos(term, pos) for term in side] for side in (kept.left, kept.right))
    return replace(kept, name=f"{kept.name}#{pos}", left=left, right=right)


def _terms(table: Table, columns: list[int], ignore_pos: bool, texts: bool) -> list[list[str]]:
    return list(map(table.text, columns)) if texts else TaggedWords(table, columns, ignore_pos=ignore_pos)(table)


def _complete(table: Table, terms: list[list[str]], answered: np.ndarray, answer: str) -> np.ndarray:
    whole = answered & np.array(list(map(all, zip(*terms, strict=True))))
    if missing := np.count_nonzero(~whole):
        warn(f"{table.source}: left out {missing:,} of {len(table):,} rows that lack a word or {answer}")
    return whole


def _pairs(
    table: Table, columns: Sequence[str] | None, scores: list[str], ignore_pos: bool, texts: bool | None
) -> Ratings:
    texts = are_texts(table, columns, 2) if texts is None else texts
    words = table.choose(2, columns, texts=texts, flag="columns= (--columns), or for triplets odd= (--odd)")
    rated = named_columns(table, scores) or score_columns(table, words)
    left, right = _terms(table, words, ignore_pos, texts)
    given = np.array(list(map(table.numbers, rated)))
    raters = np.count_nonzero(~np.isnan(given), axis=0)
    names = [table.names[index] for index in rated]
    column = names[0] if len(names) == 1 else f"mean of {len(names)} columns, {names[0]} to {names[-1]}"
    rows = Ratings(Path(table.source).name, left, right, np.nansum(given, axis=0) / raters.clip(1), column, None, texts)
    return rows[_complete(table, [left, right], raters > 0, "a rating")]


def _triplets(table: Table, columns: Sequence[str] | None, odd: int, ignore_pos: bool, texts: bool | None) -> Triplets:
    answers = table.text(odd)
    texts = are_texts(table, columns, 3) if texts is None else texts
    # A column of words that repeats none of its row's is itself one of the three.
    others = [table.text(index) for index in range(len(table.names)) if index != odd]
    points = table.is_numeric(odd) or any(
        answer and answer.casefold() in map(str.casefold, row) for answer, *row in zip(answers, *others, strict=True)
    )
    hidden = replace(table, columns=[[""] * len(table) if n == odd else x for n, x in enumerate(table.columns)])
    count = 3 if points or columns else 2
    words = hidden.choose(count, columns, texts=texts, flag="columns= (--triplet)") + [odd] * (3 - count)
    if len(set(words)) != 3:
        raise WordkinError(f"{table.source}: triplets need three different columns, not {some(columns or ())}")
    place = np.full(len(table), words.index(odd)) if odd in words else odd_places(table, words, odd)
    terms = _terms(table, words, ignore_pos, texts)
    whole = _complete(table, terms, place >= 0, "an answer")
    triplets = list(compress(zip(*terms, strict=True), whole))
    return Triplets(Path(table.source).name, triplets, place[whole], table.names[odd], texts)

"""Matches one list of words to another, whatever their order, letter case and spacing."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np

from wordkin.errors import WordkinError, some, warn
from wordkin.network.lookup.spelling import fold_all

FEWEST_TRAINING_WORDS = 3
FEWEST_WORDS = FEWEST_TRAINING_WORDS + 2
MOST_WORDS = 2000


class Measured(Protocol):
    """Recordings, or distances."""

    @property
    def words(self) -> list[str]: ...
    @property
    def participants(self) -> Mapping[str, Any]: ...
    @property
    def categories(self) -> list[str] | None: ...


def check_word_count(count: int, what: str) -> None:
    if not FEWEST_WORDS <= count <= MOST_WORDS:
        raise WordkinError(f"{what} takes {FEWEST_WORDS} to {MOST_WORDS:,} words, not {count:,}")


def rows_of(words: Sequence[str], labels: Sequence[str], source: str) -> list[int]:
    """Each word's row among `labels`: the one spelt exactly so, or else the one that differs in case or spacing.

    A word that both lists repeat, and equally often, takes those rows in turn.
    """
    alike: dict[str, list[int]] = {}
    for row, label in enumerate(fold_all(labels)):
        alike.setdefault(label, []).append(row)
    found = [alike.get(word, []) for word in fold_all(words)]
    found = [[row for row in rows if labels[row] == word] or rows for word, rows in zip(words, found, strict=True)]
    times = Counter(words)
    if missing := [word for word, rows in zip(words, found, strict=True) if not rows]:
        raise WordkinError(f"{source} has no row for {some(dict.fromkeys(missing))}")
    if repeated := [word for word, rows in zip(words, found, strict=True) if len(rows) not in (1, times[word])]:
        raise WordkinError(f"{source} has duplicate rows for {some(dict.fromkeys(repeated))}")
    return [rows[turn % len(rows)] for rows, (_, turn) in zip(found, _in_turn(words), strict=True)]


def merged_words(first: Measured, second: Measured) -> tuple[list[str], list[str] | None, list[np.ndarray]]:
    """The words of either, their categories, and each word's position in the first and in the second, or -1."""
    if twice := first.participants.keys() & second.participants.keys():
        raise WordkinError(f"the participant {some(sorted(twice))} is given twice")
    parts = first, second
    keys = [_in_turn(fold_all(part.words)) for part in parts]
    spelt = dict(zip(keys[0], first.words, strict=True))
    spelt |= {key: word for key, word in zip(keys[1], second.words, strict=True) if key not in spelt}
    unshared = sorted({*keys[0]} ^ {*keys[1]})
    names = " and ".join(next(iter(part.participants)) for part in parts)
    if 2 * (len(spelt) - len(unshared)) < min(map(len, keys)):
        raise WordkinError(f"{names} saw different words: only one has {some(word for word, _ in unshared)}")
    if uneven := [word for word, turn in unshared if turn and all((word, 0) in each for each in keys)]:
        raise WordkinError(
            f"{names} repeat {some(uneven)} unequally often: leave a missing item's row and column empty"
        )
    positions = [{key: row for row, key in enumerate(each)} for each in keys]
    places = [np.array([known.get(key, -1) for key in spelt]) for known in positions]
    categories: dict[tuple[str, int], str] = {}
    for part, own, rows in zip(parts, keys, places, strict=True):
        categories = dict(zip(own, part.categories or [], strict=False)) | categories
        if lacking := [word for word, row in zip(spelt.values(), rows, strict=True) if row < 0]:
            warn(f"nothing of {some(lacking)} was recorded for {some(part.participants)}: tested on the other words")
    return list(spelt.values()), [categories.get(key, "") for key in spelt] if categories else None, places


def in_one_spelling(labels: Sequence[str]) -> list[str]:
    """Names of groups, as first spelt among those that differ in letter case, spacing or a final stop."""
    first: dict[str, str] = {}
    keys = fold_all([unicodedata.normalize("NFKC", label).rstrip(".") for label in labels])
    return [first.setdefault(key, label) for key, label in zip(keys, labels, strict=True)]


def _in_turn(words: Sequence[str]) -> list[tuple[str, int]]:
    """Each word, with how often it has come before."""
    before: Counter[str] = Counter()
    turns = []
    for word in words:
        turns.append((word, before[word]))
        before[word] += 1
    return turns

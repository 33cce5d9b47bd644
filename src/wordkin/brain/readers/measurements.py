"""Which of a table's numbers are features or voxels, and which only describe its rows.

The mistake is costly. Rows often come in the order of the words' categories, so a row number among features tells a
model the category. A word's frequency among voxels is the same at every presentation, and outweighs any real voxel.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from wordkin.errors import WordkinError, some, warn
from wordkin.tables import Table
from wordkin.tables.numbers import MISSING

_TRUTH = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0} | dict.fromkeys(MISSING, np.nan)
_ROW = "(word|item|stim|stimulus|image|row|trial|cat|category|cond|condition|block|run|session|subject|participant)"
_CODE_NAME = re.compile(rf"|unnamed \d+|{_ROW} ?(no|nr|num|number|order|code|id)?|(.* )?(id|idx|index)")
_PROPERTY_NAME = re.compile(
    r"\b((log|lg)?\d* ?(freq|frequency|wf)|zipf|length|letters|syllables|concreteness|imageability|familiarity|aoa"
    r"|valence|arousal|rating|rt|reaction|accuracy|correct|onset|duration|age|motion|displacement)\b"
)
_FEWEST_ROWS = 8  # in fewer, numbers can fall in order by chance
_MOST_ODD = 10  # more columns than this of one odd kind are what the table is about
_FEWEST_IN_A_SERIES = 3
_FEWEST_CODES = 4
_ODD_SPREAD = 3  # times that of nine in ten columns


@dataclass(frozen=True)
class Reading:
    """What the user has said about their tables."""

    encoding: str | None = None
    keep: Sequence[str] = ()
    drop: Sequence[str] = ()


class Doubt(NamedTuple):
    """Columns that may not be measurements. They are left out if that is `settled`, and else the user is asked."""

    columns: np.ndarray  # a mask
    reason: str
    settled: bool


Doubts = Callable[[list[str], np.ndarray], Iterator[Doubt]]


def measurements(
    table: Table, labels: Sequence[int | None], doubts: Doubts, reading: Reading
) -> tuple[list[str], np.ndarray]:
    """The names, and rows x columns, of the numbers that are neither among the `labels` nor in doubt."""
    rest = [column for column in np.flatnonzero(~_among(table.names, reading.drop)).tolist() if column not in labels]
    numbers = {column: found for column in rest if (found := _numbers(table, column)) is not None}
    names = [table.names[column] for column in numbers]
    values = np.array(list(numbers.values())).reshape(-1, len(table)).T
    used = np.ones(len(names), bool)
    unsettled = ~_among(names, reading.keep)
    notices = []
    if reading.drop and not _among(table.names, reading.drop).any():
        notices.append("has none of the columns that were to be dropped")
    if text := [table.names[column] for column in rest if column not in numbers]:
        notices.append(f"left out the column {some(text)}, as text")
    for doubt in doubts(names, values) if names else ():
        doubted = list(compress(names, doubt.columns & used & unsettled))
        if doubted and not doubt.settled:
            raise WordkinError(
                f"{table.source}: the column {some(doubted)} could be a measurement, or could only describe the rows: "
                f"it {doubt.reason}. Say which, with --keep-column NAME or --drop-column NAME"
            )
        if doubted:
            notices.append(f"left out the column {some(doubted)}, which {doubt.reason} (--keep-column NAME uses it)")
            used &= ~(doubt.columns & unsettled)
    if not used.any():
        raise WordkinError("; ".join([f"{table.source} has no columns of numbers beside its words", *notices]))
    for notice in notices:
        warn(f"{table.source}: {notice}")
    return list(compress(names, used)), values[:, used]


def among_features(names: list[str], values: np.ndarray) -> Iterator[Doubt]:
    """Any number may be a feature, so only what looks like a numbering is in doubt."""
    whole = _whole(values)
    sorted_steps = np.diff(np.sort(values, axis=0), axis=0)
    distinct = 1 + np.count_nonzero(sorted_steps, axis=0)
    named = _matching(_CODE_NAME.fullmatch, names)
    yield Doubt(whole & named & (distinct == len(values)), "numbers the rows", settled=True)
    if len(values) < _FEWEST_ROWS:
        return
    even = 2 * np.count_nonzero(sorted_steps == sorted_steps.min(axis=0), axis=0) > len(values)
    yield Doubt(_few(whole & even & (distinct == len(values))), "numbers the rows", settled=True)
    codes = whole & (distinct >= _FEWEST_CODES)
    steps = np.diff(values, axis=0)
    in_order = (steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)
    yield Doubt(_few(codes & in_order), "holds whole numbers that follow the order of the rows", settled=False)
    if not _all_of_a_kind(whole):  # such as counts beside the words `run` and `image`
        yield Doubt(codes & named, "is named like a code", settled=False)


def among_voxels(words: list[str], names: list[str], values: np.ndarray) -> Iterator[Doubt]:
    """Voxels are many and alike, so whatever stands out is in doubt."""
    whole = _whole(values)
    yield Doubt(whole & _matching(_CODE_NAME.fullmatch, names), "numbers the rows", settled=True)
    yield Doubt(_matching(_PROPERTY_NAME.search, names), "describes the words or trials", settled=True)
    _, first, word = np.unique(words, return_index=True, return_inverse=True)
    if len(words) - len(first) >= _FEWEST_ROWS:
        noiseless = (values == values[first[word]]).all(axis=0) & (values != values[0]).any(axis=0)
        yield Doubt(noiseless & ~noiseless.all(), "is the same whenever a word is shown", settled=True)
    if not _all_of_a_kind(whole):
        yield Doubt(whole, "holds whole numbers among measurements", settled=10 * whole.sum() <= len(names))
    stems = [re.sub(r"-?\d+(\.\d+)?", "#", name) for name in names]
    sizes = Counter(stems)
    series = np.array([sizes[stem] for stem in stems])
    alone = series < _FEWEST_IN_A_SERIES
    if 2 * alone.sum() < len(names):
        yield Doubt(alone, f"is not named like the voxels, such as {names[series.argmax()]!r}", settled=False)
    spread = np.nan_to_num(values.std(axis=0))
    wide = spread > _ODD_SPREAD * np.quantile(spread[spread > 0], 0.9, method="lower") if spread.any() else spread > 0
    # Real voxels differ in spread too, so one with a voxel's name is trusted. Without a header none has a name.
    at_an_end = np.minimum(np.arange(len(names)), np.arange(len(names))[::-1]) < _FEWEST_IN_A_SERIES
    unvouched = np.where(np.array(stems) == "column#", at_an_end, series <= _MOST_ODD)
    yield Doubt(wide & unvouched, "varies far more than the others", settled=False)


def _numbers(table: Table, column: int) -> np.ndarray | None:
    if table.is_numeric(column):
        return table.numbers(column)
    cells = [cell.lower() for cell in table.text(column)]
    return np.array([_TRUTH[cell] for cell in cells]) if _TRUTH.keys() >= {*cells} else None


def _whole(values: np.ndarray) -> np.ndarray:
    """The columns of whole numbers that vary."""
    known = np.nan_to_num(values)
    return (known == np.rint(known)).all(axis=0) & (known != known[0]).any(axis=0)


def _all_of_a_kind(columns: np.ndarray) -> bool:
    return bool(columns.all() or columns.sum() > _MOST_ODD)


def _few(columns: np.ndarray) -> np.ndarray:
    return columns & (columns.sum() <= _MOST_ODD)


def _spaced(name: str) -> str:
    """`log_freq`, `Log.Freq` and `logFreq` as `log freq`."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).casefold()


def _matching(match: Callable[[str], object], names: list[str]) -> np.ndarray:
    return np.array([bool(match(_spaced(name))) for name in names], bool)


def _among(names: list[str], chosen: Sequence[str]) -> np.ndarray:
    wanted = {*map(_spaced, [chosen] if isinstance(chosen, str) else chosen)}
    return _matching(wanted.__contains__, names)

"""What a measure hands to the rest of wordkin: a kernel for one pair and, if it has one, a faster way to a matrix."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from wordkin.network.lookup.terms import FoundTerm, Terms, term_at
from wordkin.runtime import costs
from wordkin.runtime.jit import Kernel
from wordkin.runtime.prefetch import prefetch

# Kernel functions: (tables, scratch, a, b) -> score, or NaN where it is undefined.
UnitScore = Callable[[Any, np.ndarray, int, int], float]
TermScore = Callable[[Any, np.ndarray, FoundTerm, FoundTerm], float]
# (tables, a known term that will soon be scored): prefetches what its score will read.
Ahead = Callable[[Any, FoundTerm], None]
# Given sorted, distinct units, a function that fills a float32 array with the scores of other units against them.
Sweep = Callable[[np.ndarray], Callable[[np.ndarray, np.ndarray], None]]


_MOST_PAIRS_AT_ONCE = 1 << 14
_PAIRS_AHEAD = 8


class Overlap(NamedTuple):
    """A phrase that the glosses of two senses share.

    Attributes:
        phrase: Its words.
        left, right: The text of each sense that it was found in, such as `definition` or `hypernym`.
        points: What it adds to `lesk`, or its weight in the gloss vectors.
    """

    phrase: str
    left: str
    right: str
    points: float


@dataclass
class Evidence:
    """What made a score. A measure fills in the fields that apply to it."""

    senses: tuple[int, int] | None = None  # the pair that counted most
    subsumer: int | None = None  # a node of the taxonomy
    overlaps: list[Overlap] = field(default_factory=list)
    parts: dict[str, float] = field(default_factory=dict)  # the quantities in the formula
    weights: dict[str, float] = field(default_factory=dict)  # of those parts that are weighted
    notes: list[str] = field(default_factory=list)


class SenseScorer(NamedTuple):
    """Scores two senses. It sees each as its *unit*: its synset, its node, or whatever else `score` takes."""

    score: UnitScore
    tables: Any
    unit: np.ndarray  # int32, by sense
    seconds: float  # roughly, for one pair on one core
    evidence: Callable[[int, int], Evidence]  # of two units
    sweep: Sweep | None = None
    blas: bool = False  # whether the sweep multiplies matrices
    scratch: int = 0  # int64 items, zero at first, that each thread keeps for `score`


class Columns(NamedTuple):
    """Terms made ready to be the columns of a matrix."""

    fill: Callable[[Terms, np.ndarray], None]  # (rows, float32 array for their scores)
    rows_at_once: int
    blas: bool = False


def _nothing_ahead(tables: Any, term: FoundTerm) -> None:
    pass


class Scorer:
    """Scores two terms. `score` and `tables` are all it needs; subclasses add a faster `against`."""

    is_one_kernel = True  # whether `score` is the whole of it

    def __init__(
        self, score: TermScore, tables: Any, seconds: float, scratch: int = 0, ahead: Ahead = _nothing_ahead
    ) -> None:
        self.score = score
        self.tables = tables
        self.seconds = seconds  # roughly, for each pair of senses on one core
        self._scratch_size = scratch
        self._of_thread = threading.local()
        self._pairs = _pairs_kernel(score, ahead)

    def evidence(self, a: Terms, b: Terms) -> Evidence:
        """For two batches of one term."""
        raise NotImplementedError

    def scratch(self) -> np.ndarray:
        try:
            return self._of_thread.scratch
        except AttributeError:
            self._of_thread.scratch = np.zeros(self._scratch_size, np.int64)
            return self._of_thread.scratch

    def pairs(self, left: Terms, right: Terms, out: np.ndarray) -> None:
        """Fill `out`, which is float64."""
        work = 0.0 if self._pairs.is_compiled else self.python_seconds(left, right)
        try:
            self._pairs(work, self.tables, self.scratch(), left.entries, left.spans, right.entries, right.spans, out)
        except BaseException:
            self.scratch().fill(0)  # Ctrl-C can stop an uncompiled kernel before it has tidied up
            raise

    def python_seconds(self, left: Terms, right: Terms) -> float:
        return costs.PYTHON_SLOWDOWN * self.seconds * float(left.sizes() @ right.sizes())

    def at_once(self, sense_pairs: float) -> int:
        """How many pairs of terms of this size make a chunk: long enough to hide Python, short enough to interrupt."""
        return int(np.clip(costs.CHUNK / (self.seconds * max(sense_pairs, 1)), 1, _MOST_PAIRS_AT_ONCE))

    def against(self, cols: Terms, rows: Terms) -> Columns | None:
        """Prepare to score terms such as `rows` against `cols`. None if there is no faster way than pair by pair."""
        return None


@cache
def _pairs_kernel(score: TermScore, ahead: Ahead) -> Kernel:
    def look_ahead(tables: Any, entries: np.ndarray, spans: np.ndarray, row: int) -> None:
        prefetch(entries, spans[row + 2 * _PAIRS_AHEAD, 0])
        term = term_at(entries, spans, row + _PAIRS_AHEAD)
        if term.accepted and term.first < term.last:
            ahead(tables, term)

    def pairs(
        tables: Any,
        scratch: np.ndarray,
        left_entries: np.ndarray,
        left: np.ndarray,
        right_entries: np.ndarray,
        right: np.ndarray,
        out: np.ndarray,
    ) -> None:
        for row in range(len(out)):
            if row + 2 * _PAIRS_AHEAD < len(out):
                look_ahead(tables, left_entries, left, row)
                look_ahead(tables, right_entries, right, row)
            a = term_at(left_entries, left, row)
            b = term_at(right_entries, right, row)
            out[row] = score(tables, scratch, a, b) if a.accepted and b.accepted else np.nan

    return Kernel(pairs)

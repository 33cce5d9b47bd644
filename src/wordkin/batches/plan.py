"""A measure and its options made ready on one lexicon, and the scoring of single pairs and lists of pairs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wordkin.errors import WordkinError, warn_of_unknown
from wordkin.measures import Measure
from wordkin.measures.scorer import Scorer, TermScore
from wordkin.measures.settings import Settings
from wordkin.network.lookup.columns import Column, as_column
from wordkin.network.lookup.finder import Finder, as_list, is_batch, spell
from wordkin.network.lookup.spelling import SEPARATOR
from wordkin.network.lookup.terms import Index, find_hash, hash_next
from wordkin.runtime.jit import Kernel
from wordkin.runtime.parallel import in_chunks

if TYPE_CHECKING:
    from wordkin.measures.blended.blend import Blend

_NOT_FOUND = -np.inf
_SAMPLE = 64

_Side = list[Any] | Column


class Request(NamedTuple):
    """A measure and its options, once they have been checked."""

    measure: str | None
    settings: Settings
    rule: str | None
    pos: str
    exact: bool
    languages: tuple[str | None, str | None]
    threads: int | None
    reads_files: bool  # which may have changed by the next call


@dataclass
class Pairing:
    """A request made ready on one lexicon: its scorer, and a finder for the terms on each side."""

    request: Request
    scorer: Scorer
    left: Finder
    right: Finder
    _compiled: Callable[[np.ndarray, bytes], float] | None = field(default=None, init=False)

    def similarity(self, a: Any, b: Any) -> float:
        if self._compiled:
            try:
                text = SEPARATOR.join((a, b))
            except TypeError:
                text = SEPARATOR.join((spell(a), spell(b)))
            score = self._compiled(self.scorer.scratch(), text.encode("utf-8", "replace"))
            if score != _NOT_FOUND:
                return score
        left = self.left.one(a)
        right = self.right.one(b)
        out = np.empty(1)
        if (
            self.scorer.is_one_kernel
            and not self._compiled
            and (kernel := _one_pair_kernel(self.scorer.score)).worth_compiling(0)
        ):
            fixed = self.left.index, self.right.index, self.scorer.tables
            self._compiled = partial(kernel.unchecked(*fixed, self.scorer.scratch(), b""), *fixed)
        self.scorer.pairs(left, right, out)
        return float(out[0])

    def pairs(self, left: Any, right: Any, outcome: str = "scored NaN") -> np.ndarray:
        """A lone term is paired with each of a batch. `outcome` is what the warning says of unknown terms."""
        left, right = _side_by_side(left, right)
        if len(left) != len(right):
            raise WordkinError(f"pairs needs two lists of one length, not {len(left):,} and {len(right):,} terms")
        out = np.empty(len(left))

        def score(chunk: slice) -> list[str]:
            a, unknown_a = self.left.find(left[chunk])
            b, unknown_b = self.right.find(right[chunk])
            self.scorer.pairs(a, b, out[chunk])
            return unknown_a + unknown_b

        unknown = in_chunks(score, len(out), self._pairs_at_once(left, right), self.request.threads, " pairs")
        warn_of_unknown([term for chunk in unknown for term in chunk], outcome)
        return out

    def _pairs_at_once(self, left: _Side, right: _Side) -> int:
        if len(left) <= max(_SAMPLE, self.scorer.at_once(100)):
            return max(_SAMPLE, len(left))
        step = len(left) // _SAMPLE
        a = self.left.find(left[::step])[0]
        b = self.right.find(right[::step])[0]
        return self.scorer.at_once(float(np.mean(a.sizes() * b.sizes())))


@dataclass
class Plan(Pairing):
    """The pairing of one of the measures."""

    measure: Measure
    prepared: dict[object, Any] = field(default_factory=dict)  # what repeated queries reuse
    blend: "Blend | None" = None  # an embedding, which texts then listen to as wholes
    closed: "Plan | None" = None  # the same without an embedding's words, if this has them

    @property
    def for_texts(self) -> "Plan":
        return self.closed or self

    @property
    def bounded(self) -> bool:
        """Whether scores lie in [0, 1]."""
        return self.measure.is_bounded(self.request.settings.convention)


def _side_by_side(left: Any, right: Any) -> tuple[_Side, _Side]:
    a = as_column(left) or as_list(left)
    b = as_column(right) or as_list(right)
    return a if is_batch(left) else [spell(left)] * len(b), b if is_batch(right) else [spell(right)] * len(a)


@cache
def _one_pair_kernel(score: TermScore) -> Kernel:
    """Look-up and scoring in one call, for programs that call `similarity` in a loop."""

    def one_pair(left: Index, right: Index, tables: Any, scratch: np.ndarray, text: bytes) -> float:
        first, position = hash_next(left, text, 0)
        second, position = hash_next(right, text, position)
        a = find_hash(left, first)
        b = find_hash(right, second)
        if position <= len(text) or not a.accepted or not b.accepted:
            return _NOT_FOUND
        return score(tables, scratch, a, b)

    return Kernel(one_pair)

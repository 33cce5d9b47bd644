"""Every text against every other, by way of their distinct words: no pair of texts is aligned by itself."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from wordkin.batches.matrices import AnyAxes
from wordkin.batches.plan import Plan
from wordkin.errors import warn
from wordkin.network.lookup.finder import Finder
from wordkin.runtime import costs, ragged
from wordkin.runtime.jit import Kernel
from wordkin.runtime.progress import progress
from wordkin.sentences import wholes
from wordkin.sentences.formula import Tally, final_scores
from wordkin.sentences.word_matches import Columns, WordMatches
from wordkin.sentences.words import Side, forms_of, read
from wordkin.text.tokens import Tokeniser

# A *group* of texts meets another at once, which takes memory for each word of one with each text of the other.
_GROUP_TEXTS = 2048
_GROUP_WORDS = 6000  # distinct
_BLOCK_CELLS = 1 << 24


class TextAxes(AnyAxes):
    """Texts, in groups."""

    bounded = True

    def __init__(self, plan: Plan, rows: Any, cols: Any) -> None:
        plan = plan.for_texts
        super().__init__(plan, rows, cols)
        self.unknown = []  # a text that has unknown words still has scores
        self._rows = _tokenised(self.row_terms, plan.left)
        same = cols is None and plan.left is plan.right
        self._cols = self._rows if same else _tokenised(self.col_terms, plan.right)

    @cached_property
    def square(self) -> bool:
        return self.plan.left is self.plan.right and self._rows == self._cols

    def warn_of_gaps(self) -> None:
        if not (all(self._rows) and all(self._cols)):
            warn("an empty text has no scores")

    def scores(self) -> np.ndarray:
        out = np.empty(self.shape, np.float32)
        done = 0
        for block in self.stream():
            out[done : done + len(block)] = block
            done += len(block)
        return out

    def stream(self) -> Iterator[np.ndarray]:
        plan = self.plan
        height, width = self.shape
        groups: list[Columns] = []
        encoded = wholes.encoded(plan.blend, self.col_terms) if plan.blend else np.zeros(0)
        first_row = 0
        with progress("Scoring", height, " rows") as advance:
            for rows in self._sides(self._rows, plan.left, min(_GROUP_TEXTS, 1 + _BLOCK_CELLS // max(width, 1))):
                groups = groups or [Columns(plan, x, rows) for x in self._sides(self._cols, plan.right, _GROUP_TEXTS)]
                block = np.empty((rows.size, width), np.float32)
                done = 0
                for columns in groups:
                    block[:, done : done + columns.side.size] = _scores(plan, rows, columns)
                    done += columns.side.size
                if plan.blend:
                    own = wholes.encoded(plan.blend, self.row_terms[first_row : first_row + rows.size])
                    block = wholes.blended(plan.blend, block, np.inner(own, encoded))
                first_row += rows.size
                advance(rows.size)
                yield block

    def _sides(self, texts: list[list[str]], finder: Finder, most_texts: int) -> Iterator[Side]:
        start = 0
        words: set[str] = set()
        for end, text in enumerate(texts, 1):
            words.update(text)
            if end == len(texts) or end - start == most_texts or len(words) > _GROUP_WORDS:
                yield read(texts[start:end], finder, self.plan.request.settings.stopwords)
                start = end
                words.clear()


def _tokenised(texts: list[Any], finder: Finder) -> list[list[str]]:
    tokeniser = Tokeniser(finder.words.english)
    return [forms_of(text, tokeniser) for text in texts]


def _scores(plan: Plan, left: Side, columns: Columns) -> np.ndarray:
    right = columns.side
    in_right = np.empty((len(left.spellings), right.size), np.float32)  # each left spelling's best match in each text
    in_left = np.zeros((left.size, len(right.spellings)), np.float32)
    left_text = ragged.owners_of(left.starts)
    right_text = ragged.owners_of(right.starts)
    for part, credit in WordMatches(plan, left, right).in_rows(columns):
        items = np.flatnonzero((part.start <= left.spelling) & (left.spelling < part.stop))
        _keep_best(left_text[items], left.spelling[items] - part.start, left.share[items], credit, in_left)
        best = np.zeros((right.size, len(credit)), np.float32)
        _keep_best(right_text, right.spelling, right.share, np.ascontiguousarray(credit.T), best)
        in_right[part] = best.T
    of_right = _tally(right, np.ascontiguousarray(in_left.T))
    return final_scores(_tally(left, in_right), Tally(*(each.T for each in of_right)))


def _keep_best(text: np.ndarray, row: np.ndarray, share: np.ndarray, credit: np.ndarray, best: np.ndarray) -> None:
    seconds = costs.ARITHMETIC_CELL * len(text) * credit.shape[1]
    _RAISE_BEST(seconds, text, row, share.astype(np.float32), credit, best)


def _raise_best(text: np.ndarray, row: np.ndarray, share: np.ndarray, credit: np.ndarray, best: np.ndarray) -> None:
    for item in range(len(text)):
        offered = credit[row[item]]
        kept = best[text[item]]
        factor = share[item]
        for k in range(len(kept)):
            kept[k] = max(kept[k], factor * offered[k])


_RAISE_BEST = Kernel(_raise_best)


def _tally(side: Side, best: np.ndarray) -> Tally:
    """`best` is the credit of each of its spellings in each text of the other side."""
    words = side.spelling[side.word], side.spelling[side.whole], side.share[side.word].astype(np.float32)
    starts = ragged.starts_by(side.text, side.size)

    def unmatched(weight: np.ndarray) -> np.ndarray:
        out = np.empty((side.size, best.shape[1]), np.float32)
        seconds = costs.ARITHMETIC_CELL * len(weight) * best.shape[1]
        _SUM_UNMATCHED(seconds, starts, words, weight, best, np.empty(best.shape[1]), out)
        return out

    weight = np.bincount(side.text, side.weight, side.size).astype(np.float32)
    return Tally(weight[:, None], unmatched(side.weight), unmatched(1.0 * side.is_number[words[0]]))


def _sum_unmatched(
    starts: np.ndarray, words: tuple, weights: np.ndarray, best: np.ndarray, total: np.ndarray, out: np.ndarray
) -> None:
    spelling, compound, shares = words
    for text in range(len(out)):
        for k in range(len(total)):
            total[k] = 0
        for word in range(starts[text], starts[text + 1]):
            weight = weights[word]
            if weight > 0:
                alone = best[spelling[word]]
                whole = best[compound[word]]
                share = shares[word]
                for k in range(len(total)):
                    total[k] += weight * (1 - float(max(share * alone[k], whole[k])))
        row = out[text]
        for k in range(len(total)):
            row[k] = total[k]


_SUM_UNMATCHED = Kernel(_sum_unmatched)

"""How alike two texts are: each word takes its best match in the other text, and rare words count most."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import numpy as np

from wordkin.batches.plan import Plan
from wordkin.errors import WordkinError, warn
from wordkin.network.lookup.finder import as_list, is_batch, spell
from wordkin.runtime import ragged
from wordkin.runtime.packing import pack
from wordkin.runtime.progress import progress
from wordkin.sentences.credit import measured_credit
from wordkin.sentences.explanation import Match, TextExplanation
from wordkin.sentences.words import Side, forms_of, kindred_spellings, read
from wordkin.text.tokens import Tokeniser

# What a match is worth, from 0 to 1.
DERIVED_CREDIT = 0.9  # protest and protester
PART_CREDIT = 0.8  # the share left to a word inside a compound: dog, in hot dog

_REASONS = ("measure", "derived form", "inflection", "same spelling")
_CELLS_AT_ONCE = 1 << 20
_CELLS_OF_A_MATRIX = 1 << 15

_TokenPair = tuple[list[str], list[str]]


def text_similarity(plan: Plan, a: Any, b: Any) -> Any:
    """A float for two texts, and for two batches an array. An empty text gives NaN."""
    left = as_list(a)
    right = as_list(b)
    if len(left) != len(right):
        raise WordkinError(
            f"text_similarity needs two texts or two lists of one length, not {len(left):,} and {len(right):,}"
        )
    out = np.empty(len(left))
    done = 0
    with progress("Scoring", len(out), " pairs") as advance:
        for chunk in _chunks(_tokenised(plan, left, right)):
            out[done : done + len(chunk)] = _Alignment(plan, chunk).scores()
            done += len(chunk)
            advance(len(chunk))
    if not (is_batch(a) or is_batch(b)):
        return float(out[0])
    if np.isnan(out).any():
        warn("a pair with an empty text has no score")
    return out


def explain_text(plan: Plan, a: Any, b: Any) -> TextExplanation:
    alignment = _Alignment(plan, list(_tokenised(plan, [a], [b])))
    score = float(alignment.scores()[0])
    texts = (spell(a), spell(b))
    return TextExplanation(texts, plan.measure.name, score, alignment.matches(0), alignment.matches(1))


def _tokenised(plan: Plan, left: list[Any], right: list[Any]) -> Iterator[_TokenPair]:
    for_left = Tokeniser(plan.left.words.english)
    for_right = for_left if plan.right is plan.left else Tokeniser(plan.right.words.english)
    for a, b in zip(left, right, strict=True):
        yield forms_of(a, for_left), forms_of(b, for_right)


def _is_long(pair: _TokenPair) -> bool:
    return len(pair[0]) * len(pair[1]) >= _CELLS_OF_A_MATRIX


def _chunks(pairs: Iterable[_TokenPair]) -> Iterator[list[_TokenPair]]:
    """Runs of pairs that fit in memory together. A long pair goes alone."""
    chunk: list[_TokenPair] = []
    cells = 0
    for pair in pairs:
        cells += _CELLS_AT_ONCE if _is_long(pair) else (len(pair[0]) + 4) * (len(pair[1]) + 4)
        if chunk and cells > _CELLS_AT_ONCE:
            yield chunk
            chunk = []
            cells = _CELLS_AT_ONCE * _is_long(pair)
        chunk.append(pair)
    if chunk:
        yield chunk


class _Alignment:
    """Some pairs of texts. A *cell* is an item of a left text with an item of its right text."""

    def __init__(self, plan: Plan, pairs: list[_TokenPair]) -> None:
        stopwords = plan.request.settings.stopwords
        left = read([pair[0] for pair in pairs], plan.left, stopwords)
        right = read([pair[1] for pair in pairs], plan.right, stopwords)
        a, b = ragged.items_of(right.starts, ragged.owners_of(left.starts))
        self.plan = plan
        self.size = len(pairs)
        self.sides = left, right
        self.items = a, b  # by cell
        self.credit, self.reason = self._credit(left.spelling[a], right.spelling[b], _is_long(pairs[0]))
        self.credit[left.only_part[a] | right.only_part[b]] *= PART_CREDIT

    def _credit(self, a: np.ndarray, b: np.ndarray, as_matrix: bool) -> tuple[np.ndarray, np.ndarray]:
        """For each two spellings, what their match is worth and which of _REASONS gives that."""
        left, right = self.sides
        credit = np.zeros(len(a))
        reason = np.zeros(len(a), np.int8)

        def offer(cells: np.ndarray, value: float, why: str) -> None:
            better = cells & (credit <= value)
            credit[better] = value
            reason[better] = _REASONS.index(why)

        measured = left.measured[a] & right.measured[b]
        credit[measured] = measured_credit(self.plan, left.terms, right.terms, a[measured], b[measured], as_matrix)
        english = self.plan.left.words.english and self.plan.right.words.english
        if english:
            cells = pack(a, b)
            inflected, derived = kindred_spellings(left, right, self.plan.left.network)
            offer(measured & _among(cells, derived), DERIVED_CREDIT, "derived form")
            offer(_among(cells, inflected), 1, "inflection")
        place = {spelling: number for number, spelling in enumerate(right.spellings)}
        same = np.array([place.get(spelling, -1) for spelling in left.spellings], np.int64)[a] == b
        # Between two languages, one spelling can be two words.
        one_language = english or self.plan.left is self.plan.right
        offer(same if one_language else same & ~measured, 1, "same spelling")
        return credit, reason

    def _best(self, side: int) -> np.ndarray:
        """By item, the credit of its best match."""
        best = np.zeros(len(self.sides[side].spelling))
        np.maximum.at(best, self.items[side], self.credit)
        return best

    def scores(self) -> np.ndarray:
        matched, total = np.zeros((2, 2, self.size))
        for number, side in enumerate(self.sides):
            best = self._best(number)
            credit = np.maximum(best[side.word], best[side.whole])
            matched[number] = np.bincount(side.text, side.weight * credit, self.size)
            total[number] = np.bincount(side.text, side.weight, self.size)
        shared = matched.sum(axis=0)
        weight = np.where(total.all(axis=0), total.sum(axis=0), np.nan)
        # The unmatched share is added because half of a short text says less than half of a long one.
        return shared / (weight + (1 - shared / weight))

    def matches(self, number: int) -> list[Match]:
        """For one side of a single pair. The words of a compound that matched as a whole make one row."""
        side = self.sides[number]
        best = self._best(number)
        winning_cell = self._winning_cells(number, best)
        as_compound = best[side.whole] >= best[side.word]
        counted_as = np.where(as_compound, side.whole, side.word).tolist()
        matches = []
        for item, group in groupby(range(len(counted_as)), counted_as.__getitem__):
            words = list(group)
            heading = _heading(side, item, words)
            weight = float(side.weight[words].sum())
            if item in winning_cell:
                matches.append(self._match(number, winning_cell[item], heading, weight))
            else:
                matches.append(Match(heading, weight, None, 0.0, None))
        return matches

    def _winning_cells(self, number: int, best: np.ndarray) -> dict[int, int]:
        """For each item that has a match, the cell of its best one."""
        items = self.items[number]
        winners = np.flatnonzero((self.credit == best[items]) & (self.credit > 0))
        winners = winners[np.argsort(self.reason[winners], kind="stable")]  # the plainest reason comes last and stands
        return dict(zip(items[winners].tolist(), winners.tolist(), strict=True))

    def _match(self, number: int, cell: int, heading: str, weight: float) -> Match:
        reason = _REASONS[self.reason[cell]] if self.reason[cell] else self.plan.measure.name
        if any(side.only_part[items[cell]] for side, items in zip(self.sides, self.items, strict=True)):
            reason += ", part of a compound"
        partner = self.sides[1 - number].shown(self.items[1 - number][cell])
        return Match(heading, weight, partner, float(self.credit[cell]), reason)


def _heading(side: Side, item: int, words: list[int]) -> str:
    """The item as it is shown. Where only some words of a compound count as the compound, they come first."""
    shown = side.shown(item)
    if len(words) >= len(shown.replace("-", " ").split()):
        return shown
    return f"{' '.join(map(side.shown, side.word[words]))} ({shown})"


def _among(values: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    return np.append(ordered, -1)[np.searchsorted(ordered, values)] == values

"""How alike two texts are: each word takes its best match in the other text, and rare words count most."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import numpy as np

from wordkin.batches.plan import Plan
from wordkin.errors import WordkinError, warn
from wordkin.network.lookup.finder import as_list, is_batch, spell
from wordkin.runtime import ragged
from wordkin.runtime.progress import progress
from wordkin.sentences import wholes
from wordkin.sentences.explanation import Match, TextExplanation
from wordkin.sentences.formula import Tally, final_scores, numbers_differ
from wordkin.sentences.word_matches import Columns, WordMatches
from wordkin.sentences.words import Side, forms_of, read
from wordkin.text.tokens import Tokeniser

_CELLS_AT_ONCE = 1 << 20
_CELLS_OF_A_MATRIX = 1 << 15

_TokenPair = tuple[list[str], list[str]]


def text_similarity(plan: Plan, a: Any, b: Any) -> Any:
    """A float for two texts, and for two batches an array. An empty text gives NaN."""
    plan = plan.for_texts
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
            out[done : done + len(chunk)] = final_scores(*_Alignment(plan, chunk).tallies())
            done += len(chunk)
            advance(len(chunk))
    if plan.blend:
        out = wholes.blended(plan.blend, out, wholes.paired_cosines(plan.blend, left, right))
    if not (is_batch(a) or is_batch(b)):
        return float(out[0])
    if np.isnan(out).any():
        warn("a pair with an empty text has no score")
    return out


def explain_text(plan: Plan, a: Any, b: Any) -> TextExplanation:
    plan = plan.for_texts
    alignment = _Alignment(plan, list(_tokenised(plan, [a], [b])))
    tallies = alignment.tallies()
    score = final_scores(*tallies)
    embedding = None
    if plan.blend:
        cosine = wholes.paired_cosines(plan.blend, [a], [b])
        score = wholes.blended(plan.blend, score, cosine)
        embedding = None if np.isnan(cosine[0]) else (float(cosine[0]), wholes.share_of(plan.blend))
    return TextExplanation(
        texts=(spell(a), spell(b)),
        measure=plan.measure.name,
        score=float(score[0]),
        left=alignment.matches(0),
        right=alignment.matches(1),
        numbers_differ=bool(numbers_differ(*tallies)[0]),
        embedding=embedding,
    )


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
        matches = WordMatches(plan, left, right)
        if _is_long(pairs[0]):
            a, b = _best_cells(matches)
        else:
            a, b = ragged.items_of(right.starts, ragged.owners_of(left.starts))
        self.sides = left, right
        self.items = a, b  # by cell
        self.reasons = matches.reasons
        self.credit, self.reason = matches.of_pairs(left.spelling[a], right.spelling[b])
        self.credit *= left.share[a] * right.share[b]

    def _best(self, side: int) -> np.ndarray:
        """By item, the credit of its best match."""
        best = np.zeros(len(self.sides[side].spelling))
        np.maximum.at(best, self.items[side], self.credit)
        return best

    def tallies(self) -> list[Tally]:
        tallies = []
        for number, side in enumerate(self.sides):
            best = self._best(number)
            lack = 1 - np.maximum(best[side.word], best[side.whole])
            is_number = side.is_number[side.spelling[side.word]]
            sums = (side.weight, side.weight * lack, is_number * lack)
            tallies.append(Tally(*(np.bincount(side.text, each, side.size) for each in sums)))
        return tallies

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
        reason = self.reasons[self.reason[cell]]
        if any(side.share[items[cell]] < 1 for side, items in zip(self.sides, self.items, strict=True)):
            reason += ", part of a compound"
        partner = self.sides[1 - number].shown(self.items[1 - number][cell])
        return Match(heading, weight, partner, float(self.credit[cell]), reason)


def _best_cells(matches: WordMatches) -> tuple[np.ndarray, np.ndarray]:
    """Of one long pair, only the cells in which an item has its best match. The rest are never held together."""
    left = matches.left
    right = matches.right
    for_left = np.zeros(len(left.spelling), np.int64)
    for_right = np.zeros(len(right.spelling), np.int64)
    best_for_right = np.zeros(len(right.spelling))
    for part, by_spelling in matches.in_rows(Columns(matches.plan, right, left)):
        items = np.flatnonzero((part.start <= left.spelling) & (left.spelling < part.stop))
        if len(items):
            credit = by_spelling[np.ix_(left.spelling[items] - part.start, right.spelling)]
            credit *= np.outer(left.share[items], right.share)
            for_left[items] = credit.argmax(axis=1)
            highest = credit.max(axis=0)
            better = highest > best_for_right
            for_right[better] = items[credit[:, better].argmax(axis=0)]
            best_for_right[better] = highest[better]
    return np.append(np.arange(len(for_left)), for_right), np.append(for_left, np.arange(len(for_right)))


def _heading(side: Side, item: int, words: list[int]) -> str:
    """The item as it is shown. Where only some words of a compound count as the compound, they come first."""
    shown = side.shown(item)
    if len(words) >= len(shown.replace("-", " ").split()):
        return shown
    return f"{' '.join(map(side.shown, side.word[words]))} ({shown})"

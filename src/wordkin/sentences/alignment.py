"""How alike two texts are: each word takes its best match in the other text, and rare words count most."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import numpy as np

from wordkin.batches.blocks import Grid
from wordkin.batches.plan import Plan
from wordkin.errors import WordkinError, warn
from wordkin.network.lookup.finder import Finder, as_list, spell
from wordkin.network.lookup.terms import Terms
from wordkin.runtime import ragged
from wordkin.runtime.parallel import in_chunks
from wordkin.runtime.progress import progress
from wordkin.sentences import words
from wordkin.sentences.explanation import Match, TextExplanation
from wordkin.sentences.words import Side

# What a match is worth, from 0 to 1.
CHANCE_CREDIT = 0.05  # for a score that one in ten pairs of common words reach by chance
DERIVED_CREDIT = 0.9  # protest and protester
PART_CREDIT = 0.8  # the share left to a word inside a compound: dog, in hot dog

_REASONS = ("measure", "derived form", "inflection", "same spelling")
_CHANCE_PAIRS = 2000
_CELLS_AT_ONCE = 1 << 20
_CELLS_OF_A_MATRIX = 1 << 15

_TokenPair = tuple[list[str], list[str]]


def text_similarity(plan: Plan, a: Any, b: Any) -> Any:
    """A float for two texts, and for two batches an array. An empty text gives NaN."""
    alone = [isinstance(side, str | bytes) or not isinstance(side, Iterable) for side in (a, b)]
    left, right = as_list(a), as_list(b)
    if len(left) != len(right):
        raise WordkinError(
            f"text_similarity needs two texts or two lists of one length, not {len(left):,} and {len(right):,}"
        )
    out, done = np.empty(len(left)), 0
    with progress("Scoring", len(out), " pairs") as advance:
        for chunk in _chunks(_tokenised(plan, left, right)):
            out[done : done + len(chunk)] = _Alignment(plan, chunk).scores()
            done += len(chunk)
            advance(len(chunk))
    if all(alone):
        return float(out[0])
    if np.isnan(out).any():
        warn("a pair with an empty text has no score")
    return out


def explain_text(plan: Plan, a: Any, b: Any) -> TextExplanation:
    alignment = _Alignment(plan, list(_tokenised(plan, [a], [b])))
    score, texts = float(alignment.scores()[0]), (spell(a), spell(b))
    return TextExplanation(texts, plan.measure.name, score, alignment.matches(0), alignment.matches(1))


def _in_english(plan: Plan) -> list[bool]:
    return [plan.left.network.english and language in (None, "eng", "en") for language in plan.options.languages]


def _tokenised(plan: Plan, left: list[Any], right: list[Any]) -> Iterator[_TokenPair]:
    english = _in_english(plan)
    for a, b in zip(left, right, strict=True):
        yield words.tokens(a, english[0]), words.tokens(b, english[1])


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
            chunk, cells = [], _CELLS_AT_ONCE * _is_long(pair)
        chunk.append(pair)
    if chunk:
        yield chunk


class _Alignment:
    """Some pairs of texts. A *cell* is a unit of a left text with a unit of its right text."""

    def __init__(self, plan: Plan, pairs: list[_TokenPair]) -> None:
        self.plan, self.size, self.english = plan, len(pairs), _in_english(plan)
        self.sides = left, right = [
            words.read([pair[side] for pair in pairs], finder, self.english[side], plan.options.settings.stopwords)
            for side, finder in enumerate([plan.left, plan.right])
        ]
        self.units = a, b = ragged.items_of(right.starts, ragged.owners_of(left.starts))
        self.credit, self.reason = self._credit(left.spelling[a], right.spelling[b], _is_long(pairs[0]))
        self.credit[left.only_part[a] | right.only_part[b]] *= PART_CREDIT

    def _credit(self, a: np.ndarray, b: np.ndarray, as_matrix: bool) -> tuple[np.ndarray, np.ndarray]:
        """For each two spellings, what their match is worth and which of _REASONS gives that."""
        (left, right), credit, reason = self.sides, np.zeros(len(a)), np.zeros(len(a), np.int8)

        def offer(cells: np.ndarray, value: float, why: str) -> None:
            better = cells & (credit <= value)
            credit[better], reason[better] = value, _REASONS.index(why)

        measured = left.measured[a] & right.measured[b]
        credit[measured] = _measure(self.plan, left.terms, right.terms, a[measured], b[measured], as_matrix)
        if all(self.english):
            cells, network = a << 32 | b, self.plan.left.network
            derived, inflected = (words.shared_senses(left, right, network, each) for each in (True, False))
            offer(measured & _among(cells, derived), DERIVED_CREDIT, "derived form")
            offer(_among(cells, inflected), 1, "inflection")
        place = {spelling: number for number, spelling in enumerate(right.spellings)}
        same = np.array([place.get(spelling, -1) for spelling in left.spellings], np.int64)[a] == b
        # Between two languages, one spelling can be two words.
        one_language = all(self.english) or self.plan.left is self.plan.right
        offer(same if one_language else same & ~measured, 1, "same spelling")
        return credit, reason

    def _best(self, side: int) -> np.ndarray:
        """By unit."""
        best = np.zeros(len(self.sides[side].spelling))
        np.maximum.at(best, self.units[side], self.credit)
        return best

    def scores(self) -> np.ndarray:
        matched, total = np.zeros((2, 2, self.size))
        for number, side in enumerate(self.sides):
            best = self._best(number)
            matched[number] = np.bincount(
                side.text, side.weight * np.maximum(best[side.word], best[side.whole]), self.size
            )
            total[number] = np.bincount(side.text, side.weight, self.size)
        shared, weight = matched.sum(axis=0), np.where(total.all(axis=0), total.sum(axis=0), np.nan)
        # The unmatched share is added because half of a short text says less than half of a long one.
        return shared / (weight + (1 - shared / weight))

    def matches(self, number: int) -> list[Match]:
        """For one side of a single pair."""
        side, other, best = self.sides[number], self.sides[1 - number], self._best(number)
        winners = np.flatnonzero((self.credit == best[self.units[number]]) & (self.credit > 0))
        winners = winners[np.argsort(self.reason[winners], kind="stable")]  # the plainest reason comes last and stands
        cell_of = dict(zip(self.units[number][winners].tolist(), winners.tolist(), strict=True))
        as_compound = (best[side.whole] >= best[side.word]) & (side.whole != side.word)
        counted = np.where(as_compound, side.whole, side.word).tolist()
        matches = []
        # The words of a compound that matched as a whole make one row.
        for unit, run in groupby(range(len(counted)), counted.__getitem__):
            words = list(run)
            word, weight = _shown(side, unit), float(side.weight[words].sum())
            if len(words) < len(word.replace("-", " ").split()):
                word = f"{' '.join(_shown(side, each) for each in side.word[words])} ({word})"
            if (cell := cell_of.get(unit)) is None:
                matches.append(Match(word, weight, None, 0.0, None))
                continue
            reason = _REASONS[self.reason[cell]] if self.reason[cell] else self.plan.measure.name
            partner = self.units[1 - number][cell]
            reason += ", part of a compound" * bool(side.only_part[unit] or other.only_part[partner])
            matches.append(Match(word, weight, _shown(other, partner), float(best[unit]), reason))
        return matches


def _shown(side: Side, unit: int) -> str:
    return side.spellings[side.spelling[unit]].replace("_", " ")


def _among(values: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    return np.append(ordered, -1)[np.searchsorted(ordered, values)] == values


def _measure(plan: Plan, left: Terms, right: Terms, a: np.ndarray, b: np.ndarray, as_matrix: bool) -> np.ndarray:
    """The credit that the measure gives `left[a]` with `right[b]`."""
    if "text sharpness" not in plan.prepared:
        plan.prepared["text sharpness"] = _sharpness(plan)
    if as_matrix:
        scores = Grid(plan, right, left).scores(left)[a, b]
    else:
        distinct, which = np.unique(a << 32 | b, return_inverse=True)
        scores = _pairs(plan, left[distinct >> 32], right[distinct & (2**32 - 1)])[which]
    own_a, own_b = _pairs(plan, left, left)[a], _pairs(plan, right, right)[b]
    return _relative(scores, own_a, own_b) ** plan.prepared["text sharpness"]


def _pairs(plan: Plan, left: Terms, right: Terms) -> np.ndarray:
    out = np.empty(len(left))
    size = plan.scorer.at_once(float(left.sizes() @ right.sizes()) / max(len(out), 1))
    in_chunks(lambda part: plan.scorer.pairs(left[part], right[part], out[part]), len(out), size, plan.options.threads)
    return out


def _relative(scores: np.ndarray, own_a: np.ndarray, own_b: np.ndarray) -> np.ndarray:
    """Scores as a share of the words' scores with themselves, which puts any measure in [0, 1]. Undefined is 0."""
    ceiling = np.sqrt(own_a * own_b)
    return np.divide(scores, ceiling, out=np.zeros(len(scores)), where=(ceiling > 0) & (scores > 0)).clip(max=1)


def _sharpness(plan: Plan) -> float:
    """The power that brings a chance score down to CHANCE_CREDIT: wup gives unrelated words 0.5, and path 0.1."""
    network, random = plan.left.network, np.random.RandomState(0)  # this generator's stream never changes
    common = np.flatnonzero(network.count >= network.has_counts)
    words = [network.words[sense] for sense in random.choice(common, 2 * _CHANCE_PAIRS)]
    terms = Finder(network).find(words)[0]
    a, b = terms[:_CHANCE_PAIRS], terms[_CHANCE_PAIRS:]
    chance = np.quantile(_relative(_pairs(plan, a, b), _pairs(plan, a, a), _pairs(plan, b, b)), 0.9)
    # In a small lexicon, two words drawn at random often are related, so their score must keep its worth.
    sharpest = max(np.log10(len(network)), 1)
    return float(np.log(CHANCE_CREDIT) / np.log(np.clip(chance, CHANCE_CREDIT, CHANCE_CREDIT ** (1 / sharpest))))

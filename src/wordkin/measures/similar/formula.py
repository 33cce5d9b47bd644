"""similar and related. One formula, closeness x affinity x contrast, under two sets of weights."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wordkin.measures.scorer import Columns, Evidence, Scorer, SenseScorer
from wordkin.measures.settings import Settings
from wordkin.measures.similar import kinship
from wordkin.measures.similar.kinship import PERFECT, Family, Runs, best_ties, synset_ties, term_ties
from wordkin.network.arrays import Network
from wordkin.network.lookup.terms import Term, Terms, term_at
from wordkin.network.lookup.vocabulary import vocabulary
from wordkin.runtime import costs
from wordkin.runtime.jit import Kernel
from wordkin.vectorspace import pooling
from wordkin.vectorspace.pooling import Space, synset_cosine, term_cosine

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_SOFTNESS = 0.03
_SOFT_ONE = 1 + math.sqrt(1 + _SOFTNESS**2)
_TOPICS_SHOWN = 5
_LEAST_TOPIC_SHOWN = 0.002  # of the cosine
_FEWEST_CELLS_TO_SWEEP = 200
_LONG_LIST = 8192
_SENSES_AT_ONCE = 300_000
_KINSHIP = "Kinship: {0} and {1} both lead to {2}."
_OPPOSITION = "Opposition: {0} leads to {2}, and {1} to an antonym of that."


class Weights(NamedTuple):
    """The fitted numbers, which scripts/fit.py writes."""

    bend: float  # the smaller, the sooner closeness rises with the cosine
    kinship: float  # the share of the score that depends on it
    opposition: float


def closeness(cosine: float, bend: float) -> float:
    """Rises from near 0 to 1. Unlike clipping, it keeps the order of negative cosines, which are the majority."""
    cosine = 1.0 if cosine > 1 - 1e-9 else cosine
    positive = (cosine + math.sqrt(cosine * cosine + _SOFTNESS**2)) / _SOFT_ONE
    return positive / (positive + bend * (1 - positive))


def affinity(kin: float, weights: Weights) -> float:
    return 1 - weights.kinship * (1 - kin)


def contrast(kin: float, opposition: float, weights: Weights) -> float:
    """What opposition leaves of a score. Terms that are close kin as well, as synonyms are, lose little."""
    return 1 / (1 + weights.opposition * opposition * opposition * (1 - kin * kin))


def combine(cosine: float, kin: float, opposition: float, weights: Weights) -> float:
    return closeness(cosine, weights.bend) * affinity(kin, weights) * contrast(kin, opposition, weights)


class _Tables(NamedTuple):
    space: Space
    family: Family
    weights: Weights


def _score_terms(tables: _Tables, scratch: np.ndarray, a: Term, b: Term) -> float:
    kin, opposition = term_ties(tables.family, scratch[2 * tables.space.width :], a, b)
    return combine(term_cosine(tables.space, scratch, a, b), kin, opposition, tables.weights)


def _score_synsets(tables: _Tables, scratch: np.ndarray, a: int, b: int) -> float:
    kin, opposition = synset_ties(tables.family, scratch, a, b)
    return combine(synset_cosine(tables.space, a, b), kin, opposition, tables.weights)


def _finish_pairs(tables: _Tables, marks: np.ndarray, left: tuple, right: tuple, out: np.ndarray) -> None:
    """Turn the cosines in `out` into scores. Each side is (entries, spans)."""
    for row in range(len(out)):
        a, b = term_at(left[0], left[1], row), term_at(right[0], right[1], row)
        kin, opposition = term_ties(tables.family, marks, a, b)
        out[row] = combine(out[row], kin, opposition, tables.weights)


_FINISH_PAIRS = Kernel(_finish_pairs)


class _Rows(NamedTuple):
    scales: np.ndarray
    kin: Runs  # by row, as is the next
    opposites: Runs


def _finish_rows(
    weights: Weights, rows: _Rows, scales: np.ndarray, postings: Runs, ties: np.ndarray, out: np.ndarray
) -> None:
    """Turn the dot products in `out` into scores."""
    kin, opposition = ties[0], ties[1]
    for row in range(len(out)):
        best_ties(rows.kin, row, postings, kin)
        best_ties(rows.opposites, row, postings, opposition)
        scores, scale = out[row], rows.scales[row]
        for k in range(len(scores)):
            cosine = float(scores[k]) * (scale * scales[k])
            scores[k] = combine(cosine, kin[k] * (1 / PERFECT), opposition[k] * (1 / PERFECT), weights)


_FINISH_ROWS = Kernel(_finish_rows)


class WordScorer(Scorer):
    """Scores terms as wholes, with their senses pooled."""

    def __init__(self, network: Network, settings: Settings, measure: str) -> None:
        weights = Weights(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[measure])
        self.network, self.settings = network, settings
        self.space, self.family = pooling.topic_space(network, settings), kinship.family(network)
        super().__init__(_score_terms, _Tables(self.space, self.family, weights), costs.POOLED_PAIR)

    def scratch(self) -> np.ndarray:
        if not hasattr(self._of_thread, "scratch"):
            self._of_thread.scratch = np.zeros(2 * self.space.width + len(self.network), np.int32)
        return self._of_thread.scratch

    def pairs(self, left: Terms, right: Terms, out: np.ndarray) -> None:
        if len(out) < _LONG_LIST:
            return super().pairs(left, right, out)
        pooling.paired_cosines(self.space, left, right, out)
        sides = ((terms.entries, terms.spans) for terms in (left, right))
        return _FINISH_PAIRS(
            costs.SIMILAR_LISTED_PAIR * len(out), self.tables, np.zeros(len(self.network), np.uint16), *sides, out
        )

    def python_seconds(self, left: Terms, right: Terms) -> float:
        return pooling.python_seconds(self.space, left) + pooling.python_seconds(self.space, right)

    def at_once(self, sense_pairs: float) -> int:
        return max(1, int(_SENSES_AT_ONCE / math.sqrt(max(sense_pairs, 36))))  # the work grows with a side's senses

    def against(self, cols: Terms, rows: Terms) -> Columns | None:
        return self.columns(cols) if len(cols) * len(rows) >= _FEWEST_CELLS_TO_SWEEP else None

    def columns(self, cols: Terms) -> Columns:
        space, family, weights = self.tables
        pooled = pooling.pool(space, cols)
        postings = kinship.by_synset(kinship.reach(family, family.kin, cols), len(self.network))

        def fill(rows: Terms, out: np.ndarray) -> None:
            vectors, scales = pooling.pool(space, rows)
            pooling.dot_products(vectors, pooled.vectors, out)
            runs = [kinship.by_term(kinship.reach(family, each, rows), len(rows)) for each in family[:2]]
            ties = np.empty((2, len(cols)), np.uint32)
            _FINISH_ROWS(
                costs.SIMILAR_CELL * out.size, weights, _Rows(scales, *runs), pooled.scales, postings, ties, out
            )

        return Columns(fill, 256 if len(cols) > 1000 else 2048, blas=True)

    def by_sense(self) -> SenseScorer:
        """For the rules that take each pair of senses in turn."""
        entries, first_sense = vocabulary(self.network).entries, self.network.sense_starts

        def terms(synsets: Any) -> Terms:
            return Terms.of_senses(entries, first_sense[synsets])

        def sweep(lanes: np.ndarray) -> Callable[[np.ndarray, np.ndarray], None]:
            fill = self.columns(terms(lanes)).fill
            return lambda synsets, out: fill(terms(synsets), out)

        def evidence(a: int, b: int) -> Evidence:
            return self.evidence(terms([a]), terms([b]))

        unit, scratch = self.network.synset, len(self.network)
        return SenseScorer(
            _score_synsets, self.tables, unit, costs.SIMILAR_PAIR, evidence, sweep, blas=True, scratch=scratch
        )

    def evidence(self, a: Terms, b: Terms) -> Evidence:
        weights, family = self.tables.weights, self.family
        left, right = (pooled.vectors[0] * pooled.scales[0] for pooled in (pooling.pool(self.space, x) for x in (a, b)))
        kin, opposition = (kinship.strongest_tie(family, runs, a, b) for runs in (family.kin, family.opposites))
        cosine = float(left @ right)
        parts = {"topic cosine": cosine, "kinship": kin.strength, "opposition": opposition.strength}
        factors = {
            "closeness": closeness(cosine, weights.bend),
            "affinity": affinity(kin.strength, weights),
            "contrast": contrast(kin.strength, opposition.strength, weights),
        }
        notes = ["The score is closeness x affinity x contrast, which follow from the three parts above them."]
        if max(len(a.senses()[1]), len(b.senses()[1])) > 1:
            notes.append("All senses count, the commoner ones more; the two shown add most to the cosine.")
        if topics := self._shared_topics(left, right):
            notes.append(f"Shared topics: {', '.join(topics)}.")
        for tie, wording in ((kin, _KINSHIP), (opposition, _OPPOSITION)):
            if tie.synsets:
                notes.append(wording.format(*(self.network.names[synset] for synset in tie.synsets)))
        return Evidence(self._closest_senses(a, b), parts=parts | factors, notes=notes)

    def _closest_senses(self, a: Terms, b: Terms) -> tuple[int, int]:
        """The pair that adds most to the cosine."""
        space, senses = self.space, [terms.senses()[1] for terms in (a, b)]
        left, right = (
            space.vectors.reshape(-1, space.width)[space.synset[x]] * 1.0 * space.weight[x, None] for x in senses
        )
        i, j = np.unravel_index(np.argmax(left @ right.T), (len(left), len(right)))
        return int(senses[0][i]), int(senses[1][j])

    def _shared_topics(self, left: np.ndarray, right: np.ndarray) -> list[str]:
        arrays = pooling.topic_arrays(self.network, self.settings)
        shared = (arrays["basis"] @ np.column_stack([left, right]).astype(np.float32)).clip(0).prod(axis=1)
        topics = np.argsort(-shared, kind="stable")[:_TOPICS_SHOWN]
        return [self.network.names[hub] for hub in arrays["hubs"][topics[shared[topics] > _LEAST_TOPIC_SHOWN]]]


def similar_words(network: Network, settings: Settings) -> WordScorer:
    return WordScorer(network, settings, "similar")


def related_words(network: Network, settings: Settings) -> WordScorer:
    return WordScorer(network, settings, "related")


def similar(network: Network, settings: Settings) -> SenseScorer:
    return similar_words(network, settings).by_sense()


def related(network: Network, settings: Settings) -> SenseScorer:
    return related_words(network, settings).by_sense()

"""Runs the formula of `similar` and `related` on pairs, lists and matrices, and explains it."""

import json
import math
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from wordkin.measures.scorer import Columns, Evidence, Scorer, SenseScorer
from wordkin.measures.settings import Settings
from wordkin.measures.similar import kinship
from wordkin.measures.similar.formula import WEIGHTS_FILE, Weights, affinity, closeness, combine, contrast
from wordkin.measures.similar.kinship import PERFECT, Family, best_ties, synset_ties, term_ties
from wordkin.network.arrays import Network
from wordkin.network.lookup.terms import FoundTerm, Terms, term_at
from wordkin.network.lookup.vocabulary import vocabulary
from wordkin.network.relations import Adjacency
from wordkin.runtime import costs
from wordkin.runtime.jit import Kernel
from wordkin.vectorspace import pooling
from wordkin.vectorspace.byte_vectors import dot_products
from wordkin.vectorspace.pooling import Space, synset_cosine, term_cosine
from wordkin.vectorspace.readings import readings, sense_of_reading
from wordkin.vectorspace.topics import topics

_TOPICS_SHOWN = 5
_WITHOUT_A_TIE = 0.3
_FEWEST_CELLS_TO_SWEEP = 200
_LONG_LIST = 8192
_SENSES_AT_ONCE = 300_000
_KINSHIP = "Kinship: {0} and {1} both lead to {2}."
_OPPOSITION = "Opposition: {0} leads to {2}, and {1} to an antonym of that."


class _Tables(NamedTuple):
    space: Space
    family: Family
    weights: Weights


def _score_terms(tables: _Tables, scratch: np.ndarray, a: FoundTerm, b: FoundTerm) -> float:
    kin, opposition = term_ties(tables.family, scratch[2 * tables.space.width :], a, b)
    return combine(term_cosine(tables.space, scratch, a, b), kin, opposition, tables.weights)


def _score_synsets(tables: _Tables, scratch: np.ndarray, a: int, b: int) -> float:
    kin, opposition = synset_ties(tables.family, scratch, a, b)
    return combine(synset_cosine(tables.space, a, b), kin, opposition, tables.weights)


def _finish_pairs(tables: _Tables, marks: np.ndarray, left: tuple, right: tuple, out: np.ndarray) -> None:
    """Turn the cosines in `out` into scores. Each side is (entries, spans)."""
    for row in range(len(out)):
        a = term_at(left[0], left[1], row)
        b = term_at(right[0], right[1], row)
        kin, opposition = term_ties(tables.family, marks, a, b)
        out[row] = combine(out[row], kin, opposition, tables.weights)


_FINISH_PAIRS = Kernel(_finish_pairs)


class _Rows(NamedTuple):
    scales: np.ndarray
    kin: Adjacency  # by row, as is the next
    opposites: Adjacency


def _finish_rows(
    weights: Weights, rows: _Rows, scales: np.ndarray, postings: Adjacency, ties: np.ndarray, out: np.ndarray
) -> None:
    """Turn the dot products in `out` into scores."""
    kin = ties[0]
    opposition = ties[1]
    for row in range(len(out)):
        best_ties(rows.kin, row, postings, kin)
        best_ties(rows.opposites, row, postings, opposition)
        scores = out[row]
        scale = rows.scales[row]
        for k in range(len(scores)):
            cosine = float(scores[k]) * (scale * scales[k])
            scores[k] = combine(cosine, kin[k] * (1 / PERFECT), opposition[k] * (1 / PERFECT), weights)


_FINISH_ROWS = Kernel(_finish_rows)


class Sweep:
    """The columns of a matrix, made ready."""

    def __init__(self, scorer: "WordScorer", cols: Terms) -> None:
        self._tables = scorer.tables
        self.pooled = pooling.pool(scorer.space, cols)
        self.rows_at_once = 256 if len(cols) > 1000 else 2048
        self._postings = kinship.by_synset(scorer.family, cols)

    def products(self, rows: Terms, out: np.ndarray) -> np.ndarray:
        """Fill `out` with the dot products of the pooled vectors. Returns the rows' scales."""
        vectors, scales = pooling.pool(self._tables.space, rows)
        dot_products(vectors, self.pooled.vectors, out)
        return scales

    def finish(self, rows: Terms, row_scales: np.ndarray, scales: np.ndarray, out: np.ndarray) -> None:
        """Turn products, which the scales make cosines, into scores."""
        _, family, weights = self._tables
        kin, opposites = [kinship.by_term(kinship.reach(family, each, rows), len(rows)) for each in family[:2]]
        ties = np.empty((2, len(scales)), np.uint32)
        seconds = costs.SIMILAR_CELL * out.size
        _FINISH_ROWS(seconds, weights, _Rows(row_scales, kin, opposites), scales, self._postings, ties, out)


class WordScorer(Scorer):
    """Scores terms as wholes, with their senses pooled."""

    def __init__(self, network: Network, settings: Settings, measure: str) -> None:
        weights = Weights(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[measure])
        self.network = network
        self.topics = topics(network, settings.stopwords)
        self.space = self.topics.space
        self.family = kinship.family(network, settings.stopwords)
        super().__init__(_score_terms, _Tables(self.space, self.family, weights), costs.POOLED_PAIR)

    def scratch(self) -> np.ndarray:
        if not hasattr(self._of_thread, "scratch"):
            self._of_thread.scratch = np.zeros(2 * self.space.width + len(self.network), np.int32)
        return self._of_thread.scratch

    def pairs(self, left: Terms, right: Terms, out: np.ndarray) -> None:
        # Pooling each term only once pays in a long list, and in any list that plain Python would have to score.
        if len(out) < (_LONG_LIST if "numba" in sys.modules else 2):
            return super().pairs(left, right, out)
        pooling.paired_cosines(self.space, left, right, out)
        return self.finish_pairs(left, right, out)

    def finish_pairs(self, left: Terms, right: Terms, out: np.ndarray) -> None:
        """Turn the cosines in `out` into scores."""
        sides = ((terms.entries, terms.spans) for terms in (left, right))
        _FINISH_PAIRS(
            costs.SIMILAR_LISTED_PAIR * len(out), self.tables, np.zeros(len(self.network), np.uint16), *sides, out
        )

    def python_seconds(self, left: Terms, right: Terms) -> float:
        return pooling.python_seconds(self.space, left) + pooling.python_seconds(self.space, right)

    def at_once(self, sense_pairs: float) -> int:
        return max(1, int(_SENSES_AT_ONCE / math.sqrt(max(sense_pairs, 36))))  # the work grows with a side's senses

    def against(self, cols: Terms, rows: Terms) -> Columns | None:
        return self.columns(cols) if len(cols) * len(rows) >= _FEWEST_CELLS_TO_SWEEP else None

    def columns(self, cols: Terms) -> Columns:
        sweep = Sweep(self, cols)

        def fill(rows: Terms, out: np.ndarray) -> None:
            sweep.finish(rows, sweep.products(rows, out), sweep.pooled.scales, out)

        return Columns(fill, sweep.rows_at_once, blas=True)

    def by_sense(self) -> SenseScorer:
        """For the rules that take each pair of senses in turn."""
        entries = vocabulary(self.network).entries
        first_sense = self.network.sense_starts

        def terms(synsets: Any) -> Terms:
            return Terms.of_senses(entries, first_sense[synsets])

        def sweep(lanes: np.ndarray) -> Callable[[np.ndarray, np.ndarray], None]:
            fill = self.columns(terms(lanes)).fill
            return lambda synsets, out: fill(terms(synsets), out)

        def evidence(a: int, b: int) -> Evidence:
            return self.evidence(terms([a]), terms([b]))

        unit = self.network.synset
        scratch = len(self.network)
        return SenseScorer(
            _score_synsets, self.tables, unit, costs.SIMILAR_PAIR, evidence, sweep, blas=True, scratch=scratch
        )

    def evidence(self, a: Terms, b: Terms) -> Evidence:
        return self.evidence_with(a, b, lambda cosine: {})

    def evidence_with(self, a: Terms, b: Terms, blended: Callable[[float], dict[str, float]]) -> Evidence:
        """`blended` gives more parts from the topic cosine, of which the last takes its place in the formula."""
        weights = self.tables.weights
        family = self.family
        left, right = (pooled.vectors[0] * pooled.scales[0] for pooled in (pooling.pool(self.space, x) for x in (a, b)))
        kin, opposition = (kinship.strongest_tie(family, each, a, b) for each in (family.kin, family.opposites))
        parts = {"topic cosine": float(left @ right)}
        parts |= blended(parts["topic cosine"])
        *_, cosine = parts.values()
        parts |= {"kinship": kin.strength, "opposition": opposition.strength}
        factors = {
            "closeness": closeness(cosine, weights.bend),
            "affinity": affinity(kin.strength, weights),
            "contrast": contrast(kin.strength, opposition.strength, weights),
        }
        notes = ["The score is closeness x affinity x contrast, which follow from the three parts above them."]
        if max(len(a.senses()[1]), len(b.senses()[1])) > 1:
            notes.append("All senses count, the commoner ones more; the two shown are the closest.")
        if hubs := [self.network.names[hub] for hub in self.topics.shared(left, right, _TOPICS_SHOWN)]:
            notes.append(f"Shared topics: {', '.join(hubs)}.")
        for tie, wording in ((kin, _KINSHIP), (opposition, _OPPOSITION)):
            if tie.synsets:
                notes.append(wording.format(*(self.network.names[synset] for synset in tie.synsets)))
        return Evidence(self._closest_senses(a, b), parts=parts | factors, notes=notes)

    def _closest_senses(self, a: Terms, b: Terms) -> tuple[int, int]:
        """The pair that best joins a high cosine, familiarity and a close tie within one part of speech."""
        space = self.space
        vectors = space.vectors.reshape(-1, space.width)
        found = [readings(terms)[1] for terms in (a, b)]
        senses = list(map(sense_of_reading, found))
        left, right = (
            vectors[synsets] * (space.scales[synsets] * np.sqrt(space.weight[reading]))[:, None]
            for synsets, reading in zip(map(space.synset.take, senses), found, strict=True)
        )
        ties = kinship.closest_ties(self.family, *(Terms.of_senses(a.entries, each) for each in senses))
        ties *= np.equal.outer(*(self.network.pos[space.synset[each]] for each in senses))
        i, j = np.unravel_index(np.argmax(left @ right.T * (_WITHOUT_A_TIE + ties)), ties.shape)
        return int(senses[0][i]), int(senses[1][j])


def similar(network: Network, settings: Settings) -> WordScorer:
    """similar = closeness(c) x affinity(k) x contrast(k, o)

    c is the cosine of the topic vectors, k is kinship and o is opposition. Under these weights mere associates lose
    two thirds of their closeness, and opposites nearly all of it.
    """
    return WordScorer(network, settings, "similar")


def related(network: Network, settings: Settings) -> WordScorer:
    """related = closeness(c) x affinity(k)

    The formula of `similar`, under weights that leave out opposition and let kinship count for little.
    """
    return WordScorer(network, settings, "related")

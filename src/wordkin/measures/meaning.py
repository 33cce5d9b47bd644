"""similar and related. Both rest on the cosine of topic vectors; `similar` adds kinship and discounts opposition."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wordkin.jit import Kernel
from wordkin.lexicon.network import Network
from wordkin.lexicon.terms import Term, Terms
from wordkin.lexicon.vocabulary import vocabulary
from wordkin.measures import kinship, pooling
from wordkin.measures.kinship import PERFECT, Family, Runs, best_ties, synset_ties, term_ties
from wordkin.measures.pooling import Space, synset_cosine, term_cosine
from wordkin.measures.scorer import Columns, Evidence, Scorer, SenseScorer
from wordkin.measures.settings import Settings

WEIGHTS_FILE = Path(__file__).with_name("meaning.json")
_SOFTNESS = 0.03
_SOFT_ONE = 1 + math.sqrt(1 + _SOFTNESS**2)
_TOPICS_SHOWN = 5
_FEWEST_CELLS_TO_SWEEP = 200


class Weights(NamedTuple):
    """The fitted numbers, which scripts/fit.py writes."""

    bend: float  # the smaller, the sooner closeness rises with the cosine
    kinship: float = 0.0
    opposition: float = 0.0


def closeness(cosine: float, bend: float) -> float:
    """Rises from near 0 to 1. Unlike clipping, it keeps the order of negative cosines, which are the majority."""
    cosine = 1.0 if cosine > 1 - 1e-9 else cosine
    positive = (cosine + math.sqrt(cosine * cosine + _SOFTNESS**2)) / _SOFT_ONE
    return positive / (positive + bend * (1 - positive))


def contrast(kin: float, opposition: float, weights: Weights) -> float:
    """What opposition leaves of a score. Terms that are close kin as well, as synonyms are, lose little."""
    return 1 / (1 + weights.opposition * opposition * opposition * (1 - kin * kin))


def combine(cosine: float, kin: float, opposition: float, weights: Weights) -> float:
    near = closeness(cosine, weights.bend)
    return (near + weights.kinship * (kin - near)) * contrast(kin, opposition, weights)


class _Tables(NamedTuple):
    space: Space
    family: Family
    weights: Weights


def _score_terms(tables: _Tables, scratch: np.ndarray, a: Term, b: Term) -> float:
    kin, opposition = 0.0, 0.0
    if tables.weights.kinship:
        kin, opposition = term_ties(tables.family, scratch[2 * tables.space.width :], a, b)
    return combine(term_cosine(tables.space, scratch, a, b), kin, opposition, tables.weights)


def _score_synsets(tables: _Tables, scratch: np.ndarray, a: int, b: int) -> float:
    kin, opposition = synset_ties(tables.family, scratch, a, b) if tables.weights.kinship else (0.0, 0.0)
    return combine(synset_cosine(tables.space, a, b), kin, opposition, tables.weights)


class _Side(NamedTuple):
    scales: np.ndarray
    kin: Runs
    opposites: Runs


def _finish(weights: Weights, rows: _Side, columns: _Side, ties: np.ndarray, out: np.ndarray) -> None:
    """Turn the dot products in `out` into scores."""
    kin, opposition = ties[0], ties[1]
    for row in range(len(out)):
        if weights.kinship:
            best_ties(rows.kin, row, columns.kin, kin)
            best_ties(rows.opposites, row, columns.kin, opposition)
        scores, scale = out[row], rows.scales[row]
        for k in range(len(scores)):
            cosine = float(scores[k]) * (scale * columns.scales[k])
            scores[k] = combine(cosine, kin[k] * (1 / PERFECT), opposition[k] * (1 / PERFECT), weights)


_FINISH = Kernel(_finish)


class WordScorer(Scorer):
    """Scores terms as wholes, with their senses pooled."""

    def __init__(self, network: Network, settings: Settings, measure: str) -> None:
        weights = Weights(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[measure])
        self.network, self.settings = network, settings
        self.space, self.family = pooling.topic_space(network, settings), kinship.family(network)
        super().__init__(_score_terms, _Tables(self.space, self.family, weights), 1e-7)

    def scratch(self) -> np.ndarray:
        if not hasattr(self._of_thread, "scratch"):
            self._of_thread.scratch = np.zeros(2 * self.space.width + len(self.network), np.int32)
        return self._of_thread.scratch

    def python_seconds(self, left: Terms, right: Terms) -> float:
        return pooling.python_seconds(self.space, left) + pooling.python_seconds(self.space, right)

    def at_once(self, sense_pairs: float) -> int:
        return super().at_once(2 * math.sqrt(sense_pairs))

    def against(self, cols: Terms, rows: Terms) -> Columns | None:
        return self.columns(cols) if len(cols) * len(rows) >= _FEWEST_CELLS_TO_SWEEP else None

    def columns(self, cols: Terms) -> Columns:
        space, family, weights = self.tables
        pooled = pooling.pool(space, cols)
        tied = slice(None if weights.kinship else 0)  # `related` needs no term's kin
        postings = kinship.by_synset(kinship.reach(family, family.kin, cols[tied]), len(self.network))
        columns = _Side(pooled.scales, postings, postings)

        def fill(rows: Terms, out: np.ndarray) -> None:
            vectors, scales = pooling.pool(space, rows)
            pooling.dot_products(vectors, pooled.vectors, out)
            runs = [kinship.by_term(kinship.reach(family, each, rows[tied]), len(rows)) for each in family[:2]]
            _FINISH(5e-6 * out.size, weights, _Side(scales, *runs), columns, np.zeros((2, len(cols)), np.uint32), out)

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
        return SenseScorer(_score_synsets, self.tables, unit, 4e-7, evidence, sweep, blas=True, scratch=scratch)

    def evidence(self, a: Terms, b: Terms) -> Evidence:
        weights = self.tables.weights
        left, right = (pooled.vectors[0] * pooled.scales[0] for pooled in (pooling.pool(self.space, x) for x in (a, b)))
        cosine = float(left @ right)
        found = Evidence(self._closest_senses(a, b))
        found.parts = {"topic cosine": cosine, "closeness": closeness(cosine, weights.bend)}
        if topics := self._shared_topics(left, right):
            found.notes.append(f"Shared topics: {', '.join(topics)}.")
        if weights.kinship:
            self._add_ties(found, a, b)
        if max(len(a.senses()[1]), len(b.senses()[1])) > 1:
            found.notes.append("All senses count, the commoner ones more; the two shown count most.")
        return found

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
        shared = (arrays["basis"].astype(np.float32) @ np.column_stack([left, right])).clip(0).prod(axis=1)
        topics = np.argsort(-shared, kind="stable")[:_TOPICS_SHOWN]
        return [self.network.names[hub] for hub in arrays["hubs"][topics[shared[topics] > 0.002]]]

    def _add_ties(self, found: Evidence, a: Terms, b: Terms) -> None:
        family, weights, names = self.family, self.tables.weights, self.network.names
        kin, senses, shared = kinship.strongest_tie(family, family.kin, a, b)
        opposition, opposed, pole = kinship.strongest_tie(family, family.opposites, a, b)
        found.parts |= {"kinship": kin, "opposition": opposition, "contrast": contrast(kin, opposition, weights)}
        found.weights = {"closeness": 1 - weights.kinship, "kinship": weights.kinship}
        found.notes.insert(0, "The score is the weighted sum of closeness and kinship, times contrast.")
        if senses:
            first, second = (names[family.synset[sense]] for sense in senses)
            found.notes.append(f"Kinship: {first} and {second} both lead to {names[shared]}.")
        if opposed:
            first, second = (names[family.synset[sense]] for sense in opposed)
            found.notes.append(f"Opposition: {first} leads to {names[pole]}, and {second} to its antonym.")


def similar_words(network: Network, settings: Settings) -> WordScorer:
    return WordScorer(network, settings, "similar")


def related_words(network: Network, settings: Settings) -> WordScorer:
    return WordScorer(network, settings, "related")


def similar(network: Network, settings: Settings) -> SenseScorer:
    return similar_words(network, settings).by_sense()


def related(network: Network, settings: Settings) -> SenseScorer:
    return related_words(network, settings).by_sense()

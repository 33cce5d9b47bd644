"""`similar` and `related` with an embedding, and the measure `embedding`, which is that alone."""

import numpy as np

from wordkin.measures.blended.blend import Blend
from wordkin.measures.blended.finder import is_outside
from wordkin.measures.scorer import Columns, Evidence, Scorer
from wordkin.measures.settings import Settings
from wordkin.measures.similar.formula import affinity, closeness
from wordkin.measures.similar.scorer import Sweep, WordScorer
from wordkin.network.arrays import Network
from wordkin.network.lookup.terms import Terms
from wordkin.runtime import costs
from wordkin.vectorspace.pooling import paired_cosines

SHARE = 0.4  # of the cosine, for an embedding that is fully trusted
_PAIRS_AT_ONCE = 4096


def _cosines(blend: Blend, left: Terms, right: Terms) -> np.ndarray:
    a, b = (blend.term_numbers(terms) for terms in (left, right))
    blend.of_numbers(np.unique(np.append(a, b)))  # in one batch
    out = np.empty(len(a))
    for start in range(0, len(a), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        out[part] = np.einsum("ij,ij->i", blend.of_numbers(a[part]), blend.of_numbers(b[part]))
    return _tidy(out)


def _tidy(cosines: np.ndarray) -> np.ndarray:
    """Rounding must not keep a vector's cosine with itself from being 1."""
    cosines[cosines > 1 - 1e-5] = 1
    return cosines


class BlendedScorer(WordScorer):
    """The formula of `similar` or `related`, on a blend of the topic cosine and the embedding's."""

    is_one_kernel = False

    def __init__(self, network: Network, settings: Settings, measure: str, blend: Blend) -> None:
        super().__init__(network, settings, measure)
        self._blend = blend
        weights = self.tables.weights
        scale = blend.calibration
        steps = zip(scale.topic.tolist(), scale.kinship.tolist(), strict=True)
        self._alone = np.array([closeness(cosine, weights.bend) * affinity(kin, weights) for cosine, kin in steps])

    def pairs(self, left: Terms, right: Terms, out: np.ndarray) -> None:
        theirs = _cosines(self._blend, left, right)
        paired_cosines(self.space, left, right, out)
        self._blend.blend(out, theirs, SHARE)
        self.finish_pairs(left, right, out)
        outside = is_outside(left) | is_outside(right)
        out[outside] = self._blend.on_scale(theirs[outside], self._alone)

    def columns(self, cols: Terms) -> Columns:
        sweep = Sweep(self, cols)
        vectors = self._blend.of_terms(cols)
        outside = is_outside(cols)
        ones = np.ones(len(cols))

        def fill(rows: Terms, out: np.ndarray) -> None:
            theirs = _tidy(self._blend.of_terms(rows) @ vectors.T)
            out *= sweep.products(rows, out)[:, None].astype(np.float32)
            out *= sweep.pooled.scales.astype(np.float32)
            self._blend.blend(_tidy(out), theirs, SHARE)
            sweep.finish(rows, np.ones(len(rows)), ones, out)
            if outside.any() or is_outside(rows).any():
                out *= np.where(outside, np.float32(np.nan), np.float32(1))
                out[is_outside(rows)] = np.nan
                self._blend.fill_gaps(out, theirs, self._alone)

        return Columns(fill, sweep.rows_at_once, blas=True)

    def evidence(self, a: Terms, b: Terms) -> Evidence:
        theirs = _cosines(self._blend, a, b)
        scaled = float(self._blend.on_scale(theirs, self._blend.calibration.topic)[0])
        parts = {"embedding cosine": float(theirs[0]), "that as a topic cosine": scaled}
        name = self._blend.embedding.name
        if is_outside(a)[0] or is_outside(b)[0]:
            return Evidence(parts=parts, notes=[f"The lexicon lacks a term, so the score follows from {name} alone."])
        if scaled != scaled:
            found = super().evidence(a, b)
            found.notes.append(f"{name} lacks a term, so the score follows from the lexicon alone.")
            return found
        share = SHARE * self._blend.trust

        def blended(cosine: float) -> dict[str, float]:
            return parts | {"blended cosine": cosine + share * (scaled - cosine)}

        found = self.evidence_with(a, b, blended)
        found.weights = {"topic cosine": 1 - share, "that as a topic cosine": share}
        return found


class EmbeddingScorer(Scorer):
    is_one_kernel = False

    def __init__(self, blend: Blend) -> None:
        self._blend = blend
        self.seconds = costs.COSINE_PAIR

    def pairs(self, left: Terms, right: Terms, out: np.ndarray) -> None:
        out[:] = _cosines(self._blend, left, right)

    def against(self, cols: Terms, rows: Terms) -> Columns:
        vectors = self._blend.of_terms(cols)

        def fill(rows: Terms, out: np.ndarray) -> None:
            _tidy(np.matmul(self._blend.of_terms(rows), vectors.T, out=out))

        return Columns(fill, 1024, blas=True)

    def evidence(self, a: Terms, b: Terms) -> Evidence:
        cosine = float(_cosines(self._blend, a, b)[0])
        name = self._blend.embedding.name
        return Evidence(
            parts={"embedding cosine": cosine},
            notes=[f"The cosine that {name} gives." if cosine == cosine else f"{name} lacks a term."],
        )

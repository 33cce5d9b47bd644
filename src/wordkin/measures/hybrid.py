"""The depth-weighted hybrid of jcn and vector (Jayasooriya and Manandhar 2006)."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from wordkin.measures.gloss.vector import mean_cosine, vector
from wordkin.measures.scorer import Evidence, SenseScorer, UnitScore
from wordkin.measures.settings import Settings
from wordkin.measures.taxonomic.content_measures import jcn
from wordkin.measures.taxonomic.formula import Formula, Meeting, tables
from wordkin.measures.taxonomic.information_content import information
from wordkin.measures.taxonomic.traversal import taxonomy_scorer
from wordkin.network.arrays import Network
from wordkin.network.taxonomy import taxonomy
from wordkin.runtime import costs
from wordkin.runtime.jit import Kernel

_CELLS_AT_ONCE = 1 << 17  # which stay in the processor's cache


def lean(distance: float, depth_factor: float, max_depth: float) -> float:
    """The paper's r: from -1 where the subsumer is nearest, through 0 at the depth factor, to 1."""
    span = max_depth - depth_factor if distance > depth_factor else depth_factor
    return min(max((distance - depth_factor) / span, -1.0), 1.0)


def blend(j: float, v: float, r: float) -> float:
    return (j + v) / 2 + r * (v - j) / 4 if j == j else v


def _distance(m: Meeting, depth_a: float, depth_b: float, scale: float) -> float:
    return depth_a + depth_b - 2 * m.value


class _Tables(NamedTuple):
    jcn: Any
    distance: Any
    vector: Any
    synset: np.ndarray  # by node
    depth_factor: float
    max_depth: float


@cache
def _hybrid_score(jcn_score: UnitScore, distance_score: UnitScore) -> UnitScore:
    def hybrid_score(t: _Tables, scratch: np.ndarray, a: int, b: int) -> float:
        r = lean(distance_score(t.distance, scratch, a, b), t.depth_factor, t.max_depth)
        return blend(jcn_score(t.jcn, scratch, a, b), mean_cosine(t.vector, scratch, t.synset[a], t.synset[b]), r)

    return hybrid_score


def _blend_cells(j: np.ndarray, distance: np.ndarray, depth_factor: float, max_depth: float, v: np.ndarray) -> None:
    for cell in range(len(v)):
        v[cell] = blend(j[cell], v[cell], lean(distance[cell], depth_factor, max_depth))


_BLEND_CELLS = Kernel(_blend_cells)


def hybrid(network: Network, settings: Settings) -> SenseScorer:
    """hybrid = (j + v) / 2 + r (v - j) / 4

    j is jcn and v is vector. r is the `lean` of the distance d = depth(a) + depth(b) - 2 depth(m), where m is the most
    informative common ancestor. Where jcn is undefined the score is v.
    """
    tree = taxonomy(network)
    constants = (settings.depth_factor, settings.max_depth)
    j = jcn(network, settings)
    v = vector(network, settings)
    depths = tables(tree, rank=information(network, settings).content, value=tree.depth, own=tree.depth)
    d = taxonomy_scorer(tree, Formula(_distance, reads=("value",)), depths, {})

    def sweep(lanes: np.ndarray) -> Callable[[np.ndarray, np.ndarray], None]:
        assert j.sweep and d.sweep and v.sweep
        fill_j = j.sweep(lanes)
        fill_d = d.sweep(lanes)
        fill_v = v.sweep(tree.synset[lanes])

        def fill(nodes: np.ndarray, out: np.ndarray) -> None:
            fill_v(tree.synset[nodes], out)
            height = max(1, _CELLS_AT_ONCE // len(lanes))
            spare = np.empty((2, height, len(lanes)), np.float32)
            for start in range(0, len(nodes), height):
                some = nodes[start : start + height]
                jcns, distances = spare[:, : len(some)]
                fill_j(some, jcns)
                fill_d(some, distances)
                _BLEND_CELLS(
                    costs.ARITHMETIC_CELL * jcns.size,
                    jcns.ravel(),
                    distances.ravel(),
                    *constants,
                    out[start : start + height].ravel(),
                )

        return fill

    def evidence(a: int, b: int) -> Evidence:
        found = v.evidence(tree.synset[a], tree.synset[b])
        none = np.zeros(0)
        cosine = 1.0 if a == b else found.parts["cosine"]
        if np.isnan(distance := float(d.score(d.tables, none, a, b))):
            found.parts = {"vector": cosine}
            found.weights = {"jcn": 0.0, "vector": 1.0}
            found.notes.append("jcn is undefined for these senses, so vector has all the weight.")
        else:
            r = lean(distance, *constants)
            found.subsumer = d.evidence(a, b).subsumer
            found.parts = {"jcn": float(j.score(j.tables, none, a, b)), "vector": cosine, "distance by depth": distance}
            found.weights = {"jcn": blend(1, 0, r), "vector": blend(0, 1, r)}
        return found

    table = _Tables(j.tables, d.tables, v.tables, tree.synset, *constants)
    return SenseScorer(
        _hybrid_score(j.score, d.score), table, tree.sense_node, costs.HYBRID_PAIR, evidence, sweep, blas=True
    )

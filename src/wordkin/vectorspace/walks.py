"""Builds topic vectors: where in the graph a short random walk from each synset spends more time than chance would."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import blas
from scipy.sparse import csgraph
from threadpoolctl import threadpool_limits

from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.parallel import in_chunks
from wordkin.vectorspace.byte_vectors import as_bytes, as_coarse_bytes
from wordkin.vectorspace.profiles import ROWS_AT_ONCE, Profiles
from wordkin.vectorspace.reduction import evening, leading_directions, localised, sparsifying
from wordkin.vectorspace.rows import inverse_lengths, unit_rows

_TOPICS = 3072
_ROUGH_TOPICS = 512
_WIDTH = 768
_MOST_CELLS = 400_000_000  # synsets x topics; a larger lexicon gets fewer topics
_GROWING_ROUNDS = 10
_LOYALTY = 0.1  # the pull of a synset's present topic, as a share of all its links
_EVENING = 0.75  # a power of the components' sizes, or the few broadest would make all things somewhat alike
_SAMPLE = 12_000
_ROUNDS = 4  # of the search for the main components


def topic_vectors(graph: Any) -> Arrays:
    """From a sparse matrix of how strongly each synset leads to each."""
    hubs, profiles, centre = _explore(graph, _TOPICS)
    with threadpool_limits(1, "blas"):  # rounding must not depend on the number of cores
        basis = _main_directions(profiles.sample, centre)
    vectors = _bytes(profiles, centre, basis.shape[1], lambda centred: as_coarse_bytes(centred @ basis))
    _scatter_islands(graph, np.flatnonzero(~vectors.any(axis=1)), vectors)
    basis_bytes = as_coarse_bytes(basis)
    return {
        "vectors": vectors,
        "scales": inverse_lengths(vectors),
        "basis": basis_bytes,
        "basis_scales": np.linalg.norm(basis, axis=1) * inverse_lengths(basis_bytes),
        "hubs": hubs,
    }


def rough_vectors(graph: Any) -> np.ndarray:
    """Byte vectors over a few broad topics, which are soon built and enough to tell homonyms apart."""
    _, profiles, centre = _explore(graph, _ROUGH_TOPICS)
    return _bytes(profiles, centre, profiles.width, as_bytes)


def _explore(graph: Any, topics: int) -> tuple[np.ndarray, Profiles, np.ndarray]:
    """The topics' hubs, the profiles with a sample that favours well-linked synsets, and its mean unit profile."""
    degree = graph.sum(axis=1) + 1e-6
    hubs = np.argsort(-degree, kind="stable")[: min(topics, _MOST_CELLS // len(degree))]
    order = np.argsort(np.random.default_rng(0).exponential(size=len(degree)) / degree)
    profiles = Profiles(graph, degree, _grow_topics(graph, degree, hubs), order[:_SAMPLE])
    total = np.einsum("i,ij->j", inverse_lengths(profiles.sample), profiles.sample)
    return hubs, profiles, (total / len(profiles.sample)).astype(np.float32)


def _centred(profiles: np.ndarray, centre: np.ndarray) -> np.ndarray:
    rows = unit_rows(profiles.astype(np.float32), in_place=True)
    rows -= centre
    return rows


def _bytes(
    profiles: Profiles, centre: np.ndarray, width: int, convert: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray:
    """What `convert` makes of every centred profile. An empty profile gives zeros."""
    vectors = np.empty((profiles.count, width), np.int8)

    def fill(synsets: slice) -> None:
        rows = profiles.rows(synsets)
        vectors[synsets] = convert(_centred(rows, centre)) * rows.any(axis=1, keepdims=True)

    in_chunks(fill, profiles.count, ROWS_AT_ONCE, None, " synsets", blas=True)
    return vectors


def _grow_topics(graph: Any, degree: np.ndarray, hubs: np.ndarray) -> Any:
    """Synsets x topics. Topics spread from the hubs; a synset joins the one most linked to it for its size."""

    def membership(synsets: np.ndarray, topics: np.ndarray) -> Any:
        return sparse.csr_array((np.ones(len(synsets), np.float32), (synsets, topics)), shape=(len(degree), len(hubs)))

    members = membership(hubs, np.arange(len(hubs)))
    graph = graph + sparse.diags_array(_LOYALTY * degree)
    free = np.isin(np.arange(len(degree)), hubs, invert=True)
    for _ in range(_GROWING_ROUNDS):
        pull = (graph @ (members * (1 / (members.T @ degree)))).tocsr()
        synset = ragged.owners_of(pull.indptr)
        best = ragged.best_of(synset, pull.data)
        best = best[free[synset[best]]]
        members = membership(np.append(hubs, synset[best]), np.append(np.arange(len(hubs)), pull.indices[best]))
    return members


def _main_directions(sample: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """A basis for the principal components of some profiles."""
    size = len(centre)
    if size <= _WIDTH:
        return np.eye(size, dtype=np.float32)
    gram = np.zeros((size, size), np.float32, order="F")
    parts = np.split(sample, range(ROWS_AT_ONCE, len(sample), ROWS_AT_ONCE))
    for part in parts:  # in place, and only the upper half
        blas.ssyrk(1, _centred(part, centre).T, 1, gram, overwrite_c=True)
    gram += np.triu(gram, 1).T
    basis = leading_directions(gram.dot, size, _WIDTH, _ROUNDS)
    basis = basis @ evening(basis.T @ gram @ basis, _EVENING)
    # Turning the basis changes no cosine, but the more coordinates are near 0, the smaller the vectors deflate.
    basis = localised(basis / np.sqrt(np.mean(np.square(basis).sum(axis=0))))
    return basis @ sparsifying(np.vstack([unit_rows(_centred(part, centre) @ basis) for part in parts]))


def _scatter_islands(graph: Any, stranded: np.ndarray, vectors: np.ndarray) -> None:
    """Synsets that reach no topic would all look alike. Each connected group of them gets a random vector instead."""
    count, island = csgraph.connected_components(graph[stranded][:, stranded], directed=False)
    signs = np.random.default_rng(0).integers(0, 2, (count, vectors.shape[1]), np.int8)
    vectors[stranded] = as_coarse_bytes(2 * signs - 1)[island]

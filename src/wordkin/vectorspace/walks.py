"""Builds topic vectors: where in the graph a short random walk from each synset spends more time than chance would."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from threadpoolctl import threadpool_limits

from wordkin.runtime import costs, ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.jit import Kernel
from wordkin.runtime.parallel import in_chunks
from wordkin.vectorspace.byte_vectors import as_bytes, random_rotation
from wordkin.vectorspace.reduction import leading_directions
from wordkin.vectorspace.rows import inverse_lengths, shares, unit_rows

_TOPICS = 3072
_WIDTH = 768
_MOST_CELLS = 400_000_000  # synsets x topics, a byte each; a larger lexicon gets fewer topics
_GROWING_ROUNDS = 10
_LOYALTY = 0.1  # the pull of a synset's present topic, as a share of all its links
_STEPS = 3
_NOTABLE_LIFT = 10.0  # a profile is linear in a topic's lift below this, and logarithmic above
_SAMPLE = 12_000
_TOPICS_AT_ONCE = 64
_ROWS_AT_ONCE = 2048


def topic_vectors(graph: Any) -> Arrays:
    """From a sparse matrix of how strongly each synset leads to each."""
    degree = graph.sum(axis=1) + 1e-6
    hubs = np.argsort(-degree, kind="stable")[: min(_TOPICS, _MOST_CELLS // len(degree))]
    members = _grow_topics(graph, degree, hubs)
    profiles = _profiles(graph, degree, members)
    with threadpool_limits(1, "blas"):  # rounding must not depend on the number of cores
        centre, basis = _main_directions(profiles, degree)
    vectors = np.empty((len(degree), basis.shape[1]), np.int8)

    def project(rows: slice) -> None:
        unit = unit_rows(profiles[rows].astype(np.float32), in_place=True)
        vectors[rows] = as_bytes((unit - centre) @ basis)

    in_chunks(project, len(degree), _ROWS_AT_ONCE, None, " synsets", blas=True)
    _scatter_islands(graph, np.flatnonzero(~(profiles.any(axis=1) & vectors.any(axis=1))), vectors)
    return {
        "vectors": vectors,
        "scales": inverse_lengths(vectors),
        "basis": basis,
        "hubs": hubs,
    }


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
        strongest = np.zeros(len(degree), pull.dtype)
        np.maximum.at(strongest, synset, pull.data)
        best = np.flatnonzero((pull.data == strongest[synset]) & free[synset])
        best = best[ragged.heads(synset[best])]
        members = membership(np.append(hubs, synset[best]), np.append(np.arange(len(hubs)), pull.indices[best]))
    return members


def _step(starts: np.ndarray, targets: np.ndarray, chances: np.ndarray, before: np.ndarray, after: np.ndarray) -> None:
    """Add a sparse matrix times `before` to `after`, several times faster than SciPy does."""
    for synset in range(len(after)):
        total = after[synset]
        for link in range(starts[synset], starts[synset + 1]):
            chance = np.float32(chances[link])
            source = before[targets[link]]
            for topic in range(len(total)):
                total[topic] += chance * source[topic]


_STEP = Kernel(_step)


def _add_step(walk: Any, before: np.ndarray, after: np.ndarray) -> None:
    seconds = costs.WALK_STEP * walk.nnz * before.shape[1]
    if seconds > costs.FIRST_LOAD and not _STEP.worth_compiling(seconds):
        after += walk @ before  # NUMBA_DISABLE_JIT is set, and the kernel would take an hour as Python
    else:
        _STEP(seconds, walk.indptr, walk.indices, walk.data, before, after)


def _profiles(graph: Any, degree: np.ndarray, members: Any) -> np.ndarray:
    """Synsets x topics, as bytes: the log of the walk's *lift*, its time in a topic over the topic's share of links."""
    walk = shares(graph).tocsr().astype(np.float32)
    by_chance = members.T @ degree / degree.sum()
    scale = (1 / ((_STEPS + 1) * _NOTABLE_LIFT * by_chance)).astype(np.float32)
    home = (members * scale).tocsc()
    within_one_step = (home + walk @ home).tocsc()
    # Topics are mostly of a size, so few lifts are high enough to be cut short.
    per_unit = np.float32(255 / np.log1p(_STEPS * np.median(scale)))
    profiles = np.empty(members.shape, np.uint8)

    def diffuse(topics: slice) -> None:
        visits = within_one_step[:, topics].toarray(order="C")
        for _ in range(_STEPS - 1):
            before = visits
            visits = home[:, topics].toarray(order="C")
            _add_step(walk, before, visits)
        np.log1p(visits, out=visits)
        visits *= per_unit
        profiles[:, topics] = np.rint(visits, out=visits).clip(max=255, out=visits)

    in_chunks(diffuse, members.shape[1], _TOPICS_AT_ONCE, 4, " topics")  # more threads would only take more memory
    return profiles


def _main_directions(profiles: np.ndarray, degree: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean profile and a basis for the principal components, from a sample that favours well-linked synsets."""
    order = np.argsort(np.random.default_rng(0).exponential(size=len(degree)) / degree)
    sample = unit_rows(profiles[order[:_SAMPLE]].astype(np.float32), in_place=True)
    centre = sample.mean(axis=0)
    sample -= centre
    if sample.shape[1] <= _WIDTH:
        return centre, random_rotation(sample.shape[1])
    basis = leading_directions(sample.T @ sample, _WIDTH)
    return centre, basis @ random_rotation(basis.shape[1])


def _scatter_islands(graph: Any, stranded: np.ndarray, vectors: np.ndarray) -> None:
    """Synsets that reach no topic would all look alike. Each connected group of them gets a random vector instead."""
    count, island = csgraph.connected_components(graph[stranded][:, stranded], directed=False)
    signs = np.random.default_rng(0).integers(0, 2, (count, vectors.shape[1]), np.int8)
    vectors[stranded] = (2 * signs - 1)[island] * 127

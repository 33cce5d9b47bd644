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
from wordkin.vectorspace.reduction import evened, leading_directions
from wordkin.vectorspace.rows import inverse_lengths, shares, unit_rows

_TOPICS = 3072
_ROUGH_TOPICS = 512
_WIDTH = 768
_MOST_CELLS = 400_000_000  # synsets x topics, a byte each; a larger lexicon gets fewer topics
_GROWING_ROUNDS = 10
_LOYALTY = 0.1  # the pull of a synset's present topic, as a share of all its links
_STEPS = 3
_NOTABLE_LIFT = 10.0  # a profile is linear in a topic's lift below this, and logarithmic above
_EVENING = 0.75  # a power of the components' sizes, or the few broadest would make all things somewhat alike
_SAMPLE = 12_000
_TOPICS_AT_ONCE = 64
_ROWS_AT_ONCE = 2048


def topic_vectors(graph: Any) -> Arrays:
    """From a sparse matrix of how strongly each synset leads to each."""
    hubs, profiles, sample = _explore(graph, _TOPICS)
    centre = sample.mean(axis=0)
    sample -= centre
    with threadpool_limits(1, "blas"):  # rounding must not depend on the number of cores
        basis = _main_directions(sample)
    vectors = _centred_bytes(profiles, centre, basis)
    _scatter_islands(graph, np.flatnonzero(~(profiles.any(axis=1) & vectors.any(axis=1))), vectors)
    return {
        "vectors": vectors,
        "scales": inverse_lengths(vectors),
        "basis": basis,
        "hubs": hubs,
    }


def rough_vectors(graph: Any) -> np.ndarray:
    """Byte vectors over a few broad topics, which are soon built and enough to tell homonyms apart."""
    _, profiles, sample = _explore(graph, _ROUGH_TOPICS)
    return _centred_bytes(profiles, sample.mean(axis=0)) * profiles.any(axis=1, keepdims=True)


def _explore(graph: Any, topics: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The topics' hubs, every synset's profile, and a sample of unit profiles that favours well-linked synsets."""
    degree = graph.sum(axis=1) + 1e-6
    hubs = np.argsort(-degree, kind="stable")[: min(topics, _MOST_CELLS // len(degree))]
    profiles = _profiles(graph, degree, _grow_topics(graph, degree, hubs))
    order = np.argsort(np.random.default_rng(0).exponential(size=len(degree)) / degree)
    return hubs, profiles, unit_rows(profiles[order[:_SAMPLE]].astype(np.float32), in_place=True)


def _centred_bytes(profiles: np.ndarray, centre: np.ndarray, basis: np.ndarray | None = None) -> np.ndarray:
    vectors = np.empty((len(profiles), (profiles if basis is None else basis).shape[1]), np.int8)

    def convert(rows: slice) -> None:
        centred = unit_rows(profiles[rows].astype(np.float32), in_place=True)
        centred -= centre
        vectors[rows] = as_bytes(centred if basis is None else centred @ basis)

    in_chunks(convert, len(profiles), _ROWS_AT_ONCE, None, " synsets", blas=True)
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


def _main_directions(sample: np.ndarray) -> np.ndarray:
    """A basis for the principal components of centred rows."""
    if sample.shape[1] <= _WIDTH:
        return random_rotation(sample.shape[1])
    basis = evened(sample, leading_directions(sample.T @ sample, _WIDTH), _EVENING)
    basis /= np.sqrt(np.mean(np.square(basis).sum(axis=0)))
    return basis @ random_rotation(basis.shape[1])


def _scatter_islands(graph: Any, stranded: np.ndarray, vectors: np.ndarray) -> None:
    """Synsets that reach no topic would all look alike. Each connected group of them gets a random vector instead."""
    count, island = csgraph.connected_components(graph[stranded][:, stranded], directed=False)
    signs = np.random.default_rng(0).integers(0, 2, (count, vectors.shape[1]), np.int8)
    vectors[stranded] = (2 * signs - 1)[island] * 127

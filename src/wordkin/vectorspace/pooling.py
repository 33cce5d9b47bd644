"""The vectors of senses, pooled into one vector for each word.

Pooling is done in integers and ends in bytes, so a kernel's loop and a matrix product find the same cosine.
"""

import math
from typing import NamedTuple

import numpy as np

from wordkin.network.lookup.terms import FoundTerm, Terms, accepts, term_at
from wordkin.network.lookup.vocabulary import sense_of
from wordkin.runtime import costs
from wordkin.runtime.jit import Kernel
from wordkin.runtime.packing import pack
from wordkin.vectorspace.byte_vectors import dot, dot_of_rows
from wordkin.vectorspace.readings import reading_of

_FIXED_POINT = 23  # bits after the point


class Space(NamedTuple):
    """A byte vector for each synset, and the weight of each sense within its word."""

    vectors: np.ndarray  # synsets x width, flattened
    width: int
    scales: np.ndarray  # by synset, the inverse of its vector's length
    synset: np.ndarray  # by sense
    weight: np.ndarray  # by reading


def _pool_term(space: Space, term: FoundTerm, total: np.ndarray) -> None:
    """Leave in `total`, which is int32, the weighted mean of the term's vectors, doubled while it fits a byte.

    Doubling loses nothing, so a term with one sense has exactly that sense's cosines.
    """
    weights = 0
    for k in range(len(total)):
        total[k] = 0
    for position in range(term.first, term.last):
        if accepts(term.accepted, term.entries[position]):
            sense = sense_of(term.entries[position])
            weight = space.weight[reading_of(term.entries[position])]
            weights += int(weight)
            vector = space.vectors[space.synset[sense] * space.width :]
            for k in range(len(total)):
                total[k] += weight * vector[k]
    largest = np.int32(1)
    for k in range(len(total)):
        largest = max(largest, np.int32(abs(total[k])))
    top = int(largest) / max(weights, 1)
    while 2 * top <= 127:
        top *= 2
    factor = int(top * (1 << _FIXED_POINT)) // int(largest)
    for k in range(len(total)):
        total[k] = np.int32(total[k] * factor + (1 << _FIXED_POINT - 1)) >> _FIXED_POINT


def _scale(total: np.ndarray) -> float:
    square = dot(total, total)
    return 1 / math.sqrt(square) if square else 0.0


def term_cosine(space: Space, scratch: np.ndarray, a: FoundTerm, b: FoundTerm) -> float:
    """In a kernel. `scratch` has room for two vectors."""
    left = scratch[: space.width]
    right = scratch[space.width : 2 * space.width]
    _pool_term(space, a, left)
    _pool_term(space, b, right)
    return dot(left, right) * (_scale(left) * _scale(right))


def synset_cosine(space: Space, a: int, b: int) -> float:
    return dot_of_rows(space.vectors, space.width, a, b) * (space.scales[a] * space.scales[b])


class Pooled(NamedTuple):
    vectors: np.ndarray  # terms x width, int8
    scales: np.ndarray  # NaN for an unknown term


def _pool_all(space: Space, entries: np.ndarray, spans: np.ndarray, total: np.ndarray, out: Pooled) -> None:
    for row in range(len(spans)):
        term = term_at(entries, spans, row)
        vector = out.vectors[row]
        _pool_term(space, term, total)
        out.scales[row] = _scale(total) if term.accepted else np.nan
        for k in range(len(total)):
            vector[k] = total[k]


_POOL_ALL = Kernel(_pool_all)


def python_seconds(space: Space, terms: Terms) -> float:
    """What pooling these would take uncompiled."""
    return space.width * (costs.POOL_NUMBER * float(terms.sizes().sum()) + costs.POOL_TERM * len(terms))


def pool(space: Space, terms: Terms) -> Pooled:
    out = Pooled(np.empty((len(terms), space.width), np.int8), np.empty(len(terms)))
    _POOL_ALL(python_seconds(space, terms), space, terms.entries, terms.spans, np.empty(space.width, np.int32), out)
    return out


def _paired_cosines(left: Pooled, left_row: np.ndarray, right: Pooled, right_row: np.ndarray, out: np.ndarray) -> None:
    for pair in range(len(out)):
        a = left_row[pair]
        b = right_row[pair]
        out[pair] = dot(left.vectors[a], right.vectors[b]) * (left.scales[a] * right.scales[b])


_PAIRED_COSINES = Kernel(_paired_cosines)


def paired_cosines(space: Space, left: Terms, right: Terms, out: np.ndarray) -> None:
    """`term_cosine` for long lists, in which terms recur and need pooling only once."""

    def distinct(terms: Terms) -> tuple[Pooled, np.ndarray]:
        # Where a term's entries start, and which kinds of them it accepts, settle its senses.
        keys, row = np.unique(pack(terms.spans[:, 0], terms.spans[:, 2]), return_inverse=True)
        example = np.empty(len(keys), np.int64)
        example[row] = np.arange(len(row))
        return pool(space, terms[example]), row

    _PAIRED_COSINES(costs.PRODUCT_NUMBER * space.width * len(out), *distinct(left), *distinct(right), out)

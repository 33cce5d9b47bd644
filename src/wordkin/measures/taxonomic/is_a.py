"""Whether one sense is a kind of another, as a score, so that the sense rules and the batch kernels serve it too."""

from typing import NamedTuple

import numpy as np

from wordkin.measures.scorer import Evidence, SenseScorer
from wordkin.network.arrays import Network
from wordkin.network.taxonomy import taxonomy
from wordkin.runtime import costs, ragged
from wordkin.runtime.cache import Arrays


class _Tables(NamedTuple):
    run_starts: np.ndarray
    ancestors: np.ndarray
    root: np.ndarray  # by node, as are the next two; a node that has no run is its own
    first_below: np.ndarray  # its descendants' numbers lie between these, which settles most pairs without the runs
    last_below: np.ndarray


def _is_a(tables: _Tables, scratch: np.ndarray, a: int, b: int) -> float:
    if tables.first_below[b] <= a <= tables.last_below[b]:
        for position in range(tables.run_starts[a], tables.run_starts[a + 1]):
            if tables.ancestors[position] == b:
                return 1.0
    return 1.0 * (a == b) if tables.root[a] == tables.root[b] else np.nan


def is_a(network: Network) -> SenseScorer:
    """1 if the second sense is the first or above it, and else 0; undefined if they have no root in common."""
    tree = taxonomy(network)

    def build() -> Arrays:
        root, first_below, last_below = np.tile(np.arange(len(tree.pos), dtype=np.int32), (3, 1))
        node = ragged.owners_of(tree.run_starts).astype(np.int32)
        np.minimum.at(root, node, tree.ancestors)
        np.minimum.at(first_below, tree.ancestors, node)
        np.maximum.at(last_below, tree.ancestors, node)
        return {"root": root, "first_below": first_below, "last_below": last_below}

    tables = _Tables(tree.run_starts, tree.ancestors, **network.derive("descendant-bounds", build))
    return SenseScorer(_is_a, tables, tree.sense_node, costs.TAXONOMY_PAIR, lambda a, b: Evidence())

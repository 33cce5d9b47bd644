"""Whether one sense is a kind of another, as a score, so that the sense rules and the batch kernels serve it too."""

import numpy as np

from wordkin.measures.scorer import Evidence, SenseScorer
from wordkin.network.arrays import Network
from wordkin.network.taxonomy import taxonomy
from wordkin.runtime import costs


def _is_a(runs: tuple[np.ndarray, np.ndarray], scratch: np.ndarray, a: int, b: int) -> float:
    starts, ancestors = runs
    if a == b:
        return 1.0
    if starts[a] == starts[a + 1] or starts[b] == starts[b + 1] or ancestors[starts[a]] != ancestors[starts[b]]:
        return np.nan
    found = False
    for position in range(starts[a], starts[a + 1]):
        found |= ancestors[position] == b
    return 1.0 if found else 0.0


def is_a(network: Network) -> SenseScorer:
    """1 if the second sense is the first or above it, and else 0; undefined if they have no root in common."""
    tree = taxonomy(network)
    runs = tree.run_starts, tree.ancestors
    return SenseScorer(_is_a, runs, tree.sense_node, costs.TAXONOMY_PAIR, lambda a, b: Evidence())

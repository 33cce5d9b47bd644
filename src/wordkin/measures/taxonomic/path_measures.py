"""Measures that count is-a links and ancestors.

`len` is the fewest links from one sense to the other through a common ancestor. `depth` counts the nodes along the
longest chain from the root, and `D` is the greatest depth in the part of speech.
"""

import numpy as np

from wordkin.measures.scorer import SenseScorer
from wordkin.measures.settings import Settings
from wordkin.measures.taxonomic.depths import geometry
from wordkin.measures.taxonomic.formula import COUNTS, Formula, Meeting, tables
from wordkin.measures.taxonomic.traversal import taxonomy_scorer
from wordkin.network.arrays import Network
from wordkin.network.taxonomy import taxonomy

LOG_OF_NEXT = np.log(COUNTS + 1)
_POWER_02 = COUNTS**0.2
_POWER_03 = COUNTS**0.3


def _path(m: Meeting, a: float, b: float, scale: float) -> float:
    return 1 / (m.length + 1)


def path(network: Network, settings: Settings) -> SenseScorer:
    """path = 1 / (len + 1)"""
    tree = taxonomy(network)
    table = tables(tree, steps=geometry(network, settings.convention).steps)
    return taxonomy_scorer(tree, Formula(_path, reads=("length",)), table, {"length": "links"})


def _lch(m: Meeting, a: float, b: float, log_2d: float) -> float:
    return log_2d - LOG_OF_NEXT[int(m.length)]


def lch(network: Network, settings: Settings) -> SenseScorer:
    """lch = log(2 D / (len + 1))

    Leacock and Chodorow 1998.
    """
    tree = taxonomy(network)
    shape = geometry(network, settings.convention)
    table = tables(tree, steps=shape.steps, scale=np.log(2.0 * np.maximum(shape.greatest_depth, 1)))
    return taxonomy_scorer(tree, Formula(_lch, reads=("length",)), table, {"length": "links"})


def _wup(depth: float, links: float) -> float:
    return 2 * depth / (2 * depth + links)


def wup(network: Network, settings: Settings) -> SenseScorer:
    """wup = 2 depth(c) / (2 depth(c) + links from a and b up to c), for the common ancestor c that gives most

    Wu and Palmer 1994. Other tools first rank the ancestors, and take the best of the highest rank.
    """
    tree = taxonomy(network)
    shape = geometry(network, settings.convention)
    table = tables(
        tree,
        value=shape.wup_depth,
        steps=shape.wup_steps,
        rank=shape.wup_rank,
        own_rank=settings.convention.wup_prefers_first_sense,
    )
    return taxonomy_scorer(tree, Formula(worth=_wup), table, {})


def _his(m: Meeting, ancestors_a: float, ancestors_b: float, scale: float) -> float:
    c = int(m.shared)
    x = int(ancestors_a - m.shared)
    y = int(ancestors_b - m.shared)
    return _POWER_02[c] / (_POWER_03[c] + (_POWER_03[x] + _POWER_03[y]) / 2)


def his(network: Network, settings: Settings) -> SenseScorer:
    """his = c^0.2 / (c^0.3 + (x^0.3 + y^0.3) / 2), for c shared ancestors and x and y unshared ones

    Hierarchical semantic similarity. A sense scores 1 with itself.
    """
    tree = taxonomy(network)
    table = tables(tree, own=np.diff(tree.run_starts), identity=1)
    names = {"shared": "shared ancestors", "a": "ancestors of the first", "b": "ancestors of the second"}
    return taxonomy_scorer(tree, Formula(_his, reads=("shared",)), table, names)

"""Measures that count is-a links and ancestors. In each formula `m` is the Meeting of the two senses."""

import numpy as np

from wordkin.measures.scorer import SenseScorer
from wordkin.measures.settings import Settings
from wordkin.measures.taxonomic.depths import geometry
from wordkin.measures.taxonomic.traversal import COUNTS, Formula, Meeting, meet, tables, taxonomy_scorer
from wordkin.network.arrays import Network
from wordkin.network.taxonomy import taxonomy

LOG_OF_NEXT = np.log(COUNTS + 1)
_POWER_02, _POWER_03 = COUNTS**0.2, COUNTS**0.3


def _path(m: Meeting, a: float, b: float, scale: float) -> float:
    return 1 / (m.length + 1)


def path(network: Network, settings: Settings) -> SenseScorer:
    tree = taxonomy(network)
    table = tables(tree, steps=geometry(network, settings.convention).steps)
    return taxonomy_scorer(tree, Formula(_path, "length"), table, {"length": "links"})


def _lch(m: Meeting, a: float, b: float, log_2d: float) -> float:
    return log_2d - LOG_OF_NEXT[int(m.length)]


def lch(network: Network, settings: Settings) -> SenseScorer:
    """Leacock and Chodorow 1998."""
    tree, shape = taxonomy(network), geometry(network, settings.convention)
    table = tables(tree, steps=shape.steps, scale=np.log(2.0 * np.maximum(shape.greatest_depth, 1)))
    return taxonomy_scorer(tree, Formula(_lch, "length"), table, {"length": "links"})


def _meet_wup(so_far: Meeting, rank: float, depth: float, steps: float) -> Meeting:
    return meet(so_far, rank, 2 * depth / (2 * depth + steps), steps)


def _value(m: Meeting, a: float, b: float, scale: float) -> float:
    return m.value


def wup(network: Network, settings: Settings) -> SenseScorer:
    """Wu and Palmer 1994."""
    tree, shape = taxonomy(network), geometry(network, settings.convention)
    prefers_left = settings.convention == "nltk"
    table = tables(tree, rank=shape.wup_rank, value=shape.wup_depth, steps=shape.wup_steps, own_rank=prefers_left)
    return taxonomy_scorer(
        tree, Formula(_value, "rank value" if settings.convention else "value", _meet_wup), table, {}
    )


def _meet_counting(so_far: Meeting, rank: float, value: float, steps: float) -> Meeting:
    return Meeting(rank, so_far.value + 1, steps)


def _his(m: Meeting, ancestors_a: float, ancestors_b: float, scale: float) -> float:
    shared, x, y = int(m.value), int(ancestors_a - m.value), int(ancestors_b - m.value)
    return _POWER_02[shared] / (_POWER_03[shared] + (_POWER_03[x] + _POWER_03[y]) / 2)


def his(network: Network, settings: Settings) -> SenseScorer:
    """Hierarchical semantic similarity, from the shared and unshared ancestors."""
    tree = taxonomy(network)
    table = tables(tree, own=np.diff(tree.run_starts), identity=1)
    names = {"value": "shared ancestors", "a": "ancestors of the first", "b": "ancestors of the second"}
    return taxonomy_scorer(tree, Formula(_his, "value", _meet_counting), table, names)

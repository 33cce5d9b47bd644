"""Measures that count is-a links and ancestors. In each formula `m` is the Meeting of the two senses."""

import numpy as np

from wordkin.lexicon.network import Network
from wordkin.lexicon.taxonomy import taxonomy
from wordkin.measures.ancestry import Formula, Meeting, meet, tables, taxonomy_scorer
from wordkin.measures.conventions import geometry
from wordkin.measures.elementary import log, power
from wordkin.measures.scorer import SenseScorer
from wordkin.measures.settings import Settings


def _path(m: Meeting, a: float, b: float, scale: float) -> float:
    return 1 / (m.length + 1)


def path(network: Network, settings: Settings) -> SenseScorer:
    tree = taxonomy(network)
    table = tables(tree, steps=geometry(network, settings.convention).steps)
    return taxonomy_scorer(tree, Formula(_path, "length"), table, {"length": "links"})


def _lch(m: Meeting, a: float, b: float, greatest_depth: float) -> float:
    return log(2 * greatest_depth / (m.length + 1))


def lch(network: Network, settings: Settings) -> SenseScorer:
    """Leacock and Chodorow 1998."""
    tree, shape = taxonomy(network), geometry(network, settings.convention)
    table = tables(tree, steps=shape.steps, scale=shape.greatest_depth)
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
    shared = m.value
    unshared = power(ancestors_a - shared, 0.3) + power(ancestors_b - shared, 0.3)
    tenth = power(shared, 0.1)
    return tenth**2 / (tenth**3 + unshared / 2)


def his(network: Network, settings: Settings) -> SenseScorer:
    """Hierarchical semantic similarity, from the shared and unshared ancestors."""
    tree = taxonomy(network)
    table = tables(tree, own=np.diff(tree.run_starts), identity=1)
    names = {"value": "shared ancestors", "a": "ancestors of the first", "b": "ancestors of the second"}
    return taxonomy_scorer(tree, Formula(_his, "value", _meet_counting), table, names)

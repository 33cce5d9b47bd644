"""Measures built on information content, I.

`m` is the common ancestor with the most, and J = I(a) + I(b) - 2 I(m). `path_measures` defines `len`, `depth` and `D`.
In the code, `a` and `b` are I of the two senses, and `m.rank` is I(m).
"""

import numpy as np

from wordkin.measures.scorer import SenseScorer
from wordkin.measures.settings import Settings
from wordkin.measures.taxonomic.formula import COUNTS, Formula, Meeting, tables
from wordkin.measures.taxonomic.information_content import information
from wordkin.measures.taxonomic.path_measures import LOG_OF_NEXT
from wordkin.measures.taxonomic.power import power
from wordkin.measures.taxonomic.traversal import taxonomy_scorer
from wordkin.network.arrays import Network
from wordkin.network.taxonomy import taxonomy

_LI_DECAY = np.exp(-0.2 * COUNTS)
_MENG_EXPONENT = np.exp(0.08 * COUNTS) - 1
_PARTS = {"a": "I(first)", "b": "I(second)", "rank": "I(subsumer)"}
_PARTS_AND_LINKS = _PARTS | {"length": "links"}


def _content(network: Network, settings: Settings) -> np.ndarray:
    """I by node. WordNet::Similarity gives 0 to a node that was never counted; NLTK has no usable number for it."""
    content = information(network, settings).content
    return np.where(np.isinf(content), 0.0 if settings.convention.uncounted_content_is_zero else np.nan, content)


def res(network: Network, settings: Settings) -> SenseScorer:
    """res = I(m)

    Resnik 1995.
    """
    tree = taxonomy(network)
    content = _content(network, settings)
    # Ranked before infinity becomes 0, so that an uncounted subsumer still hides the counted ones above it.
    table = tables(tree, rank=information(network, settings).content, value=content, own=content)
    return taxonomy_scorer(tree, Formula(), table, {"value": "I(subsumer)"})


def _lin(m: Meeting, a: float, b: float, scale: float) -> float:
    return (m.rank + m.rank) / (a + b) if (a > 0) & (b > 0) else 0.0


def lin(network: Network, settings: Settings) -> SenseScorer:
    """lin = 2 I(m) / (I(a) + I(b))

    Lin 1998.
    """
    tree = taxonomy(network)
    content = _content(network, settings)
    identity = 1 if settings.convention.identical_senses_score_one else np.nan
    table = tables(tree, rank=content, own=content, identity=identity)
    return taxonomy_scorer(tree, Formula(_lin, reads=("rank",), precision=np.float32), table, _PARTS)


def _distance(m: Meeting, a: float, b: float) -> float:
    return a + b - 2 * m.rank


def _bounded_jcn(m: Meeting, a: float, b: float, most: float) -> float:
    return 1 - _distance(m, a, b) / (2 * most)


def _reciprocal_jcn(m: Meeting, a: float, b: float, at_no_distance: float) -> float:
    if (a == 0) | (b == 0):
        return 0.0
    return 1 / _distance(m, a, b) if _distance(m, a, b) > 0 else at_no_distance


def _most(network: Network, content: np.ndarray) -> np.ndarray:
    most = taxonomy(network).largest_in_realm(content)
    return np.where(most > 0, most, 1.0)


def _jcn_ceiling(network: Network, settings: Settings) -> np.ndarray:
    """By node, the score at no distance: the Perl takes it as the distance of a hundredth of a count from the root."""
    totals = information(network, settings).totals
    if not settings.convention.jcn_has_ceiling:
        return np.full(len(totals), np.nan)
    return 1 / -np.log((totals - 0.01) / totals)


def jcn(network: Network, settings: Settings) -> SenseScorer:
    """jcn = 1 - J / (2 max I)

    Jiang and Conrath 1997. It has the order of the 1 / J that other tools give, but is bounded.
    """
    tree = taxonomy(network)
    content = _content(network, settings)
    if settings.convention.reciprocal_jcn:
        formula = Formula(_reciprocal_jcn, reads=("rank",))
        scale = _jcn_ceiling(network, settings)
    else:
        formula = Formula(_bounded_jcn, reads=("rank",))
        scale = _most(network, content)
    return taxonomy_scorer(tree, formula, tables(tree, rank=content, own=content, scale=scale), _PARTS)


def _li(m: Meeting, a: float, b: float, scale: float) -> float:
    return _LI_DECAY[int(m.length)] * m.value


def li(network: Network, settings: Settings) -> SenseScorer:
    """li = exp(-0.2 len) tanh(0.6 depth(m))

    Li, Bandar and McLean 2003. A sense scores 1 with itself.
    """
    tree = taxonomy(network)
    content = _content(network, settings)
    table = tables(tree, rank=content, own=content, value=np.tanh(0.6 * tree.depth), identity=1)
    names = {"length": "links", "value": "tanh(0.6 depth of subsumer)"}
    return taxonomy_scorer(tree, Formula(_li, reads=("value", "length")), table, names)


def _wpath(m: Meeting, a: float, b: float, scale: float) -> float:
    return 1 / (1 + m.length * m.value)


def wpath(network: Network, settings: Settings) -> SenseScorer:
    """wpath = 1 / (1 + len 0.8^I(m))

    Zhu and Iglesias 2017. It needs I in nats, so its default source is SemCor.
    """
    tree = taxonomy(network)
    content = information(network, settings, default="semcor").content
    table = tables(tree, rank=content, own=content, value=0.8**content)
    names = {"length": "links", "rank": "I(subsumer)"}
    return taxonomy_scorer(tree, Formula(_wpath, reads=("value", "length")), table, names)


def _zhou(m: Meeting, a: float, b: float, per_log: float) -> float:
    return max(0.0, 1 - LOG_OF_NEXT[int(m.length)] * per_log - _distance(m, a, b) / 4)


def zhou(network: Network, settings: Settings) -> SenseScorer:
    """zhou = 1 - log(len + 1) / (2 log(2 D - 1)) - J / (4 max I), from 0 up

    Zhou, Wang and Gu 2008.
    """
    tree = taxonomy(network)
    content = _content(network, settings)
    share = content / _most(network, content)
    per_log = 1 / (2 * np.log(2 * np.maximum(tree.largest_in_realm(tree.depth), 2) - 1))
    table = tables(tree, rank=share, own=share, scale=per_log)
    return taxonomy_scorer(tree, Formula(_zhou, reads=("rank", "length")), table, _PARTS_AND_LINKS)


def _meng(m: Meeting, a: float, b: float, scale: float) -> float:
    return power(_lin(m, a, b, scale), _MENG_EXPONENT[int(m.length)])


def meng(network: Network, settings: Settings) -> SenseScorer:
    """meng = lin^(exp(0.08 len) - 1)

    Meng, Huang and Gu 2014.
    """
    tree = taxonomy(network)
    content = _content(network, settings)
    table = tables(tree, rank=content, own=content, identity=1)
    return taxonomy_scorer(tree, Formula(_meng, reads=("rank", "length")), table, _PARTS_AND_LINKS)

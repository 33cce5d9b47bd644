"""Turns any measure's score of two words into the credit, from 0 to 1, that their match earns in a text."""

import numpy as np

from wordkin.batches.blocks import Blocks
from wordkin.batches.plan import Plan
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.terms import Terms
from wordkin.runtime.packing import high_of, low_of, pack
from wordkin.runtime.parallel import in_chunks

CHANCE_CREDIT = 0.05  # for a score that one in ten pairs of common words reach by chance
_CHANCE_PAIRS = 2000


def measured_credit(plan: Plan, left: Terms, right: Terms, a: np.ndarray, b: np.ndarray, as_matrix: bool) -> np.ndarray:
    """The credit that the measure gives `left[a]` with `right[b]`."""
    if "text sharpness" not in plan.prepared:
        plan.prepared["text sharpness"] = _sharpness(plan)
    if as_matrix:
        scores = Blocks(plan, right, left).scores(left)[a, b]
    else:
        distinct, which = np.unique(pack(a, b), return_inverse=True)
        scores = _pairs(plan, left[high_of(distinct)], right[low_of(distinct)])[which]
    own_a = _pairs(plan, left, left)[a]
    own_b = _pairs(plan, right, right)[b]
    return _relative(scores, own_a, own_b) ** plan.prepared["text sharpness"]


def _pairs(plan: Plan, left: Terms, right: Terms) -> np.ndarray:
    out = np.empty(len(left))
    size = plan.scorer.at_once(float(left.sizes() @ right.sizes()) / max(len(out), 1))
    in_chunks(lambda part: plan.scorer.pairs(left[part], right[part], out[part]), len(out), size, plan.request.threads)
    return out


def _relative(scores: np.ndarray, own_a: np.ndarray, own_b: np.ndarray) -> np.ndarray:
    """Scores as a share of the words' scores with themselves, which puts any measure in [0, 1]. Undefined is 0."""
    ceiling = np.sqrt(own_a * own_b)
    return np.divide(scores, ceiling, out=np.zeros(len(scores)), where=(ceiling > 0) & (scores > 0)).clip(max=1)


def _sharpness(plan: Plan) -> float:
    """The power that brings a chance score down to CHANCE_CREDIT: wup gives unrelated words 0.5, and path 0.1."""
    network, random = plan.left.network, np.random.RandomState(0)  # this generator's stream never changes
    common = np.flatnonzero(network.count >= network.has_counts)
    words = [network.words[sense] for sense in random.choice(common, 2 * _CHANCE_PAIRS)]
    terms = Finder(network).find(words)[0]
    a = terms[:_CHANCE_PAIRS]
    b = terms[_CHANCE_PAIRS:]
    chance = np.quantile(_relative(_pairs(plan, a, b), _pairs(plan, a, a), _pairs(plan, b, b)), 0.9)
    # In a small lexicon, two words drawn at random often are related, so their score must keep its worth.
    sharpest = max(np.log10(len(network)), 1)
    return float(np.log(CHANCE_CREDIT) / np.log(np.clip(chance, CHANCE_CREDIT, CHANCE_CREDIT ** (1 / sharpest))))

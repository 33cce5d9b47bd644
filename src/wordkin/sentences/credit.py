"""Turns any measure's score of two words into the credit, from 0 to 1, that their match earns in a text."""

import math

import numpy as np

from wordkin.batches.plan import Plan
from wordkin.measures.similar.scorer import WordScorer
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.terms import Terms
from wordkin.runtime.packing import high_of, low_of, pack
from wordkin.runtime.parallel import in_chunks

CHANCE_CREDIT = 0.05  # for a score that one in ten pairs of common words reach by chance
_CHANCE_PAIRS = 2000
_WHOLE = 1 - 1e-7  # but for rounding
_NOTHING = 1e-7  # powers of less are slow to compute


def measured_credit(
    plan: Plan, left: Terms, right: Terms, a: np.ndarray, b: np.ndarray, sharper: np.ndarray | float = 0
) -> np.ndarray:
    """The credit that the measure gives `left[a]` with `right[b]`. `sharper` adds that share to the power."""
    distinct, which = np.unique(pack(a, b), return_inverse=True)
    scores = _pairs(plan, left[high_of(distinct)], right[low_of(distinct)])[which]
    return sharpened(plan, scores * (inverse_ceilings(plan, left)[a] * inverse_ceilings(plan, right)[b]), sharper)


def inverse_ceilings(plan: Plan, terms: Terms) -> np.ndarray:
    """Times that of both words, a score is a share of their scores with themselves. That bounds any measure."""
    own = _pairs(plan, terms, terms)
    return np.divide(1, np.sqrt(own), out=np.zeros(len(own)), where=own > 0)


def sharpened(plan: Plan, shares: np.ndarray, sharper: np.ndarray | float) -> np.ndarray:
    """Turns such shares into credit, in place. An undefined one earns nothing."""
    if "text sharpness" not in plan.prepared:
        plan.prepared["text sharpness"] = _kept_sharpness(plan)
    power = np.minimum(plan.prepared["text sharpness"] * (1 + sharper), _sharpest(plan))
    shares[shares > _WHOLE] = 1
    counts = shares > _NOTHING
    np.power(np.fmax(shares, _NOTHING, out=shares), power, out=shares)
    return np.multiply(shares, counts, out=shares)


def _pairs(plan: Plan, left: Terms, right: Terms) -> np.ndarray:
    out = np.empty(len(left))
    size = plan.scorer.at_once(float(left.sizes() @ right.sizes()) / max(len(out), 1))
    in_chunks(lambda part: plan.scorer.pairs(left[part], right[part], out[part]), len(out), size, plan.request.threads)
    return out


def _sharpest(plan: Plan) -> float:
    """In a small lexicon, two words drawn at random often are related, so their score must keep its worth."""
    return max(math.log10(len(plan.left.network)), 1)


def _kept_sharpness(plan: Plan) -> float:
    """Finding it for `similar` or `related` would take far longer than scoring a sentence, so it goes in the cache."""
    if type(plan.scorer) is not WordScorer:
        return _sharpness(plan)
    key = plan.scorer.tables.weights, plan.request.settings.stopwords
    arrays = plan.left.network.derive("text-sharpness", lambda: {"power": np.array([_sharpness(plan)])}, *key)
    return arrays["power"].item()


def _sharpness(plan: Plan) -> float:
    """The power that brings a chance score down to CHANCE_CREDIT: wup gives unrelated words 0.5, and path 0.1."""
    network, random = plan.left.network, np.random.RandomState(0)  # this generator's stream never changes
    common = np.flatnonzero(network.count >= network.has_counts)
    words = [network.words[sense] for sense in random.choice(common, 2 * _CHANCE_PAIRS)]
    terms = Finder(network).find(words)[0]
    a = terms[:_CHANCE_PAIRS]
    b = terms[_CHANCE_PAIRS:]
    shares = np.fmax(_pairs(plan, a, b) * inverse_ceilings(plan, a) * inverse_ceilings(plan, b), 0)
    chance = np.clip(np.quantile(shares, 0.9), CHANCE_CREDIT, CHANCE_CREDIT ** (1 / _sharpest(plan)))
    return math.log(CHANCE_CREDIT) / math.log(chance)

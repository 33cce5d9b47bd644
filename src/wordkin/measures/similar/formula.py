"""similar and related. One formula, closeness x affinity x contrast, under two sets of weights."""

import math
from pathlib import Path
from typing import NamedTuple

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_SOFTNESS = 0.02
_LEAST_CONTRAST = 0.15  # so that opposites stay above terms that have nothing to do with each other
_SOFT_ONE = 1 + math.sqrt(1 + _SOFTNESS**2)


class Weights(NamedTuple):
    """The fitted numbers, which scripts/fit.py writes."""

    bend: float  # the smaller, the sooner closeness rises with the cosine
    kinship: float  # the share of the score that depends on it
    opposition: float


def closeness(cosine: float, bend: float) -> float:
    """Rises from near 0 to 1. Unlike clipping, it keeps the order of negative cosines, which are the majority."""
    cosine = 1.0 if cosine > 1 - 1e-9 else cosine
    positive = (cosine + math.sqrt(cosine * cosine + _SOFTNESS**2)) / _SOFT_ONE
    return positive / (positive + bend * (1 - positive))


def affinity(kin: float, weights: Weights) -> float:
    return 1 - weights.kinship * (1 - kin)


def contrast(kin: float, opposition: float, weights: Weights) -> float:
    """What opposition leaves of a score. Terms that are close kin as well, as synonyms are, lose little."""
    against = weights.opposition * opposition * opposition * (1 - kin * kin)
    return (1 + _LEAST_CONTRAST * against) / (1 + against)


def combine(cosine: float, kin: float, opposition: float, weights: Weights) -> float:
    return closeness(cosine, weights.bend) * affinity(kin, weights) * contrast(kin, opposition, weights)

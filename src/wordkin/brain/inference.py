"""Intervals and tests that generalise to other participants and other words, by resampling both."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import NamedTuple

import numpy as np

from wordkin.brain.distances import known_mean
from wordkin.brain.model.folds import word_pairs
from wordkin.errors import WordkinError, some

RESAMPLES = 1000
FEWEST_RESAMPLES = 10
MOST_RESAMPLES = 100_000
_UPPER_TAIL = 0.975
# A word moves an accuracy in its own pairs, and again by training the models of all the others. Resampling the margins
# shows only the first, and in simulations the whole variance is up to this many times that.
_TRAINING_FACTOR = 3
# A resampled pair's weight is the product of two counts, so resampling counts a pair's own noise this many times.
_PAIR_NOISE_COUNTED = 3
_DRAWS_AT_ONCE = 1000


@dataclass(frozen=True)
class Resampling:
    """Seeded draws of the words, with replacement. All models share them, so their differences are paired."""

    resamples: int = RESAMPLES
    seed: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.resamples, Integral) or not FEWEST_RESAMPLES <= self.resamples <= MOST_RESAMPLES:
            raise WordkinError(f"resamples must be from {FEWEST_RESAMPLES} to {MOST_RESAMPLES:,}, not {self.resamples}")
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise WordkinError(f"the seed must be a whole number from 0, not {self.seed!r}")

    def counts(self, words: int) -> np.ndarray:
        """Resamples x words: how often each is drawn."""
        random = np.random.default_rng(self.seed)
        return random.multinomial(words, np.full(words, 1 / words), self.resamples).astype(np.float32)


class Estimate(NamedTuple):
    """A mean over participants, with its standard error and that error's degrees of freedom."""

    value: float
    error: float
    freedom: float

    @classmethod
    def of(cls, own: np.ndarray, resampled: np.ndarray, words: int, pair_noise: float | None = None) -> Estimate:
        """From each participant's figure, and resamples x participants of it.

        Resampling the participants needs no draws: the variance of their mean is known. The part of it that resampling
        the words already shows, where participants differ by which words they saw, is not counted again. For a
        cross-validated figure, `pair_noise` is the variance that it would have if its pairs were independent.
        """
        people = len(own)
        resampled = np.where(np.isnan(resampled), own, resampled)
        by_words = float(resampled.mean(axis=1).var(ddof=1))
        if pair_noise is not None:
            by_words = _TRAINING_FACTOR * max(by_words - _PAIR_NOISE_COUNTED * pair_noise, 0) + pair_noise
        by_people = 0.0
        if people > 1:
            shown = (resampled - resampled.mean(axis=1, keepdims=True)).var(axis=0, ddof=1).sum() / (people - 1)
            by_people = max(own.var(ddof=1) - shown, own.var(ddof=1) - people * by_words, 0) / people
        variance = by_words + by_people
        doubt = by_words**2 / (words - 1) + by_people**2 / max(people - 1, 1)  # Satterthwaite's rule
        return cls(float(own.mean()), float(np.sqrt(variance)), variance**2 / doubt if doubt else words - 1)

    def interval(self, bound: float) -> tuple[float, float]:
        """At 95%, for a figure whose size cannot pass `bound`."""
        reach = _errors_to_the_ends(self.freedom) * self.error
        return max(self.value - reach, -bound), min(self.value + reach, bound)

    def as_share(self, units: int) -> Share:
        """A share within one unit's worth of 0 or 1 shows too little error, and leans on `units` independent trials."""
        spread = self.value * (1 - self.value)
        doubt = max(1 - spread * units, 0)
        shown = self.error**2 / spread if spread > 0 else 0
        return Share(self.value, (1 - doubt) * shown + doubt / units, self.freedom)

    def p(self) -> float:
        """Two-sided, against 0."""
        from scipy.special import stdtr

        gap = abs(self.value)
        if gap < 1e-12:
            return 1.0
        return float(2 * stdtr(self.freedom, -gap / self.error)) if self.error else 0.0


class Share(NamedTuple):
    """An estimate from 0 to 1, judged by Wilson's method as if it came from so many independent trials."""

    value: float
    inverse_trials: float
    freedom: float

    def interval(self) -> tuple[float, float]:
        pull = _errors_to_the_ends(self.freedom) ** 2 * self.inverse_trials
        reach = np.sqrt(pull * self.value * (1 - self.value) + pull**2 / 4)
        low, high = np.clip((self.value + pull / 2 + np.array([-reach, reach])) / (1 + pull), 0, 1).tolist()
        return min(low, self.value), max(high, self.value)

    def p(self) -> float:
        """Two-sided, against a half."""
        return Estimate(self.value - 0.5, np.sqrt(self.inverse_trials) / 2, self.freedom).p()


def _errors_to_the_ends(freedom: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, _UPPER_TAIL))


class PairMeans(NamedTuple):
    """The mean of something known for pairs of words, such as whether they were matched rightly."""

    values: np.ndarray  # participants x pairs, NaN where unknown
    resampled: np.ndarray  # resamples x participants
    words: int

    @classmethod
    def of(cls, values: np.ndarray, words: int, resampling: Resampling) -> PairMeans:
        """A word is never paired with its own copy. Participants without any of the pairs are left out."""
        values = values[~np.isnan(values).all(axis=1)]
        counts = resampling.counts(words)
        first, second = word_pairs(words).T
        square = np.zeros((2, words, words), np.float32)
        resampled = np.empty((len(counts), len(values)))
        for column, row in enumerate(values):
            square[:, first, second] = np.nan_to_num(row), ~np.isnan(row)
            for start in range(0, len(counts), _DRAWS_AT_ONCE):
                part = slice(start, start + _DRAWS_AT_ONCE)
                total, weight = np.sum(counts[part] @ square * counts[part], axis=2, dtype=float)
                resampled[part, column] = total / np.where(weight > 0, weight, np.nan)
        return cls(values, resampled, words)

    def minus(self, other: PairMeans) -> PairMeans:
        return PairMeans(self.values - other.values, self.resampled - other.resampled, self.words)

    def estimate(self) -> Estimate:
        own = known_mean(self.values, axis=1)
        pairs = np.sum(~np.isnan(self.values), axis=1, keepdims=True)
        pulls = np.nansum((self.values - own[:, None]) / pairs, axis=0) / len(own)
        return Estimate.of(own, self.resampled, self.words, float(pulls @ pulls))

    def share(self) -> Share:
        pairs = int(np.count_nonzero(~np.isnan(self.values).all(axis=0)))
        return self.estimate().as_share(min(pairs, self.words))


@dataclass(frozen=True)
class Difference:
    """A test between two models.

    Attributes:
        first, second: Their names.
        difference: The first's accuracy, or correlation, minus the second's.
        p: Two-sided, and corrected by Holm's method. None for a scheme that sees the answer.
        interval: Of the difference, at 95% and not corrected.
        uncorrected_p: For this comparison alone.
        comparisons: How many the correction allows for.
    """

    first: str
    second: str
    difference: float
    p: float | None
    interval: tuple[float, float]
    uncorrected_p: float | None
    comparisons: int


def tested(family: Mapping[tuple[str, str], Estimate], bound: float) -> list[Difference]:
    """Differences that are corrected together."""
    alone = [estimate.p() for estimate in family.values()]
    return [
        Difference(*names, estimate.value, corrected, estimate.interval(bound), p, len(family))
        for (names, estimate), p, corrected in zip(family.items(), alone, holm(alone), strict=True)
    ]


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected so that the chance of any false alarm among them is at most the level."""
    order = np.argsort(p_values)
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return np.minimum(corrected, 1).tolist()


def find_difference(differences: Sequence[Difference], models: Sequence[str], first: str, second: str) -> Difference:
    """The test of `first` against `second`, whichever way round it was made."""
    for name in first, second:
        if name not in models:
            raise WordkinError(f"there is no model {name!r}, only {some(models, 12)}")
    for each in differences:
        if (each.first, each.second) == (first, second):
            return each
        if (each.second, each.first) == (first, second):
            interval = -each.interval[1], -each.interval[0]
            return replace(each, first=first, second=second, difference=-each.difference, interval=interval)
    return Difference(first, second, 0.0, 1.0, (0.0, 0.0), 1.0, 1)

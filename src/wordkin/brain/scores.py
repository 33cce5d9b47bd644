"""How well one model matched held-out images to their words."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from wordkin.brain.inference import PairMeans, Resampling, Share
from wordkin.brain.model.folds import accuracies, outcomes, word_pairs, word_totals
from wordkin.brain.recordings import Recordings


@dataclass(frozen=True, eq=False)
class Score:
    """How one model did.

    Attributes:
        recordings: What it was tested on.
        margins: Participants x pairs of words: the two correlations of the right pairing, less those of the swapped.
            NaN where a participant lacks a word.
        null: Shuffles x participants: its accuracies with shuffled labels.
        resampling: The draws behind its intervals.
    """

    recordings: Recordings = field(repr=False)
    margins: np.ndarray = field(repr=False)
    null: np.ndarray = field(repr=False)
    resampling: Resampling = field(default_factory=Resampling, repr=False)

    @property
    def accuracy(self) -> float:
        """The share of pairs matched rightly, averaged over participants. A tie counts as half."""
        return float(accuracies(self.margins).mean())

    @property
    def interval(self) -> tuple[float, float]:
        """The accuracy's 95% interval, for other participants and other words."""
        return self.estimate.interval()

    @property
    def estimate(self) -> Share:
        """The accuracy as the resamples see it. Its `p()` is two-sided, against 0.5."""
        return self.pair_means.share()

    @cached_property
    def pair_means(self) -> PairMeans:
        """The outcomes, and each participant's accuracy in each resample."""
        return PairMeans.of(outcomes(self.margins), len(self.recordings.words), self.resampling)

    @property
    def participants(self) -> dict[str, float]:
        """Each participant's accuracy."""
        return dict(zip(self.recordings.participants, accuracies(self.margins).tolist(), strict=True))

    @property
    def participant_intervals(self) -> dict[str, tuple[float, float]]:
        """The 95% interval of each participant's accuracy, for other words."""
        values, resampled, words = self.pair_means
        return {
            name: PairMeans(values[[row]], resampled[:, [row]], words).share().interval()
            for row, name in enumerate(self.recordings.participants)
        }

    @property
    def words(self) -> dict[str, float]:
        """Accuracy over the pairs that hold each word."""
        words = self.recordings.words
        right = word_totals(outcomes(self.margins), len(words)).sum(axis=0)
        tested = word_totals(~np.isnan(self.margins), len(words)).sum(axis=0)
        return dict(zip(words, (right / tested).tolist(), strict=True))

    @property
    def within_category(self) -> float | None:
        """Accuracy over the pairs whose words share a category, if there are any."""
        return None if self._within is None else self._within.estimate().value

    @property
    def within_category_interval(self) -> tuple[float, float] | None:
        """Its 95% interval."""
        return None if self._within is None else self._within.share().interval()

    @property
    def chance(self) -> float | None:
        """The mean accuracy with shuffled labels."""
        return float(self.null.mean()) if len(self.null) else None

    @property
    def p(self) -> float | None:
        """How often shuffled labels did as well, if there were any shuffles. The true labels count as one of them."""
        as_well = np.count_nonzero(self.null.mean(axis=1) >= self.accuracy - 1e-12)
        return (1 + int(as_well)) / (1 + len(self.null)) if len(self.null) else None

    @cached_property
    def _within(self) -> PairMeans | None:
        categories = np.array(self.recordings.categories or [""] * len(self.recordings.words))
        first, second = categories[word_pairs(len(categories))].T
        values = np.where((first == second) & (first != ""), outcomes(self.margins), np.nan)
        return None if np.isnan(values).all() else PairMeans.of(values, len(categories), self.resampling)

"""How often a measure finds the odd one of three that people did: the one left out of its closest pair."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from wordkin.errors import WordkinError
from wordkin.ratings.correlation import interval, p_value, resampled_counts
from wordkin.ratings.inference import Comparison, Unscored, with_median
from wordkin.types import JsonObject


@dataclass(frozen=True, eq=False)
class Triplets:
    """Threes of terms or texts, and the odd one that a person chose from each.

    Attributes:
        name: Their file's.
        terms: The three of each triplet.
        odd: The place of each one's odd term: 0, 1 or 2.
        column: Where the answers came from.
        texts: Whether they are phrases or sentences, for `text_similarity` to score.
    """

    name: str
    terms: Sequence[Sequence[str]] = field(repr=False)
    odd: NDArray[np.int64]
    column: str = "odd"
    texts: bool = False

    def __post_init__(self) -> None:
        odd = np.asarray(self.odd)
        if set(map(len, self.terms)) != {3} or odd.shape != (len(self.terms),) or not np.isin(odd, range(3)).all():
            raise WordkinError(f"{self.name} needs some triplets, each with three terms and an odd place of 0, 1 or 2")
        object.__setattr__(self, "odd", odd.astype(np.int64))

    def __len__(self) -> int:
        return len(self.odd)

    def pairs(self) -> tuple[list[str], list[str]]:
        """For each triplet in turn, the pairs that leave out its first, its second and its third term."""
        return [x for a, b, _ in self.terms for x in (b, a, a)], [x for _, b, c in self.terms for x in (c, c, b)]


@dataclass(frozen=True, eq=False)
class Accuracy:
    """One measure on one set of triplets.

    Attributes:
        accuracy: The share in which it chose as people did. Tied pairs share the choice.
        interval: Its 95% bootstrap interval over triplets.
        scored: In how many it scored all three pairs.
        coverage: What share of the triplets that is.
        scores: Triplets x the pairs that leave out each term; NaN where it gave none.
    """

    accuracy: float
    interval: tuple[float, float]
    scored: int
    coverage: float
    scores: NDArray[np.float64] = field(repr=False)


@dataclass(frozen=True, eq=False)
class TripletEvaluation:
    """Some measures on one set of triplets. `evaluation["lin"]` is one measure's `Accuracy`.

    Attributes:
        triplets: The set.
        unscored: Whether a pair without a score counted as the `median` score, or its triplet was left out (`skip`).
        measures: Each measure's accuracy, by its name.
        comparisons: A test of every two measures.
    """

    triplets: Triplets = field(repr=False)
    unscored: Unscored
    measures: dict[str, Accuracy]
    comparisons: list[Comparison]

    def __getitem__(self, measure: str) -> Accuracy:
        return self.measures[measure]

    def to_dict(self) -> JsonObject:
        """What `wordkin evaluate --json` prints for the set."""
        return {
            "name": self.triplets.name,
            "triplets": len(self.triplets),
            "texts": self.triplets.texts,
            "column": self.triplets.column,
            "unscored": self.unscored,
            "measures": {
                name: {key: value for key, value in vars(each).items() if key != "scores"}
                for name, each in self.measures.items()
            },
            "comparisons": [comparison._asdict() for comparison in self.comparisons],
        }


def evaluate_triplets(
    triplets: Triplets, scores: Mapping[str, np.ndarray], unscored: Unscored, resamples: int, seed: int
) -> TripletEvaluation:
    """`scores` are each measure's for `triplets.pairs()`."""
    right = {name: _right(with_median(x) if unscored == "median" else x, triplets.odd) for name, x in scores.items()}
    rivals = list(combinations(right, 2))
    values = np.array([*right.values(), *(right[a] - right[b] for a, b in rivals)])
    counted = ~np.isnan(values)
    means = _means(values, counted, resamples, seed)
    measures = {}
    for name, found in zip(right, means, strict=False):
        given = scores[name].reshape(-1, 3)
        scored = int(np.count_nonzero(~np.isnan(given.sum(axis=1))))
        measures[name] = Accuracy(float(found[0]), interval(found[1:]), scored, scored / len(triplets), given)
    comparisons = [
        Comparison(a, b, int(kept.sum()), float(gap[0]), interval(gap[1:]), p_value(gap[1:]))
        for (a, b), kept, gap in zip(rivals, counted[len(right) :], means[len(right) :], strict=True)
    ]
    return TripletEvaluation(triplets, unscored, measures, comparisons)


def _right(scores: np.ndarray, odd: np.ndarray) -> np.ndarray:
    """By triplet, the chance that the measure chooses as the person did; NaN if a pair has no score."""
    by_triplet = scores.reshape(-1, 3)
    best = by_triplet == by_triplet.max(axis=1, keepdims=True)
    with np.errstate(invalid="ignore"):
        return best[np.arange(len(odd)), odd] / best.sum(axis=1)


def _means(values: np.ndarray, counted: np.ndarray, resamples: int, seed: int) -> np.ndarray:
    """Of each row's counted values: first as they are, and then in each resample."""
    terms = np.vstack([np.nan_to_num(values), counted])
    sums = np.empty((len(terms), 1 + resamples))
    sums[:, 0] = terms.sum(axis=1)
    for part, counts in resampled_counts(values.shape[1], resamples, seed):
        sums[:, 1:][:, part] = terms @ counts.T
    with np.errstate(invalid="ignore"):
        return sums[: len(values)] / sums[len(values) :]

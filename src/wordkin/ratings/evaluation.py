"""How well scores agree with ratings: correlations, coverage, paired tests and the worst disagreements."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import Any, Literal, NamedTuple, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordkin.conventions import Convention
from wordkin.errors import WordkinError
from wordkin.measures import EMBEDDING, MEASURES
from wordkin.ratings.correlation import PEARSON, SPEARMAN, correlate, interval, p_value, percentiles
from wordkin.ratings.inference import RESAMPLES, Comparison, Unscored, check_settings, with_median
from wordkin.ratings.reading import Ratings, read_judgements
from wordkin.ratings.triplets import TripletEvaluation, Triplets, evaluate_triplets
from wordkin.runtime.files import PathLike
from wordkin.scoring import Lexicon, load
from wordkin.scoring.options import Options, check, lists_options
from wordkin.types import JsonObject, MeasureName

FEWEST_PAIRS = 3

_Measures = MeasureName | Literal["all"] | Iterable[MeasureName] | None


class Disagreement(NamedTuple):
    """A pair that people and a measure rank far apart.

    Attributes:
        left, right: Its terms.
        rating, score: What people gave it, and what the measure did.
        rating_percentile, score_percentile: Its place among the scored pairs by each of those, from 0 to 100.
    """

    left: str
    right: str
    rating: float
    score: float
    rating_percentile: float
    score_percentile: float


@dataclass(frozen=True, eq=False)
class Agreement:
    """One measure on one set.

    Attributes:
        pearson, spearman: The correlations of its scores with the ratings.
        pearson_interval, spearman_interval: Their 95% bootstrap intervals over pairs.
        scored: How many pairs it scored.
        coverage: What share of the pairs that is.
        scores: By pair; NaN where it gave none.
        ratings: The set.
    """

    pearson: float
    pearson_interval: tuple[float, float]
    spearman: float
    spearman_interval: tuple[float, float]
    scored: int
    coverage: float
    scores: NDArray[np.float64] = field(repr=False)
    ratings: Ratings = field(repr=False)

    def worst(self, count: int = 5) -> list[Disagreement]:
        """The scored pairs whose rank is farthest from people's, the farthest first.

        Args:
            count: How many to give.
        """
        defined = ~np.isnan(self.scores)
        rated = self.ratings[defined]
        scores = self.scores[defined]
        numbers = np.column_stack([rated.human, scores, percentiles(rated.human), percentiles(scores)])
        order = np.argsort(-np.abs(numbers[:, 2] - numbers[:, 3]).round(9), kind="stable")[:count]
        return [Disagreement(rated.left[row], rated.right[row], *numbers[row].tolist()) for row in order]


@dataclass(frozen=True, eq=False)
class RatingsEvaluation:
    """Some measures on one set. `evaluation["lin"]` is one measure's `Agreement`.

    Attributes:
        ratings: The set.
        unscored: Whether a pair without a score counted as the `median` score, or was left out (`skip`).
        measures: Each measure's agreement, by its name.
        comparisons: A test of every two measures.
    """

    ratings: Ratings = field(repr=False)
    unscored: Unscored
    measures: dict[str, Agreement]
    comparisons: list[Comparison]

    def __getitem__(self, measure: str) -> Agreement:
        return self.measures[measure]

    def to_dict(self, worst: int = 5) -> JsonObject:
        """What `wordkin evaluate --json` prints for the set.

        Args:
            worst: How many disagreements to list for each measure.
        """
        measures = {
            name: {key: value for key, value in vars(agreement).items() if key not in ("scores", "ratings")}
            | {"worst": [pair._asdict() for pair in agreement.worst(worst)]}
            for name, agreement in self.measures.items()
        }
        return {
            "name": self.ratings.name,
            "pairs": len(self.ratings),
            "texts": self.ratings.texts,
            "column": self.ratings.column,
            "unscored": self.unscored,
            "measures": measures,
            "comparisons": [comparison._asdict() for comparison in self.comparisons],
        }


@overload
def evaluate(
    ratings: Triplets,
    measure: _Measures = ...,
    *,
    lexicon: Lexicon | None = ...,
    unscored: Unscored = ...,
    resamples: int = ...,
    seed: int = ...,
    **options: Unpack[Options],
) -> TripletEvaluation: ...
@overload
def evaluate(
    ratings: Ratings | PathLike,
    measure: _Measures = ...,
    *,
    lexicon: Lexicon | None = ...,
    unscored: Unscored = ...,
    resamples: int = ...,
    seed: int = ...,
    **options: Unpack[Options],
) -> RatingsEvaluation: ...
@lists_options
def evaluate(
    ratings: Ratings | Triplets | PathLike,
    measure: _Measures = None,
    *,
    lexicon: Lexicon | None = None,
    unscored: Unscored = "median",
    resamples: int = RESAMPLES,
    seed: int = 0,
    **options: Unpack[Options],
) -> RatingsEvaluation | TripletEvaluation:
    """Score rated pairs of terms or texts, or odd-one-out triplets, and compare the scores with people's answers.

    Args:
        ratings: A file, the name of one of `SETS`, or what `read_ratings` or `read_triplets` returned. The option
            `pos` also drops the pairs that it tags otherwise.
        measure: One, several or `all`; by default the lexicon's.
        lexicon: By default WordNet 3.0.
        unscored: Count a pair without a score as the measure's `median` score, or `skip` it.
        resamples: Of the bootstrap; 0 gives no intervals or tests.
        seed: Of the bootstrap.

    Returns:
        Each measure's correlations, or for triplets its accuracy, and a test of every two.
    """
    lexicon = lexicon or load()
    checked = check(None, options)
    if not isinstance(ratings, Ratings | Triplets):
        ratings = read_judgements(ratings, is_word=lexicon.__contains__)
    names = measure_names(measure, lexicon, checked.settings.convention)
    score = lexicon.text_similarity if ratings.texts else lexicon.pairs
    if isinstance(ratings, Triplets):
        check_settings(unscored, resamples, seed)
        scores = {name: score(*ratings.pairs(), name, **options) for name in names}
        return evaluate_triplets(ratings, scores, unscored, resamples, seed)
    ratings = ratings.only(checked.pos)
    _check(ratings, unscored, resamples, seed)
    options["lang"] = options.get("lang") or ratings.lang
    scores = {name: score(ratings.left, ratings.right, name, **options) for name in names}
    return evaluate_scores(ratings, scores, unscored=unscored, resamples=resamples, seed=seed)


def evaluate_scores(
    ratings: Ratings,
    scores: Mapping[str, ArrayLike],
    *,
    unscored: Unscored = "median",
    resamples: int = RESAMPLES,
    seed: int = 0,
) -> RatingsEvaluation:
    """`evaluate` for scores from anywhere, such as a word embedding.

    Args:
        ratings: What `read_ratings` returned.
        scores: For each method's name, one number a pair, or NaN.
        unscored: Count a pair without a score as the method's `median` score, or `skip` it.
        resamples: Of the bootstrap; 0 gives no intervals or tests.
        seed: Of the bootstrap.

    Returns:
        Each method's correlations, and a test of every two.
    """
    _check(ratings, unscored, resamples, seed)
    given = {name: np.asarray(values, np.float64) for name, values in scores.items()}
    for name, values in given.items():
        if values.shape != ratings.human.shape or np.isinf(values).any():
            raise WordkinError(f"{name} needs a finite score or NaN for each of the {len(ratings):,} pairs")
    counted = {name: with_median(values) if unscored == "median" else values for name, values in given.items()}

    @cache
    def correlations_on(mask: bytes) -> dict[str, np.ndarray]:
        kept = np.frombuffer(mask, bool)
        complete = {name: values[kept] for name, values in counted.items() if not np.isnan(values[kept]).any()}
        found = correlate(ratings.human[kept], np.array(list(complete.values())), resamples, seed)
        return dict(zip(complete, found, strict=True))

    def scored_by(*names: str) -> np.ndarray:
        return ~np.isnan(sum(counted[name] for name in names))

    def agreement(name: str) -> Agreement:
        found = correlations_on(scored_by(name).tobytes())[name]
        pearson, spearman = ((float(run[0]), interval(run[1:])) for run in found[[PEARSON, SPEARMAN]])
        scored = int(np.count_nonzero(~np.isnan(given[name])))
        return Agreement(*pearson, *spearman, scored, scored / len(ratings), given[name], ratings)

    def comparison(first: str, second: str) -> Comparison:
        kept = scored_by(first, second)
        found = correlations_on(kept.tobytes())
        gap = found[first][SPEARMAN] - found[second][SPEARMAN]
        return Comparison(first, second, int(kept.sum()), float(gap[0]), interval(gap[1:]), p_value(gap[1:]))

    comparisons = [comparison(*two) for two in combinations(given, 2)]
    return RatingsEvaluation(ratings, unscored, {name: agreement(name) for name in given}, comparisons)


def measure_names(measure: str | Iterable[str] | None, lexicon: Lexicon, convention: Convention) -> list[Any]:
    asked = [measure] if isinstance(measure, str) else list(measure or [lexicon.default_measure])
    usable = [name for name, each in MEASURES.items() if not each.obstacle(lexicon.network, convention)]
    usable += [EMBEDDING.name] * lexicon.has_embedding
    return list(dict.fromkeys(name for each in asked for name in (usable if each == "all" else [each])))


def _check(ratings: Ratings, unscored: str, resamples: int, seed: int) -> None:
    check_settings(unscored, resamples, seed)
    if len(ratings) < FEWEST_PAIRS:
        raise WordkinError(f"a correlation needs {FEWEST_PAIRS} pairs or more, and {ratings.name} gives {len(ratings)}")
    if ratings.human.min() == ratings.human.max():
        raise WordkinError(f"every pair of {ratings.name} has the same value in {ratings.column!r}")

"""How well scores agree with ratings: correlations, coverage, paired tests and the worst disagreements."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from numbers import Integral
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike

from wordkin.conventions import Convention
from wordkin.errors import WordkinError
from wordkin.measures import MEASURES
from wordkin.ratings.correlation import PEARSON, SPEARMAN, correlate, interval, p_value, percentiles
from wordkin.ratings.reading import Ratings, read_ratings
from wordkin.runtime.files import PathLike
from wordkin.scoring import Lexicon, load
from wordkin.scoring.options import Keywords, check

UNSCORED = ("median", "skip")
RESAMPLES = 1000
MOST_RESAMPLES = 100_000
FEWEST_PAIRS = 3


class Disagreement(NamedTuple):
    """A pair, and its percentile among the scored pairs as people and as the measure order them."""

    left: str
    right: str
    rating: float
    score: float
    rating_percentile: float
    score_percentile: float


class Comparison(NamedTuple):
    """A paired bootstrap test of the difference between two Spearman correlations."""

    first: str
    second: str
    pairs: int
    difference: float  # the first minus the second
    interval: tuple[float, float]
    p: float


@dataclass(frozen=True, eq=False)
class Agreement:
    """One measure on one set. Intervals are 95% bootstrap intervals over pairs."""

    pearson: float
    pearson_interval: tuple[float, float]
    spearman: float
    spearman_interval: tuple[float, float]
    scored: int
    coverage: float  # the share of pairs that the measure scored
    scores: np.ndarray = field(repr=False)  # by pair; NaN where it gave none
    ratings: Ratings = field(repr=False)

    def worst(self, count: int = 5) -> list[Disagreement]:
        """The scored pairs whose rank is farthest from people's, the farthest first."""
        defined = ~np.isnan(self.scores)
        rated, scores = self.ratings[defined], self.scores[defined]
        numbers = np.column_stack([rated.human, scores, percentiles(rated.human), percentiles(scores)])
        order = np.argsort(-np.abs(numbers[:, 2] - numbers[:, 3]).round(9), kind="stable")[:count]
        return [Disagreement(rated.left[row], rated.right[row], *numbers[row].tolist()) for row in order]


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Some measures on one set. `evaluation["lin"]` is one measure's `Agreement`."""

    ratings: Ratings = field(repr=False)
    unscored: str
    measures: dict[str, Agreement]
    comparisons: list[Comparison]  # of every two measures

    def __getitem__(self, measure: str) -> Agreement:
        return self.measures[measure]

    def to_dict(self, worst: int = 5) -> dict[str, Any]:
        measures = {
            name: {key: value for key, value in vars(agreement).items() if key not in ("scores", "ratings")}
            | {"worst": [pair._asdict() for pair in agreement.worst(worst)]}
            for name, agreement in self.measures.items()
        }
        return {
            "name": self.ratings.name,
            "pairs": len(self.ratings),
            "column": self.ratings.column,
            "unscored": self.unscored,
            "measures": measures,
            "comparisons": [comparison._asdict() for comparison in self.comparisons],
        }


def evaluate(
    ratings: Ratings | PathLike,
    measure: str | Iterable[str] | None = None,
    *,
    lexicon: Lexicon | None = None,
    unscored: str = "median",
    resamples: int = RESAMPLES,
    seed: int = 0,
    **options: Unpack[Keywords],
) -> Evaluation:
    """Score a set of ratings with one measure, several or `"all"`, and compare the scores with the ratings.

    `ratings` is a file, a named set or what `read_ratings` returned. A pair without a score counts as the measure's
    median score, or with `unscored="skip"` is left out. `pos` also drops the pairs that the set tags otherwise.
    """
    lexicon, checked = lexicon or load(), check(None, options)
    if not isinstance(ratings, Ratings):
        ratings = read_ratings(ratings, is_word=lexicon.__contains__)
    ratings = ratings.only(checked.pos)
    _check(ratings, unscored, resamples, seed)
    options["lang"] = options.get("lang") or ratings.lang
    names = _measure_names(measure, lexicon, checked.settings.convention)
    scores = {name: lexicon.pairs(ratings.left, ratings.right, name, **options) for name in names}
    return evaluate_scores(ratings, scores, unscored=unscored, resamples=resamples, seed=seed)


def evaluate_scores(
    ratings: Ratings,
    scores: Mapping[str, ArrayLike],
    *,
    unscored: str = "median",
    resamples: int = RESAMPLES,
    seed: int = 0,
) -> Evaluation:
    """`evaluate` for scores from anywhere: for each name, one number a pair, or NaN."""
    _check(ratings, unscored, resamples, seed)
    given = {name: np.asarray(values, np.float64) for name, values in scores.items()}
    for name, values in given.items():
        if values.shape != ratings.human.shape or np.isinf(values).any():
            raise WordkinError(f"{name} needs a finite score or NaN for each of the {len(ratings):,} pairs")
    counted = {name: _with_median(values) if unscored == "median" else values for name, values in given.items()}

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
    return Evaluation(ratings, unscored, {name: agreement(name) for name in given}, comparisons)


def _with_median(scores: np.ndarray) -> np.ndarray:
    missing = np.isnan(scores)
    return scores if missing.all() else np.where(missing, np.median(scores[~missing]), scores)


def _measure_names(measure: str | Iterable[str] | None, lexicon: Lexicon, convention: Convention) -> list[str]:
    asked = [measure] if isinstance(measure, str) else list(measure or [lexicon.default_measure])
    usable = [name for name, each in MEASURES.items() if not each.obstacle(lexicon.network, convention)]
    return list(dict.fromkeys(name for each in asked for name in (usable if each == "all" else [each])))


def _check(ratings: Ratings, unscored: str, resamples: int, seed: int) -> None:
    if unscored not in UNSCORED:
        raise WordkinError(f"unscored must be {' or '.join(UNSCORED)}, not {unscored!r}")
    if not isinstance(resamples, Integral) or not 0 <= resamples <= MOST_RESAMPLES:
        raise WordkinError(f"resamples must be a whole number from 0 to {MOST_RESAMPLES:,}, not {resamples!r}")
    if not isinstance(seed, Integral) or seed < 0:
        raise WordkinError(f"seed must be a whole number from 0, not {seed!r}")
    if len(ratings) < FEWEST_PAIRS:
        raise WordkinError(f"a correlation needs {FEWEST_PAIRS} pairs or more, and {ratings.name} gives {len(ratings)}")
    if ratings.human.min() == ratings.human.max():
        raise WordkinError(f"every pair of {ratings.name} has the same value in {ratings.column!r}")

"""Compares models' distances among the words with each participant's."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import combinations
from typing import Unpack

import numpy as np

from wordkin.brain.distances import Distances
from wordkin.brain.inference import RESAMPLES, Difference, Estimate, Resampling, find_difference, holm, tested
from wordkin.brain.model.folds import word_pairs
from wordkin.brain.participant import VoxelCount
from wordkin.brain.readers.loading import Paths, load_either
from wordkin.brain.recordings import Recordings
from wordkin.brain.regions import RegionRow, region_rows, regions_as_json
from wordkin.brain.representations.correlation import METHODS, MethodName, correlations, noise_ceiling
from wordkin.brain.representations.matrices import (
    DISTANCES,
    DistanceName,
    Model,
    ModelDistances,
    Models,
    image_distances,
    model_distances,
    pairs_of,
)
from wordkin.brain.spaces.choice import (
    CATEGORY,
    SpaceOptions,
    has_baseline,
    is_category,
    reading_of,
    scoring_of,
    with_keys,
)
from wordkin.brain.words import check_word_count
from wordkin.errors import WordkinError, some, warn
from wordkin.scoring.options import check
from wordkin.tables import unused_name
from wordkin.types import JsonObject


@dataclass(frozen=True, eq=False)
class Correlation:
    """How like the participants' distances one model's are.

    Attributes:
        correlation: The mean over participants.
        interval: Its 95% interval, for other participants and other words.
        p: Two-sided, against 0, and corrected for the number of models by Holm's method.
        participants: Each one's own correlation.
        estimate: The correlation as `value`, with its standard `error` and that error's degrees of `freedom`.
    """

    correlation: float
    interval: tuple[float, float]
    p: float
    participants: dict[str, float]
    estimate: Estimate = field(repr=False)


@dataclass(frozen=True)
class Comparison:
    """What the data are compared with, and how. The whole brain and each region share one."""

    words: list[str]
    models: dict[str, ModelDistances]
    nuisance: dict[str, ModelDistances]
    baseline: str | None
    method: str
    distance: str
    voxels: VoxelCount
    resampling: Resampling
    options: SpaceOptions


class Rsa:
    """What `rsa` found.

    Attributes:
        models: A `Correlation` for each model and the baseline, by name.
        ceiling: The lower and upper bounds of what the true model would reach; None for one participant.
        distances: The participants' own.
        recordings: What those were made from, if they were not given.
        method: The correlation that was used.
        baseline: The name of the model that knows only the categories, if there are any.
        regions: The same analysis in each region, if the recordings have regions.
        comparison: The models' distances, and the other settings.
    """

    def __init__(self, data: Recordings | Distances, comparison: Comparison, quietly: bool = False) -> None:
        self.comparison = comparison
        self.method = comparison.method
        self.baseline = comparison.baseline
        self.recordings = data if isinstance(data, Recordings) else None
        self.distances = _distances_of(data, comparison, quietly)
        words = len(data.words)
        own = np.array(list(map(pairs_of, self.distances.participants.values())))
        # The participants who have a region may all lack a word.
        kept = np.isin(comparison.words, data.words)[word_pairs(len(comparison.words))].all(axis=1)
        models, nuisance = (
            np.reshape([each.pairs[kept] for each in group.values()], (-1, own.shape[1]))
            for group in (comparison.models, comparison.nuisance)
        )
        own[:, np.isnan([*models, *nuisance]).any(axis=0)] = np.nan
        counts = np.vstack([np.ones(words), comparison.resampling.counts(words)])
        found = correlations(own, models, nuisance, self.method, counts, comparison.options.get("threads"))
        self._found = dict(zip(comparison.models, np.moveaxis(found, -1, 0), strict=True))
        self.models = self._correlations()
        self.ceiling = noise_ceiling(own, nuisance, self.method, words) if len(own) > 1 else None
        self.regions: dict[str, Rsa] = {}
        if isinstance(data, Recordings):
            self.regions = {name: Rsa(data.within(name), comparison, quietly=True) for name in data.regions}

    def _correlations(self) -> dict[str, Correlation]:
        people = list(self.distances.participants)
        for name, found in self._found.items():
            if undefined := [person for person, value in zip(people, found[0], strict=True) if np.isnan(value)]:
                left = " once the nuisance models are taken out" * bool(self.comparison.nuisance)
                raise WordkinError(f"the distances of {name}, or of {some(undefined)}, do not vary{left}")
        estimates = list(map(self._estimate, self._found.values()))
        corrected = holm([estimate.p() for estimate in estimates])
        return {
            name: Correlation(each.value, each.interval(1), p, dict(zip(people, found[0].tolist(), strict=True)), each)
            for (name, found), each, p in zip(self._found.items(), estimates, corrected, strict=True)
        }

    def _estimate(self, found: np.ndarray) -> Estimate:
        return Estimate.of(found[0], found[1:], len(self.distances.words))

    def difference(self, first: str, second: str) -> Difference:
        """How far `first` leads `second`: one of `differences`, either way round.

        Args:
            first, second: Names in `models`.
        """
        return find_difference(self.differences(), list(self.models), first, second)

    def differences(self) -> list[Difference]:
        """For every two models, the later against the earlier, and each against the baseline; corrected together."""
        pairs = combinations(sorted(self.models, key=lambda name: name != self.baseline), 2)
        return tested({(b, a): self._estimate(self._found[b] - self._found[a]) for a, b in pairs}, 2)

    def by_region(self) -> list[RegionRow]:
        """Each model's correlation in each region, with its interval and a corrected p against 0."""
        return region_rows(self.regions, self.models)

    def to_dict(self) -> JsonObject:
        """What `--json` prints."""
        fields = "correlation", "interval", "p", "participants"
        regions = regions_as_json(self.by_region(), "correlation")
        return {
            "ceiling": self.ceiling,
            "models": {name: {each: getattr(model, each) for each in fields} for name, model in self.models.items()},
            "differences": list(map(vars, self.differences())),
            "correction": "holm",
            "method": self.method,
            "nuisance": list(self.comparison.nuisance),
            "baseline": self.baseline,
            "regions": {name: regions[name] | {"ceiling": each.ceiling} for name, each in self.regions.items()},
            "gaps": self.recordings.gaps if self.recordings else {},
        }


def rsa(
    data: Recordings | Distances | Paths,
    models: Models,
    *,
    method: MethodName = "rho-a",
    nuisance: Models = (),
    distance: DistanceName = "correlation",
    voxels: VoxelCount = "all",
    resamples: int = RESAMPLES,
    seed: int = 0,
    **options: Unpack[SpaceOptions],
) -> Rsa:
    """Representational similarity analysis: correlate each model's distances among the words with each participant's.

    Args:
        data: From `load_recordings` or `load_distances`, or the files of either.
        models: A model, a list of them, or a mapping from names to them. A model is a measure, which stands for its
            distances among the words; any other feature space; `category`; or a matrix, as a file, `Distances` or an
            array in the order of the data's words.
        method: `rho-a`, which is Spearman's with ties broken at random; `spearman`; or `pearson`.
        nuisance: Models to take out of both sides first, which makes every correlation partial. Ranks then give
            Spearman's.
        distance: Between two images, or two rows of features: `correlation`, `cosine` or `euclidean`.
        voxels: How many of the most stable to use. `all` or None uses all.
        resamples: Of the words, for the intervals and tests.
        seed: Of the resamples.
        options: The scoring options, and the other keywords of `brain.features`.

    Returns:
        Each model's correlation, the noise ceiling, and the tests between models.
    """
    resampling = Resampling(resamples, seed)
    check(None, scoring_of(options))
    for kind, given, known in ("method", method, METHODS), ("distance", distance, DISTANCES):
        if given not in known:
            raise WordkinError(f"unknown {kind} {given!r}: choose from {', '.join(known)}")
    if not isinstance(data, Recordings | Distances):
        data = load_either([source for _, source in with_keys(data)], reading_of(options))
    check_word_count(len(data.words), "RSA")
    asked, taken_out = with_keys(models), with_keys(nuisance)
    if not asked:
        raise WordkinError("name at least one model")
    if has_baseline(data.categories) and not any(is_category(model) for _, model in asked + taken_out):
        asked.append(("", CATEGORY))
    compared, controls = (_named(each, data, distance, options) for each in (asked, taken_out))
    baseline = next((name for name, (_, model) in zip(compared, asked, strict=True) if is_category(model)), None)
    # Random ties would leave a part of a nuisance model in, so a partial correlation of ranks is Spearman's.
    used = "spearman" if controls and method == "rho-a" else method
    return Rsa(data, Comparison(data.words, compared, controls, baseline, used, distance, voxels, resampling, options))


def _named(
    models: list[tuple[str, Model]], data: Recordings | Distances, distance: str, options: SpaceOptions
) -> dict[str, ModelDistances]:
    found: dict[str, ModelDistances] = {}
    for key, model in models:
        each = model_distances(model, data.words, data.categories, distance, options)
        known = each.pairs[~np.isnan(each.pairs)]
        if not len(known) or not np.ptp(known):
            raise WordkinError(f"{each.name} gives every pair of words the same distance, or none")
        if undefined := len(each.pairs) - len(known):
            warn(f"{each.name} has no distance for {undefined:,} of {len(each.pairs):,} pairs: left out for all models")
        found[unused_name(key or each.name, list(found))] = each
    return found


def _distances_of(data: Recordings | Distances, comparison: Comparison, quietly: bool) -> Distances:
    if isinstance(data, Distances):
        return data
    settings = comparison.distance, comparison.voxels, quietly
    matrices = {name: image_distances(person, *settings) for name, person in data.participants.items()}
    return Distances(data.words, matrices, data.categories, data.files)

"""The held-out test of feature spaces and their combinations, and what follows from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Unpack

import numpy as np

from wordkin.brain.combination import Scheme, combined_margins, leaks, named_schemes
from wordkin.brain.inference import RESAMPLES, Difference, Estimate, Resampling, find_difference, tested
from wordkin.brain.model import ceiling
from wordkin.brain.model.folds import accuracies, word_pairs
from wordkin.brain.model.ridge import ModelName, penalty_steps
from wordkin.brain.model.stacking import Evidence, stacked_weights
from wordkin.brain.participant import VoxelCount
from wordkin.brain.recordings import Recordings
from wordkin.brain.regions import RegionRow, region_rows, regions_as_json
from wordkin.brain.scores import Score
from wordkin.brain.spaces.choice import (
    CATEGORY,
    SpaceOptions,
    Spaces,
    category_features,
    has_baseline,
    is_category,
    named_features,
    with_keys,
)
from wordkin.brain.study import HoldOut, Method, Study, each_of
from wordkin.brain.words import check_word_count
from wordkin.errors import WordkinError, some, warn
from wordkin.tables import unused_name
from wordkin.types import JsonObject

FEWEST_PERMUTATIONS = 100  # wherever a chance level must be shown
MOST_PERMUTATIONS = 1_000_000
_SCORE_FIELDS = (
    "accuracy",
    "interval",
    "participants",
    "participant_intervals",
    "chance",
    "p",
    "within_category",
    "within_category_interval",
    "words",
)


@dataclass(frozen=True, eq=False)
class Fold:
    """What was decided for one pair of words, without their images.

    Attributes:
        voxels: The columns of the recordings that were compared.
        penalties: By feature space, the ridge penalty.
        weights: By feature space, its weight under `stacked`.
        predictions: By feature space, the two words x all voxels.
        mean: Of the training images.
    """

    voxels: np.ndarray
    penalties: dict[str, float]
    weights: dict[str, float]
    predictions: dict[str, np.ndarray]
    mean: np.ndarray


@dataclass(frozen=True)
class Plan:
    """The models to be made of a study's spaces, and how their figures are to be judged."""

    spaces: list[str]  # those that were asked for, which come first in the study
    baseline: str | None
    schemes: dict[str, str]
    weight: float
    resampling: Resampling
    permutations: int
    options: SpaceOptions

    @property
    def stacked(self) -> int:
        return len(self.spaces) if "stacked" in self.schemes.values() else 0

    def models(self, study: Study, margins: np.ndarray, evidence: Evidence) -> dict[str, np.ndarray]:
        """The margins of the spaces, their combinations and the baseline."""
        own = dict(zip(study.method.spaces, margins, strict=True))
        members = margins[: len(self.spaces)]
        combined = {name: combined_margins(each, members, evidence, self.weight) for name, each in self.schemes.items()}
        return {name: own[name] for name in self.spaces} | combined | own


class Evaluation:
    """What `evaluate` found.

    Attributes:
        models: A `Score` for each feature space, each combination and the baseline, by name.
        recordings: What they were tested on.
        spaces: The names of the feature spaces.
        schemes: The scheme of each combination, by its name.
        baseline: The name of the model that knows only the categories, if there are any.
        model: `ridge` or `ols`.
        hold_out: `pairs` or `categories`.
        permutations: How many shuffles of the labels were run.
        regions: The same test in each region, without shuffles, if the recordings have regions.
        method, plan: Its other settings.
    """

    def __init__(self, recordings: Recordings, method: Method, plan: Plan, quietly: bool = False) -> None:
        self.recordings = recordings
        self.method = method
        self.plan = plan
        self.spaces = plan.spaces
        self.schemes = plan.schemes
        self.baseline = plan.baseline
        self.model = method.model
        self.hold_out = method.hold_out
        self.permutations = plan.permutations
        self._study = Study(recordings, method, quietly)
        unshuffled = np.arange(len(recordings.words))
        [(self._margins, self._evidence)] = each_of(lambda order: self._study.run(order, plan.stacked), [unshuffled], 1)
        margins = plan.models(self._study, self._margins, self._evidence)
        shuffled = each_of(self._shuffled, range(plan.permutations), self._study.threads_for_shuffles, " shuffles")
        null = np.reshape(shuffled, (-1, len(margins), len(recordings.participants)))
        self.models = {
            name: Score(recordings, margins[name], null[:, row], plan.resampling) for row, name in enumerate(margins)
        }
        self.regions = {
            name: Evaluation(recordings.within(name), method, replace(plan, permutations=0), quietly=True)
            for name in recordings.regions
        }

    def _shuffled(self, index: int) -> np.ndarray:
        order = np.random.default_rng([self.plan.resampling.seed, index]).permutation(len(self.recordings.words))
        margins = self.plan.models(self._study, *self._study.run(order, self.plan.stacked))
        return accuracies(np.array(list(margins.values())))

    @property
    def caveat(self) -> str:
        """What a reader of the figures should know about the voxels, if anything."""
        if self._has_repeats:
            return ""
        return (
            "Without repeated presentations there is no noise ceiling, and voxels cannot be chosen inside each fold. "
            "If they were chosen beforehand on all the words, that flatters every model."
        )

    @cached_property
    def ceiling(self) -> Score | None:
        """Where all have repeats, how well a pair's other presentations match it. A perfect model would do better."""
        if not self._has_repeats:
            return None
        margins = np.full(self._margins.shape[1:], np.nan)
        for row, (name, member) in enumerate(self._study.members.items()):
            margins[row, self._study.cohort_of(name).folds] = ceiling.repeat_margins(member)
        return self._scored(margins)

    def difference(self, first: str, second: str) -> Difference:
        """How far `first` leads `second`: one of `differences`, either way round.

        Args:
            first, second: Names in `models`.
        """
        return find_difference(self.differences(), list(self.models), first, second)

    def differences(self) -> list[Difference]:
        """For every two models, the later against the earlier, and each against the baseline.

        They are corrected in two families: the combinations against their spaces and each other, and all the rest.
        """
        rest, combining, leaking = (dict[tuple[str, str], Estimate]() for _ in range(3))
        for earlier, later in combinations(sorted(self.models, key=lambda name: name != self.baseline), 2):
            family = combining if later in self.schemes and earlier != self.baseline else rest
            family = leaking if {earlier, later} & self._leaking else family
            family[later, earlier] = self.models[later].pair_means.minus(self.models[earlier].pair_means).estimate()
        untested = [replace(each, p=None, uncorrected_p=None) for each in tested(leaking, 1)]
        return [*tested(rest, 1), *tested(combining, 1), *untested]

    def additions(self) -> list[Difference]:
        """What each space adds under `stacked`: all the spaces against all the others, with `first` naming it."""
        family = {}
        for row, space in enumerate(self.spaces[: self.plan.stacked]):
            others = [other for other in range(len(self.spaces)) if other != row]
            without = combined_margins("stacked", self._margins[others], self._evidence.among(others), 0)
            whole = self.models[next(name for name, scheme in self.schemes.items() if scheme == "stacked")]
            names = space, " + ".join(self.spaces[other] for other in others)
            family[names] = whole.pair_means.minus(self._scored(without).pair_means).estimate()
        return tested(family, 1)

    def by_region(self) -> list[RegionRow]:
        """Each model's accuracy in each region, with its interval and a corrected p against 0.5."""
        return region_rows(self.regions, [name for name in self.models if name not in self._leaking])

    def voxel_accuracy(self, space: str, participant: str | None = None) -> np.ndarray:
        """For every voxel, the share of pairs whose two responses there were predicted in the right order.

        Args:
            space: A name in `spaces`, or the baseline.
            participant: Whose, if there are several.
        """
        return self._by_voxel(space, self.recordings.participant(participant).name)[0]

    def voxel_correlation(self, space: str, participant: str | None = None) -> np.ndarray:
        """For every voxel, held-out r: between the predicted and the observed differences of all the pairs.

        Args:
            space: A name in `spaces`, or the baseline.
            participant: Whose, if there are several.
        """
        return self._by_voxel(space, self.recordings.participant(participant).name)[1]

    def voxel_ceiling(self, participant: str | None = None) -> np.ndarray:
        """For every voxel, the r that a perfect model would have, given its noise. NaN without repeats.

        Args:
            participant: Whose, if there are several.
        """
        person = self.recordings.participant(participant)
        if person.usual_trials == 1:
            return np.full(len(person.usable), np.nan)
        return person.spread(ceiling.voxel_ceiling(self._study.members[person.name]))

    def fold(self, first: str, second: str, participant: str | None = None) -> Fold:
        """The fold that holds out two words.

        Args:
            first, second: The words.
            participant: Whose, if there are several.
        """
        person = self.recordings.participant(participant)
        rows = [*map(self.recordings.index, (first, second))]
        if rows[0] == rows[1] or not np.isin(rows, person.seen).all():
            raise WordkinError(f"a fold holds out two different words that {person.name} has images of")
        index = int(np.flatnonzero((word_pairs(len(self.recordings.words)) == sorted(rows)).all(axis=1))[0])
        cohort = self._study.cohort_of(person.name)
        held = cohort.test.fold(self._study.members[person.name], int(np.searchsorted(cohort.folds, index)))
        mean = person.data[:, held.training].mean(axis=(0, 1), dtype=float)
        voxels = np.flatnonzero(person.usable)
        order = np.argsort(rows)
        return Fold(
            voxels if held.voxels is None else voxels[held.voxels],
            dict(zip(self.method.spaces, held.penalties, strict=True)),
            dict(zip(self.spaces, self._weights[:, index].tolist(), strict=True)),
            {
                space: person.spread(mean + predictions[order])
                for space, predictions in zip(self.method.spaces, held.predictions, strict=True)
            },
            person.spread(mean),
        )

    def to_dict(self) -> JsonObject:
        """What `--json` prints."""
        return {
            "models": {name: _fields(score, _SCORE_FIELDS) for name, score in self.models.items()},
            "differences": list(map(vars, self.differences())),
            "additions": list(map(vars, self.additions())),
            "correction": "holm",
            "baseline": self.baseline,
            "ceiling": self.ceiling and _fields(self.ceiling, _SCORE_FIELDS[:3]),
            "regions": regions_as_json(self.by_region(), "accuracy"),
            "gaps": self.recordings.gaps,
        }

    @property
    def _has_repeats(self) -> bool:
        return all(person.usual_trials > 1 for person in self.recordings.participants.values())

    @property
    def _leaking(self) -> set[str]:
        return {name for name, scheme in self.schemes.items() if leaks(scheme)}

    @cached_property
    def _weights(self) -> np.ndarray:
        unshuffled = np.arange(len(self.recordings.words))
        return stacked_weights(
            self._evidence if self.plan.stacked else self._study.run(unshuffled, len(self.spaces))[1]
        )

    def _scored(self, margins: np.ndarray) -> Score:
        return Score(self.recordings, margins, np.empty((0, len(margins))), self.plan.resampling)

    def _by_voxel(self, space: str, participant: str) -> np.ndarray:
        if space not in self.method.spaces:
            raise WordkinError(f"{space!r} is not one of the feature spaces, {some(self.method.spaces, 12)}")
        return self._study.by_voxel(space, participant)


def _fields(score: Score, names: Sequence[str]) -> JsonObject:
    return {name: getattr(score, name) for name in names}


def evaluate(
    recordings: Recordings,
    features: Spaces,
    *,
    combine: Scheme | Sequence[Scheme] | None = None,
    model: ModelName = "ridge",
    voxels: VoxelCount = 500,
    hold_out: HoldOut = "pairs",
    weight: float | None = None,
    resamples: int = RESAMPLES,
    permutations: int = 0,
    seed: int = 0,
    **options: Unpack[SpaceOptions],
) -> Evaluation:
    """For every pair of words, train on the rest and ask which of the two images belongs to which word.

    Args:
        recordings: From `load_recordings`.
        features: A feature space, a list of them, or a mapping from names to them. See `brain.features`. The space
            `category` knows only the recordings' categories; it is tested as the baseline even if not named.
        combine: How several spaces make the model `combined`; by default `stacked`. A list of schemes gives a model
            named after each.
        model: `ridge`, or `ols` for least squares.
        voxels: How many of the most stable to compare, chosen inside each fold. `all` or None uses all.
        hold_out: `pairs`, or `categories` to train without any word of the pair's categories.
        weight: The first space's share under `linear`; by default a half.
        resamples: Of the words, for the intervals and the tests between models.
        permutations: How many shuffles of the labels to run, for `chance` and `p`.
        seed: Of the resamples and shuffles.
        options: The scoring options, and the other keywords of `brain.features`.

    Returns:
        The accuracy of each space and each combination.
    """
    check_word_count(len(recordings.words), "leave-two-out")
    resampling = Resampling(resamples, seed)
    if not 0 <= permutations <= MOST_PERMUTATIONS:
        raise WordkinError(f"permutations must be from 0 to {MOST_PERMUTATIONS:,}")
    penalty_steps(model)
    spaces = named_features(features, recordings.words, options, recordings.categories)
    asked = list(spaces)
    schemes = named_schemes(combine, weight, asked, len(recordings.participants))
    if leaking := list(filter(leaks, schemes.values())):
        permutations = max(permutations, FEWEST_PERMUTATIONS)
        warn(f"{some(leaking)} can see the right answer: read the accuracy against its chance level, not 0.5")
    given = zip(asked, with_keys(features), strict=True)
    baseline = next((name for name, (_, space) in given if is_category(space)), None)
    if baseline is None and has_baseline(recordings.categories):
        baseline = unused_name(CATEGORY, asked)
        spaces[baseline] = category_features(recordings.words, recordings.categories)
    method = Method(spaces, model, voxels, hold_out, options.get("threads"))
    plan = Plan(asked, baseline, schemes, 0.5 if weight is None else weight, resampling, permutations, options)
    return Evaluation(recordings, method, plan)

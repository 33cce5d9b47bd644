"""The leave-two-out test of feature spaces and their combinations, with its permutation tests."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import combinations
from typing import Any, Unpack

import numpy as np

from wordkin.brain.combination import Scheme, check_scheme, combined_margins, leaks, stacked_weights
from wordkin.brain.model.folds import Designs, Fit, Images, centred_mean, outcomes, word_pairs, word_totals
from wordkin.brain.model.ridge import ModelName, penalty_steps
from wordkin.brain.recordings import FEWEST_WORDS, Recordings, VoxelCount
from wordkin.brain.spaces.choice import SpaceOptions, Spaces, checked, named_features
from wordkin.errors import WordkinError, some, warn
from wordkin.runtime.parallel import in_chunks, thread_count
from wordkin.types import JsonObject

MOST_WORDS = 2000
FEWEST_PERMUTATIONS = 100  # wherever a chance level must be shown
MOST_PERMUTATIONS = 1_000_000
_MOST_WORDS_IN_A_SHORT_SHUFFLE = 130


@dataclass(frozen=True, eq=False)
class Score:
    """How one model did.

    Attributes:
        recordings: What it was tested on.
        margins: Participants x pairs of words: the two correlations of the right pairing, less those of the swapped.
        null: Shuffles x participants: its accuracies with shuffled labels.
    """

    recordings: Recordings = field(repr=False)
    margins: np.ndarray = field(repr=False)
    null: np.ndarray = field(repr=False)

    @property
    def accuracy(self) -> float:
        """The share of pairs matched rightly, over all participants. A tie counts as half."""
        return float(outcomes(self.margins).mean())

    @property
    def participants(self) -> dict[str, float]:
        """Each participant's accuracy."""
        return dict(zip(self.recordings.participants, outcomes(self.margins).mean(axis=1).tolist(), strict=True))

    @property
    def words(self) -> dict[str, float]:
        """Accuracy over the pairs that hold each word."""
        words = self.recordings.words
        shares = word_totals(outcomes(self.margins), len(words)).mean(axis=0) / (len(words) - 1)
        return dict(zip(words, shares.tolist(), strict=True))

    @property
    def within_category(self) -> float | None:
        """Accuracy over the pairs whose words share a category, if there are any."""
        categories = np.array(self.recordings.categories or [""] * len(self.recordings.words))
        first, second = categories[word_pairs(len(categories))].T
        alike = (first == second) & (first != "")
        return float(outcomes(self.margins[:, alike]).mean()) if alike.any() else None

    @property
    def chance(self) -> float | None:
        """The mean accuracy with shuffled labels."""
        return float(self.null.mean()) if len(self.null) else None

    @property
    def p(self) -> float | None:
        """How often shuffled labels did as well, if there were any shuffles."""
        return _p_value(self.null.mean(axis=1), self.accuracy)


def _p_value(null: np.ndarray, observed: float) -> float | None:
    """The true labels count as one of the shuffles, so this is never 0."""
    return (1 + int(np.count_nonzero(null >= observed - 1e-12))) / (1 + len(null)) if len(null) else None


@dataclass(frozen=True)
class Difference:
    """A test between two models.

    Attributes:
        first, second: Their names.
        difference: The first's accuracy minus the second's.
        p: Two-sided; None without shuffles.
    """

    first: str
    second: str
    difference: float
    p: float | None


@dataclass(frozen=True, eq=False)
class Fold:
    """What was decided for one pair of words, without their images.

    Attributes:
        voxels: The columns of the recordings that were compared.
        penalties: By feature space, the ridge penalty.
        weights: By feature space, its weight under `stacked`.
        predictions: By feature space, the two words x all voxels.
    """

    voxels: np.ndarray
    penalties: dict[str, float]
    weights: dict[str, float]
    predictions: dict[str, np.ndarray]


class Evaluation:
    """What `evaluate` found.

    Attributes:
        models: A `Score` for each feature space and each combination, by name.
        recordings: What they were tested on.
        spaces: The names of the feature spaces.
        schemes: The scheme of each combination, by its name.
        model: `ridge` or `ols`.
        permutations: How many shuffles of the labels were run.
    """

    def __init__(self, study: _Study, models: dict[str, Score]) -> None:
        self._study = study
        self.models = models
        self.recordings = study.recordings
        self.spaces = list(study.designs)
        self.schemes = study.schemes
        self.model = next(iter(study.designs.values())).model
        self.permutations = len(next(iter(models.values())).null)

    @property
    def caveat(self) -> str:
        """What a reader of the figures should know about the voxels, if anything."""
        if all(len(person.presentations) > 1 for person in self.recordings.participants.values()):
            return ""
        return (
            "Without repeated presentations, voxels cannot be chosen inside each fold. "
            "If they were chosen beforehand on all the words, that flatters every model."
        )

    def difference(self, first: str, second: str) -> Difference:
        """How far `first` leads `second`, and how often shuffled labels part them as far from their chance levels.

        Args:
            first, second: Names in `models`.
        """
        one = self._score(first)
        other = self._score(second)
        lead = one.accuracy - other.accuracy
        null = (one.null - other.null).mean(axis=1)
        centre = null.mean() if len(null) else 0
        return Difference(first, second, lead, _p_value(abs(null - centre), abs(lead - centre)))

    def differences(self) -> list[Difference]:
        """For every two models, the later against the earlier."""
        return [self.difference(later, earlier) for earlier, later in combinations(self.models, 2)]

    def voxel_accuracy(self, space: str, participant: str | None = None) -> np.ndarray:
        """For every voxel, the share of pairs whose two responses there were predicted in the right order.

        Args:
            space: A name in `spaces`.
            participant: Whose, if there are several.
        """
        if space not in self.spaces:
            raise WordkinError(f"{space!r} is not one of the feature spaces, {some(self.spaces, 12)}")
        person = self.recordings.participant(participant)
        centred = centred_mean(person.data)
        images = self._study.images[person.name]
        fits = (Fit(design, images, self._study.threads) for design in self._study.designs[space])
        agreement = reduce(np.add, (fit.voxel_agreement(centred) for fit in fits))
        return person.spread(agreement / len(word_pairs(len(centred))))

    def fold(self, first: str, second: str, participant: str | None = None) -> Fold:
        """The fold that holds out two words.

        Args:
            first, second: The words.
            participant: Whose, if there are several.
        """
        person = self.recordings.participant(participant)
        rows = [*map(self.recordings.index, (first, second))]
        if rows[0] == rows[1]:
            raise WordkinError("a fold holds out two different words")
        index = int(np.flatnonzero((word_pairs(len(self.recordings.words)) == sorted(rows)).all(axis=1))[0])
        images = self._study.images[person.name]
        fits = {space: Fit(designs.of_fold(*rows), images) for space, designs in self._study.designs.items()}
        weights = stacked_weights(np.array([fit.skills[0] for fit in fits.values()]))
        centred = centred_mean(person.data)
        mean = np.delete(person.data, rows, axis=1).mean(axis=(0, 1), dtype=float)
        voxels = np.flatnonzero(person.usable)
        order = np.argsort(rows)
        return Fold(
            voxels[images.selection.of_fold(index)] if images.selects else voxels,
            {space: float(fit.penalties[0]) for space, fit in fits.items()},
            dict(zip(fits, weights.tolist(), strict=True)),
            {space: person.spread(mean + fit.predictions(centred)[order]) for space, fit in fits.items()},
        )

    def to_dict(self) -> JsonObject:
        """What `--json` prints."""
        fields = "accuracy", "participants", "chance", "p", "within_category", "words"
        models = {name: {each: getattr(score, each) for each in fields} for name, score in self.models.items()}
        return {"models": models, "differences": list(map(vars, self.differences()))}

    def _score(self, name: str) -> Score:
        if name not in self.models:
            raise WordkinError(f"there is no model {name!r}, only {some(self.models, 12)}")
        return self.models[name]


@dataclass(frozen=True)
class _Study:
    recordings: Recordings
    designs: dict[str, Designs]
    images: dict[str, Images]
    schemes: dict[str, str]  # by the name of the combination
    weight: float
    threads: int | None

    def margins(self, order: np.ndarray) -> np.ndarray:
        """Models x participants x pairs, with the features of word `order[i]` standing for everyone's image i."""
        margins, skills = np.empty((2, len(self.designs), len(self.images), len(word_pairs(len(order)))))
        for row, designs in enumerate(self.designs.values()):
            for relabelled in (design.relabelled(order) for design in designs):
                for column, images in enumerate(self.images.values()):
                    fit = Fit(relabelled, images, self.threads)
                    margins[row, column, fit.folds] = fit.margins()
                    skills[row, column, fit.folds] = fit.skills
        combined = [combined_margins(scheme, margins, skills, self.weight) for scheme in self.schemes.values()]
        return np.array([*margins, *combined])


def evaluate(
    recordings: Recordings,
    features: Spaces,
    *,
    combine: Scheme | Sequence[Scheme] | None = None,
    model: ModelName = "ridge",
    voxels: VoxelCount = 500,
    weight: float | None = None,
    permutations: int = 0,
    seed: int = 0,
    **options: Unpack[SpaceOptions],
) -> Evaluation:
    """For every pair of words, train on the rest and ask which of the two images belongs to which word.

    Args:
        recordings: From `load_recordings`.
        features: A feature space, a list of them, or a mapping from names to them. See `brain.features`.
        combine: How several spaces make the model `combined`; by default `stacked`. A list of schemes gives a model
            named after each.
        model: `ridge`, or `ols` for least squares.
        voxels: How many of the most stable to compare, chosen inside each fold. `all` or None uses all.
        weight: The first space's share under `linear`; by default a half.
        permutations: How many shuffles of the labels to run, for `chance` and `p`.
        seed: Of the shuffles.
        options: The scoring options, and the other keywords of `brain.features`.

    Returns:
        The accuracy of each space and each combination.
    """
    words = len(recordings.words)
    threads = options.get("threads")
    if not FEWEST_WORDS <= words <= MOST_WORDS:
        raise WordkinError(f"leave-two-out takes {FEWEST_WORDS} to {MOST_WORDS:,} words, not {words:,}")
    if not 0 <= permutations <= MOST_PERMUTATIONS or seed < 0:
        raise WordkinError(f"permutations must be from 0 to {MOST_PERMUTATIONS:,}, and the seed at least 0")
    penalty_steps(model)
    spaces = named_features(features, recordings.words, options)
    schemes = _schemes(combine, weight, list(spaces), len(recordings.participants))
    if leaking := list(filter(leaks, schemes.values())):
        permutations = max(permutations, FEWEST_PERMUTATIONS)
        warn(f"{some(leaking)} can see the right answer: read the accuracy against its chance level, not 0.5")

    counts = [(person, person.voxels_to_choose(voxels)) for person in recordings.participants.values()]
    images = _each(lambda each: Images.of(each[0].data, each[1]), counts, threads, " participants")
    values = [checked(*space) for space in spaces.items()]
    designs = _each(lambda each: Designs(each, model), values, threads, " spaces")
    # Threads take whole shuffles while those are short enough for Ctrl-C to get a turn, and else parts of the folds.
    by_shuffle, by_fold = (threads, 1) if words <= _MOST_WORDS_IN_A_SHORT_SHUFFLE else (1, threads)
    study = _Study(
        recordings,
        dict(zip(spaces, designs, strict=True)),
        dict(zip(recordings.participants, images, strict=True)),
        schemes,
        0.5 if weight is None else weight,
        by_fold,
    )

    def shuffled(index: int) -> np.ndarray:
        return outcomes(study.margins(np.random.default_rng([seed, index]).permutation(words))).mean(axis=2)

    [margins] = _each(study.margins, [np.arange(words)], 1)
    null = np.reshape(_each(shuffled, range(permutations), by_shuffle, " shuffles"), (-1, *margins.shape[:2]))
    names = [*spaces, *schemes]
    return Evaluation(study, {name: Score(recordings, margins[row], null[:, row]) for row, name in enumerate(names)})


def _each(work: Callable[[Any], Any], items: Sequence[Any], threads: int | None, unit: str = "") -> list[Any]:
    """`map` over threads. The matrices are small, so the BLAS library's own threads would only get in the way."""
    if not items:
        return []
    return in_chunks(lambda part: work(items[part.start]), len(items), 1, thread_count(threads), unit, blas=True)


def _schemes(
    combine: str | Sequence[str] | None, weight: float | None, spaces: list[str], participants: int
) -> dict[str, str]:
    if combine is None:
        combine = "stacked" if len(spaces) > 1 else []
    schemes = {"combined": combine} if isinstance(combine, str) else {scheme: scheme for scheme in combine}
    for scheme in schemes.values():
        check_scheme(scheme, len(spaces), participants)
    if clash := schemes.keys() & spaces:
        raise WordkinError(f"the feature space {some(clash)} needs another name than a scheme's")
    if weight is not None and "linear" not in schemes.values():
        raise WordkinError("a weight goes with the combination scheme 'linear'")
    if weight is not None and not 0 <= weight <= 1:
        raise WordkinError(f"the weight must be from 0 to 1, not {weight}")
    return schemes

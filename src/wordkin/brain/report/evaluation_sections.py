"""An evaluation as the sections of a report."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from wordkin.brain.combination import leaks
from wordkin.brain.evaluation import Evaluation
from wordkin.brain.participant import Participant
from wordkin.brain.report import shared_sections as shared
from wordkin.brain.report.page import DIGITS, Bar, Section, counted, p_value, sentences, span

TITLE = "Predicting brain activity from word features"
_CEILING_BINS = 10


def tables(evaluation: Evaluation) -> list[Section]:
    """What the command prints."""
    added = "The accuracy of all the spaces, stacked, less that of the others without this one."
    additions = evaluation.additions()
    return [
        summary(evaluation),
        *shared.differences(
            "Differences", _correction(evaluation), ["model", "against", "lead"], evaluation.differences()
        ),
        *shared.differences(
            "What each space adds",
            sentences(added, shared.holm_text(len(additions))),
            ["space", "beyond", "adds"],
            additions,
        ),
        *shared.regions(evaluation.by_region(), "accuracy", 0.5, evaluation.baseline),
        by_participant(evaluation),
    ]


def summary(evaluation: Evaluation) -> Section:
    models = evaluation.models
    scores = models.values()
    columns: dict[str, list[object]] = {
        "model": list(models),
        "accuracy": [score.accuracy for score in scores],
        "interval": [span(score.interval) for score in scores],
        "within category": [score.within_category for score in scores],
        "its interval": [span(score.within_category_interval) for score in scores],
        "chance": [score.chance for score in scores],
        "p": [p_value(score.p) for score in scores],
    }
    shown = {name: cells for name, cells in columns.items() if cells[0] is not None}
    panels = {"accuracy": {name: Bar(s.accuracy, s.interval, [*s.participants.values()]) for name, s in models.items()}}
    for name, score in models.items():
        if score.within_category is not None and score.within_category_interval:
            bar = Bar(score.within_category, score.within_category_interval)
            panels.setdefault("accuracy within a category", {})[name] = bar
    ceiling = evaluation.ceiling and (evaluation.ceiling.accuracy, 1)
    return Section(
        "Accuracy",
        _method(evaluation),
        list(shown),
        list(zip(*shown.values(), strict=True)),
        lambda pictures: pictures.estimates(panels, 0.5, evaluation.baseline, ceiling),
    )


def _method(evaluation: Evaluation) -> str:
    recordings = evaluation.recordings
    people = len(recordings.participants)
    ceiling = evaluation.ceiling
    return sentences(
        f"Leave-two-out on {len(recordings.words):,} words and {counted(people, 'participant')}, by "
        f"{'ridge regression' if evaluation.model == 'ridge' else 'least squares'}: the share of held-out pairs of "
        "images matched to the right words.",
        "All the words of a pair's categories are held out with it." * (evaluation.hold_out == "categories"),
        shared.resampled(people, evaluation.plan.resampling.resamples),
        *(f"The model '{name}' uses the scheme {scheme}." for name, scheme in evaluation.schemes.items()),
        f"The baseline '{evaluation.baseline}' knows only each word's category." * bool(evaluation.baseline),
        "A paper- scheme sees the right answer, so its chance level is above 0.5."
        * any(map(leaks, evaluation.schemes.values())),
        f"Chance and p come from {evaluation.permutations:,} shuffles of the labels." * bool(evaluation.permutations),
        f"The noise ceiling is at least {ceiling.accuracy:.{DIGITS}f} ({span(ceiling.interval)}), which is how well a "
        "pair's other presentations match it."
        if ceiling
        else evaluation.caveat,
        shared.gaps(recordings),
    )


def _correction(evaluation: Evaluation) -> str:
    if not evaluation.schemes:
        return shared.holm_text(len(evaluation.differences()))
    return (
        "p is two-sided, and corrected by Holm's method in two families: the comparisons of a combination with the "
        "spaces or another combination, and all the rest."
    )


def by_participant(evaluation: Evaluation) -> Section:
    groups: dict[str, dict[str, Bar]] = {}
    for name, score in evaluation.models.items():
        for (person, accuracy), interval in zip(
            score.participants.items(), score.participant_intervals.values(), strict=True
        ):
            groups.setdefault(person, {})[name] = Bar(accuracy, interval)
    return Section(
        "By participant",
        "",
        ["participant", *evaluation.models],
        [(person, *(bar.value for bar in bars.values())) for person, bars in groups.items()],
        lambda pictures: pictures.grouped(
            groups, "accuracy, with its 95% interval over words", 0.5, evaluation.baseline
        ),
    )


def by_word(evaluation: Evaluation) -> Section:
    accuracies = {name: score.words for name, score in evaluation.models.items()}
    last = accuracies[[*evaluation.spaces, *evaluation.schemes][-1]]
    text = "Accuracy over the pairs that hold each word, averaged over participants."
    return itemised(
        "By word", text, "word", sorted(last, key=lambda word: -last[word]), accuracies, evaluation.baseline
    )


def itemised(
    title: str,
    text: str,
    kind: str,
    items: list[str],
    accuracies: Mapping[str, Mapping[str, float]],
    baseline: str | None = None,
) -> Section:
    """A table and a chart of several models' accuracies on words or participants."""
    columns = {name: [values[item] for item in items] for name, values in accuracies.items()}
    rows = list(zip(items, *columns.values(), strict=True))
    return Section(title, text, [kind, *columns], rows, lambda pictures: pictures.by_item(items, columns, baseline))


def by_voxel(evaluation: Evaluation, person: Participant) -> list[Section]:
    """One participant's voxels: against their ceilings if they have repeats, and as slices if they have places."""
    sections = [_against_ceiling(evaluation, person)] if person.usual_trials > 1 else []
    return [*sections, _slices(evaluation, person)] if is_placed(person) else sections


def is_placed(person: Participant) -> bool:
    return person.grid is not None and bool(person.grid.placed[person.usable].any())


def _against_ceiling(evaluation: Evaluation, person: Participant) -> Section:
    ceilings = evaluation.voxel_ceiling(person.name)
    steps = np.minimum(np.floor(ceilings * _CEILING_BINS), _CEILING_BINS - 1)
    bins = [np.flatnonzero(steps == step) for step in np.unique(steps[~np.isnan(steps)])]
    found = {space: evaluation.voxel_correlation(space, person.name) for space in evaluation.method.spaces}
    means = {space: [values[voxels].mean() for voxels in bins] for space, values in found.items()}
    levels = [ceilings[voxels].mean() for voxels in bins]
    return Section(
        f"{person.name}: held-out r by voxel",
        "Voxels are grouped by their noise ceiling: the r that a perfect model would have, judged by their repeats. "
        "That is an estimate, so the highest groups are flattered and the lowest underrated.",
        ["ceiling", "voxels", *means],
        list(zip(levels, map(len, bins), *means.values(), strict=True)),
        lambda pictures: pictures.against_ceiling(levels, means, evaluation.baseline),
    )


def _slices(evaluation: Evaluation, person: Participant) -> Section:
    space = max(evaluation.spaces, key=lambda name: evaluation.models[name].accuracy)
    by_word = evaluation.models[space].words
    seen = [evaluation.recordings.words[row] for row in person.seen]
    worst, *_, best = sorted(seen, key=by_word.__getitem__)
    fold = evaluation.fold(best, worst, person.name)
    observed = person.spread(person.data.mean(axis=0, dtype=float))
    images = {"held-out r": evaluation.voxel_correlation(space, person.name)}
    for word, predicted in zip((best, worst), fold.predictions[space], strict=True):
        images[f"{word}, predicted"] = predicted - fold.mean
        images[f"{word}, observed"] = observed[seen.index(word)] - fold.mean
    text = (
        f"Each voxel's held-out r under {space}, and the words that it predicts best ({best}) and worst ({worst}), "
        "both held out of training. The training images' mean is subtracted. Each row has its own colour scale, as the "
        "test compares patterns and not sizes. The front of the head is at the top, and its left on the left."
    )
    return Section(
        f"{person.name}: predicted and observed", text, draw=lambda pictures: pictures.slices(images, person.grid)
    )

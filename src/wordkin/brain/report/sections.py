"""The report of an evaluation."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from wordkin.brain.combination import leaks
from wordkin.brain.evaluation import FEWEST_PERMUTATIONS, Evaluation
from wordkin.brain.report.page import PValue, Section, write_page
from wordkin.errors import WordkinError
from wordkin.runtime.files import PathLike


def write_report(evaluation: Evaluation, path: PathLike) -> None:
    """Write the tables, charts and brain slices of an evaluation.

    Args:
        evaluation: What `evaluate` returned, with at least 100 permutations.
        path: The HTML file to write, which is self-contained.
    """
    if evaluation.permutations < FEWEST_PERMUTATIONS:
        raise WordkinError(f"a report shows the chance level: evaluate with permutations={FEWEST_PERMUTATIONS} or more")
    sections = [summary(evaluation), by_participant(evaluation), *differences(evaluation), by_word(evaluation)]
    write_page(path, "Predicting brain activity from word features", [*sections, *_slices(evaluation)])


def p_value(p: float | None) -> PValue | None:
    return None if p is None else PValue(p)


def summary(evaluation: Evaluation) -> Section:
    recordings = evaluation.recordings
    models = evaluation.models
    people = len(recordings.participants)
    text = [
        f"Leave-two-out on {len(recordings.words):,} words and {people:,} participant{'s' * (people > 1)}, by "
        f"{'ridge regression' if evaluation.model == 'ridge' else 'least squares'}: the share of held-out pairs of "
        "images matched to the right words.",
        *(f"The model '{name}' uses the scheme {scheme}." for name, scheme in evaluation.schemes.items()),
        "A paper- scheme sees the right answer, so its chance level is above 0.5."
        * any(map(leaks, evaluation.schemes.values())),
        f"Chance and p come from {evaluation.permutations:,} shuffles of the labels." * bool(evaluation.permutations),
        evaluation.caveat,
    ]
    columns: dict[str, list[object]] = {
        "model": list(models),
        "accuracy": [score.accuracy for score in models.values()],
        "within category": [score.within_category for score in models.values()],
        "chance": [score.chance for score in models.values()],
        "p": [p_value(score.p) for score in models.values()],
    }
    shown = {name: cells for name, cells in columns.items() if cells[0] is not None}
    return Section(
        "Accuracy",
        " ".join(filter(None, text)),
        list(shown),
        list(zip(*shown.values(), strict=True)),
        lambda pictures: pictures.against_null(
            {name: score.accuracy for name, score in models.items()},
            [score.null.mean(axis=1) for score in models.values()],
        ),
    )


def differences(evaluation: Evaluation) -> list[Section]:
    rows = [(each.first, each.second, each.difference, p_value(each.p)) for each in evaluation.differences()]
    text = "p is how often shuffled labels part the two models as far, in either direction."
    wanted = rows and evaluation.permutations
    return [Section("Differences", text, ["model", "against", "lead", "p"], rows)] if wanted else []


def by_participant(evaluation: Evaluation) -> Section:
    accuracies = {name: score.participants for name, score in evaluation.models.items()}
    return itemised("By participant", "", "participant", list(evaluation.recordings.participants), accuracies)


def by_word(evaluation: Evaluation) -> Section:
    accuracies = {name: score.words for name, score in evaluation.models.items()}
    last = list(accuracies.values())[-1]
    text = "Accuracy over the pairs that hold each word, averaged over participants."
    return itemised("By word", text, "word", sorted(last, key=lambda word: -last[word]), accuracies)


def itemised(
    title: str, text: str, kind: str, items: list[str], accuracies: Mapping[str, Mapping[str, float]]
) -> Section:
    """A table and a chart of several models' accuracies on words or participants."""
    columns = {name: [values[item] for item in items] for name, values in accuracies.items()}
    rows = list(zip(items, *columns.values(), strict=True))
    return Section(title, text, [kind, *columns], rows, lambda pictures: pictures.by_item(items, columns))


def _slices(evaluation: Evaluation) -> list[Section]:
    people = evaluation.recordings.participants.values()
    person = next((each for each in people if each.grid and each.grid.placed.any()), None)
    if person is None:
        return []
    space = max(evaluation.spaces, key=lambda name: evaluation.models[name].accuracy)
    by_word = evaluation.models[space].words
    worst, *_, best = sorted(by_word, key=by_word.__getitem__)
    rows = [evaluation.recordings.index(word) for word in (best, worst)]
    observed = person.spread(person.data.mean(axis=0, dtype=float))
    mean = np.delete(observed, rows, axis=0).mean(axis=0)
    images: dict[str, np.ndarray] = {}
    predictions = evaluation.fold(best, worst, person.name).predictions[space]
    for word, row, predicted in zip((best, worst), rows, predictions, strict=True):
        images |= {f"{word}, predicted": predicted - mean, f"{word}, observed": observed[row] - mean}
    text = (
        f"Participant {person.name}, for the words that {space} predicts best ({best}) and worst ({worst}), both held "
        "out of training. The training images' mean is subtracted. Each row has its own colour scale, because the "
        "test compares patterns and not sizes. The front of the head is at the top, and its left on the left."
    )
    return [Section("Predicted and observed", text, draw=lambda pictures: pictures.slices(images, person.grid))]

"""A representational similarity analysis as the sections of a report."""

import numpy as np

from wordkin.brain.distances import known_mean, square_matrix
from wordkin.brain.report import shared_sections as shared
from wordkin.brain.report.page import Bar, Section, counted, p_value, sentences, span
from wordkin.brain.representations.analysis import Rsa
from wordkin.brain.representations.matrices import pairs_of
from wordkin.errors import some

TITLE = "Representational similarity analysis"
_METHODS = {"rho-a": "rho-a", "spearman": "Spearman's rho", "pearson": "Pearson's r"}
_MOST_WORDS_NAMED = 110


def tables(result: Rsa) -> list[Section]:
    """What the command prints."""
    found = result.differences()
    people = [
        (name, *(each.participants[name] for each in result.models.values())) for name in result.distances.participants
    ]
    return [
        _summary(result),
        *shared.differences("Differences", shared.holm_text(len(found)), ["model", "against", "lead"], found),
        *shared.regions(result.by_region(), "correlation", 0, result.baseline),
        Section("By participant", "", ["participant", *result.models], people),
    ]


def _summary(result: Rsa) -> Section:
    comparison = result.comparison
    people = len(result.distances.participants)
    figure = "partial " * bool(comparison.nuisance) + _METHODS[result.method]
    text = sentences(
        f"Each model's distances among {len(result.distances.words):,} words against a participant's, by {figure}, "
        f"for {counted(people, 'participant')}.",
        f"Both are first cleared of {some(comparison.nuisance, 12)}." * bool(comparison.nuisance),
        f"The images are compared by {comparison.distance} distance." * bool(result.recordings),
        shared.resampled(people, comparison.resampling.resamples),
        "Against 0,",
        shared.holm_text(len(result.models)),
        f"The noise ceiling is {span(result.ceiling)}: a participant against the mean of the others, and of all."
        if result.ceiling
        else "One participant gives no noise ceiling.",
        shared.gaps(result.recordings),
    )
    bars = {name: Bar(m.correlation, m.interval, [*m.participants.values()]) for name, m in result.models.items()}
    return Section(
        "Correlation",
        text,
        ["model", "correlation", "interval", "p", "distances"],
        [
            (name, each.correlation, span(each.interval), p_value(each.p), comparison.models[name].kind)
            for name, each in result.models.items()
        ],
        lambda pictures: pictures.estimates({figure: bars}, 0, result.baseline, result.ceiling),
    )


def matrices(result: Rsa) -> Section:
    words = result.distances.words
    categories = result.distances.categories
    own = known_mean(np.array([_percentiles(pairs_of(each)) for each in result.distances.participants.values()]))
    vectors = {"the participants' mean": own} | {name: each.pairs for name, each in result.comparison.models.items()}
    vectors |= {f"{name} (nuisance)": each.pairs for name, each in result.comparison.nuisance.items()}
    groups = np.array([categories.index(each) for each in categories] if categories else [0] * len(words))
    order = np.argsort(groups, kind="stable")
    ticks: dict[float, str] = {}
    if len(words) <= _MOST_WORDS_NAMED:
        ticks = {place: words[row] for place, row in enumerate(order)}
    elif categories:
        ticks = {np.flatnonzero(groups[order] == first).mean(): categories[first] for first in np.unique(groups)}
    shown = {
        name: square_matrix(_percentiles(pairs), len(words))[np.ix_(order, order)] for name, pairs in vectors.items()
    }
    text = f"Each as percentiles, so that dark is close. The words are {'by category' if categories else 'as given'}."
    return Section("The distances", text, draw=lambda pictures: pictures.matrices(shown, ticks))


def _percentiles(pairs: np.ndarray) -> np.ndarray:
    from scipy.stats import rankdata

    return 100 * rankdata(pairs, nan_policy="omit") / np.count_nonzero(~np.isnan(pairs))

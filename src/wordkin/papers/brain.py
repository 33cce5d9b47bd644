"""Reruns Jelodar, Alizadeh and Khadivi 2010, from WordNet and the recordings, beside the figures that it printed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from wordkin.brain import SCHEMES, Evaluation, Features, Recordings, Score, evaluate, features
from wordkin.brain.combination import combined_margins
from wordkin.brain.evaluation import FEWEST_PERMUTATIONS
from wordkin.brain.model.folds import accuracies, outcomes
from wordkin.brain.participant import VoxelCount
from wordkin.brain.readers.mitchell import VERBS
from wordkin.brain.report.evaluation_sections import itemised
from wordkin.brain.report.page import Section, p_value, span
from wordkin.brain.spaces.choice import Space, SpaceOptions
from wordkin.network.relations import Relation
from wordkin.network.source import NOUN, VERB
from wordkin.papers import brain_printed as printed
from wordkin.scoring import load
from wordkin.vectorspace.rows import unit_rows

TITLE = "WordNet based features for predicting brain activity: a reproduction"
BASELINE = "verb25"
BLEND = "lin+lesk"
HEADLINE = "paper-weighted-vote"
UNION = "union of verb25 and lin+lesk"
REMEDY = "lin+lesk, noun anchors"


def reproduce(
    recordings: Recordings,
    verb25: Space = "verb25",
    *,
    voxels: VoxelCount = 500,
    permutations: int = FEWEST_PERMUTATIONS,
    seed: int = 0,
    **options: Unpack[SpaceOptions],
) -> dict[str, Section]:
    """The paper's Tables 2 to 5 and Figures 2 to 4, and what it left out."""
    recordings = _as_in_the_paper(recordings)
    words = recordings.words
    anchors = noun_anchors()
    spaces = {BASELINE: features(verb25, words, **options)}
    spaces |= {name: features(name, words, convention="perl") for name in printed.SPACES if name != BASELINE}
    spaces[UNION] = Features(UNION, words, np.hstack([spaces[BASELINE].values, spaces[BLEND].values]))
    spaces[REMEDY] = features(BLEND, words, convention="perl", anchors=[f"{noun}#n" for noun in anchors])
    settings: dict[str, Any] = {"model": "ols", "voxels": voxels, "threads": options.get("threads")}
    two = {name: spaces[name] for name in (BASELINE, BLEND)}
    both = evaluate(
        recordings, two, combine=SCHEMES, weight=printed.WEIGHT, permutations=permutations, seed=seed, **settings
    )
    alone = evaluate(recordings, spaces, combine=[], **settings).models
    return {
        "table2": _correlations(spaces),
        "table3": _accuracies(
            "Table 3: feature spaces",
            "Least squares, leaving two words out. The paper's recordings were prepared differently, so compare the "
            f"order of the rows, not their level. {both.caveat} The authors' vector features could not be matched.",
            {name: alone[name] for name in printed.SPACES},
            printed.SPACES,
        ),
        "table4": _accuracies(
            "Table 4: combining verb25 and lin+lesk",
            f"The weight {printed.WEIGHT} of linear was tuned by the paper on its test pairs. The rows without a "
            "printed figure are wordkin's own schemes.",
            {name: both.models[name] for name in [*printed.SCHEMES, *SCHEMES]},
            printed.SCHEMES,
        ),
        "chance": _chance(both),
        "table5": _t_tests(both),
        "figure2": _weights(both),
        "figure3": _improvement(both),
        "figure4": _concepts(both),
        "further": Section(
            "The union of features, and the paper's untried remedy",
            "The paper blames its weak measures on comparing nouns with verbs, and suggests anchors of the nouns' own "
            "part of speech. Here each verb gives way to the commonest noun that WordNet derives from it, if any: "
            f"{', '.join(anchors)}.",
            ["features", "computed", "paper"],
            [
                (UNION, alone[UNION].accuracy, printed.UNION),
                (BLEND, alone[BLEND].accuracy, printed.SPACES[BLEND][-1]),
                (REMEDY, alone[REMEDY].accuracy, None),
            ],
        ),
    }


def _as_in_the_paper(recordings: Recordings) -> Recordings:
    """The paper has no category baseline and no regions."""
    people = {name: replace(person, regions=None) for name, person in recordings.participants.items()}
    return replace(recordings, participants=people, categories=None)


def noun_anchors() -> list[str]:
    network = load().network
    words = network.words.tolist()
    links = network.relations.links([Relation.DERIVATION])
    wanted = (network.pos[links.source] == VERB) & (network.pos[links.target] == NOUN) & (links.source_sense >= 0)
    derived: dict[str, list[int]] = {}
    for verb, noun in zip(links.source_sense[wanted], links.target_sense[wanted], strict=True):
        derived.setdefault(words[verb], []).append(noun)
    # The verb's own spelling is the last resort, since the paper already used its noun senses.
    best = (max(derived[v], key=lambda noun: (words[noun] != v, network.count[noun])) for v in VERBS if v in derived)
    return [words[noun] for noun in best]


def _correlations(spaces: Mapping[str, Features]) -> Section:
    rows = {name: unit_rows(each.values - each.values.mean(axis=1, keepdims=True)) for name, each in spaces.items()}
    return Section(
        "Table 2: correlations between measures",
        "The correlation of a noun's two rows of features, averaged over the nouns, with 0 where a row is empty.",
        ["first", "second", "computed", "paper"],
        [(a, b, np.sum(rows[a] * rows[b], axis=1).mean(), paper) for (a, b), paper in printed.CORRELATIONS.items()],
    )


def _printed(row: Sequence[float]) -> dict[str, float]:
    return dict(zip(printed.COLUMNS, row, strict=False))


def _accuracies(title: str, text: str, scores: Mapping[str, Score], paper: Mapping[str, Sequence[float]]) -> Section:
    columns = [*next(iter(scores.values())).participants, "mean"]
    rows: list[list[object]] = []
    for name, score in scores.items():
        rows.append(
            [name, "unmatched" if name == "vector" else "computed", *score.participants.values(), score.accuracy]
        )
        if name in paper:
            rows.append([name, "paper", *map(_printed(paper[name]).get, columns)])
    return Section(title, text, ["model", "source", *columns], rows)


def _chance(both: Evaluation) -> Section:
    scores = both.models
    return Section(
        "Chance levels",
        f"Accuracy over {both.permutations:,} shuffles of the labels. In the paper's votes the other participants "
        "choose by a margin whose sign is the right answer, so these score well above 0.5 on meaningless labels.",
        ["model", "accuracy", "chance", "above chance", "p"],
        [(name, s.accuracy, s.chance, s.accuracy - s.null.mean(), p_value(s.p)) for name, s in scores.items()],
        lambda pictures: pictures.against_null(
            {name: score.accuracy for name, score in scores.items()}, [s.null.mean(axis=1) for s in scores.values()]
        ),
    )


def t_test(better: np.ndarray, baseline: np.ndarray) -> float:
    """The paper's one-tailed two-sample test, from two models' margins."""
    from scipy.stats import ttest_ind_from_stats

    samples = [
        (each.mean(), each.std(ddof=1), each.size) for each in (outcomes(m[~np.isnan(m)]) for m in (better, baseline))
    ]
    return float(ttest_ind_from_stats(*samples[0], *samples[1], alternative="greater").pvalue)


def _t_tests(both: Evaluation) -> Section:
    voting = both.models[HEADLINE].margins
    baseline = both.models[BASELINE].margins
    paper = _printed(printed.P_VALUES)
    fair = both.difference(HEADLINE.removeprefix("paper-"), BASELINE)
    rows = [
        (name, p_value(t_test(voting[row], baseline[row])), p_value(paper.get(name)))
        for row, name in enumerate(both.recordings.participants)
    ]
    return Section(
        "Table 5: t-tests of paper-weighted-vote against verb25",
        "The pairs share nouns and the vote leaks, so these overstate significance. Without the leak the vote leads by "
        f"{fair.difference:.3f} ({span(fair.interval)}), and resampling participants and words gives p = "
        f"{p_value(fair.uncorrected_p)}.",
        ["participant", "computed", "paper"],
        [*rows, ("pooled", p_value(t_test(voting, baseline)), "almost 0")],
    )


def _weights(both: Evaluation) -> Section:
    margins = np.array([both.models[name].margins for name in (BASELINE, BLEND)])
    weights = np.arange(101) / 100
    found = [accuracies(combined_margins("linear", margins, None, weight)).mean() for weight in weights]
    paper = {
        0: printed.SPACES[BLEND][-1],
        printed.WEIGHT: printed.SCHEMES["linear"][-1],
        1: printed.SPACES[BASELINE][-1],
    }
    best = int(np.argmax(found))
    shown = sorted({*range(0, 101, 10), round(100 * printed.WEIGHT), best})
    return Section(
        "Figure 2: accuracy by the weight of verb25",
        f"The best weight here is {weights[best]}, and the paper's {printed.WEIGHT}. Both are found on the test pairs.",
        ["weight", "computed", "paper"],
        [(weights[row], found[row], paper.get(weights[row])) for row in shown],
        lambda pictures: pictures.curve(weights, found, "weight of verb25", paper),
    )


def _improvement(both: Evaluation) -> Section:
    scores = {name: both.models[name].participants for name in (BASELINE, "linear")}
    people = [name for name in both.recordings.participants if name in ("P1", "P5")]
    if people:
        scores["verb25, paper"] = _printed(printed.SPACES[BASELINE])
        scores["linear, paper"] = _printed(printed.SCHEMES["linear"])
    title = "Figure 3: the linear combination against verb25"
    return itemised(title, "", "participant", people or list(both.recordings.participants), scores)


def _concepts(both: Evaluation) -> Section:
    scores = {name: both.models[name].words for name in (BASELINE, BLEND, "linear")}
    text = "The paper prints no numbers for this figure. It notes that WordNet helps with ambiguous nouns such as saw."
    return itemised("Figure 4: accuracy by word", text, "word", both.recordings.words, scores)

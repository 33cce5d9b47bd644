"""Intervals and tests, by hand and by simulation. `benchmarks/brain_inference.py` simulates at greater length."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from tests.brain.oracle import simulated
from wordkin import WordkinError, WordkinWarning, brain
from wordkin.brain.inference import Estimate, PairMeans, Resampling, holm

WORDS = [f"w{number}" for number in range(60)]


def evaluated(study, people, names, **settings):
    arrays, spaces = simulated(study, people, voxels=100)
    chosen = [brain.Features(name, WORDS, spaces[name]) for name in names]
    recordings = brain.Recordings.from_arrays(WORDS, arrays)
    return brain.evaluate(recordings, chosen, voxels="all", threads=1, **{"resamples": 200} | settings)


def test_holm_by_hand():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_a_resample_is_the_mean_over_pairs_of_different_drawn_words():
    pairs = list(combinations(range(7), 2))
    values = np.random.default_rng(0).random((2, 21))
    values[1, :6] = np.nan
    found = PairMeans.of(values, 7, Resampling(10, 3)).resampled
    for counts, means in zip(Resampling(10, 3).counts(7), found, strict=True):
        drawn = [
            pairs.index(pair) for pair in combinations(np.repeat(range(7), counts.astype(int)), 2) if pair in pairs
        ]
        assert means == pytest.approx(np.nanmean(values[:, drawn], axis=1), abs=1e-6)


def test_where_only_participants_differ_it_is_students_test():
    own = np.array([0.1, 0.3, 0.2, 0.5])
    estimate, student = Estimate.of(own, np.tile(own, (50, 1)), 60), stats.ttest_1samp(own, 0)
    assert (estimate.p(), *estimate.interval(1)) == pytest.approx((student.pvalue, *student.confidence_interval()))


def test_a_shares_interval_is_wilsons():
    wilson = stats.binomtest(24, 30).proportion_ci(method="wilson")
    assert Estimate(0.8, (0.8 * 0.2 / 30) ** 0.5, 1e9).as_share(60).interval() == pytest.approx(wilson)
    assert Estimate(1, 0, 1e9).as_share(30).interval() == pytest.approx(
        stats.binomtest(30, 30).proportion_ci(method="wilson")
    )


def test_a_true_lead_is_found_and_equal_models_are_not_parted():
    results = [evaluated(seed, 9, ["true", "copy1", "copy2"], combine=[]) for seed in range(20)]
    assert np.mean([result.difference("true", "copy1").p < 0.05 for result in results]) >= 0.8
    assert np.mean([result.difference("copy1", "copy2").uncorrected_p < 0.05 for result in results]) <= 0.05


def test_one_participant_and_useless_models_raise_few_false_alarms():
    """The hardest case: resampling the margins alone raises about 15%."""
    results = [evaluated(seed, 1, ["useless1", "useless2"], combine=[]) for seed in range(100)]
    assert np.mean([result.differences()[0].p < 0.05 for result in results]) <= 0.05
    intervals = np.array([score.interval for result in results for score in result.models.values()])
    assert np.mean((intervals[:, 0] > 0.5) | (intervals[:, 1] < 0.5)) <= 0.05


def test_differences_are_corrected_in_two_families_and_turn_round():
    result = evaluated(0, 3, ["true", "copy1", "poor1"])
    found = result.differences()
    for family in found[:3], found[3:]:
        assert [each.p for each in family] == holm([each.uncorrected_p for each in family])
    assert [each.first for each in found[3:]] == ["combined"] * 3
    lead, lag = result.difference("true", "poor1"), result.difference("poor1", "true")
    assert lead.difference == pytest.approx(result.models["true"].accuracy - result.models["poor1"].accuracy)
    assert 0 < lead.interval[0] < lead.difference < lead.interval[1]
    assert (lag.difference, lag.interval[0], lag.p) == (-lead.difference, -lead.interval[1], lead.p)
    assert evaluated(0, 3, ["true"]).models["true"].interval == result.models["true"].interval
    assert evaluated(0, 3, ["true"], seed=1).models["true"].interval != result.models["true"].interval
    with pytest.raises(WordkinError, match="no model 'best'"):
        result.difference("best", "true")


def test_a_scheme_that_sees_the_answer_is_not_tested_against_others(study):
    with pytest.warns(WordkinWarning, match="can see the right answer"):
        result = brain.evaluate(study.recordings, [study.true, study.other], combine="paper-binary-vote", voxels=None)
    assert result.difference("combined", "true").p is None
    assert result.difference("other", "true").p < 0.05


@pytest.mark.parametrize("others", [["copy1"], ["poor1"], ["useless1"], ["copy1", "poor1", "poor2", "useless1"]])
def test_stacking_keeps_up_with_its_best_member(others):
    models = evaluated(1, 9, ["true", *others]).models
    assert models["combined"].accuracy >= models["true"].accuracy - 0.005


def test_a_space_adds_only_what_the_others_lack():
    arrays, values = simulated(2, 5, voxels=100)
    parts = {"first": values["true"][:, :4], "second": values["true"][:, 4:], "useless": values["useless1"]}
    spaces = [brain.Features(name, WORDS, each) for name, each in parts.items()]
    recordings = brain.Recordings.from_arrays(WORDS, arrays)
    whole, without = (brain.evaluate(recordings, each, voxels=None) for each in (spaces, spaces[1:]))
    first, second, useless = whole.additions()
    assert (first.first, first.second) == ("first", "second + useless")
    assert first.difference == pytest.approx(whole.models["combined"].accuracy - without.models["combined"].accuracy)
    assert max(first.p, second.p) < 0.05 < useless.p

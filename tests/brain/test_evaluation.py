from functools import partial
from itertools import combinations

import numpy as np
import pytest

from wordkin import WordkinError, WordkinWarning, brain
from wordkin.brain.combination import combined_margins
from wordkin.tables import write_table


def test_accuracies_by_participant_word_and_category():
    words = list("abcde")
    images = np.random.default_rng(0).normal(size=(5, 4))
    recordings = brain.Recordings.from_arrays(words, {"P": images, "Q": images}, list("xxxyz"))
    #           ab  ac ad ae bc bd be cd ce de
    margins = [[-1, 0, 1, 1, 1, 1, 1, 1, 1, -1], [1] * 10]
    score = brain.Score(recordings, np.array(margins), np.array([[0.4, 0.6], [0.875, 0.875], [0.9, 1.0]]))
    assert (score.accuracy, score.participants) == (0.875, {"P": 0.75, "Q": 1})
    assert score.words == {"a": 6.5 / 8, "b": 7 / 8, "c": 7.5 / 8, "d": 7 / 8, "e": 7 / 8}
    assert score.within_category == 4.5 / 6
    assert (score.chance, score.p) == pytest.approx((0.775, 3 / 4))


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        ("linear", [0.25 * 1 - 0.75 * 2, 0.25 * 3 + 0.75 * 1, -0.25 * 4 + 0.75 * 2]),
        # The participants' signed votes are for the first, first and second; by size, the second, first and first.
        ("paper-binary-vote", [1, 3, -4]),
        ("paper-weighted-vote", [-0.5, 2, -4]),
        ("binary-vote", [1, 3, -4]),
        ("weighted-vote", [1, 2, -1]),
    ],
)
def test_schemes_by_hand(scheme, expected):
    margins = np.array([[1.0, 3, -4], [-2, 1, 2]])[:, :, None]
    assert combined_margins(scheme, margins, None, 0.25)[:, 0] == pytest.approx(expected)


def test_concept_weights_by_the_pairs_that_hold_neither_word():
    pairs = list(combinations(range(7), 2))
    margins = np.random.default_rng(0).normal(0.5, size=(2, 1, len(pairs)))
    for fold, combined in enumerate(combined_margins("concept", margins, None, 0)[0]):
        accuracies = (margins[:, 0, [not {*pair} & {*pairs[fold]} for pair in pairs]] > 0).mean(axis=1)
        assert combined == pytest.approx(accuracies @ margins[:, 0, fold] / accuracies.sum())


def test_stacking_prefers_the_true_space_and_permutations_tell_them_apart(study):
    third = brain.Features("third", study.words, np.random.default_rng(5).normal(size=(15, 6)))
    result = brain.evaluate(study.recordings, [study.true, study.other, third], voxels=20, permutations=49)
    assert list(result.models) == ["true", "other", "third", "combined"]
    assert result.fold("dog", "barn", "P1").weights["true"] > 0.5
    assert min(result.models["true"].accuracy, result.models["combined"].accuracy) > 0.9
    assert result.models["true"].p == 1 / 50 < 0.1 < result.models["other"].p
    again = brain.evaluate(study.recordings, study.true, voxels=20, permutations=49, threads=1)
    np.testing.assert_array_equal(again.models["true"].null, result.models["true"].null)


@pytest.mark.parametrize(
    ("spaces", "settings", "message"),
    [
        (2, {"combine": "binary-vote"}, "only one participant"),
        (2, {"combine": "paper-weighted-vote"}, "only one participant"),
        (3, {"combine": "linear"}, "exactly two"),
        (1, {"combine": "stacked"}, "only one is given"),
        (2, {"combine": "best"}, "unknown combination scheme"),
        (2, {"weight": 0.3}, "goes with the combination scheme 'linear'"),
        (2, {"combine": "linear", "weight": float("nan")}, "from 0 to 1"),
        (1, {"model": "svm"}, "unknown model"),
        (1, {"voxels": "most"}, "unless it is 'all', must be a whole number"),
        (1, {"voxels": 2}, "at least 3 voxels"),
        (1, {"resamples": 0}, "resamples must be"),
        (1, {"seed": -1}, "the seed must be"),
        (1, {"hold_out": "runs"}, "hold out pairs or categories"),
        (1, {"hold_out": "categories"}, "needs one for every word"),
        (1, {"permutations": -1}, "permutations must be"),
        (1, {"permutation": 10}, "unknown option 'permutation'"),
        (0, {}, "at least one feature space"),
    ],
)
def test_refusals(study, spaces, settings, message):
    alone = brain.Recordings.from_arrays(study.words, {"P": study.arrays["P1"]})
    with pytest.raises(WordkinError, match=message):
        brain.evaluate(alone, [study.true] * spaces, **{"voxels": 20} | settings)


@pytest.mark.parametrize("count", [4, 2001])
def test_too_few_or_too_many_words(count):
    recordings = brain.Recordings.from_arrays(range(count), {"P": np.arange(3 * count).reshape(-1, 3)})
    with pytest.raises(WordkinError, match="5 to 2,000 words"):
        brain.evaluate(recordings, "wordnet")


def test_voxels_that_cannot_be_chosen_are_all_used_with_a_notice(study):
    everything = brain.evaluate(study.recordings, study.true, voxels="all").models["true"].margins
    with pytest.warns(WordkinWarning, match="120 usable voxels, fewer than the 500"):
        np.testing.assert_allclose(brain.evaluate(study.recordings, study.true).models["true"].margins, everything)
    means = brain.Recordings.from_arrays(study.words, {name: each.mean(axis=0) for name, each in study.arrays.items()})
    with pytest.warns(WordkinWarning, match="no repeated presentations"):
        result = brain.evaluate(means, study.true, voxels=20)
    np.testing.assert_allclose(result.models["true"].margins, everything)
    assert "flatters" in result.caveat


def test_bad_voxels_are_left_out_by_name_and_keep_their_columns(study):
    data = np.insert(study.arrays["P1"], [0, 0, 0], 1.0, axis=2)
    data[1, 4, 0], data[0, 0, 1] = np.nan, np.inf
    with pytest.warns(WordkinWarning) as notices:
        recordings = brain.Recordings.from_arrays(study.words, {"P1": data})
    assert [str(each.message) for each in notices] == [
        "P1: left out 2 of 123 voxels as NaN or infinite",
        "P1: left out 1 of 123 voxels as constant",
    ]
    dirty, clean = (brain.evaluate(each, study.true, voxels=20) for each in (recordings, study.recordings))
    np.testing.assert_allclose(dirty.models["true"].margins[0], clean.models["true"].margins[0])
    np.testing.assert_array_equal(dirty.fold("dog", "cat").voxels, clean.fold("dog", "cat", "P1").voxels + 3)
    assert np.isnan(dirty.voxel_accuracy("true")).tolist() == [True] * 3 + [False] * 120


def test_a_prediction_is_the_encoders_and_ignores_the_words_own_images(study):
    images = study.arrays["P1"].mean(axis=0)
    expected = brain.Encoder().fit(study.true.values[1:], images[1:]).predict(study.true.values[:1])
    with pytest.warns(WordkinWarning, match="left the images of 'dog' out"):
        prediction = brain.predict(study.recordings, study.true, "Dog", participant="P1", voxels=None)
    np.testing.assert_allclose(prediction.images, expected)


@pytest.mark.filterwarnings("ignore:averaged the 3 images")
def test_decoding_finds_words_that_were_never_scanned(study):
    seen = brain.Recordings.from_arrays(study.words[2:], {"P": study.arrays["P1"][:, 2:]})
    for row in 0, 1:
        ranked = brain.decode(seen, [study.true, study.other], study.arrays["P1"][:, row], ["dog", "cat"], voxels=30)
        assert ranked[0][0] == study.words[row]
    one = brain.decode(seen, study.true, study.arrays["P1"][:, 0], ["cat"], voxels=None)
    predicted = brain.predict(seen, study.true, "cat", voxels=None)
    both = np.array([predicted.images[0], study.arrays["P1"][:, 0].mean(axis=0)]) - predicted.mean
    assert one == [("cat", pytest.approx(np.corrcoef(both)[0, 1]))]


def test_an_image_in_a_table_is_matched_by_voxel_number(study, tmp_path):
    images, order = study.arrays["P1"][:, 0], np.random.default_rng(0).permutation(120)
    write_table(tmp_path / "image.csv", ["voxel", *"abc"], [order, *images[:, order]])
    decode = partial(brain.decode, study.recordings, study.true, participant="P1", voxels=20)
    with pytest.warns(WordkinWarning, match="averaged the 3 images"):
        assert dict(decode(tmp_path / "image.csv")) == pytest.approx(dict(decode(images.mean(axis=0))))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"image": np.zeros(7)}, "120 voxels"),
        ({"image": np.full(120, np.nan)}, "NaN or infinite in 20"),
        ({"held_out": "zebra"}, "'zebra' is not among"),
        ({"held_out": "dog", "participant": None}, "name one participant"),
        ({"held_out": "dog", "candidates": []}, "candidates is empty"),
        ({}, "either an image or"),
    ],
)
def test_decoding_refusals(study, settings, message):
    with pytest.raises(WordkinError, match=message):
        brain.decode(study.recordings, study.true, **{"participant": "P1", "voxels": 20} | settings)

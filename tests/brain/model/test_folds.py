"""The fast path against a plain refit, and the two tests for leaks."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

from tests.brain.oracle import in_one_unit, planted, refit, stable_voxels
from wordkin import WordkinWarning, brain
from wordkin.brain.model import folds
from wordkin.brain.model.scaling import column_factors, factors_in_folds
from wordkin.brain.model.stability import most_stable, select_in_folds


def space(kind, words=12):
    random = np.random.default_rng(1)
    values = random.normal(size=(words, 30 if "wide" in kind else 4))
    if kind == "collinear":  # an empty column, a copy, and columns that one word, or one pair, alone has
        values = np.column_stack(
            [values, np.zeros(words), values[:, 0], np.eye(words)[0], np.eye(words)[[1, 2]].sum(0)]
        )
    if "twins" in kind:
        values[1] = values[0]
    if kind == "outlier":  # its folds have another scale
        values[3] *= 12
    if "units" in kind:  # folds differ in how they scale these
        values *= np.logspace(-2, 2, values.shape[1])
        values[:, 1] *= np.eye(words)[5]
    return 50 + values if kind == "offset" else values


@pytest.mark.parametrize("model", ["ridge", "ols"])
@pytest.mark.parametrize(
    ("kind", "count"),
    [
        ("plain", 20),
        ("plain", None),
        ("wide", 20),
        ("collinear", 20),
        ("wide twins", None),
        ("outlier", 20),
        ("offset", 20),
        ("units", 20),
        ("wide units", None),
    ],
)
def test_every_fold_equals_a_refit_with_scikit_learn(kind, count, model):
    values = space(kind)
    data, words = planted(values, 150, seed=2, repeats=3, signal=0.4), [f"w{n}" for n in range(len(values))]
    recordings = brain.Recordings.from_arrays(words, {"P": data})
    result = brain.evaluate(recordings, brain.Features("x", words, values), model=model, voxels=count)
    fits = [folds.Fit(design, folds.Images.of(data, count)) for design in folds.Designs(values, model)]
    skills = {fold: skill for fit in fits for fold, skill in zip(fit.folds, fit.skills, strict=True)}
    assert (len(fits) > 1) == ("units" in kind and model == "ridge")
    for index, (i, j) in enumerate(combinations(range(len(words)), 2)):
        plain, fast = refit(values, data, (i, j), model, count), result.fold(words[i], words[j])
        np.testing.assert_array_equal(fast.voxels, plain.voxels)
        assert fast.penalties["x"] == plain.penalty
        assert skills[index] == pytest.approx(plain.skill, abs=1e-7)
        np.testing.assert_allclose(fast.predictions["x"][:, plain.voxels], plain.predictions, atol=1e-7)
        assert result.models["x"].margins[0, index] == pytest.approx(plain.margin, abs=1e-7)


def test_full_size_folds_equal_a_refit():
    values = space("plain", 60)
    data = planted(values, 21_000, seed=3)
    images = folds.Images.of(data, 500)
    [design] = folds.Designs(values, "ridge")
    margins = folds.Fit(design, images).margins()
    for fold in 0, 900, 1769:
        plain = refit(values, data, tuple(folds.word_pairs(60)[fold]), "ridge", 500)
        np.testing.assert_array_equal(images.selection.of_fold(fold), plain.voxels)
        assert margins[fold] == pytest.approx(plain.margin)
    assert np.mean(margins > 0) > 0.99


@pytest.mark.parametrize("units", [[1000, 1, 1, 1], [1e-4, 1, 1, 1], [100, 100, 1, 1], [1e6, 1e3, 1, 1e-3]])
def test_columns_in_other_units_predict_as_well(units):
    values, words = space("plain", 30), list(map(str, range(30)))
    recordings = brain.Recordings.from_arrays(words, {"P": planted(values, 60, 0, signal=0.15)})
    spaces = [brain.Features("x", words, each) for each in (values, values * units)]
    plain, mixed = brain.evaluate(recordings, spaces, voxels=None, combine=[]).models.values()
    assert 0.8 < plain.accuracy < 1
    assert mixed.accuracy == pytest.approx(plain.accuracy, abs=0.03)


@given(st.integers(0, 10**6), st.sampled_from([2, 7, 40, 600]), st.floats(0, 3))
def test_a_folds_factors_are_those_of_its_training_words(seed, columns, spread):
    random = np.random.default_rng(seed)
    values = random.standard_t(2, (9, columns)) * random.lognormal(0, spread, columns)
    values[:, 1:] *= random.random((9, columns - 1)) < 0.5
    exponents, which = factors_in_folds(values)
    for pair in combinations(range(9), 2):
        training = np.delete(np.arange(9), pair)
        expected = in_one_unit(values, training)[training]
        np.testing.assert_array_equal(values[training] * 4.0 ** exponents[which[pair]], expected)
        np.testing.assert_array_equal(values[training] * column_factors(values[training]), expected)


def test_designs_made_anew_and_shuffled_give_the_same(study, monkeypatch):
    values, order = space("wide units", 15), np.random.default_rng([0, 0]).permutation(15)

    def evaluate(rows, **settings):
        return brain.evaluate(study.recordings, brain.Features("x", study.words, rows), voxels=20, **settings)

    kept = evaluate(values[order])
    monkeypatch.setattr(folds, "_CELLS_KEPT", 0)
    assert evaluate(values, permutations=1).models["x"].null[0] == pytest.approx(
        [*kept.models["x"].participants.values()]
    )
    data, right = study.arrays["P1"], []
    for i, j in combinations(range(15), 2):
        predicted = np.subtract(*refit(values, data, (i, j), "ridge", None).predictions)
        right.append(predicted * (data[:, i] - data[:, j]).mean(axis=0) > 0)
    everywhere = brain.evaluate(study.recordings, brain.Features("x", study.words, values), voxels=None)
    np.testing.assert_allclose(everywhere.voxel_accuracy("x", "P1"), np.mean(right, axis=0))


def test_work_done_in_small_parts_gives_the_same(study, monkeypatch):
    def results():
        result = brain.evaluate(study.recordings, study.true, voxels=20)
        return result.models["true"].margins, result.voxel_accuracy("true", "P1")

    whole = results()
    monkeypatch.setattr(folds, "_STEPS_AT_ONCE", 2000)
    monkeypatch.setattr(folds, "_VOXELS_AT_ONCE", 50)
    for parts, expected in zip(results(), whole, strict=True):
        np.testing.assert_allclose(parts, expected)


@given(st.integers(0, 10**6), st.integers(2, 5), st.integers(6, 30), st.integers(3, 30), st.booleans())
def test_skipping_hopeless_voxels_never_changes_the_choice(seed, repeats, words, count, heavy_tails):
    random = np.random.default_rng(seed)
    data = random.standard_t(1.5 if heavy_tails else 50, (repeats, words, 200))
    data += random.normal(size=(words, 200)) * random.exponential(0.7, 200)
    pairs = folds.word_pairs(words)
    selection = select_in_folds(data, count, pairs)
    np.testing.assert_array_equal(most_stable(data, count), stable_voxels(data, count))
    for fold in random.permutation(len(pairs))[:12]:
        np.testing.assert_array_equal(selection.of_fold(fold), stable_voxels(np.delete(data, pairs[fold], 1), count))


def test_a_voxel_that_only_the_held_out_words_move_is_not_chosen(study):
    data = study.arrays["P1"].copy()
    data[:, :, 7] = 0
    data[:, 0, 7] = 5
    result = brain.evaluate(brain.Recordings.from_arrays(study.words, {"P": data}), study.true, voxels=20)
    assert 7 in result.fold("cat", "cow").voxels
    assert 7 not in result.fold("dog", "cow").voxels


@pytest.mark.parametrize("model", ["ridge", "ols"])
def test_noise_in_place_of_the_held_out_images_changes_nothing_in_their_fold(study, model):
    def evaluate(data):
        recordings = brain.Recordings.from_arrays(study.words, {"P": data})
        return brain.evaluate(recordings, [study.true, study.other], voxels=20, model=model)

    clean = evaluate(study.arrays["P1"])
    for pair in (0, 1), (3, 11), (13, 14):
        data = study.arrays["P1"].copy()
        data[:, pair] = 5 * np.random.default_rng(pair).normal(size=(2, 120)) + np.arange(3)[:, None, None]
        noisy, words = evaluate(data), [study.words[row] for row in pair]
        before, after = clean.fold(*words), noisy.fold(*words)
        np.testing.assert_array_equal(after.voxels, before.voxels)
        assert after.penalties == before.penalties
        assert after.weights == pytest.approx(before.weights, abs=1e-8)
        for name in "true", "other":
            np.testing.assert_allclose(after.predictions[name], before.predictions[name], atol=1e-8)
        # Folds that do train on those words are changed, so the test can fail.
        assert not np.array_equal(noisy.fold("horse", "saw").voxels, clean.fold("horse", "saw").voxels)


def test_with_shuffled_labels_only_the_papers_votes_beat_a_half():
    values, words = space("plain", 40), [f"w{n}" for n in range(40)]
    arrays = {f"P{n}": planted(values, 80, n, repeats=2, signal=0.5) for n in range(3)}
    spaces = [brain.Features("a", words, values), brain.Features("b", words, space("wide", 40))]
    with pytest.warns(WordkinWarning, match="can see the right answer"):
        result = brain.evaluate(brain.Recordings.from_arrays(words, arrays), spaces, combine=brain.SCHEMES, voxels=30)
    assert result.permutations == 100
    for name, score in result.models.items():
        assert score.chance > 0.53 if name.startswith("paper-") else score.chance == pytest.approx(0.5, abs=0.02)


def test_a_shuffle_equals_an_evaluation_of_shuffled_features(study):
    spaces = [study.true, study.other]
    result = brain.evaluate(study.recordings, spaces, voxels=20, permutations=3, seed=7)
    order = np.random.default_rng([7, 2]).permutation(len(study.words))
    shuffled = [brain.Features(each.name, study.words, each.values[order]) for each in spaces]
    for name, score in brain.evaluate(study.recordings, shuffled, voxels=20).models.items():
        assert list(score.participants.values()) == pytest.approx(result.models[name].null[2])


@pytest.mark.parametrize("model", ["ridge", "ols"])
def test_features_that_say_nothing_tie_on_every_pair(study, model):
    one_hot = brain.Features("x", study.words, np.eye(len(study.words)))
    assert not brain.evaluate(study.recordings, one_hot, model=model, voxels=20).models["x"].margins.any()


def test_voxel_accuracy_counts_the_pairs_predicted_in_order(study):
    images, values, right = study.arrays["P2"].mean(axis=0), study.true.values, []
    for pair in map(list, combinations(range(len(images)), 2)):
        fitted = LinearRegression().fit(np.delete(values, pair, 0), np.delete(images, pair, 0))
        right.append(np.subtract(*fitted.predict(values[pair])) * np.subtract(*images[pair]) > 0)
    result = brain.evaluate(study.recordings, study.true, model="ols", voxels=20)
    np.testing.assert_allclose(result.voxel_accuracy("true", "P2"), np.mean(right, axis=0))


@pytest.mark.parametrize("model", ["ridge", "ols"])
@pytest.mark.parametrize("kind", ["wide", "units"])
def test_the_encoder_is_the_model_of_a_fold(study, model, kind):
    values, data = space(kind, 15), study.arrays["P1"]
    plain, images = refit(values, data, (0, 1), model, None), data.mean(axis=0)[2:]
    encoder = brain.Encoder(model).fit(values[2:], images)
    assert (encoder.penalty_, encoder.skill_) == pytest.approx((plain.penalty, plain.skill))
    mean = images.mean(axis=0)
    np.testing.assert_allclose(encoder.predict(values[:2]) - mean, encoder.gain_ * (plain.predictions - mean))


def test_the_gain_undoes_a_heavy_penalty():
    random = np.random.default_rng(0)
    values = random.normal(size=(300, 2))
    images = values @ random.normal(size=(2, 50)) + random.normal(size=(300, 50))
    best = LinearRegression().fit(values[:200], images[:200]).score(values[200:], images[200:])
    assert brain.Encoder().fit(values[:200], images[:200]).score(values[200:], images[200:]) > best - 0.01


@parametrize_with_checks([brain.Encoder(), brain.Encoder("ols")])
def test_the_encoder_passes_scikit_learns_checks(estimator, check):
    check(estimator)

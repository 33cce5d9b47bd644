"""Categories, ceilings, regions and missing trials, against plain refits."""

import warnings
from itertools import combinations

import nibabel
import numpy as np
import pytest
from scipy.optimize import nnls

from tests.brain.oracle import planted, refit
from wordkin import WordkinError, WordkinWarning, brain
from wordkin.tables import write_table

PAIRS = list(combinations(range(15), 2))
CATEGORIES = list("aaabbbcccdddeee")
pytestmark = pytest.mark.filterwarnings("ignore:.*(has no image of|of most words)")


def recorded(study, arrays=None, categories=None):
    return brain.Recordings.from_arrays(study.words, arrays or study.arrays, categories)


@pytest.mark.parametrize(("hold_out", "model"), [("pairs", "ridge"), ("pairs", "ols"), ("categories", "ridge")])
def test_stacking_is_least_squares_on_everyones_training_words(study, hold_out, model):
    noise = np.random.default_rng(3).normal(size=(15, 4))
    values = [study.true.values[:, :2], np.column_stack([study.true.values[:, 1:], noise]) * np.logspace(1, -2, 6)]
    spaces = [brain.Features(name, study.words, each) for name, each in zip("xy", values, strict=True)]
    result = brain.evaluate(recorded(study, None, CATEGORIES), spaces, voxels=20, hold_out=hold_out, model=model)
    mixed = 0
    for fold in 0, 17, 60, 104:
        pair = PAIRS[fold]
        also = [row for row in range(15) if hold_out != "pairs" and CATEGORIES[row] in [CATEGORIES[n] for n in pair]]
        fits = [[refit(each, data, pair, model, 20, also) for each in values] for data in study.arrays.values()]
        skills = np.maximum(np.sum([[fit.skill for fit in own] for own in fits], axis=0), 0)
        left_out = np.array([[fit.left_out.ravel() / np.linalg.norm(fit.left_out) for fit in own] for own in fits])
        root = np.linalg.cholesky(np.maximum(np.einsum("pak,pbk->ab", left_out, left_out), 0))
        weights = nnls(root.T, np.linalg.solve(root, skills))[0] * np.minimum(skills / skills.max() / 0.7, 1)
        weights /= weights.sum()
        mixed += weights.all()
        assert [*result.fold(*np.take(study.words, pair), "P1").weights.values()] == pytest.approx(weights, abs=1e-6)
        margins = [[fit.margin for fit in own] for own in fits]
        assert result.models["combined"].margins[:, fold] == pytest.approx(margins @ weights, abs=1e-6)
    assert mixed


def test_categories_bring_their_baseline(study):
    result = brain.evaluate(recorded(study, None, CATEGORIES), [study.true, study.other], voxels=20)
    assert (list(result.models), result.baseline) == (["true", "other", "combined", "category"], "category")
    marks = brain.Features("marks", study.words, np.eye(5).repeat(3, axis=0))
    plain = brain.evaluate(study.recordings, [study.true, study.other], voxels=20).models["combined"]
    np.testing.assert_allclose(result.models["combined"].margins, plain.margins)
    assert (
        result.models["category"].accuracy
        == brain.evaluate(study.recordings, marks, voxels=20).models["marks"].accuracy
    )
    assert result.models["category"].within_category == 0.5
    low, high = result.models["other"].within_category_interval
    assert low < result.models["other"].within_category < high
    named = brain.evaluate(recorded(study, None, CATEGORIES), [study.true, "category"], voxels=20)
    assert list(named.models) == ["true", "category", "combined"]
    assert named.additions()[0].second == "category"


@pytest.mark.parametrize("count", [20, None])
def test_holding_out_categories_equals_a_refit(study, count):
    data = study.arrays["P1"]
    result = brain.evaluate(recorded(study, {"P": data}, CATEGORIES), study.other, voxels=count, hold_out="categories")
    differences = []
    for fold, pair in enumerate(PAIRS):
        also = [row for row in range(15) if CATEGORIES[row] in [CATEGORIES[each] for each in pair]]
        plain = refit(study.other.values, data, pair, "ridge", count, also)
        assert result.models["other"].margins[0, fold] == pytest.approx(plain.margin)
        differences.append([np.subtract(*plain.predictions), np.subtract(*data.mean(axis=0)[[*pair]])[plain.voxels]])
    held = result.fold(*study.words[-2:])
    np.testing.assert_array_equal(held.voxels, plain.voxels)
    np.testing.assert_allclose(held.predictions["other"][:, plain.voxels], plain.predictions)
    assert not result.models["category"].margins.any()
    if count is None:
        np.testing.assert_allclose(result.voxel_correlation("other"), cosines(differences))


def cosines(differences):
    predicted, observed = np.swapaxes(differences, 0, 1)
    return np.sum(predicted * observed, 0) / np.linalg.norm(predicted, axis=0) / np.linalg.norm(observed, axis=0)


def test_a_voxels_held_out_r_equals_a_refit(study):
    data = study.arrays["P1"]
    fits = [refit(study.true.values, data, pair, "ridge", None) for pair in PAIRS]
    observed = [np.subtract(*data.mean(axis=0)[[*pair]]) for pair in PAIRS]
    expected = cosines([[np.subtract(*fit.predictions), each] for fit, each in zip(fits, observed, strict=True)])
    found = brain.evaluate(study.recordings, study.true, voxels=None).voxel_correlation("true", "P1")
    np.testing.assert_allclose(found, expected)


@pytest.mark.parametrize("dropped", [0, 0.2])
def test_ceilings_find_the_planted_reliability_and_none_in_noise(dropped):
    random = np.random.default_rng(0)
    words, values = list(map(str, range(60))), random.normal(size=(60, 3))
    signal, noise = 0.7 * random.normal(size=(60, 600)), random.normal(size=(4, 60, 600))
    noise[random.random((4, 60)) < dropped] = np.nan
    space = brain.Features("x", words, values)
    real, empty = (
        brain.evaluate(brain.Recordings.from_arrays(words, {"P": each}), space, voxels=300)
        for each in (signal + noise, noise)
    )
    means = np.nanmean(signal + noise, axis=0)
    truth = np.mean([np.corrcoef(*each)[0, 1] for each in zip(signal.T, means.T, strict=True)])
    assert real.voxel_ceiling().mean() == pytest.approx(truth, abs=0.015)
    assert real.ceiling.accuracy == 1
    assert empty.ceiling.interval[0] < 0.5 < empty.ceiling.interval[1]
    assert -0.1 < empty.voxel_correlation("x").mean() < 0.01  # a held-out r of noise leans below 0


def test_the_ceiling_compares_a_pairs_presentations_over_its_folds_voxels(study):
    data = study.arrays["P1"] - study.arrays["P1"].mean(axis=2, keepdims=True)
    result = brain.evaluate(study.recordings, study.true, voxels=20)
    errors = data - data.mean(axis=0) - data.mean(axis=1, keepdims=True) + data.mean(axis=(0, 1))
    noise = np.sum(errors**2, axis=0) / 2 * 15 / 14 / 3
    for fold in 0, 50, 104:
        i, j = PAIRS[fold]
        voxels = result.fold(study.words[i], study.words[j], "P1").voxels
        expected = (data[:, i] - data[:, j]).mean(axis=0) ** 2 - noise[i] - noise[j]
        assert result.ceiling.margins[0, fold] == pytest.approx(expected[voxels].sum())
    assert brain.evaluate(recorded(study, {"P": data[0]}), study.true, voxels=None).ceiling is None


def test_a_dropped_trial_leaves_its_own_run_empty_and_the_rest_are_averaged(study):
    data, kept = study.arrays["P1"], np.delete(np.arange(45), 16)
    labels, runs = np.array(study.words * 3)[kept], np.repeat([1, 2, 3], 15)[kept]
    with pytest.warns(WordkinWarning, match=r"has 3 trial\(s\) of most words but 'cat x 2'"):
        recordings = brain.Recordings.from_trials("P", labels, data.reshape(45, -1)[kept], runs)
    assert np.argwhere(~recordings.participant().recorded).tolist() == [[1, 1]]
    means = data.mean(axis=0)
    means[1] = data[[0, 2], 1].mean(axis=0)
    found, expected = (
        brain.evaluate(each, study.true, voxels=None) for each in (recordings, recorded(study, {"P": means}))
    )
    np.testing.assert_allclose(found.models["true"].margins, expected.models["true"].margins)
    assert found.to_dict()["gaps"] == {"P": {"cat": 2}}
    decoded = (
        brain.decode(each, study.true, held_out="cat", voxels=None) for each in (recordings, expected.recordings)
    )
    assert dict(next(decoded)) == pytest.approx(dict(next(decoded)))
    with pytest.raises(WordkinError, match="30 trials of 'rest', far more"):
        brain.Recordings.from_trials("P", [*study.words, *["rest"] * 30], data.reshape(45, -1))


@pytest.mark.filterwarnings("ignore:left the images of 'igloo'")
def test_a_participant_who_lacks_a_word_is_tested_on_the_others(study):
    keep = np.delete(np.arange(15), 4)
    lacking = brain.Recordings.from_arrays(np.take(study.words, keep), {"Q": study.arrays["P2"][:, keep]})
    with pytest.warns(WordkinWarning, match="nothing of 'bear' was recorded for 'Q'"):
        both = lacking.joined(recorded(study, {"P": study.arrays["P1"]}, CATEGORIES))
    assert (both.words[-1], both.categories[-1], both.gaps) == ("bear", "b", {"Q": {"bear": 0}})
    spaces = [study.true, study.other]
    result = brain.evaluate(both, spaces, voxels=20, permutations=20, combine=["stacked", "concept", "weighted-vote"])
    alone, whole = (brain.evaluate(each, spaces, voxels=20) for each in (lacking, study.recordings))
    other = result.models["other"]
    assert other.participants == {"Q": alone.models["other"].accuracy, "P": whole.models["other"].participants["P1"]}
    np.testing.assert_allclose(*(each.fold("saw", "dog", "Q").predictions["true"] for each in (result, alone)))
    for score in result.models.values():
        assert np.isnan(score.margins).sum(axis=1).tolist() == [14, 0]
        assert np.isfinite([*score.interval, *score.words.values()]).all()
        assert score.chance == pytest.approx(0.5, abs=0.08)
    with pytest.raises(WordkinError, match="that Q has images of"):
        result.fold("bear", "dog", "Q")
    np.testing.assert_allclose(
        *(brain.predict(each, study.true, "igloo", participant="Q", voxels=20).images for each in (both, lacking))
    )


@pytest.fixture
def folder(study, tmp_path, monkeypatch):
    """The first 60 voxels respond, and the other 60 do not."""
    monkeypatch.chdir(tmp_path)
    data = np.dstack([planted(study.true.values, 60, 0, 3, signal=1), planted(study.true.values, 60, 1, 3, signal=0)])
    nibabel.save(nibabel.Nifti1Image(data.reshape(45, 4, 5, 6).transpose(1, 2, 3, 0), np.diag([2.0, 2, 2, 1])), "P.nii")
    write_table("labels.csv", ["word"], [study.words * 3])
    write_table("P.csv", ["word", *(f"v{n}" for n in range(120))], [study.words * 3, *data.reshape(45, -1).T])
    return data


REGIONS = ["front"] * 60 + ["back"] * 60


@pytest.mark.parametrize(
    "voxels", [range(120), range(1, 121), [f"{n}.0" for n in range(120)], [f"v{n}" for n in range(120)], None]
)
def test_regions_from_a_table(folder, voxels):
    columns = (
        {"ROI": [*REGIONS[:-1], "Back."]} if voxels is None else {"voxel": list(voxels)[::-1], "ROI": REGIONS[::-1]}
    )
    write_table("regions.csv", list(columns), list(columns.values()))
    with warnings.catch_warnings(action="ignore"):
        assert brain.load_recordings("P.csv", regions="regions.csv").participant().regions.tolist() == REGIONS


def test_regions_from_an_atlas_on_another_grid(study, folder):
    atlas = np.repeat([7, 9], 4)[::-1, None, None] * np.ones((8, 10, 12), np.int16)
    affine = np.array([[-1.0, 0, 0, 7], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])
    nibabel.save(nibabel.Nifti1Image(atlas.astype(np.int16), affine), "atlas.nii.gz")
    write_table("names.tsv", ["index", "name"], [[7, 9], ["front", "back"]])
    recordings = brain.load_recordings("P.nii", labels="labels.csv", regions="atlas.nii.gz", region_names="names.tsv")
    assert recordings.participant().regions.tolist() == REGIONS
    result = brain.evaluate(recordings, study.true, voxels=20)
    alone = brain.evaluate(recorded(study, {"P": folder[:, :, 60:]}), study.true, voxels=20)
    np.testing.assert_allclose(result.regions["back"].models["true"].margins, alone.models["true"].margins)
    for regions in result.to_dict()["regions"], brain.rsa(recordings, study.true).to_dict()["regions"]:
        assert regions["front"]["models"]["true"]["p"] < 0.05 < regions["back"]["models"]["true"]["p"]


def test_a_region_that_only_one_participant_has_takes_their_words(study, tmp_path):
    lacking = study.arrays["P1"].copy()
    lacking[:, 2] = np.nan
    np.savez(tmp_path / "data.npz", words=study.words, P=lacking, Q=study.arrays["P2"])
    np.savez(tmp_path / "regions.npz", P_region=REGIONS, Q_region=["front"] * 120)
    recordings = brain.load_recordings(tmp_path / "data.npz", regions=tmp_path / "regions.npz")
    alone = recorded(study, {"P": lacking[:, :, 60:]})
    for analyse in brain.evaluate, brain.rsa:
        found, expected = (analyse(each, study.other, voxels=20) for each in (recordings, alone))
        assert [row[:3] for row in found.by_region()] == [("back", 1, 60), ("front", 2, 90)]
        assert found.regions["back"].models["other"].participants == pytest.approx(
            expected.models["other"].participants
        )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("voxel,region\n0,a\n500,a\n", "'500' is none of the 120 voxels"),
        ("voxel,region\n0,a\n0,b\n", "in two regions"),
        ("voxel,region\n0,a\n1,b\n", "no three usable voxels"),
        ("x,region\n0,a\n1,b\n", "needs a column 'voxel', or a row for each"),
        ("voxel,size\n0,1\n", "needs a column named 'region'"),
    ],
)
def test_region_refusals(folder, write, text, message):
    with pytest.raises(WordkinError, match=message):
        brain.load_recordings("P.csv", regions=write("regions.csv", text))

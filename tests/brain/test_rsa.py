"""Representational similarity analysis, against rsatoolbox and SciPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import pdist, squareform

import wordkin
from wordkin import WordkinError, WordkinWarning, brain
from wordkin.brain.inference import Resampling
from wordkin.brain.representations.correlation import correlations
from wordkin.tables import write_table

THEIR_NAMES = {"rho-a": "rho-a", "spearman": "spearman", "pearson": "corr"}
WORDS = ["dog", "cat", "horse", "dog", "hammer", "saw", "chisel", "house", "barn", "dog", "church", "igloo"]
RANDOM = np.random.default_rng(0)
TRUE = pdist(RANDOM.normal(size=(12, 4)))
DATA = (TRUE + RANDOM.random((4, 66)) * 2).round(1)  # with ties
MODELS = {"true": TRUE, "coarse": (np.median(TRUE) < TRUE) * 1.0, "useless": RANDOM.random(66)}
DISTANCES = brain.Distances.from_arrays(WORDS, {f"P{number}": row for number, row in enumerate(DATA)})


def assert_equals_rsatoolbox(result, data, models, method):
    from rsatoolbox.inference import boot_noise_ceiling
    from rsatoolbox.rdm import RDMs, compare

    theirs = compare(RDMs(np.array([*models.values()])), RDMs(data), THEIR_NAMES[method])
    for name, row in zip(models, theirs, strict=True):
        assert [*result.models[name].participants.values()] == pytest.approx(row, abs=1e-6)
        assert result.models[name].correlation == pytest.approx(row.mean(), abs=1e-6)
    assert result.ceiling == pytest.approx(boot_noise_ceiling(RDMs(data), THEIR_NAMES[method]), abs=1e-6)


@pytest.mark.parametrize("method", THEIR_NAMES)
def test_correlations_ceilings_and_resamples_equal_rsatoolbox(method):
    from rsatoolbox.rdm import RDMs, compare

    assert_equals_rsatoolbox(brain.rsa(DISTANCES, MODELS, method=method), DATA, MODELS, method)
    counts, models = Resampling(10).counts(12), np.array([*MODELS.values()])
    for drawn, ours in zip(counts, correlations(DATA, models, models[:0], method, counts), strict=True):
        both = (
            RDMs(each).subsample_pattern("index", np.repeat(range(12), drawn.astype(int))) for each in (DATA, models)
        )
        np.testing.assert_allclose(ours, compare(*both, THEIR_NAMES[method]), atol=1e-6)


@pytest.mark.parametrize("method", THEIR_NAMES)
def test_kriegeskortes_distances_give_what_rsatoolbox_does(shared, method):
    folder = shared / "data" / "brain" / "kriegeskorte2008"
    with np.load(folder / "human_it.npz") as arrays:
        data = np.array([squareform(arrays[f"P{number}"]) for number in range(1, 5)], float)
        words = arrays["words"].tolist()
    models = {
        "animacy": squareform(np.loadtxt(folder / "animacy.csv", delimiter=",", skiprows=1, usecols=range(1, 93))),
        "wup": wordkin.matrix(words, measure="wup", distance=True, condensed=True).astype(float),
    }
    result = brain.rsa(folder / "human_it.npz", [folder / "animacy.csv", "wup"], method=method, resamples=100)
    assert_equals_rsatoolbox(result, data, models, method)


@given(st.integers(0, 10**6), st.sampled_from([*THEIR_NAMES]), st.integers(1, 2))
def test_a_partial_correlation_is_that_of_the_residuals_on_the_known_pairs(seed, method, controls):
    random = np.random.default_rng(seed)
    own, model, *nuisance = random.integers(1, 9, (2 + controls, 66)) + random.integers(0, 4, 66) * 1.0
    own[random.random(66) < 0.1] = np.nan
    data = brain.Distances.from_arrays(WORDS, {"P": own})
    result = brain.rsa(data, model, method=method, nuisance=[*nuisance, nuisance[0]], resamples=10)
    vectors = np.array([own, model, *nuisance])[:, ~np.isnan(own)]
    vectors = vectors if method == "pearson" else stats.rankdata(vectors, axis=1)
    design = np.column_stack([np.ones(vectors.shape[1]), *vectors[2:]])
    residuals = vectors[:2].T - design @ np.linalg.lstsq(design, vectors[:2].T)[0]
    assert result.models["matrix"].correlation == pytest.approx(np.corrcoef(residuals.T)[0, 1], abs=1e-6)
    assert (result.ceiling, result.method) == (None, method.replace("rho-a", "spearman"))


def test_leads_are_found_and_false_alarms_are_few():
    found = []
    for seed in range(100):
        random = np.random.default_rng(seed)
        true = random.normal(size=(30, 5))
        blurred = [pdist(true + random.normal(size=true.shape)) for _ in range(8)]
        data = brain.Distances.from_arrays(range(30), dict(zip("abcdef", blurred, strict=False)))
        result = brain.rsa(data, {"true": pdist(true), "x": blurred[-1], "y": blurred[-2]}, resamples=100)
        found.append([result.difference("true", "x").p, result.difference("x", "y").uncorrected_p])
    power, false_alarms = np.mean(np.less(found, 0.05), axis=0)
    assert power >= 0.8
    assert false_alarms <= 0.05


@pytest.mark.parametrize("distance", ["correlation", "cosine", "euclidean"])
def test_recordings_and_features_become_distances(study, distance):
    length = brain.Features("length", study.words, np.array([[len(word)] for word in study.words]))
    recordings = brain.Recordings.from_arrays(study.words, study.arrays, list("aaabbbcccdddeee"))
    result = brain.rsa(recordings, [study.other, length], method="spearman", distance=distance, resamples=10)
    own = pdist(study.arrays["P2"].mean(axis=0), distance)
    expected = pdist(study.other.values, distance), pdist(length.values), pdist(np.arange(15)[:, None] // 3) > 0
    assert list(result.models) == ["other", "length", "category"]
    for model, pairs in zip(result.models.values(), expected, strict=True):
        assert model.participants["P2"] == pytest.approx(stats.spearmanr(own, pairs).statistic)


@pytest.mark.filterwarnings("ignore::wordkin.WordkinWarning")
@pytest.mark.parametrize(
    "layout",
    [
        "plain",
        "reordered",
        "pandas",
        "header only",
        "side only",
        "lower",
        "upper blank",
        "similarities",
        "indexed",
        "words last",
    ],
)
def test_square_tables_as_people_save_them(tmp_path, layout):
    matrix, order = squareform(DATA[0]), [0, 11, 10, 3, 8, 7, 6, 5, 4, 9, 2, 1]
    names, columns = {
        "plain": (["word", *WORDS], [WORDS, *matrix]),
        "reordered": (["", *np.take(WORDS, order)], [WORDS, *matrix[order]]),
        "pandas": (["", *(f"{word}.{n}" for n, word in enumerate(WORDS))], [WORDS, *matrix]),
        "header only": (WORDS, [*matrix]),
        "side only": (["word", *map(str, range(12))], [WORDS, *matrix]),
        "lower": (["word", *WORDS], [WORDS, *np.triu(matrix)]),
        "upper blank": (["word", *WORDS], [WORDS, *np.where(np.tri(12, k=-1), matrix, np.nan)]),
        "similarities": (["word", *WORDS], [WORDS, *(10 - matrix)]),
        "words last": ([*WORDS, "note", "word"], [*matrix, ["seen"] * 12, WORDS]),
        "indexed": (["", "word", *WORDS], [range(12), WORDS, *matrix]),
    }[layout]
    write_table(path := tmp_path / "own.csv", names, columns)
    expected = brain.rsa(DISTANCES, MODELS, method="pearson", resamples=10).models["true"].participants["P0"]
    as_data = brain.rsa(path, TRUE, method="pearson", resamples=10).models["matrix"]
    as_model = brain.rsa(brain.Distances.from_arrays(WORDS, {"P": TRUE}), path, method="pearson", resamples=10)
    assert [as_data.correlation, as_model.models["own"].correlation] == pytest.approx([expected] * 2)


def test_a_participant_who_lacks_a_word_keeps_the_other_pairs():
    rows = [0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11]
    lacking = brain.Distances.from_arrays(np.take(WORDS, rows), {"Q": squareform(DATA[0])[np.ix_(rows, rows)]})
    with pytest.warns(WordkinWarning, match="nothing of 'hammer' was recorded for 'Q'"):
        both = DISTANCES.joined(lacking)
    model = brain.Distances.from_arrays(WORDS, {"true": TRUE})
    result = brain.rsa(both, model)
    assert result.models["true"].participants["Q"] == brain.rsa(lacking, model).models["true"].correlation
    assert 0 < result.ceiling[0] < result.ceiling[1] < 1
    with pytest.raises(WordkinError, match="repeat 'dog' unequally often"):
        DISTANCES.joined(brain.Distances.from_arrays(WORDS[1:], {"Q": TRUE[11:]}))


def test_pairs_that_a_measure_cannot_score_are_left_out_for_every_model():
    data = brain.Distances.from_arrays(["quickly", *WORDS[1:]], {"P": DATA[0]})
    with pytest.warns(WordkinWarning, match="path has no distance for 11 of 66 pairs"):
        result = brain.rsa(data, {"path": "path", "true": TRUE}, method="spearman")
    assert result.models["true"].correlation == pytest.approx(stats.spearmanr(DATA[0, 11:], TRUE[11:]).statistic)


@pytest.mark.parametrize(
    ("models", "settings", "message"),
    [
        ([], {}, "at least one model"),
        (np.ones(66), {}, "the same distance"),
        (np.eye(5), {}, "must hold 12 x 12 numbers"),
        (TRUE, {"nuisance": TRUE}, "do not vary once the nuisance"),
        (TRUE, {"method": "tau"}, "unknown method 'tau'"),
        (TRUE, {"distance": "city"}, "unknown distance"),
        (TRUE, {"resample": 5}, "unknown option"),
        (brain.Distances.from_arrays(WORDS[1:], {"m": TRUE[11:]}), {}, "duplicate rows for 'dog'"),
    ],
)
def test_refusals(models, settings, message):
    with pytest.raises(WordkinError, match=message):
        brain.rsa(DISTANCES, models, **settings)

"""Columns that only describe the rows never reach a model, and real ones always do."""

import gzip

import numpy as np
import pytest

from wordkin import WordkinError, WordkinWarning, brain
from wordkin.tables import write_table

WORDS = [f"word{letter}{other}" for letter in "abcd" for other in "abcde"]
RANDOM = np.random.default_rng(0)
NOISE = RANDOM.normal(size=(20, 40)).round(4)
PROPERTY = RANDOM.normal(3, 1, 20).round(3)
ROWS = np.arange(20)
VOXELS = [f"v{number}" for number in range(40)]
REGIONS = [f"{side}_{letter}area" for side in ("lh", "rh") for letter in "abcdefghijklmnopqrst"]


@pytest.fixture
def table(tmp_path):
    def table(name, column, names=VOXELS, place=0):
        path = tmp_path / "table.csv"
        columns = [*NOISE.T[:place], column, *NOISE.T[place:]]
        write_table(path, ["word", *names[:place], name, *names[place:]], [WORDS, *columns])
        return path

    return table


@pytest.mark.parametrize("place", [0, 7, 40])
@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("item", ROWS + 1),
        ("stimulus_id", ROWS**2),
        ("Nummer", RANDOM.permutation(20) + 100),
        ("k", ROWS * 10.0),
        ("marker", 100 * (ROWS // 5) + ROWS % 5),
    ],
)
def test_a_numbering_is_not_a_feature(table, name, column, place):
    path = table(name, column, place=place)
    with pytest.warns(WordkinWarning, match=f"left out the column '{name}', which numbers the rows"):
        np.testing.assert_allclose(brain.features(path, WORDS).values, NOISE)
    assert name in brain.features(path, WORDS, keep_columns=[name]).columns


@pytest.mark.parametrize(("name", "column"), [("group", ROWS // 5), ("category_id", ROWS % 4), ("count", -(ROWS**3))])
def test_what_may_be_a_code_or_a_feature_is_asked_about(table, name, column):
    path = table(name, column)
    with pytest.raises(WordkinError, match=f"'{name}' could be a measurement.*--keep-column NAME or --drop-column"):
        brain.features(path, WORDS)
    assert brain.features(path, WORDS, drop_columns=[name]).columns == VOXELS
    assert brain.features(path, WORDS, keep_columns=[name.upper()]).columns == [name, *VOXELS]


@pytest.mark.parametrize(
    ("name", "column"),
    [("animate", ROWS // 10), ("length", RANDOM.integers(3, 9, 20)), ("count", RANDOM.integers(0, 10**5, 20))],
)
def test_whole_numbers_can_be_features(table, name, column):
    assert brain.features(table(name, column), WORDS).columns == [name, *VOXELS]


@pytest.mark.parametrize("names", [VOXELS, REGIONS])
@pytest.mark.parametrize(("name", "column"), [("log_frequency", PROPERTY), ("meanRT", PROPERTY), ("x", ROWS % 7)])
def test_a_property_of_the_words_is_not_a_voxel(table, names, name, column):
    with pytest.warns(WordkinWarning, match=f"left out the column '{name}'"):
        recordings = brain.load_recordings(table(name, column, names, 40))
    np.testing.assert_allclose(recordings.participant().data[0], NOISE)


@pytest.mark.parametrize(("names", "column"), [(VOXELS, PROPERTY), (REGIONS, 7.1 * PROPERTY)])
def test_a_column_unlike_the_voxels_is_asked_about(table, names, column):
    path = table("Bekanntheit", column, names)
    with pytest.raises(WordkinError, match="'Bekanntheit' could be a measurement"):
        brain.load_recordings(path)
    assert brain.load_recordings(path, drop_columns=["Bekanntheit"]).participant().data.shape == (1, 20, 40)
    assert brain.load_recordings(path, keep_columns=["Bekanntheit"]).participant().data.shape == (1, 20, 41)


@pytest.mark.parametrize(("names", "name", "column"), [(VOXELS, "v99", 20.3 * PROPERTY), (REGIONS, "FFA", PROPERTY)])
def test_a_noisy_voxel_and_a_named_region_are_kept(table, names, name, column):
    assert brain.load_recordings(table(name, column, names)).participant().data.shape == (1, 20, 41)


def test_a_column_without_noise_is_not_a_voxel(tmp_path):
    columns = [*np.vstack([NOISE, NOISE[::-1]]).T, np.tile(PROPERTY, 2)]
    write_table(tmp_path / "trials.csv", ["word", *VOXELS, "v40"], [WORDS * 2, *columns])
    with pytest.warns(WordkinWarning, match="'v40', which is the same whenever a word is shown"):
        assert brain.load_recordings(tmp_path / "trials.csv").participant().data.shape == (2, 20, 40)


def test_a_misspelt_column_to_drop_is_noticed(table):
    with pytest.warns(WordkinWarning, match="none of the columns that were to be dropped"):
        brain.features(table("size", PROPERTY), WORDS, drop_columns=["sise"])


def test_gzipped_tables_are_read(table, write):
    path = write("packed.csv.gz", gzip.compress(table("v40", PROPERTY).read_bytes()))
    assert (
        brain.features(path, WORDS).values.shape == brain.load_recordings(path).participant().data[0].shape == (20, 41)
    )


DISTANCES = 1 - np.corrcoef(NOISE)


@pytest.mark.parametrize("words", [WORDS, WORDS[:10] * 2])
@pytest.mark.parametrize("matrix", [DISTANCES, 1 - DISTANCES, np.tril(DISTANCES), NOISE @ NOISE.T])
def test_distances_are_not_images(tmp_path, words, matrix):
    np.savez(tmp_path / "a.npz", words=words, P=matrix)
    write_table(tmp_path / "b.csv", ["word", *VOXELS[:20]], [words, *matrix.T])
    write_table(tmp_path / "c.csv", ["", *words[::-1]], [words, *matrix.T[::-1]])
    for path in tmp_path.iterdir():
        with pytest.raises(WordkinError, match="wordkin brain rsa"):
            brain.load_recordings(path)


def test_as_many_voxels_as_words_are_still_images():
    assert brain.Recordings.from_arrays(WORDS, {"P": NOISE[:, :20]}).words == WORDS

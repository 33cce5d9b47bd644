import gzip
import warnings
import zipfile

import nibabel
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.io import savemat

from tests.brain.oracle import write_mat
from wordkin import WordkinError, WordkinWarning, brain
from wordkin.brain.readers import binary
from wordkin.tables import write_table

AFFINE = np.diag([-2.0, 2, 3, 1])


def assert_holds(recordings, study, names):
    order = [recordings.index(word) for word in study.words]
    assert list(recordings.participants) == list(names)
    for name, original in zip(names, study.arrays.values(), strict=False):
        np.testing.assert_allclose(recordings.participants[name].presentations[:, order], original, atol=1e-6)


def write_nifti(path, trials, affine=AFFINE):
    """The 120 voxels are the first of a 5 x 6 x 5 grid."""
    volumes = np.zeros((150, len(trials)))
    volumes[:120] = trials.T
    nibabel.save(nibabel.Nifti1Image(volumes.reshape(5, 6, 5, -1).squeeze(), affine), path)


@pytest.fixture
def folder(study, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table("labels.tsv", ["run", "trial_type"], [np.repeat([1, 2, 3], 15), study.words * 3])
    write_nifti("mask.nii", np.ones((1, 120)))
    return tmp_path


@pytest.mark.slow
def test_mat_files_with_trials_in_any_order(study, folder):
    for number, array in zip((1, 2, 10), study.arrays.values(), strict=True):
        write_mat(folder / f"data-science-P{number}.mat", study.words, array, number, compress=number == 2)
    (folder / "mask.nii").unlink()
    recordings = brain.load_recordings(folder)
    assert_holds(recordings, study, ["P1", "P2", "P10"])
    assert recordings.categories[recordings.index("saw")] == "category1"
    grid = recordings.participant("P1").grid
    i, j, k = grid.indices[5] + 1
    assert grid.millimetres()[5].tolist() == [81.25 - 3.125 * i, -115.625 + 3.125 * j, -54 + 6 * k]


def test_npz_in_one_file_or_one_each(study, folder):
    np.savez("all.npz", words=study.words, **study.arrays)
    assert_holds(brain.load_recordings("all.npz"), study, ["P1", "P2", "P3"])
    np.savez("A.npz", words=np.array(study.words, "S"), data=study.arrays["P1"])
    np.savez("B.npz", words=[word.upper() for word in study.words[::-1]], data=study.arrays["P2"][:, ::-1], tr=2)
    with pytest.warns(WordkinWarning, match="left out 'tr'"):
        assert_holds(brain.load_recordings("A.npz", "B.npz"), study, "AB")


def test_a_table_of_trials(study, folder):
    trials = np.concatenate([study.arrays[name].reshape(45, -1) for name in ("P1", "P2")])
    columns = [["a"] * 45 + ["b"] * 45, np.tile(np.repeat([1, 2, 3], 15), 2), study.words * 6, range(90), *trials.T]
    order = np.r_[0, 1 + np.random.default_rng(0).permutation(89)]
    names = ["Subject", "run", "Word", "onset", *map(str, range(120))]
    write_table("trials.csv", names, [np.array(column)[order] for column in columns])
    assert_holds(brain.load_recordings("trials.csv"), study, "ab")
    write_table("empty.csv", names[:6], [[]] * 6)
    with pytest.raises(WordkinError, match="has no rows"):
        brain.load_recordings("empty.csv")


def test_nifti_series_single_volumes_and_a_mask_on_another_grid(study, folder):
    for name in "P1", "P2":
        write_nifti(f"{name}.nii.gz", study.arrays[name].reshape(45, -1))
    assert_holds(brain.load_recordings(folder, labels="labels.tsv", mask="mask.nii"), study, ["P1", "P2"])

    (folder / "S").mkdir()
    for number, trial in enumerate(study.arrays["P1"].reshape(45, 1, -1)):
        write_nifti(f"S/beta_{number}.nii", trial)
    nibabel.save(nibabel.as_closest_canonical(nibabel.load("mask.nii")), "flipped.nii")
    with pytest.warns(WordkinWarning, match="resampled the mask"):
        assert_holds(brain.load_recordings("S", labels="labels.tsv", mask="flipped.nii"), study, "S")
    with pytest.warns(WordkinWarning, match="30 of 150 voxels as constant"):
        assert brain.load_recordings("P1.nii.gz", labels="labels.tsv").participant().data.shape == (3, 15, 120)


def test_labels_are_matched_by_volume_number_or_file_name(study, folder):
    trials, order = study.arrays["P1"][0], np.random.default_rng(0).permutation(15)
    words, files = np.array(study.words)[order], [f"{word}.nii" for word in study.words]
    write_nifti("all.nii", trials)
    for name, trial in zip(files, trials, strict=True):
        write_nifti(name, trial[None])
    write_table("numbered.csv", ["volume", "word"], [order + 1, words])
    write_table("named.csv", ["path", "word"], [[f"betas/{word}.nii" for word in words], words])
    for sources, labels in (["all.nii"], "numbered.csv"), (files, "named.csv"):
        recordings = brain.load_recordings(*sources, labels=labels, mask="mask.nii")
        np.testing.assert_allclose(recordings.participant().data[0, list(map(recordings.index, study.words))], trials)
    write_table("numbered.csv", ["volume", "word"], [order // 2, words])
    with pytest.raises(WordkinError, match="'volume' must number the rows"):
        brain.load_recordings("all.nii", labels="numbered.csv")


def test_no_participant_is_dropped_in_silence(study, folder):
    first, second, third = study.arrays.values()
    np.savez("A.npz", words=study.words, A=first, A_r=second, data=third)
    np.savez("B.npz", word=study.words, data=first)
    with pytest.warns(WordkinWarning, match="left out 'B.npz', 'mask.nii'"):
        assert_holds(brain.load_recordings(folder), study, ["A", "A_r", "A/data"])


def test_a_code_for_the_word_is_not_a_voxel(study, folder):
    images = study.arrays["P1"][0]
    write_table("P.csv", ["word", "item", *map(str, range(120))], [study.words, range(15), *images.T])
    with pytest.warns(WordkinWarning, match="left out the column 'item', which numbers the rows"):
        np.testing.assert_allclose(brain.load_recordings("P.csv").participant().data[0], images, atol=1e-6)


def test_nifti_refusals(study, folder):
    write_nifti("short.nii", study.arrays["P1"][0])
    with pytest.raises(WordkinError, match="15 images and 45 labels"):
        brain.load_recordings("short.nii", labels="labels.tsv")
    with pytest.raises(WordkinError, match="need a table of labels"):
        brain.load_recordings("short.nii")
    write_nifti("moved.nii", np.ones((1, 120)), np.eye(4))
    write_table("two.csv", ["word"], [["dog", "cat"]])
    with pytest.raises(WordkinError, match=r"moved\.nii is not on the same grid"):
        brain.load_recordings("mask.nii", "moved.nii", labels="two.csv")


def test_coordinates_place_only_the_trusted_voxels(folder):
    np.savez("data.npz", words=list("abc"), P1=np.eye(3))
    np.savez("all.npz", P1_colToCoord=[[1, 1, 1], [2, 2, 2], [3, 3, 3], [4, 5, 6]])
    np.savez("index.npz", P1_voxel=[3, 0, 1], P1_r=[0.99, 0.5, 0.98])
    with pytest.warns(WordkinWarning, match="1 voxels in all are not placed"):
        grid = brain.load_recordings("data.npz", coordinates=["all.npz", "index.npz"]).participant().grid
    assert grid.indices.tolist() == [[3, 4, 5], [-1, -1, -1], [1, 1, 1]]
    with pytest.raises(WordkinError, match="3 voxels, and coordinates for 4"):
        brain.load_recordings("data.npz", coordinates="all.npz")


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"words": ["a", "b", "A"], "P": np.eye(3)}, "duplicate .*'a"),
        ({"words": ["a", "b", "A"], "P": np.ones((2, 3, 3))}, "duplicate .*'a"),
        ({"words": ["a", "b", " "], "P": np.eye(3)}, "image 3 .* has no word"),
        ({"words": ["a", "b"], "P": np.eye(3)}, r"for 2 words; it is float64 of shape \(3, 3\)"),
        ({"words": ["a", "b", "c"], "P": np.full((3, 3), np.nan)}, "fewer than 3 voxels"),
        ({"words": ["a", "b", "c"], "P": np.ones((3, 9))}, "fewer than 3 voxels"),
        ({"words": ["a", "b", "c"]}, "no array of words x voxels"),
        ({"P": np.eye(3)}, "needs an array named 'words'"),
        ({"words": np.array(["a", "b", "c"], object), "P": np.eye(3)}, "'words' is pickled"),
    ],
)
@pytest.mark.filterwarnings("ignore::wordkin.WordkinWarning")
def test_npz_refusals(folder, arrays, message):
    np.savez("bad.npz", **arrays)
    with pytest.raises(WordkinError, match=message):
        brain.load_recordings("bad.npz")


def test_participants_must_be_distinct_and_share_most_words(folder):
    np.savez("A.npz", words=list("abc"), data=np.eye(3))
    np.savez("B.npz", words=list("ade"), data=np.eye(3))
    with pytest.raises(WordkinError, match="A and B saw different words: only one has 'b', 'c', 'd', 'e'"):
        brain.load_recordings("A.npz", "B.npz")
    with pytest.raises(WordkinError, match="given twice"):
        brain.load_recordings("A.npz", "A.npz")


@pytest.mark.slow
def test_mat_refusals(study, folder):
    write_mat(folder / "P.mat", study.words, study.arrays["P1"])
    whole = (folder / "P.mat").read_bytes()
    for size in 0, 128, len(whole) // 2, len(whole) - 9:
        (folder / "cut.mat").write_bytes(whole[:size])
        with pytest.raises(WordkinError, match=r"cut\.mat is truncated"):
            brain.load_recordings("cut.mat")
    voxels = (9).to_bytes(4, "little") + (120 * 8).to_bytes(4, "little")  # the tag of one image's numbers
    (folder / "tag.mat").write_bytes(whole.replace(voxels, b"\0" + voxels[1:]))  # a type that crashes SciPy
    with pytest.raises(WordkinError, match=r"tag\.mat is truncated, damaged"):
        brain.load_recordings("tag.mat")
    savemat("other.mat", {"data": np.eye(3)})
    with pytest.raises(WordkinError, match="lacks 'info', 'meta'"):
        brain.load_recordings("other.mat")
    (folder / "new.mat").write_bytes(whole[:124] + b"\0\2IM" + bytes(400))
    with pytest.raises(WordkinError, match="save it again with -v7"):
        brain.load_recordings("new.mat")


def test_files_that_unpack_past_the_limit_are_refused(folder, monkeypatch):
    monkeypatch.setattr(binary, "MAX_BYTES", 1000)
    with zipfile.ZipFile("big.npz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("words.npy", bytes(2000))
    for name, details in ("big.npz", {}), ("mask.nii", {"labels": "labels.tsv"}):
        with pytest.raises(WordkinError, match="the limit is"):
            brain.load_recordings(name, **details)


@pytest.fixture(scope="module")
def samples(study, tmp_path_factory):
    folder, words, data = tmp_path_factory.mktemp("samples"), study.words[:3], study.arrays["P1"][:2, :3]
    np.savez(folder / "a.npz", words=words, P=data[..., :4], P_colToCoord=np.ones((4, 3)), P_voxel=np.arange(4))
    write_nifti(folder / "a.nii", data.reshape(6, -1))
    (folder / "a.nii.gz").write_bytes(gzip.compress((folder / "a.nii").read_bytes()))
    write_table(folder / "a.csv", ["word", "run", *"abcd"], [words * 2, [1, 1, 1, 2, 2, 2], *data.reshape(6, -1).T[:4]])
    return folder


@pytest.mark.parametrize("suffix", [".npz", ".nii", ".nii.gz", ".csv"])
@given(changes=st.lists(st.tuples(st.integers(0, 1500), st.integers(0, 255)), max_size=3), cut=st.integers(0, 3))
@example(changes=[], cut=0)
def test_a_damaged_file_is_read_or_refused(samples, suffix, changes, cut):
    content = bytearray((samples / f"a{suffix}").read_bytes())
    for position, byte in changes:
        content[position % (352 if suffix == ".nii" else len(content))] = byte
    (samples / f"b{suffix}").write_bytes(content[: -30 if cut == 3 else None])
    with warnings.catch_warnings(action="ignore"):
        try:
            recordings = brain.load_recordings(samples / f"b{suffix}", labels="nii" in suffix and samples / "a.csv")
        except WordkinError as error:
            assert changes or cut == 3, "an intact file was refused"
            assert "\n" not in str(error)
        else:
            assert all(np.isfinite(each.data).all() for each in recordings.participants.values())

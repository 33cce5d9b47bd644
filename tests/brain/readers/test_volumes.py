"""Each volume gets its own word, however the files are named, ordered or stored."""

from pathlib import Path

import nibabel
import numpy as np
import pytest

from wordkin import WordkinError, WordkinWarning, brain
from wordkin.tables import write_table

WORDS = [f"word{letter}" for letter in "lkjihgfedcba"]
IMAGES = np.random.default_rng(0).normal(size=(12, 2, 3, 4))


def save(path, volume, description=""):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    image = nibabel.Nifti1Image(volume, np.eye(4))
    image.header["descrip"] = description
    nibabel.save(image, path)
    return str(path)


def assert_labelled(recordings, participant=None):
    assert sorted(recordings.words) == sorted(WORDS)
    found = recordings.participant(participant).presentations[0, [*map(recordings.index, WORDS)]]
    np.testing.assert_allclose(found, IMAGES.reshape(12, -1))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table("labels.csv", ["word"], [WORDS])


def test_files_in_a_shells_order_follow_their_numbers():
    files = [save(f"beta_{number}.nii", image) for number, image in enumerate(IMAGES, 1)]
    for listed in sorted(files), [*files[9:], *files[:9]]:  # in the C locale, and in en_US
        with pytest.warns(WordkinWarning, match="in the order of their numbers"):
            assert_labelled(brain.load_recordings(*listed, labels="labels.csv"))
    with pytest.raises(WordkinError, match=r"as given .* or by their numbers"):
        brain.load_recordings(*files[::2], *files[1::2], labels="labels.csv")


def test_files_named_after_their_words_are_matched_by_name():
    for word, image in zip(WORDS, IMAGES, strict=True):
        save(f"S/{word}.nii", image)
    assert_labelled(brain.load_recordings("S", labels="labels.csv"))


def test_label_tables_go_to_the_participant_of_their_number():
    for number in 2, 10:
        save(f"sub-{number}.nii", np.moveaxis(np.roll(IMAGES, number, 0), 0, -1))
        write_table(f"sub-{number:02}.csv", ["word"], [np.roll(WORDS, number)])
    recordings = brain.load_recordings("sub-10.nii", "sub-2.nii", labels=["sub-02.csv", "sub-10.csv"])
    assert_labelled(recordings, "sub-2")
    assert_labelled(recordings, "sub-10")


def test_volumes_along_a_fifth_axis():
    assert_labelled(
        brain.load_recordings(save("P.nii", np.moveaxis(IMAGES, 0, -1)[:, :, :, None]), labels="labels.csv")
    )


def spm_folder(name, suffix, described):
    regressors = [f"{word}*bf(1)" for word in WORDS] + ["R1", "constant"]
    for number, (regressor, image) in enumerate(zip(regressors, [*IMAGES, *IMAGES[:2] + 100], strict=True), 1):
        save(f"{name}/beta_{number:04}{suffix}", image, f"spm_spm:beta ({number:04}) - Sn(1) {regressor}" * described)
    for other in "mask", "ResMS", "con_0001":
        save(f"{name}/{other}{suffix}", np.ones((2, 3, 4)))
    Path(name, "SPM.mat").write_bytes(b"not read")


@pytest.mark.parametrize("suffix", [".nii", ".img"])
@pytest.mark.parametrize("named", ["C:\\study\\beta_{:04}.img", "beta_{:04}", "{}"])
def test_an_spm_folder_with_labels_that_name_their_files(suffix, named):
    spm_folder("S", suffix, described=False)
    write_table("named.csv", ["beta", "word"], [[named.format(n) for n in (14, *range(1, 13))], ["constant", *WORDS]])
    with pytest.warns(WordkinWarning, match=r"left out 'beta_0013.*', 'beta_0014"):
        assert_labelled(brain.load_recordings("S", labels="named.csv"))
    with pytest.raises(WordkinError, match=r"14 images and 12 labels\. Give the labels a column"):
        brain.load_recordings("S", labels="labels.csv")


@pytest.mark.parametrize("labels", [None, "labels.csv"])
def test_spm_folders_describe_their_own_betas(labels):
    for name in "a/stats", "b/stats":
        spm_folder(name, ".nii", described=True)
    with pytest.warns(WordkinWarning, match="as not the response to a word"):
        recordings = brain.load_recordings("a/stats", "b/stats/SPM.mat", labels=labels)
    assert_labelled(recordings, "a/stats")
    assert_labelled(recordings, "b/stats")

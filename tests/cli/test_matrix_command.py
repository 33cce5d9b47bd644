import json
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import load_npz

SENSES = ["dog.n.01", "cat.n.01", "wolf.n.01"]
PATH = np.array([[1, 1 / 5, 1 / 3], [1 / 5, 1, 1 / 5], [1 / 3, 1 / 5, 1]], dtype=np.float32)


@pytest.fixture
def matrix(cli):
    Path("rows.txt").write_text("\n".join(SENSES))
    Path("cols.txt").write_text("cat.n.01\ngo.v.01\n")
    return lambda flags="": cli(f"matrix -m path rows.txt {flags}")


def test_labelled_output(matrix):
    assert matrix("cols.txt").out == "word,cat.n.01,go.v.01\ndog.n.01,0.2,NaN\ncat.n.01,1,NaN\nwolf.n.01,0.2,NaN\n"
    assert json.loads(matrix("cols.txt --fill 0 --json").out) == {
        "rows": SENSES,
        "cols": ["cat.n.01", "go.v.01"],
        "scores": [[0.2, 0], [1, 0], [0.2, 0]],
    }


@pytest.mark.parametrize(
    ("flags", "expected"), [("", PATH), ("--distance", 1 - PATH), ("--distance --condensed", [4 / 5, 2 / 3, 4 / 5])]
)
def test_npy(matrix, flags, expected):
    assert matrix(f"-o out.NPY {flags}") == (0, "", "")
    np.testing.assert_allclose(np.load("out.NPY"), np.float32(expected), rtol=1e-6, strict=True)


def test_distances_are_symmetric_where_nltk_is_not(matrix):
    Path("rows.txt").write_text("schoolman.n.01\nscholar.n.01\n")
    matrix("-m wup --convention nltk --distance -o out.npy")
    distances = np.load("out.npy")
    assert distances[0, 1] == distances[1, 0] > 0


def test_sparse_output(matrix):
    assert matrix("-k 2").out.splitlines()[:3] == [
        "word1,word2,score",
        "dog.n.01,dog.n.01,1",
        "dog.n.01,wolf.n.01,0.3333333",
    ]
    assert matrix("--threshold 2").out == "word1,word2,score\n"
    matrix("--threshold 0.3 -o out.npz")
    np.testing.assert_allclose(load_npz("out.npz").toarray(), PATH * (PATH >= 0.3))


@pytest.mark.parametrize("flags", ["--distance", "cols.txt"])
def test_heat_map(matrix, flags):
    assert matrix(f"{flags} --plot map.svg").status == 0
    assert all(sense in Path("map.svg").read_text() for sense in SENSES)


def test_the_heat_map_puts_like_words_side_by_side(matrix):
    matrix("--plot map.svg")
    picture = Path("map.svg").read_text()
    assert sorted(SENSES, key=picture.index)[1] != "cat.n.01"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("cols.txt --distance -o out.npy", "go.v.01"),
        ("-o rows.txt", "also an input"),
        ("-o out.npz", "-k or --threshold"),
        ("-k 1 -o out.npy", "table or .npz"),
        ("--condensed", "needs --distance"),
        ("--plot map.doc", ".png"),
        ("--senses nope", "unknown senses rule"),
    ],
)
def test_a_mistake_writes_nothing(matrix, flags, cause):
    status, out, err = matrix(flags)
    assert (status, out, len(list(Path().iterdir()))) == (1, "", 2)
    assert cause in err


def test_json_stays_valid_with_an_infinite_fill(cli, tmp_path):
    (tmp_path / "odd.txt").write_text("dog\nquickly\n")
    assert json.loads(cli("matrix odd.txt -m path --distance --fill inf --json").out)["scores"] == [
        [0, None],
        [None, 0],
    ]


@pytest.mark.parametrize(("first", "kept"), [("My word list", []), ("hot dog", ["hot dog"])])
def test_a_title_above_a_list(cli, tmp_path, first, kept):
    (tmp_path / "list.txt").write_text(f"{first}\n\ndog\ncat\n")
    assert json.loads(cli("matrix list.txt -m path --json").out)["rows"] == [*kept, "dog", "cat"]

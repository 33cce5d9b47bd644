"""What users stored with version 0.1.0 still opens. The other files in this folder are its output."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import wordkin

HERE = Path(__file__).parent

# Its pickles of loaded lexicons, in protocol 0, with %b for the absolute path that they hold.
PINNED = b"ccopy_reg\n_reconstructor\n(cwordkin.scoring.loading\n_Pinned\nc__builtin__\ntuple\n(V%b\nV"
TAXONOMY = b"cwordkin.scoring.loading\n_open\n(" + PINNED + b"fa89776083dcf3f1a27da8c4cc19c9a1\nttR(tNtR."
LANGUAGE = b"cwordkin.scoring.loading\n_open\n(N(" + PINNED + b"3356549b1c67df0a7aaccf1a9503fc09\nttRtNtR."

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")


def unpickled(template, path):
    return pickle.loads(template % str(path).replace("\\", "/").encode("raw-unicode-escape"))


def test_a_count_file():
    score = wordkin.load(HERE / "animals.csv").similarity("dog", "cat", "lin", ic=HERE / "animals.dat")
    assert score == pytest.approx(0.363136, abs=1e-6)


def test_the_built_in_lexicon_and_the_estimators():
    stored = pickle.loads((HERE / "objects.pickle").read_bytes())
    assert stored["lexicon"].similarity("dog.n.01", "cat.n.01", "wup") == pytest.approx(0.857143, abs=1e-6)
    np.testing.assert_allclose(stored["transformer"].transform([["dog"]]), [[0.875, 0.736842]], atol=1e-6)
    expected = [[-2.376915, 1.951753, 7.842519, 8.931985]]
    np.testing.assert_allclose(stored["encoder"].predict([[1, 2, 3]]), expected, atol=1e-6)


def test_a_loaded_taxonomy():
    assert unpickled(TAXONOMY, HERE / "animals.csv").similarity("dog", "cat", "path") == 1 / 3


def test_a_loaded_language(write):
    lexicon = unpickled(LANGUAGE, write("spa.tab", "# Tiny\tspa\n02084071-n\tlemma\tperro\n"))
    assert [sense.name for sense in lexicon.senses("perro", lang="spa")] == ["dog.n.01"]

import numpy as np
import pytest

from benchmarks.brain_plain import planted
from wordkin import brain
from wordkin.cli import main
from wordkin.tables import write_table

WORDS = ["dog", "cat", "horse", "cow", "bear", "hammer", "saw", "chisel", "knife", "pliers"]
WORDS += ["house", "barn", "church", "igloo", "hot dog"]


class Study:
    """Fifteen words, two feature spaces of which the first drives the voxels, and three participants."""

    def __init__(self):
        random = np.random.default_rng(0)
        self.words = WORDS
        self.true = brain.Features("true", WORDS, random.normal(size=(len(WORDS), 3)))
        self.other = brain.Features("other", WORDS, random.normal(size=(len(WORDS), 40)))
        self.arrays = {f"P{n}": planted(self.true.values, 120, n, repeats=3, signal=0.5) for n in (1, 2, 3)}
        self.recordings = brain.Recordings.from_arrays(WORDS, self.arrays)


@pytest.fixture(scope="session")
def study():
    return Study()


@pytest.fixture
def run(study, capsys, tmp_path, monkeypatch):
    """Run a command line in a folder that holds data.npz and true.csv. Gives (status, output, errors)."""
    monkeypatch.chdir(tmp_path)
    np.savez("data.npz", words=WORDS, **study.arrays)
    write_table("true.csv", ["word", "a", "b", "c"], [WORDS, *study.true.values.T])
    return lambda line: (main(line.split()), *capsys.readouterr())


@pytest.fixture(scope="session")
def mitchell(shared):
    return shared / "data" / "brain" / "mitchell2008"


@pytest.fixture(scope="session")
def stable500(mitchell):
    return brain.load_recordings(mitchell / "stable500.npz")

import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import wordkin
from tests.brain.study import Study
from tests.network.tiny_wordnet import DATABASE
from tests.nltk_oracle import nltk_wordnet
from tests.workloads import Workloads
from wordkin import brain
from wordkin.cli import main
from wordkin.tables import write_table

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

# Tests keep out of the user's own cache, and share one between runs because building it is the slow part.
os.environ.setdefault("WORDKIN_CACHE", str(ROOT / ".wordkin_cache"))
# What a test sees on standard error must not depend on whether it is the first to need a table.
os.environ["WORDKIN_QUIET"] = "1"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's data beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("needs the data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def wordnet():
    """NLTK's reader, on the same files."""
    return nltk_wordnet()


@pytest.fixture(scope="session")
def pools():
    return Workloads(seed=1)


@pytest.fixture(scope="session")
def taxonomy_of(tmp_path_factory):
    """Makes a lexicon of (child, parent) links."""

    def make(links):
        path = tmp_path_factory.mktemp("taxonomy") / "links.csv"
        path.write_text("child,parent\n" + "".join(f"{child},{parent}\n" for child, parent in links))
        return wordkin.load(path)

    return make


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def database(write, tmp_path):
    for name, text in DATABASE.items():
        write(f"dict/{name}", text)
    return tmp_path / "dict"


@pytest.fixture(scope="session")
def mitchell(shared):
    return shared / "data" / "brain" / "mitchell2008"


@pytest.fixture(scope="session")
def stable500(mitchell):
    return brain.load_recordings(mitchell / "stable500.npz")


@pytest.fixture(scope="session")
def study():
    return Study()


@pytest.fixture
def run(study, capsys, tmp_path, monkeypatch):
    """Run a command line in a folder that holds data.npz and true.csv. Gives (status, output, errors)."""
    monkeypatch.chdir(tmp_path)
    np.savez("data.npz", words=study.words, **study.arrays)
    write_table("true.csv", ["word", "a", "b", "c"], [study.words, *study.true.values.T])
    return lambda line: (main(line.split()), *capsys.readouterr())


@pytest.fixture
def taxonomy(write):
    """Makes a lexicon of the text of a table."""
    return lambda text: wordkin.load(write("taxonomy.csv", text))

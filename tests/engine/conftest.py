import pytest

from benchmarks.peers import nltk_wordnet
from benchmarks.workloads import Workloads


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
    import wordkin

    def make(links):
        path = tmp_path_factory.mktemp("taxonomy") / "links.csv"
        path.write_text("child,parent\n" + "".join(f"{child},{parent}\n" for child, parent in links))
        return wordkin.load(path)

    return make

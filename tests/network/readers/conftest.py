import pytest

from tests.network.tiny_wordnet import DATABASE
from wordkin import senses
from wordkin.runtime.files import cache_folder
from wordkin.scoring import loading


@pytest.fixture
def database_files():
    return dict(DATABASE)


@pytest.fixture
def empty_cache(tmp_path_factory, monkeypatch):
    """A function that starts an empty cache, as on another machine. It has already been called once."""

    kept = cache_folder().absolute()

    def start():
        folder = tmp_path_factory.mktemp("cache")
        for name in "kernels", "peers":  # slow to make, and not under test
            if (kept / name).exists():
                (folder / name).symlink_to(kept / name)
        monkeypatch.setenv("WORDKIN_CACHE", str(folder))
        loading._open_with_notices.cache_clear()

    start()
    return start


@pytest.fixture(autouse=True)
def _readers_run(request):
    """With a cache kept between runs, the readers under test would never be called."""
    if "shared" not in request.fixturenames:
        senses("dog")  # WordNet 3.0 itself still comes from the kept cache
        request.getfixturevalue("empty_cache")

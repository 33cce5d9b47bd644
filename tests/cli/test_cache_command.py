import json

import numpy as np
import pytest

from wordkin.runtime import cache

STAMP = "0123456789abcdef01234567"
OLD = [f"lexicon-{STAMP}.arrays", f"kinship-00c0ffee-{STAMP}.arrays", f"kernels/{STAMP}.nbi", f"kernels/{STAMP}.1.nbc"]
NOT_OURS = [
    "notes.txt",
    "my.arrays",
    "poetry.lock",
    f"job-{STAMP}.lock",
    "kernels/python3/kernel.json",
    "kernels/f-12.py311.nbi",
    "encodings/notes.sqlite",
    "downloads/SimLex-999.txt",
    f"backup/lexicon-{STAMP}.arrays",
    f"folder-{STAMP}.arrays/inside",
]


@pytest.fixture
def files(tmp_path, write, monkeypatch):
    """Lists a cache folder that also holds someone's own files, and those of old versions."""
    monkeypatch.setenv("WORDKIN_CACHE", str(tmp_path))
    for name in OLD + NOT_OURS:
        write(name, "x" * 1000)
    return lambda: {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}


def test_show_changes_nothing(cli, files):
    assert json.loads(cli("cache --json").out)["contents"] == {
        "left by old versions": {"files": 4, "bytes": 4000},
        "downloads": {"files": 1, "bytes": 1000},
    }
    assert ["total", "5", "0.0"] in map(str.split, cli("cache").out.splitlines())
    assert files() == {*OLD, *NOT_OURS}


@pytest.mark.parametrize("action", ["prune", "clear"])
def test_only_wordkins_files_are_removed(cli, files, action):
    assert json.loads(cli(f"cache {action} --json").out)["bytes"] == 4000
    assert files() == set(NOT_OURS)


def test_a_first_run_prunes_and_only_clear_removes_its_tables(cli, files):
    def build():
        return {"x": np.zeros(1)}

    build.__module__ = "wordkin.network"
    cache.cached("new-table", 1, build)
    assert files() & {*OLD, *NOT_OURS} == set(NOT_OURS)
    cli("cache prune")
    assert json.loads(cli("cache --json").out)["contents"]["new table"]["files"] == 1
    cli("cache clear")
    assert files() == set(NOT_OURS)


def test_encodings_outlast_pruning(cli, files, write):
    encodings = [write(f"encodings/{STAMP}.sqlite{ending}", "x") for ending in ("", "-wal")]
    cli("cache prune")
    assert json.loads(cli("cache --json").out)["contents"]["encodings"] == {"files": len(encodings), "bytes": 2}
    cli("cache clear")
    assert files() == set(NOT_OURS)


def test_a_folder_that_is_not_there(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("WORDKIN_CACHE", str(tmp_path / "absent"))
    assert "holds nothing" in cli("cache").out
    assert cli("cache clear").status == 0
    assert not (tmp_path / "absent").exists()

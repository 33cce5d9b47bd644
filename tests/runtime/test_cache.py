"""Nothing that is damaged, or that other code built, is ever used."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import wordkin
from tests.network.shop import SHOP
from wordkin.runtime import cache, housekeeping, progress

KINSHIP = "print(round(lexicon.explain('laptop', 'computer').parts['kinship'], 2))"
# The first call runs as Python, and the long batch as machine code.
ZHOU = """
once = lexicon.similarity("laptop", "violin", "zhou")
print(once, *set(lexicon.pairs(["laptop"] * 5000, ["violin"] * 5000, "zhou").tolist()), "numba" in sys.modules)
"""


class Copy:
    """A copy of the package to edit and run, with a cache of its own."""

    def __init__(self, folder, cache_folder):
        self.folder = folder
        self.cache_folder = cache_folder
        shutil.copytree(Path(wordkin.__file__).parent, folder / "wordkin", ignore=shutil.ignore_patterns("__pycache__"))
        (folder / "shop.csv").write_text(SHOP)

    def edit(self, name, old, new):
        path = self.folder / "wordkin" / name
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    def run(self, code):
        program = f"import sys, wordkin; lexicon = wordkin.load('shop.csv')\n{code}"
        environment = os.environ | {"WORDKIN_CACHE": str(self.cache_folder), "PYTHONDONTWRITEBYTECODE": "1"}
        command = [sys.executable, "-c", program]
        return subprocess.check_output(command, cwd=self.folder, env=environment, text=True).split()

    def built(self):
        return {path.name for path in self.cache_folder.glob("*.arrays")}


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path / "site", tmp_path / "cache")


@pytest.mark.slow
def test_arrays_are_rebuilt_when_their_code_changes(copy):
    assert copy.run(KINSHIP) == ["0.56"]  # 0.85 times the root of 1 - log 3 / log 7
    copy.edit("measures/similar/kinship.py", "_UPWARD = 0.85", "_UPWARD = 0.6")
    assert copy.run(KINSHIP) == ["0.4"]


@pytest.mark.slow
def test_an_edit_during_a_run_does_not_pass_for_the_running_code(copy):
    edit = "p = Path('wordkin/measures/similar/kinship.py'); p.write_bytes(p.read_bytes().replace(b'= 0.85', b'= 0.6'))"
    assert copy.run(f"import wordkin.measures.similar.kinship; from pathlib import Path; {edit}; {KINSHIP}") == ["0.56"]
    assert copy.run(KINSHIP) == ["0.4"]


@pytest.mark.slow
def test_arrays_follow_the_layers_below_them_and_not_those_above(copy):
    copy.run(KINSHIP)
    built = copy.built()
    copy.edit("cli/sim.py", "another", "one more")
    copy.run(KINSHIP)
    assert copy.built() == built
    copy.edit("tables/text.py", "1 << 20", "1 << 19")
    copy.run(KINSHIP)
    assert len(copy.built()) == len(copy.built() - built) == len(built)  # and the old ones are pruned


@pytest.mark.slow
def test_kernels_are_recompiled_when_a_table_in_another_file_changes(copy):
    before = copy.run(ZHOU)
    copy.edit("measures/taxonomic/path_measures.py", "np.log(COUNTS + 1)", "np.log(COUNTS + 1) / 2")
    after = copy.run(ZHOU)
    assert before == [before[0], before[0], "True"]
    assert after == [after[0], after[0], "True"] != before


@pytest.mark.parametrize("damage", ["empty", "short", "long", "noise", "nested", "flipped", "other version"])
def test_every_kind_of_damage_is_noticed(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("WORDKIN_CACHE", str(tmp_path))
    cache.cached("test", 1, lambda: {"x": np.arange(100)})
    [path] = tmp_path.glob("*.arrays")
    whole = path.read_bytes()
    with monkeypatch.context() as older:
        older.setattr(housekeeping, "code_digest", lambda module: "older")
        cache.cached("test", 1, lambda: {"x": np.zeros(100, int)})
    [other] = set(tmp_path.glob("*.arrays")) - {path}
    path.unlink()
    path.write_bytes(
        {
            "empty": b"",
            "short": whole[:-1],
            "long": whole + b"\0",
            "noise": bytes(range(256)),
            "nested": b"[" * 10_000,
            "flipped": whole.replace(b"<i8", b"<f8"),
            "other version": other.read_bytes(),
        }[damage]
    )
    assert cache.cached("test", 1, lambda: {"x": np.arange(100)})["x"].tolist() == list(range(100))


def test_no_byte_of_a_file_can_change_unnoticed(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDKIN_CACHE", str(tmp_path))
    cache.cached("test", 1, lambda: {"x": np.arange(9), "none": np.zeros(0), "y": np.ones((2, 3), np.int8)})
    [path] = tmp_path.glob("*.arrays")
    whole = path.read_bytes()
    assert cache.read_arrays(path)["x"].tolist() == list(range(9))
    for place, byte in enumerate(whole):
        path.write_bytes(whole[:place] + bytes([byte ^ 1]) + whole[place + 1 :])
        assert cache.read_arrays(path) is None


def test_a_table_in_the_package_needs_no_folder_unless_it_is_damaged(tmp_path, monkeypatch):
    def number(built):
        return cache.cached("test", 1, lambda: {"x": np.full(100, built)})["x"][0]

    monkeypatch.setenv("WORDKIN_CACHE", str(tmp_path / "ready"))
    number(1)
    monkeypatch.setattr(cache, "READY", tmp_path / "ready")
    monkeypatch.setenv("WORDKIN_CACHE", str(tmp_path / "cache"))
    assert number(2) == 1
    assert not (tmp_path / "cache").exists()
    [path] = tmp_path.glob("ready/*.arrays")
    path.write_bytes(path.read_bytes()[:-100] + bytes(100))
    assert [number(3), number(4)] == [3, 3]


@pytest.mark.slow
def test_two_versions_share_a_folder_until_one_falls_out_of_use(copy, tmp_path):
    other = Copy(tmp_path / "other site", copy.cache_folder)
    other.edit("version.py", '= "', '= "1!')
    other.run("")
    theirs = copy.built()
    [their_claim] = copy.cache_folder.glob("*.claim")
    copy.run("")
    assert theirs < copy.built()
    os.utime(their_claim, (0, 0))
    housekeeping.remove(housekeeping.unclaimed(copy.cache_folder))
    assert len(copy.built()) == len(copy.built() - theirs) == len(theirs)


@pytest.mark.parametrize(
    ("quiet", "said"), [("", "wordkin: Building the slow table (first use only) ...\n"), ("1", "")]
)
def test_a_long_build_says_so_in_a_log(tmp_path, monkeypatch, capsys, quiet, said):
    monkeypatch.setenv("WORDKIN_CACHE", str(tmp_path))
    monkeypatch.setenv("WORDKIN_QUIET", quiet)
    monkeypatch.setattr(progress, "_LONG_WAIT", 60)
    cache.cached("quick-table", 1, lambda: {"x": np.zeros(1)})
    monkeypatch.setattr(progress, "_LONG_WAIT", 0)
    cache.cached("slow-table", 1, lambda: time.sleep(0.2) or {"x": np.zeros(1)})
    assert capsys.readouterr() == ("", said)

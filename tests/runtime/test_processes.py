"""Real kills, damaged caches, full disks, races, forks and interrupts, each in processes of its own."""

import errno
import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import wordkin

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals, fork and resource limits"),
]

# A chain of 200 nodes, so that the score is known; the loop makes the kernels compile.
SCORE = """
import sys, wordkin
lexicon = wordkin.load(sys.argv[1])
print({lexicon.similarity("k0", "k199", "path") for _ in range(int(sys.argv[2]))})
"""
RIGHT = "{0.005}\n"


@pytest.fixture
def run(tmp_path):
    """Starts Python on the chain, with an empty cache folder."""
    chain = tmp_path / "chain.csv"
    chain.write_text("child,parent\n" + "".join(f"k{n + 1},k{n}\n" for n in range(199)))

    def start(code=SCORE, calls=1, **environment):
        environment = os.environ | {"WORDKIN_CACHE": str(tmp_path / "cache")} | environment
        command = [sys.executable, "-c", code, chain, str(calls)]
        return subprocess.Popen(command, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    return start


def test_eight_processes_on_an_empty_cache(run):
    assert [process.communicate() for process in [run() for _ in range(8)]] == [(RIGHT, "")] * 8


def test_eight_threads_on_an_empty_cache_then_fork_and_spawn(run):
    code = """
import multiprocessing, sys, wordkin
from concurrent.futures import ThreadPoolExecutor
def score(_):
    return set(wordkin.load(sys.argv[1]).pairs(["k0"] * 40_000, ["k199"] * 40_000, "path").tolist())
print(set().union(*ThreadPoolExecutor(8).map(score, range(8))))
for method in ("fork", "spawn"):
    with multiprocessing.get_context(method).Pool(1) as pool:
        print(set(pool.apply(wordkin.load(sys.argv[1]).pairs, (["k0"] * 40_000, ["k199"] * 40_000, "path")).tolist()))
"""
    assert run(code).communicate(timeout=200) == (RIGHT * 3, "")


def test_a_kill_while_the_cache_is_written(run, tmp_path):
    killed = run("import os, signal; os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)" + SCORE)
    assert killed.wait() == -signal.SIGKILL
    assert run().communicate() == (RIGHT, "")
    assert not list((tmp_path / "cache").glob(".part*"))


def test_damaged_files_are_rebuilt(run, tmp_path):
    assert run(calls=40).communicate() == (RIGHT, "")
    whole = {path: path.read_bytes() for path in (tmp_path / "cache").iterdir() if path.stat().st_size}
    assert {path.suffix for path in whole} == {".arrays", ".kernel", ".claim"}
    damaged = {path: data[: len(data) // 2] + b"\xcc" * 8 + data[len(data) // 2 + 8 :] for path, data in whole.items()}
    for path, content in damaged.items():
        path.write_bytes(content)
    assert run(calls=40).communicate() == (RIGHT, "")
    assert [path for path, content in damaged.items() if path.read_bytes() == content] == []


@pytest.mark.parametrize("fault", ["full", "unwritable"])
def test_a_cache_folder_that_takes_nothing(run, tmp_path, fault):
    if fault == "full":
        limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))"
        process, cause = run(limit + SCORE, calls=40), errno.EFBIG
    else:  # permissions do not bind root, but nobody can make a folder inside a file
        process, cause = run(WORDKIN_CACHE=str(tmp_path / "chain.csv" / "cache")), errno.ENOTDIR
    out, err = process.communicate()
    assert out == RIGHT
    assert err.count(os.strerror(cause)) == 1
    assert not [path for path in tmp_path.rglob("*") if path.suffix in (".arrays", ".kernel")]


def test_nothing_is_written_into_the_installed_package(run, tmp_path):
    site = tmp_path / "site"
    shutil.copytree(Path(wordkin.__file__).parent, site / "wordkin", ignore=shutil.ignore_patterns("__pycache__"))
    before = set(site.rglob("*"))
    out, _ = run(SCORE + "print(wordkin.__file__)", 40, PYTHONPATH=str(site), PYTHONDONTWRITEBYTECODE="1").communicate()
    assert out.startswith(RIGHT + str(site))
    assert set(site.rglob("*")) == before


@pytest.mark.parametrize("call", ["pairs(words, words[::-1], 'lesk')", "matrix(words[:1], words, 'lesk')"])
def test_ctrl_c_stops_a_long_batch(run, call):
    code = f"""
import signal, wordkin
signal.signal(signal.SIGINT, signal.default_int_handler)
words = ["break", "cut", "run"] * 300_000
wordkin.pairs(words[:500], words[:500], "lesk")
print(flush=True)
wordkin.{call}
"""
    process = run(code, WORDKIN_CACHE=os.environ["WORDKIN_CACHE"])
    process.stdout.readline()
    time.sleep(0.5)
    process.send_signal(signal.SIGINT)
    try:  # the whole batch takes many minutes
        assert "KeyboardInterrupt" in process.communicate(timeout=10)[1]
    finally:
        process.kill()


def test_a_first_build_shows_on_a_terminal_of_no_size(run):
    code = "import os, pty; screen, terminal = pty.openpty(); os.dup2(terminal, 2)" + SCORE
    process = run(code + "os.write(2, b'.'); print(os.read(screen, 1000))", WORDKIN_QUIET="")
    assert "Building the lexicon" in process.communicate()[0]


def test_a_small_job_loads_no_compiler():
    code = "import sys, wordkin; wordkin.similarity('dog', 'cat'); print({'numba', 'scipy'} & set(sys.modules))"
    wordkin.similarity("dog", "cat")
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_sentence_and_a_short_batch_load_no_compiler_and_score_the_same():
    texts = "The dog chased a cat across the garden", "A puppy ran after kittens in the yard"
    words = ["dog", "car", "dog", "qzx"], ["cat", "road", "dog", "cat"]
    scores = f"[round(x, 9) for x in (wordkin.text_similarity(*{texts}), *wordkin.pairs(*{words}).tolist())]"
    wordkin.pairs(words[0][:3] * 1000, words[1][:3] * 1000)
    with pytest.warns(wordkin.UnknownTermWarning):
        compiled = eval(scores)
    command = [sys.executable, "-W", "ignore", "-c", f"import sys, wordkin; print({scores}, 'numba' in sys.modules)"]
    assert subprocess.check_output(command, text=True) == f"{compiled} False\n"


def test_a_lexicon_pickles_small():
    assert len(pickle.dumps(wordkin.similarity)) < 300
    assert pickle.loads(pickle.dumps(wordkin.load())) is wordkin.load()


def test_a_second_process_compiles_nothing(run):
    code = """
import sys, wordkin
from numba.core import event
lexicon, terms = wordkin.load(sys.argv[1]), [f"k{n}" for n in range(200)]
with event.install_recorder("numba:compile") as compiling:
    lexicon.matrix(terms, measure="path"), lexicon.pairs(terms * 50, terms * 50, "path")
    [lexicon.similarity("k0", "k199", "path") for _ in range(40)]
print(len(compiling.buffer))
"""
    first, second = (int(run(code).communicate()[0]) for _ in range(2))
    assert first > 0 == second


def test_without_the_compiler(run):
    code = SCORE + 'print({round(x, 6) for x in lexicon.matrix(["k0"] * 300, ["k199"] * 300, "path").ravel().tolist()})'
    assert run(code, calls=40, NUMBA_DISABLE_JIT="1").communicate() == (RIGHT * 2, "")


def test_a_thread_that_outlives_the_main_one(run):
    code = """
import sys, threading, wordkin
def score():
    print(set(wordkin.load(sys.argv[1]).pairs(["k0"] * 40_000, ["k199"] * 40_000, "path").tolist()))
score()
threading.Thread(target=lambda: (threading.main_thread().join(), score())).start()
"""
    assert run(code).communicate() == (RIGHT * 2, "")

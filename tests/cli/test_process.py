"""What only a real process shows: signals, pipes, locales and imports."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and pipes")]

WORDKIN = [sys.executable, "-m", "wordkin"]


def endless_pairs(*flags):
    """`wordkin pairs` on standard input that never ends."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    process = subprocess.Popen([*WORDKIN, "pairs", "-", "-m", "path", *flags], bufsize=0, **pipes)

    def feed():
        with suppress(OSError, ValueError):
            while True:
                process.stdin.write(b"dog.n.01,cat.n.01\n" * 200)

    threading.Thread(target=feed, daemon=True).start()
    return process


@pytest.mark.parametrize(
    ("sent", "status", "said"),
    [("SIGINT", 130, b"wordkin: interrupted\n"), ("SIGTERM", 143, b""), ("SIGKILL", -9, b"")],
)
def test_a_signal_during_a_write_leaves_the_old_output(tmp_path, sent, status, said):
    out = tmp_path / "out.csv"
    out.write_text("precious")
    # A shell has its background jobs ignore Ctrl-C, and children inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with endless_pairs("-o", out) as process:
        signal.signal(signal.SIGINT, previous)
        while process.poll() is None and not any(part.stat().st_size for part in tmp_path.glob(".part-*")):
            time.sleep(0.02)
        process.send_signal(getattr(signal, sent))
        assert (process.wait(60), process.stderr.read()) == (status, said)
    assert out.read_text() == "precious"
    assert sent == "SIGKILL" or list(tmp_path.iterdir()) == [out]


def test_a_closed_pipe_ends_the_command_quietly():
    with endless_pairs() as process:
        assert process.stdout.readline() == b"word1,word2,path\n"
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


def test_output_is_utf8_in_an_ascii_locale():
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    table = "word1,word2,note\ncar,auto,niño\n".encode("cp1252")
    done = subprocess.run(
        [*WORDKIN, "pairs", "-", "-m", "path"], input=table, capture_output=True, env=os.environ | locale
    )
    assert done.stdout.decode() == "word1,word2,note,path\ncar,auto,niño,1\n"


def test_one_score_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "wordkin", "sim", "dog", "cat", "-m", "wup"]
    subprocess.run(command, capture_output=True, check=True)  # may have to build the cache
    imported = {
        line.split()[-1] for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "numpy" in imported
    assert not imported & {"numba", "scipy", "matplotlib", "sklearn", "wordkin.tables"}

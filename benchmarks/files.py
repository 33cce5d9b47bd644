"""The command line on large files, each run as a whole process: python -m benchmarks.files [--scale 0.1]

Needs a POSIX system and 7 GB free in the temporary folder.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordkin.cli.common import print_table
from wordkin.scoring import load

WORDKIN = [sys.executable, "-m", "wordkin"]
# The least that a Python program could do with the same files.
COPY_CSV = "import csv, sys; csv.writer(open(sys.argv[2], 'w')).writerows(csv.reader(open(sys.argv[1])))"
WRITE_ZEROS = """import os, sys
side = int(sys.argv[2])
with open(sys.argv[1], "wb") as file:
    file.writelines([bytes(4 * side)] * side)
    os.fsync(file.fileno())"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(*command: str | Path) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def nouns() -> tuple[list[str], list[str]]:
    """The nouns that occur in the sense-tagged corpus, and the names of all noun senses."""
    network = load().network
    is_noun = network.pos == 0
    common = {network.words[sense] for sense in np.flatnonzero(is_noun[network.synset] & (network.count > 0))}
    return sorted(common), [network.names[synset] for synset in np.flatnonzero(is_noun)]


def write_pairs(path: Path, words: list[str], rows: int, random: np.random.Generator) -> None:
    with path.open("w") as file:
        file.write("word1,word2\n")
        for start in range(0, rows, 100_000):
            drawn = random.integers(len(words), size=(min(100_000, rows - start), 2)).tolist()
            file.writelines(f"{words[a]},{words[b]}\n" for a, b in drawn)


def count_lines(path: Path) -> int:
    with path.open("rb") as file:
        return sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))


def measure(folder: Path, scale: float, seed: int) -> list[tuple[object, ...]]:
    random = np.random.default_rng(seed)
    words, senses = nouns()
    pairs, scored, listed, npy = (folder / name for name in ("pairs.csv", "scored.csv", "list.txt", "matrix.npy"))
    results: list[tuple[object, ...]] = []

    def record(work: str, target: str, ours: Cost, floor: Cost | None = None) -> None:
        ratio = floor and ours.seconds / floor.seconds
        results.append((work, target, ours.seconds, round(ours.megabytes), floor and floor.seconds, ratio))

    def choose_senses(count: int) -> None:
        listed.write_text("\n".join(senses[index] for index in random.permutation(len(senses))[:count]))

    score_pairs = (*WORDKIN, "pairs", pairs, "-m", "lin", "-o", scored)
    score_matrix = (*WORDKIN, "matrix", listed, "-m", "lin")
    write_pairs(pairs, words, 200_000, random)
    choose_senses(3000)
    for command in score_pairs, (*score_matrix, "-o", npy), (*score_matrix, "-k", "10", "-o", scored):
        cost(*command)  # fills the cache of arrays and compiled code

    for rows, target in (round(1e6 * scale), "3 s"), (round(2e7 * scale), "1,000 MB"):
        write_pairs(pairs, words, rows, random)
        ours = cost(*score_pairs)
        assert count_lines(scored) == rows + 1
        record(f"pairs, {rows:,} rows", target, ours, cost(sys.executable, "-c", COPY_CSV, pairs, scored))

    side = round(40_000 * scale**0.5)
    choose_senses(side)
    floor = cost(sys.executable, "-c", WRITE_ZEROS, npy, str(side))
    npy.unlink()
    record(f"matrix, {side:,} x {side:,} to .npy", "1,000 MB", cost(*score_matrix, "-o", npy), floor)
    assert np.load(npy, mmap_mode="r")[side - 1, side - 1] == 1
    npy.unlink()

    side = round(len(senses) * scale**0.5)
    choose_senses(side)
    record(f"matrix, {side:,} x {side:,}, -k 10", "30 s", cost(*score_matrix, "-k", "10", "-o", scored))
    assert count_lines(scored) == 10 * side + 1
    sparse = cost(*score_matrix, "--threshold", "0.8", "-o", folder / "matrix.npz")
    record(f"matrix, {side:,} x {side:,}, --threshold 0.8", "30 s", sparse)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="do this share of the work; the targets are for 1")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        results = measure(Path(folder), args.scale, args.seed)
    print_table(results, ["wordkin -m lin", "target", "seconds", "peak MB", "floor, s", "x floor"], digits=2)
    print("The floor copies the CSV with the csv module, or writes as many zeros, and scores nothing.")


if __name__ == "__main__":
    main()

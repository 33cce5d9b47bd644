"""The command line on large files, each run as a whole process: python -m benchmarks.files

Needs 7 GB free in the temporary folder.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.harness import WORDKIN, heading, process, report
from wordkin.scoring import load

# The least that a Python program could do with the same files.
COPY_CSV = "import csv, sys; csv.writer(open(sys.argv[2], 'w')).writerows(csv.reader(open(sys.argv[1])))"
WRITE_ZEROS = """import os, sys
side = int(sys.argv[2])
with open(sys.argv[1], "wb") as file:
    file.writelines([bytes(4 * side)] * side)
    os.fsync(file.fileno())"""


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


def beside(seconds: float, floor: list[object], what: str) -> str:
    return f"{seconds / process([sys.executable, '-c', *floor])[0]:.1f}x {what}"


def time_pairs(folder: Path, words: list[str], random: np.random.Generator) -> None:
    pairs, scored = folder / "pairs.csv", folder / "scored.csv"
    command = [WORDKIN, "pairs", pairs, "-m", "lin", "-o", scored]

    def run(rows: int) -> tuple[float, float, str]:
        write_pairs(pairs, words, rows, random)
        seconds, megabytes = process(command)
        assert count_lines(scored) == rows + 1
        return seconds, megabytes, beside(seconds, [COPY_CSV, pairs, scored], "a copy by the csv module")

    run(200_000)  # fills the cache of arrays and compiled code
    seconds, _, detail = run(1_000_000)
    report("pairs, a CSV of 1,000,000 rows", seconds, "s", most=3, detail=detail)
    seconds, megabytes, detail = run(20_000_000)
    report("pairs, a CSV of 20,000,000 rows", megabytes, "MB", most=1000, detail=f"{seconds:.1f} s, {detail}")


def time_matrices(folder: Path, senses: list[str], random: np.random.Generator) -> None:
    listed, npy, best = folder / "senses.txt", folder / "matrix.npy", folder / "best.csv"

    def run(side: int, *flags: object) -> tuple[float, float]:
        listed.write_text("\n".join(senses[index] for index in random.permutation(len(senses))[:side]))
        return process([WORDKIN, "matrix", listed, "-m", "lin", *flags])

    run(3000, "-k", 10, "-o", best)  # fills the cache
    seconds, megabytes = run(40_000, "-o", npy)
    assert np.load(npy, mmap_mode="r")[39_999, 39_999] == 1
    npy.unlink()
    detail = f"{seconds:.1f} s, " + beside(seconds, [WRITE_ZEROS, npy, 40_000], "writing as many zeros")
    report("matrix, 40,000 x 40,000 senses to .npy", megabytes, "MB", most=1000, detail=detail)
    for flags in ("-k", 10, "-o", best), ("--threshold", 0.8, "-o", folder / "matrix.npz"):
        seconds, megabytes = run(len(senses), *flags)
        work = f"matrix, all {len(senses):,} noun senses, {flags[0]} {flags[1]}"
        report(work, seconds, "s", most=30, detail=f"{megabytes:,.0f} MB")
    assert count_lines(best) == 10 * len(senses) + 1


def main() -> None:
    heading("Large files through the command line, with lin")
    random = np.random.default_rng(0)
    words, senses = nouns()
    with tempfile.TemporaryDirectory() as folder:
        time_pairs(Path(folder), words, random)
        time_matrices(Path(folder), senses, random)


if __name__ == "__main__":
    main()

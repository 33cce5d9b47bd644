"""Loading other lexicons, and counting a corpus: python -m benchmarks.lexicons [WORDNET.zip] [--nodes N]

Without an argument, the wordnet is a copy of the 3.0 archive in the package, read as any user's would be.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np

import wordkin
from benchmarks.harness import WORDKIN, heading, once, process, report
from tests.nltk_oracle import nltk_wordnet
from wordkin.network.builtin import ARCHIVE

_LOAD_AND_SCORE = """
import sys, time, wordkin
start = time.perf_counter()
lexicon = wordkin.load(sys.argv[1])
loaded = time.perf_counter()
lexicon.similarity(sys.argv[2], sys.argv[3], "lin")
print(loaded - start, time.perf_counter() - start)
"""


def write_taxonomy(path: Path, nodes: int, random: np.random.Generator) -> None:
    """Labels of two words, and a second parent for one node in twenty."""
    words = [word for word in wordkin.load().network.words.tolist() if word.isalpha()]
    children = np.concatenate([np.arange(1, nodes), np.arange(20, nodes, 20)])
    parents = (random.random(len(children)) * children).astype(int)
    labels = [f"{words[a]} {words[b]}" for a, b in random.integers(len(words), size=(nodes, 2)).tolist()]
    with path.open("w", encoding="utf-8") as file:
        file.write("child,parent,label\n")
        links = zip(children.tolist(), parents.tolist(), strict=True)
        file.writelines(f"T{child},T{parent},{labels[child]}\n" for child, parent in links)


def loads(name: str, path: Path, terms: list[str], first_target: float) -> None:
    """Each in a new process, the first on an empty cache."""
    with tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, "-c", _LOAD_AND_SCORE, str(path), *terms]
        first, *later = (
            list(map(float, subprocess.check_output(command, env=os.environ | {"WORDKIN_CACHE": cache}).split()))
            for _ in range(4)
        )
    report(f"{name}: first load and lin score", first[1], "s", most=first_target, detail=f"load {first[0]:.1f} s")
    load, scored = min(later)
    report(f"{name}: later load", load, "s", most=0.2, detail=f"with a score {scored:.2f} s")


def added_words(folder: Path) -> None:
    """Whole commands, once WordNet's own tables are in the cache."""
    parents = [name for name in wordkin.load().network.names.tolist() if ".n." in name][::80][:1000]
    rows = [f"word{number},{parent},a made-up kind of small thing\n" for number, parent in enumerate(parents)]
    for run, measure in enumerate(["similar", "lin", "lesk", "vector_pairs", "hso"]):
        table = folder / f"words{run}.csv"
        table.write_text("".join(["word,parent,definition\n", *rows, f"w{os.urandom(4).hex()},dog.n.01,\n"]))
        process([WORDKIN, "sim", "dog", "cat", "-m", measure])
        seconds = process([WORDKIN, "sim", "word1", "cat", "-m", measure, "--add", table])[0]
        report(f"1,000 added words, first {measure} score", seconds, "s", most=2)


def counting(folder: Path) -> None:
    corpus = folder / "corpus.txt"
    corpus.write_text("\n".join(wordkin.load().network.glosses.tolist()), encoding="utf-8")
    found = wordkin.count_corpus(corpus, folder / "counts.dat")
    ours = once(lambda: wordkin.count_corpus(corpus, folder / "counts.dat"))
    wordnet = nltk_wordnet()
    theirs = once(lambda: wordnet.ic(SimpleNamespace(words=corpus.read_text(encoding="utf-8").split)))
    report(f"count the glosses, {found.words:,} words", ours, "s", detail=f"NLTK, without compounds, {theirs:.1f} s")
    longer = once(lambda: wordkin.count_corpus([corpus] * 10, folder / "counts.dat"))
    report("count ten times that", longer, "s")


def main(wordnet: Path | None = None, nodes: int = 1_000_000) -> None:
    heading("Other lexicons")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        wordnet = wordnet or Path(shutil.copy(ARCHIVE, folder))
        loads(wordnet.name, wordnet, ["dog", "cat"], 10)
        write_taxonomy(folder / "taxonomy.csv", nodes, np.random.default_rng())
        loads(f"{nodes:,} labelled nodes", folder / "taxonomy.csv", ["T1", f"T{nodes - 1}"], 30)
        added_words(folder)
        counting(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", nargs="?", type=Path, help="such as wordnet31.zip from NLTK's data")
    parser.add_argument("--nodes", type=int, default=1_000_000)
    main(**vars(parser.parse_args()))

"""A newcomer's first minutes, beside NLTK in the same run: python -m benchmarks.start [english-wordnet.xml.gz]

It installs the checkout into a new environment, as the README does, since only a wheel has its tables ready.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.engine import NLTK_FIRST_ANSWER
from benchmarks.harness import heading, once, process, report
from tests.nltk_oracle import nltk_data

ROOT = Path(__file__).parent.parent
SENTENCE = "The committee approved the new budget after a long debate about school funding."
OTHER_SENTENCE = "Following lengthy arguments over money for education, the council passed its spending plan."
RUNS = 4


def install(folder: Path) -> Path:
    """The README's first command. Returns the program."""
    programs = folder / "env" / "bin"
    environment = os.environ | {"PYTHONPATH": "", "WORDKIN_CACHE": str(folder / "cache")}
    steps = (
        [sys.executable, "-m", "venv", programs.parent],
        [programs / "pip", "install", "-q", ROOT],
        [programs / "wordkin", "sim", "dog", "cat"],
    )
    seconds = once(lambda: [subprocess.check_output(step, env=environment) for step in steps])
    report("the README's first command, from a checkout", seconds, "s", most=90)
    return programs / "wordkin"


def first_answers(wordkin: Path, folder: Path) -> None:
    theirs = min(process([sys.executable, "-c", NLTK_FIRST_ANSWER], NLTK_DATA=str(nltk_data())) for _ in range(RUNS))
    report("NLTK's first answer", theirs[0], "s", detail=f"peak {theirs[1]:.0f} MB")
    unwritable = wordkin / "cache"
    for arguments, cache, times, megabytes in (
        (["sim", "dog", "cat"], unwritable, 10, 150),
        (["text", SENTENCE, OTHER_SENTENCE], unwritable, 8, 200),
        (["disambiguate", SENTENCE], unwritable, 8, 200),
        (["nearest", "dog"], folder / "cache", 8, 300),
    ):
        runs = [process([wordkin, *arguments], PYTHONPATH="", WORDKIN_CACHE=str(cache)) for _ in range(RUNS)]
        seconds, peak = min(runs)
        work = f"wordkin {arguments[0]}, {'read-only cache' if cache == unwritable else 'after the first run'}"
        detail = f"{seconds:.2f} s; the first run {runs[0][0]:.2f} s"
        report(work, theirs[0] / seconds, "x NLTK", least=times, detail=detail)
        report("  its peak memory", peak, "MB", most=megabytes)


def cold_build(wordkin: Path, work: str, flags: list[object], target: float) -> None:
    with tempfile.TemporaryDirectory() as empty:
        command = [wordkin, "sim", "dog", "cat", *flags]
        seconds, peak = process(command, PYTHONPATH="", WORDKIN_CACHE=empty, WORDKIN_QUIET="1")
    report(work, seconds, "s", most=target)
    report("  its peak memory", peak, "MB", most=700)


def main(wordnet: Path | None = None) -> None:
    heading("Starting")
    with tempfile.TemporaryDirectory() as scratch:
        wordkin = install(Path(scratch))
        first_answers(wordkin, Path(scratch))
        cold_build(wordkin, "first hybrid on WordNet 3.0", ["-m", "hybrid"], 6)
        if wordnet:
            subprocess.run(
                [wordkin.with_name("pip"), "install", "-q", "wn>=1"], env=os.environ | {"PYTHONPATH": ""}, check=True
            )
            cold_build(wordkin, f"first similar on {wordnet.name}", ["--lexicon", wordnet], 15)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", nargs="?", type=Path, help="Open English WordNet, as WN-LMF")
    main(**vars(parser.parse_args()))

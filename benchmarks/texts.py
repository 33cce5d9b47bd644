"""Text similarity beside TF-IDF cosine, in speed and in agreement with people: python -m benchmarks.texts FILE

FILE has two columns of sentences and one of ratings, as the STS benchmark's CSV files do.
"""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import wordkin
from benchmarks.harness import WORDKIN, heading, process, report, warm
from tests.sentences.oracle import tfidf_cosine
from wordkin.ratings import Ratings, evaluate_scores, read_ratings
from wordkin.sentences.words import MOST_WORDS


def agreement(ratings: Ratings, measure: str) -> None:
    heading(f"Spearman correlation with people, for {measure}")
    left, right = list(ratings.left), list(ratings.right)
    scores = {"wordkin": wordkin.text_similarity(left, right, measure), "TF-IDF": tfidf_cosine(left, right)}
    odd = np.arange(len(ratings)) % 2 == 1
    for name, rows in {"all rows": odd | ~odd, "even rows, from 0": ~odd, "odd rows": odd}.items():
        found = evaluate_scores(ratings[rows], {method: values[rows] for method, values in scores.items()})
        [gap] = found.comparisons
        figures = ", ".join(f"{method} {each.spearman:.3f}" for method, each in found.measures.items())
        detail = f"{figures}; 95% interval of the lead {gap.interval[0]:.3f} to {gap.interval[1]:.3f}"
        report(f"Lead over TF-IDF, {name} ({gap.pairs:,})", gap.difference, "", least=0.05, detail=detail)


def speed(ratings: Ratings, measure: str, file: str) -> None:
    heading(f"Speed, for {measure}")
    left, right = list(ratings.left), list(ratings.right)
    score, pairs = partial(wordkin.text_similarity, measure=measure), f"{len(ratings):,} pairs"
    baseline = f"TF-IDF {warm(lambda: tfidf_cosine(left, right)):.3f} s"
    report(f"{pairs} in one call", warm(lambda: score(left, right)), "s", most=len(ratings) / 1500, detail=baseline)
    report(f"{pairs}, a call for each", warm(lambda: list(map(score, left, right)), 1), "s")
    essays = [" ".join(" ".join(side[::-1]).split()[:3000]) for side in (left, right)]
    report(f"Two texts of {len(essays[0].split()):,} words", warm(lambda: score(*essays)), "s")
    report("wordkin text A B, whole process", process([WORDKIN, "text", left[0], right[0], "-m", measure])[0], "s")
    report("wordkin text --file, whole process", process([WORDKIN, "text", "--file", file, "-m", measure])[0], "s")


def matrices(ratings: Ratings, measure: str, folder: Path) -> None:
    heading(f"Matrices of texts, for {measure}")
    texts = [*ratings.left, *ratings.right]
    a_pair = warm(lambda: wordkin.text_similarity(ratings.left, ratings.right, measure)) / len(ratings)
    for size in 3, 100, len(texts):
        chosen = texts[:: len(texts) // size][:size]
        seconds = warm(partial(wordkin.text_matrix, chosen, measure=measure), 2)
        detail = f"{size**2 * a_pair / seconds:,.1f}x text_similarity's rate on a batch"
        report(f"text_matrix, {size:,} x {size:,}", seconds * 1000, "ms", detail=detail)
        (folder / "texts.txt").write_text("\n".join(chosen), encoding="utf-8")
        command = [WORDKIN, "matrix", folder / "texts.txt", "--texts", "-m", measure, "-o", folder / "out.npy"]
        seconds, peak = process(command)
        report(f"wordkin matrix, {size:,} texts, whole process", seconds, "s", detail=f"{peak:,.0f} MB")


def memory(measure: str, folder: Path) -> None:
    heading(f"Two texts of {MOST_WORDS:,} distinct words, for {measure}: the whole process")
    words = sorted({word.lower() for word in wordkin.load().network.words.tolist() if word.isalpha()})
    chosen = np.random.default_rng(0).choice(words, (2, MOST_WORDS), replace=False)
    (folder / "long.txt").write_text("\n".join(map(" ".join, chosen)), encoding="utf-8")
    for function in "text_similarity", "explain_text", "text_matrix":
        code = f"import sys, wordkin; wordkin.{function}(*open(sys.argv[1]), sys.argv[2])"
        seconds, peak = process([sys.executable, "-c", code, folder / "long.txt", measure])
        report(function, peak, "MB", most=400, detail=f"{seconds:.1f} s")


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("-m", "--measure", default=wordkin.load().default_measure)
    args = parser.parse_args(argv)
    ratings = read_ratings(args.file)
    agreement(ratings, args.measure)
    speed(ratings, args.measure, args.file)
    with tempfile.TemporaryDirectory() as folder:
        matrices(ratings, args.measure, Path(folder))
        memory(args.measure, Path(folder))


if __name__ == "__main__":
    main()

"""Text similarity beside TF-IDF cosine, in speed and in agreement with people: python -m benchmarks.texts FILE

FILE has two columns of sentences and one of ratings, as the STS benchmark's CSV files do.
"""

import argparse
from functools import partial

import numpy as np

import wordkin
from benchmarks.harness import WORDKIN, heading, process, report, warm
from tests.sentences.oracle import tfidf_cosine
from wordkin.ratings import Ratings, evaluate_scores, read_ratings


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


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("-m", "--measure", default=wordkin.load().default_measure)
    args = parser.parse_args(argv)
    ratings = read_ratings(args.file)
    agreement(ratings, args.measure)
    speed(ratings, args.measure, args.file)


if __name__ == "__main__":
    main()

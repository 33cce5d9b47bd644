"""Refit the weights of `similar` and `related`: python scripts/fit.py RATINGS [--write]

RATINGS has the folders fit/ and report/. The second is read only to drop its pairs from the first.
"""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares
from scipy.stats import spearmanr

import wordkin
from wordkin.measures.similar.formula import WEIGHTS_FILE, Weights, combine
from wordkin.network.lookup.spelling import fold
from wordkin.ratings import Ratings, read_ratings
from wordkin.runtime.files import replacing

SETS = {
    "similar": ["SimVerb-500-dev.txt", "semeval17.csv"],
    "related": ["MEN_dataset_lemma_form.dev", "EN-MTurk-287.txt"],
}
# Below these, rank correlations gain nothing, while homonyms rise and synonyms lose their lead over associates.
LEAST = {"similar": {"bend": 0.07, "opposition": 1.0}, "related": {"bend": 0.14, "kinship": 0.1}}
# Rank correlations hardly move between 0.45 and 0.7. The high end keeps pairs that are only associated low.
FIXED = {"similar": {"kinship": 0.67}, "related": {"opposition": 0.0}}
RATES_OPPOSITES_HIGH = "semeval17.csv"  # so its opposites are left out
FOLDS = 10


class Sample(NamedTuple):
    parts: np.ndarray  # pairs x (topic cosine, kinship, opposition)
    human: np.ndarray  # standardised

    def where(self, kept: np.ndarray) -> "Sample":
        return Sample(self.parts[kept], self.human[kept])

    def scores(self, weights: Weights) -> np.ndarray:
        return np.array([combine(cosine, kin, opposed, weights) for cosine, kin, opposed in self.parts.tolist()])


def plain_pairs(ratings: Ratings) -> list[frozenset[str]]:
    """Without order, letter case or parts of speech."""
    pairs = zip(ratings.left, ratings.right, strict=True)
    return [frozenset(fold(term).partition("#")[0] for term in pair) for pair in pairs]


def read_sample(path: Path, reported: set[frozenset[str]]) -> Sample:
    ratings, lexicon = read_ratings(path), wordkin.load()
    ratings = ratings[np.array([pair not in reported for pair in plain_pairs(ratings)])]
    pairs = list(zip(ratings.left, ratings.right, strict=True))
    known = np.array([a in lexicon and b in lexicon for a, b in pairs])
    found = [lexicon.explain(*pair, measure="similar").parts for pair, kept in zip(pairs, known, strict=True) if kept]
    parts = np.array([[each["topic cosine"], each["kinship"], each["opposition"]] for each in found])
    human = ratings.human[known]
    sample = Sample(parts, (human - human.mean()) / human.std())
    return sample.where(parts[:, 2] <= parts[:, 1]) if path.name == RATES_OPPOSITES_HIGH else sample


def fit(samples: list[Sample], measure: str) -> Weights:
    """Least squares, with a line of its own from the scores to each set's scale."""

    def weights(values: np.ndarray) -> Weights:
        return Weights(**dict(zip(LEAST[measure], values.tolist(), strict=True)), **FIXED[measure])

    def errors(values: np.ndarray) -> np.ndarray:
        scored = [(sample.scores(weights(values)), sample.human) for sample in samples]
        return np.concatenate([np.polyval(np.polyfit(scores, human, 1), scores) - human for scores, human in scored])

    least = np.array(list(LEAST[measure].values()))
    return weights(least_squares(errors, 2 * least, bounds=(least, np.inf)).x)


def cross_validated(samples: list[Sample], measure: str) -> list[float]:
    """Each set's Spearman correlation, every pair being scored by weights fitted without it."""
    folds = [np.random.default_rng(0).permutation(len(sample.human)) % FOLDS for sample in samples]
    scores = [np.empty(len(sample.human)) for sample in samples]
    for held in range(FOLDS):
        weights = fit([sample.where(each != held) for sample, each in zip(samples, folds, strict=True)], measure)
        for sample, each, out in zip(samples, folds, scores, strict=True):
            out[each == held] = sample.where(each == held).scores(weights)
    return [spearmanr(out, sample.human)[0] for sample, out in zip(samples, scores, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ratings", type=Path)
    parser.add_argument("--write", action="store_true", help=f"replace {WEIGHTS_FILE.name}")
    arguments = parser.parse_args()
    reported = {pair for path in (arguments.ratings / "report").iterdir() for pair in plain_pairs(read_ratings(path))}
    fitted = {}
    for measure, names in SETS.items():
        samples = [read_sample(arguments.ratings / "fit" / name, reported) for name in names]
        weights = fit(samples, measure)
        fitted[measure] = {name: round(value, 2) for name, value in weights._asdict().items()}
        print(measure, json.dumps(fitted[measure]))
        for name, sample, rho in zip(names, samples, cross_validated(samples, measure), strict=True):
            print(f"  {name}: {len(sample.human):,} pairs, cross-validated Spearman {rho:.3f}")
    if arguments.write:
        with replacing(WEIGHTS_FILE) as scratch:
            scratch.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

"""The rule behind every choice: a sense's chance grows exponentially with a weighted sum of its features."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordkin.runtime import ragged
from wordkin.vectorspace.readings import sense_of_reading

WEIGHTS_FILE = Path(__file__).with_name("weights.json")  # which scripts/fit_senses.py writes

Features = dict[str, np.ndarray]  # by name, a number for each candidate


class Candidates(NamedTuple):
    """The senses that some words could have. Each word has at least one, and they come in the order of the words."""

    word: np.ndarray
    reading: np.ndarray

    @property
    def sense(self) -> np.ndarray:
        return sense_of_reading(self.reading)

    @property
    def is_own(self) -> np.ndarray:
        """Whether the sense belongs to the word as it is spelt, and not to a base form."""
        return self.reading & 1

    @property
    def starts(self) -> np.ndarray:
        return np.append(np.flatnonzero(ragged.heads(self.word)), len(self.word))

    def only(self, kept: np.ndarray) -> "Candidates":
        return Candidates(self.word[kept], self.reading[kept])


class Decision(NamedTuple):
    candidates: Candidates
    scores: np.ndarray
    # Given a word and two of its candidates: other words, and what each adds to the first one's lead.
    support: Callable[[int, int, int], tuple[np.ndarray, np.ndarray]]


@cache
def weights(model: str) -> Mapping[str, float]:
    return json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[model]


def weighted(features: Features, weights: Mapping[str, float]) -> np.ndarray:
    total = np.zeros(len(next(iter(features.values()))))
    for name, values in features.items():
        total += weights[name] * values
    return total


def chances(word: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The softmax among each word's candidates."""
    odds = np.exp(scores - scores[ragged.best_of(word, scores)][word])
    return odds / np.bincount(word, odds)[word]

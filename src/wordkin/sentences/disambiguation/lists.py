"""Chooses the senses of a list's labels, each in the light of the others."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from wordkin.batches.plan import Plan
from wordkin.network.arrays import identify
from wordkin.network.lookup.finder import Finder, as_list, is_batch, spell
from wordkin.network.lookup.terms import Terms
from wordkin.network.taxonomy import taxonomy
from wordkin.runtime import ragged
from wordkin.runtime.packing import pack
from wordkin.sentences.disambiguation.model import Candidates, Decision, Features, chances, weighted, weights
from wordkin.sentences.disambiguation.usage import Usage
from wordkin.sentences.disambiguation.votes import Votes
from wordkin.sentences.disambiguation.windows import window_bounds
from wordkin.vectorspace.readings import readings

ROUNDS = 3
MEASURED_REACH = 25  # labels to each side that a measure is asked about
_BETWEEN_SYNONYMS = re.compile(r"\s*[,;/|]\s*")
_EXPECTED = 0.7  # labels added below every ancestor, to those found and to those expected by chance
_LABELS_AT_ONCE = 1024
_CLUES_WEIGHED = 2000


class Labels(NamedTuple):
    """A *word* is a distinct label that has senses, so that repeating a label gives it no more say."""

    word: np.ndarray  # by label; -1 for an unknown one
    example: np.ndarray  # by word, the first label that it is
    terms: Terms  # by word: its first known synonym
    capital: np.ndarray  # by word, as in `Passages`
    candidates: Candidates


def read_labels(labels: list[Any], finder: Finder) -> Labels:
    """A label may be several synonyms, as a list or as in `tench, Tinca tinca`. It means what most of them can."""
    given = [list(map(spell, as_list(label))) if is_batch(label) else [spell(label)] for label in labels]
    whole = finder.find([each[0] if len(each) == 1 else "" for each in given])[0].known.tolist()
    split = [
        each if known else _BETWEEN_SYNONYMS.split(",".join(each)) for each, known in zip(given, whole, strict=True)
    ]
    terms = finder.find([name for each in split for name in each])[0]
    label = ragged.owners_of(ragged.starts_of(list(map(len, split))))
    name, reading = readings(terms)
    found = Candidates(label[name], reading)
    meaning = pack(found.word, finder.network.synset[found.sense])
    _, first, agreeing = np.unique(meaning, return_index=True, return_counts=True)
    most = np.zeros(len(labels), np.int64)
    np.maximum.at(most, found.word[first], agreeing)
    kept = np.sort(first[agreeing == most[found.word[first]]])
    found = found.only(kept)

    starts = found.starts
    known = found.word[starts[:-1]]
    senses = found.sense.tolist()
    word = np.full(len(labels), -1)
    word[known] = identify((str(senses[a:b]) for a, b in zip(starts.tolist(), starts[1:].tolist(), strict=False)), {})
    distinct = np.unique(word[known], return_index=True)[1]
    example = known[distinct]
    which, item = ragged.items_of(starts, distinct)
    large = np.array([split[each][0][:1].isupper() for each in example.tolist()], bool)
    # In a list that capitalises all its labels, a capital says nothing.
    capital = np.where(large, 0 if large.mean(dtype=float) > 0.9 else 1, -1) if len(large) else large
    return Labels(word, example, terms[name[kept[starts[distinct]]]], capital, Candidates(which, found.reading[item]))


class Listed:
    """The evidence on a list's labels."""

    def __init__(self, usage: Usage, labels: Labels) -> None:
        self.usage = usage
        self.labels = labels
        self.candidates = candidates = labels.candidates
        sense = candidates.sense
        self._synset = usage.network.synset[sense]
        self.features = usage.traits(sense) | {
            "own spelling": candidates.is_own,
            "uses in glosses": np.log1p(usage.topics.gloss_uses[sense]),
            "name without a capital": usage.capitalised[sense] & (labels.capital[candidates.word] <= 0),
        }

    def first_guess(self) -> np.ndarray:
        return self.features["familiarity"] + self.candidates.is_own

    def by_topics(self) -> Decision:
        scores = self.first_guess()
        for _ in range(ROUNDS):
            scores = weighted(self.features | self.company(scores), weights("list"))
        best = self._synset[ragged.best_of(self.candidates.word, scores)[:_CLUES_WEIGHED]]
        vectors = self._vectors(best)

        def support(word: int, winner: int, rival: int) -> tuple[np.ndarray, np.ndarray]:
            others = np.flatnonzero(np.arange(len(best)) != word)
            return others, (vectors @ np.subtract(*self._vectors(self._synset[[winner, rival]])))[others]

        return Decision(self.candidates, scores, support)

    def by_measure(self, plan: Plan) -> Decision:
        votes = self.votes(plan)
        scores = weighted(self.features | {"votes": votes.total}, weights("list by measure"))
        return Decision(self.candidates, scores, votes.support)

    def votes(self, plan: Plan) -> Votes:
        word = np.arange(len(self.labels.example))
        return Votes(plan, self.candidates, self.labels.terms, word, *window_bounds(0 * word, MEASURED_REACH))

    def company(self, scores: np.ndarray) -> Features:
        """How well each candidate suits the other labels, if their senses are as likely as the scores say."""
        chance = chances(self.candidates.word, scores)
        return {"topics": self._topics(chance), "ancestors": self._ancestors(chance)}

    def _vectors(self, synsets: np.ndarray) -> np.ndarray:
        space = self.usage.topics.space
        return space.vectors.reshape(-1, space.width)[synsets] * space.scales[synsets, None].astype(np.float32)

    def _topics(self, chance: np.ndarray) -> np.ndarray:
        """The cosine with the sum of the other labels."""
        starts = self.candidates.starts

        def parts() -> Iterator[tuple[slice, np.ndarray, np.ndarray]]:
            for first in range(0, len(starts) - 1, _LABELS_AT_ONCE):
                bounds = starts[first : first + _LABELS_AT_ONCE + 1]
                part = slice(bounds[0], bounds[-1])
                vectors = self._vectors(self._synset[part])
                yield (
                    part,
                    vectors,
                    np.add.reduceat(vectors * chance[part, None].astype(np.float32), bounds[:-1] - bounds[0]),
                )

        total = sum(labels.sum(axis=0) for _, _, labels in parts())
        cosines = np.empty(len(chance))
        for part, vectors, labels in parts():
            others = total - labels
            others /= np.sqrt(np.einsum("ij,ij->i", others, others) + 1)[:, None]
            word = self.candidates.word[part]
            cosines[part] = np.einsum("ij,ij->i", vectors, others[word - word[0]])
        return cosines

    def _ancestors(self, chance: np.ndarray) -> np.ndarray:
        """The mean, over a sense's ancestors, of the log of how many more other labels lie below one than by chance."""
        tree = taxonomy(self.usage.network)
        candidate, item = ragged.items_of(tree.run_starts, tree.node[self._synset])
        ancestor = tree.ancestors[item]
        own = np.unique(pack(self.candidates.word[candidate], ancestor), return_inverse=True)[1]
        below = np.bincount(ancestor, chance[candidate])[ancestor] - np.bincount(own, chance[candidate])[own]
        expected = self.usage.share_below[ancestor] * (len(self.labels.example) - 1)
        lift = np.log((below + _EXPECTED) / (expected + _EXPECTED))
        return np.bincount(candidate, lift, len(chance)) / np.bincount(candidate, minlength=len(chance)).clip(1)

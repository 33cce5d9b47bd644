"""Any measure as the judge of context, as in WordNet::SenseRelate: each neighbour scores each candidate sense."""

import numpy as np

from wordkin.batches.plan import Plan
from wordkin.network.lookup.terms import Terms
from wordkin.runtime import ragged
from wordkin.sentences.credit import measured_credit
from wordkin.sentences.disambiguation.model import Candidates


class Votes:
    """A vote is the credit that a match earns in a text, which puts every measure on one scale."""

    def __init__(
        self, plan: Plan, candidates: Candidates, terms: Terms, lemma: np.ndarray, first: np.ndarray, last: np.ndarray
    ) -> None:
        """The neighbours of a word are `terms[first[word] : last[word]]`, but for those with its own lemma."""
        word = candidates.word
        candidate, neighbour = ragged.ranges(first[word], last[word])
        asked = (lemma[neighbour] != lemma[word[candidate]]) & (np.bincount(word)[word[candidate]] > 1)
        candidate = candidate[asked]
        self._neighbour = neighbour[asked]
        senses, sense = np.unique(candidates.sense, return_inverse=True)
        _, example, voice = np.unique(lemma, return_index=True, return_inverse=True)
        rows = Terms.of_senses(terms.entries, senses)
        self._credit = np.sqrt(measured_credit(plan, rows, terms[example], sense[candidate], voice[self._neighbour]))
        self._starts = ragged.starts_by(candidate, len(word))
        voters = np.diff(self._starts)
        self.total = np.bincount(candidate, self._credit, len(word)) / np.sqrt(voters.clip(1))

    def support(self, word: int, winner: int, rival: int) -> tuple[np.ndarray, np.ndarray]:
        ahead, behind = (slice(*self._starts[each : each + 2]) for each in (winner, rival))
        return self._neighbour[ahead], self._credit[ahead] - self._credit[behind]

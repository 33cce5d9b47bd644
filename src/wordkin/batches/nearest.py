"""The best-scoring terms for a query, found exactly by scoring every candidate."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from wordkin.batches.blocks import Blocks, best_cells
from wordkin.batches.candidates import Audience, Candidates, every_sense, every_word, listed
from wordkin.batches.plan import Plan
from wordkin.errors import warn_of_unknown, whole_number
from wordkin.network.lookup.finder import Finder, as_list, is_batch
from wordkin.network.lookup.terms import Terms

Neighbours = list[tuple[str, float]]

_LEAST_SHARE = 0.85  # of a word's score, which the senses that may be offered must earn by themselves
_LOOKED_AT_FIRST = 4  # candidates, for each one wanted


class _Search:
    """Candidates made ready to be scored."""

    def __init__(self, plan: Plan, candidates: Candidates, queries: Terms | None = None) -> None:
        self.plan = plan
        self.candidates = candidates
        self.blocks = Blocks(plan, candidates.terms, candidates.terms if queries is None else queries)
        self.column, self.senses = candidates.terms.senses()

    def among_all(self, queries: Terms, meant: Terms, k: int) -> Iterator[Neighbours]:
        """Leaves out each query's own forms. `meant` are the queries in the senses that may earn a word its place."""
        for index, scores in enumerate(self._rows(queries)):
            row = slice(index, index + 1)
            scores[self._same_as(queries[row])] = np.nan
            yield self._named(scores, self._best_earned(scores, meant[row], k))

    def among_listed(self, queries: Terms, k: int) -> Iterator[Neighbours]:
        """Leaves out nothing. A query's own forms win their ties."""
        for index, scores in enumerate(self._rows(queries)):
            own = np.unique(self._same_as(queries[index : index + 1]))
            best = best_cells(scores[None], k, None)[1]
            columns = np.concatenate([own[scores[own] == scores[own]], best[~np.isin(best, own)]])
            yield self._named(scores, columns[np.argsort(-scores[columns], kind="stable")[:k]])

    def _rows(self, queries: Terms) -> Iterator[np.ndarray]:
        return (row for block in self.blocks.stream(queries) for row in block)

    def _named(self, scores: np.ndarray, columns: np.ndarray) -> Neighbours:
        # Going through text gives 0.8 where float32 would print 0.800000011920929.
        return [(self.candidates.labels[column], float(str(scores[column]))) for column in columns]

    def _best_earned(self, scores: np.ndarray, meant: Terms, k: int) -> np.ndarray:
        """A word keeps the score that `similarity` gives it, but is passed over if it owes that to other senses."""
        if (offered := self.candidates.offered) is None or not meant.sizes()[0]:  # only an embedding knows the query
            return best_cells(scores[None], k, None)[1]
        wanted = _LOOKED_AT_FIRST * k
        while True:
            best = best_cells(scores[None], wanted, None)[1]
            earned = np.empty(len(best))
            self.plan.scorer.pairs(meant[np.zeros(len(best), int)], offered[best], earned)
            kept = best[earned >= _LEAST_SHARE * scores[best]]
            if len(kept) >= k or len(best) < wanted:
                return kept[:k]
            wanted *= 8

    def _same_as(self, query: Terms) -> np.ndarray:
        network = self.plan.left.network
        terms = self.candidates.terms
        senses = query.senses()[1]
        if network.named_by_id:  # where synonyms are only other names for the node itself
            return self.column[np.isin(network.synset[self.senses], network.synset[senses])]
        if query.named[0]:
            same = self.column[network.synset[self.senses] == network.synset[senses[0]]]
            return same[terms[same].named]
        if query.entries is not terms.entries:
            return np.zeros(0, int)
        if self.plan.left.is_foreign:
            return np.flatnonzero(terms.spans[:, 0] == query.spans[0, 0])
        # A sense belongs to one word, so words that share a sense are forms of one another.
        same = self.column[np.isin(self.senses, senses, kind="table")]
        return same[~terms[same].named]


def nearest(plan: Plan, query: Any, k: int, among: Any, audience: Audience) -> Neighbours | list[Neighbours]:
    k = whole_number("k", k)
    many = is_batch(query)
    queries, unknown = plan.left.find(as_list(query)) if many else (plan.left.one(query), [])
    answers: dict[int, Neighbours] = {}
    if among is None:
        for chosen, gather in (queries.named, every_sense), (queries.known & ~queries.named, every_word):
            if len(rows := np.flatnonzero(chosen)):
                meant = audience.meant(plan, queries[rows])
                answers.update(zip(rows, _kept(plan, gather, audience).among_all(queries[rows], meant, k), strict=True))
    else:
        candidates, unknown_candidates = listed(plan.right, among)
        rows = np.flatnonzero(queries.known)
        answers.update(zip(rows, _Search(plan, candidates, queries).among_listed(queries[rows], k), strict=True))
        unknown += unknown_candidates
    warn_of_unknown(unknown)
    return [answers.get(row, []) for row in range(len(queries))] if many else answers[0]


def _kept(plan: Plan, gather: Callable[[Finder, Audience], Candidates], audience: Audience) -> _Search:
    if (gather, audience) not in plan.prepared:
        plan.prepared[gather, audience] = _Search(plan, gather(plan.right, audience))
    return plan.prepared[gather, audience]

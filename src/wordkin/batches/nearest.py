"""The best-scoring terms for a query, found exactly by scoring every candidate."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from wordkin.batches.blocks import Blocks, best_cells
from wordkin.batches.plan import Plan
from wordkin.errors import warn_of_unknown, whole_number
from wordkin.network.lookup.finder import Finder, as_list, is_batch, label
from wordkin.network.lookup.spelling import fold_all
from wordkin.network.lookup.terms import Terms
from wordkin.network.lookup.vocabulary import by_frequency
from wordkin.network.source import POS_LETTERS

Neighbours = list[tuple[str, float]]


class _Candidates:
    """Terms in the order that settles ties."""

    def __init__(self, plan: Plan, labels: Sequence[str], terms: Terms, queries: Terms | None = None) -> None:
        self.plan = plan
        self.labels = labels
        self.terms = terms
        self.blocks = Blocks(plan, terms, terms if queries is None else queries)
        self.column, self.senses = terms.senses()

    def best(self, queries: Terms, k: int) -> Iterable[Neighbours]:
        rows = (row for block in self.blocks.stream(queries) for row in block)
        for index, scores in enumerate(rows):
            scores[self._same_as(queries[index : index + 1])] = np.nan
            # Going through text gives 0.8 where float32 would print 0.800000011920929.
            yield [(self.labels[column], float(str(scores[column]))) for column in best_cells(scores[None], k, None)[1]]

    def _same_as(self, query: Terms) -> np.ndarray:
        network = self.plan.left.network
        senses = query.senses()[1]
        if network.named_by_id:  # where synonyms are only other names for the node itself
            return self.column[np.isin(network.synset[self.senses], network.synset[senses])]
        if query.named[0]:
            same = self.column[network.synset[self.senses] == network.synset[senses[0]]]
            return same[self.terms[same].named]
        if query.entries is not self.terms.entries:
            return np.zeros(0, int)
        if self.plan.left.is_foreign:
            return np.flatnonzero(self.terms.spans[:, 0] == query.spans[0, 0])
        # A sense belongs to one word, so words that share a sense are forms of one another.
        same = self.column[np.isin(self.senses, senses, kind="table")]
        return same[~self.terms[same].named]


def nearest(plan: Plan, query: Any, k: int, among: Any) -> Neighbours | list[Neighbours]:
    k = whole_number("k", k)
    many = is_batch(query)
    queries, unknown = plan.left.find(as_list(query)) if many else (plan.left.one(query), [])
    answers: list[Neighbours] = [[] for _ in range(len(queries))]
    if among is None:
        groups = [(queries.named, _every_sense), (queries.known & ~queries.named, _every_word)]
        searches = [(chosen, _kept(plan, gather)) for chosen, gather in groups if chosen.any()]
    else:
        labels, terms, unknown_candidates = _listed(plan.right, among)
        searches = [(queries.known, _Candidates(plan, labels, terms, queries))]
        unknown += unknown_candidates
    for chosen, candidates in searches:
        rows = np.flatnonzero(chosen)
        for row, neighbours in zip(rows, candidates.best(queries[rows], k), strict=True):
            answers[row] = neighbours
    warn_of_unknown(unknown)
    return answers if many else answers[0]


def _kept(plan: Plan, gather: Any) -> _Candidates:
    if gather not in plan.prepared:
        plan.prepared[gather] = _Candidates(plan, *gather(plan.right))
    return plan.prepared[gather]


def _every_word(finder: Finder) -> tuple[list[str], Terms]:
    network = finder.network
    words = finder.words.words.tolist()
    if network.named_by_id and not finder.is_foreign:  # one word for each node
        names = set(fold_all([network.words[sense] for sense in network.sense_starts[:-1].tolist()]))
        names -= network.twins.keys()
        words = [word for word, folded in zip(words, fold_all(words), strict=True) if folded in names]
        words += [node for nodes in network.twins.values() for node in nodes]
    terms = finder.find(words)[0]
    known = np.flatnonzero(terms.known)
    return [words[index] for index in known.tolist()], terms[known]


def _every_sense(finder: Finder) -> tuple[list[str], Terms]:
    network = finder.network
    names = network.names.tolist()
    synsets = by_frequency(names, network.synset_counts())
    synsets = synsets[np.isin(network.pos[synsets], [POS_LETTERS.index(letter) for letter in finder.pos])]
    terms = Terms.of_senses(finder.words.entries, network.sense_starts[synsets])
    return [names[synset] for synset in synsets.tolist()], terms


def _listed(finder: Finder, among: Any) -> tuple[list[str], Terms, list[str]]:
    network = finder.network
    given = as_list(among)
    by_label = {label(term): term for term in given}
    labels = list(by_label)
    terms, unknown = finder.find(list(by_label.values()))
    column, senses = terms.own_senses()
    counts = network.count[senses].astype(float)
    if (named := terms.named[column]).any():
        counts[named] = network.synset_counts()[network.synset[senses[named]]]
    order = by_frequency(fold_all(labels), np.bincount(column, counts, len(labels)))
    return [str(labels[index]) for index in order.tolist()], terms[order], unknown

"""The terms that `nearest` chooses from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wordkin.batches.everyday import everyday, in_known_senses
from wordkin.batches.plan import Plan
from wordkin.network.lookup.finder import Finder, as_list, label
from wordkin.network.lookup.spelling import fold_all
from wordkin.network.lookup.terms import Terms
from wordkin.network.lookup.vocabulary import by_frequency
from wordkin.network.offence import offensive
from wordkin.network.source import POS_LETTERS
from wordkin.runtime.cache import Arrays
from wordkin.runtime.ragged import Strings


class Audience(NamedTuple):
    """What may be offered when the caller gives no list."""

    everyday: bool
    offensive: bool

    def wants_everyday(self, finder: Finder) -> bool:
        """Only a wordnet's glosses show how much its words are used, and only for those of its own language."""
        network = finder.network
        return self.everyday and network.has_glosses and not network.named_by_id and not finder.is_foreign

    def offered(self, finder: Finder) -> np.ndarray:
        """By sense."""
        marked = offensive(finder.network)
        offered = everyday(finder.network) if self.wants_everyday(finder) else ~marked
        return offered | marked if self.offensive else offered

    def meant(self, plan: Plan, queries: Terms) -> Terms:
        """The queries in their best-known senses among those that the measure can score: `path` has no adjectives."""
        if not self.wants_everyday(plan.left):
            return queries
        senses = Terms.of_senses(queries.entries, queries.senses()[1])
        with_itself = np.empty(len(senses))
        plan.scorer.pairs(senses, senses, with_itself)
        return in_known_senses(plan.left.network, queries.narrowed(~np.isnan(with_itself)))


class Candidates(NamedTuple):
    """In the order that settles ties."""

    labels: Sequence[str]
    terms: Terms
    offered: Terms | None = None  # the same terms in only the senses that may be offered, if that is not all


def every_word(finder: Finder, audience: Audience) -> Candidates:
    network = finder.network
    is_usual = (
        audience.wants_everyday(finder) and not audience.offensive and finder.index[4:] == Finder(network).index[4:]
    )
    if not is_usual or network is not network.base:
        return _gathered_words(finder, audience)

    def build() -> Arrays:  # gathering them would be most of a command's time and memory
        labels, terms, offered = _gathered_words(finder, audience)
        assert offered is not None
        return {
            "labels": Strings.pack(labels),
            "spans": terms.spans,
            "entries": offered.entries,
            "offered": offered.spans,
        }

    arrays = network.derive("usual-neighbours", build)
    # Copies, since kernels are compiled for spans that can be written.
    terms = Terms(finder.words.entries, arrays["spans"].copy())
    return Candidates(Strings(arrays["labels"]).tolist(), terms, Terms(arrays["entries"], arrays["offered"].copy()))


def _gathered_words(finder: Finder, audience: Audience) -> Candidates:
    network = finder.network
    words = finder.words.words.tolist()
    if network.named_by_id and not finder.is_foreign:
        if audience.everyday:  # one word for each node
            names = set(fold_all([network.words[sense] for sense in network.sense_starts[:-1].tolist()]))
            words = [word for word, folded in zip(words, fold_all(words), strict=True) if folded in names]
        words += [node for nodes in network.twins.values() for node in nodes]
        words = list(dict.fromkeys(words))
    terms = finder.find(words)[0]
    offered = audience.offered(finder)
    word, senses = terms.own_senses()
    kept, first = np.unique(word[offered[senses]], return_index=True)
    labels = [words[index] for index in kept.tolist()]
    if audience.wants_everyday(finder):  # as the known sense is written: Berlin, and not the carriage
        labels = [network.words[sense] for sense in senses[offered[senses]][first].tolist()]
    terms = terms[kept]
    is_offered = offered[terms.senses()[1]]
    narrowed = terms.narrowed(is_offered) if audience.wants_everyday(finder) or not is_offered.all() else None
    return Candidates(labels, terms, narrowed)


def every_sense(finder: Finder, audience: Audience) -> Candidates:
    network = finder.network
    names = network.names.tolist()
    synsets = by_frequency(names, network.synset_counts())
    kept = np.isin(network.pos[synsets], [POS_LETTERS.index(letter) for letter in finder.pos])
    if not audience.offensive:
        kept &= ~offensive(network)[network.sense_starts[synsets]]
    terms = Terms.of_senses(finder.words.entries, network.sense_starts[synsets[kept]])
    return Candidates([names[synset] for synset in synsets[kept].tolist()], terms)


def listed(finder: Finder, among: Any) -> tuple[Candidates, list[str]]:
    """The caller's own candidates, and the unknown ones among them."""
    network = finder.network
    by_label = {label(term): term for term in as_list(among)}
    labels = list(by_label)
    terms, unknown = finder.find(list(by_label.values()))
    column, senses = terms.own_senses()
    counts = network.count[senses].astype(float)
    if (named := terms.named[column]).any():
        counts[named] = network.synset_counts()[network.synset[senses[named]]]
    order = by_frequency(fold_all(labels), np.bincount(column, counts, len(labels)))
    return Candidates([str(labels[index]) for index in order.tolist()], terms[order]), unknown

"""The neighbours whose glosses extend a sense's own, in `lesk` and the gloss vectors."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from wordkin.conventions import Convention
from wordkin.network.arrays import Network
from wordkin.network.relations import CHILDREN, HOLONYMS, MERONYMS, PARENTS, WHOLE_SYNSET, Relation

NEIGHBOURS = {
    "hypernym": PARENTS,
    "hyponym": CHILDREN,
    "holonym": HOLONYMS,
    "meronym": MERONYMS,
    "attribute": (Relation.ATTRIBUTE,),
    "similar": (Relation.SIMILAR_TO,),
    "see also": (Relation.ALSO_SEE,),
    "pertainym": (Relation.PERTAINYM,),
}
_BY_WORD = ("see also", "pertainym")


class Neighbours(NamedTuple):
    """A *unit* is a synset. Where links are followed by word, senses with links of their own add a few more units."""

    unit: np.ndarray  # by sense
    synset: np.ndarray  # by unit
    linked: dict[str, tuple[np.ndarray, np.ndarray]]  # for each of NEIGHBOURS, (unit, synset linked to), sorted


def neighbours(network: Network, convention: Convention) -> Neighbours:
    if convention.follows_links_by_word:
        unit, synset, linked = _neighbours_by_word(network)
    else:
        unit, synset, linked = network.synset, np.arange(len(network)), {}
    for name, relations in NEIGHBOURS.items():
        if name not in linked:
            linked[name] = network.relations.between_synsets(relations).follow(synset)
    return Neighbours(unit, synset, {name: linked[name] for name in NEIGHBOURS})


def _neighbours_by_word(network: Network) -> Neighbours:
    """For the relations in _BY_WORD. The senses of a synset that have the same links share a unit."""
    links_of_sense = defaultdict(set)
    for name in _BY_WORD:
        for sense, target, target_sense in links_by_word(network, NEIGHBOURS[name]):
            links_of_sense[sense].add((name, target, target_sense))
    senses_alike = defaultdict(list)
    for sense, links in links_of_sense.items():
        senses_alike[int(network.synset[sense]), tuple(sorted(links))].append(sense)

    unit = network.synset.copy()
    synset = list(range(len(network)))
    followed: dict[str, list[tuple[int, int]]] = {name: [] for name in _BY_WORD}
    for (own_synset, shared_links), senses in senses_alike.items():
        unit[senses] = new_unit = len(synset)
        synset.append(own_synset)
        for name, target, _ in shared_links:
            followed[name].append((new_unit, target))
    ends = {name: np.array(pairs, np.int64).reshape(-1, 2) for name, pairs in followed.items()}
    linked = {name: (pairs[:, 0], pairs[:, 1]) for name, pairs in ends.items()}
    return Neighbours(unit, np.array(synset), linked)


def links_by_word(network: Network, relations: Iterable[Relation]) -> Iterator[tuple[int, int, int]]:
    """(sense, target synset, target sense) as WordNet::QueryData follows them.

    It follows a link from any word of the synset that occurs inside the link's own word, and takes a link between
    whole synsets to join their last words.
    """
    starts = network.sense_starts.tolist()
    for source, _, target, from_sense, to_sense in np.column_stack(network.relations.links(relations)).tolist():
        if from_sense == WHOLE_SYNSET:
            from_sense = starts[source + 1] - 1
            to_sense = starts[target + 1] - 1
        for sense in range(starts[source], starts[source + 1]):
            if network.words[sense].lower() in network.words[from_sense].lower():
                yield sense, target, to_sense

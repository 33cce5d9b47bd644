"""The kinds of link, and the one index in which a network's links are found."""

from bisect import bisect_left
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.packing import high_of, low_of, pack

WHOLE_SYNSET = -1  # in place of a sense, where a link joins meanings and not words


class Relation(IntEnum):
    """A link says what its target is to its source: the HYPERNYM link of *dog* leads to *canine*."""

    HYPERNYM = 0
    INSTANCE_HYPERNYM = 1
    HYPONYM = 2
    INSTANCE_HYPONYM = 3
    MEMBER_HOLONYM = 4
    SUBSTANCE_HOLONYM = 5
    PART_HOLONYM = 6
    MEMBER_MERONYM = 7
    SUBSTANCE_MERONYM = 8
    PART_MERONYM = 9
    ANTONYM = 10
    ATTRIBUTE = 11
    DERIVATION = 12
    ENTAILMENT = 13
    CAUSE = 14
    ALSO_SEE = 15
    VERB_GROUP = 16
    SIMILAR_TO = 17
    PARTICIPLE = 18
    PERTAINYM = 19
    TOPIC = 20
    TOPIC_MEMBER = 21
    REGION = 22
    REGION_MEMBER = 23
    USAGE = 24
    USAGE_MEMBER = 25


# As WN-LMF names them, but for verb_group, which it counts as similar.
RELATION_NAMES = """
    hypernym instance_hypernym hyponym instance_hyponym holo_member holo_substance holo_part mero_member mero_substance
    mero_part antonym attribute derivation entails causes also verb_group similar participle pertainym
    domain_topic has_domain_topic domain_region has_domain_region exemplifies is_exemplified_by
""".split()  # noqa: SIM905

PARENTS = (Relation.HYPERNYM, Relation.INSTANCE_HYPERNYM)
CHILDREN = (Relation.HYPONYM, Relation.INSTANCE_HYPONYM)
HOLONYMS = (Relation.MEMBER_HOLONYM, Relation.SUBSTANCE_HOLONYM, Relation.PART_HOLONYM)
MERONYMS = (Relation.MEMBER_MERONYM, Relation.SUBSTANCE_MERONYM, Relation.PART_MERONYM)


def both_ways(lower: np.ndarray, upper: np.ndarray, up: Relation, down: Relation) -> list[int]:
    """Links between whole synsets, as `Source` lists them."""
    links = np.full((2, len(lower), 5), WHOLE_SYNSET)
    links[:, :, 0] = (lower, upper)
    links[:, :, 1] = [[up], [down]]
    links[:, :, 2] = (upper, lower)
    return links.ravel().tolist()


class Links(NamedTuple):
    """Links as the lexicon states them, in order of their source synset."""

    source: np.ndarray
    relation: np.ndarray
    target: np.ndarray
    source_sense: np.ndarray  # or WHOLE_SYNSET, as is the next
    target_sense: np.ndarray


class Adjacency(NamedTuple):
    """For each source, its distinct targets in order: `target[starts[source] : starts[source + 1]]`."""

    starts: np.ndarray
    target: np.ndarray
    strength: np.ndarray  # of each link

    @classmethod
    def of(
        cls, source: np.ndarray, target: np.ndarray, sources: int, strength: np.ndarray | None = None
    ) -> "Adjacency":
        """From links in any order. Of one that comes twice, the greater strength stands. The default is 1."""
        links = pack(source, target)
        order = np.argsort(links)
        first = np.flatnonzero(ragged.heads(links[order]))
        distinct = links[order[first]]
        strongest = np.ones(len(first), np.uint8) if strength is None else np.maximum.reduceat(strength[order], first)
        return cls(ragged.starts_by(high_of(distinct), sources), low_of(distinct).astype(np.int32), strongest)

    @property
    def source(self) -> np.ndarray:
        """Of each link."""
        return ragged.owners_of(self.starts)

    def follow(self, sources: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Every link from these sources, as (index into `sources`, target)."""
        which, link = ragged.items_of(self.starts, sources)
        return which, self.target[link]


class Relations:
    """A network's links, stored by relation, so that asking for one kind reads no other."""

    def __init__(self, arrays: Arrays, synsets: int, senses: int) -> None:
        self._links = arrays["links"]
        self._starts = arrays["relation_starts"]
        self._rows = [row.data for row in self._links]  # whose items are quick to read one at a time
        self._bounds = self._starts.tolist()
        self._synsets = synsets
        self._senses = senses

    @staticmethod
    def compile(flattened: list[int] | np.ndarray, relations: int) -> Arrays:
        """From links as a `Source` lists them, of so many relations."""
        table = np.array(flattened, np.int32).reshape(-1, len(Links._fields)).T
        links = Links(*table)
        return {
            "links": table[:, np.argsort(pack(links.relation, links.source), kind="stable")],
            "relation_starts": ragged.starts_by(links.relation, relations),
        }

    def extended(self, flattened: list[int]) -> Arrays:
        """As `compile` would give its own links and then these."""
        return self.compile(np.append(self._links.T, flattened), len(self._bounds) - 1)

    def link_counts(self) -> np.ndarray:
        """By synset, how many links of any `Relation` leave it."""
        return np.bincount(Links(*self._links).source[: self._bounds[len(Relation)]], minlength=self._synsets)

    def leaving(self, synset: int, relations: Iterable[int]) -> list[tuple[int, int, int]]:
        """(source sense, target, target sense) of one synset's links."""
        source, _, target, source_sense, target_sense = self._rows
        found = []
        for relation in relations:
            end = self._bounds[relation + 1]
            link = bisect_left(source, synset, self._bounds[relation], end)
            while link < end and source[link] == synset:
                found.append((source_sense[link], target[link], target_sense[link]))
                link += 1
        return found

    def arriving(self, synset: int, relation: Relation) -> list[tuple[int, int, int]]:
        """`leaving` for the links turned round. It reads all those of the relation."""
        links = Links(*self._links[:, self._bounds[relation] : self._bounds[relation + 1]])
        rows = np.column_stack([links.target_sense, links.source, links.source_sense])[links.target == synset]
        return list(map(tuple, rows.tolist()))

    def links(self, relations: Iterable[Relation]) -> Links:
        table = np.hstack([self._links[:, self._starts[each] : self._starts[each + 1]] for each in relations])
        return Links(*table[:, np.argsort(Links(*table).source, kind="stable")])

    def between_synsets(self, relations: Iterable[Relation], both_ways: bool = False) -> Adjacency:
        """A link between two words counts for their synsets."""
        links = self.links(relations)
        return _adjacency(links.source, links.target, self._synsets, both_ways)

    def between_senses(self, relations: Iterable[Relation], both_ways: bool = False) -> Adjacency:
        """Only the links between words."""
        links = self.links(relations)
        by_word = links.source_sense != WHOLE_SYNSET
        by_word &= links.target_sense != WHOLE_SYNSET
        return _adjacency(links.source_sense[by_word], links.target_sense[by_word], self._senses, both_ways)


def _adjacency(source: np.ndarray, target: np.ndarray, sources: int, both_ways: bool) -> Adjacency:
    if both_ways:
        return Adjacency.of(np.append(source, target), np.append(target, source), sources)
    return Adjacency.of(source, target, sources)

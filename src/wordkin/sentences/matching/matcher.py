"""Scores items against labels: match = (1 - (1 - sqrt(c)) (1 - 0.9 k)) (1 - 0.8 o).

c is the cosine of their topics, k says that the item is a kind of the label, and o that it is its opposite.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wordkin.measures.similar.kinship import FULL, family
from wordkin.network.relations import Adjacency
from wordkin.network.taxonomy import VIRTUAL_ROOT, taxonomy
from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.packing import high_of, low_of, pack
from wordkin.sentences.disambiguation.usage import Usage
from wordkin.sentences.matching.phrases import Bag, Phrases
from wordkin.sentences.matching.postings import Postings
from wordkin.text.stopwords import StopWords
from wordkin.vectorspace.byte_vectors import as_bytes
from wordkin.vectorspace.rows import inverse_lengths, unit_rows
from wordkin.vectorspace.sums import weighted_sums

if TYPE_CHECKING:
    from wordkin.measures.blended.blend import Blend

SAME = 1.0  # but for letter case, spacing and punctuation
INFLECTED = 0.99
_MOST_OTHERWISE = 0.98
_KIND_CREDIT = 0.9
_OPPOSITE_COST = 0.8
_EMBEDDING_SHARE = 0.5
_OWN_TOPIC = 0.3  # of a label's own senses, beside the mean of all that lies below them
_BROADEST = 0.6  # what the root of a taxonomy is worth as an ancestor; a leaf is worth 1


class Parts(NamedTuple):
    """What makes the scores of some items. The last three are sparse: (flat cells, values)."""

    cosine: np.ndarray
    kind: tuple[np.ndarray, np.ndarray]
    opposite: tuple[np.ndarray, np.ndarray]
    equal: tuple[np.ndarray, np.ndarray]

    def scores(self) -> np.ndarray:
        """In the place of the cosines."""
        scores = np.sqrt(self.cosine.clip(0, _MOST_OTHERWISE**2, out=self.cosine), out=self.cosine)
        flat = scores.reshape(-1)
        cell, kind = self.kind
        flat[cell] += (_MOST_OTHERWISE - flat[cell]) * _KIND_CREDIT * kind
        cell, opposite = self.opposite
        flat[cell] *= 1 - _OPPOSITE_COST * opposite
        np.maximum.at(flat, *self.equal)
        return scores


class Matcher:
    """Labels, made ready for any items."""

    def __init__(self, usage: Usage, labels: Phrases, stopwords: StopWords, blend: "Blend | None") -> None:
        self._blend = blend if blend and not blend.is_useless else None
        self.labels = labels
        self._space = usage.topics.space
        self._tree = taxonomy(usage.network)
        self._family = family(usage.network, stopwords)
        self._below = usage.network.derive("topics-below", lambda: _topics_below(usage), stopwords)
        own = labels.topics.sums(self._space, len(labels))
        bag = labels.topics
        row = self._below["row"][bag.thing]
        below = Bag(*(column[row < 0] for column in bag)).sums(self._space, len(labels)) + weighted_sums(
            ragged.starts_by(bag.phrase[row >= 0], len(labels)),
            row[row >= 0],
            bag.weight[row >= 0] * self._below["scales"][row[row >= 0]],
            self._below["vectors"],
        )
        lengths = np.linalg.norm(own, axis=1, keepdims=True)
        broad = unit_rows(unit_rows(below) + _OWN_TOPIC * unit_rows(own)) * lengths
        self._vectors, literals = _to_unit_length(broad, labels.literals)
        self._literals = Postings(literals, len(labels), len(labels.tokens.forms))
        self._literal_of = {labels.tokens.forms[form]: form for form in labels.literals.thing.tolist()}
        self._kinds = Postings(labels.kinds, len(labels), len(usage.network))
        self._encoded = self._encode(labels)
        self._by_spelling = _by_key([(each,) for each in labels.spellings()])
        self._by_base = _by_key(labels.base_spellings())

    def against(self, items: Phrases) -> Callable[[slice], Parts]:
        """What gives the parts of the scores of some rows of items."""
        spellings = items.spellings()
        bases = items.base_spellings()
        encoded = self._encode(items)
        other = len(self.labels.tokens.forms)
        literal = np.array([self._literal_of.get(form, other) for form in items.tokens.forms], np.int64)

        def parts(rows: slice) -> Parts:
            topics = items.topics.of_phrases(rows).sums(self._space, rows.stop - rows.start)
            vectors, literals = _to_unit_length(topics, items.literals.of_phrases(rows))
            cosine = vectors @ self._vectors.T
            cells, shared = self._literals.products(literals.phrase, literal[literals.thing], literals.weight)
            cosine.reshape(-1)[cells] += shared
            if self._blend:
                # Of a phrase without senses, the embedding alone can speak.
                theirs = encoded[rows] @ self._encoded.T
                heard = (items.is_senseless[rows, None] | self.labels.is_senseless) & ~np.isnan(theirs)
                cosine[heard] = np.nan
                self._blend.blend(cosine, theirs, _EMBEDDING_SHARE)
            kinds = items.kinds.of_phrases(rows)
            return Parts(cosine, self._kind(kinds), self._opposite(kinds), self._equal(spellings[rows], bases[rows]))

        return parts

    def _encode(self, phrases: Phrases) -> np.ndarray:
        if not self._blend:
            return np.zeros((len(phrases), 0), np.float32)
        vectors = self._blend.of_texts([text.replace("_", " ") for text in phrases.mended()])
        vectors[phrases.named] = self._blend.of_terms(phrases.terms[np.flatnonzero(phrases.named)])
        return vectors

    def _equal(self, spellings: list[str], bases: list[tuple[str, ...]]) -> tuple[np.ndarray, np.ndarray]:
        width = len(self.labels)
        same = [row * width + col for row, key in enumerate(spellings) for col in self._by_spelling.get(key, ())]
        inflected = [
            row * width + col for row, keys in enumerate(bases) for key in keys for col in self._by_base.get(key, ())
        ]
        return np.array(same + inflected, np.int64), np.repeat(
            np.array([SAME, INFLECTED], np.float32), [len(same), len(inflected)]
        )

    def _kind(self, bag: Bag) -> tuple[np.ndarray, np.ndarray]:
        """A sense is a kind of its ancestors, the narrower the more so, and to some degree of its kin."""
        tree = self._tree
        which, place = ragged.items_of(tree.run_starts, tree.node[bag.thing])
        real = tree.synset[tree.ancestors[place]] != VIRTUAL_ROOT
        node = tree.ancestors[place[real]]
        kin = self._family.kin
        other, link = ragged.items_of(kin.starts, bag.thing)
        target = np.append(tree.synset[node], kin.target[link])
        strength = np.append(self._below["narrowness"][node], (kin.strength[link] / FULL) ** 2)
        held = np.flatnonzero(self._kinds.holders(target))
        ties = Adjacency.of(np.append(which[real], other)[held], target[held], len(bag.thing), strength[held])
        return self._tied(bag, ties.source, ties.target, ties.strength)

    def _opposite(self, bag: Bag) -> tuple[np.ndarray, np.ndarray]:
        opposites = self._family.opposites
        which, link = ragged.items_of(opposites.starts, bag.thing)
        return self._tied(bag, which, opposites.target[link], (opposites.strength[link] / FULL) ** 2)

    def _tied(
        self, bag: Bag, which: np.ndarray, synset: np.ndarray, strength: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        cells, chance = self._kinds.products(bag.phrase[which], synset, bag.weight[which] * strength**2)
        return cells, np.sqrt(chance.clip(max=1))


def _to_unit_length(vectors: np.ndarray, literals: Bag) -> tuple[np.ndarray, Bag]:
    """Each literal word is one more dimension of its phrase's vector."""
    squares = np.einsum("ij,ij->i", vectors, vectors) + np.bincount(literals.phrase, literals.weight**2, len(vectors))
    scale = 1 / np.sqrt(squares.clip(1e-30))
    vectors *= scale[:, None].astype(np.float32)
    return vectors, literals._replace(weight=literals.weight * scale[literals.phrase])


def _by_key(keys: list[tuple[str, ...]]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, each in enumerate(keys):
        for key in filter(None, each):
            places[key].append(place)
    return dict(places)


def _topics_below(usage: Usage) -> Arrays:
    """For each synset that has descendants, their mean vector, with the familiar ones weighing most."""
    network = usage.network
    space = usage.topics.space
    tree = taxonomy(network)
    counts = tree.descendant_counts()
    synset = tree.synset[ragged.owners_of(tree.run_starts)]
    above = tree.synset[tree.ancestors]
    kept = (synset != VIRTUAL_ROOT) & (above != VIRTUAL_ROOT) & (counts[tree.ancestors] > 1)
    links = np.sort(pack(above[kept], synset[kept]))
    parents, group = np.unique(high_of(links), return_inverse=True)
    synset = low_of(links)
    use = np.sqrt(np.bincount(network.synset, network.count + usage.topics.gloss_uses) + 0.3)[synset]
    weight = use / np.bincount(group, use)[group] * space.scales[synset]
    means = weighted_sums(ragged.starts_by(group, len(parents)), synset, weight, space.vectors.reshape(-1, space.width))
    vectors = as_bytes(means)
    row = np.full(len(network), -1, np.int32)
    row[parents] = np.arange(len(parents))
    return {
        "row": row,
        "vectors": vectors,
        "scales": np.linalg.norm(means, axis=1) * inverse_lengths(vectors),
        "narrowness": 1 - (1 - _BROADEST) * np.log(counts.clip(1)) / np.log(len(network) + 1),
    }

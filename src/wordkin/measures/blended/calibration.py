"""Puts an embedding's cosines on the lexicon's scale, and finds how far to trust it. No ratings are used.

On a sample of the lexicon's words, a cosine of the embedding stands for the topic cosine and the kinship that are
equally rare. It is trusted as far as it ranks the pairs that the topics find closest above the rest.
"""

from typing import NamedTuple

import numpy as np

from wordkin.embeddings.embedding import Embedding
from wordkin.measures.similar import kinship
from wordkin.network.arrays import Network
from wordkin.network.lookup.finder import Finder
from wordkin.network.relations import PARENTS, Relation
from wordkin.runtime.cache import Arrays
from wordkin.text.glosses import definition
from wordkin.vectorspace.pooling import pool
from wordkin.vectorspace.topics import topics

STEPS = 1024  # of a table, over the cosines from -1 to 1
FEWEST_WORDS = 100
_WORDS = 1200
_DRAWS = 8  # of so many words, for an embedding that lacks most
_DEFINITIONS = 300
_CLOSEST = 0.002  # the share of the pairs on which trust is tested
_TRUST = (0.6, 0.8)  # the mean ranks of those pairs, as shares, that earn no trust and full trust


class Calibration(NamedTuple):
    centre: np.ndarray  # the mean vector of words
    text_centre: np.ndarray  # and of sentences
    topic: np.ndarray  # by step of the cosine of centred vectors, as is the next
    kinship: np.ndarray
    rank: np.ndarray  # of the closest pairs; NaN if too few words were known to tell

    @property
    def trust(self) -> float:
        return float(np.nan_to_num(np.interp(self.rank[0], _TRUST, (0, 1))))


def calibrate(network: Network, embedding: Embedding) -> Calibration:
    def build() -> Arrays:
        return _measured(network, embedding)._asdict()

    return Calibration(
        **(network.derive("embedding-scale", build, embedding.content) if embedding.content else build())
    )


def centred(vectors: np.ndarray, centre: np.ndarray) -> np.ndarray:
    vectors = vectors - centre
    with np.errstate(all="ignore"):
        return vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]


def _measured(network: Network, embedding: Embedding) -> Calibration:
    words, vectors = _sample(network, embedding)
    grid = np.linspace(-1, 1, STEPS + 1)
    if len(words) < FEWEST_WORDS:
        nothing = np.zeros(vectors.shape[1], np.float32)
        return Calibration(nothing, nothing, grid, grid.clip(0), np.array([np.nan]))
    centre = vectors.mean(axis=0)
    vectors = np.nan_to_num(centred(vectors, centre))
    terms = Finder(network).find(words)[0]
    pooled = pool(topics(network).space, terms)
    own = (pooled.vectors * pooled.scales[:, None]).astype(np.float32)
    pairs = np.triu_indices(len(words), 1)
    theirs = (vectors @ vectors.T)[pairs]
    ours = (own @ own.T)[pairs]
    kin = kinship.closest_ties(kinship.family(network, None), terms, terms)[pairs]
    ordered = np.sort(theirs)
    closest = np.argsort(-ours)[: max(int(_CLOSEST * len(ours)), 50)]
    rank = np.mean([np.searchsorted(ordered, theirs[closest], side) for side in ("left", "right")]) / len(ours)

    def equally_rare(values: np.ndarray) -> np.ndarray:
        places = np.unique(len(values) - np.geomspace(20, len(values), 60).astype(int))
        return np.interp(grid, [*ordered[places], 1], [*np.sort(values)[places], 1])

    glosses = np.random.default_rng(0).permutation(len(network))[:_DEFINITIONS].tolist()
    texts = embedding.vectors([definition(network.glosses[each]) for each in glosses])
    texts = texts[~np.isnan(texts[:, 0])]
    text_centre = texts.mean(axis=0) if len(texts) >= FEWEST_WORDS else centre
    return Calibration(centre, text_centre, equally_rare(ours), equally_rare(kin), np.array([rank]))


def _sample(network: Network, embedding: Embedding) -> tuple[list[str], np.ndarray]:
    """Words that the embedding knows, the familiar ones first, each with a neighbour so that some pairs are close."""
    random = np.random.default_rng(0)
    use = np.bincount(network.synset, network.count + topics(network).gloss_uses, len(network)) + 0.01
    seeds = np.argsort(random.exponential(size=len(network)) / use**0.7)
    near = network.relations.between_synsets([*PARENTS, Relation.SIMILAR_TO, Relation.DERIVATION], both_ways=True)
    found: dict[str, np.ndarray] = {}
    width = 0
    for drawn in np.split(seeds[: _DRAWS * _WORDS], range(_WORDS // 3, _DRAWS * _WORDS, _WORDS // 3)):
        words = []
        for synset in drawn.tolist():
            linked = near.target[near.starts[synset] : near.starts[synset + 1]]
            words += network.words_of(synset)[:2] + (network.words_of(random.choice(linked))[:1] if len(linked) else [])
        words = [word.replace("_", " ") for word in words]
        vectors = embedding.vectors(words)
        width = vectors.shape[1]
        found |= {word: vector for word, vector in zip(words, vectors, strict=True) if vector[0] == vector[0]}
        if len(found) >= _WORDS:
            break
    return list(found), np.array(list(found.values()), np.float32).reshape(len(found), width)

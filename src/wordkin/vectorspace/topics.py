"""Topic vectors, on which `similar` and `related` rest. `graph` and `walks` build them on first use."""

from typing import NamedTuple

import numpy as np

from wordkin.network.arrays import Network
from wordkin.network.extension import appended, like_models
from wordkin.runtime.cache import Arrays, frozen
from wordkin.text.stopwords import StopWords, stop_list
from wordkin.vectorspace.blending import blended
from wordkin.vectorspace.byte_vectors import as_coarse_bytes
from wordkin.vectorspace.pooling import Space
from wordkin.vectorspace.readings import by_reading
from wordkin.vectorspace.rows import inverse_lengths

_FAMILIARITY_POWER = 0.45
_GLOSS_USE = 0.5  # what a use in a gloss adds to a sense's familiarity, against one in the tagged corpus
_OWN_ADVANTAGE = 100  # whoever gives an inflected form by itself is likely to mean that very form
_LEAST_SHARE_SHOWN = 0.002  # of a cosine


class Topics(NamedTuple):
    space: Space
    basis: np.ndarray  # topics x width, as bytes: from a vector back to the topics
    basis_scales: np.ndarray  # by topic
    hubs: np.ndarray  # by topic, the synset that it grew from
    gloss_uses: np.ndarray  # by sense
    familiarity: np.ndarray  # by reading

    def shared(self, left: np.ndarray, right: np.ndarray, count: int) -> np.ndarray:
        """The hubs of the topics that add most to the cosine of two unit vectors."""
        in_topics = self.basis @ np.column_stack([left, right]).astype(np.float32) * self.basis_scales[:, None]
        share = in_topics.clip(0).prod(axis=1)
        best = np.argsort(-share, kind="stable")[:count]
        return self.hubs[best[share[best] > _LEAST_SHARE_SHOWN]]


def topics(network: Network, stopwords: StopWords = None) -> Topics:
    def build(network: Network) -> Arrays:
        # These need SciPy, which a single answer should not wait for.
        from wordkin.vectorspace.graph import association_graph
        from wordkin.vectorspace.walks import topic_vectors

        graph, uses = association_graph(network, stop_list(stopwords))
        familiarity = by_reading(network.familiarity() + _GLOSS_USE * uses, _OWN_ADVANTAGE).astype(np.float32)
        weight = np.rint(16 * familiarity**_FAMILIARITY_POWER).clip(1, 32767).astype(np.int16)
        return topic_vectors(graph) | {
            "gloss_uses": uses.astype(np.float32),
            "familiarity": familiarity,
            "weight": weight,
        }

    def extend(base: Arrays) -> Arrays:
        blends = blended(network, stopwords, base["vectors"], base["scales"], np.arange(len(network.base)))
        vectors = as_coarse_bytes(blends)
        return {
            "vectors": appended(base["vectors"], vectors),
            "scales": appended(base["scales"], inverse_lengths(vectors)),
            **{field: like_models(network, base[field]) for field in ("gloss_uses", "familiarity", "weight")},
        }

    arrays = network.extensible("topic-vectors", build, extend, stopwords)
    vectors = arrays["vectors"]
    space = Space(frozen(vectors.ravel()), vectors.shape[1], arrays["scales"], network.synset, arrays["weight"])
    return Topics(space, *(arrays[field] for field in Topics._fields[1:]))

"""The graph behind `similar` and `related`: synsets, joined by their links and by the words of their glosses."""

from typing import Any

import numpy as np
from scipy import sparse

from wordkin.network.arrays import Network
from wordkin.network.relations import CHILDREN, PARENTS, Relation
from wordkin.vectorspace.mentions import Mentions
from wordkin.vectorspace.walks import rough_vectors

_WORD_FAMILY = (Relation.DERIVATION, Relation.PERTAINYM, Relation.PARTICIPLE, Relation.ATTRIBUTE)
_LINK_WEIGHTS = {
    1.6: [*PARENTS, *CHILDREN],
    1.2: [*_WORD_FAMILY, Relation.SIMILAR_TO, Relation.ALSO_SEE, Relation.VERB_GROUP],
    0.4: [Relation.ANTONYM, Relation.REGION, Relation.REGION_MEMBER, Relation.USAGE, Relation.USAGE_MEMBER],
}
_OTHER_LINK_WEIGHT = 0.8
_BACKWARD_WEIGHT = 0.5  # from a sense to the glosses that mention it


def association_graph(network: Network, stopwords: frozenset[str]) -> tuple[Any, np.ndarray]:
    """Synsets x synsets, sparse: how strongly each leads to each. And by sense, how often the glosses use it."""
    links = _links(network)
    mentions = Mentions(network, stopwords)

    def joined(mentioned: Any) -> Any:
        return (links + mentioned + _BACKWARD_WEIGHT * mentioned.T).tocsr().astype(np.float32)

    meant = mentions.resolved(rough_vectors(joined(mentions.links(mentions.certain()))))
    return joined(mentions.links(meant)), mentions.uses(meant)


def _links(network: Network) -> Any:
    weights = {relation: weight for weight, relations in _LINK_WEIGHTS.items() for relation in relations}
    shape = len(network), len(network)
    matrix = sparse.csr_array(shape)
    for relation in Relation:
        links = network.relations.between_synsets([relation])
        ends = links.target, links.starts.astype(np.int32)  # with SciPy's default, every later index would be 64 bits
        matrix += weights.get(relation, _OTHER_LINK_WEIGHT) * sparse.csr_array((links.strength, *ends), shape)
    return matrix.maximum(matrix.T)

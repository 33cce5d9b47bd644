"""The graph behind `similar` and `related`: synsets, joined by their links and by the words of their glosses."""

from collections.abc import Collection
from itertools import chain, pairwise
from typing import Any

import numpy as np
from scipy import sparse

from wordkin.network.arrays import Network
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.spelling import fold_all
from wordkin.network.source import CHILDREN, PARENTS, Relation
from wordkin.runtime import ragged
from wordkin.text import glosses
from wordkin.text.glosses import Compounds, Tokens
from wordkin.vectorspace.pooling import familiarity

_WORD_FAMILY = (Relation.DERIVATION, Relation.PERTAINYM, Relation.PARTICIPLE, Relation.ATTRIBUTE)
# Any other relation weighs 1.
_LINK_WEIGHTS = {
    2.0: [*PARENTS, *CHILDREN],
    1.5: [*_WORD_FAMILY, Relation.SIMILAR_TO, Relation.ALSO_SEE, Relation.VERB_GROUP],
    0.5: [Relation.ANTONYM, Relation.REGION, Relation.REGION_MEMBER, Relation.USAGE, Relation.USAGE_MEMBER],
}
_RAREST_WORD_WEIGHT = 1.45
_FADING = 0.3  # a definition's nth word weighs n ** -_FADING
_ASIDE_WEIGHT = 0.5  # of the words of examples, and of the synset's own words and their parts
_BACKWARD_WEIGHT = 0.5  # from a sense to the glosses that mention it
_LEAST_FAMILIARITY = 0.25  # of a gloss word's sense, against its likeliest one


def association_graph(network: Network, stopwords: Collection[str]) -> Any:
    """Synsets x synsets, sparse: how strongly each leads to each."""
    mentions = _mentions(network, stopwords)
    return (_links(network) + mentions + _BACKWARD_WEIGHT * mentions.T).tocsr().astype(np.float32)


def shares(matrix: Any) -> Any:
    """Each row as shares of its sum."""
    return sparse.diags_array(1 / np.maximum(matrix.sum(axis=1), 1e-30)) @ matrix


def _links(network: Network) -> Any:
    weight = np.ones(len(Relation))
    for value, relations in _LINK_WEIGHTS.items():
        weight[relations] = value
    links = network.links()
    # Several words of two synsets may be linked alike, which counts once.
    first = np.unique(
        (links.source.astype(np.int64) * len(network) + links.target) * len(Relation) + links.relation,
        return_index=True,
    )[1]
    ends = links.source[first], links.target[first]
    matrix = sparse.csr_array((weight[links.relation[first]], ends), shape=(len(network), len(network)))
    return matrix.maximum(matrix.T)


def _mentions(network: Network, stopwords: Collection[str]) -> Any:
    """Synsets x the synsets that the words of their glosses are likely to mean."""
    texts, count, spellings = network.glosses.tolist(), len(network), fold_all(network.words.tolist())
    join = Compounds(spellings).join
    prose = chain(map(glosses.definition, texts), (" ".join(glosses.examples(text)) for text in texts))
    own = (spellings[first:last] for first, last in pairwise(network.sense_starts.tolist()))
    parts = chain(
        (join(glosses.words_in(text)) for text in prose),
        (list(dict.fromkeys(words + glosses.words_in(" ".join(words)))) for words in own),
    )
    tokens = Tokens.of(parts).without(glosses.all_stop(stopwords))

    part = ragged.owners_of(tokens.starts)
    place = np.arange(len(part)) - tokens.starts[part] + 1
    uses = np.bincount(tokens.numbers, minlength=len(tokens.spellings))[tokens.numbers]
    rarity = np.log1p(count / uses) / np.log1p(count)
    weight = _RAREST_WORD_WEIGHT * rarity * np.where(part < count, place**-_FADING, _ASIDE_WEIGHT)
    words = sparse.csr_array((weight, (part % count, tokens.numbers)), shape=(count, len(tokens.spellings)))
    mentions = words @ _meanings(network, tokens.spellings)
    return mentions - sparse.diags_array(mentions.diagonal())


def _meanings(network: Network, words: list[str]) -> Any:
    """Words x synsets: the chance that the word means the synset."""
    word, senses = Finder(network).find(words)[0].senses()
    weight, most = familiarity(network)[senses], np.zeros(len(words))
    np.maximum.at(most, word, weight)
    kept = weight >= _LEAST_FAMILIARITY * most[word]
    ends = word[kept], network.synset[senses[kept]]
    return shares(sparse.csr_array((weight[kept], ends), shape=(len(words), len(network))))

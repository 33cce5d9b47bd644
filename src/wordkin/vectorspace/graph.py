"""The graph behind `similar` and `related`: synsets, joined by their links and by the words of their glosses."""

from itertools import chain, pairwise
from typing import Any

import numpy as np
from scipy import sparse

from wordkin.network.arrays import Network
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.spelling import fold_all
from wordkin.network.relations import CHILDREN, PARENTS, Relation
from wordkin.text.glosses import content_words, definition, examples
from wordkin.text.texts import Texts
from wordkin.text.tokens import Tokeniser, is_mark
from wordkin.vectorspace.rows import shares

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


def association_graph(network: Network, stopwords: frozenset[str]) -> Any:
    """Synsets x synsets, sparse: how strongly each leads to each."""
    mentions = _mentions(network, stopwords)
    return (_links(network) + mentions + _BACKWARD_WEIGHT * mentions.T).tocsr().astype(np.float32)


def _links(network: Network) -> Any:
    weights = {relation: weight for weight, relations in _LINK_WEIGHTS.items() for relation in relations}
    shape = len(network), len(network)
    matrix = sparse.csr_array(shape)
    for relation in Relation:
        links = network.relations.between_synsets([relation])
        matrix += weights.get(relation, 1.0) * sparse.csr_array((links.strength, links.target, links.starts), shape)
    return matrix.maximum(matrix.T)


def _mentions(network: Network, stopwords: frozenset[str]) -> Any:
    """Synsets x the synsets that the words of their glosses are likely to mean."""
    count = len(network)
    words = _gloss_words(network, stopwords)
    text = words.text
    place = np.arange(len(text)) - words.starts[text] + 1
    uses = np.bincount(words.numbers, minlength=len(words.forms))[words.numbers]
    rarity = np.log1p(count / uses) / np.log1p(count)
    weight = _RAREST_WORD_WEIGHT * rarity * np.where(text < count, place**-_FADING, _ASIDE_WEIGHT)
    by_synset = sparse.csr_array((weight, (text % count, words.numbers)), shape=(count, len(words.forms)))
    mentions = by_synset @ _meanings(network, words.forms)
    return mentions - sparse.diags_array(mentions.diagonal())


def _gloss_words(network: Network, stopwords: frozenset[str]) -> Texts:
    """Three texts for each synset: all the definitions, then the examples, then its own words and their parts."""
    glosses = network.glosses.tolist()
    prose = chain(map(definition, glosses), (" ".join(examples(gloss)) for gloss in glosses))
    spellings = fold_all(network.words.tolist())
    tokeniser = Tokeniser(network.english)

    def with_parts(words: list[str]) -> list[str]:
        return list(dict.fromkeys(words + tokeniser.forms(" ".join(words).replace("_", " "))))

    own = Texts.of(with_parts(spellings[first:last]) for first, last in pairwise(network.sense_starts.tolist()))
    own = own.without(lambda form: is_mark(form) or stopwords.issuperset(form.split("_")))
    return content_words(network, prose, stopwords, compounds=True).followed_by(own)


def _meanings(network: Network, words: list[str]) -> Any:
    """Words x synsets: the chance that the word means the synset."""
    word, senses = Finder(network).find(words)[0].senses()
    weight = network.familiarity()[senses]
    most = np.zeros(len(words))
    np.maximum.at(most, word, weight)
    kept = weight >= _LEAST_FAMILIARITY * most[word]
    ends = word[kept], network.synset[senses[kept]]
    return shares(sparse.csr_array((weight[kept], ends), shape=(len(words), len(network))))

"""A lexicon's glosses as text: their parts, their words, and how rare each word is among them."""

from collections.abc import Iterable

import numpy as np

from wordkin.network.arrays import Network, identify
from wordkin.network.extension import added_senses
from wordkin.network.lookup.finder import Finder
from wordkin.runtime.cache import Arrays
from wordkin.text.compounds import find_compounds
from wordkin.text.lemmas import lemmas
from wordkin.text.texts import Texts
from wordkin.text.tokens import Tokeniser, is_mark


def definition(gloss: str) -> str:
    return gloss.partition('"')[0]


def examples(gloss: str) -> list[str]:
    return gloss.split('"')[1:-1:2]


def tokenised(network: Network, texts: Iterable[str]) -> Texts:
    """Texts in the lexicon's own language."""
    return Texts.of(map(Tokeniser(network.english).forms, texts))


def content_words(network: Network, texts: Iterable[str], stopwords: frozenset[str], compounds: bool) -> Texts:
    """Without punctuation and stop words. With `compounds`, each of the lexicon's phrases is one token."""
    tokens = tokenised(network, texts)
    if compounds:
        # Not inflected, or "birds living in forests" would hold the verb "live in", which servants do.
        tokens = find_compounds(tokens, Finder(network, exact=True), stopwords).joined(tokens)
    return tokens.without(lambda form: form in stopwords or is_mark(form))


def content_lemmas(network: Network, texts: Iterable[str], stopwords: frozenset[str], compounds: bool) -> Texts:
    """The lemmas of `content_words`, but for those that are stop words in their turn."""
    words = content_words(network, texts, stopwords, compounds)
    return words.respelt(lemmas(Finder(network), words.forms)).without(stopwords.__contains__)


def rarity(network: Network) -> np.ndarray:
    """By sense, from 0 to 1: how seldom its word, in any form, occurs in the glosses and in the tagged corpus."""

    def build(network: Network) -> Arrays:
        tokens = tokenised(network, network.glosses.tolist())
        uses = np.bincount(tokens.numbers, minlength=len(tokens.forms))
        form, sense = Finder(network).index.find(tokens.forms)[0].senses()
        in_glosses = np.bincount(sense, uses[form], len(network.count))
        word = identify(map(str.lower, network.words.tolist()), {})
        frequency = in_glosses / 2 + np.bincount(word, network.count)[word]
        return {"rarity": 1 - np.log1p(frequency) / np.log(frequency.max() + len(network) + 1)}

    def extend(base: Arrays) -> Arrays:
        return {"rarity": np.append(base["rarity"], np.ones(len(added_senses(network))))}

    return network.extensible("word-rarity", build, extend)["rarity"]

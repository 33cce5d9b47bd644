"""The words of a lexicon's glosses, and the senses that they mean.

Each word has one *winner*: the sense that is both familiar and close to the gloss's synset. The word's other senses
share in it only as far as they are close to the winner, so no word ever joins two homonyms.
"""

from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from wordkin.network.arrays import Network
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.spelling import fold_all
from wordkin.runtime import ragged
from wordkin.runtime.parallel import in_chunks
from wordkin.text.glosses import content_words, definition, examples
from wordkin.text.texts import Texts
from wordkin.text.tokens import Tokeniser, is_mark
from wordkin.vectorspace.byte_vectors import paired_cosines
from wordkin.vectorspace.readings import by_reading, readings, sense_of_reading
from wordkin.vectorspace.rows import inverse_lengths

_RAREST_WORD_WEIGHT = 2.2
_FADING = 0.3  # a definition's nth word weighs n ** -_FADING
_EXAMPLE_WEIGHT = 0.5
_NAME_WEIGHT = 0.7  # of the synset's own words and their parts

# The winner has the highest familiarity x (cosine + _DOUBT) ** _TRUST.
_OWN_ADVANTAGE = 3  # in running text, a form is often just an inflection
_DOUBT = 0.02
_TRUST = 1.35
_SHARING = (0.05, 0.25)  # the cosines with the winner from which a sense shares in the word, and shares fully
_LEAST_SHARE = 0.15  # against the winner's
_WORDS_AT_ONCE = 40_000


class Meant(NamedTuple):
    """Senses, each with its share of one word of a gloss."""

    word: np.ndarray
    sense: np.ndarray
    share: np.ndarray


class Mentions:
    """A *word* here is one occurrence, in a definition, an example or a synset's own names."""

    def __init__(self, network: Network, stopwords: frozenset[str]) -> None:
        count = len(network)
        words = _gloss_words(network, stopwords)
        text = words.text
        part, self._synset = np.divmod(text, count)
        place = np.arange(len(text)) - words.starts[text] + 1
        uses = np.bincount(words.numbers, minlength=len(words.forms))[words.numbers]
        rarity = np.log1p(count / uses) / np.log1p(count)
        self._weight = (
            _RAREST_WORD_WEIGHT * rarity**2 * np.choose(part, [place**-_FADING, _EXAMPLE_WEIGHT, _NAME_WEIGHT])
        )
        self._network = network
        self._form = words.numbers
        form, reading = readings(Finder(network).find(words.forms)[0])
        self._starts = ragged.starts_by(form, len(words.forms))
        self._sense = sense_of_reading(reading)
        self._familiarity = by_reading(network.familiarity(), _OWN_ADVANTAGE)[reading]

    def certain(self) -> Meant:
        """The words that have only one sense."""
        word = np.flatnonzero(np.diff(self._starts)[self._form] == 1)
        return Meant(word, self._sense[self._starts[self._form[word]]], np.ones(len(word)))

    def resolved(self, vectors: np.ndarray) -> Meant:
        """All the words. The byte vectors must owe nothing to ambiguous ones, or a guess would confirm itself."""
        scales = inverse_lengths(vectors)

        def resolve(words: slice) -> Meant:
            word, item = ragged.items_of(self._starts, self._form[words])
            source = self._synset[words][word]
            target = self._network.synset[self._sense[item]]
            familiarity = self._familiarity[item]
            fit = familiarity * (paired_cosines(vectors, scales, source, target).clip(0) + _DOUBT) ** _TRUST
            fit[source == target] = np.inf  # a synset's own word means that synset
            winner = ragged.best_of(word, fit)[np.cumsum(ragged.heads(word)) - 1]
            share = np.minimum(familiarity / familiarity[winner], 1)
            rivals = np.flatnonzero(share >= _LEAST_SHARE)
            agreement = paired_cosines(vectors, scales, target[winner[rivals]], target[rivals])
            share[rivals] *= np.where(winner[rivals] == rivals, 1, np.interp(agreement, _SHARING, (0, 1)))
            kept = share >= _LEAST_SHARE
            word = word[kept]
            return Meant(
                words.start + word, self._sense[item[kept]], share[kept] / np.bincount(word, share[kept])[word]
            )

        parts = in_chunks(resolve, len(self._form), _WORDS_AT_ONCE, None, " words")
        return Meant(*map(np.concatenate, zip(*parts, strict=True)))

    def links(self, meant: Meant) -> Any:
        """Synsets x synsets, sparse: how strongly the gloss of each mentions each other."""
        word, sense, share = self._of_others(meant)
        ends = self._synset[word].astype(np.int32), self._network.synset[sense]
        return sparse.csr_array((share * self._weight[word], ends), shape=(len(self._network),) * 2, dtype=np.float32)

    def uses(self, meant: Meant) -> np.ndarray:
        """By sense, how often other synsets' glosses mention it."""
        _, sense, share = self._of_others(meant)
        return np.bincount(sense, share, len(self._network.synset))

    def _of_others(self, meant: Meant) -> Meant:
        other = self._synset[meant.word] != self._network.synset[meant.sense]
        return Meant(*(column[other] for column in meant))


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

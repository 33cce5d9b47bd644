"""Counts how often running text mentions each synset."""

from collections import Counter

import numpy as np

from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.spelling import fold
from wordkin.network.source import VERB
from wordkin.text.compounds import find_compounds
from wordkin.text.texts import Texts
from wordkin.text.tokens import Tokeniser

_MOST_WAITING = 500_000  # distinct tokens, which bounds memory


class Tally:
    """`add` the text in any number of blocks, then `settle`."""

    def __init__(self, finder: Finder, stopwords: frozenset[str], whole: bool) -> None:
        """A word's count is shared equally among its senses; with `whole`, each gets all of it."""
        self.by_synset = np.zeros(len(finder.network))
        self.words = 0  # a compound is one
        self.counted = 0  # the words that have a noun or verb sense and are not stop words
        self._finder = finder
        self._stopwords = stopwords
        self._whole = whole
        self._tokeniser = Tokeniser(finder.words.english)
        self._waiting: Counter[str] = Counter()

    def add(self, text: str) -> None:
        """A compound does not cross the end of a line."""
        lines = Texts.of(map(self._tokeniser.forms, text.split("\n")))
        tokens = find_compounds(lines, self._finder, self._stopwords).joined(lines)
        self._waiting.update(dict(zip(tokens.forms, np.bincount(tokens.numbers).tolist(), strict=True)))
        if len(self._waiting) > _MOST_WAITING:
            self.settle()

    def settle(self) -> None:
        """Look up the tokens that are waiting, each once, and credit their synsets."""
        network = self._finder.network
        uses = {form: count for form, count in self._waiting.items() if form[0].isalnum()}
        self._waiting.clear()
        self.words += sum(uses.values())
        words = [word for word in uses if word not in self._stopwords]
        times = np.array([uses[word] for word in words])
        terms = self._finder.index.find(words)[0]
        word, sense = terms.senses()
        # In running text, 7 is not the node with that id, unless the node has no other name.
        meant = np.ones(len(word), bool)
        for index in np.flatnonzero(terms.named[word]):
            meant[index] = words[word[index]] in map(fold, network.words_of(network.synset[sense[index]]))
        word = word[meant]
        synset = network.synset[sense[meant]]
        np.add.at(self.by_synset, synset, times[word] / (1 if self._whole else np.bincount(word)[word]))
        self.counted += int(times[np.unique(word[network.pos[synset] <= VERB])].sum())

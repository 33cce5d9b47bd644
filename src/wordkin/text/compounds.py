"""Finds a lexicon's phrases in running text: left to right, the longest first."""

from collections.abc import Collection, Iterable, Mapping
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from wordkin.network.arrays import Network
from wordkin.network.extension import added_senses
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.morphology import inflections
from wordkin.network.lookup.spelling import fold_all
from wordkin.network.source import NOUN, VERB
from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.ragged import Strings
from wordkin.text.texts import Texts
from wordkin.text.tokens import Tokeniser, is_mark

LONGEST_COMPOUND = 9  # tokens
_ARTICLES = ("a", "an", "the")  # "the hill" is seldom The Hill
_ONLY_AN_OPENING = -1
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Compounds(NamedTuple):
    """Phrases found in some `Texts`. Each covers the tokens `first:last`."""

    first: np.ndarray
    last: np.ndarray
    phrase: np.ndarray  # into `spellings`
    spellings: list[str]  # as the lexicon knows them

    def only(self, kept: np.ndarray | list[int]) -> "Compounds":
        return Compounds(self.first[kept], self.last[kept], self.phrase[kept], self.spellings)

    def without_overlaps(self) -> "Compounds":
        order = np.lexsort((-self.last, self.first))
        kept = []
        free_from = 0
        for index, first, last in zip(
            order.tolist(), self.first[order].tolist(), self.last[order].tolist(), strict=True
        ):
            if first >= free_from:
                kept.append(index)
                free_from = last
        return self.only(kept)

    def covering(self, texts: Texts) -> np.ndarray:
        """For each token, its compound or else itself: a position in `texts.forms + self.spellings`."""
        compound, position = ragged.ranges(self.first, self.last)
        numbers = texts.numbers.copy()
        numbers[position] = len(texts.forms) + self.phrase[compound]
        return numbers

    def joined(self, texts: Texts) -> Texts:
        """The texts, with each compound as one token."""
        kept = np.ones(len(texts.numbers), bool)
        kept[ragged.ranges(self.first + 1, self.last)[1]] = False
        covered = Texts(texts.starts, self.covering(texts), texts.forms + self.spellings).only(kept).renumbered()
        return covered.respelt(covered.forms)  # a phrase may also be one token, as u.s. is


def find_compounds(texts: Texts, finder: Finder, stopwords: Collection[str]) -> Compounds:
    """The phrases that the finder knows, inflected too unless it is `exact`, but for those made of stop words alone."""
    found = occurrences(texts, _table(finder))
    if not len(found.first):
        return found
    content_before = ragged.starts_of(~texts.where(stopwords.__contains__))
    has_content = content_before[found.last] > content_before[found.first]
    known = finder.find(found.spellings)[0].known[found.phrase]
    return found.only(known & has_content).without_overlaps()


def _table(finder: Finder) -> Arrays:
    network = finder.network

    def build(base: Network) -> Arrays:
        words = finder.words.base or finder.words
        return compile_phrases(_phrases(Finder(base, words, exact=finder.exact), words.words.tolist()))

    def extend(base: Arrays) -> Arrays:
        more = compile_phrases(_phrases(finder, [network.words[sense] for sense in added_senses(network)]))
        spellings = Strings(base["spellings"])
        keys = np.append(base["keys"], more["keys"])
        phrase = np.append(base["phrase"], more["phrase"] + len(spellings) * (more["phrase"] != _ONLY_AN_OPENING))
        order = np.lexsort((-phrase, keys))  # a search finds the first of equal keys, so a phrase before an opening
        spellings_packed = spellings.extended(Strings(more["spellings"]).tolist())
        return {"keys": keys[order], "phrase": phrase[order], "spellings": spellings_packed}

    return network.extensible("phrases", build, extend, finder.words.key, finder.exact)


def compile_phrases(phrases: Mapping[tuple[str, ...], str]) -> Arrays:
    """From the spelling of each phrase by its tokens: a sorted key for each phrase, and for each of its openings."""
    usable = [tokens for tokens in phrases if 1 < len(tokens) <= LONGEST_COMPOUND]
    texts = Texts.of(map(list, usable))
    hashes = _hashes(texts)
    lengths = np.diff(texts.starts)
    whole = hashes[texts.starts[:-1]]
    openings = []
    for length in range(1, LONGEST_COMPOUND):
        longer = np.flatnonzero(lengths > length)
        openings.append(whole[longer])
        whole[longer] = _extended(whole[longer], hashes[texts.starts[longer] + length])
    keys, first = np.unique(np.concatenate([whole, *openings]), return_index=True)
    return {
        "keys": np.append(keys, np.iinfo(np.uint64).max),  # so that every search ends inside the table
        "phrase": np.append(np.where(first < len(usable), first, _ONLY_AN_OPENING), _ONLY_AN_OPENING).astype(np.int32),
        "spellings": Strings.pack([phrases[tokens] for tokens in usable]),
    }


def occurrences(texts: Texts, table: Arrays) -> Compounds:
    """Every phrase of a compiled table in the texts, overlapping or not."""
    hashes = _hashes(texts)
    room = texts.starts[texts.text + 1] - np.arange(len(hashes))  # tokens from each to the end of its text
    first = np.arange(len(hashes))
    keys = hashes
    found = [np.zeros((3, 0), np.int64)]
    for length in range(2, LONGEST_COMPOUND + 1):
        fits = room[first] >= length
        first = first[fits]
        keys = _extended(keys[fits], hashes[first + length - 1])
        place = np.searchsorted(table["keys"], keys)
        listed = table["keys"][place] == keys
        if not listed.any():
            break
        first = first[listed]
        keys = keys[listed]
        found.append(np.array([first, first + length, table["phrase"][place[listed]]]))
    spans = np.hstack(found)
    first, last, phrase = spans[:, spans[2] != _ONLY_AN_OPENING]
    distinct, phrase = np.unique(phrase, return_inverse=True)
    return Compounds(first, last, phrase, list(map(Strings(table["spellings"]).__getitem__, distinct.tolist())))


def _hashes(texts: Texts) -> np.ndarray:
    """By token. Phrases are told apart by 64 bits alone, much as terms are."""
    digests = [blake2b(form.encode(errors="replace"), digest_size=8).digest() for form in texts.forms]
    return np.frombuffer(b"".join(digests), np.uint64)[texts.numbers]


def _extended(keys: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    return keys * _MULTIPLIER + hashes


def _phrases(finder: Finder, words: list[str]) -> dict[tuple[str, ...], str]:
    """The lexicon's spelling of each phrase, by its tokens. Of two with the same tokens, one without hyphens stands."""
    tokeniser = Tokeniser(finder.words.english)
    spellings = [word for word in fold_all(words) if not word.isalnum()]
    if finder.words.english and not finder.exact:
        spellings += list(_inflected(finder, spellings))
    phrases: dict[tuple[str, ...], str] = {}
    for spelling in sorted(spellings, key=lambda spelling: "-" in spelling):
        tokens = tokeniser.forms(spelling.replace("_", " "))
        if tokens[-1:] == ["."]:  # or "he said no." would end in the abbreviation of "number"
            tokens.pop()
        if tokens and tokens[0] not in _ARTICLES and not is_mark(tokens[0]):
            phrases.setdefault(tuple(tokens), spelling)
    return phrases


def _inflected(finder: Finder, phrases: list[str]) -> Iterable[str]:
    network = finder.network
    which, senses = Finder(network, finder.words, exact=True).index.find(phrases)[0].senses()
    for pos in NOUN, VERB:
        of_pos = dict.fromkeys(phrases[index] for index in which[network.pos[network.synset[senses]] == pos].tolist())
        yield from (form for form, _, _ in inflections(of_pos, pos, network.exceptions[pos]))

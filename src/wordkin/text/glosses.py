"""Glosses as tokens, and the neighbours whose glosses extend a sense's own."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from wordkin.measures.settings import Settings
from wordkin.network.arrays import Network, identify
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.spelling import fold_all
from wordkin.network.source import CHILDREN, HOLONYMS, MERONYMS, NOUN, PARENTS, WHOLE_SYNSET, Relation
from wordkin.runtime import ragged

NEIGHBOURS = {
    "hypernym": PARENTS,
    "hyponym": CHILDREN,
    "holonym": HOLONYMS,
    "meronym": MERONYMS,
    "attribute": (Relation.ATTRIBUTE,),
    "similar": (Relation.SIMILAR_TO,),
    "see also": (Relation.ALSO_SEE,),
    "pertainym": (Relation.PERTAINYM,),
}
_WORD_LEVEL = ("see also", "pertainym")
_LONGEST_COMPOUND = 9
_WORD = re.compile(r"[^\W_]+")


def cache_key(settings: Settings) -> tuple[object, ...]:
    """All of the settings that gloss tokens depend on."""
    return settings.convention, None if settings.stopwords is None else tuple(sorted(settings.stopwords))


def definition(gloss: str) -> str:
    return gloss.partition('"')[0]


def examples(gloss: str) -> list[str]:
    return gloss.split('"')[1:-1:2]


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("'", ""))


class Tokens(NamedTuple):
    """Many texts as one run of token numbers."""

    starts: np.ndarray
    numbers: np.ndarray
    spellings: list[str]  # by number

    @classmethod
    def of(cls, texts: Iterable[list[str]]) -> "Tokens":
        listed, known = list(texts), dict[str, int]()
        return cls(ragged.starts_of(list(map(len, listed))), identify(chain.from_iterable(listed), known), list(known))

    def respelt(self, spellings: list[str]) -> "Tokens":
        known: dict[str, int] = {}
        return Tokens(self.starts, identify(spellings, known)[self.numbers], list(known))

    def without(self, unwanted: Callable[[str], object]) -> "Tokens":
        kept = np.array([not unwanted(spelling) for spelling in self.spellings], bool)[self.numbers]
        return Tokens(ragged.starts_of(kept)[self.starts], self.numbers[kept], self.spellings)


class Compounds:
    """Joins the words of a lexicon's phrases into single tokens: left to right, the longest first."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = {phrase for phrase in phrases if 0 < phrase.count("_") < _LONGEST_COMPOUND}
        self._openings = {"_".join(phrase.split("_")[:2]) for phrase in self._phrases}

    def join(self, words: list[str]) -> list[str]:
        joined, position = [], 0
        while position < len(words):
            end = position + 1
            if end < len(words) and f"{words[position]}_{words[end]}" in self._openings:
                ends = range(min(len(words), position + _LONGEST_COMPOUND), end, -1)
                end = next((each for each in ends if "_".join(words[position:each]) in self._phrases), end)
            joined.append("_".join(words[position:end]) if end > position + 1 else words[position])
            position = end
        return joined


def all_stop(stopwords: Collection[str]) -> Callable[[str], bool]:
    """Tests whether a token, which may be a compound, is made of stop words only."""
    return lambda token: all(part in stopwords for part in token.split("_"))


def lemmas(network: Network, tokens: list[str], convention: str | None = None) -> list[str]:
    """Each token's commonest base form, itself included. The Perl changes a token only if it has no doubt."""
    token, senses = Finder(network, convention="nltk" if convention else None).find(tokens)[0].senses()
    words, pos = fold_all(network.words.tolist()), network.pos[network.synset[senses]].tolist()
    counts: dict[int, dict[tuple[str, int], int]] = defaultdict(lambda: defaultdict(int))
    for index, sense, part, count in zip(
        token.tolist(), senses.tolist(), pos, network.count[senses].tolist(), strict=True
    ):
        counts[index][words[sense], part] += count + 1
    chosen = list(tokens)
    for index, candidates in counts.items():
        if convention is None:
            chosen[index] = max(candidates, key=candidates.__getitem__)[0]
        elif len(sure := [word for word, part in candidates if part == NOUN or len(candidates) == 1]) == 1:
            chosen[index] = sure[0]
    return chosen


class Neighbours(NamedTuple):
    """A *unit* is a synset. Under the Perl's convention links can depend on the word, which adds a few more units."""

    unit: np.ndarray  # by sense
    synset: np.ndarray  # by unit
    linked: dict[str, tuple[np.ndarray, np.ndarray]]  # for each of NEIGHBOURS, (unit, synset linked to), sorted


def neighbours(network: Network, convention: str | None) -> Neighbours:
    unit, synset = network.synset.copy(), list(range(len(network)))
    followed: dict[str, list[tuple[int, int]]] = {name: [] for name in _WORD_LEVEL}
    if convention:
        units: dict[tuple[int, object], int] = {}
        for sense, targets in _followed_by_word(network):
            if (key := (int(network.synset[sense]), targets)) not in units:
                units[key] = len(synset)
                synset.append(key[0])
                for name, reached, _ in targets:
                    followed[name].append((units[key], reached))
            unit[sense] = units[key]
    linked = {}
    for name, relations in NEIGHBOURS.items():
        if convention and name in _WORD_LEVEL:
            owner, target = np.array(followed[name], np.int64).reshape(-1, 2).T
        else:
            links = network.links(*relations)
            distinct = np.unique(links.source.astype(np.int64) << 32 | links.target)
            owner, position = ragged.items_of(ragged.starts_by(distinct >> 32, len(network)), np.array(synset))
            target = distinct[position] & (2**32 - 1)
        linked[name] = owner, target
    return Neighbours(unit, np.array(synset), linked)


def _followed_by_word(network: Network) -> Iterator[tuple[int, tuple[tuple[str, int, int], ...]]]:
    """For each sense that has any, its (relation, target synset, target sense)."""
    found = defaultdict(set)
    for name in _WORD_LEVEL:
        for sense, target, target_sense in word_level_links(network, *NEIGHBOURS[name]):
            found[sense].add((name, target, target_sense))
    return ((sense, tuple(sorted(targets))) for sense, targets in found.items())


def word_level_links(network: Network, *relations: Relation) -> Iterator[tuple[int, int, int]]:
    """(sense, target synset, target sense) as WordNet::QueryData follows them.

    It follows a link from any word of the synset that occurs inside the link's own word, and takes a link between
    whole synsets to join their last words.
    """
    starts = network.sense_starts.tolist()
    for source, _, target, from_sense, to_sense in np.column_stack(network.links(*relations)).tolist():
        if from_sense == WHOLE_SYNSET:
            from_sense, to_sense = starts[source + 1] - 1, starts[target + 1] - 1
        for sense in range(starts[source], starts[source + 1]):
            if network.words[sense].lower() in network.words[from_sense].lower():
                yield sense, target, to_sense

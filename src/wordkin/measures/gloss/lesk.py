"""Extended gloss overlap (Banerjee and Pedersen 2003): a shared phrase of n words scores n squared.

A sense has eleven *fields*: its definition, examples and synonyms, and the definitions of eight kinds of neighbour. For
each pair of fields, the longest shared phrases are taken first. As a phrase of n words also counts n among the shared
words, the score is the shared words plus n squared less n for each phrase, and only shared bigrams need searching.
"""

import re
from collections import Counter
from itertools import product
from typing import NamedTuple

import numpy as np

from wordkin.measures.scorer import Evidence, Overlap, SenseScorer
from wordkin.measures.settings import Settings
from wordkin.network.arrays import Network
from wordkin.runtime import costs, ragged
from wordkin.runtime.cache import Arrays, frozen
from wordkin.runtime.jit import uncompiled
from wordkin.runtime.ragged import Strings
from wordkin.text import glosses
from wordkin.text.glosses import NEIGHBOURS, Tokens
from wordkin.text.stopwords import STOPWORDS

_FIELDS = ("definition", "example", "synonyms", *NEIGHBOURS)
_COMPARED = {
    *product(("definition", *NEIGHBOURS), repeat=2),
    *product(_FIELDS[:3], repeat=2),
} - {("synonyms", "synonyms")}
_PARTNERS = frozen(np.array([sum(((a, b) in _COMPARED) << bit for bit, b in enumerate(_FIELDS)) for a in _FIELDS]))
_GAP = -1
_PERL_PUNCTUATION = re.compile(r"""[.;:,?!(){}"$%@<>`]|(?<!\w)'|'(?!\w)|--""")


class _Texts(NamedTuple):
    """Three runs for each unit. A *word* is a token number times 16, plus its field."""

    text_starts: np.ndarray
    text: np.ndarray  # words, with a gap after each definition, example or synonym
    bag_starts: np.ndarray
    bag: np.ndarray  # the distinct words, sorted
    times: np.ndarray  # how often each occurs
    bigram_starts: np.ndarray
    bigrams: np.ndarray  # sorted
    places: np.ndarray  # of each in the unit's text
    partners: np.ndarray  # by field, a mask of the fields compared with it
    longest: int
    symmetric: bool


def lesk(network: Network, settings: Settings) -> SenseScorer:
    arrays = network.derive("gloss-phrases", lambda: _build(network, settings), *glosses.cache_key(settings))
    longest = int(np.diff(arrays["text_starts"]).max())
    texts = _Texts._make([*map(arrays.get, _Texts._fields[:-3]), _PARTNERS, longest, settings.convention is None])
    scratch = (3 + 3 * len(_FIELDS) // 2 + 1) * longest

    def evidence(a: int, b: int) -> Evidence:
        return Evidence(overlaps=_overlaps(texts, Strings(arrays["spellings"]), np.zeros(scratch, np.int64), a, b))

    return SenseScorer(_lesk, texts, arrays["unit"], costs.LESK_PAIR, evidence, scratch=scratch)


def _lesk(texts: _Texts, scratch: np.ndarray, a: int, b: int) -> float:
    if texts.symmetric and a > b:  # ties between phrases go by the first text
        a, b = b, a
    score = _shared_words(texts, a, b)
    for index in range(2, _take_phrases(texts, scratch, a, b), 3):
        length = scratch[3 * texts.longest + index]
        score += length**2 - length
    return float(score)


def _compared(texts: _Texts, word_a: int, word_b: int) -> int:
    return texts.partners[word_a & 15] >> (word_b & 15) & 1


def _shared_words(texts: _Texts, a: int, b: int) -> int:
    bag, shared = texts.bag, 0
    i, i_end, j, j_end = texts.bag_starts[a], texts.bag_starts[a + 1], texts.bag_starts[b], texts.bag_starts[b + 1]
    while i < i_end and j < j_end:
        left, right = bag[i] >> 4, bag[j] >> 4
        k = j
        while k < j_end and bag[k] >> 4 == left:
            shared += _compared(texts, bag[i], bag[k]) * min(texts.times[i], texts.times[k])
            k += 1
        i += left <= right
        j += left > right
    return shared


def _common_length(text_a: np.ndarray, i: int, text_b: np.ndarray, j: int) -> int:
    length = 0
    while text_a[i + length] != _GAP and text_a[i + length] >> 4 == text_b[j + length] >> 4:
        length += 1
    return length


def _take_phrases(texts: _Texts, scratch: np.ndarray, a: int, b: int) -> int:
    """List (place in a, place in b, length) of each shared phrase in the last part of `scratch`; return the items."""
    size = texts.longest
    text_a, text_b = texts.text[texts.text_starts[a] :], texts.text[texts.text_starts[b] :]
    matches, used_a, used_b, phrases = scratch, scratch[size:], scratch[2 * size :], scratch[3 * size :]

    # For each place in a: where b's copies of its bigram begin, and the longest phrase that it could start.
    longest, first, last = 0, size, 0
    i, i_end = texts.bigram_starts[a], texts.bigram_starts[a + 1]
    j, j_end = texts.bigram_starts[b], texts.bigram_starts[b + 1]
    while i < i_end and j < j_end:
        left, right = texts.bigrams[i], texts.bigrams[j]
        if left == right:
            place, length, k = texts.places[i], 0, j
            while k < j_end and texts.bigrams[k] == left:
                length = max(length, _common_length(text_a, place, text_b, texts.places[k]))
                k += 1
            matches[place] = length << 32 | j
            longest, first, last = max(longest, length), min(first, place), max(last, place + 1)
        i += left <= right
        j += left > right

    taken = 0
    for length in range(longest, 1, -1):
        for place in range(first, last):
            if matches[place] >> 32 < length:
                continue
            k = start = matches[place] & (2**32 - 1)
            while k < j_end and texts.bigrams[k] == texts.bigrams[start]:
                other = texts.places[k]
                k += 1
                # A word is used up only within one pair of fields, so each side marks the other's field.
                mark_a, mark_b = 1 << (text_b[other] & 15), 1 << (text_a[place] & 15)
                free = _compared(texts, text_a[place], text_b[other]) and not used_a[place] & mark_a
                if not free or _common_length(text_a, place, text_b, other) < length:
                    continue
                clashes = 0
                for step in range(length):
                    clashes |= used_a[place + step] & mark_a | used_b[other + step] & mark_b
                if not clashes:
                    for step in range(length):
                        used_a[place + step] |= mark_a
                        used_b[other + step] |= mark_b
                    phrases[taken], phrases[taken + 1], phrases[taken + 2] = place, other, length
                    taken += 3

    for place in range(first, last):
        matches[place] = 0
    for index in range(0, taken, 3):
        for step in range(phrases[index + 2]):
            used_a[phrases[index] + step] = used_b[phrases[index + 1] + step] = 0
    return taken


def _overlaps(texts: _Texts, spellings: Strings, scratch: np.ndarray, a: int, b: int) -> list[Overlap]:
    if texts.symmetric and a > b:
        return [each._replace(left=each.right, right=each.left) for each in _overlaps(texts, spellings, scratch, b, a)]
    left, right = (texts.text[slice(*texts.text_starts[unit : unit + 2])].tolist() for unit in (a, b))
    singles = {
        (x, y): Counter(word >> 4 for word in left if word & 15 == x) & Counter(w >> 4 for w in right if w & 15 == y)
        for x, y in product(range(len(_FIELDS)), repeat=2)
        if (_FIELDS[x], _FIELDS[y]) in _COMPARED
    }
    found = []
    taken = _take_phrases(uncompiled(texts), scratch, a, b)
    for place, other, length in scratch[3 * texts.longest :][:taken].reshape(-1, 3).tolist():
        tokens, x, y = [word >> 4 for word in left[place : place + length]], left[place] & 15, right[other] & 15
        singles[x, y] -= Counter(tokens)
        found.append(Overlap(" ".join(map(spellings.__getitem__, tokens)), _FIELDS[x], _FIELDS[y], length**2))
    for (x, y), counts in singles.items():
        found += [Overlap(spellings[token], _FIELDS[x], _FIELDS[y], times) for token, times in counts.items()]
    return found


def _segments(network: Network, settings: Settings) -> tuple[Tokens, np.ndarray, np.ndarray]:
    """Every definition, then every example and synonym; with the synset and field of each."""
    texts, words = network.glosses.tolist(), network.words.tolist()
    quoted = [(synset, example) for synset, gloss in enumerate(texts) for example in glosses.examples(gloss)]
    synonyms = sorted(set(zip(network.synset.tolist(), words, strict=True)))
    prose = [*map(glosses.definition, texts), *(example for _, example in quoted)]
    if settings.convention:
        cleaned = [_PERL_PUNCTUATION.sub(" ", text).lower().split() for text in prose]
        tokens, stopwords = Tokens.of(cleaned + [[word] for _, word in synonyms]), settings.stopwords or frozenset()
        tokens = tokens.without(lambda token: not stopwords.isdisjoint([token, *re.findall(r"\w+", token.lower())]))
    else:
        stopwords = STOPWORDS if settings.stopwords is None else settings.stopwords
        tokens = Tokens.of(map(glosses.words_in, prose + [word for _, word in synonyms])).without(
            stopwords.__contains__
        )
        tokens = tokens.respelt(glosses.lemmas(network, tokens.spellings)).without(stopwords.__contains__)
    synset = np.array([*range(len(texts)), *(each for each, _ in quoted + synonyms)])
    return tokens, synset, np.repeat(range(3), [len(texts), len(quoted), len(synonyms)])


def _build(network: Network, settings: Settings) -> Arrays:
    tokens, segment_synset, segment_field = _segments(network, settings)
    units = glosses.neighbours(network, settings.convention)
    count = len(units.synset)
    by_synset = np.argsort(segment_synset, kind="stable")
    owner, position = ragged.items_of(ragged.starts_by(segment_synset, len(network)), units.synset)
    uses = [(owner, segment_field[by_synset[position]], by_synset[position])]
    uses += [(unit, np.full(len(unit), _FIELDS.index(name)), target) for name, (unit, target) in units.linked.items()]
    unit, field, segment = map(np.concatenate, zip(*uses, strict=True))
    order = np.argsort(unit, kind="stable")

    numbers = np.insert(tokens.numbers, tokens.starts[1:], _GAP)
    following = np.append(numbers[1:], _GAP)
    bigram = np.unique(numbers << 32 | following, return_inverse=True)[1]
    use, position = ragged.items_of(tokens.starts + np.arange(len(tokens.starts)), segment[order])
    unit, token = unit[order][use], numbers[position]
    text = np.where(token == _GAP, _GAP, token << 4 | field[order][use])
    text_starts = ragged.starts_by(unit, count)
    bag, times = np.unique((unit << 32 | text)[token != _GAP], return_counts=True)
    paired = np.flatnonzero((token != _GAP) & (following[position] != _GAP))
    paired = paired[np.argsort((unit << 32 | bigram[position])[paired], kind="stable")]
    return {
        "unit": units.unit,
        "spellings": Strings.pack(tokens.spellings),
        "text_starts": text_starts,
        "text": text.astype(np.int32),
        "bag_starts": ragged.starts_by(bag >> 32, count),
        "bag": (bag & (2**32 - 1)).astype(np.int32),
        "times": times.astype(np.int32),
        "bigram_starts": ragged.starts_by(unit[paired], count),
        "bigrams": bigram[position[paired]].astype(np.int32),
        "places": (paired - text_starts[unit[paired]]).astype(np.int32),
    }

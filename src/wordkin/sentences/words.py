"""Texts as words and compounds, and what a lexicon knows of each: its senses, its weight and its other forms."""

import re
import unicodedata
from collections import Counter
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from wordkin.errors import WordkinError
from wordkin.network.arrays import Network, identify
from wordkin.network.lookup.finder import Finder, spell
from wordkin.network.lookup.terms import Terms
from wordkin.network.source import WHOLE_SYNSET, Relation
from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays
from wordkin.text.glosses import words_in
from wordkin.text.stopwords import STOPWORDS

MOST_WORDS = 5000
MOST_CHARACTERS = 100_000
LONGEST_COMPOUND = 5

# A word's weight is its rarity, from 0 to 1, to this power. Three kinds of word have a weight of their own.
RARITY_POWER = 1.5
STOP_WEIGHT, NEGATION_WEIGHT, NUMBER_WEIGHT = 0.01, 0.5, 1.0

_BREAK = ""  # stands for punctuation, which no compound crosses
# Whatever is not space or punctuation, because \w would split a word at each combining mark.
_LETTER = r"[^\s\x00-/:-@\[-`{-\xbf\u060c\u061f\u0964\u2000-\u206f\u3000-\u3004\u3008-\u301f\ufeff]"
_NUMBER = re.compile(r"(?:(?<![^\s(])-)?\d+(?:[.,]\d+)*")
_TOKEN = re.compile(
    rf"({_NUMBER.pattern}(?!{_LETTER})|(?:[a-z]\.){{2,}}|{_LETTER}+(?:[.#][nvars][.#]\d+|'{_LETTER}+)?)|--| - |[^\s_-]"
)
_THOUSANDS = re.compile(r"\b[1-9]\d{0,2}(?:,\d{3})+\b")
_CONTRACTIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\bcan(?:'t|not)\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"n't\b", " not"),
        (r"(?<=\w)'(?=(?:s|d|m|re|ve|ll)\b)", " "),
    ]
]
_ELISION = re.compile(r"(?<=\w)'(?=\w)")  # l'acqua
_NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(value) for value, word in enumerate(_NUMERALS.split()) if word != "one"}  # one is also a pronoun
_NEGATIONS = frozenset(["no", "not", "never"])
_ARTICLES = ("a", "an", "the")


def tokens(text: Any, english: bool) -> list[str]:
    """Lower-case words, with a break for each punctuation mark. A missing value has none."""
    text = spell(text)
    if len(text) > MOST_CHARACTERS:
        raise WordkinError(f"a text has at most {MOST_CHARACTERS:,} characters, and {text[:30]!r}... has {len(text):,}")
    plain = unicodedata.normalize("NFKC", text).lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    if not english:
        plain = _ELISION.sub(" ", plain)
    elif "'" in plain or "cannot" in plain:
        for pattern, replacement in _CONTRACTIONS:
            plain = pattern.sub(replacement, plain)
    if english and "," in plain:
        plain = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), plain)
    found = _TOKEN.findall(plain)
    if (words := len(found) - found.count(_BREAK)) > MOST_WORDS:
        raise WordkinError(f"a text has at most {MOST_WORDS:,} words, and {text[:30]!r}... has {words:,}")
    return found if words else plain.split()[:MOST_WORDS]  # marks alone, such as :-), still match themselves


class Side(NamedTuple):
    """The texts on one side of some pairs. A *unit* is a distinct word or compound of one text."""

    # By spelling.
    spellings: list[str]
    terms: Terms
    measured: np.ndarray  # whether the measure applies, as it does not to stop words, numbers and unknown words

    # By unit, in order of text.
    starts: np.ndarray  # by text
    spelling: np.ndarray
    only_part: np.ndarray  # whether the word occurs only inside compounds

    # By word, in order.
    text: np.ndarray
    word: np.ndarray  # its unit
    whole: np.ndarray  # the unit of its compound, or its own
    weight: np.ndarray


def read(texts: list[list[str]], finder: Finder, english: bool, stopwords: frozenset[str] | None) -> Side:
    words = [word for text in texts for word in (*text, _BREAK)]
    kept = np.array(list(map(bool, words)))
    text = np.repeat(np.arange(len(texts)), [len(each) + 1 for each in texts])[kept]
    stop = stopwords if stopwords is not None else STOPWORDS if english else frozenset()
    known: dict[str, int] = {}
    word, whole = (
        identify((_DIGITS.get(each, each) if english else each for each in column if each), known)
        for column in (words, _compounds(words, finder, stop))
    )
    spellings = list(known)
    terms = finder.find(spellings)[0]
    weight, literal = _weigh(finder.network, spellings, terms, stop, guess_stopwords=not (english or stop))
    units, unit = np.unique(np.concatenate([text << 32 | word, text << 32 | whole]), return_inverse=True)
    only_part = np.ones(len(units), bool)
    only_part[unit[len(word) :]] = False
    starts, spelling = ragged.starts_by(units >> 32, len(texts)), units & (2**32 - 1)
    own_unit, whole_unit = unit.reshape(2, -1)
    return Side(
        spellings, terms, terms.known & ~literal, starts, spelling, only_part, text, own_unit, whole_unit, weight[word]
    )


def _compounds(words: list[str], finder: Finder, stop: frozenset[str]) -> list[str]:
    """For each word the compound that it is in, or itself: left to right, the longest first."""
    longest: dict[int, tuple[int, str]] = {}
    for joint in "-_":
        joined = words
        for length in range(2, LONGEST_COMPOUND + 1):
            joined = [f"{start}{joint}{last}" for start, last in zip(joined, words[length - 1 :], strict=False)]
            for at in np.flatnonzero(finder.index.find(joined)[0].known).tolist():
                longest[at] = max(longest.get(at, (0, "")), (length, joined[at]))
    wholes, free = list(words), 0
    for at, (length, compound) in sorted(longest.items()):
        parts = words[at : at + length]
        if at >= free and all(parts) and parts[0] not in _ARTICLES and not stop.issuperset(parts):
            wholes[at : (free := at + length)] = [compound] * length
    return wholes


def _weigh(
    network: Network, spellings: list[str], terms: Terms, stop: frozenset[str], guess_stopwords: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Each spelling's weight, and whether it can only be matched literally."""
    rarity, (term, sense) = np.ones(len(terms)), terms.senses()
    np.minimum.at(rarity, term, network.derive("word-rarity", lambda: _rarity(network))["rarity"][sense])
    is_stop = np.array([spelling in stop for spelling in spellings], bool)
    if guess_stopwords:  # in any language the function words are short, and most are not in its wordnet
        is_stop = np.array([len(spelling.encode(errors="replace")) for spelling in spellings]) + terms.known <= 3
    is_number = np.array([bool(_NUMBER.fullmatch(spelling)) for spelling in spellings], bool)
    negates = np.array([spelling in _NEGATIONS for spelling in spellings], bool)
    kinds, weights = [is_number, negates, is_stop], [NUMBER_WEIGHT, NEGATION_WEIGHT, STOP_WEIGHT]
    return np.select(kinds, weights, rarity**RARITY_POWER), is_number | is_stop


def _rarity(network: Network) -> Arrays:
    """By sense: how seldom its word, in any form, occurs in the glosses and in the tagged corpus."""
    seen = Counter(chain.from_iterable(map(words_in, network.glosses.tolist())))
    term, sense = Finder(network).index.find(list(seen))[0].senses()
    in_glosses = np.bincount(sense, np.array(list(seen.values()))[term], len(network.count))
    word = identify(map(str.lower, network.words.tolist()), {})
    frequency = in_glosses / 2 + np.bincount(word, network.count)[word]
    return {"rarity": 1 - np.log1p(frequency) / np.log(frequency.max() + len(network) + 1)}


def shared_senses(left: Side, right: Side, network: Network, derived: bool) -> np.ndarray:
    """The spellings that are forms of one word, or else `derived` one from the other, as `left << 32 | right`."""
    (a, a_senses), (b, b_senses) = left.terms.senses(), right.terms.senses()
    if derived:
        links = network.derive("derivations", lambda: _derivations(network))
        item, link = ragged.items_of(links["starts"], a_senses)
        a, a_senses = a[item], links["targets"][link]
    order = np.argsort(b_senses)
    item, found = ragged.ranges(*(np.searchsorted(b_senses[order], a_senses, side) for side in ("left", "right")))
    return np.unique(a[item] << 32 | b[order[found]])


def _derivations(network: Network) -> Arrays:
    links = network.links(Relation.DERIVATION, Relation.PERTAINYM)
    ends = np.array([links.source_sense, links.target_sense])[:, links.source_sense != WHOLE_SYNSET]
    source, target = np.hstack([ends, ends[::-1]])
    return {
        "starts": ragged.starts_by(source, len(network.count)),
        "targets": target[np.argsort(source, kind="stable")],
    }

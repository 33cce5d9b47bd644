"""Texts as words and compounds, and what a lexicon knows of each: its senses, its weight and its other forms."""

from typing import NamedTuple

import numpy as np

from wordkin.errors import WordkinError
from wordkin.network.arrays import Network, identify
from wordkin.network.lookup.finder import Finder, spell
from wordkin.network.lookup.terms import Terms
from wordkin.network.source import NOUN, VERB
from wordkin.runtime import ragged
from wordkin.runtime.packing import high_of, low_of, pack
from wordkin.text.compounds import find_compounds
from wordkin.text.glosses import rarity
from wordkin.text.stopwords import StopWords, stop_list
from wordkin.text.texts import Texts
from wordkin.text.tokens import NUMBER, Tokeniser, is_mark, is_sign, plain

MOST_WORDS = 5000
MOST_CHARACTERS = 100_000

# A word's weight is its rarity, from 0 to 1, to this power. Four kinds of word have a weight of their own.
RARITY_POWER = 1.5
MODIFIER_SHARE = 0.7  # of its weight, for an adjective or adverb
STOP_WEIGHT = 0.01
NEGATION_WEIGHT = 0.5
NUMBER_WEIGHT = 1.0
SIGN_WEIGHT = 0.5

PART_CREDIT = 0.8  # the share of its credit that is left to a word inside a compound: dog, in hot dog

_NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(value) for value, word in enumerate(_NUMERALS.split()) if word != "one"}  # one is also a pronoun
_NEGATIONS = frozenset(["no", "not", "never"])


def forms_of(given: object, tokeniser: Tokeniser) -> list[str]:
    """The tokens of a text that is within the limits. A missing value has none."""
    text = spell(given)
    if len(text) > MOST_CHARACTERS:
        raise WordkinError(f"a text has at most {MOST_CHARACTERS:,} characters, and {text[:30]!r}... has {len(text):,}")
    forms = tokeniser.forms(text)
    if len(forms) > MOST_WORDS and (words := sum(not is_mark(form) for form in forms)) > MOST_WORDS:
        raise WordkinError(f"a text has at most {MOST_WORDS:,} words, and {text[:30]!r}... has {words:,}")
    if all(map(is_mark, forms)):  # marks alone, such as :-), still match themselves
        return plain(text).split()[:MOST_WORDS]
    return forms


class Side(NamedTuple):
    """The texts on one side of some pairs. An *item* is a distinct word or compound of one text."""

    # By spelling.
    spellings: list[str]
    terms: Terms
    measured: np.ndarray  # whether the measure applies, as it does not to stop words, numbers and unknown words
    unknown: np.ndarray  # to the lexicon, and no stop word
    is_number: np.ndarray
    as_noun: np.ndarray  # the share of its uses

    # By item, in order of text.
    starts: np.ndarray  # by text
    spelling: np.ndarray
    share: np.ndarray  # of a match's credit; less than all for a word that occurs only inside compounds

    # By word, in order.
    text: np.ndarray
    word: np.ndarray  # its item
    whole: np.ndarray  # the item of its compound, or its own
    weight: np.ndarray  # the uses of a word in one text divide its weight among them

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    def shown(self, item: int) -> str:
        return self.spellings[self.spelling[item]].replace("_", " ")


def read(texts: list[list[str]], finder: Finder, stopwords: StopWords) -> Side:
    stop = stop_list(stopwords, finder.words.english)
    text, word, whole, spellings = _words(Texts.of(texts), finder, stop)
    terms = finder.find(spellings)[0]
    is_number = np.array([bool(NUMBER.fullmatch(spelling)) for spelling in spellings], bool)
    as_noun, as_modifier = _roles(finder.network, terms)
    weight, literal = _weigh(finder.network, spellings, terms, stop, as_modifier)
    weight[is_number] = NUMBER_WEIGHT
    items, item = np.unique(np.concatenate([pack(text, word), pack(text, whole)]), return_inverse=True)
    word_item, whole_item = item.reshape(2, -1)
    share = np.full(len(items), PART_CREDIT)
    share[whole_item] = 1
    return Side(
        spellings=spellings,
        terms=terms,
        measured=terms.known & ~literal & ~is_number,
        unknown=~terms.known & ~literal,
        is_number=is_number,
        as_noun=as_noun,
        starts=ragged.starts_by(high_of(items), len(texts)),
        spelling=low_of(items),
        share=share,
        text=text,
        word=word_item,
        whole=whole_item,
        weight=weight[word] / np.bincount(word_item)[word_item],
    )


def _words(tokens: Texts, finder: Finder, stop: frozenset[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[str]]:
    """For each word its text, its spelling, and that of its compound or else its own; and the spellings."""
    compounds = find_compounds(tokens, finder, stop)
    spellings = tokens.forms + compounds.spellings
    if finder.words.english:
        spellings = [_DIGITS.get(spelling, spelling) for spelling in spellings]
    known: dict[str, int] = {}
    number = identify(spellings, known)
    text = tokens.text
    is_word = ~tokens.where(is_mark)
    has_words = np.bincount(text, is_word) > 0
    kept = is_word | tokens.where(is_sign) | ~has_words[text]
    return text[kept], number[tokens.numbers[kept]], number[compounds.covering(tokens)[kept]], list(known)


def _roles(network: Network, terms: Terms) -> tuple[np.ndarray, np.ndarray]:
    """The shares of each term's uses that are as a noun, and as an adjective or adverb."""
    term, sense = terms.senses()
    uses = network.familiarity(sense)
    uses /= np.bincount(term, uses)[term]
    pos = network.pos[network.synset[sense]]
    return np.bincount(term, uses * (pos == NOUN), len(terms)), np.bincount(term, uses * (pos > VERB), len(terms))


def _weigh(
    network: Network, spellings: list[str], terms: Terms, stop: frozenset[str], as_modifier: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each spelling's weight, and whether it can only be matched literally."""
    term, sense = terms.senses()
    least_rarity = np.ones(len(terms))
    np.minimum.at(least_rarity, term, rarity(network)[sense])
    if not stop:  # in any language the function words are short, and most are not in its wordnet
        is_stop = np.array([len(spelling.encode(errors="replace")) for spelling in spellings]) + terms.known <= 3
    else:
        is_stop = np.array([spelling in stop for spelling in spellings], bool)
    signs = np.array(list(map(is_sign, spellings)), bool)
    negates = np.array([spelling in _NEGATIONS for spelling in spellings], bool)
    weight = least_rarity**RARITY_POWER * (1 - (1 - MODIFIER_SHARE) * as_modifier)
    weight[is_stop] = STOP_WEIGHT
    weight[negates] = NEGATION_WEIGHT
    weight[signs] = SIGN_WEIGHT
    return weight, signs | is_stop

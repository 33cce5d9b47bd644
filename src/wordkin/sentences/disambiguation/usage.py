"""What a lexicon shows of how its senses are used: how common each is, and the words around it in its own gloss.

A token's *identity* is the likeliest word that it is a form of. Its *kind* is coarser, and hints at the parts of speech
beside it: each of the commonest tokens is a kind, and the rest go by their likeliest part of speech and their ending.
"""

import re
from itertools import chain, repeat
from operator import itemgetter
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from wordkin.network.arrays import Network, identify
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.terms import Terms
from wordkin.network.relations import Adjacency
from wordkin.network.taxonomy import taxonomy
from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.ragged import Strings
from wordkin.sentences.disambiguation.model import Candidates, Features
from wordkin.text.compounds import find_compounds
from wordkin.text.glosses import definition, examples, tokenised
from wordkin.text.stopwords import STOPWORDS, StopWords
from wordkin.text.texts import Texts
from wordkin.text.tokens import is_mark
from wordkin.vectorspace.readings import readings
from wordkin.vectorspace.topics import Topics, topics

NEIGHBOURS = (-1, 1, -2, 2)  # the places around a word at which an example's tokens are remembered
ANYWHERE = len(NEIGHBOURS)  # the place of a word that is somewhere in the gloss
PLACES = 8  # a cue is PLACES x identity + place
NOTHING = 0  # the identity of an unknown token, and the identity and kind of what lies beyond a sentence

_COMMON_TOKENS = 200
_ENDINGS = {"ng": 1, "ed": 2, "ly": 3} | {f"{letter}s": 4 for letter in ascii_lowercase}
_HAS_LETTER = re.compile(r"[^\W\d]")
SHAPES = 5
_KINDS = 1 + _COMMON_TOKENS + 5 * SHAPES  # the fifth part of speech is for unknown tokens
_OWN_ADVANTAGE = 3
_SMOOTHING = 3  # occurrences that every class is given, shared out as the parts of speech are
_FORBIDDING = -1.5
_WEIGHT_AS_CONTEXT = np.array([1, 0.6, 0.7, 0.3])  # by part of speech
_TRAITS = ("familiarity", "sense number", "never counted", "links", "first word")


class Forms(NamedTuple):
    """Of each distinct token."""

    terms: Terms
    identity: np.ndarray
    kind: np.ndarray
    pos: np.ndarray  # the likeliest, or 4 for an unknown token
    shape: np.ndarray  # its ending


class Tokens(NamedTuple):
    """Running text."""

    forms: Forms
    form: np.ndarray  # by token, as is the next
    sentence: np.ndarray


class Usage:
    def __init__(self, network: Network, stopwords: StopWords) -> None:
        self.network = network
        self.topics = topics(network, stopwords)
        arrays = network.derive("sense-usage", lambda: _build(network, self.topics), stopwords)
        self._common = _numbered(Strings(arrays["common"]).tolist())
        self.identity = arrays["identity"]  # by sense, as are the next three
        self._traits = arrays["traits"]
        self.capitalised = arrays["capitalised"]
        self.weight = arrays["weight"]  # as context
        self.generality = arrays["generality"]  # by synset: its cosine with text at large
        self.share_below = arrays["share_below"]  # by node: of the familiar senses of its realm
        self.cue_starts = arrays["cue_starts"]  # by synset
        self.cues = arrays["cues"]
        self.rarity = arrays["rarity"]  # by identity
        self._arrays = arrays

    def forms(self, finder: Finder, forms: list[str]) -> Forms:
        return _describe(finder, forms, self._common, self.identity)

    def traits(self, senses: np.ndarray) -> Features:
        """What speaks for each sense before any context is read."""
        return dict(zip(_TRAITS, self._traits.take(senses, 0).T, strict=True))

    def familiarity(self, senses: np.ndarray) -> np.ndarray:
        """As a logarithm."""
        return self._traits[senses, 0]

    def grammar(self, passage: Tokens, token: np.ndarray, found: Candidates) -> Features:
        """How well each candidate's part of speech suits its token's ending, and the kinds of token around it."""
        pos = self.network.pos[self.network.synset[found.sense]]
        fits = {name: self._arrays[name][cell, pos] for name, (cell, _) in _settings(passage, token, found).items()}
        # A habit of the language says little, and a rule that is broken says much.
        return fits | {"token before forbids": np.minimum(fits["token before"] - _FORBIDDING, 0)}


def beside(values: np.ndarray, sentence: np.ndarray, tokens: np.ndarray, offset: int) -> np.ndarray:
    """The values of the tokens so far from these, or NOTHING beyond their sentence."""
    other = (tokens + offset).clip(0, max(len(values) - 1, 0))
    return np.where((other == tokens + offset) & (sentence[other] == sentence[tokens]), values[other], NOTHING)


def _settings(tokens: Tokens, token: np.ndarray, found: Candidates) -> dict[str, tuple[np.ndarray, int]]:
    """The ways to classify how each candidate's token stands: (its class, how many classes there are)."""
    forms, form, sentence = tokens
    before, after = (beside(forms.kind[form], sentence, token, gap)[found.word] for gap in (-1, 1))
    ending = 2 * forms.shape[form[token]][found.word] + found.is_own
    return {"ending": (ending, 2 * SHAPES), "token before": (before, _KINDS), "token after": (after, _KINDS)}


def _numbered(common: list[str]) -> dict[str, int]:
    return {form: number for number, form in enumerate(common, 1)}


def _describe(finder: Finder, forms: list[str], common: dict[str, int], identities: np.ndarray) -> Forms:
    network = finder.network
    # Marks and numbers have no other spelling, and looking for one is slow.
    terms = finder.index.find(forms)[0]
    missed = [row for row in np.flatnonzero(~terms.known).tolist() if _HAS_LETTER.search(forms[row])]
    terms.spans[missed] = finder.find([forms[row] for row in missed])[0].spans
    found = Candidates(*readings(terms))
    sense = found.sense
    familiarity = (network.count[sense] + 1 / network.number[sense]) * (1 + (_OWN_ADVANTAGE - 1) * found.is_own)
    identity = np.full(len(forms), NOTHING)
    identity[terms.known] = identities[sense[ragged.best_of(found.word, familiarity)]]
    by_pos = np.bincount(4 * found.word + network.pos[network.synset[sense]], familiarity, 4 * len(forms))
    pos = np.where(terms.known, by_pos.reshape(-1, 4).argmax(axis=1), 4)
    shape = np.fromiter(map(_ENDINGS.get, map(itemgetter(slice(-2, None)), forms), repeat(0)), np.int64)
    listed = np.fromiter(map(common.get, forms, repeat(0)), np.int64)
    kind = np.where(listed, listed, 1 + _COMMON_TOKENS + SHAPES * pos + shape)
    return Forms(terms, np.where(terms.known, identity, listed), kind, pos, shape)


def _build(network: Network, found_topics: Topics) -> Arrays:
    words = network.words.tolist()
    word = identify(map(str.lower, words), {})
    identities = (1 + _COMMON_TOKENS + word).astype(np.int32)
    frequency = np.bincount(word, network.count + found_topics.gloss_uses)[word]
    rarity = 1 - np.log1p(frequency) / np.log(frequency.max() + 100)
    tree = taxonomy(network)
    below = tree.totals(np.bincount(tree.sense_node, np.sqrt(network.familiarity()), len(tree.synset)))
    traits = (
        np.log(network.familiarity()),
        np.log(network.number),
        network.count == 0,
        np.log1p(network.relations.link_counts())[network.synset],
        ragged.heads(network.synset),
    )
    return _from_glosses(network, identities) | {
        "identity": identities,
        "traits": np.column_stack(traits).astype(np.float32),
        "capitalised": np.array([each[:1].isupper() for each in words]),
        "weight": (np.sqrt(rarity) * _WEIGHT_AS_CONTEXT[network.pos[network.synset]]).astype(np.float32),
        "generality": _generality(network, found_topics),
        "share_below": (below / tree.largest_in_realm(below).clip(1e-30)).astype(np.float32),
    }


def _generality(network: Network, found_topics: Topics) -> np.ndarray:
    space = found_topics.space
    vectors = space.vectors.reshape(len(network), -1)
    uses = np.bincount(network.synset, network.count if network.has_counts else found_topics.gloss_uses, len(network))
    mean = np.einsum("i,ij->j", (uses**0.8 * space.scales).astype(np.float32), vectors)
    return (np.einsum("ij,j->i", vectors, mean) * space.scales / max(np.linalg.norm(mean), 1e-30)).astype(np.float32)


def _from_glosses(network: Network, identities: np.ndarray) -> Arrays:
    finder = Finder(network)
    glosses = network.glosses.tolist()
    quoted = list(map(examples, glosses))
    owner = np.concatenate([np.arange(len(glosses)), np.arange(len(glosses)).repeat(list(map(len, quoted)))])
    texts = tokenised(network, [*map(definition, glosses), *chain.from_iterable(quoted)])
    texts = find_compounds(texts, Finder(network, exact=True), STOPWORDS).joined(texts)
    text = texts.text
    synset = owner[text]
    in_example = text >= len(glosses)
    uses = np.bincount(texts.numbers[in_example], minlength=len(texts.forms))
    common = [texts.forms[each] for each in np.argsort(-uses, kind="stable")[:_COMMON_TOKENS] if uses[each]]
    forms = _describe(finder, texts.forms, _numbered(common), identities)
    identity = forms.identity[texts.numbers]
    token, shown = _illustrated(network, texts, forms.terms, np.flatnonzero(in_example), synset)

    content = ~texts.where(lambda form: form in STOPWORDS or is_mark(form))
    cues = [(synset[content], PLACES * identity[content] + ANYWHERE)]
    cues += [(synset[token], PLACES * beside(identity, text, token, gap) + k) for k, gap in enumerate(NEIGHBOURS)]
    source, cue = map(np.concatenate, zip(*cues, strict=True))
    table = Adjacency.of(source[cue >= PLACES], cue[cue >= PLACES], len(network))

    pos = network.pos[synset[token]]
    settings = _settings(Tokens(forms, texts.numbers, text), token, Candidates(np.arange(len(token)), shown.reading))
    occurrences = np.bincount(identity, minlength=identities.max() + 1)
    return {
        "common": Strings.pack(common),
        "cue_starts": table.starts,
        "cues": table.target,
        "rarity": (1 - np.log1p(occurrences) / np.log(len(identity) + 2)).astype(np.float32),
        **{name: _likelihoods(*setting, pos) for name, setting in settings.items()},
    }


def _illustrated(
    network: Network, texts: Texts, terms: Terms, tokens: np.ndarray, synset: np.ndarray
) -> tuple[np.ndarray, Candidates]:
    """Those of the tokens that are words of the synset whose gloss they stand in, and their readings."""
    found = Candidates(*readings(terms[texts.numbers[tokens]]))
    shown = found.only(network.synset[found.sense] == synset[tokens[found.word]])
    return tokens[shown.word], shown


def _likelihoods(seen: np.ndarray, count: int, pos: np.ndarray) -> np.ndarray:
    """Things x parts of speech: the log of how much likelier a part of speech is with that thing than at large."""
    overall = (np.bincount(pos, minlength=4) + 1) / (len(pos) + 4)
    table = np.bincount(4 * seen + pos, minlength=4 * count).reshape(-1, 4) + _SMOOTHING * overall
    return np.log(table / table.sum(axis=1, keepdims=True) / overall).astype(np.float32)

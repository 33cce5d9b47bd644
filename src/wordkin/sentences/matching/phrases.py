"""Phrases as `match` sees them: weighted senses, literal words, and the spellings by which two are the same."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from wordkin.errors import WordkinError
from wordkin.network.lookup.finder import Finder, label, spell
from wordkin.network.lookup.terms import Terms
from wordkin.network.source import NOUN
from wordkin.runtime import ragged
from wordkin.sentences.disambiguation.model import Candidates, chances
from wordkin.sentences.disambiguation.passages import Passages, Written
from wordkin.sentences.disambiguation.running import Running
from wordkin.sentences.disambiguation.usage import Usage
from wordkin.sentences.matching.misspellings import corrections
from wordkin.sentences.words import MOST_CHARACTERS
from wordkin.text.glosses import rarity
from wordkin.text.stopwords import PREPOSITIONS, StopWords
from wordkin.text.texts import Texts
from wordkin.text.tokens import is_mark, is_sign
from wordkin.vectorspace.pooling import Space
from wordkin.vectorspace.readings import readings
from wordkin.vectorspace.sums import weighted_sums

_CERTAINTY = 0.6  # a power of the senses' chances: a phrase is too little context to rule a sense out
_NOUN_LEAD = 0.5  # in log odds
_LEAST_CHANCE = 0.02
_RARITY_POWER = 0.7
_HEAD_TOPIC = 0.8  # the head says what kind of thing it is, and the other words say more of its field
_MODIFIER_KIND = 0.02
_PART_WEIGHT = 0.8  # of the words of a compound
_LITERAL_WEIGHT = 0.6


class Bag(NamedTuple):
    """Weighted things, in order of their phrase."""

    phrase: np.ndarray
    thing: np.ndarray
    weight: np.ndarray

    @classmethod
    def of(cls, *parts: tuple[np.ndarray, np.ndarray, np.ndarray]) -> "Bag":
        phrase, thing, weight = map(np.concatenate, zip(*parts, strict=True))
        order = np.flatnonzero(weight > 0)
        order = order[np.argsort(phrase[order], kind="stable")]
        return cls(phrase[order], thing[order], weight[order])

    def sums(self, space: Space, phrases: int) -> np.ndarray:
        """Of a bag of synsets, each phrase's weighted sum of their unit vectors."""
        weights = self.weight * space.scales[self.thing]
        return weighted_sums(
            ragged.starts_by(self.phrase, phrases), self.thing, weights, space.vectors.reshape(-1, space.width)
        )

    def of_phrases(self, rows: slice) -> "Bag":
        """With the phrases counted from the first of these."""
        part = slice(*np.searchsorted(self.phrase, [rows.start, rows.stop]))
        return Bag(self.phrase[part] - rows.start, self.thing[part], self.weight[part])


class Phrases:
    """Each is read by itself, so no phrase's meaning depends on the others."""

    def __init__(self, given: list[Any], finder: Finder, usage: Usage, stopwords: StopWords) -> None:
        self.texts = list(map(label, given))
        if len(longest := max(self.texts, key=len, default="")) > MOST_CHARACTERS:
            raise WordkinError(f"a text has at most {MOST_CHARACTERS:,} characters; {longest[:30]!r}... has more")
        self.corrections: dict[str, str] = {}
        self._finder = finder
        self._usage = usage
        self.terms = whole = finder.find(list(map(spell, given)))[0]
        # An id's or sense name's own letters say nothing, unless it is a word too.
        self.named = whole.named & ~np.array([text.isalpha() for text in self.texts], bool)
        texts = ["" if named else text.lower() for text, named in zip(self.texts, self.named.tolist(), strict=True)]
        written = Written(texts, finder, usage, stopwords, self._corrected)
        passages, spans = written.passages()
        self.as_written = written.as_written
        self.tokens = written.tokens

        # A phrase that the lexicon has is that term, even where running text would not be read so.
        text = passages.text[passages.token]
        one_word = (np.bincount(passages.text, minlength=len(texts)) == 1) & (
            np.bincount(text, minlength=len(texts)) == 1
        )
        as_term = whole.known & ~one_word
        joined = (spans.length > 1).repeat(spans.length)
        inside = np.flatnonzero((joined | as_term[self.tokens.text]) & written.is_content[self.tokens.numbers])

        word, synset, chance, weight = self._in_context(passages)
        weight = weight * ~as_term[text[word]]
        is_head = _heads(passages, written.spellings)[word]
        phrase = text[word]
        term, term_synset, term_chance, term_weight = self._by_familiarity(whole, np.flatnonzero(as_term))
        part, part_synset, part_chance, part_weight = self._by_familiarity(
            passages.forms.terms[self.tokens.numbers], inside
        )
        self.topics = Bag.of(
            (phrase, synset, chance * weight * np.where(is_head, _HEAD_TOPIC, 1)),
            (term, term_synset, term_chance * term_weight),
            (self.tokens.text[part], part_synset, _PART_WEIGHT * part_chance * part_weight),
        )
        kinds = Bag.of(
            (phrase, synset, chance * (weight > 0) * np.where(is_head, 1, _MODIFIER_KIND)),
            (term, term_synset, term_chance),
        )
        self.kinds = kinds._replace(weight=kinds.weight / np.bincount(kinds.phrase, kinds.weight)[kinds.phrase])
        self.is_senseless = np.bincount(self.topics.phrase, minlength=len(texts)) == 0
        self.literals = self._literals(written)

    def __len__(self) -> int:
        return len(self.texts)

    def _corrected(self, forms: list[str]) -> list[str]:
        self.corrections = corrections(forms, self._finder, self._usage)
        return [self.corrections.get(form, form) for form in forms]

    def _weighed(self, found: Candidates, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """(word, synset, chance, the word's weight) for each likely sense."""
        network = self._usage.network
        synset = network.synset[found.sense]
        word = np.cumsum(ragged.heads(found.word)) - 1
        chance = chances(word, scores + _NOUN_LEAD * (network.pos[synset] == NOUN))
        weight = rarity(network)[found.sense[ragged.best_of(word, chance)]][word] ** _RARITY_POWER
        likely = chance >= _LEAST_CHANCE * np.maximum.reduceat(chance, found.starts[:-1])[word]
        return found.word[likely], synset[likely], chance[likely], weight[likely]

    def _in_context(self, passages: Passages) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        scores = Running(self._usage, passages).by_topics().scores if len(passages.token) else np.zeros(0)
        return self._weighed(passages.candidates, _CERTAINTY * scores)

    def _by_familiarity(
        self, terms: Terms, chosen: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        which, reading = readings(terms[chosen])
        return self._weighed(
            Candidates(chosen[which], reading), _CERTAINTY * np.log(self._usage.topics.familiarity[reading])
        )

    def _literals(self, written: Written) -> Bag:
        """What matches only itself: unknown words, numbers, signs, and function words where there is nothing else."""
        tokens = self.tokens
        is_word = ~tokens.where(_is_punctuation)
        literal = is_word & ~(written.is_content | written.is_function)[tokens.numbers]
        text = tokens.text
        has_more = np.bincount(text, literal, len(self)) + ~self.is_senseless
        literal |= is_word & (has_more[text] == 0)
        phrase, form = np.unique(np.column_stack([text, tokens.numbers])[literal], axis=0).T
        return Bag(phrase, form, np.full(len(form), _LITERAL_WEIGHT))

    def corrections_in(self, phrase: int) -> dict[str, str]:
        starts, numbers, forms = self.as_written
        written = map(forms.__getitem__, numbers[starts[phrase] : starts[phrase + 1]].tolist())
        return {form: self.corrections[form] for form in written if form in self.corrections}

    def mended(self) -> list[str]:
        """The texts with their misspellings put right, and nothing for a sense."""
        texts = ("" if named else text for text, named in zip(self.texts, self.named.tolist(), strict=True))
        return [
            re.sub(r"[^\W\d_]+", lambda word: self.corrections.get(word[0].lower(), word[0]), text) for text in texts
        ]

    def spellings(self) -> list[str]:
        """Without letter case, spaces and punctuation."""
        bare = _bare(self.as_written)
        forms = list(map(bare.forms.__getitem__, bare.numbers.tolist()))
        joined = ("".join(forms[a:b]) for a, b in pairwise(bare.starts.tolist()))
        return [each or text.strip().lower() for each, text in zip(joined, self.texts, strict=True)]

    def base_spellings(self) -> list[tuple[str, ...]]:
        """The same with misspellings mended and the words in their base forms; the last word in each that it has."""
        bare = _bare(self.tokens)
        network = self._usage.network
        terms = self._finder.find(bare.forms)[0]
        found = Candidates(*readings(terms))
        found = found.only(found.is_own == 0)
        bases = [
            [form[:-1]] if form[3:].endswith("s") and not known else []
            for form, known in zip(bare.forms, terms.known.tolist(), strict=True)
        ]
        for word, sense in zip(found.word.tolist(), found.sense.tolist(), strict=True):
            bases[word].append(network.words[sense].lower().replace("_", "").replace("-", ""))
        last = [tuple(dict.fromkeys([*each, form])) for form, each in zip(bare.forms, bases, strict=True)]
        ways = list(map(last.__getitem__, bare.numbers.tolist()))
        based = [each[0] for each in ways]
        written = [each[-1] for each in ways]
        spellings: list[tuple[str, ...]] = []
        for a, b in pairwise(bare.starts.tolist()):
            openings = {"".join(based[a : b - 1]), "".join(written[a : b - 1])}
            spellings.append(tuple([opening + each for opening in openings for each in ways[b - 1]]) if b > a else ())
        return spellings


def _bare(tokens: Texts) -> Texts:
    spelt = tokens.respelt(["and" if form == "&" else form for form in tokens.forms])
    return spelt.without(_is_punctuation)


def _is_punctuation(form: str) -> bool:
    return not (form.isalnum() and form.isascii()) and is_mark(form) and not is_sign(form)


def _heads(passages: Passages, spellings: list[str]) -> np.ndarray:
    """By word, whether it ends a run of content words that no preposition has followed: *bag* in *a big bag of ice*."""
    token = passages.token
    text = passages.text[token]
    ends_run = np.append((np.diff(token) > 1) | (np.diff(text) > 0), True)[: len(token)]
    prepositions = np.cumsum(np.array([each in PREPOSITIONS for each in spellings], bool)[passages.form])[token]
    return ends_run & (prepositions == prepositions[np.searchsorted(text, text)])

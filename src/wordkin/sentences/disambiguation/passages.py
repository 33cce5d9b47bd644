"""Raw and tagged texts in one form: tokens, and the candidate senses of those that are content words."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from wordkin.network.arrays import identify
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.terms import Terms
from wordkin.network.source import VERB
from wordkin.runtime import ragged
from wordkin.sentences.disambiguation.model import Candidates, Features, weighted, weights
from wordkin.sentences.disambiguation.tagger import have_senses
from wordkin.sentences.disambiguation.usage import Forms, Tokens, Usage
from wordkin.text.compounds import find_compounds
from wordkin.text.stopwords import FUNCTION_WORDS, stop_list
from wordkin.text.texts import Texts
from wordkin.text.tokens import NUMBER, Tokeniser
from wordkin.vectorspace.readings import readings

PIECE = 100_000  # characters of a text that are read together

_BREAKS = (re.compile(r".*\n\s*\n", re.DOTALL), re.compile(r".*[.!?\n]\s", re.DOTALL), re.compile(r".*\s", re.DOTALL))
_NO_WORD = re.compile(rf"{NUMBER.pattern}|[a-z]|\W+")
_SENTENCE_ENDS = frozenset(".!?")
_OPENERS = frozenset(['"', "'", "`", "``", "(", "[", ":", "\N{LEFT DOUBLE QUOTATION MARK}"])
_PARTICLES = frozenset(["up", "down", "out", "off", "away", "back", "over", "along", "apart", "aside", "forth"])


class Passages(NamedTuple):
    spellings: list[str]  # by form, as are the fields of the next
    forms: Forms

    # By token.
    form: np.ndarray
    text: np.ndarray
    sentence: np.ndarray
    capital: np.ndarray  # 1 for a capital that no rule demands, -1 for a small letter, and otherwise 0

    # By content word.
    token: np.ndarray
    terms: Terms
    candidates: Candidates

    english: bool

    @property
    def tokens(self) -> Tokens:
        return Tokens(self.forms, self.form, self.sentence)


class Spans(NamedTuple):
    """Where each token was written."""

    start: np.ndarray
    end: np.ndarray
    length: np.ndarray  # in tokens before compounds were joined


def pieces(blocks: Iterable[str]) -> Iterator[str]:
    """A text of any length, cut where its paragraphs or sentences end. The cuts do not depend on the blocks."""
    rest = ""
    for block in blocks:
        rest += block
        done = 0
        while len(rest) - done > PIECE:
            found = next(filter(None, (each.match(rest, done + PIECE // 2, done + PIECE) for each in _BREAKS)), None)
            cut = found.end() if found else done + PIECE
            yield rest[done:cut]
            done = cut
        rest = rest[done:]
    yield rest


class Written:
    """Raw texts as tokens, and the compounds that they may hold."""

    def __init__(
        self,
        texts: list[str],
        finder: Finder,
        usage: Usage,
        stopwords: Collection[str] | None,
        respell: Callable[[list[str]], list[str]] | None = None,
    ) -> None:
        found = list(map(Tokeniser(finder.words.english).tokens, texts))
        forms, *places = zip(*chain.from_iterable(found), strict=True) if any(found) else ((), (), ())
        known: dict[str, int] = {}
        self.as_written = Texts(ragged.starts_of(list(map(len, found))), identify(forms, known), list(known))
        self.tokens = self.as_written.respelt(respell(self.as_written.forms)) if respell else self.as_written
        self.spans = Spans(*np.array([*places, [1] * len(forms)], np.int64))
        self._finder = finder
        self._usage = usage
        self._stop = _function_words(finder, stopwords)
        self.compounds = find_compounds(self.tokens, finder, self._stop)
        self.spellings = self.tokens.forms + self.compounds.spellings
        self._forms = usage.forms(finder, self.spellings)
        # By spelling.
        self.is_function = np.array([each in self._stop for each in self.spellings], bool)
        self.is_content = self._forms.terms.known & ~skipped(self.spellings, finder, self._stop)
        text = self.tokens.text
        offset = ragged.starts_of(list(map(len, texts)))[text]
        initials = list(map("".join(texts).__getitem__, (offset + self.spans.start).tolist()))
        after_end = np.roll(self.tokens.where(_SENTENCE_ENDS.__contains__), 1)
        self._sentence = np.cumsum(after_end | ragged.heads(text))
        self._capital = capitals(np.array(initials, "U1"), self._sentence, self.tokens)

    def compound_features(self) -> Features:
        """What speaks for reading each compound as a whole, and against taking its words one by one."""
        compounds = self.compounds
        network = self._finder.network
        found = Candidates(*readings(self._forms.terms))
        familiarity = np.bincount(found.word, np.exp(self._usage.familiarity(found.sense)), len(self.spellings))
        is_verb = np.bincount(found.word, network.pos[network.synset[found.sense]] == VERB, len(self.spellings)) > 0
        has_small = np.bincount(found.word, ~self._usage.capitalised[found.sense], len(self.spellings)) > 0
        is_stop = self.is_function
        whole = len(self.tokens.forms) + compounds.phrase
        first = self.tokens.numbers[compounds.first]
        last = self.tokens.numbers[compounds.last - 1]
        parts = np.where(is_stop, np.inf, familiarity)
        spaced = self.spans.start[compounds.first + 1] > self.spans.end[compounds.first]
        hyphened = np.array(["-" in each for each in compounds.spellings], bool)[compounds.phrase]
        return {
            "any": np.ones(len(whole)),
            "familiarity": np.log1p(familiarity[whole]),
            "rarer end's familiarity": np.log1p(np.minimum(parts[first], parts[last]).clip(max=1e4)),
            "verb": is_verb[whole],
            "begins with a function word": is_stop[first],
            "ends with a function word": is_stop[last],
            "ends with a particle": self.tokens.where(_PARTICLES.__contains__)[compounds.last - 1],
            "three words": compounds.last - compounds.first > 2,
            "hyphen in the lexicon": hyphened & spaced,
            "name in small letters": ~has_small[whole] & (self._capital[compounds.last - 1] < 0),
        }

    def passages(self, *, function_words: bool = False) -> tuple[Passages, Spans]:
        """With the likely compounds joined. With `function_words`, those that have a sense here count as content."""
        compounds = self.compounds.only(weighted(self.compound_features(), weights("compound")) > 0)
        kept = np.ones(len(self.tokens.numbers), bool)
        kept[ragged.ranges(compounds.first + 1, compounds.last)[1]] = False
        end = self.spans.end.copy()
        end[compounds.first] = end[compounds.last - 1]
        form = compounds.covering(self.tokens)[kept]
        sentence = self._sentence[kept]
        capital = self._capital[kept]
        content = self.is_content[form]
        if function_words:
            doubtful = np.flatnonzero((self.is_function & self._forms.terms.known)[form])
            content[doubtful] = have_senses(self.spellings, Tokens(self._forms, form, sentence), doubtful)
        token = np.flatnonzero(content)
        terms = self._forms.terms[form[token]]
        text = self.tokens.text[kept]
        passages = Passages(
            self.spellings,
            self._forms,
            form,
            text,
            sentence,
            capital,
            token,
            terms,
            Candidates(*readings(terms)),
            self._finder.words.english,
        )
        return passages, Spans(self.spans.start[kept], end[kept], np.diff(np.flatnonzero(kept), append=len(kept)))


def _function_words(finder: Finder, stopwords: Collection[str] | None) -> frozenset[str]:
    english = finder.words.english
    return stop_list(FUNCTION_WORDS if stopwords is None and english else stopwords, english)


def skipped(forms: list[str], finder: Finder, stopwords: Collection[str] | None) -> np.ndarray:
    """Which tokens get no sense unless a tag asks for one: function words, marks, numbers and lone letters."""
    stop = _function_words(finder, stopwords)
    short = 0 if stop else 2  # bytes: without a list, the function words of any language are its shortest
    return np.array(
        [x in stop or bool(_NO_WORD.fullmatch(x)) or len(x.encode(errors="replace")) <= short for x in forms], bool
    )


def capitals(letters: np.ndarray, sentence: np.ndarray, tokens: Texts) -> np.ndarray:
    """`Passages.capital`, from each token's first character as it was written."""
    large = np.char.isupper(letters)
    small = np.char.islower(letters)
    text = tokens.text
    # A heading is all capitals, and a text that was put in lower case has none.
    telling = (np.bincount(sentence, small)[sentence] > 0) & (np.bincount(text, large)[text] > 0)
    demanded = ragged.heads(sentence) | np.roll(tokens.where(_OPENERS.__contains__), 1)
    return ((large & ~demanded).astype(np.int8) - small) * telling

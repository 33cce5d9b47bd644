"""Glosses as WordNet::Similarity reads them. Its numbers depend on its own two ways of cutting text into words."""

import re
from collections.abc import Iterable

from wordkin.conventions import NLTK
from wordkin.network.arrays import Network
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.spelling import fold_all
from wordkin.network.source import NOUN
from wordkin.text.compounds import compile_phrases, occurrences
from wordkin.text.lemmas import readings
from wordkin.text.stopwords import LIKE_THE_PERL, StopWords
from wordkin.text.texts import Texts

_LESK_PUNCTUATION = re.compile(r"""[.;:,?!(){}"$%@<>`]|(?<!\w)'|'(?!\w)|--""")
_VECTOR_WORD = re.compile(r"[^\W_]+")


def lesk_words(prose: list[str], synonyms: list[str], stopwords: StopWords) -> Texts:
    """The prose, then each synonym as it is written. There is no stop list unless one is given."""
    stop = frozenset(stopwords or ())

    def holds_stop_word(form: str) -> bool:
        return not stop.isdisjoint([form, *re.findall(r"\w+", form.lower())])

    cleaned = [_LESK_PUNCTUATION.sub(" ", text).lower().split() for text in prose]
    return Texts.of(cleaned + [[word] for word in synonyms]).without(holds_stop_word)


class VectorReader:
    """For `vector` and `vector_pairs`. A phrase is a compound only as the lexicon writes it, with underscores."""

    def __init__(self, network: Network, stopwords: StopWords) -> None:
        self._finder = Finder(network, convention=NLTK)  # which tries every base form, as the Perl's stemmer does
        self._stop = LIKE_THE_PERL if stopwords is None else frozenset(stopwords)
        phrases = (word for word in fold_all(network.words.tolist()) if "_" in word)
        self._phrases = compile_phrases({tuple(phrase.split("_")): phrase for phrase in phrases})

    @staticmethod
    def synonym(word: str) -> str:
        """The Perl reads a synonym's capitals as spaces."""
        return re.sub("[A-Z]", " ", word)

    def words(self, texts: Iterable[str]) -> Texts:
        """Of the texts that it scores, which it does not stem."""
        tokens = Texts.of(_VECTOR_WORD.findall(text.lower().replace("'", "")) for text in texts)
        return occurrences(tokens, self._phrases).without_overlaps().joined(tokens).without(self._is_stop)

    def corpus(self, glosses: list[str]) -> Texts:
        """The glosses in which it counts co-occurrences. It stems a word only if it has no doubt."""
        clauses = [gloss.split(";") for gloss in glosses]
        words = self.words(clause for gloss in clauses for clause in gloss).merged(list(map(len, clauses)))
        stems = []
        for form, candidates in zip(words.forms, readings(self._finder, words.forms), strict=True):
            sure = [word for word, pos in candidates if pos == NOUN or len(candidates) == 1]
            stems.append(sure[0] if len(sure) == 1 else form)
        return words.respelt(stems).without(self._is_stop)

    def _is_stop(self, form: str) -> bool:
        return self._stop.issuperset(form.split("_"))

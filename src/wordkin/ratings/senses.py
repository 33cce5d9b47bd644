"""How often the chosen senses are those that people tagged."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Unpack

import numpy as np

from wordkin.errors import WordkinError, some, warn
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.terms import NAMED_KINDS
from wordkin.ratings.tagged_corpus import Document, read_corpus
from wordkin.runtime.files import PathLike
from wordkin.scoring import Lexicon, load
from wordkin.scoring.choice import Choice
from wordkin.scoring.options import Options, lists_options
from wordkin.types import JsonObject, MeasureName


@dataclass(frozen=True)
class SenseEvaluation:
    """Choices of senses against a corpus's answers. Add two to pool them.

    Attributes:
        right: For each tagged word, whether its choice was one of the answers.
        confidence: For each, that of its choice, or NaN if it got none.
    """

    right: np.ndarray
    confidence: np.ndarray

    @property
    def answered(self) -> int:
        """How many of the words got a choice."""
        return int(np.isfinite(self.confidence).sum())

    @property
    def f1(self) -> float:
        """The harmonic mean of the shares right among the answered words and among all, from 0 to 1."""
        return 2 * int(self.right.sum()) / (self.answered + len(self.right))

    def calibration(self) -> list[tuple[float, float, int]]:
        """For each tenth of the scale that has choices: their mean confidence, the share right, and their number."""
        tenth = np.floor(10 * self.confidence).clip(max=9)
        bands = (tenth == each for each in range(10))
        return [(float(self.confidence[x].mean()), float(self.right[x].mean()), int(x.sum())) for x in bands if x.any()]

    def to_dict(self) -> JsonObject:
        """The figures, ready for JSON."""
        right = int(self.right.sum())
        return {
            "words": len(self.right),
            "answered": self.answered,
            "precision": right / self.answered if self.answered else None,
            "recall": right / len(self.right),
            "f1": self.f1,
            "calibration": [dict(zip(("confidence", "right", "words"), x, strict=True)) for x in self.calibration()],
        }

    def __add__(self, other: "SenseEvaluation") -> "SenseEvaluation":
        return SenseEvaluation(np.append(self.right, other.right), np.append(self.confidence, other.confidence))


@lists_options
def evaluate_senses(
    corpus: PathLike,
    measure: MeasureName | None = None,
    *,
    key: PathLike | None = None,
    raw: bool = False,
    lexicon: Lexicon | None = None,
    **options: Unpack[Options],
) -> SenseEvaluation:
    """Disambiguate a sense-tagged corpus, and compare the choices with its answers.

    Args:
        corpus: An XML file in the format of Raganato et al. 2017.
        measure: Scores the context; by default it goes by topics.
        key: The file of answers; by default `NAME.gold.key.txt` beside `NAME.data.xml`.
        raw: Use only the words, joined by spaces. A choice must then cover exactly the tagged word or compound.
        lexicon: By default WordNet 3.0.

    Returns:
        The F1 score, and how well confidence foretold being right.
    """
    lexicon = lexicon or load()
    documents = read_corpus(corpus, key)
    answers = [senses for document in documents for senses in document.answers.values()]
    meant = _names(lexicon, chain.from_iterable(answers))
    choices = [each for document in documents for each in _choices(document, lexicon, measure, raw, options)]
    right = [
        x is not None and x.sense.name in map(meant.get, senses) for x, senses in zip(choices, answers, strict=True)
    ]
    return SenseEvaluation(np.array(right), np.array([each.confidence if each else np.nan for each in choices]))


def spaced(document: Document) -> tuple[str, list[tuple[int, int]]]:
    """Its words joined by spaces, and where each then stands."""
    words = [word for sentence in document.sentences for word, _, _ in sentence]
    starts = accumulate((len(word) + 1 for word in words), initial=0)
    return " ".join(words), [(start, start + len(word)) for start, word in zip(starts, words, strict=False)]


def _choices(
    document: Document, lexicon: Lexicon, measure: MeasureName | None, raw: bool, options: Options
) -> Iterator[Choice | None]:
    if raw:
        text, spans = spaced(document)
        by_span = {(each.start, each.end): each for each in lexicon.disambiguate(text, measure, **options)}
        return (by_span.get(spans[place]) for place in document.answers)
    by_place = list(chain.from_iterable(lexicon.disambiguate_tokens(document.sentences, measure, **options)))
    return map(by_place.__getitem__, document.answers)


def _names(lexicon: Lexicon, answers: Iterable[str]) -> dict[str, str]:
    """The name of the synset that each answer stands for."""
    network = lexicon.network
    keys = list(dict.fromkeys(answers))
    terms = Finder(network).find(keys)[0]
    which, senses = terms.senses()
    names = {
        keys[k]: network.names[x]
        for k, x in zip(which, network.synset[senses], strict=True)
        if terms.spans[k, 2] & NAMED_KINDS
    }
    if lacking := [each for each in keys if each not in names]:
        problem = f"{len(lacking):,} of the answers are not senses of {network.title}: {some(lacking)}"
        if len(lacking) > len(names):
            raise WordkinError(problem)
        warn(f"{problem}; no choice can match them")
    return names

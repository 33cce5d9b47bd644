"""An embedding as one lexicon hears it: vectors for its terms, and the rule that blends two cosines."""

import threading

import numpy as np

from wordkin.embeddings.embedding import Embedding
from wordkin.errors import warn
from wordkin.measures.blended.calibration import STEPS, Calibration, calibrate, centred
from wordkin.network.arrays import Network, identify
from wordkin.network.builtin import wordnet30
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.terms import Terms
from wordkin.runtime import costs, ragged
from wordkin.runtime.jit import Kernel
from wordkin.text.glosses import definition

SPELLING = 3  # a further column of `Terms.spans`, in which `OpenFinder` numbers how a word was spelt
_MEAN_OF_WORDS = 0.3  # the trust left where a sentence's vector is only the mean of its words'
_SENTENCE = 6  # the spaces in a text that is centred wholly as a sentence
_SYNONYMS = 4
_MOST_BYTES_KEPT = 1 << 28  # of vectors, unless one call needs more
_FEWEST_SYNSETS = 5000  # a smaller lexicon borrows WordNet's calibration


def _blend(own: np.ndarray, theirs: np.ndarray, table: np.ndarray, share: float) -> None:
    """Leave the blend in `own`. Where either is NaN, the other stands alone."""
    for k in range(len(own)):
        if theirs[k] == theirs[k]:
            place = min(max((theirs[k] + 1) * (STEPS / 2), 0.0), STEPS - 1e-9)
            step = np.uint32(place)
            scaled = table[step] + (place - step) * (table[step + 1] - table[step])
            own[k] = own[k] + share * (scaled - own[k]) if own[k] == own[k] else scaled


_BLEND = Kernel(_blend)


class Blend:
    def __init__(self, network: Network, embedding: Embedding, *, alone: bool = False) -> None:
        """If `alone`, the embedding is taken as it is, and in the lexicon's place."""
        self.network = network
        self.embedding = embedding
        self.alone = alone
        self._numbers: dict[str, int] = {}
        self._texts: list[str] = []
        self._kept = np.empty((0, 0), np.float32)
        self._row = np.zeros(0, np.int64)  # by text, into `_kept`, or -1
        self._rows = 0
        self._of_synset = np.full(len(network), -1)  # the number of its description, once it has one
        self._calibration: Calibration | None = None
        self._changing = threading.RLock()

    @property
    def calibration(self) -> Calibration:
        with self._changing:
            if self._calibration is None:
                large = len(self.network) >= _FEWEST_SYNSETS and self.network.has_glosses
                self._calibration = calibrate(self.network if large else wordnet30(), self.embedding)
                if np.isnan(self._calibration.rank[0]):
                    warn(f"{self.embedding.name} knows too few words to be calibrated, and scores only unknown terms")
                elif not self._calibration.trust:
                    warn(f"{self.embedding.name} agrees too little with the lexicon to be of use, and is left out")
            return self._calibration

    @property
    def trust(self) -> float:
        return 1.0 if self.alone else self.calibration.trust

    @property
    def trust_in_sentences(self) -> float:
        return self.trust * (1 if self.embedding.reads_sentences or self.alone else _MEAN_OF_WORDS)

    @property
    def is_useless(self) -> bool:
        return not (self.trust or np.isnan(self.calibration.rank[0]))

    def blend(self, own: np.ndarray, theirs: np.ndarray, share: float) -> None:
        """Mix cosines of the embedding into topic cosines, in place. `share` is what full trust would give it."""
        _BLEND(
            costs.ARITHMETIC_CELL * own.size,
            own.reshape(-1),
            theirs.reshape(-1),
            self.calibration.topic,
            share * self.trust,
        )

    def fill_gaps(self, scores: np.ndarray, theirs: np.ndarray, table: np.ndarray) -> None:
        """Put `on_scale` of the embedding's cosine in the place of each NaN."""
        _BLEND(costs.ARITHMETIC_CELL * scores.size, scores.reshape(-1), theirs.reshape(-1), table, 0.0)

    def on_scale(self, cosines: np.ndarray, table: np.ndarray) -> np.ndarray:
        return np.interp(cosines, np.linspace(-1, 1, STEPS + 1), table)

    def of_texts(self, texts: list[str]) -> np.ndarray:
        """Unit rows, or NaN. What all words, or all sentences, have in common is taken out."""
        vectors = self.embedding.vectors(texts)
        if self.alone:
            return vectors
        scale = self.calibration
        length = np.array([min(text.count(" ") / _SENTENCE, 1) for text in texts], np.float32)
        return centred(vectors, scale.centre + length[:, None] * (scale.text_centre - scale.centre))

    def numbered(self, texts: list[str]) -> np.ndarray:
        """Numbers under which `of_numbers` will encode these, once."""
        with self._changing:
            numbers = identify(texts, self._numbers)
            new = np.flatnonzero(numbers >= len(self._texts))
            self._texts += dict.fromkeys(map(texts.__getitem__, new.tolist()))
            return numbers

    def of_numbers(self, numbers: np.ndarray) -> np.ndarray:
        with self._changing:
            if len(self._row) < len(self._texts):
                self._row = np.append(self._row, np.full(2 * len(self._texts) - len(self._row), -1))
            new = np.unique(numbers[self._row[numbers] < 0])
            if len(new) and (self._rows + len(new)) * self._kept[:1].nbytes > _MOST_BYTES_KEPT:
                self._keep_only(np.setdiff1d(numbers, new))
            if len(new) or not self._rows:
                self._keep(new, self.of_texts([self._texts[number].replace("_", " ") for number in new.tolist()]))
            return self._kept[self._row[numbers]]

    def _keep_only(self, numbers: np.ndarray) -> None:
        vectors = self._kept[self._row[numbers]]
        self._row.fill(-1)
        self._rows = 0
        self._keep(numbers, vectors)

    def _keep(self, numbers: np.ndarray, vectors: np.ndarray) -> None:
        rows = self._rows + len(vectors)
        if rows > len(self._kept) or not self._rows:
            larger = np.empty((2 * rows, vectors.shape[1]), np.float32)
            larger[: self._rows] = self._kept[: self._rows].reshape(self._rows, vectors.shape[1])
            self._kept = larger
        self._kept[self._rows : rows] = vectors
        self._row[numbers] = np.arange(self._rows, rows)
        self._rows = rows

    def _described(self, synsets: np.ndarray) -> list[str]:
        """By their definitions, and those of their words that have no other sense, which would join homonyms."""
        network = self.network
        words = [network.words_of(each)[:_SYNONYMS] for each in synsets.tolist()]
        plain = iter((Finder(network).find([word for each in words for word in each])[0].sizes() == 1).tolist())
        definitions = (definition(network.glosses[each]).strip("; ") for each in synsets.tolist())
        return [
            ": ".join(filter(None, [", ".join([word for word in each if next(plain) or not text]), text]))
            for each, text in zip(words, definitions, strict=True)
        ]

    def _synset_numbers(self, synsets: np.ndarray) -> np.ndarray:
        if len(new := np.unique(synsets[self._of_synset[synsets] < 0])):
            self._of_synset[new] = self.numbered(self._described(new))
        return self._of_synset[synsets]

    def term_numbers(self, terms: Terms) -> np.ndarray:
        spelt = terms.spans.shape[1] > SPELLING
        numbers = terms.spans[:, SPELLING].copy() if spelt else self.numbered([""]).repeat(len(terms))
        rows = np.flatnonzero(terms.named if spelt else terms.known)
        if len(rows):
            term, senses = terms[rows].senses()
            sense = senses[ragged.heads(term)]
            named = terms.named[rows]
            numbers[rows[named]] = self._synset_numbers(self.network.synset[sense[named]])
            numbers[rows[~named]] = self.numbered([self.network.words[each] for each in sense[~named].tolist()])
        return numbers

    def of_terms(self, terms: Terms) -> np.ndarray:
        return self.of_numbers(self.term_numbers(terms))

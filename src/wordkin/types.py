"""The types in wordkin's public signatures."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, TypeAlias


class NltkSynset(Protocol):
    """An `nltk.corpus.reader.wordnet.Synset`."""

    def lemma_names(self) -> list[str]: ...


class NltkLemma(Protocol):
    """An `nltk.corpus.reader.wordnet.Lemma`."""

    def synset(self) -> NltkSynset: ...
    def key(self) -> str: ...


class OwnSense(Protocol):
    """A `wordkin.Sense`."""

    @property
    def gloss(self) -> str: ...


class Token(Protocol):
    """A token or span of spaCy or Stanza."""

    @property
    def text(self) -> str: ...


class WnLexicon(Protocol):
    """A `wn.Lexicon`."""

    def specifier(self) -> str: ...


class WnWordnet(Protocol):
    """A `wn.Wordnet`."""

    def lexicons(self) -> Sequence[WnLexicon]: ...


class Encoder(Protocol):
    """A model such as a `SentenceTransformer`."""

    def encode(self, texts: list[str], /) -> Any: ...


class WordVectors(Protocol):
    """A dictionary of vectors, or gensim's `KeyedVectors`."""

    def __contains__(self, word: str, /) -> bool: ...
    def __getitem__(self, word: str, /) -> Any: ...


Term: TypeAlias = str | int | float | OwnSense | NltkSynset | NltkLemma | Token
"""A word (`dog`, `Dogs`, `hot dog`, `dog#n`) or a sense (`dog.n.01`, `n02084071`). A number stands for its digits."""

Batch: TypeAlias = Iterable[Term | None]
"""A list or any other iterable of terms, a NumPy array, or a pandas or Polars column. None is a missing term."""

MeasureName: TypeAlias = Literal[
    "path", "wup", "lch", "res", "lin", "jcn", "lesk", "vector", "vector_pairs", "hso", "hybrid",
    "li", "wpath", "zhou", "meng", "his", "similar", "related", "embedding",
]  # fmt: skip

SenseRule: TypeAlias = Literal["max", "min", "first", "mean", "weighted"]
"""How the scores of two words' senses become one score."""

ConventionName: TypeAlias = Literal["perl", "nltk"]
"""A tool whose numbers wordkin can give: WordNet::Similarity or NLTK."""

InformationSource: TypeAlias = Literal["seco", "sanchez", "semcor"]
"""Information content from the hierarchy, in two ways, or from WordNet's sense-tagged corpus."""

JsonObject: TypeAlias = dict[str, Any]
"""Dictionaries, sequences, strings and numbers, ready for `json.dumps`."""

"""How close two words are in meaning, from WordNet.

The functions here are the methods of the built-in WordNet 3.0; `load` gives any other lexicon the same ones.

>>> round(wordkin.similarity("car", "automobile"), 1)
1.0

The studies are in `wordkin.ratings` and `wordkin.brain`, and the adapters in `wordkin.sklearn` and `wordkin.dask`.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from wordkin.errors import UnknownTerm, UnknownTermWarning, WordkinError, WordkinWarning
from wordkin.scoring import Explanation, Lexicon, Sense, load
from wordkin.scoring.choice import Choice
from wordkin.scoring.corpus import count_corpus
from wordkin.scoring.match_explanation import MatchExplanation
from wordkin.scoring.options import Options
from wordkin.sentences.explanation import TextExplanation
from wordkin.types import Batch, MeasureName, Term
from wordkin.version import __version__

if TYPE_CHECKING:  # so that an editor finds what `__getattr__` loads
    from wordkin import brain as brain
    from wordkin import dask as dask
    from wordkin import ratings as ratings
    from wordkin import sklearn as sklearn

_wordnet = load()
similarity = _wordnet.similarity
pairs = _wordnet.pairs
matrix = _wordnet.matrix
matrix_blocks = _wordnet.matrix_blocks
sparse_matrix = _wordnet.sparse_matrix
nearest = _wordnet.nearest
explain = _wordnet.explain
text_similarity = _wordnet.text_similarity
text_matrix = _wordnet.text_matrix
explain_text = _wordnet.explain_text
senses = _wordnet.senses
vectors = _wordnet.vectors
match = _wordnet.match
explain_match = _wordnet.explain_match
disambiguate = _wordnet.disambiguate
disambiguate_tokens = _wordnet.disambiguate_tokens
disambiguate_list = _wordnet.disambiguate_list
hypernyms = _wordnet.hypernyms
hyponyms = _wordnet.hyponyms
linked = _wordnet.linked
hypernym_paths = _wordnet.hypernym_paths
subsumers = _wordnet.subsumers
is_a = _wordnet.is_a
synonyms = _wordnet.synonyms
antonyms = _wordnet.antonyms

__all__ = [
    "Batch",
    "Choice",
    "Explanation",
    "Lexicon",
    "MatchExplanation",
    "MeasureName",
    "Options",
    "Sense",
    "Term",
    "TextExplanation",
    "UnknownTerm",
    "UnknownTermWarning",
    "WordkinError",
    "WordkinWarning",
    "__version__",
    "antonyms",
    "count_corpus",
    "disambiguate",
    "disambiguate_list",
    "disambiguate_tokens",
    "explain",
    "explain_match",
    "explain_text",
    "hypernym_paths",
    "hypernyms",
    "hyponyms",
    "is_a",
    "linked",
    "load",
    "match",
    "matrix",
    "matrix_blocks",
    "nearest",
    "pairs",
    "senses",
    "similarity",
    "sparse_matrix",
    "subsumers",
    "synonyms",
    "text_matrix",
    "text_similarity",
    "vectors",
]


def __getattr__(name: str) -> ModuleType:
    """The studies and adapters load on first use, which keeps `import wordkin` quick."""
    if name in ("brain", "dask", "ratings", "sklearn"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

"""Opens lexicons."""

from wordkin.lexicon.builtin import wordnet30
from wordkin.scoring.lexicon import Lexicon


def load() -> Lexicon:
    """The built-in WordNet 3.0."""
    return _WORDNET


_WORDNET = Lexicon(wordnet30, {}, (load, ()))

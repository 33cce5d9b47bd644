"""Terms in, scores out."""

from wordkin.scoring.explanation import Explanation, Sense
from wordkin.scoring.lexicon import Lexicon
from wordkin.scoring.loading import load

__all__ = ["Explanation", "Lexicon", "Sense", "load"]

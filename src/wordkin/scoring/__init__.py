"""Terms in, scores out."""

from wordkin.runtime.fingerprints import code_digest
from wordkin.scoring.explanation import Explanation, Sense
from wordkin.scoring.lexicon import Lexicon
from wordkin.scoring.loading import load

code_digest(__name__)  # of the code as it is now

__all__ = ["Explanation", "Lexicon", "Sense", "load"]

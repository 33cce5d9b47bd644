"""Terms in, scores out."""

from wordkin.runtime.fingerprints import code_digest
from wordkin.scoring.explanation import Explanation
from wordkin.scoring.lexicon import Lexicon
from wordkin.scoring.loading import load
from wordkin.scoring.senses import Sense

code_digest(__name__)  # of the code as it is now

__all__ = ["Explanation", "Lexicon", "Sense", "load"]

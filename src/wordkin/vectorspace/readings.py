"""A *reading* is a sense as a spelling reaches it: as its own word, or through a base form.

The first counts for more, so that *glasses* are spectacles before they are several glasses.
"""

from typing import Any

import numpy as np

from wordkin.network.lookup.terms import Terms, accepts
from wordkin.network.lookup.vocabulary import NAMED, OWN, kinds, sense_of

OWN_KINDS = kinds([OWN, NAMED])


def reading_of(entry: Any) -> Any:
    return 2 * sense_of(entry) + accepts(OWN_KINDS, entry)


def sense_of_reading(reading: Any) -> Any:
    return reading >> 1


def by_reading(familiarity: np.ndarray, own_advantage: float) -> np.ndarray:
    """From the familiarity of each sense, that of each reading."""
    return np.outer(familiarity, [1, own_advantage]).ravel()


def readings(terms: Terms) -> tuple[np.ndarray, np.ndarray]:
    """(index of the term, reading) for every sense, in order."""
    term, entries = terms.accepted_entries()
    return term, reading_of(entries)

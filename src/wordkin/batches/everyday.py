"""Which words people know, and in which senses, as far as the lexicon itself shows.

The evidence is each sense's familiarity: its uses in the tagged corpus and in other senses' glosses.
"""

import numpy as np

from wordkin.network.arrays import Network, identify
from wordkin.network.extension import added_senses
from wordkin.network.lookup.spelling import fold_all
from wordkin.network.lookup.terms import Terms
from wordkin.network.offence import offensive
from wordkin.runtime.cache import Arrays
from wordkin.vectorspace.readings import readings
from wordkin.vectorspace.topics import topics

_EVERYDAY_WORDS = 18_000  # about an adult's vocabulary
_WELL_KNOWN = 0.3  # of the familiarity of a word's best-known sense
_NAME_WEIGHT = 0.15  # glosses are full of genera, places and abbreviations that few people use


def everyday(network: Network) -> np.ndarray:
    """By sense: whether it is a well-known sense of an everyday word, as all the user's own words are."""

    def extend(base: Arrays) -> Arrays:
        senses = added_senses(network)
        word = identify(fold_all([network.words[sense] for sense in senses]), {})
        return {"everyday": np.append(base["everyday"], _is_well_known(topics(network).familiarity[2 * senses], word))}

    return network.extensible("everyday-words", _build, extend)["everyday"]


def in_known_senses(network: Network, terms: Terms) -> Terms:
    term, reading = readings(terms)
    return terms.narrowed(_is_well_known(topics(network).familiarity[reading], term))


def _is_well_known(familiarity: np.ndarray, word: np.ndarray) -> np.ndarray:
    highest = np.zeros(word.max(initial=0) + 1)
    np.maximum.at(highest, word, familiarity)
    return familiarity >= _WELL_KNOWN * highest[word]


def _build(network: Network) -> Arrays:
    written = network.words.tolist()
    word = identify(fold_all(written), {})
    familiarity = topics(network).familiarity[::2]
    # Phrases come last: those that glosses use most, such as edible fruit, are the lexicographers' own.
    weight = [each.isalpha() * (1 if each.islower() and len(each) > 2 else _NAME_WEIGHT) for each in written]
    uses = (familiarity - 1 / network.number).clip(0).round(2)  # a sense's mere place among its word's shows no use
    use = np.bincount(word, weight * uses)
    is_everyday = use >= np.sort(use)[-_EVERYDAY_WORDS:][0]
    known = _is_well_known(familiarity, word)
    is_everyday[word[known & offensive(network)]] = False  # whatever else it means, a reader will see that
    return {"everyday": known & is_everyday[word]}

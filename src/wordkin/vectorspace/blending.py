"""Vectors for the synsets that a user has added, in any space, from those of their parents and definitions."""

import numpy as np

from wordkin.network.arrays import Network
from wordkin.network.extension import added_parents
from wordkin.network.lookup.finder import Finder
from wordkin.runtime import ragged
from wordkin.text.glosses import content_words
from wordkin.text.stopwords import StopWords, stop_list
from wordkin.vectorspace.byte_vectors import as_bytes, paired_cosines
from wordkin.vectorspace.rows import unit_rows

_DEFINITION_WEIGHT = 0.7  # against the parent's 1
_DOUBT = 0.02  # added to a sense's cosine with the parent, so that familiarity decides where none is close


def blended(
    network: Network, stopwords: StopWords, vectors: np.ndarray, scales: np.ndarray, row: np.ndarray
) -> np.ndarray:
    """A byte vector for each added synset. `row` finds each synset of the base in `vectors` and `scales`."""
    base = network.base
    parents = added_parents(network)
    ancestors = parents.copy()
    for child, parent in enumerate(parents.tolist()):  # a parent comes before its children
        ancestors[child] = parent if parent < len(base) else ancestors[parent - len(base)]

    # Each word of a definition stands for the sense that is both familiar and close to the parent.
    definitions = [network.glosses[synset] for synset in range(len(base), len(network))]
    words = content_words(base, definitions, stop_list(stopwords), compounds=True)
    word, senses = Finder(base).find(words.forms)[0][words.numbers].senses()
    child_of = words.text[word]
    rows = row[base.synset[senses]]
    closeness = paired_cosines(vectors, scales, row[ancestors[child_of]], rows).clip(0) + _DOUBT
    meant = ragged.best_of(word, base.familiarity(senses) * closeness) if len(word) else word
    starts = ragged.starts_by(child_of[meant], len(parents))
    rows = rows[meant]

    out = np.empty((len(parents), vectors.shape[1]))
    for child, parent in enumerate(parents.tolist()):
        inherited = vectors[row[parent]] * 1.0 if parent < len(base) else out[parent - len(base)]
        mentioned = rows[starts[child] : starts[child + 1]]
        out[child] = unit_rows(inherited) + _DEFINITION_WEIGHT * unit_rows(scales[mentioned] @ vectors[mentioned])
    return as_bytes(out)

"""Lets an embedding weigh in on a decision: how close each likely sense's gloss is to the context."""

from itertools import pairwise

import numpy as np

from wordkin.measures.blended.blend import Blend
from wordkin.runtime import ragged
from wordkin.sentences.disambiguation.model import Decision, Features, chances, weighted, weights
from wordkin.sentences.disambiguation.passages import Passages
from wordkin.sentences.disambiguation.windows import window_bounds
from wordkin.vectorspace.rows import unit_rows

_LEAST_CHANCE = 0.01  # of a sense that is worth encoding
_LONGEST_SENTENCE = 48  # tokens; a longer one is encoded in parts
_LONGEST_ENTRY = 220  # characters of a sense's words and gloss
_SENTENCES_AROUND = 8
_CANDIDATES_AT_ONCE = 8192

Contexts = dict[str, tuple[np.ndarray, np.ndarray]]  # by name: vectors, and for each word its row


def around_words(blend: Blend, passages: Passages) -> Contexts:
    place = np.arange(len(passages.form)) - np.searchsorted(passages.sentence, passages.sentence)
    opens = place % _LONGEST_SENTENCE == 0
    forms = list(map(passages.spellings.__getitem__, passages.form.tolist()))
    bounds = pairwise([*np.flatnonzero(opens).tolist(), len(forms)])
    sentences = np.nan_to_num(blend.of_texts([" ".join(forms[a:b]).replace("_", " ") for a, b in bounds]))
    running = np.vstack([0 * sentences[:1], sentences.cumsum(axis=0, dtype=float)])
    first, last = window_bounds(passages.text[opens], _SENTENCES_AROUND)
    row = (np.cumsum(opens) - 1)[passages.token]
    return {"sentence": (sentences, row), "passage": (unit_rows(running[last] - running[first]), row)}


def around_labels(blend: Blend, labels: list[str]) -> Contexts:
    vectors = np.nan_to_num(blend.of_texts(labels))
    return {"other labels": (unit_rows(vectors.sum(axis=0) - vectors), np.arange(len(labels)))}


def heard_features(blend: Blend, decision: Decision, contexts: Contexts) -> Features:
    """A cosine is taken against the mean of its word's, which is what a sense that was not encoded gets."""
    word = decision.candidates.word
    likely = chances(word, decision.scores) >= _LEAST_CHANCE
    asked = np.flatnonzero(likely & (np.bincount(word, likely)[word] > 1))
    network = blend.network
    synsets, which = np.unique(network.synset[decision.candidates.sense[asked]], return_inverse=True)
    entries = (f"{', '.join(network.words_of(each)[:4])}: {network.glosses[each]}" for each in synsets.tolist())
    numbers = blend.numbered([entry[:_LONGEST_ENTRY] for entry in entries])[which]
    blend.of_numbers(np.unique(numbers))  # in one batch
    features = {"lexicon": decision.scores}
    for name, (vectors, row) in contexts.items():
        cosines = np.zeros(len(asked))
        for start in range(0, len(asked), _CANDIDATES_AT_ONCE):
            part = slice(start, start + _CANDIDATES_AT_ONCE)
            senses = np.nan_to_num(blend.of_numbers(numbers[part]))
            cosines[part] = np.einsum("ij,ij->i", senses, vectors[row[word[asked[part]]]])
        group = np.cumsum(ragged.heads(word[asked])) - 1
        features[name] = np.zeros(len(word))
        features[name][asked] = cosines - (np.bincount(group, cosines) / np.bincount(group))[group]
    return features


def heard(blend: Blend, decision: Decision, contexts: Contexts, model: str) -> Decision:
    together = weighted(heard_features(blend, decision, contexts), weights(model))
    return decision._replace(scores=decision.scores + blend.trust_in_sentences * (together - decision.scores))

"""The `wordnet` feature space: what a word is, and what it is about.

The first features are the words that define its senses and their ancestors, the specific ones counting most. They
tell kinds of things apart. The rest are its topic vector, which serves abstract words and every part of speech.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Unpack

import numpy as np
from scipy.sparse import csr_array, diags_array

from wordkin.errors import WordkinError
from wordkin.measures.settings import Settings
from wordkin.measures.taxonomic.information_content import information
from wordkin.network.arrays import Network
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.spelling import fold
from wordkin.network.taxonomy import taxonomy
from wordkin.runtime import ragged
from wordkin.runtime.cache import Arrays
from wordkin.runtime.ragged import Strings
from wordkin.scoring import Lexicon
from wordkin.scoring.options import Options, check
from wordkin.text.glosses import definition, tokenised
from wordkin.text.lemmas import lemmas
from wordkin.vectorspace.pooling import pool
from wordkin.vectorspace.rows import shares, unit_rows
from wordkin.vectorspace.topics import topics

COMMON_WORDS = 4000  # a rarer word is too seldom shared to say that two things are alike
DEFINITION_WEIGHT = 1.75  # the length of those features, to 1 for the topics
BROADENING = 3  # 1 would only undo what the topic vectors did
SPECIFICITY = 3  # the power of its information content by which an ancestor counts
# How much more readily a sense comes to mind when its word is shown alone.
NOUN = 3.0
PHYSICAL = 10.0
PROPER_NAME = 0.2
BASE_FORM = 0.3
_SHORTEST_WORD = 3
_WORDS_AT_ONCE = 250


def wordnet_features(
    lexicon: Lexicon, words: Sequence[str], **options: Unpack[Options]
) -> tuple[list[str], np.ndarray]:
    """The columns' names, and words x columns. A word's row does not depend on the other words."""
    network = lexicon.network
    if not network.has_glosses:
        raise WordkinError(f"the wordnet space needs definitions, and {network.title} has none")
    arrays = network.derive("brain-space", lambda: _index_definitions(network) | {"broadening": _broadening(network)})
    defined = csr_array((arrays["data"], arrays["indices"], arrays["indptr"]), (len(network), int(arrays["size"][0])))
    common = Strings(arrays["common"]).tolist()
    ancestors, physical = _ancestors(network)
    senses = _sense_weights(lexicon, words, physical, options)
    terms = lexicon._finder(check(None, options), 0).find(list(words))[0]
    space = topics(network).space
    values = np.empty((len(words), len(common) + space.width), np.float32)
    for start in range(0, len(words), _WORDS_AT_ONCE):
        rows = np.arange(start, min(start + _WORDS_AT_ONCE, len(words)))
        kinds = unit_rows(senses[rows] @ ancestors @ defined)[:, : len(common)].toarray()
        about = unit_rows(pool(space, terms[rows]).vectors @ arrays["broadening"])
        values[rows] = np.hstack([DEFINITION_WEIGHT * kinds, about])
    return [*(f"is:{word}" for word in common), *(f"topic:{number + 1}" for number in range(space.width))], values


def _broadening(network: Network) -> np.ndarray:
    """The topic vectors play down their broadest directions, but those are what an image shows. This plays them up."""
    basis = topics(network).basis.astype(float)
    squares, directions = np.linalg.eigh(basis.T @ basis)
    return directions / squares ** (BROADENING / 2) @ directions.T


def _ancestors(network: Network) -> tuple[csr_array, np.ndarray]:
    """How much each synset counts for itself and for those below it; and which synsets are physical things."""
    tree = taxonomy(network)
    below = tree.synset[ragged.owners_of(tree.run_starts)]
    above = tree.synset[tree.ancestors]
    weights = information(network, Settings()).content[tree.ancestors] ** SPECIFICITY
    real, outside = above >= 0, np.diff(tree.run_starts)[tree.node] == 0  # adjectives and adverbs have no ancestors
    ancestors = csr_array((weights[real], (below[real], above[real])), (len(network), len(network)))
    physical = np.zeros(len(network), bool)
    physical[below[np.isin(above, _synsets(network, ["physical_entity.n.01"]))]] = True
    return (ancestors + diags_array(outside.astype(float))).tocsr(), physical


def _synsets(network: Network, senses: list[str]) -> np.ndarray:
    return network.synset[Finder(network).find(senses)[0].senses()[1]]


def _sense_weights(lexicon: Lexicon, words: Sequence[str], physical: np.ndarray, options: Options) -> csr_array:
    """Words x synsets: frequent, early and well-linked senses count most, and things that can be pictured."""
    found = []
    for row, word in enumerate(words):
        rank: Counter[tuple[str, str]] = Counter()
        for sense in lexicon.senses(word, **options):
            kind = fold(sense.form), sense.pos
            rank[kind] += 1
            traits = sense.pos == "n", sense.form != sense.form.lower(), kind[0] != fold(word).partition("#")[0]
            prior = np.prod([NOUN, PROPER_NAME, BASE_FORM], where=traits)
            found.append((row, sense.id, prior * np.sqrt(sense.count + 1) / rank[kind]))
    rows, ids, weights = map(list, zip(*found, strict=True))
    synsets = _synsets(lexicon.network, ids)
    links = lexicon.network.relations.link_counts()
    data = np.where(physical[synsets], PHYSICAL, 1) * (links[synsets] + 1) * weights
    return shares(csr_array((data, (rows, synsets)), (len(words), len(physical))))


def _index_definitions(network: Network) -> Arrays:
    """Synsets x the words of their synonyms and definitions, commonest first."""
    glosses = network.glosses.tolist()
    synonyms = [" ".join(network.words_of(synset)) for synset in range(len(network))]
    words, counts = _word_counts(network, [*synonyms, *map(definition, glosses)])
    defined = (counts[: len(network)] + counts[len(network) :]).sign()
    frequency = defined.sum(axis=0)
    order = np.argsort(-frequency, kind="stable")
    matrix = unit_rows(defined @ diags_array(np.log((len(network) + 2) / (frequency + 1))))[:, order].sorted_indices()
    arrays = {"size": np.array([len(words)]), "common": Strings.pack([words[each] for each in order[:COMMON_WORDS]])}
    return arrays | {field: getattr(matrix, field) for field in ("data", "indices", "indptr")}


def _word_counts(network: Network, texts: list[str]) -> tuple[list[str], csr_array]:
    """The wordnet's words that the texts hold in any form, but for short ones and numbers; and texts x those words."""
    finder = Finder(network)
    tokens = tokenised(network, texts).without(lambda form: len(form) < _SHORTEST_WORD or not form.isalpha())
    tokens = tokens.only(finder.find(tokens.forms)[0].known[tokens.numbers])
    words = tokens.respelt(lemmas(finder, tokens.forms)).renumbered()
    counts = csr_array((np.ones(len(words.numbers)), (words.text, words.numbers)), (len(texts), len(words.forms)))
    return words.forms, counts

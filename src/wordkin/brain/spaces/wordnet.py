"""The `wordnet` feature space: the vocabulary in which a wordnet talks about a word.

Half of the features say what the word *is*: the words that define its senses and their ancestors, the specific ones
counting most. The other half say what it comes *with*: the words of every gloss that mentions it or a synonym.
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
from wordkin.scoring.options import Options
from wordkin.text.glosses import definition, tokenised
from wordkin.text.lemmas import lemmas
from wordkin.vectorspace.rows import shares, unit_rows

COMMON_WORDS = 4000  # the columns of each half; a rarer word is too seldom shared to say that two things are alike
SPECIFICITY = 3  # the power of its information content by which an ancestor counts
# How much more readily a sense comes to mind when its word is shown alone.
NOUN = 3.0
PHYSICAL = 10.0
PROPER_NAME = 0.2
BASE_FORM = 0.3
_PARTS = ("names", "defined", "used")
_SHORTEST_WORD = 3
_WORDS_AT_ONCE = 250


def wordnet_features(
    lexicon: Lexicon, words: Sequence[str], **options: Unpack[Options]
) -> tuple[list[str], np.ndarray]:
    """The columns' names, and words x columns. A word's row does not depend on the other words."""
    network = lexicon.network
    if not network.has_glosses:
        raise WordkinError(f"the wordnet space needs definitions, and {network.title} has none")
    arrays = network.derive("brain-glosses", lambda: _index_glosses(network))
    shape = len(network), int(arrays["size"][0])
    names, defined, used = (
        csr_array((arrays[f"{part}_data"], arrays[f"{part}_indices"], arrays[f"{part}_indptr"]), shape)
        for part in _PARTS
    )
    common = Strings(arrays["common"]).tolist()
    ancestors, physical = _ancestors(network)
    senses = _sense_weights(lexicon, words, physical, options)
    mentions = shares(used.T.tocsr())
    values = np.empty((len(words), 2, len(common)), np.float32)
    for start in range(0, len(words), _WORDS_AT_ONCE):
        rows = slice(start, start + _WORDS_AT_ONCE)
        halves = senses[rows] @ ancestors @ defined, (senses[rows] @ names @ mentions @ used).sqrt()
        for half, weights in enumerate(halves):
            values[rows, half] = unit_rows(weights)[:, : len(common)].toarray()
    return [f"{half}:{word}" for half in ("is", "with") for word in common], values.reshape(len(words), -1)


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


def _index_glosses(network: Network) -> Arrays:
    """Synsets x words, commonest first: a synset's own `names`, those `defined` adds, and those `used` in examples."""
    size = len(network)
    glosses = network.glosses.tolist()
    synonyms = [" ".join(network.words_of(synset)) for synset in range(size)]
    words, counts = _word_counts(network, [*synonyms, *map(definition, glosses), *glosses])
    names, in_definition, in_gloss = (counts[n * size : (n + 1) * size] for n in range(3))
    defined = (names + in_definition).sign()
    used = (names + in_gloss).sign()
    frequency = defined.sum(axis=0)
    order = np.argsort(-frequency, kind="stable")
    rarity = diags_array(np.log((len(network) + 2) / (frequency + 1)))
    arrays = {"size": np.array([len(words)]), "common": Strings.pack([words[each] for each in order[:COMMON_WORDS]])}
    matrices = shares(names), unit_rows(defined @ rarity), unit_rows(used @ rarity)
    for part, matrix in zip(_PARTS, matrices, strict=True):
        ordered = matrix[:, order].sorted_indices()
        arrays |= {f"{part}_{field}": getattr(ordered, field) for field in ("data", "indices", "indptr")}
    return arrays


def _word_counts(network: Network, texts: list[str]) -> tuple[list[str], csr_array]:
    """The wordnet's words that the texts hold in any form, but for short ones and numbers; and texts x those words."""
    finder = Finder(network)
    tokens = tokenised(network, texts).without(lambda form: len(form) < _SHORTEST_WORD or not form.isalpha())
    tokens = tokens.only(finder.find(tokens.forms)[0].known[tokens.numbers])
    words = tokens.respelt(lemmas(finder, tokens.forms)).renumbered()
    counts = csr_array((np.ones(len(words.numbers)), (words.text, words.numbers)), (len(texts), len(words.forms)))
    return words.forms, counts

"""From meanings back to words: synonyms and antonyms."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.spelling import fold
from wordkin.network.offence import offensive
from wordkin.network.relations import WHOLE_SYNSET, Adjacency


def words_for(
    finder: Finder, ways: Iterable[tuple[int, int, int]], leave_out: set[str], with_offensive: bool
) -> list[str]:
    """The finder's words at the ends of links, as `walking.links` gives them, but for the folded ones to `leave_out`.

    The commonest come first: a word counts by how familiar it is in its sense, times how familiar the start is.
    """
    network = finder.network
    marked = offensive(network)
    weights: Counter[str] = Counter()
    written: dict[str, str] = {}
    for start, synset, end in ways:
        for word, sense in _words(finder, synset, end):
            if (folded := fold(word)) not in leave_out and (with_offensive or not marked[sense]):
                written.setdefault(folded, word)
                weights[folded] += network.familiarity(start) * network.familiarity(sense)
    return [written[folded] for folded, _ in weights.most_common()]


def _words(finder: Finder, synset: int, sense: int) -> list[tuple[str, int]]:
    """(word, sense) for one sense, or for a WHOLE_SYNSET. Another language has words only for whole synsets."""
    network = finder.network
    if not finder.is_foreign:
        senses = network.senses_of(synset) if sense == WHOLE_SYNSET else [sense]
        return [(network.words[each], each) for each in senses]

    def build() -> dict[str, np.ndarray]:
        word, senses = Finder(network, finder.words, exact=True).find(finder.words.words.tolist())[0].senses()
        return Adjacency.of(network.synset[senses], word, len(network))._asdict()

    words = Adjacency(**network.derive("synset-words", build, finder.words.key)).follow(np.array([synset]))[1]
    return [(finder.words.words[word], network.senses_of(synset)[0]) for word in words]

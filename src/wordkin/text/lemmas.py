"""The lemmatiser: from a word as it is written to the lexicon's word that it most likely is."""

from collections import defaultdict

from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.spelling import fold

# For each (word, part of speech) that a form could be, how often its senses were counted, plus one for each.
Readings = dict[tuple[str, int], int]


def readings(finder: Finder, forms: list[str]) -> list[Readings]:
    network = finder.network
    which, senses = finder.find(forms)[0].senses()
    parts_of_speech = network.pos[network.synset[senses]].tolist()
    counts = network.count[senses].tolist()
    found: list[Readings] = [defaultdict(int) for _ in forms]
    for index, sense, pos, count in zip(which.tolist(), senses.tolist(), parts_of_speech, counts, strict=True):
        found[index][fold(network.words[sense]), pos] += count + 1
    return found


def lemmas(finder: Finder, forms: list[str]) -> list[str]:
    """Each form's commonest reading, itself included. An unknown form stays as it is."""
    return [
        max(candidates, key=candidates.__getitem__)[0] if candidates else form
        for form, candidates in zip(forms, readings(finder, forms), strict=True)
    ]

"""Walking the lexicon, beside NLTK in the same run: python -m benchmarks.walking [SEED]"""

import sys
from contextlib import suppress

import wordkin
from benchmarks.engine import MILLION, beside_nltk
from benchmarks.harness import heading, once, report, warm
from tests.nltk_oracle import nltk_wordnet
from tests.workloads import Workloads


def is_a(terms: Workloads) -> None:
    """NLTK is handed its synsets ready made, and stops climbing at the first hit."""
    left, right = terms.pairs(terms.noun_senses, MILLION)
    synsets = [list(map(nltk_wordnet().synset, side[:20_000])) for side in (left, right)]

    def above(synset):
        return synset.hypernyms() + synset.instance_hypernyms()

    theirs = 20_000 / warm(lambda: [a == b or b in a.closure(above) for a, b in zip(*synsets, strict=True)])
    beside_nltk("is_a, 1,000,000 noun senses", MILLION / warm(lambda: wordkin.is_a(left, right)), theirs, 100)
    words = terms.pairs(terms.common_nouns, MILLION)
    report("is_a, 1,000,000 common nouns", warm(lambda: wordkin.is_a(*words)), "s")


def hypernyms(terms: Workloads) -> None:
    wordnet = nltk_wordnet()
    names = terms.sample(terms.noun_senses, 20_000)
    wordkin.hypernyms("dog")
    wordnet._synset_offset_cache.clear()

    def ours() -> object:
        return [wordkin.hypernyms(name) for name in names]

    def theirs() -> object:
        return [wordnet.synset(name).hypernyms() for name in names]

    for when, time in ("first", once), ("later", warm):
        beside_nltk(f"hypernyms of a name, {when} calls", len(names) / time(ours), len(names) / time(theirs), 1)
    senses = [wordkin.senses(name)[0] for name in names]
    synsets = list(map(wordnet.synset, names))
    rate = len(names) / warm(lambda: [wordkin.hypernyms(sense) for sense in senses])
    beside_nltk("hypernyms of an object", rate, len(names) / warm(lambda: [each.hypernyms() for each in synsets]), 1)


def unknown_terms() -> None:
    def catch(term: str) -> None:
        for _ in range(1000):
            with suppress(wordkin.UnknownTerm):
                wordkin.similarity(term, "cat", "path")

    for term in "violn", "violn case", "dog.n.99":
        report(f"catching UnknownTerm for {term!r}", 1000 * warm(lambda term=term: catch(term)), "µs", most=20)


def main(seed: int | None = None) -> None:
    heading("Walking the lexicon")
    terms = Workloads(seed)
    hypernyms(terms)
    is_a(terms)
    unknown_terms()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

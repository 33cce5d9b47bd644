"""What an embedding costs once its words are encoded: python -m benchmarks.embeddings [SEED]"""

import sys
from functools import partial

import wordkin
from benchmarks.harness import figure, heading, report, warm
from tests.workloads import Workloads

MODEL = "Xenova/all-MiniLM-L6-v2"


def main(seed: int = 0) -> None:
    heading("With MiniLM, once the words are encoded")
    terms = Workloads(seed)
    words = terms.common_words
    left, right = terms.pairs(words, 1_000_000)
    mixed = terms.sample(words, 2500) + terms.made_up(2500)
    jobs = {
        "matrix, 5,000 x 5,000 common words": lambda lexicon: lexicon.matrix(words),
        "matrix, 10 x 10": lambda lexicon: lexicon.matrix(left[:10], right[:10]),
        "matrix, 5,000 x 5,000, half of them not in WordNet": lambda lexicon: lexicon.matrix(mixed),
        "matrix, 2,000 x 2,000 senses": lambda lexicon: lexicon.matrix(terms.noun_senses[::40][:2000]),
        "pairs, 1,000,000": lambda lexicon: lexicon.pairs(left, right),
        "similarity, 1,000 calls": lambda lexicon: list(map(lexicon.similarity, left[:1000], right[:1000])),
        "nearest, 20 calls": lambda lexicon: list(map(lexicon.nearest, left[:20])),
    }
    lexicons = wordkin.load(), wordkin.load(embedding=MODEL)
    for name, job in jobs.items():
        without, blended = (warm(partial(job, lexicon)) for lexicon in lexicons)
        target = {"most": 2} if name.endswith("common words") else {}
        detail = f"{figure(1e3 * blended)} against {figure(1e3 * without)} ms"
        report(name, blended / without, "x alone", detail=detail, **target)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Disambiguation beside NLTK's lesk, in speed and accuracy: python -m benchmarks.senses CORPUS.data.xml..."""

import argparse
from functools import partial, reduce
from operator import add

from nltk.wsd import lesk

import wordkin
from benchmarks.harness import WORDKIN, heading, process, report, warm
from tests.nltk_oracle import nltk_wordnet
from wordkin.ratings.senses import evaluate_senses, spaced
from wordkin.ratings.tagged_corpus import Document, read_corpus

POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


def accuracy(files: list[str], measures: list[str]) -> None:
    heading("F1")
    for measure, raw in [(None, False), (None, True), *((each, False) for each in measures)]:
        found = reduce(add, (evaluate_senses(file, measure, raw=raw) for file in files))
        report(f"{measure or 'The default'}, {'raw text' if raw else 'lemmas and tags given'}", 100 * found.f1, "")


def speed(documents: list[Document]) -> None:
    """Both choose a sense for every word that has a content tag."""
    heading("Speed")
    wordnet = nltk_wordnet()
    sentences = [sentence for document in documents for sentence in document.sentences]
    words = sum(tag in POS for sentence in sentences for _, _, tag in sentence)
    texts = [spaced(document)[0] for document in documents]
    lines = [" ".join(word for word, _, _ in sentence) for sentence in sentences]

    def by_nltk() -> None:
        for sentence in sentences:
            context = [word for word, _, _ in sentence]
            for _, lemma, tag in sentence:
                if tag in POS:
                    lesk(context, lemma, synsets=wordnet.synsets(lemma, POS[tag]))

    peer = warm(by_nltk)
    jobs = {
        "From tokens, a call a document": (lambda: [wordkin.disambiguate_tokens(x.sentences) for x in documents], 2),
        "From raw text, a call a document": (lambda: list(map(wordkin.disambiguate, texts)), 1),
        "From raw text, the sentences as a batch": (partial(wordkin.disambiguate, lines), 1),
        "From raw text, a call a sentence": (lambda: list(map(wordkin.disambiguate, lines)), 0),
    }
    for name, (work, least) in jobs.items():
        seconds = warm(work)
        detail = f"{words / seconds:,.0f} words a second; NLTK {words / peer:,.0f}"
        report(name, peer / seconds, "x NLTK", least=least, detail=detail)
    seconds, peak = process([WORDKIN, "disambiguate", lines[0]])
    report("wordkin disambiguate SENTENCE, whole process", seconds, "s", detail=f"{peak:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", metavar="CORPUS", nargs="+")
    parser.add_argument("-m", "--measure", action="append", default=[], help="also give the F1 of this measure")
    args = parser.parse_args()
    accuracy(args.files, args.measure)
    speed([document for file in args.files for document in read_corpus(file)])


if __name__ == "__main__":
    main()

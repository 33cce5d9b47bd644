"""Matching, disambiguation, vectors and added words, on inputs drawn afresh: python -m benchmarks.phrases [SEED]

Every timed call gets new inputs. A time is for one item, so a slow corner stands out from the rows around it.
"""

import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import wordkin
from benchmarks.embeddings import MODEL
from benchmarks.harness import WORDKIN, figure, heading, once, process, report
from tests.workloads import Workloads

Draw = Callable[[int], list[Any]]
Work = Callable[[list[Any]], object]


def inputs(terms: Workloads) -> dict[str, Draw]:
    return {
        "words": lambda count: terms.random.choices(terms.common_nouns + terms.rare_nouns, k=count),
        "phrases": terms.phrases,
        "misspelt phrases": lambda count: list(map(terms.misspelt, terms.phrases(count))),
        "unknown words": terms.made_up,
        "sentences": terms.sentences,
        "repeats": lambda count: terms.random.choices(terms.phrases(20), k=count),
    }


def per_item(name: str, work: Work, draw: Draw, usual: int) -> None:
    """On a tiny batch, the usual one and ten times that."""
    work(draw(usual))
    tiny = min(once(partial(work, draw(3))) for _ in range(10))
    small, large = (once(partial(work, draw(size))) / size for size in (usual, 10 * usual))
    detail = f"of {usual:,}; {figure(1e6 * large)} of {10 * usual:,}; a batch of 3 takes {figure(1e3 * tiny)} ms"
    report(name, 1e6 * small, "us each", detail=detail)


def per_call(name: str, work: Callable[[Any], object], draw: Draw) -> None:
    list(map(work, draw(50)))
    given = draw(100)
    report(f"{name}, a single call", 1e3 * once(lambda: list(map(work, given))) / len(given), "ms")


def calls(lexicon: wordkin.Lexicon, terms: Workloads, usual: int) -> None:
    draws = inputs(terms)
    labels = terms.phrases(100)

    def tagged(sentences: list[str]) -> object:
        return lexicon.disambiguate_tokens([[(word, None) for word in each.split()] for each in sentences])

    jobs: dict[str, tuple[Work, list[str]]] = {
        "match to 100 labels": (lambda items: lexicon.match(items, labels), list(draws)),
        "disambiguate": (lexicon.disambiguate, ["phrases", "unknown words", "sentences", "repeats"]),
        "disambiguate_tokens": (tagged, ["sentences"]),
        "disambiguate_list": (lexicon.disambiguate_list, ["words", "unknown words", "repeats"]),
        "vectors": (lexicon.vectors, ["words", "unknown words"]),
        "vectors of texts": (partial(lexicon.vectors, texts=True), ["phrases", "sentences", "repeats"]),
    }
    for name, (work, kinds) in jobs.items():
        per_call(name, lambda item, work=work: work([item]), draws[kinds[0]])
        for kind in kinds:
            per_item(f"{name}, {kind}", work, draws[kind], usual)
    per_call("explain_match", lambda item: lexicon.explain_match(item, terms.random.choice(labels)), terms.phrases)


def added_words(terms: Workloads, folder: Path) -> None:
    heading("load(add=...), with the first score of a new word")
    for count in 3, 1000, 10_000:
        words = terms.made_up(count)
        rows = map(",".join, zip(words, terms.sample(terms.noun_senses, count), strict=True))
        path = folder / f"added-{count}.csv"
        path.write_text("\n".join(["word,parent", *rows]), encoding="utf-8")
        start = time.perf_counter()
        wordkin.load(add=path).similarity(words[0], "dog")
        seconds = time.perf_counter() - start
        whole = process([WORDKIN, "sim", words[0], "dog", "--add", path])[0]
        report(f"{count:,} words", seconds, "s", most=2, detail=f"wordkin sim --add {whole:.2f} s")


def commands(terms: Workloads, folder: Path) -> None:
    """A command that streams should need little more memory for ten times the rows."""
    heading("Whole commands")
    draws = inputs(terms)
    labels, table, text = folder / "labels.txt", folder / "items.csv", folder / "items.txt"
    labels.write_text("\n".join(terms.phrases(100)), encoding="utf-8")
    for name, arguments, kind, usual in (
        ("match", ["match", table, labels], "phrases", 50_000),
        ("match --explain", ["match", table, labels, "--explain"], "phrases", 500),
        ("match --embedding", ["match", table, labels, "--embedding", MODEL], "unknown words", 2000),
        ("disambiguate, a table", ["disambiguate", table], "sentences", 10_000),
        ("disambiguate, a text", ["disambiguate", text], "sentences", 10_000),
        ("disambiguate --list", ["disambiguate", "--list", table], "words", 1000),
        ("vectors", ["vectors", table, "-o", folder / "out.npy"], "words", 5000),
    ):
        for size in 3, usual, 10 * usual:
            items = draws[kind](size)
            table.write_text("\n".join(["text", *(f'"{each}"' for each in items)]), encoding="utf-8")
            text.write_text("\n".join(items), encoding="utf-8")
            seconds, peak = process([WORDKIN, *arguments])
            report(f"{name}, {size:,} {kind}", seconds, "s", detail=f"{peak:,.0f} MB")


def main(seed: int = 0) -> None:
    terms = Workloads(seed)
    with warnings.catch_warnings(action="ignore", category=wordkin.UnknownTermWarning):
        heading("From WordNet alone")
        calls(wordkin.load(), terms, 2000)
        heading("With MiniLM, which encodes what it has not met")
        calls(wordkin.load(embedding=MODEL), terms, 100)
    with tempfile.TemporaryDirectory() as folder:
        added_words(terms, Path(folder))
        commands(terms, Path(folder))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

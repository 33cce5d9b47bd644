"""Looks for slow corners: every measure, option and interface on awkward inputs. python -m benchmarks.corners [SEED]

Without a seed the inputs are drawn afresh.
"""

import random
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

import wordkin
from benchmarks.engine import NLTK_FIRST_ANSWER, loop
from benchmarks.harness import WORDKIN, figure, heading, process, report, warm
from benchmarks.peers import nltk_rate, wn_rate
from tests.nltk_oracle import nltk_data
from tests.workloads import Workloads
from wordkin.measures import MEASURES
from wordkin.measures.rules import RULES

SHARED_WITH_PEERS = ("path", "wup", "lch", "res", "lin", "jcn")


def row(label: str, cells: list[str]) -> None:
    print(f"{label:14}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def pools(terms: Workloads) -> dict[str, tuple[list[str], str]]:
    """Terms to pair at random, with their part of speech."""
    return {
        "senses": (terms.noun_senses, "n"),
        "common": (terms.common_nouns, "n"),
        "rare": (terms.rare_nouns, "n"),
        "polysemous": (["break", "cut", "run"], "v"),
        "hubs": (terms.hubs, "n"),
        "repeats": (terms.sample(terms.common_nouns, 10), "n"),
        "unknown": (terms.mostly_unknown, "n"),
    }


def against_peers(terms: Workloads) -> None:
    heading("Times faster than NLTK, on 1,000 pairs (target 10; in a loop, 1)")
    row("", [*pools(terms), "1 x 100,000", "100,000 x 1", "loop", "wn, senses"])
    for m in SHARED_WITH_PEERS:
        ratios, theirs = [], {}
        for name, (pool, pos) in pools(terms).items():
            left, right = terms.pairs(pool, 1000)
            few = 3 if name == "polysemous" else 1000 if m in ("res", "lin", "jcn") else 200
            theirs[name] = nltk_rate(m, left[:few], right[:few], pos)
            ratios.append(1000 / warm(partial(wordkin.pairs, left, right, m, pos=pos), 5) / theirs[name])
        many, others = terms.pairs(terms.noun_senses, 100_000)
        for shape in ((others[:1], many), (many, others[:1])):
            ratios.append(100_000 / warm(partial(wordkin.matrix, *shape, m)) / theirs["senses"])
        ratios.append(5000 / warm(partial(loop, many[:5000], others[:5000], m)) / theirs["senses"])
        ratios.append(ratios[0] * theirs["senses"] / wn_rate(m, many[:40], others[:40]))
        row(m, list(map(figure, ratios)))


def every_measure(terms: Workloads) -> None:
    heading("Microseconds a pair, cell, call or query")
    row("", [*pools(terms), "matrix", "1 x 100,000", "loop", "tiny batch", "nearest"])
    many, others = terms.pairs(terms.noun_senses, 100_000)
    square = terms.sample(terms.common_nouns, 300)
    for m in MEASURES:
        times = []
        for name, (pool, pos) in pools(terms).items():
            count = 20 if name == "polysemous" else 2000
            times.append(warm(partial(wordkin.pairs, *terms.pairs(pool, count), m, pos=pos), 2) / count)
        times.append(warm(partial(wordkin.matrix, square, measure=m), 1) / len(square) ** 2)
        times.append(warm(partial(wordkin.matrix, others[:1], many, m), 1) / len(many))
        times.append(warm(partial(loop, many[:1000], others[:1000], m)) / 1000)
        times.append(warm(lambda m=m: [wordkin.pairs(many[:2], others[:2], m) for _ in range(200)]) / 200)
        times.append(warm(partial(wordkin.nearest, square[0], measure=m), 1))
        row(m, [figure(1e6 * seconds) for seconds in times])


def every_option(terms: Workloads) -> None:
    heading("Time with an option over time without: pairs / matrix / loop / nearest (target 5)")
    left, right = terms.pairs(terms.common_nouns, 5000)
    options = [{"senses": rule} for rule in RULES]
    options += [{"ic": "sanchez"}, {"ic": "semcor"}, {"exact": True}, {"pos": "n"}]
    for m, measure in MEASURES.items():
        side = left[: 60 if m in ("lesk", "hso") else 1000]

        def seconds(option: dict, m: str = m, side: list[str] = side) -> list[float]:
            works = [
                lambda: wordkin.pairs(left, right, m, **option),
                lambda: wordkin.matrix(side, measure=m, **option),
                lambda: [wordkin.similarity(a, b, m, **option) for a, b in zip(left[:300], right, strict=False)],
                lambda: wordkin.nearest(left[0], measure=m, among=right[:500] if len(side) < 100 else None, **option),
            ]
            return [warm(work, 2) for work in works]

        default = seconds({})
        tried = options + [{"convention": name} for name in measure.conventions]
        ratios = [[ours / base for ours, base in zip(seconds(option), default, strict=True)] for option in tried]
        worst = max(range(len(tried)), key=lambda index: max(ratios[index]))
        shown = " / ".join(f"{ratio:.1f}" for ratio in ratios[worst])
        report(f"{m}, at worst {tried[worst]}", max(ratios[worst]), "x", most=5, detail=shown)


def two_cores(terms: Workloads) -> None:
    heading("Two threads over one")
    senses, words = terms.pairs(terms.noun_senses, 1_000_000), terms.pairs(terms.common_nouns, 300_000)
    works = {
        "pairs of senses, lin": partial(wordkin.pairs, *senses, "lin"),
        "pairs of words, wup": partial(wordkin.pairs, *words, "wup"),
        "pairs of senses, lesk": partial(wordkin.pairs, *senses, "lesk"),
        "pairs of words, similar": partial(wordkin.pairs, *words, "similar"),
        "matrix, lin": partial(wordkin.matrix, terms.common_nouns, measure="lin"),
        "matrix, similar": partial(wordkin.matrix, terms.common_nouns, measure="similar"),
    }
    for name, work in works.items():
        report(name, warm(partial(work, threads=1)) / warm(partial(work, threads=2)), "x", least=1.7)


def commands(terms: Workloads) -> None:
    heading("wordkin pairs on a file of 1,000 common nouns, whole process")
    left, right = terms.pairs(terms.common_nouns, 1000)
    start = min(process([sys.executable, "-c", NLTK_FIRST_ANSWER], NLTK_DATA=str(nltk_data()))[0] for _ in range(2))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pairs.csv")
        file.write_text("word1,word2\n" + "".join(f"{a},{b}\n" for a, b in zip(left, right, strict=True)))
        for m in MEASURES:
            seconds = min(process([WORDKIN, "pairs", file, "-m", m, "--pos", "n"])[0] for _ in range(3))
            if m in SHARED_WITH_PEERS:
                theirs = start + 1000 / nltk_rate(m, left[:100], right[:100])
                report(m, theirs / seconds, "x NLTK", least=10, detail=f"{seconds:.2f} s against {theirs:.2f} s")
            else:
                report(m, seconds, "s")


def main(seed: int | None = None) -> None:
    seed = random.randrange(10**6) if seed is None else seed
    print(f"seed {seed}")
    terms = Workloads(seed)
    with warnings.catch_warnings(action="ignore", category=wordkin.UnknownTermWarning):
        for part in (against_peers, every_measure, every_option, two_cores, commands):
            part(terms)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

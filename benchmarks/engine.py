"""The headline figures, beside NLTK in the same run: python -m benchmarks.engine [SEED]"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import pandas
import polars

import wordkin
from benchmarks.harness import WORDKIN, figure, heading, once, process, report, warm
from benchmarks.peers import nltk_rate
from tests.nltk_oracle import nltk_data
from tests.workloads import NOUNS, VERBS, Workloads
from wordkin.measures import MEASURES

MILLION = 1_000_000
NLTK_FIRST_ANSWER = (
    "from nltk.corpus import wordnet as w;"
    "print(max(a.wup_similarity(b) for a in w.synsets('dog', 'n') for b in w.synsets('cat', 'n')))"
)


def beside_nltk(work: str, rate: float, theirs: float, target: float) -> None:
    report(work, rate / theirs, "x NLTK", least=target, detail=f"{figure(rate)} against {figure(theirs)} a second")


def loop(left: list[str], right: list[str], measure: str, pos: str | None = None) -> list[float]:
    return [wordkin.similarity(a, b, measure=measure, pos=pos) for a, b in zip(left, right, strict=True)]


def taxonomy_measures(terms: Workloads) -> None:
    heading("Taxonomy measures")
    senses, words = terms.pairs(terms.noun_senses, MILLION), terms.pairs(terms.common_nouns, MILLION)
    on_senses = {m: nltk_rate(m, senses[0][:5000], senses[1][:5000]) for m in ("lin", "wup", "path")}
    on_words = {m: nltk_rate(m, words[0][:n], words[1][:n]) for m, n in (("lin", 5000), ("wup", 500))}
    for m, target in (("lin", 30), ("wup", 500), ("path", 500)):
        rate = MILLION / warm(partial(wordkin.pairs, *senses, m))
        beside_nltk(f"pairs, 1,000,000 noun senses, {m}", rate, on_senses[m], target)
    from_list = warm(partial(wordkin.pairs, *senses, "lin"))
    for name, column in ("pandas", partial(pandas.Series, dtype="string[pyarrow]")), ("Polars", polars.Series):
        from_columns = warm(partial(wordkin.pairs, *map(column, senses), "lin"))
        report(f"  lin from {name} columns, time", from_columns / from_list, "x list", most=1)
    for m, target in (("lin", 100), ("wup", 2000)):
        rate = MILLION / warm(partial(wordkin.pairs, *words, m, pos="n"))
        beside_nltk(f"pairs, 1,000,000 common nouns, {m}", rate, on_words[m], target)
    rows, cols = terms.sample(terms.noun_senses, 10_000), terms.sample(terms.noun_senses, 10_000)
    seconds = {
        m: warm(partial(wordkin.matrix, rows, cols, m)) for m in ("lin", "wup", "li", "wpath", "zhou", "meng", "his")
    }
    for m, target in (("lin", 2000), ("wup", 20_000)):
        beside_nltk(f"matrix, 10,000 x 10,000 noun senses, {m}", 1e8 / seconds[m], on_senses[m], target)
    rate = 25e6 / warm(partial(wordkin.matrix, terms.common_nouns, measure="lin", pos="n"))
    beside_nltk("matrix, 5,000 x 5,000 common nouns, lin", rate, on_words["lin"], 10_000)
    for m, target in (("lin", 10), ("wup", 200)):
        rate = 50_000 / warm(partial(loop, words[0][:50_000], words[1][:50_000], m, "n"))
        beside_nltk(f"similarity in a loop, common nouns, {m}", rate, on_words[m], target)
    queries = terms.sample(terms.noun_senses, 50)
    rate = len(queries) / warm(lambda: [wordkin.nearest(query, measure="lin") for query in queries])
    beside_nltk("nearest, a noun sense, lin", rate, on_senses["lin"] / len(terms.noun_senses), 100)
    wup = warm(partial(wordkin.pairs, *senses, "wup"))
    for m in ("li", "wpath", "zhou", "meng", "his"):
        in_pairs = warm(partial(wordkin.pairs, *senses, m)) / wup
        report(
            f"{m}, time for pairs", in_pairs, "x wup", detail=f"for a matrix {seconds[m] / seconds['wup']:.1f} x wup"
        )
    ids = [f"n{wordkin.senses(name)[0].id[:8]}" for name in terms.sample(terms.noun_senses, 1000)]
    report(
        "matrix, 1,000 x 1,000 ImageNet ids, wup",
        1e3 * warm(partial(wordkin.matrix, ids, measure="wup")),
        "ms",
        most=50,
    )
    for name, keep in (("top 10", {"k": 10}), ("from 0.8", {"threshold": 0.8})):
        seconds_all = once(partial(wordkin.sparse_matrix, terms.noun_senses, measure="lin", **keep))
        report(f"sparse_matrix, 82,115 x 82,115, lin, {name}", seconds_all, "s", most=30)


def other_measures(terms: Workloads) -> None:
    heading("Gloss and graph measures")
    for m, convention, target in (
        ("lesk", None, 0.8),
        ("lesk", "perl", 0.8),
        ("vector", None, 0.25),
        ("vector", "perl", 0.25),
        ("hybrid", None, 0.25),
    ):
        seconds = warm(partial(wordkin.matrix, [f"{noun}#n" for noun in NOUNS], VERBS, m, convention=convention))
        report(f"60 nouns x 25 verbs, {m}{', perl' * bool(convention)}", seconds, "s", most=target)
    senses, words = terms.pairs(terms.noun_senses, 100_000), terms.pairs(terms.common_words, MILLION)
    for m in ("hso", "vector_pairs"):
        report(f"pairs, noun senses, {m}", 100_000 / warm(partial(wordkin.pairs, *senses, m), 1), "/s", least=20_000)
    for m in ("similar", "related"):
        report(
            f"matrix, 5,000 x 5,000 common words, {m}",
            warm(partial(wordkin.matrix, terms.common_words, measure=m)),
            "s",
            most=1,
        )
        report(f"pairs, 1,000,000 common words, {m}", warm(partial(wordkin.pairs, *words, m), 2), "s", most=2)
    queries = terms.sample(terms.common_words, 30)
    for m in ("lin", "wup", "similar", "related"):
        seconds = warm(lambda m=m: [wordkin.nearest(query, measure=m) for query in queries])
        report(f"nearest, a common word, {m}", 1e3 * seconds / len(queries), "ms", most=20)


def whole_processes() -> None:
    heading("Whole processes")

    def best(command: list[str], **environment: str) -> tuple[float, float]:
        return min(process(command, **environment) for _ in range(4))

    theirs = best([sys.executable, "-c", NLTK_FIRST_ANSWER], NLTK_DATA=str(nltk_data()))
    seconds, peak = best([WORDKIN, "sim", "dog", "cat", "-m", "wup"])
    report(
        "wordkin sim dog cat -m wup",
        theirs[0] / seconds,
        "x NLTK",
        least=15,
        detail=f"{seconds:.3f} s against {theirs[0]:.2f} s",
    )
    report("  its peak memory", peak, "MB", most=150, detail=f"NLTK {theirs[1]:.0f} MB")
    report("wordkin sim car road", best([WORDKIN, "sim", "car", "road"])[0], "s", most=0.4)
    report("python -c 'import wordkin'", best([sys.executable, "-c", "import wordkin"])[0], "s", most=0.15)
    for m in ("wup", "lin", *(name for name, each in MEASURES.items() if each.needs_glosses), "hso"):
        with tempfile.TemporaryDirectory() as empty:
            seconds, peak = process([WORDKIN, "sim", "dog", "cat", "-m", m], WORDKIN_CACHE=empty)
            size = sum(path.stat().st_size for path in Path(empty).rglob("*")) / 1e6
        target = 10 if m in ("wup", "lin") else 30
        report(
            f"first answer on an empty cache, {m}",
            seconds,
            "s",
            most=target,
            detail=f"peak {peak:,.0f} MB, {size:.0f} MB on disk",
        )


def main(seed: int = 0) -> None:
    terms = Workloads(seed)
    taxonomy_measures(terms)
    other_measures(terms)
    whole_processes()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

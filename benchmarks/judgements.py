"""`evaluate` on every kind of file, and --disambiguate, tiny and large: python -m benchmarks.judgements"""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import wordkin
from benchmarks.harness import WORDKIN, heading, process, report, warm
from wordkin.ratings import evaluate, evaluate_senses
from wordkin.tables import write_table

_RATERS = 10


def write_files(folder: Path, rows: int) -> None:
    """Of random words, glosses and answers."""
    network = wordkin.load().network
    random = np.random.default_rng(0)
    common = [network.words[sense] for sense in np.flatnonzero(network.count > 2)]
    vocabulary = sorted(set(filter(str.isalpha, common)))
    words = random.choice(vocabulary, (3, rows)).tolist()
    glosses = [[network.glosses[n] for n in each] for each in random.integers(len(network), size=(2, rows // 10 + 3))]
    ratings = random.random((_RATERS, rows))
    raters = [f"rater{n}" for n in range(_RATERS)]
    write_table(folder / "raters.csv", ["word1", "word2", *raters], [*words[:2], *ratings])
    write_table(folder / "triplets.csv", ["word1", "word2", "word3", "odd"], [*words, np.arange(rows) % 3])
    write_table(folder / "sentences.csv", ["text1", "text2", "rating"], [*glosses, ratings[0, : len(glosses[0])]])
    (folder / "list.txt").write_text("\n".join(words[0][:2000]))
    tagged = "".join(f'<instance id="{n}" lemma="{word}">{word}</instance>' for n, word in enumerate(words[0]))
    (folder / "corpus.data.xml").write_text(f"<corpus><text><sentence>{tagged}</sentence></text></corpus>")
    keys = (f"{n} {wordkin.senses(word)[0].key}" for n, word in enumerate(words[0]))
    (folder / "corpus.gold.key.txt").write_text("\n".join(keys))


def run(folder: Path, rows: int) -> None:
    heading(f"{rows:,} rows or tagged words, {rows // 10 + 3:,} pairs of sentences, a list of {min(rows, 2000):,}")
    write_files(folder, rows)
    for name in "raters.csv", "triplets.csv", "sentences.csv", "corpus.data.xml":
        seconds = warm(partial(evaluate_senses if name.endswith("xml") else evaluate, folder / name), 1)
        whole = process([WORDKIN, "evaluate", folder / name])[0]
        report(f"wordkin evaluate {name}, whole process", whole, "s", detail=f"{seconds:.3f} s in Python")
    for command, name in ("pairs", "raters.csv"), ("matrix", "list.txt"):
        line = [WORDKIN, command, folder / name, "-o", folder / ("out.csv" if command == "pairs" else "out.npy")]
        detail = f"{process(line)[0]:.2f} s without"
        report(f"wordkin {command} --disambiguate", process([*line, "--disambiguate"])[0], "s", detail=detail)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for rows in 10, 20_000:
            run(Path(folder), rows)


if __name__ == "__main__":
    main()

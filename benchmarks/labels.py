"""`match` beside a sentence model, and `disambiguate_list`: python -m benchmarks.labels LABELS_FOLDER

The folder holds protoqa.csv (question, answer, label), products.csv (item, label), and imagenet.csv, things.csv and
coco.csv (label, sense).
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas

import wordkin
from benchmarks.embeddings import MODEL
from benchmarks.harness import heading, once, report
from tests.workloads import Workloads
from wordkin.embeddings.onnx import OnnxModel, fetch

Labeller = Callable[[list[str], list[str]], list[object]]


def by_match(lexicon: wordkin.Lexicon, items: list[str], labels: list[str]) -> list[object]:
    return [each[0][0] if each else None for each in lexicon.match(items, labels)]


def by_model(model: OnnxModel, items: list[str], labels: list[str]) -> list[object]:
    vectors = model.encode(items + labels)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return [labels[best] for best in (vectors[: len(items)] @ vectors[len(items) :].T).argmax(axis=1)]


def share_right(labeller: Labeller, groups: list[pandas.DataFrame]) -> float:
    """Each group has its own labels. Items that equal their label are left out."""
    right = []
    for group in groups:
        asked = group[group["item"] != group["label"]]
        right += list(asked["label"] == labeller(list(asked["item"]), list(group["label"].unique())))
    return float(np.mean(right))


def accuracy(folder: Path, model: OnnxModel) -> None:
    def read(name: str) -> pandas.DataFrame:
        return pandas.read_csv(folder / f"{name}.csv", dtype=str, keep_default_na=False)

    heading("Items that get the right label")
    questions = [each for _, each in read("protoqa").rename(columns={"answer": "item"}).groupby("question")]
    for method, labeller, targets in (
        ("match", partial(by_match, wordkin.load()), (0.66, 0.35)),
        ("match with MiniLM", partial(by_match, wordkin.load(embedding=MODEL)), (0.69, 0.4)),
        ("MiniLM alone", partial(by_model, model), (0, 0)),
    ):
        report(f"ProtoQA, {method}", share_right(labeller, questions), "", least=targets[0])
        report(f"Products, {method}", share_right(labeller, [read("products")]), "", least=targets[1])
    heading("Labels that get the right sense")
    for name in "imagenet", "things", "coco":
        table = read(name)
        meant = [wordkin.senses(sense)[0].id for sense in table["sense"]]
        for method, lexicon in ("", wordkin.load()), (" with MiniLM", wordkin.load(embedding=MODEL)):
            chosen = [each and each.sense.id for each in lexicon.disambiguate_list(table["label"])]
            report(f"{name}, disambiguate_list{method}", np.mean(np.array(chosen) == meant), "")


def speed(model: OnnxModel, terms: Workloads) -> None:
    """Each call gets new items and labels, so it finds nothing that an earlier one prepared."""
    heading("5,000 x 5,000 phrases of two to four words, whole call")

    def fresh(labeller: Labeller, size: int = 5000) -> float:
        return once(partial(labeller, terms.phrases(size), terms.phrases(size)))

    ours, theirs = partial(by_match, wordkin.load()), partial(by_model, model)
    fresh(ours), fresh(theirs, 100)  # which loads the kernels and the model
    seconds, peer = (min(fresh(each) for _ in range(3)) for each in (ours, theirs))
    report("match", seconds, "s", most=1)
    report("  beside encoding and comparing them", peer / seconds, "x MiniLM", least=5, detail=f"{peer:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="LABELS_FOLDER", type=Path)
    folder = parser.parse_args().folder
    model = OnnxModel(fetch(MODEL), MODEL)
    accuracy(folder, model)
    speed(model, Workloads(0))


if __name__ == "__main__":
    main()

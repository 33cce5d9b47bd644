"""Refit the weights of disambiguation: python scripts/fit_senses.py DATA [--write] [MODEL ...]

DATA has the folders wsd/fit/ and labels/. WordNet's sense counts come from SemCor, so the models of text are fitted
on a copy of WordNet from whose counts, sense order and vectors the tags of the SemCor sample have been taken out.
"""

import argparse
import copy
import csv
import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq, minimize

import wordkin
from wordkin.embeddings.embedding import open_embedding
from wordkin.measures.blended.blend import Blend
from wordkin.network.arrays import Network, identify, number_senses
from wordkin.network.lookup.finder import Finder
from wordkin.ratings.senses import spaced
from wordkin.ratings.tagged_corpus import Document, read_corpus
from wordkin.runtime import ragged
from wordkin.runtime.files import replacing
from wordkin.sentences.disambiguation.heard import around_labels, around_words, heard_features
from wordkin.sentences.disambiguation.lists import ROUNDS, Listed, read_labels
from wordkin.sentences.disambiguation.model import WEIGHTS_FILE, Features, chances
from wordkin.sentences.disambiguation.model import weights as stored_weights
from wordkin.sentences.disambiguation.passages import Passages, Written
from wordkin.sentences.disambiguation.running import Running
from wordkin.sentences.disambiguation.tagged import Tagged
from wordkin.sentences.disambiguation.usage import Usage
from wordkin.sentences.disambiguation.windows import WINDOWS
from wordkin.text.stopwords import STOPWORDS

# What a word of each corpus weighs. The small ones stand for text that SemCor's counts fit less well.
CORPORA = {"semcor": 1.0, "semeval2007": 3.0, "42D": 2.0}
EMBEDDING = "Xenova/all-MiniLM-L6-v2"
LISTS = {"imagenet": 1.0, "things": 1.0, "coco": 3.0}
MEASURES = ("jcn", "lesk", "hybrid")
PENALTY = 1.0


class Sample(NamedTuple):
    """Choices whose answers are known."""

    names: list[str]
    features: np.ndarray  # candidates x names
    word: np.ndarray
    right: np.ndarray

    @classmethod
    def of(cls, features: Features, word: np.ndarray, right: np.ndarray) -> "Sample":
        kept = np.bincount(word, right)[word] > 0
        table = np.column_stack(list(features.values())).astype(float)
        return cls(list(features), table[kept], np.cumsum(ragged.heads(word[kept])) - 1, right[kept])

    @classmethod
    def joined(cls, parts: list["Sample"]) -> "Sample":
        word = np.cumsum(np.concatenate([ragged.heads(part.word) for part in parts])) - 1
        features = np.vstack([part.features for part in parts])
        return cls(parts[0].names, features, word, np.concatenate([part.right for part in parts]))

    def summary(self, weights: np.ndarray) -> str:
        chance = chances(self.word, self.features @ weights)
        best = ragged.best_of(self.word, chance)
        loss = -np.log(np.bincount(self.word, chance * self.right)).mean()
        return (
            f"{len(best):6,} right {self.right[best].mean():.4f} confidence {chance[best].mean():.3f} loss {loss:.4f}"
        )


def fit(samples: list[tuple[Sample, float]]) -> np.ndarray:
    """Maximum likelihood, with a small penalty on the standardised weights."""
    whole = Sample.joined([sample for sample, _ in samples])
    worth = np.concatenate([np.full(sample.word[-1] + 1, weight) for sample, weight in samples])
    means = np.add.reduceat(whole.features, np.flatnonzero(ragged.heads(whole.word))) / np.bincount(whole.word)[:, None]
    table = whole.features - means[whole.word]
    spread = table.std(axis=0) + 1e-9
    table /= spread

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chance = chances(whole.word, table @ weights)
        right = np.bincount(whole.word, chance * whole.right) + 1e-300
        slope = worth[whole.word] * chance * (1 - whole.right / right[whole.word])
        return PENALTY * weights @ weights - worth @ np.log(right), 2 * PENALTY * weights + slope @ table

    return minimize(loss, np.zeros(len(spread)), jac=True, method="L-BFGS-B", options={"ftol": 1e-8}).x / spread


def temper(samples: dict[str, tuple[Sample, float]], weights: np.ndarray) -> float:
    """The factor that calibrates confidence on text from outside SemCor, where WordNet's counts do worse."""
    outside = Sample.joined([sample for name, (sample, _) in samples.items() if name.startswith("semeval2007")])
    scores = outside.features @ weights
    best = ragged.best_of(outside.word, scores)
    return brentq(lambda factor: (chances(outside.word, factor * scores) - outside.right)[best].mean(), 0.3, 3)


def without_tags(network: Network, documents: list[Document]) -> Network:
    keys = [senses[0] for document in documents for senses in document.answers.values()]
    held = copy.copy(network)
    held.fingerprint += " without the sample's tags"
    held._derived = {}
    held.base = held
    tags = np.bincount(Finder(network).find(keys)[0].senses()[1], minlength=len(network.count))
    held.count = (network.count - tags).clip(0).astype(np.int32)
    # A sense that only these tags put ahead goes back among the uncounted ones, at a random place.
    word = identify(map(str.lower, network.words.tolist()), {})
    pos = network.pos[network.synset]
    anywhere = np.random.default_rng(0).random(len(word)) * (np.bincount(4 * word + pos)[4 * word + pos] + 1)
    place = np.where((held.count == 0) & (network.count > 0), anywhere, network.number)
    held.number = number_senses(word, pos, place - 1000.0 * held.count, network.synset)
    return held


class Corpora:
    def __init__(self, folder: Path) -> None:
        self.documents = {name: read_corpus(folder / f"{name}.data.xml") for name in CORPORA}
        network = without_tags(wordkin.load().network, self.documents["semcor"])
        self.lexicon = wordkin.Lexicon(lambda: network, {}, (wordkin.load, ()))
        self.finder = Finder(network)
        self.usage = Usage(network, None)

    @cached_property
    def blend(self) -> Blend:
        return Blend(self.finder.network, open_embedding(EMBEDDING))

    def raw(self, document: Document) -> tuple[Written, dict[tuple[int, int], list[str]], set[tuple[int, int]]]:
        """The words joined by spaces; the answers by their spans; and the spans of all the tokens."""
        text, spans = spaced(document)
        answers = {spans[place]: senses for place, senses in document.answers.items()}
        return Written([text], self.finder, self.usage, None), answers, set(spans)

    def compounds(self, document: Document) -> Sample:
        written, answers, tokens = self.raw(document)
        found = written.compounds
        spans = list(
            zip(written.spans.start[found.first].tolist(), written.spans.end[found.last - 1].tolist(), strict=True)
        )
        tagged_starts, tagged_ends = map(set, zip(*answers, strict=True))
        whole = [span in answers for span in spans]
        apart = [span not in tokens and (span[0] in tagged_starts or span[1] in tagged_ends) for span in spans]
        features = {name: np.outer(values, [1, 0]).ravel() for name, values in written.compound_features().items()}
        return Sample.of(features, np.arange(len(spans)).repeat(2), np.column_stack([whole, apart]).ravel())

    def readings(self, document: Document) -> Iterator[tuple[str, Passages, list[list[str]]]]:
        """A document in each of the four ways in which text may come, with the answers for its content words."""
        tagged = Tagged(document.sentences).passages(self.finder, self.usage, None)
        written, answers, _ = self.raw(document)
        raw, spans = written.passages(function_words=True)
        ways = {
            "tagged": (tagged, [document.answers.get(token, []) for token in tagged.token.tolist()]),
            "raw": (
                raw,
                [answers.get(span, []) for span in zip(*(x[raw.token].tolist() for x in spans[:2]), strict=True)],
            ),
        }
        for way, (passages, senses) in ways.items():
            yield way, passages, senses
            yield f"{way} sentences", passages._replace(text=passages.sentence), senses

    def sample(self, features: Features, running: Running, answers: list[list[str]]) -> Sample:
        word, sense = running.candidates.word, running.candidates.sense
        keys = self.finder.network.keys
        right = [keys[each] in answers[k] for k, each in zip(word.tolist(), sense.tolist(), strict=True)]
        return Sample.of(features, word, np.array(right))

    def samples(self, model: str, document: Document) -> Iterator[tuple[str, Sample]]:
        if model == "compound":
            yield "", self.compounds(document)
            return
        for way, passages, answers in self.readings(document):
            running = Running(self.usage, passages)
            if model == "text":
                heard = [running.windows({each: 8.0 * (each == name) for each in WINDOWS}) for name in WINDOWS]
                topical = {name: each.topical / 8 for name, each in zip(WINDOWS, heard, strict=True)}
                yield way, self.sample(running.features | heard[0].features | topical, running, answers)
            elif model == "text with an embedding":
                if way.startswith("tagged"):
                    features = heard_features(self.blend, running.by_topics(), around_words(self.blend, passages))
                    yield way, self.sample(features, running, answers)
            elif "sentences" not in way:
                for measure in MEASURES:
                    votes = running.votes(self.lexicon._plan(measure, {}))
                    yield f"{way} {measure}", self.sample(running.features | {"votes": votes.total}, running, answers)


def text_samples(corpora: Corpora, model: str) -> dict[str, tuple[Sample, float]]:
    found: dict[tuple[str, str], list[Sample]] = {}
    for name, documents in corpora.documents.items():
        for document in documents[:: 3 if model.startswith("text ") and name == "semcor" else 1]:
            for way, sample in corpora.samples(model, document):
                found.setdefault((name, way), []).append(sample)
    return {f"{name} {way}": (Sample.joined(parts), CORPORA[name]) for (name, way), parts in found.items()}


class Lists:
    """The published lists, short ones drawn from them, and the nouns or verbs of a few sentences of SemCor."""

    def __init__(self, folder: Path, corpora: Corpora) -> None:
        self.corpora = corpora
        random = np.random.default_rng(0)
        self.groups: dict[str, tuple[list[tuple[Listed, np.ndarray]], float]] = {}
        for name, worth in LISTS.items():
            with (folder / f"{name}.csv").open(encoding="utf-8") as file:
                rows = [(row["label"], row["sense"]) for row in csv.DictReader(file)]
            drawn = [[rows[k] for k in random.choice(len(rows), size, replace=False)] for size in [8] * 12 + [40] * 8]
            self.groups[name] = [self.listed(rows, "n")], worth
            self.groups[f"{name}, short"] = [self.listed(each, "n") for each in drawn], 0.5
        self.groups["semcor"] = [each for text in corpora.documents["semcor"] for each in self.of_text(text)], 0.15

    def of_text(self, document: Document) -> Iterator[tuple[Listed, np.ndarray]]:
        tokens = [token for sentence in document.sentences for token in sentence]
        for tag, pos, first, last in ("NOUN", "n", 0, 60), ("NOUN", "n", 200, 700), ("VERB", "v", 0, 300):
            tagged = ((tokens[place], senses[0]) for place, senses in document.answers.items() if first <= place < last)
            rows = {lemma: sense for (_, lemma, found), sense in tagged if found == tag and lemma not in STOPWORDS}
            yield self.listed(list(rows.items()), pos)

    def listed(self, rows: list[tuple[str, str]], pos: str) -> tuple[Listed, np.ndarray]:
        """And which of its candidates are right."""
        network = wordkin.load().network  # senses are named by the order that they have there
        labels = read_labels([label for label, _ in rows], Finder(self.corpora.finder.network, pos=pos))
        answers = network.synset[Finder(network).find([sense for _, sense in rows])[0].senses()[1]]
        right = network.synset[labels.candidates.sense] == answers[labels.example][labels.candidates.word]
        return Listed(self.corpora.usage, labels), right

    def fitted(self, model: str, without: str | None = None) -> tuple[np.ndarray, dict[str, tuple[Sample, float]]]:
        """Each round's features follow from the scores of the round before, and so from its weights."""
        scores = {each: each.first_guess() for lists, _ in self.groups.values() for each, _ in lists}
        for _ in range(ROUNDS if model == "list" else 1):
            found = {each: self.evidence(model, each, scores[each]) for each in scores}
            samples = {
                name: (
                    Sample.joined([Sample.of(x, y.candidates.word, right) for y, right in lists for x in found[y]]),
                    worth,
                )
                for name, (lists, worth) in self.groups.items()
            }
            weights = fit([each for name, each in samples.items() if name.partition(",")[0] != without])
            scores = {each: np.column_stack(list(found[each][0].values())) @ weights for each in scores}
        return weights, samples

    def evidence(self, model: str, listed: Listed, scores: np.ndarray) -> list[Features]:
        if model == "list with an embedding":
            blend = self.corpora.blend
            labels = [blend.network.words[each] for each in listed.candidates.sense[listed.candidates.starts[:-1]]]
            return [heard_features(blend, listed.by_topics(), around_labels(blend, labels))]
        if model == "list by measure":
            return [
                listed.features | {"votes": listed.votes(self.corpora.lexicon._plan(measure, {})).total}
                for measure in MEASURES
            ]
        return [listed.features | listed.company(scores)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("models", nargs="*", default=list(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))))
    parser.add_argument("--write", action="store_true", help=f"replace them in {WEIGHTS_FILE.name}")
    arguments = parser.parse_args()
    corpora = Corpora(arguments.data / "wsd" / "fit")
    for model in arguments.models:
        if model.startswith("list"):
            lists = Lists(arguments.data / "labels", corpora)
            weights, samples = lists.fitted(model)
        else:
            samples = text_samples(corpora, model)
            weights = fit(list(samples.values()))
            weights *= 1 if model == "compound" else temper(samples, weights)
        named = dict(zip(next(iter(samples.values()))[0].names, weights.round(2).tolist(), strict=True))
        print(model, json.dumps(named))
        for name, (sample, _) in samples.items():
            print(f"  {name:30} {sample.summary(weights)}")
        for name in LISTS if model == "list" else ():
            others, samples = lists.fitted(model, without=name)
            print(f"  {name + ', fitted without it':30} {samples[name][0].summary(others)}")
        if arguments.write:
            stored = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")) | {model: named}
            with replacing(WEIGHTS_FILE) as scratch:
                scratch.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")
            stored_weights.cache_clear()


if __name__ == "__main__":
    main()

"""Refit the tagger that disambiguation uses on raw English: python scripts/fit_tagger.py DATA [--write]

DATA is as for fit_senses.py, which must be run first: the parts of speech are fitted to what its model gets wrong.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fit_senses import Corpora
from scipy.optimize import minimize
from scipy.special import log_softmax

from wordkin.ratings.senses import spaced
from wordkin.ratings.tagged_corpus import Document
from wordkin.runtime.files import replacing
from wordkin.sentences.disambiguation import tagger
from wordkin.sentences.disambiguation.model import chances
from wordkin.sentences.disambiguation.running import Running
from wordkin.text.stopwords import FUNCTION_WORDS

TAGS = {"NOUN": 0, "VERB": 1, "ADJ": 2, "ADV": 3}
FEWEST_USES = 25  # of a token that is not a function word and gets rows of its own
PENALTY = 1.0
NO_SENSE = tagger.COLUMNS  # one more column, which stays 0


class Cases(NamedTuple):
    rows: np.ndarray  # cases x offsets
    start: np.ndarray  # cases x (columns + 1): the log odds before the tagger, or -inf for what cannot be
    right: np.ndarray  # a column
    held_out: np.ndarray


def cases_of(
    corpora: Corpora, document: Document, names: dict[str, int], all_tagged: bool, held_out: bool
) -> list[Cases]:
    written, answers, _ = corpora.raw(document)
    passages, spans = written.passages(function_words=True)
    tags = (TAGS.get(tag or "", -1) for sentence in document.sentences for _, _, tag in sentence)
    tag_of = dict(zip(spaced(document)[1], tags, strict=True))
    places = list(zip(spans.start.tolist(), spans.end.tolist(), strict=True))

    def cases(chosen: np.ndarray, start: np.ndarray, right: np.ndarray) -> Cases:
        kept = np.array([places[each] in tag_of for each in chosen]) & (right >= 0)
        kept &= np.isfinite(start[np.arange(len(right)), right])
        rows = tagger.rows_around(passages.spellings, passages.tokens, chosen, names)
        return Cases(rows[kept], start[kept], right[kept], np.full(kept.sum(), held_out))

    running = Running(corpora.usage, passages)
    word, sense = running.candidates.word, running.candidates.sense
    network = corpora.finder.network
    by_pos = np.zeros((len(passages.token), NO_SENSE + 1))
    chance = chances(word, running.by_topics().scores - running.mending)
    np.add.at(by_pos, (word, network.pos[network.synset[sense]]), chance)
    with np.errstate(divide="ignore"):
        found = [cases(passages.token, np.log(by_pos), np.array([tag_of.get(places[x], -1) for x in passages.token]))]
    if all_tagged:
        doubtful = np.flatnonzero((written.is_function & passages.forms.terms.known)[passages.form])
        column = tagger.sense_column(passages.tokens, doubtful)
        start = np.full((len(doubtful), NO_SENSE + 1), -np.inf)
        start[:, NO_SENSE] = start[np.arange(len(doubtful)), column] = 0
        found.append(cases(doubtful, start, np.where([places[each] in answers for each in doubtful], column, NO_SENSE)))
    return found


def log_chances(table: np.ndarray, cases: Cases) -> np.ndarray:
    return log_softmax(cases.start + np.pad(table[cases.rows].sum(axis=1), ((0, 0), (0, 1))), axis=1)


def fit(cases: Cases, rows: int) -> np.ndarray:
    each = np.arange(len(cases.right))

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_chances(flat.reshape(rows, -1), cases)
        slope = np.exp(logs)
        slope[each, cases.right] -= 1
        sums = [np.bincount(cases.rows.ravel(), x.repeat(cases.rows.shape[1]), rows) for x in slope.T[:NO_SENSE]]
        return PENALTY * flat @ flat - logs[each, cases.right].sum(), 2 * PENALTY * flat + np.ravel(sums, "F")

    start = np.zeros(rows * tagger.COLUMNS)
    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x.reshape(rows, -1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--write", action="store_true", help=f"replace {tagger.TAGGER_FILE.name}")
    arguments = parser.parse_args()
    corpora = Corpora(arguments.data / "wsd" / "fit")
    documents = [(name, each) for name, found in corpora.documents.items() for each in found]
    uses = Counter(word.lower() for _, each in documents for sentence in each.sentences for word, _, _ in sentence)
    common = {word for word, count in uses.items() if count >= FEWEST_USES and " " not in word and not word.isdigit()}
    names = {name: row for row, name in enumerate([*tagger.CLASSES, *sorted(common | FUNCTION_WORDS)])}
    parts = (cases_of(corpora, each, names, name == "semcor", k % 4 == 0) for k, (name, each) in enumerate(documents))
    cases = Cases(*map(np.concatenate, zip(*(each for part in parts for each in part), strict=True)))
    rows = len(names) * len(tagger.OFFSETS)

    table = fit(Cases(*(column[~cases.held_out] for column in cases)), rows)
    is_pos = cases.right < 4
    for job, kept in ("parts of speech", is_pos), ("function words", ~is_pos):
        before, after = (
            (log_chances(x, cases).argmax(axis=1) == cases.right)[kept & cases.held_out] for x in (0 * table, table)
        )
        print(f"{job}, on a quarter of the documents held out: {before.mean():.3f} without, {after.mean():.3f} with")
    if arguments.write:
        numbers = np.rint(fit(cases, rows) / tagger.UNIT).astype(int).reshape(len(names), -1)
        with replacing(tagger.TAGGER_FILE) as scratch:
            lines = {name: " ".join(map(str, row)) for name, row in zip(names, numbers.tolist(), strict=True)}
            scratch.write_text(json.dumps(lines, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

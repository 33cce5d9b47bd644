"""convention="perl" against scores that WordNet::Similarity 2.05 gave on WordNet 3.0.

`perl_scores.tsv` is every fifth row of the reference's `senses.tsv`, to nine digits.
"""

import csv
from pathlib import Path

import numpy as np
import pytest

import wordkin
from wordkin.network.counts import read_counts, semcor_frequencies
from wordkin.ratings import evaluate

FIXTURE = Path(__file__).with_name("perl_scores.tsv")


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def column(rows, name):
    return np.array([np.nan if row[name] in ("", "-1000000") else float(row[name]) for row in rows])


@pytest.fixture(params=["fixture", "senses.tsv", "words.tsv"])
def reference(request):
    in_tree = request.param == "fixture"
    rows = rows_of(FIXTURE if in_tree else request.getfixturevalue("shared") / "reference" / request.param)
    if "sense1" in rows[0]:
        return rows, [[row[side] for row in rows] for side in ("sense1", "sense2")]
    return rows, [[row[side] + "#n" * (row["pos"] == "n") for row in rows] for side in ("word1", "word2")]


def share_equal(ours, theirs):
    return np.isclose(ours, theirs, rtol=1e-6, atol=0, equal_nan=True).mean()


@pytest.mark.parametrize(
    ("measure", "name", "share"),
    [(m, m, 1) for m in ("path", "lch", "lin", "jcn", "hso")]
    + [("res", "res", 0.99), ("wup", "wup", 0.99), ("lesk", "lesk_sorted", 1)],
)
def test_equal(reference, measure, name, share):
    rows, terms = reference
    assert share_equal(wordkin.pairs(*terms, measure, convention="perl"), column(rows, name)) >= share


@pytest.mark.slow
@pytest.mark.parametrize("measure", ["vector", "vector_pairs"])
def test_vectors(shared, reference, measure):
    rows, terms = reference
    ours = wordkin.pairs(*terms, measure, convention="perl", stopwords=shared / "reference" / "stoplist.txt")
    assert np.corrcoef(ours, column(rows, measure))[0, 1] >= 0.995
    assert np.abs(ours - column(rows, measure)).mean() < 0.01


@pytest.mark.slow
@pytest.mark.parametrize("measure", ["vector", "vector_pairs"])
def test_vectors_with_our_stand_in_for_the_stop_list(measure):
    rows = rows_of(FIXTURE)
    ours = wordkin.pairs(*([row[side] for row in rows] for side in ("sense1", "sense2")), measure, convention="perl")
    assert np.corrcoef(ours, column(rows, measure))[0, 1] >= 0.98


@pytest.mark.slow
def test_lesk_with_a_stop_list(shared):
    rows = rows_of(shared / "reference" / "senses.tsv")
    terms = [[row[side] for row in rows] for side in ("sense1", "sense2")]
    ours = wordkin.pairs(*terms, "lesk", convention="perl", stopwords=shared / "reference" / "stoplist.txt")
    assert share_equal(ours, column(rows, "lesk_stop")) >= 0.99


@pytest.mark.parametrize(
    ("measure", "name"), [(m, m) for m in ("lch", "res", "lin", "jcn")] + [("lesk", "lesk_sorted")]
)
def test_nouns_by_verbs(shared, measure, name):
    rows = rows_of(shared / "reference" / "nouns_x_verbs.tsv")
    nouns, verbs = [f"{row['noun']}#n" for row in rows[::25]], [row["verb"] for row in rows[:25]]
    assert share_equal(wordkin.matrix(nouns, verbs, measure, convention="perl").ravel(), column(rows, name)) == 1


@pytest.mark.parametrize(
    ("measure", "expected"),
    [("path", 0.5), ("wup", 0.9565217391304348), ("lch", 2.995732273553991), ("res", 7.140787035360304),
     ("lin", 0.8276818213211407), ("jcn", 0.3533884661459109), ("lesk", 180)],
)  # fmt: skip
def test_journey_and_voyage(measure, expected):
    assert wordkin.similarity("journey", "voyage", measure, pos="n", convention="perl") == pytest.approx(expected)


def test_semcor_counts_are_the_published_ones(shared):
    network = wordkin.load().network
    published = read_counts(network, shared / "data" / "wordnets" / "ic-semcor.dat")
    np.testing.assert_array_equal(semcor_frequencies(network)[network.pos < 2], published[network.pos < 2])


def test_exact_spelling_comes_first():
    assert {sense.form for sense in wordkin.senses("teeth", convention="perl")} == {"teeth"}
    assert {sense.form for sense in wordkin.senses("axes", convention="perl", pos="n")} == {"ax"}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::wordkin.UnknownTermWarning")
@pytest.mark.parametrize("measure", ["lesk", "vector"])
@pytest.mark.parametrize(
    "name", ["EN-MTurk-287.txt", "MEN_dataset_lemma_form.dev", "SimVerb-500-dev.txt", "semeval17.csv"]
)
def test_defaults_agree_with_people_better(shared, name, measure):
    ratings = shared / "data" / "ratings" / "fit" / name
    stopwords = shared / "reference" / "stoplist.txt" if measure == "vector" else None
    ours = evaluate(ratings, measure, resamples=100)[measure]
    theirs = evaluate(ratings, measure, resamples=100, convention="perl", stopwords=stopwords)[measure]
    assert ours.spearman > theirs.spearman

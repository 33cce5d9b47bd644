import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

import wordkin
from tests.sentences.oracle import tfidf_cosine
from wordkin import WordkinError, WordkinWarning, explain_text, text_similarity
from wordkin.measures import MEASURES
from wordkin.ratings import read_ratings
from wordkin.sentences import alignment
from wordkin.sentences.words import MOST_CHARACTERS, MOST_WORDS

PIECES = (
    "hot dog dogs ran run away the not don't New York Zorblax 3 1,000 two protest protester . , - é :-) quickly"
    " animal animel C++ $"
)
SENTENCES = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=12).map(" ".join)
TEXTS = SENTENCES | st.text(min_size=1).filter(str.strip)


def matches(a, b, lexicon=wordkin, **options):
    return {each.word: (each.match, each.reason) for each in lexicon.explain_text(a, b, **options).left}


@given(TEXTS, TEXTS)
def test_symmetric_bounded_and_one_for_itself(a, b):
    score = text_similarity(a, b)
    assert 0 <= score <= 1
    assert (text_similarity(b, a), text_similarity(a, a)) == (score, 1)


@given(st.lists(st.tuples(SENTENCES, SENTENCES), min_size=1, max_size=5))
def test_a_score_does_not_depend_on_the_batch(pairs):
    assert text_similarity(*zip(*pairs, strict=True)).tolist() == [text_similarity(a, b) for a, b in pairs]


@given(TEXTS, TEXTS)
def test_the_explanation_adds_up_to_the_score(a, b):
    why = explain_text(a, b)
    total = sum(each.weight for each in why.left + why.right)
    matched = sum(each.weight * each.credit for each in why.left + why.right)
    expected = matched / (total + 3 * (1 - matched / total)) * (0.75 if why.numbers_differ else 1)
    assert why.score == text_similarity(a, b) == pytest.approx(expected)
    assert json.loads(json.dumps(why.to_dict()))["left"][0]["word"] == why.left[0].word
    assert f"{why.score:.4f}" in str(why)


@pytest.mark.parametrize("measure", MEASURES)
def test_every_measure(measure):
    a, near, far = "The boy bought a car", "A lad purchased an automobile", "Snow covers mountains"
    same, close, distant, back = text_similarity([a, a, a, near], [a, near, far, a], measure)
    assert same == 1 >= close > distant >= 0
    assert close == back


def test_by_hand():
    # Four unknown names of weight 1, two of them matched: 2 / (4 + 3/2).
    assert text_similarity("Zorblax Quuxon", "zorblax Frobnitz") == pytest.approx(2 / 5.5)
    assert text_similarity("Zorblax Quuxon Quuxon", "zorblax Frobnitz") == pytest.approx(2 / 5.5)
    assert text_similarity("Zorblax 3", "zorblax 4") == pytest.approx(0.75 * 2 / 5.5)
    assert text_similarity("Zorblax 3", "zorblax Frobnitz") == pytest.approx(2 / 5.5)
    assert "a number that the other lacks" in str(explain_text("Zorblax 3", "zorblax 4"))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("I like C++", "I like C#"),
        ("I like C++", "I like C"),
        ("x > 5", "x < 5"),
        ("x != 5", "x = 5"),
        ("6 * 3", "6 / 3"),
        ("$5", "5%"),
        ("$5", "£5"),
    ],
)
def test_signs_count(a, b):
    assert 0 < text_similarity(a, b) < 0.9
    assert text_similarity(a, f"({a})!") == 1


def test_kinds_and_misspellings():
    assert matches("a poodle", "the animal")["poodle"] == ("animal", "kind")
    assert matches("the animal", "a poodle")["animal"] == ("poodle", "kind")
    assert text_similarity("flute", "instrument") > text_similarity("flute", "guitar")
    assert matches("an escelator", "escalator")["escelator"] == ("escalator", "misspelling")
    assert matches("receive", "recieve")["receive"] == ("recieve", "misspelling")
    assert text_similarity("horse", "house") < 0.1  # both are words


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("The geese ran.", "the goose runs"),
        ("1,000 dogs", "1000 dogs"),
        ("two dogs", "2 dogs"),
        ("He can\N{RIGHT SINGLE QUOTATION MARK}t swim", "he cannot swim"),
        ("hot-dog", "Hot_dog"),
        ("caf\N{LATIN SMALL LETTER E WITH ACUTE}", "cafe\N{COMBINING ACUTE ACCENT}"),
    ],
)
def test_spellings_of_one_text(a, b):
    assert text_similarity(a, b) == 1


@pytest.mark.parametrize(
    ("a", "b"), [("3", "4"), ("three", "four"), ("3.5", "35"), ("-5", "5"), ("Zorblax", "Zorblat"), ("in", "inch")]
)
def test_numbers_names_and_stop_words_match_only_themselves(a, b):
    assert text_similarity(a, b) == 0


def test_compounds():
    assert matches("two hot dogs", "a frankfurter")["hot dogs"] == ("frankfurter", "similar")
    assert matches("his mother-in-law", "a relative")["mother-in-law"][0] == "relative"
    assert "hot dogs" not in matches("It is hot. Dogs sleep.", "a frankfurter")
    assert text_similarity("hot dog", "frankfurter", "lin") == 1 > text_similarity("hot dog", "the dog is hot", "lin")


def test_derived_forms_cross_parts_of_speech():
    assert matches("destruction", "destroyed", measure="lin") == {"destruction": ("destroyed", "derived form")}


def test_rare_words_and_negation_count_most():
    assert text_similarity("a man plays the oboe", "an oboe") > text_similarity("a man plays the oboe", "a man")
    assert text_similarity("it is safe", "it is not safe") < 0.8 < text_similarity("it is safe", "that is safe")


def test_options_apply():
    assert text_similarity("geese", "goose", "lin", exact=True) == 0
    assert text_similarity("dog said", "cat said", "lin", stopwords=["said"]) < text_similarity(
        "dog said", "cat said", "lin"
    )


def test_an_empty_text_has_no_score():
    assert np.isnan(text_similarity("", "dog"))
    assert "empty" in str(explain_text(" ", ""))
    with pytest.warns(WordkinWarning, match="empty text"):
        assert np.isnan(text_similarity([None, "dog", float("nan")], ["dog", "dog", ""])).tolist() == [
            True,
            False,
            True,
        ]
    assert text_similarity([], []).shape == (0,)


def test_limits():
    assert text_similarity("dog " * MOST_WORDS, "dogs") == 1
    for text in "dog " * (MOST_WORDS + 1), "x" * (MOST_CHARACTERS + 1):
        with pytest.raises(WordkinError, match="a text has at most"):
            text_similarity(text, "dog")
    with pytest.raises(WordkinError, match="one length"):
        text_similarity(["a", "b"], ["c"])


def test_long_texts_and_many_chunks_give_the_same_scores(monkeypatch):
    glosses = wordkin.load().network.glosses
    a, b = ([" ".join(glosses[start + n] for n in range(size)) for size in (1, 20, 2, 1)] for start in (9000, 90_000))
    scores = text_similarity(a, b)
    monkeypatch.setattr(alignment, "_CELLS_OF_A_MATRIX", 1 << 30)
    monkeypatch.setattr(alignment, "_CELLS_AT_ONCE", 100)
    assert text_similarity(a, b) == pytest.approx(scores, abs=1e-6)


def test_a_users_taxonomy(tmp_path):
    (tmp_path / "tree.csv").write_text(
        "child,parent\nred wine,wine\ncava,wine\nwine,drink\ntea,drink\ndrink,good\nsoap,good\n"
    )
    lexicon = wordkin.load(tmp_path / "tree.csv")
    wine, soap = lexicon.text_similarity(["a glass of red wine"] * 2, ["a glass of cava", "a glass of soap"])
    assert 1 > wine > soap > 0
    # With so few nodes nothing is sharpened.
    assert lexicon.explain_text("cava", "tea").left[0].credit == pytest.approx(lexicon.similarity("cava", "tea"))


def test_other_languages(tmp_path):
    lemmas = {"02084071-n": "perro", "01168468-v": "comer", "07679356-n": "pan", "07697537-n": "perrito caliente"}
    lines = [f"{synset}\tspa:lemma\t{lemma}" for synset, lemma in lemmas.items()]
    (tmp_path / "spa.tab").write_text("\n".join(["# Tiny\tspa\t-\t-", *lines]))
    lexicon, both = wordkin.load(tmp_path / "spa.tab"), {"measure": "lin", "lang": ("spa", "eng")}
    assert lexicon.text_similarity("el perro de Zorblax", "Zorblax's dog", **both) > 0.9
    assert matches("perrito caliente", "a hot dog", lexicon, **both) == {"perrito caliente": ("hot dog", "lin")}
    assert lexicon.text_similarity("pan", "pan", **both) < 0.5  # bread is no pan
    assert lexicon.text_similarity("el pan", "the bread", **both) == lexicon.text_similarity(
        "the bread", "el pan", "lin", lang=("eng", "spa")
    )
    assert lexicon.text_similarity("¿Comer pan?", "comer pan", lang="spa") == 1


def test_agrees_with_people_better_than_tfidf(shared):
    rated = read_ratings(shared / "data/sentences/stsb-en-dev.csv")
    ours, tfidf = (
        spearmanr(score(rated.left, rated.right), rated.human)[0] for score in (text_similarity, tfidf_cosine)
    )
    assert ours >= tfidf + 0.05

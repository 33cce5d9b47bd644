"""Inputs on which other WordNet libraries fail."""

import math

import pytest

import wordkin
from wordkin import similarity


def test_wup_has_one_value():
    assert (
        similarity("schoolman.n.01", "scholar.n.01", "wup") == similarity("scholar.n.01", "schoolman.n.01", "wup") > 0.9
    )


def test_wup_goes_through_the_nearest_kind():
    assert wordkin.explain("policeman.n.01", "chef.n.01", "wup").subsumer == "person.n.01"


@pytest.mark.parametrize("other", ["bad.a.01", "wooden.a.01"])
def test_adjectives(other):
    assert math.isnan(similarity("good.a.01", other, "wup"))
    assert all(0 < similarity("good.a.01", other, measure) < 1 for measure in ("similar", "related"))


@pytest.mark.parametrize("convention", [None, "perl", "nltk"])
@pytest.mark.parametrize("measure", ["path", "wup", "lch", "res", "lin", "jcn"])
def test_across_parts_of_speech(measure, convention):
    assert math.isnan(similarity("table.n.01", "go.v.01", measure, convention=convention))


@pytest.mark.parametrize("ic", ["seco", "sanchez", "semcor"])
def test_a_sense_with_itself(ic):
    assert similarity("haircloth.n.01", "haircloth.n.01", "jcn", ic=ic) == 1
    assert similarity("entity.n.01", "entity.n.01", "lin", ic=ic) == 1


def test_a_sense_that_the_corpus_lacks(shared):
    assert 0.3 < similarity("igloo.n.01", "house.n.01", "lin", ic=shared / "data/wordnets/ic-brown.dat") < 0.9


def test_one_step_of_morphology():
    with pytest.raises(wordkin.UnknownTerm):
        wordkin.senses("catss")


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("teeth", {"teeth", "tooth"}),
        ("numbers", {"numbers", "number"}),
        ("saw", {"saw", "see"}),
        ("axes", {"ax", "axis", "axe"}),
        ("boss", {"boss"}),
        ("ran away", {"run_away"}),
        ("field mice", {"field_mouse"}),
    ],
)
def test_every_base_form(word, forms):
    assert {sense.form.lower() for sense in wordkin.senses(word)} == forms


def test_a_base_form_is_shown_and_can_be_left_out():
    why = wordkin.explain("flower", "stamina", "lin")
    assert why.senses[1].form == "stamen"
    assert "form of 'stamen'" in str(why)
    assert similarity("flower", "stamina", "lin", exact=True) < why.score


@pytest.mark.parametrize("ic", ["seco", "sanchez", "semcor"])
def test_below_the_hyponym_cycle(ic):
    assert 0 < similarity("restrain.v.01", "inhibit.v.04", "lin", ic=ic) < 1


def test_words_that_look_like_missing_values():
    assert (
        wordkin.pairs(["null", "nan", "NA", "true", "1"], ["zero", "granny", "sodium", "truthful", "one"]).min() > 0.3
    )

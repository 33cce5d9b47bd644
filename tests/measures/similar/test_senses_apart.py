"""Homonyms, counterparts and inflected words, in WordNet."""

import numpy as np
import pytest

import wordkin
from tests.measures.similar.homonyms import unrelated_senses


def related(a, b):
    return wordkin.similarity(a, b, "related")


def test_unrelated_senses_of_one_word_score_low():
    left, right = unrelated_senses()
    assert len(left) > 500
    assert wordkin.pairs(left, right, "related").mean() < 0.25


@pytest.mark.parametrize(
    "pair", ["bank.n.01 bank.n.02", "crane.n.04 crane.n.05", "mouse.n.01 mouse.n.04", "sealing_wax sea_lion"]
)
def test_homonyms_are_far_below_dog_and_cat(pair):
    assert related(*pair.split()) < related("dog", "cat") / 2


@pytest.mark.parametrize(
    "pair", ["newspaper.n.01 newspaper.n.02", "chicken.n.01 chicken.n.02", "school.n.01 school.n.02"]
)
def test_polysemy_stays_close(pair):
    assert related(*pair.split()) > 0.6


@pytest.mark.parametrize(
    ("word", "other", "animal"),
    [("seal", "walrus", "seal.n.09"), ("mole", "shrew", "mole.n.06"), ("crane", "heron", "crane.n.05")],
)
def test_an_explanation_leads_with_the_sense_that_fits(word, other, animal):
    assert wordkin.explain(word, other).senses[0].name == animal


@pytest.mark.parametrize("pair", ["girl boy", "sister brother", "husband wife", "aunt uncle", "king queen"])
def test_counterparts_are_close(pair):
    assert wordkin.similarity(*pair.split()) >= 0.3


def test_opposites_are_low_but_above_unrelated_words():
    left = ["hot", "good", "buy", "love", "big", "cheap", "rise", "day"]
    right = ["cold", "bad", "sell", "hate", "small", "expensive", "fall", "night"]
    opposed = wordkin.pairs(left, right)
    unrelated = wordkin.pairs(left, ["banana", "pencil", "river", "carpet", "violin", "cloud", "spoon", "elbow"])
    assert opposed.max() < 0.25
    assert opposed.min() > np.median(unrelated)


@pytest.mark.parametrize("measure", ["similar", "related"])
@pytest.mark.parametrize(
    ("word", "synonym", "base"),
    [("glasses", "eyeglasses", "glass"), ("arms", "weaponry", "arm"), ("pants", "bloomers", "pant")],
)
def test_a_word_s_own_senses_outweigh_its_base_form_s(measure, word, synonym, base):
    assert wordkin.similarity(word, synonym, measure) > wordkin.similarity(word, base, measure)


def test_a_plural_with_an_odd_sense_of_its_own_is_still_a_plural():
    assert min(wordkin.pairs(["shoes", "eyes", "men", "days"], ["shoe", "eye", "man", "day"])) > 0.85

import wordkin
from wordkin.network.lookup.finder import Finder
from wordkin.text.glosses import content_lemmas
from wordkin.text.lemmas import lemmas
from wordkin.text.stopwords import stop_list


def test_a_lemma_is_the_commonest_reading():
    forms = ["geese", "saw", "teeth", "ran_away", "zorblax"]
    assert lemmas(Finder(wordkin.load().network), forms) == ["goose", "see", "tooth", "run_away", "zorblax"]


def test_content_lemmas():
    gloss = "a ship's hot dog (e.g. I'm eating 1,000 geese)"
    found = content_lemmas(wordkin.load().network, [gloss], stop_list(None), compounds=True)
    assert [found.forms[number] for number in found.numbers] == ["ship", "hot_dog", "eat", "1000", "goose"]

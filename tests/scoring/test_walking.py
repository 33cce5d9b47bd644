"""Hypernyms, links, paths and synonyms: against NLTK, and on lexicons small enough to check by hand."""

import json
import random

import numpy as np
import pytest

import wordkin
from tests.network.shop import SHOP
from wordkin import UnknownTerm, UnknownTermWarning, WordkinError
from wordkin.cli import main

# NLTK's pointer symbols, by the names of WN-LMF.
SYMBOLS = {
    "hypernym": "@", "instance_hypernym": "@i", "hyponym": "~", "instance_hyponym": "~i", "holo_member": "#m",
    "holo_substance": "#s", "holo_part": "#p", "mero_member": "%m", "mero_substance": "%s", "mero_part": "%p",
    "antonym": "!", "attribute": "=", "derivation": "+", "entails": "*", "causes": ">", "also": "^", "similar": "&$",
    "participle": "<", "pertainym": "\\", "domain_topic": ";c", "has_domain_topic": "-c", "domain_region": ";r",
    "has_domain_region": "-r", "exemplifies": ";u", "is_exemplified_by": "-u",
}  # fmt: skip


def id_of(synset):
    return f"{synset.offset():08}-{synset.pos().replace('s', 'a')}"


def ids(senses):
    return sorted(sense.id for sense in senses)


def names(senses):
    return [sense.name for sense in senses]


def above(synset):
    return synset.hypernyms() + synset.instance_hypernyms()


@pytest.mark.slow
def test_every_synset_against_nltk(wordnet):
    synsets = {synset: id_of(synset) for synset in wordnet.all_synsets()}
    for synset, own in synsets.items():
        paths = wordkin.hypernym_paths(own)
        expected = [[synsets[each] for each in path] for path in synset.hypernym_paths()]
        assert sorted([sense.id for sense in path] for path in paths) == sorted(expected)
        sense = paths[0][-1]
        assert (sense.lexname, sense.depth) == (synset.lexname(), max(map(len, expected)) - 1)
        assert list(sense.examples) == synset.examples()
        assert ids(wordkin.hypernyms(sense)) == sorted(map(synsets.get, above(synset)))
        assert ids(wordkin.hyponyms(own)) == sorted(map(synsets.get, synset.hyponyms() + synset.instance_hyponyms()))


@pytest.mark.slow
def test_every_relation_against_nltk(wordnet):
    for synset in list(wordnet.all_synsets())[::20]:
        for relation, symbol in SYMBOLS.items():
            expected = set()
            for each in ["&", "$"] if relation == "similar" else [symbol]:
                expected.update(synset._related(each))
                expected.update(target.synset() for lemma in synset.lemmas() for target in lemma._related(each))
            assert ids(wordkin.linked(id_of(synset), relation)) == sorted(map(id_of, expected))


@pytest.mark.slow
def test_subsumers_closures_and_is_a_against_nltk(wordnet):
    draw = random.Random(0)
    left = draw.choices(list(wordnet.all_synsets()), k=1000)
    right = [draw.choice([high, *high.hyponyms()]) for high in (draw.choice(a.hypernym_paths()[0]) for a in left)]
    for a, b in zip(left, right, strict=True):
        assert ids(wordkin.subsumers(a, b)) == sorted(map(id_of, a.lowest_common_hypernyms(b)))
        assert ids(wordkin.hypernyms(a, None)) == sorted(map(id_of, a.closure(above)))
        assert ids(wordkin.hypernyms(a, 2)) == sorted(map(id_of, a.closure(above, 2)))
    expected = [a == b or b in a.closure(above) for a, b in zip(left, right, strict=True)]
    assert 200 < sum(expected) < 800
    assert wordkin.is_a(left, right).tolist() == expected


@pytest.mark.slow
def test_synonyms_and_antonyms_against_nltk(wordnet, pools):
    for word in pools.common_words[::10]:
        lemmas = wordnet.lemmas(word)
        synonyms = {name.lower() for lemma in lemmas for name in lemma.synset().lemma_names()} - {word}
        antonyms = {each.name().lower() for lemma in lemmas for each in lemma.antonyms()}
        for find, expected in (wordkin.synonyms, synonyms), (wordkin.antonyms, antonyms):
            assert sorted(map(str.lower, find(word, offensive=True, exact=True))) == sorted(expected)


def test_the_commonest_synonyms_come_first_and_slurs_only_when_asked():
    assert wordkin.synonyms("cars")[:2] == wordkin.synonyms("car.n.01")[:2] == ["automobile", "auto"]
    assert wordkin.synonyms("big")[0] == "large"
    for word, offensive in ("Hun", "Kraut"), ("puss", "cunt"), ("Black", "blackamoor"):
        assert offensive not in wordkin.synonyms(word)
        assert offensive in wordkin.synonyms(word, offensive=True)


def test_a_word_has_its_own_links_and_a_sense_those_of_all_its_words():
    assert wordkin.antonyms("large") == ["small"]
    assert sorted(wordkin.antonyms("large.a.01")) == ["little", "small"]
    assert [sense.form for sense in wordkin.linked("big#a", "antonym")] == ["little"]
    assert "snore.v.01" in names(wordkin.linked("sleep.v.01", "is_entailed_by"))
    assert names(wordkin.linked("dog.n.01", "holonym")) == ["canis.n.01", "pack.n.06"]
    with pytest.raises(WordkinError, match=r"unknown relation 'parts'.*mero_part"):
        wordkin.linked("car", "parts")


def test_a_sense_is_a_term():
    dog = wordkin.senses("dog")[0]
    assert wordkin.similarity(dog, "cat.n.01", "path") == 0.2
    assert wordkin.nearest("puppy", 1, "path", among=[dog]) == [("dog.n.01", 0.5)]
    assert wordkin.senses("domestic dog")[0] in wordkin.hypernyms("puppy")
    assert wordkin.senses(wordkin.senses("auto")[0])[0].form == "auto"


def test_a_sense_reaches_another_wordnet_by_its_key(database):
    other = wordkin.load(database)
    assert other.senses(wordkin.senses("oven")[0])[0].id == "03868196-n"
    with pytest.raises(UnknownTerm):
        other.senses(wordkin.senses("cat")[0])


def test_is_a():
    assert wordkin.is_a("poodle", "animal") is True
    assert wordkin.is_a("animal", "poodle") is False
    assert wordkin.is_a("Paris", ["city", "quickly", "Paris"]).tolist() == [True, False, True]
    assert [wordkin.is_a("chair", "person", senses=rule) for rule in ("max", "first", "min")] == [True, False, False]
    with pytest.warns(UnknownTermWarning, match="gave False: 'qqq'"):
        np.testing.assert_array_equal(wordkin.is_a(["qqq", "oak"], "tree"), [False, True])
    with pytest.raises(UnknownTerm):
        wordkin.is_a("qqq", "tree")


def test_on_a_taxonomy_with_two_tops(taxonomy):
    shop = taxonomy(SHOP + "8,,toy,\n6,8,,\n")
    assert [names(path) for path in shop.hypernym_paths("violin")] == [["1", "5", "6"], ["8", "6"]]
    assert [sense.depth for sense in shop.hypernyms("violin", None)] == [1, 0, 0]
    assert names(shop.hyponyms("product", None)) == ["2", "5", "7", "3", "4", "6"]
    assert names(shop.subsumers("laptops", "server")) == ["2"]
    assert shop.subsumers("laptop", "toy") == shop.hypernyms("toy") == shop.antonyms("toy") == []
    assert shop.is_a(shop.senses("violin")[0], ["toy", "computer"]).tolist() == [True, False]
    with pytest.raises(WordkinError, match="depth must be"):
        shop.hypernyms("violin", 0)


def test_in_another_language(write, database):
    tab = "02084071-n\tspa:lemma\tperro\n02084071-n\tspa:lemma\tcan\n"
    lexicon = wordkin.load(database, write("spa.tab", tab))
    assert lexicon.synonyms("perro", lang="spa") == ["can"]
    assert lexicon.synonyms("perro", lang=("spa", "eng")) == ["dog", "domestic_dog"]
    assert lexicon.is_a("perro", "animal", lang=("spa", "eng"))


def test_the_command(write, capsys):
    shop = write("shop.csv", SHOP + "6,2,,\n")

    def shown(line):
        assert main(["senses", *line.split(), "--lexicon", str(shop)]) == 0
        return capsys.readouterr().out

    tree = ["1 (product)", "├─ 2 (computer)", "│  └─ 6 (violin)", "└─ 5 (instrument)", "   └─ 6 (violin)"]
    assert shown("violin --tree").splitlines() == tree
    assert shown("laptop --links").splitlines()[1:] == ["  hypernym: 2 (computer)"]
    assert shown("laptop --is-a product") == "true\n"
    for flags, expected in ("--hypernyms --depth all", "21"), ("--linked hypernym", "2"), ("--subsumers 7", "1"):
        assert [sense["id"] for sense in json.loads(shown(f"laptop {flags} --json"))] == list(expected)

"""The user's own words."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordkin
from tests.network.shop import SHOP
from wordkin import WordkinError, WordkinWarning
from wordkin.cli import main
from wordkin.measures import MEASURES

WORDS = """Word,Synonym,Parent,Definition
mini labradoodle,,labradoodle,
smartphone,cellphone,,
pupper,dog,,
labradoodle,,dog.n.01,a cross of a retriever and a poodle
tablet,,portable computer,a flat computer with a touch screen
new,novel.a.01,,
bu,,dog.n.01,
"""


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    path = tmp_path_factory.mktemp("words") / "words.csv"
    path.write_text(WORDS)
    return wordkin.load(add=path)


@pytest.mark.parametrize("measure", ["similar", "related", "lesk", "vector"])
def test_other_scores_stay_and_a_synonym_scores_alike(mine, pools, measure):
    others = [*pools.common_words[::100], "dog", "dog.n.01", "poodle", "cellphone", "news", "bus", "tablet.n.01"]
    others = [word for word in others if word not in ("tablet", "new")]
    np.testing.assert_array_equal(mine.matrix(others, measure=measure), wordkin.matrix(others, measure=measure))
    new = mine.matrix(["smartphones", "pupper"], others, measure)
    np.testing.assert_array_equal(new, wordkin.matrix(["cellphone", "dog"], others, measure))


@pytest.mark.parametrize("measure", ["similar", "related", "lesk", "vector", "lin"])
def test_a_child_is_close_to_its_parent_and_to_its_definition(mine, measure):
    others = ["dog.n.01", "poodle", "pug", "car"]
    parent, mentioned, sibling, stranger = scores = mine.pairs("labradoodle", others, measure)
    assert mine.similarity("labradoodle", "labradoodle", measure) > parent > stranger
    assert sibling > stranger
    assert mentioned > sibling or measure == "lin"
    np.testing.assert_allclose(mine.matrix(["labradoodle"] * 60, others * 20, measure)[0, :4], scores, rtol=1e-5)


def test_the_words_are_terms_like_any_other(mine):
    assert [sense.name for sense in mine.hypernyms("Mini-Labradoodles", 2)] == ["labradoodle.n.01", "dog.n.01"]
    assert mine.senses("labradoodle.n.01")[0].gloss == "a cross of a retriever and a poodle"
    assert mine.senses("labradoodle")[0] in mine.hyponyms("dog")
    assert "smartphone" in mine.synonyms("cellphone")
    assert mine.nearest("cellphone", 1) == [("smartphone", 1)]
    assert mine.text_similarity("my mini labradoodles", "my minilabradoodle", "path") == 1
    assert pickle.loads(pickle.dumps(mine)).is_a("mini labradoodle", "animal")
    assert "labradoodle" not in wordkin.load()


def test_an_old_word_gains_a_sense_and_keeps_its_others(mine):
    old = [sense.name for sense in wordkin.senses("tablet")]
    for term in "tablet", "tablets", "tablet#n":
        assert [sense.name for sense in mine.senses(term)] == ["tablet.n.05", *old]
    assert mine.similarity("tablet", "laptop") > wordkin.similarity("tablet", "laptop") + 0.2


@settings(max_examples=10)
@given(st.lists(st.integers(0, 99), min_size=2, max_size=8), st.integers(1, 7))
def test_adding_nodes_is_like_having_them_in_the_file(write, parents, kept):
    links = [(f"n{child}", f"n{parent % child}") for child, parent in enumerate(parents, 1)]

    def table(some):
        return write("t.csv", "child,parent\n" + "".join(f"{child},{parent}\n" for child, parent in some))

    whole = wordkin.load(table(links))
    grown = wordkin.load(table(links[:kept]), add=[{"word": a, "parent": b} for a, b in reversed(links[kept:])])
    nodes = whole.network.ids.tolist()
    for name in "path", "wup", "lin", "hso":
        np.testing.assert_allclose(grown.matrix(nodes, measure=name), whole.matrix(nodes, measure=name), atol=1e-6)


def test_every_measure_on_a_taxonomy_with_definitions(write):
    rows = [{"word": "notebook", "synonym": "laptop"}, {"word": "viola", "parent": "5", "definition": "it has a bow"}]
    shop = wordkin.load(write("shop.csv", SHOP), add=rows)
    for name in MEASURES:
        assert shop.similarity("notebooks", "server", name) == shop.similarity("laptop", "server", name)
        if not name.startswith("vector"):  # seven definitions are too few to give gloss vectors any direction
            assert shop.similarity("viola", "instrument", name) > shop.similarity("viola", "server", name), name


def test_with_counts_other_languages_and_the_command_line(write, database, capsys):
    words = write("words.csv", "word;parent\npug;perro\n")
    spanish = write("spa.tab", "02084071-n\tspa:lemma\tperro\n")
    lexicon = wordkin.load(database, spanish, add=words)
    assert lexicon.similarity("pug", "perro", "path", lang="spa") == 1 / 2
    counts = write("counts.dat", "")
    wordkin.count_corpus(write("corpus.txt", "pug pug mouse oven"), counts, lexicon=lexicon)
    assert "2086723n 2\n" in counts.read_text()
    assert 0 < lexicon.similarity("pug", "mouse", "lin", ic=counts) < 1
    sources = ["--lexicon", str(database), "--lexicon", str(spanish)]
    assert main(["sim", "pugs", "mouse", "-m", "path", "--add", str(words), *sources]) == 0
    assert capsys.readouterr().out == "0.250000\n"


def test_a_parent_of_several_senses_is_named_at_each_load():
    for _ in range(2):
        with pytest.warns(WordkinWarning, match="dog: dog.n.01"):
            wordkin.load(add=[{"word": "puggle", "parent": "dog"}])


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("smartphone,cellphone\nphablet,cellphone\n", "column named word, and one named synonym or parent"),
        ("word,synonym,parent\npuggle,dog,dog\n", "either a synonym or a parent"),
        ("word,parent\npuggle,\n", "either a synonym or a parent"),
        ("word,parent\n,dog\n", "1 to 1,000 characters"),
        ("word,parent\npuggle,poodel\n", "cannot add 'puggle'.*did you mean poodle"),
        ("word,parent\nhangry,angry\n", "only a noun or a verb"),
        ("word,parent\nxa,xb\nxb,xa\n", "hang from one another"),
        ("word,parent\ndog.n.01,cat.n.01\n", "already names a sense"),
        ("word,parent,hypernym\nxa,dog,cat\n", "several columns"),
    ],
)
def test_refusals(write, table, message):
    with pytest.raises(WordkinError, match=message):
        wordkin.load(add=write("words.csv", table))

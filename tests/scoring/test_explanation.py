import json
import math

import pytest

import wordkin
from wordkin.measures import MEASURES


@pytest.mark.slow
def test_chains_are_real_links(wordnet):
    why = wordkin.explain("furnace", "stove", "hybrid")
    for sense, chain in zip(why.senses, why.chains, strict=True):
        assert (chain[0], chain[-1]) == (sense.name, why.subsumer)
        synsets = list(map(wordnet.synset, chain))
        assert all(above in below.hypernyms() for below, above in zip(synsets, synsets[1:], strict=False))  # noqa: RUF007
        assert sense.gloss[:30] in str(why)
    assert sum(why.weights[name] * why.parts[name] for name in why.weights) == pytest.approx(why.score)


@pytest.mark.parametrize("convention", [None, "perl"])
@pytest.mark.parametrize("pair", [("furnace", "stove"), ("stove", "furnace"), ("car", "auto"), ("hot", "burn")])
def test_overlaps_add_up_to_lesk(pair, convention):
    why = wordkin.explain(*pair, "lesk", convention=convention)
    assert sum(overlap.points for overlap in why.overlaps) == why.score > 0


@pytest.mark.slow
def test_a_stop_list_changes_the_overlaps():
    def phrases(**options):
        return " ".join(
            overlap.phrase for overlap in wordkin.explain("furnace.n.01", "stove.n.01", "lesk", **options).overlaps
        ).split()

    assert "heat" in phrases()
    assert "of" not in phrases()
    assert "heat" not in phrases(stopwords=["Heat"])
    assert "of" in phrases(stopwords=["Heat"])


def test_verbs_in_different_trees_meet_at_the_root():
    assert wordkin.explain("eat.v.01", "think.v.01", "path").subsumer == "(root)"


def test_an_undefined_score_says_why():
    why = wordkin.explain("quickly", "dog", "lin")
    assert math.isnan(why.score)
    assert "two nouns or two verbs" in str(why)


@pytest.mark.parametrize("measure", MEASURES)
def test_the_senses_shown_make_the_score(measure):
    why = wordkin.explain("bank", "shore", measure, senses="max")
    assert wordkin.similarity(*(sense.name for sense in why.senses), measure) == pytest.approx(why.score)
    assert json.loads(json.dumps(why.to_dict()))["measure"] == measure


def test_bare_ids_are_shown_with_their_labels(tmp_path):
    (tmp_path / "pets.csv").write_text("id,parent,label\n1,,animal\n2,1,dog\ncat,1,Cat\n")
    why = wordkin.load(tmp_path / "pets.csv").explain("dog", "cat", "wup")
    assert why.chains == (("2", "1"), ("cat", "1"))
    assert "1 (animal)\n├─ 2 (dog)\n└─ cat" in str(why)
    assert why.labels == {"1": "animal", "2": "dog"}


@pytest.mark.slow
def test_an_nltk_synset_goes_by_its_name(wordnet):
    assert wordkin.explain(wordnet.synset("dog.n.01"), "cat", "wup").terms == ("dog.n.01", "cat")

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordkin
from wordkin.network.relations import PARENTS, Adjacency, Relation

NODE = st.integers(0, 5)


@given(st.lists(st.tuples(NODE, NODE, st.integers(0, 9))), st.lists(NODE))
def test_adjacency_against_a_dictionary(links, chosen):
    strongest = {(source, target): strength for source, target, strength in sorted(links)}
    source, target, strength = np.array(links, int).reshape(-1, 3).T
    found = Adjacency.of(source, target, 6, strength)
    assert list(zip(found.source, found.target, found.strength, strict=True)) == [(*k, v) for k, v in strongest.items()]
    expected = [(index, b) for index, node in enumerate(chosen) for a, b in strongest if a == node]
    assert list(zip(*found.follow(np.array(chosen, int)), strict=True)) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("relations", "methods"),
    [
        (PARENTS, ["hypernyms", "instance_hypernyms"]),
        ([Relation.PART_MERONYM], ["part_meronyms"]),
        ([Relation.SIMILAR_TO, Relation.ENTAILMENT], ["similar_tos", "entailments"]),
    ],
)
def test_links_between_synsets_are_nltks(wordnet, relations, methods):
    network = wordkin.load().network
    sample = np.arange(0, len(network), 40)
    which, target = network.relations.between_synsets(relations).follow(sample)
    ours = {(network.ids[a], int(network.ids[b][:8])) for a, b in zip(sample[which], target, strict=True)}
    synsets = {name: wordnet.of2ss(name) for name in map(network.ids.__getitem__, sample)}
    theirs = {(name, to.offset()) for name, each in synsets.items() for how in methods for to in getattr(each, how)()}
    assert ours == theirs != set()


def test_links_between_senses():
    network = wordkin.load().network
    sense = network.keys.tolist().index("lunar%3:01:00::")
    moon = network.relations.between_senses([Relation.PERTAINYM]).follow(np.array([sense]))[1]
    assert [network.words[each].lower() for each in moon] == ["moon"]
    assert sense in network.relations.between_senses([Relation.PERTAINYM], both_ways=True).follow(moon)[1]

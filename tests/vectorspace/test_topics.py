import numpy as np
import pytest

import wordkin
from tests.network.shop import SHOP
from wordkin.network.lookup.finder import Finder
from wordkin.text.stopwords import STOPWORDS
from wordkin.vectorspace import walks
from wordkin.vectorspace.graph import association_graph
from wordkin.vectorspace.pooling import pool
from wordkin.vectorspace.topics import topics


def topic_vectors(network, terms):
    pooled = pool(topics(network).space, Finder(network).find(terms)[0])
    return pooled.vectors * pooled.scales[:, None]


def test_topic_cosines_follow_the_formula(taxonomy):
    """In a lexicon this small, every synset is a topic and nothing is projected away."""
    network = taxonomy(SHOP).network
    graph = association_graph(network, STOPWORDS)[0].toarray().astype(float)
    degree = graph.sum(axis=1)
    visits = sum(np.linalg.matrix_power(graph / degree[:, None], steps) for steps in range(4)) / 4
    profiles = np.log1p(visits / (degree / degree.sum()) / 10)
    profiles /= np.linalg.norm(profiles, axis=1, keepdims=True)
    profiles -= profiles.mean(axis=0)
    profiles /= np.linalg.norm(profiles, axis=1, keepdims=True)
    vectors = topic_vectors(network, network.ids.tolist())
    np.testing.assert_allclose(vectors @ vectors.T, profiles @ profiles.T, atol=0.02)


def test_synsets_out_of_reach_of_every_topic_are_not_alike(taxonomy, monkeypatch):
    monkeypatch.setattr(walks, "_TOPICS", 100)
    islands = "".join(f"island{n},,,nothing\n" for n in range(150))
    network = taxonomy(SHOP + islands).network
    vectors = walks.topic_vectors(association_graph(network, STOPWORDS)[0])["vectors"][-2:]
    assert abs(np.corrcoef(vectors)[0, 1]) < 0.4


def test_a_build_is_the_same_every_time(taxonomy, monkeypatch):
    monkeypatch.setattr(walks, "_TOPICS", 200)
    monkeypatch.setattr(walks, "_WIDTH", 32)
    nodes = "".join(f"n{n},n{n // 3},w{n},w{n * 7 % 600} and w{n * 11 % 600}\n" for n in range(1, 600))
    network = taxonomy(f"id,parent,label,definition\nn0,,w0,\n{nodes}").network
    first, second = (walks.topic_vectors(association_graph(network, STOPWORDS)[0])["vectors"] for _ in range(2))
    assert first.shape == (600, 32)
    np.testing.assert_array_equal(first, second)


def test_topic_vectors_give_the_explained_cosine():
    network = wordkin.load().network
    car, road = topic_vectors(network, ["car", "road.n.01"])
    assert car @ car == pytest.approx(1, abs=1e-5)
    assert car @ road == pytest.approx(wordkin.explain("car", "road.n.01").parts["topic cosine"], abs=1e-5)

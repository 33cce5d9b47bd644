import pytest

import wordkin


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "lean"),
    [({}, (12 - 6) / 14), ({"depth_factor": 16}, (12 - 16) / 16), ({"depth_factor": 2, "max_depth": 10}, 1)],
)
def test_hybrid(wordnet, options, lean):
    pair = "furnace.n.01", "stove.n.01"
    furnace, stove, artifact = (wordnet.synset(name).max_depth() for name in (*pair, "artifact.n.01"))
    assert furnace + stove - 2 * artifact == 12
    j, v = wordkin.similarity(*pair, "jcn"), wordkin.similarity(*pair, "vector")
    assert wordkin.similarity(*pair, "hybrid", **options) == pytest.approx((j + v) / 2 + lean * (v - j) / 4)


def test_hybrid_is_vector_where_jcn_is_undefined():
    assert wordkin.similarity("dog.n.01", "bark.v.04", "hybrid") == wordkin.similarity(
        "dog.n.01", "bark.v.04", "vector"
    )

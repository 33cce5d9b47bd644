import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordkin
from tests.network.shop import SHOP
from wordkin.errors import UnknownTermWarning
from wordkin.measures.similar import formula
from wordkin.network.lookup.vocabulary import vocabulary
from wordkin.ratings import evaluate
from wordkin.text.stopwords import STOPWORDS

both = pytest.mark.parametrize("measure", ["similar", "related"])
TERMS = ["car", "Roads", "take", "hot", "cold#a", "cold", "quickly", "dog.n.01", "good.a.01", "hot dog", "entity.n.01"]


@pytest.fixture(scope="module")
def words():
    """The 150 commonest, and 150 from all over the lexicon."""
    known = vocabulary(wordkin.load().network).words.tolist()
    return known[:150] + known[150::900][:150]


def parts(a, b, lexicon=wordkin, **options):
    return lexicon.explain(a, b, measure="similar", **options).parts


def test_similar_is_high_only_for_the_same_meaning():
    assert wordkin.similarity("car", "automobile", measure="similar") > 0.9
    assert wordkin.similarity("car", "road", measure="similar") < 0.35
    assert wordkin.similarity("hot", "cold", measure="similar") < 0.15


def test_related_is_high_for_associates_and_opposites():
    assert wordkin.pairs(["car", "hot", "violin"], ["road", "cold", "musician"], measure="related").min() > 0.6
    assert wordkin.similarity("car", "banana", measure="related") < 0.2


@both
@pytest.mark.parametrize(
    ("word", "near", "far"),
    [
        ("mend#v", "repair#v", "whisper#v"),
        ("good.a.01", "great.a.04", "wooden.a.01"),
        ("quickly", "speedily", "northward"),
        ("decide#v", "decision#n", "banana#n"),
        ("lunar#a", "moon#n", "spoon#n"),
    ],
)
def test_every_part_of_speech_and_across_them(measure, word, near, far):
    assert wordkin.similarity(word, near, measure=measure) > wordkin.similarity(word, far, measure=measure) + 0.1


@both
@pytest.mark.parametrize("senses", [None, "max", "weighted"])
def test_every_way_of_asking_agrees(measure, senses):
    options = {"measure": measure, "senses": senses}
    single = np.array([[wordkin.similarity(a, b, **options) for b in TERMS] for a in TERMS])
    assert (single == single.T).all()
    for rows in (TERMS, TERMS[:2]):  # a matrix product, and the loop for a few rows
        found = wordkin.matrix(rows, TERMS * 10, **options)
        np.testing.assert_allclose(found, np.tile(single[: len(rows)], 10), atol=1e-6)


@both
def test_long_lists_agree_with_matrices_and_short_lists(measure, words):
    terms = words + TERMS
    matrix = wordkin.matrix(terms, measure=measure)
    assert (matrix == matrix.T).all() and (matrix.diagonal() == 1).all()
    assert matrix.min() >= 0 and matrix.max() <= 1
    i, j = np.random.default_rng(0).integers(len(terms), size=(2, 20_000))
    left, right = [terms[k] for k in i], [terms[k] for k in j]
    long = wordkin.pairs(left, right, measure=measure)
    np.testing.assert_allclose(long, matrix[i, j], atol=1e-6)
    np.testing.assert_array_equal(long[:500], wordkin.pairs(left[:500], right[:500], measure=measure))


def test_unknown_terms_are_undefined_in_every_batch():
    with pytest.warns(UnknownTermWarning):
        long = wordkin.pairs(["car", "xqzzy"] * 5000, ["road"] * 10_000, measure="similar")
    with pytest.warns(UnknownTermWarning):
        matrix = wordkin.matrix(["car", "xqzzy"] * 10, measure="similar")
    assert np.isnan(long[1::2]).all() and np.isfinite(long[::2]).all()
    assert np.isnan(matrix[1::2]).all() and np.isnan(matrix[:, 1::2]).all() and (matrix[::2, ::2] == 1).all()


@both
@given(st.integers(0, 117_658), st.integers(0, 117_658))
def test_senses_are_bounded_symmetric_and_alike_under_every_rule(measure, first, second):
    a, b = (wordkin.load().network.ids[synset] for synset in (first, second))
    pooled, by_sense = (wordkin.pairs([a, b, a], [b, a, a], measure=measure, senses=rule) for rule in (None, "max"))
    assert 0 <= pooled[0] == pooled[1] <= pooled[2] == 1
    np.testing.assert_array_equal(pooled, by_sense)


@both
def test_nearest_gives_the_scores_of_single_calls(measure):
    found = wordkin.nearest("violin", k=5, measure=measure)
    assert found[0][0] == "fiddle"
    singles = [wordkin.similarity("violin", word, measure=measure) for word, _ in found]
    assert [score for _, score in found] == pytest.approx(singles, abs=1e-6)


@both
@pytest.mark.parametrize(("a", "b"), [("hot", "cold"), ("car", "road"), ("take", "give"), ("dog.n.01", "quickly")])
def test_the_explained_factors_multiply_to_the_score(measure, a, b):
    found = wordkin.explain(a, b, measure=measure)
    assert math.prod(found.parts[name] for name in ("closeness", "affinity", "contrast")) == pytest.approx(found.score)
    assert len(found.senses) == 2


def test_explain_names_topics_kin_and_antonyms():
    assert "temperature.n.01" in str(wordkin.explain("hot", "cold", measure="related"))
    assert "both lead to motor_vehicle.n.01" in str(wordkin.explain("car.n.01", "truck.n.01", measure="similar"))
    assert "scorching.a.01 leads to hot.a.01" in str(wordkin.explain("scorching.a.01", "chilly#a", measure="similar"))


def test_an_adjective_inherits_from_its_head():
    assert parts("scorching.a.01", "hot.a.01")["kinship"] == pytest.approx(0.85, abs=0.005)
    assert parts("scorching.a.01", "sizzling.a.01")["kinship"] == pytest.approx(0.85**2, abs=0.005)
    assert parts("hot.a.01", "cold.a.01")["opposition"] == 1
    assert parts("scorching.a.01", "cold.a.01")["opposition"] == pytest.approx(0.85, abs=0.005)


def test_kinship_by_hand(taxonomy):
    shop = taxonomy(SHOP)
    step = 0.85 * math.sqrt(1 - math.log(3) / math.log(7))  # three of the seven nodes are computers
    assert parts("laptop", "computer", shop)["kinship"] == pytest.approx(step, abs=0.005)
    assert parts("laptop", "server", shop)["kinship"] == pytest.approx(step**2, abs=0.005)
    assert parts("laptop", "violin", shop)["kinship"] == 0  # the root says nothing


def test_a_mention_in_a_definition_makes_words_related(taxonomy):
    laptop, server = taxonomy(SHOP).pairs(["laptop", "server"], ["battery"] * 2, measure="related")
    assert laptop > server
    unmentioned = taxonomy(SHOP).similarity("laptop", "battery", measure="related", stopwords=[*STOPWORDS, "battery"])
    assert unmentioned < laptop


@both
@given(st.lists(st.tuples(st.integers(-1, 5), st.sampled_from(["", "the", "w0", "w1 w2", "w5 w5"])), max_size=6))
def test_any_tiny_lexicon_works(tmp_path_factory, measure, nodes):
    rows = [f"n{n},{f'n{up}' if 0 <= up < n else ''},w{n % 6},{text}" for n, (up, text) in enumerate(nodes, 2)]
    path = tmp_path_factory.mktemp("tiny") / "taxonomy.csv"
    path.write_text("\n".join(["id,parent,label,definition", "n0,,w0,the", "n1,n0,w1,", *rows]))
    ids = [f"n{n}" for n in range(len(nodes) + 2)]
    matrix = wordkin.load(path).matrix(ids, measure=measure)
    assert (matrix == matrix.T).all() and (matrix.diagonal() == 1).all() and matrix.min() >= 0 and matrix.max() <= 1


@pytest.mark.slow
def test_one_pair_needs_no_compiler_and_gets_the_compiled_score():
    compiled = wordkin.pairs(["car"] * 10_000, ["road"] * 10_000, measure="similar")[0]
    code = "import sys, wordkin; print(wordkin.similarity('car', 'road'), {'numba', 'scipy'} & set(sys.modules))"
    score, loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert (float(score), loaded) == (compiled, "set()")


@pytest.mark.parametrize(
    ("measure", "name", "least"),
    [("similar", "SimVerb-500-dev.txt", 0.72), ("related", "MEN_dataset_lemma_form.dev", 0.79)],
)
@pytest.mark.filterwarnings("ignore::wordkin.errors.UnknownTermWarning")
def test_agreement_with_the_fitting_sets(shared, measure, name, least):
    assert evaluate(shared / "data/ratings/fit" / name, measure, resamples=0)[measure].spearman > least


@pytest.mark.slow
def test_the_script_refits_the_committed_weights(shared):
    script = Path(__file__).parents[3] / "scripts" / "fit.py"
    printed = subprocess.run([sys.executable, script, shared / "data/ratings"], capture_output=True, text=True).stdout
    for measure, weights in json.loads(formula.WEIGHTS_FILE.read_text()).items():
        line = next(line for line in printed.splitlines() if line.startswith(measure))
        assert json.loads(line.removeprefix(measure)) == pytest.approx(weights, rel=0.02, abs=0.011)

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import wordkin
from wordkin.cli import main
from wordkin.ratings import Ratings, evaluate, evaluate_scores
from wordkin.ratings.correlation import correlate

pytestmark = pytest.mark.filterwarnings("ignore::wordkin.UnknownTermWarning", "error::RuntimeWarning")
RATED = (
    "word1,word2,pos,score\ncar,automobile,n,4\ndog,cat,n,3\nwalk,run,v,2\ncar,idea,n,0\nhot,cold,a,1\ndog,xyzzy,n,1\n"
)


def rated(human):
    names = [f"w{number}" for number in range(len(human))]
    return Ratings("made up", names, names, human)


@given(st.lists(st.tuples(st.integers(0, 5), st.sampled_from([0, 0.1, 0.2, 0.7, 1.3e7])), min_size=2, max_size=30))
def test_every_resample_agrees_with_scipy(points):
    x, y = np.array(points, float).T
    drawn = [np.arange(len(x)), *np.random.default_rng(3).integers(len(x), size=(5, len(x)))]
    for found, rows in zip(correlate(x, y[None], 5, seed=3)[0].T, drawn, strict=True):
        if np.ptp(x[rows]) and np.ptp(y[rows]):
            expected = stats.pearsonr(x[rows], y[rows])[0], stats.spearmanr(x[rows], y[rows])[0]
            assert found == pytest.approx(expected, abs=1e-6)
        else:
            assert np.isnan(found).all()


def test_the_interval_is_near_fishers():
    random = np.random.default_rng(0)
    human = random.normal(size=500)
    scores = human + random.normal(size=500)
    found = evaluate_scores(rated(human), {"m": scores})["m"]
    assert found.pearson_interval == pytest.approx(stats.pearsonr(human, scores).confidence_interval(), abs=0.015)
    assert found.spearman_interval[0] < found.spearman < found.spearman_interval[1]


def test_the_test_is_paired():
    random = np.random.default_rng(1)
    human, noise = random.normal(size=(2, 200))
    scores = {"a": human + noise, "slightly worse": human + 1.15 * noise, "same": 2 * (human + noise)}
    found = evaluate_scores(rated(human), scores)
    worse, same, _ = found.comparisons
    assert found["a"].spearman_interval[0] < found["slightly worse"].spearman  # the intervals alone cannot tell
    assert worse.difference == found["a"].spearman - found["slightly worse"].spearman
    assert (worse.p < 0.01, worse.interval[0] > 0, same.p, same.interval) == (True, True, 1, (0, 0))


def test_equally_good_measures_seldom_differ():
    random = np.random.default_rng(2)
    rejected = 0
    for _ in range(200):
        human, a, b = random.normal(size=(3, 60))
        rejected += (
            evaluate_scores(rated(human), {"a": human + a, "b": human + b}, resamples=200).comparisons[0].p < 0.05
        )
    assert 2 <= rejected <= 18


def test_unscored_pairs_count_as_the_median_or_are_skipped():
    ratings, scores = rated([1, 2, 3, 4, 5]), {"gappy": [np.nan, 1, 2, 9, np.nan], "full": [5, 1, 2, 3, 4]}
    median, skip = (evaluate_scores(ratings, scores, unscored=how) for how in ("median", "skip"))
    assert median["gappy"].pearson == pytest.approx(stats.pearsonr([1, 2, 3, 4, 5], [2, 1, 2, 9, 2])[0])
    assert (skip["gappy"].spearman, skip["gappy"].scored, median["gappy"].coverage) == (1, 3, 0.6)
    assert skip["full"].spearman == median["full"].spearman == 0
    assert (median.comparisons[0].pairs, skip.comparisons[0].pairs, skip.comparisons[0].difference) == (5, 3, 0)


@pytest.mark.parametrize("unscored", ["median", "skip"])
def test_a_measure_with_nothing_to_say_gives_nan(unscored):
    found = evaluate_scores(rated([1, 2, 3]), {"none": [np.nan] * 3, "flat": [0.1] * 3}, unscored=unscored)
    assert np.isnan([found["none"].spearman, found["flat"].pearson, found.comparisons[0].p]).all()
    assert (found["none"].coverage, found["none"].worst()) == (0, [])


def test_the_worst_pairs_are_farthest_in_rank():
    worst = evaluate_scores(rated([1, 2, 3, 4, 5]), {"m": [1000, 1, 2, 3, np.nan]})["m"].worst(2)
    assert worst == [("w0", "w0", 1, 1000, 12.5, 87.5), ("w1", "w1", 2, 1, 37.5, 12.5)]


def test_parts_of_speech_reach_the_measure(table):
    path = table("rock,stone,n,4\nrock,stone,v,1\nrock,sway,v,4\nrock,idea,n,0\nrock,music,n,2\n")
    noun, verb = evaluate(path, "path")["path"].scores[:2]
    assert noun == 1 > verb == wordkin.similarity("rock", "stone", "path", pos="v")
    assert len(evaluate(path, "path", pos="n").ratings) == 3


def test_all_means_what_the_lexicon_supports(table):
    lexicon = wordkin.load(table("child,parent\ndog,animal\ncat,animal\nanimal,thing\ncar,thing\n", "tree.csv"))
    found = evaluate(table("dog,cat,3\ndog,car,1\ndog,dog,4\n"), "all", lexicon=lexicon, resamples=0)
    assert found["path"].spearman == 1
    assert "hso" in found.measures and "lesk" not in found.measures


@pytest.mark.parametrize(("measure", "published"), [("wpath", 0.595), ("zhou", 0.609), ("meng", 0.609), ("his", 0.607)])
def test_later_taxonomy_measures_on_simlex_nouns(shared, measure, published):
    found = evaluate(f"{shared}/data/ratings/report/SimLex-999.txt#n", measure, resamples=0)[measure]
    assert (found.scored, found.spearman) == (666, pytest.approx(published, abs=0.01))


@pytest.mark.slow
def test_li_on_simlex_nouns_agrees_with_its_formula_over_nltk(shared):
    """No figure has been checked for li, so this computes one."""
    from tests.nltk_oracle import nltk_wordnet

    wordnet = nltk_wordnet()
    found = evaluate(f"{shared}/data/ratings/report/SimLex-999.txt#n", "li", resamples=0)

    def li(a, b):
        depth = 1 + max(each.max_depth() for each in a.common_hypernyms(b))
        return 1 if a == b else np.exp(-0.2 * a.shortest_path_distance(b)) * np.tanh(0.6 * depth)

    senses = ([wordnet.synsets(term[:-2], "n") for term in side] for side in (found.ratings.left, found.ratings.right))
    expected = [max(li(a, b) for a in left for b in right) for left, right in zip(*senses, strict=True)]
    assert found["li"].spearman == pytest.approx(stats.spearmanr(expected, found.ratings.human)[0], abs=0.01)


def test_the_command_reports_figures_coverage_tests_and_a_plot(table, tmp_path, capsys):
    path, picture = table(RATED), tmp_path / "plot.svg"
    assert main(["evaluate", path, "-m", "path", "-m", "wup", "--plot", str(picture)]) == 0
    out, err = capsys.readouterr()
    expected = evaluate(path, ["path", "wup"])
    for text in f"{expected['wup'].pearson:.3f} [", "4 of 6 (66%)", "path - wup", "worst for wup":
        assert text in out
    assert err.count("xyzzy") == 1
    assert "4 of 6 scored" in picture.read_text()

    main(["evaluate", path, "-m", "path", "-m", "wup", "--json"])
    assert json.loads(capsys.readouterr().out) == json.loads(json.dumps({"sets": [expected.to_dict()]}))

    main(["evaluate", path, f"{path}#n", "-m", "path", "--table"])
    nouns = evaluate(path, "path", pos="n")["path"].spearman
    last = f"| path | {expected['path'].spearman:.3f} (66%) | {nouns:.3f} (75%) |"
    assert capsys.readouterr().out.splitlines()[-2:] == ["| *pairs* | 6 | 4 |", last]


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        (RATED, "--pos v", "needs 3 pairs or more"),
        (RATED, "--resamples -1", "resamples must be"),
        (RATED, "--seed -1", "seed must be"),
        (RATED, "--plot plot.txt", "cannot draw"),
        (RATED, "--score stars", "no column 'stars'"),
        (RATED, "-m nope", "unknown measure"),
        ("dog,cat,1\ncar,bus,1\nhot,cold,1\n", "", "the same value"),
    ],
)
def test_mistakes_get_one_line(table, capsys, text, flags, message):
    assert main(["evaluate", table(text), *flags.split()]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), message in err) == ("", 1, True)

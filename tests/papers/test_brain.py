"""Against the 2010 authors' own files and printed figures, and on real recordings."""

import json

import numpy as np
import pytest

from wordkin import brain
from wordkin.brain.combination import combined_margins
from wordkin.brain.model.folds import outcomes, word_pairs
from wordkin.papers import brain_printed as printed
from wordkin.papers.brain import t_test
from wordkin.tables import write_table

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::wordkin.WordkinWarning")]


@pytest.mark.parametrize(
    ("name", "tolerance"),
    [("lch", 1e-6), ("res", 1e-6), ("lin", 1e-6), ("jcn", 1e-6), ("lesk", 0.01), ("lin+lesk", 0.01)],
)
def test_features_equal_the_authors(mitchell, stable500, name, tolerance):
    theirs = brain.features(mitchell / "published-2010" / f"{name.replace('+', '_')}.csv", stable500.words)
    ours = brain.features(name, stable500.words, convention="perl")
    assert ours.columns == theirs.columns
    np.testing.assert_allclose(ours.values, theirs.values, atol=tolerance, rtol=0)


@pytest.fixture(scope="module")
def their_margins(mitchell):
    with np.load(mitchell / "published-2010" / "match_scores.npz") as scores:
        pairs = np.sort(np.column_stack([scores["i"], scores["j"]]))
        order = np.lexsort(pairs.T[::-1])
        np.testing.assert_array_equal(pairs[order], word_pairs(60))
        return np.array([scores[name][:, order] @ [1.0, -1.0] for name in ("baseline", "lin_lesk")])


@pytest.mark.parametrize("scheme", printed.SCHEMES)
def test_the_authors_margins_give_table_4(their_margins, scheme):
    accuracies = outcomes(combined_margins(scheme, their_margins, None, printed.WEIGHT)).mean(axis=1)
    *participants, mean = printed.SCHEMES[scheme]
    assert accuracies.mean() == pytest.approx(mean, abs=0.002)
    assert accuracies == pytest.approx(participants, abs=0.003 if scheme == "concept" else 0.002)


@pytest.mark.parametrize("participant", [1, 4, 6, 7, 9])
def test_the_authors_margins_give_table_5(their_margins, participant):
    voting = combined_margins("paper-weighted-vote", their_margins, None, 0)[participant - 1]
    p = t_test(voting, their_margins[0, participant - 1])
    assert p == pytest.approx(printed.P_VALUES[participant - 1], rel=0.15)


def test_the_reproduction_on_real_recordings(run, mitchell):
    found = {key: part["rows"] for key, part in json.loads(run(f"reproduce brain {mitchell} --json")[1]).items()}
    assert [row["computed"] for row in found["table2"]] == pytest.approx([*printed.CORRELATIONS.values()], abs=0.001)
    expected = {"verb25": 0.7689, "lin+lesk": 0.7284, "linear": 0.8109, "concept": 0.8105}
    expected |= {"paper-binary-vote": 0.82, "paper-weighted-vote": 0.83, "binary-vote": 0.7945, "weighted-vote": 0.8163}
    rows = {row["model"]: row for row in found["table3"] + found["table4"] if row["source"] != "paper"}
    assert {name: rows[name]["mean"] for name in expected} == pytest.approx(expected, abs=0.001)
    verb25 = [0.8203, 0.8525, 0.7463, 0.8023, 0.8068, 0.7124, 0.7316, 0.7136, 0.7339]
    assert [rows["verb25"][f"P{number}"] for number in range(1, 10)] == pytest.approx(verb25, abs=0.001)
    assert rows["vector"]["source"] == "unmatched"
    leaking = {"paper-binary-vote": 0.6, "paper-weighted-vote": 0.575}
    for row in found["chance"]:
        assert row["chance"] == pytest.approx(leaking.get(row["model"], 0.5), abs=0.02)


def test_the_reproduction_on_other_recordings(run, study):
    write_table("verb25.csv", ["word", "a", "b", "c"], [study.words, *study.true.values.T])
    status, out, _ = run("reproduce brain data.npz --voxels 20 --report out.html")
    accuracy = brain.evaluate(study.recordings, study.true, model="ols", voxels=20).models["true"].accuracy
    assert status == 0
    assert next(line for line in out.split("\n") if line.startswith("verb25 ")).endswith(f"{accuracy:.3f}")
    for heading in "Table 2", "Table 5", "Figure 2", "Figure 4", "pooled", "noun anchors":
        assert heading in out


def test_the_defaults_beat_the_paper_without_its_leak(mitchell, stable500):
    spaces = ["wordnet", mitchell / "verb25.csv"]
    models = brain.evaluate(stable500, spaces).models
    assert models["wordnet"].accuracy >= 0.83
    assert models["combined"].accuracy >= 0.85


def test_the_wordnet_space_serves_pereiras_words(mitchell):
    recordings = brain.load_recordings(mitchell.parent / "pereira2018")
    assert brain.evaluate(recordings, "wordnet", voxels="all").models["wordnet"].accuracy >= 0.645

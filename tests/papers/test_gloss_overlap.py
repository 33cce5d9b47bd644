import csv
import json

import pytest

from wordkin.cli import main
from wordkin.papers import gloss_overlap_printed as printed
from wordkin.papers.gloss_overlap import reproduce

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def paper():
    return reproduce()


def by(key, section):
    return {row[key]: row for row in section.rows}


def test_the_printed_depths_add_up():
    assert all(row.left_depth + row.right_depth - 2 * row.subsumer_depth == row.distance for row in printed.ROWS)


def test_table_1_beside_the_perl(shared, paper):
    with (shared / "reference/table1_comparison.tsv").open() as file:
        reference = list(csv.DictReader(file, delimiter="\t"))
    errors = []
    for row, expected in zip(paper["table1"].rows, reference, strict=True):
        assert row["pair"] == f"{expected['word1']}-{expected['word2']}"
        for ours, theirs in ("human", "paper_human"), ("jcn printed", "paper_jcn"), ("vector printed", "paper_vector"):
            assert row[ours] == float(expected[theirs])
        assert row["jcn"] == pytest.approx(float(expected["peer_jcn_log_scaled"]), abs=1e-4)
        errors.append(abs(row["vector"] - float(expected["peer_vector_nouns"])))
    assert sum(errors) / len(errors) < 0.08


def test_table_4_follows_the_tables_rule_and_not_the_texts(paper):
    rows = by("pair", paper["table4"])
    misses = [pair for pair, row in rows.items() if abs(row["printed"] - row["printed inputs, table"]) > 0.002]
    assert misses == ["journey-car", "rooster-voyage"]
    # boy-lad lies 2 of 6 steps below the depth factor.
    assert rows["boy-lad"]["printed inputs, text"] == pytest.approx((0.0919 + 0.855) / 2 - (0.855 - 0.0919) / 12)


def test_correlations_from_the_printed_inputs(paper):
    found = [row["printed inputs"] for row in paper["correlations"].rows[:6]]
    assert found == pytest.approx([0.618, 0.623, 0.659, 0.534, 0.631, 0.673], abs=0.0006)


def test_subsumers_and_depths_in_wordnet_3(paper):
    assert by("pair", paper["table3"])["furnace-stove"]["subsumer"] == "artifact.n.01"
    boy = by("pair", paper["table4_depths"])["boy-lad"]
    assert (boy["depths"], boy["subsumer"], boy["distance"]) == ("10, 11", "male_child.n.01 (10)", 1)
    assert not by("pair", paper["table2"])["magician-wizard"]["holds"]  # they now share a synset


def test_sense_picking_is_labelled_and_beats_the_method(paper):
    assert "upper bound" in paper["upper_bound"].title
    for row in paper["upper_bound"].rows:
        assert row["upper bound"] > by("score", paper["correlations"])[f"hybrid, {row['rule']}'s rule"]["recomputed"]


def test_counts_of_improved_pairs(paper):
    # Counted from the paper: the five pairs that it means, then cemetery-woodland and shore-woodland by a hair.
    row = by("hybrid", paper["improved"])["printed column"]
    assert (row["beats vector"], row["beats jcn"]) == (12, 7)


def test_midday_noon(paper):
    rows = by("measure", paper["midday_noon"])
    assert (rows["lesk"]["midday-noon"], rows["lesk"]["car-automobile"]) == (152, 9519)
    assert (rows["vector"]["midday-noon"], rows["vector_pairs"]["midday-noon"]) == (1, 0.5)


def test_the_sweep_passes_through_the_papers_factor(paper):
    rows = by("depth factor", paper["sweep"])
    assert rows[6]["printed inputs, table"] == pytest.approx(0.631, abs=0.0006)
    assert rows[12]["printed inputs, table"] > rows[6]["printed inputs, table"]


def test_the_command(paper, capsys):
    assert main(["reproduce", "gloss-overlap"]) == 0
    out = capsys.readouterr().out
    assert all(section.title in out for section in paper.values())
    assert main(["reproduce", "gloss-overlap", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["table4"]["rows"] == paper["table4"].rows

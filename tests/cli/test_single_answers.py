import json
from pathlib import Path

import pytest

from wordkin.cli import COMMANDS
from wordkin.measures import ALL_MEASURES
from wordkin.scoring import load


def test_sim_prints_a_bare_score(cli):
    assert cli("sim dog.n.01 cat.n.01 -m path") == (0, "0.200000\n", "")


def test_sim_with_several_measures(cli):
    assert cli("sim dog.n.01 cat.n.01 -m path -m wup").out == "path  0.200000\nwup   0.857143\n"


def test_an_undefined_score_is_null_in_json(cli):
    status, out, err = cli("sim table.n.01 go.v.01 -m wup --json")
    assert (status, json.loads(out)) == (0, {"word1": "table.n.01", "word2": "go.v.01", "wup": None})
    assert "no score is defined" in err


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--pos n", {"pos": "n"}),
        ("--senses mean", {"senses": "mean"}),
        ("--exact", {"exact": True}),
        ("--ic sanchez", {"ic": "sanchez"}),
        ("--convention perl --threads 1", {"convention": "perl"}),
    ],
)
def test_flags_reach_the_score(cli, flags, options):
    score = json.loads(cli(f"sim saw look -m res --json {flags}").out)["res"]
    assert score == load().similarity("saw", "look", "res", **options) != load().similarity("saw", "look", "res")


def test_senses(cli):
    assert "goose.n.01" in cli("senses geese").out.splitlines()[1]
    assert [sense["pos"] for sense in json.loads(cli("senses dog --pos v --json").out)] == ["v"]


def test_measures(cli):
    assert [line.split()[0] for line in cli("measures").out.splitlines()[1:]] == list(ALL_MEASURES)
    assert {each["name"]: each["bounded"] for each in json.loads(cli("measures --json").out)}["res"] is False


def test_explain(cli):
    assert "carnivore.n.01" in cli("explain dog.n.01 cat.n.01 -m wup").out
    assert json.loads(cli("explain dog.n.01 cat.n.01 -m path --json").out)["score"] == 0.2


def test_nearest_among_a_list(cli):
    Path("list.txt").write_text("car.n.01\ncat.n.01\nwolf.n.01\n")
    assert cli("nearest dog.n.01 -m path -k 2 --among list.txt").out == "wolf.n.01  0.3333\ncat.n.01   0.2000\n"
    found = json.loads(cli("nearest --file list.txt -m path -k 1 --among list.txt --json").out)
    assert (len(found), found[1]) == (3, {"query": "cat.n.01", "term": "cat.n.01", "score": 1})
    Path("queries.txt").write_text("qqq\ndog.n.01\n")
    found = json.loads(cli("nearest --file queries.txt -m path -k 1 --among list.txt --json").out)
    assert [(row["query"], row["score"] is None) for row in found] == [("qqq", True), ("dog.n.01", False)]


def test_text(cli):
    a, b = "A boy is singing", "A lad hums"
    expected = load().text_similarity(a, b, measure="lin")
    assert float(cli("text -m lin", a, b).out) == pytest.approx(expected, abs=1e-6)
    assert "lad" in cli("text -m lin --explain", a, b).out
    Path("answers.csv").write_text(f"answer,reference\n{a},{b}\n")
    assert json.loads(cli("text -m lin --file answers.csv --json").out) == [
        {"answer": a, "reference": b, "lin": pytest.approx(expected)}
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sim dog catss -m path", "catss"),
        ("sim dog cat -m nope", "unknown measure"),
        ("sim dog", "required: B"),
        ("sim dog cat --threads 0", "whole number"),
        ("sim dog cat --encoding hex", "unknown encoding"),
        ("sim dog cat --lexicon absent.zip", "absent.zip"),
        ("simm dog cat", "invalid choice"),
        ("pairs absent.csv", "absent.csv: No such file"),
        ("pairs .", "Is a directory"),
        ("nearest", "one or more words"),
        ("text one", "two texts"),
        ("reproduce", "required: COMMAND"),
    ],
)
def test_a_mistake_gets_a_line_or_two(cli, line, cause):
    status, out, err = cli(line)
    assert (status != 0, out) == (True, "")
    assert cause in err
    assert len(err.splitlines()) <= 2


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help(cli, command):
    status, out, _ = cli(f"{command} --help")
    assert (status, out.split()[:2]) == (0, ["usage:", "wordkin"])


def test_measures_in_any_case_and_separated_by_commas(cli):
    assert cli("sim dog cat -m PATH,wup -m path").out.split() == ["path", "0.200000", "wup", "0.857143"]


def test_no_repeated_flag_is_dropped_silently(cli):
    assert cli("sim dog cat -m path --pos n --pos v").out == "0.200000\n"
    for line in "explain dog cat -m lin -m wup", "sim dog cat -m wup --lang spa --lang eng":
        _, out, err = cli(line)
        assert "0.8571" in out
        assert "using the last" in err


def test_nearest_says_when_it_has_no_answer(cli):
    status, out, err = cli("nearest quickly -m path")
    assert (status, out) == (0, "")
    assert "no term has a defined score" in err

import csv
import io
import json

import pytest

from wordkin.sentences.disambiguation import passages


def rows(result):
    assert result.status == 0, result.err
    return list(csv.DictReader(io.StringIO(result.out)))


def test_a_sentence(cli):
    lines = cli("disambiguate --explain", "We sat on the bank of the river.").out.splitlines()
    assert lines[0].split() == ["text", "sense", "confidence", "runners_up", "clues", "definition"]
    assert lines[2].split()[:2] == ["bank", "bank.n.01"]
    [found] = json.loads(cli("disambiguate --json", "a violin").out)
    assert (found["text"], found["start"], found["end"], found["sense"]) == ("violin", 2, 8, "violin.n.01")
    assert cli("disambiguate", "") == (0, "", "")


def test_a_text_file_gives_lines_and_offsets_across_its_pieces(cli, write, monkeypatch):
    monkeypatch.setattr(passages, "PIECE", 50)
    lines = ["The geese ran away.", "", "A violin, a cello, a trumpet and a drum were played by the band at night."] * 4
    write("story.txt", "\r\n".join(lines))
    found = rows(cli("disambiguate story.txt"))
    assert [each["line"] for each in found if each["text"] == "violin"] == ["3", "6", "9", "12"]
    assert all(lines[int(x["line"]) - 1][int(x["start"]) : int(x["end"])] == x["text"] for x in found)


def test_a_table_keeps_its_other_cells_and_every_row(cli, write):
    write("posts.csv", "id,text\n007,The violin and the cello\n008,of the\n009,A river\n")
    found = [(each["id"], each["row"], each["text"]) for each in rows(cli("disambiguate posts.csv"))]
    assert found == [("007", "1", "violin"), ("007", "1", "cello"), ("008", "2", ""), ("009", "3", "river")]


@pytest.mark.parametrize("line", ["--list birds.txt", "birds.txt --list", "--list crane xyzzy heron --format csv"])
def test_a_list(cli, write, line):
    write("birds.txt", "crane\nxyzzy\nheron\n")
    result = cli(f"disambiguate {line}")
    assert [each["sense"] for each in rows(result)] == ["crane.n.05", "", "heron.n.02"]
    assert "'xyzzy'" in result.err


def test_a_list_of_synonyms(cli, write):
    write("labels.txt", "tench, Tinca tinca\nbass, basso\ncrane\nostrich, Struthio camelus\n")
    found = rows(cli("disambiguate --list labels.txt"))
    assert [each["label"] for each in found] == [
        "tench, Tinca tinca",
        "bass, basso",
        "crane",
        "ostrich, Struthio camelus",
    ]


@pytest.mark.parametrize(
    ("line", "message"), [("missing.txt", "No such file"), ("", "give one of"), ("a --file b", "give one of")]
)
def test_mistakes(cli, line, message):
    result = cli(f"disambiguate {line}")
    assert (result.status, result.out) == (1, "")
    assert message in result.err

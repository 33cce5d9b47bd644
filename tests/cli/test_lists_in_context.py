"""--disambiguate, and matrices of texts."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest

import wordkin

SENTENCES = ["A man sings, loudly.", "The dog barks, and runs.", "A lad hums, off key."]


def table(text):
    return list(csv.reader(io.StringIO(text)))


def test_a_crane_among_birds_is_a_bird(cli):
    Path("birds.txt").write_text("crane\nheron\nstork\nbulldozer\nquickly\nxyzzy\ncrane\n")
    status, out, err = cli("matrix birds.txt -m path --disambiguate --json")
    found = json.loads(out)
    assert status == 0
    assert found["rows"] == found["cols"] == Path("birds.txt").read_text().split()
    assert found["scores"][0][3] == pytest.approx(wordkin.similarity("crane.n.05", "bulldozer", "path"))
    assert found["scores"][0][3] < wordkin.similarity("crane", "bulldozer", "path")
    assert "crane: crane.n.05" in err
    assert "1 unknown term scored NaN: 'xyzzy'" in err
    cli("matrix birds.txt -m path --disambiguate --choices senses.csv")
    senses = dict(row[:2] for row in table(Path("senses.csv").read_text()))
    assert (senses["crane"], senses["quickly"]) == ("crane.n.05", "")
    assert "overwritten" in cli("matrix birds.txt -m path --disambiguate --choices birds.txt").err


def test_pairs_show_their_senses(cli):
    Path("pairs.csv").write_text("word1,word2\ncrane,derrick\nbulldozer,crane\nquickly,rapidly\n,hoist\n")
    rows = table(cli("pairs pairs.csv --disambiguate").out)
    assert rows[0] == ["word1", "word2", "word1_sense", "word2_sense", "similar"]
    assert rows[2][:4] == ["bulldozer", "crane", "bulldozer.n.01", "crane.n.04"]
    assert float(rows[2][4]) == pytest.approx(wordkin.similarity("bulldozer.n.01", "crane.n.04"))
    assert rows[3][2:4] == ["", ""]
    assert float(rows[3][4]) == pytest.approx(wordkin.similarity("quickly", "rapidly"))
    assert len(rows) == 5


def test_a_tables_tags_are_obeyed(cli):
    Path("pairs.csv").write_text("word1,word2,pos\nduck,dodge,V\nduck,goose,N\n")
    rows = table(cli("pairs pairs.csv --disambiguate -m path").out)
    assert [row[3].split(".")[1] for row in rows[1:]] == ["v", "n"]


def test_sentences_are_scored_as_texts(cli):
    Path("said.txt").write_text("\n".join(SENTENCES))
    _, out, err = cli("matrix said.txt -m lin --json")
    found = json.loads(out)
    assert "as texts" in err
    assert found["rows"] == SENTENCES
    assert found["scores"][0] == pytest.approx(wordkin.text_similarity(SENTENCES[:1] * 3, SENTENCES, "lin"), abs=1e-6)
    assert [row[:2] for row in table(cli("matrix said.txt -m lin -k 2").out)[1:3]] == [
        SENTENCES[:1] * 2,
        SENTENCES[::2],
    ]
    cli("matrix said.txt -m lin --distance --condensed -o d.npy")
    assert np.load("d.npy") == pytest.approx(1 - np.array(found["scores"])[np.triu_indices(3, 1)], abs=1e-6)
    assert "3 unknown terms" in cli("matrix said.txt -m lin --no-texts").err


def test_a_few_unknown_phrases_are_terms_unless_asked(cli):
    Path("things.txt").write_text("dog\ncat\nhot dog\nsmall red dog\n")
    _, out, err = cli("matrix things.txt -m lin --json")
    assert json.loads(out)["scores"][3][0] is None
    assert "--texts" in err
    _, out, err = cli("matrix things.txt -m lin --json --texts")
    assert json.loads(out)["scores"][3][0] > 0
    assert not err

import json
from pathlib import Path

import pytest

from wordkin.tables import FORMATS, read_table, reading

PAIRS = "id,word1,word2,note\n007,dog.n.01,cat.n.01,NA\n1.50,car,automobile,\n"


@pytest.fixture
def pairs(cli):
    Path("in.csv").write_text(PAIRS)
    return lambda flags="": cli(f"pairs in.csv -m path {flags}")


def test_the_input_is_kept_and_each_measure_adds_a_column(pairs):
    expected = "id,word1,word2,note,path,wup\n007,dog.n.01,cat.n.01,NA,0.2,0.857142857\n1.50,car,automobile,,1,1\n"
    assert pairs("-m wup") == (0, expected, "")


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_out_and_in_again(cli, pairs, kind):
    assert pairs(f"-o out.{kind}") == (0, "", "")
    first = json.loads(cli(f"pairs out.{kind} -m path --json").out)[0]
    assert (first["id"], first["note"], float(first["path"]), first["path_2"]) == ("007", "NA", 0.2, 0.2)


def test_a_first_pair_of_words_is_scored(cli):
    Path("in.txt").write_text("car automobile\nnull nan\n")
    status, out, err = cli("pairs in.txt -m path --format tsv")
    assert (status, err, out.splitlines()[:2]) == (0, "", ["word1\tword2\tpath", "car\tautomobile\t1"])
    assert float(out.split()[-1]) > 0


def test_columns_by_name_make_the_first_row_a_header(cli):
    Path("in.csv").write_text("cause,kind,effect\ncar,dog,automobile\n")
    assert cli("pairs in.csv -m path --columns Cause effect").out == "cause,kind,effect,path\ncar,dog,automobile,1\n"


def test_a_header_alone_gives_a_header(cli):
    Path("in.csv").write_text("word1,word2\n")
    assert cli("pairs in.csv -m path") == (0, "word1,word2,path\n", "")


def test_a_streamed_file_gets_one_notice_of_unknown_terms(cli, monkeypatch):
    monkeypatch.setattr(reading, "BATCH_BYTES", 100)
    Path("in.csv").write_text("word1,word2\n" + "".join(f"dog.n.01,xq{n // 2}\n" for n in range(600)))
    status, out, err = cli("pairs in.csv -m path -m wup")
    assert (status, out.splitlines()[1:]) == (0, [f"dog.n.01,xq{n // 2},NaN,NaN" for n in range(600)])
    assert (err.count("\n"), "300 unknown terms" in err, "'xq0'" in err) == (1, True, True)


def test_a_bad_row_far_down_leaves_the_old_output(cli, monkeypatch):
    monkeypatch.setattr(reading, "BATCH_BYTES", 100)
    Path("in.csv").write_text("word1,word2\n" + "dog.n.01,cat.n.01\n" * 600 + "a,b,c\n")
    Path("out.csv").write_text("precious")
    assert "'a,b,c' has more than 2 cells" in cli("pairs in.csv -m path -o out.csv").err
    assert (Path("out.csv").read_text(), len(list(Path().iterdir()))) == ("precious", 2)


@pytest.mark.parametrize("output", ["in.csv", "./in.csv", "link.csv"])
def test_the_input_is_never_overwritten(pairs, output):
    Path("link.csv").symlink_to("in.csv")
    assert "is also an input" in pairs(f"-o {output}").err
    assert Path("in.csv").read_text() == PAIRS


@pytest.mark.parametrize("flags", ["--pos x", "-o out.docx", "-o no/out.csv", "--format xlsx", "--json -o out.xlsx"])
def test_a_mistake_writes_nothing(pairs, flags):
    status, out, err = pairs(flags)
    assert (status, out, err.count("\n"), len(list(Path().iterdir()))) == (1, "", 1, 1)


def test_another_encoding(cli):
    Path("in.csv").write_bytes("word1,word2,note\ncar,auto,кот\n".encode("cp1251"))
    cli("pairs in.csv -m path --encoding cp1251 -o out.csv")
    assert read_table("out.csv").text(2) == ["кот"]


def test_a_users_taxonomy(cli):
    Path("tree.csv").write_text("child,parent\npear,fruit\nfig,fruit\n")
    Path("in.csv").write_text("pear,fig\n")
    assert cli("pairs in.csv -m path --lexicon tree.csv").out == "word1,word2,path\npear,fig,0.333333333\n"
    assert "is also an input" in cli("pairs in.csv --lexicon tree.csv -o tree.csv").err


@pytest.mark.parametrize("content", ["n,dog,cat\nN,car,bus\n", "Word 1 Word 2\ndog cat\ncar bus\n"])
def test_the_words_are_found_beside_tags_and_below_a_spaced_header(cli, tmp_path, content):
    (tmp_path / "odd.txt").write_text(content)
    assert [line.split(",")[-1] for line in cli("pairs odd.txt -m path").out.splitlines()] == ["path", "0.2", "0.5"]

"""Commands give back every row and cell, and write over nothing that they read."""

import csv
import json
import random
from itertools import product
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import wordkin
from wordkin.tables import FORMATS, typed

WORDS = ["dog", "cat", "car", "bus", "cup", "mug", "oak", "elm", "pen", "ink", "sea", "lake", "hot dog", "violin"]
ODD = ["", "NA", "null", "007", "1e5", "-", 'say "hi"', '"open', 'shut"', "a,b", "a;b", "a|b", "a\tb", "two\nlines"]
ODD += ["a\n```\nb", "niño", "# note", "word1", "1234567890123456789", "TRUE", "1,5", "{x}", "'s"]
EXTRAS = {
    "id": lambda row, _: f"s{row:02}",
    "trial": lambda row, _: str(row + 1),
    "rt": lambda _, draw: f"{draw.uniform(300, 900):.1f}",
    "condition": lambda _, draw: draw.choice(["related", "control"]),
    "color": lambda _, draw: draw.choice(["red", "blue"]),
    "friend": lambda _, draw: draw.choice(WORDS),
    "comment": lambda row, _: f"this was seen {row} times",
}


def save(name, header, rows):
    """With other libraries than wordkin."""
    kind = Path(name).suffix[1:]
    records = [dict(zip(header, row, strict=True)) for row in rows] if header else []
    lines = [header, *rows] if header else rows
    if kind in ("csv", "tsv"):
        with Path(name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter="," if kind == "csv" else "\t").writerows(lines)
    elif kind == "xlsx":
        book = openpyxl.Workbook()
        for line in lines:
            book.active.append(line)
        book.save(name)
    elif kind == "parquet":
        pq.write_table(pa.Table.from_pylist(records), name)
    else:
        Path(name).write_text(json.dumps(records) if kind == "json" else "\n".join(map(json.dumps, records)))


def opened(name):
    """The rows below the header, with None as the empty text."""
    kind = Path(name).suffix[1:]
    if kind in ("csv", "tsv"):
        with Path(name).open(newline="", encoding="utf-8") as file:
            rows = list(csv.reader(file, delimiter="," if kind == "csv" else "\t"))[1:]
    elif kind == "xlsx":
        rows = list(openpyxl.load_workbook(name).active.values)[1:]
    elif kind == "parquet":
        rows = [record.values() for record in pq.read_table(name).to_pylist()]
    else:
        text = Path(name).read_text("utf-8")
        rows = [each.values() for each in (json.loads(text) if kind == "json" else map(json.loads, text.splitlines()))]
    return [["" if cell is None else cell for cell in row] for row in rows]


def generated(draw, names, odd_share):
    """(header, rows, the positions of the planted words)."""
    header = draw.sample(list(EXTRAS), draw.randint(0, 4))
    for name in names:
        header.insert(draw.randint(0, len(header)), name)
    planted = [header.index(name) for name in names]
    rows = []
    for number in range(draw.choice([1, 2, 5, 12, 40])):
        row = [EXTRAS[name](number, draw) if name in EXTRAS else draw.choice(WORDS) for name in header]
        spared = draw.choice(planted) if number else None
        odd = [
            draw.random() < odd_share and (n not in planted or (number > 3 and n != spared)) for n in range(len(row))
        ]
        rows.append([draw.choice(ODD) if is_odd else cell for cell, is_odd in zip(row, odd, strict=True)])
    return header, rows, planted


@pytest.mark.filterwarnings("ignore::wordkin.WordkinWarning")
@pytest.mark.parametrize(("source", "target"), list(product(FORMATS, repeat=2)))
def test_any_table_is_refused_or_comes_back_whole_with_its_words_scored(cli, source, target):
    draw = random.Random(source + target)
    for case in range(6):
        named = case < 3
        names = draw.choice([("word1", "word2"), ("prime", "target"), ("Word A", "Word B")] if named else [("x", "y")])
        header, rows, (left, right) = generated(draw, names, odd_share=0.15 * (case % 3))
        has_header = case < 4 or source not in ("csv", "tsv", "xlsx")
        save(f"in.{source}", header if has_header else None, rows)
        status, _, error = cli(f"pairs in.{source} -m path -o out.{target}")
        if status:
            assert not named and "could be" in error, (header, rows, error)
            continue
        found = opened(f"out.{target}")
        used = [has_header or any(column) for column in zip(*rows, strict=True)]  # an empty, unnamed one is dropped
        assert [row[:-1] for row in found] == [[c for c, u in zip(row, used, strict=True) if u] for row in rows], error
        expected = wordkin.pairs([row[left] for row in rows], [row[right] for row in rows], "path")
        assert [float(row[-1] if row[-1] != "" else "nan") for row in found] == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    "content",
    ["word1,word2,POS\nduck,dodge,N\n", "duck-n,dodge-n\n", "duck,n,dodge,noun\n", "w1,w2,pos\nduck,dodge,NNS\n"],
)
def test_pairs_uses_parts_of_speech_as_evaluate_does(cli, content):
    Path("in.csv").write_text(content)
    scores = [json.loads(cli(f"pairs in.csv -m path --json {flag}").out)[0]["path"] for flag in ("", "--ignore-pos")]
    expected = [wordkin.similarity("duck", "dodge", "path", pos=pos) for pos in ("n", None)]
    assert scores == pytest.approx(expected) and scores[0] < scores[1]


@pytest.mark.parametrize(
    "command",
    [
        "count c.txt --lexicon tax.csv -o tax.csv",
        "count c.txt --stopwords stop.txt -o stop.txt",
        "count c.txt --lexicon folder -o folder/tax.csv",
        "pairs tax.csv -m path --stopwords stop.txt -o stop.txt",
        "pairs tax.csv -m lin --ic stop.txt -o stop.txt",
        "nearest dog -m path --among stop.txt -o stop.txt",
        "evaluate rated.svg#n -m path --plot rated.svg",
    ],
)
def test_no_input_is_overwritten(cli, write, command):
    tree = "dog,animal\ncat,animal\n"
    files = {"c.txt": "a dog", "stop.txt": "the", "tax.csv": tree, "folder/tax.csv": tree, "rated.svg": "dog,cat,1"}
    for name, text in files.items():
        write(name, text)
    assert "is also an input" in cli(command).err
    assert {name: Path(name).read_text() for name in files} == files


def test_an_earlier_output_is_replaced(cli, write):
    write("in.csv", "dog,cat\n")
    write("path/out.csv", "old")
    assert cli("pairs in.csv -m path -o path/out.csv").status == 0
    assert Path("path/out.csv").read_text() == "word1,word2,path\ndog,cat,0.2\n"


@pytest.mark.parametrize(("opening", "closing"), [(100, 600), (100, 102), (900, 998)])
def test_stray_quotation_marks_swallow_no_rows(cli, opening, closing):
    notes = ["fine"] * 1000
    notes[opening] = '"unsure'
    notes[closing] = 'about 5"'
    text = "word1,word2,note\n" + "".join(f"dog,cat,{note}\n" for note in notes)
    Path("in.tsv").write_text(text.replace(",", "\t"))
    assert [row["note"] for row in json.loads(cli("pairs in.tsv -m path --json").out)] == notes
    Path("in.csv").write_text(text)
    assert "joins lines that look like rows" in cli("pairs in.csv -m path").err


def test_long_ids_reach_a_workbook_as_text(cli):
    ids = [1234567890123456789, 1234567890123456790, 7]
    for name in "in.jsonl", "in.parquet":
        save(name, ["id", "word1", "word2"], [[each, "dog", "cat"] for each in ids])
        cli(f"pairs {name} -m path -o out.xlsx")
        assert [row[0] for row in opened("out.xlsx")] == ["1234567890123456789", "1234567890123456790", 7]


@pytest.mark.parametrize(("early", "late"), [({"a": 1}, {"a": 1, "b": 2}), (True, 7), (True, 1), (1, 0.5), ("a", 7)])
def test_a_late_change_of_type_is_refused_for_parquet(cli, monkeypatch, early, late):
    monkeypatch.setattr(typed, "BATCH_ROWS", 2)
    save("in.jsonl", ["x", "word1", "word2"], [[each, "dog", "cat"] for each in (early, early, late)])
    assert "Parquet cannot hold" in cli("pairs in.jsonl -m path -o out.parquet").err
    assert not Path("out.parquet").exists()


@pytest.mark.parametrize(
    ("cells", "kept"), [([0.5, 0.5, 1], [0.5, 0.5, 1]), ([1, 2, None], [1, 2, ""]), ([0.5, True], ["0.5", "true"])]
)
def test_what_parquet_can_hold_is_kept(cli, monkeypatch, cells, kept):
    monkeypatch.setattr(typed, "BATCH_ROWS", 2)
    save("in.jsonl", ["x", "word1", "word2"], [[each, "dog", "cat"] for each in cells])
    cli("pairs in.jsonl -m path -o out.parquet")
    assert [row[0] for row in opened("out.parquet")] == kept


def test_a_workbook_is_read_as_it_is_shown(cli):
    book = openpyxl.Workbook()
    for row in ["id", "group", "word1", "word2"], [7, "pets", "dog", "cat"], [8, None, "car", "bus"]:
        book.active.append(row)
    book.active["A2"].number_format = "000"
    book.active.merge_cells("B2:B3")
    book.save("in.xlsx")
    assert cli("pairs in.xlsx -m path").out.splitlines()[1:] == ["007,pets,dog,cat,0.2", "8,pets,car,bus,0.5"]
    book.active["A3"] = "=A2+1"
    book.save("in.xlsx")
    assert "the formula in A3 has no stored value" in cli("pairs in.xlsx -m path").err


@pytest.mark.parametrize("dash", ["-", "'-"])
def test_evaluate_reads_what_pairs_wrote(cli, dash):
    Path("in.csv").write_text(f"word1,word2,rating\ndog,cat,3\ncar,bus,{dash}\ncup,mug,4\noak,pen,1\nsea,lake,2\n")
    cli("pairs in.csv -m path -o out.csv")
    status, _, error = cli("evaluate out.csv -m path --table")
    assert (status, "left out 1 of 5 rows" in error) == (0, True)

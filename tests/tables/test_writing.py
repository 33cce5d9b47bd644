import csv
import datetime
import json
import warnings

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from wordkin.errors import WordkinError, WordkinWarning
from wordkin.tables import FORMATS, read_table, table_writer, write_matrix, write_table

READERS = {
    "csv": pd.read_csv,
    "tsv": lambda path: pd.read_csv(path, sep="\t"),
    "json": pd.read_json,
    "jsonl": lambda path: pd.read_json(path, lines=True),
    "xlsx": lambda path: pd.read_excel(path, engine="openpyxl"),
    "parquet": pd.read_parquet,
}
FORMULAS = ["=1+1", "+cmd", "-ism", "@SUM(A1)", "\t=1"]


@pytest.mark.parametrize("kind", FORMATS)
def test_pandas_reads_back_what_was_written_in_batches(tmp_path, kind):
    with table_writer(tmp_path / f"out.{kind}", ["word", "lin"]) as write:
        write([["niño", 'a "b",\tc\nd'], np.array([0.123456789, np.nan])])
        write([[], np.array([])])
        write([["dog"], np.array([1.0])])
    frame = READERS[kind](tmp_path / f"out.{kind}")
    assert frame["word"].tolist() == ["niño", 'a "b",\tc\nd', "dog"]
    np.testing.assert_allclose(frame["lin"], [0.123456789, np.nan, 1], rtol=1e-9)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, kind):
    out = tmp_path / f"out.{kind}"
    out.write_text("precious")
    with pytest.raises(KeyboardInterrupt), table_writer(out, ["word"]) as write:
        write([["dog"]])
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "precious")


def test_no_csv_cell_runs_as_a_formula(tmp_path):
    numbers = ["-1.5", "+2", "-1,5", "-2e-3", "a-b"]
    with pytest.warns(WordkinWarning, match="6 cell") as notices:
        write_table(tmp_path / "out.csv", ["=name", "x"], [FORMULAS, numbers])
    with (tmp_path / "out.csv").open() as file:
        first, second = zip(*csv.reader(file), strict=True)
    assert list(first) == ["'" + cell for cell in ["=name", *FORMULAS]]
    assert (list(second[1:]), len(notices)) == (numbers, 1)


def test_workbook_cells_are_typed_as_text(tmp_path):
    write_table(tmp_path / "out.xlsx", ["=name"], [[*FORMULAS, "#N/A"]])
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in ["=name", *FORMULAS, "#N/A"]]


@pytest.mark.parametrize("kind", ["jsonl", "parquet"])
def test_other_formats_are_verbatim(tmp_path, kind):
    with warnings.catch_warnings(action="error"):
        write_table(tmp_path / f"out.{kind}", ["word"], [FORMULAS])
    assert READERS[kind](tmp_path / f"out.{kind}")["word"].tolist() == FORMULAS


@pytest.mark.parametrize("cell", ["a\x1b[0m", "a" * 40_000], ids=["control character", "long"])
def test_what_excel_cannot_hold_is_refused(tmp_path, cell):
    with pytest.raises(WordkinError, match="Excel cannot hold"):
        write_table(tmp_path / "out.xlsx", ["word"], [[cell]])
    assert not list(tmp_path.iterdir())


def test_parquet_columns_keep_their_types(tmp_path):
    stored = pa.table({"n": pa.array([1, None], pa.int8()), "day": [datetime.date(2020, 1, 2), None]})
    pq.write_table(stored, tmp_path / "in.parquet")
    table = read_table(tmp_path / "in.parquet")
    write_table(tmp_path / "out.parquet", table.names, table.columns)
    assert pq.read_table(tmp_path / "out.parquet").equals(stored)


def test_json_keeps_columns_that_share_a_name(capsys):
    write_table(None, ["x", "x"], [[1], np.array([np.nan])], "json")
    assert json.loads(capsys.readouterr().out) == [{"x": 1, "x_2": None}]


def test_an_unknown_extension_is_refused(tmp_path):
    with pytest.raises(WordkinError, match=r"must be one of \.csv"):
        write_table(tmp_path / "out.docx", ["word"], [["dog"]])


@pytest.mark.parametrize("kind", [*FORMATS, "npy"])
def test_a_matrix_in_blocks(tmp_path, kind):
    scores = np.array([[1, 0.25], [np.nan, 1 / 3], [0, 12.5]], dtype=np.float32)
    out, rows, cols = tmp_path / f"out.{kind}", ["a", "b,c", "d"], ["word", "e"]
    write_matrix(out, [scores[:2], scores[2:]], rows, cols, kind)
    if kind == "npy":
        found = np.load(out)
    elif kind == "json":
        stored = json.loads(out.read_text())
        assert (stored["rows"], stored["cols"]) == (rows, cols)
        found = np.array(stored["scores"], dtype=float)
    else:
        frame = READERS[kind](out).set_index("word_2")
        assert (list(frame.index), list(frame.columns)) == (rows, cols)
        found = frame.to_numpy()
    np.testing.assert_allclose(found, scores, rtol=2e-7)


def test_a_matrix_larger_than_the_disk_is_refused_at_once(tmp_path):
    with pytest.raises(WordkinError, match="would take 400,000"):
        write_matrix(tmp_path / "out.npy", [], range(10**7), range(10**7), "npy")
    assert not list(tmp_path.iterdir())

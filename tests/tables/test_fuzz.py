import csv
import io
import os
import unicodedata
from contextlib import nullcontext, suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wordkin.errors import WordkinError
from wordkin.tables import FORMATS, read_table, read_words, write_table

pytestmark = pytest.mark.filterwarnings("ignore::wordkin.errors.WordkinWarning")

PIECES = [*',;\t|"  \n\n\n\r#:{}[]=-\xa0\ufeffé²', "<>", "//", "# ", "sep=", "```", '{"a":', '"b"', "null", '"\\ud800"']
PIECES += ["dog", "cat", "word", "word1", "word2", "left", "right", "0", "1", "1,5", "2.5", "1e999", "NA"]
CLEAN = b"word,other,number\ndog,cat,1\n"
tangles = st.lists(st.sampled_from(PIECES), max_size=25).map(lambda pieces: "".join(pieces).encode())
cells = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\r`") | st.sampled_from(',;"\n\t '))
cells = cells.map(lambda cell: unicodedata.normalize("NFC", f"x{cell}x"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@settings(max_examples=400)
@given(tangles | st.binary(max_size=20), st.sampled_from([None, True, False]), st.sampled_from(list(FORMATS)[:4]))
@example(CLEAN, None, "csv")
def test_any_bytes_are_read_or_refused_clearly(folder, content, header, kind):
    (file := folder / "in.csv").write_bytes(content)
    hints = {"header": header, "is_word": {"dog", "cat", "word", "left", "right"}.__contains__}
    refusable = nullcontext() if content == CLEAN else suppress(WordkinError)
    with refusable:
        assert all(word == word.strip() != "" for word in read_words(file, **hints))
    with refusable:
        table = read_table(file, **hints)
        assert [len(column) for column in table.columns] == [len(table)] * len(table.names)
        write_table(os.devnull, table.names, table.columns, kind)
        with suppress(WordkinError):  # in CLEAN too, this column holds words
            assert len(table.numbers(table.choose(2)[1])) == len(table)
        assert len(set(table.choose(2))) == 2
        assert len(table.numbers(len(table.names) - 1)) == len(table)


@settings(max_examples=150)
@given(st.lists(st.tuples(cells, cells), max_size=4), st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-16"]))
def test_what_the_csv_module_writes_is_read_back(folder, rows, separator, encoding):
    content = io.StringIO()
    csv.writer(content, delimiter=separator).writerows([("word1", "word2"), *rows])
    (folder / "in.csv").write_bytes(content.getvalue().encode(encoding))
    assert list(zip(*read_table(folder / "in.csv").columns, strict=True)) == rows


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=4))
def test_the_csv_module_reads_back_what_is_written(folder, rows):
    write_table(folder / "out.csv", ["a", "b"], list(zip(*rows, strict=True)))
    with (folder / "out.csv").open(newline="", encoding="utf-8") as file:
        assert list(map(tuple, csv.reader(file, strict=True)))[1:] == rows

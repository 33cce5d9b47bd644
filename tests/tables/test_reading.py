import datetime
import io
import math
import sys
import warnings

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from wordkin.errors import WordkinError, WordkinWarning
from wordkin.tables import read_batches, read_table, read_text, read_words, reading, text

pytestmark = pytest.mark.filterwarnings("ignore::wordkin.errors.WordkinWarning")

WORDS = {"dog", "cat", "car", "bus", "left", "right", "word", "term", "hot dog", "child", "parent", "null", "1"}
is_word = WORDS.__contains__

CLEAN = "word1,word2,score\ndog,cat,1.5\nniño,hot dog,2.25\ncar,bus,-3\n"
PAIRS = [("dog", "cat", 1.5), ("niño", "hot dog", 2.25), ("car", "bus", -3)]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="table.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def rows_of(table):
    return [list(row) for row in zip(*map(table.text, range(len(table.names))), strict=True)]


def rated_pairs(table):
    left, right = table.choose(2)
    return list(zip(table.text(left), table.text(right), table.numbers(len(table.names) - 1), strict=True))


SAVED_AS = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.rstrip(),
    "decomposed accents": CLEAN.replace("ñ", "n\u0303"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("2.25", '"2,25"'),
    "pipes": CLEAN.replace(",", "|"),
    "markdown": "".join(
        f"| {row} |\n" for row in CLEAN.replace("\n", "\n:---,---,---:\n", 1).replace(",", " | ").splitlines()
    ),
    "angle brackets": CLEAN.replace(",", "<>"),
    "stray spaces": CLEAN.replace(",", " , "),
    "spaces around quotes": CLEAN.replace("hot dog", ' "hot dog" '),
    "blank rows": "\n \n" + CLEAN.replace("\n", "\n,,\n\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "title": "My pairs\n" + CLEAN,
    "padded title": "Ratings,,\n,,\n" + CLEAN,
    "export details": "Exported:,today\nBy,me\n\n" + CLEAN,
    "group names": "Stimuli,,Values\n" + CLEAN,
    "units": CLEAN.replace("score\n", "score\n,,(points)\n"),
    "comments": "# made today\n# by me\n" + CLEAN,
    "commented header": "# a note\n# First\tSecond\tMean\n" + CLEAN.partition("\n")[2].replace(",", "\t"),
    "title over other names": "Ratings\nWort,Vergleich,Wert\n" + CLEAN.partition("\n")[2],
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "no header": CLEAN.partition("\n")[2],
    "no header, decimal commas": CLEAN.partition("\n")[2].replace(",", ";").replace(".", ","),
    "title without header": "My pairs\n\n" + CLEAN.partition("\n")[2],
    "unnamed index": ",word1,word2,score\n0,dog,cat,1.5\n1,niño,hot dog,2.25\n2,car,bus,-3\n",
    "from R": '"a" "b" "score"\n"1" "dog" "cat" 1.5\n"2" "niño" "hot dog" 2.25\n"3" "car" "bus" -3\n',
    "spaces, decimal commas": 'dog cat 1,5\nniño  "hot dog"  2,25 \n car bus -3,0\n',
    "spaces, title": 'The pairs I rated\n\ndog cat 1.5\nniño "hot dog" 2.25\ncar bus -3\n',
    "a row of many separators": CLEAN.partition("\n")[0] + "\n" * 300 + CLEAN.partition("\n")[2] + "," * 10**6,
    "json lines": "".join(f'{{"a": "{a}", "b": "{b}", "score": {score}}}\n' for a, b, score in PAIRS),
    "json": "[" + ",\n".join(f'{{"a": "{a}", "b": "{b}", "score": {score}}}' for a, b, score in PAIRS) + "]",
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_clean_result(saved, way):
    assert rated_pairs(read_table(saved(SAVED_AS[way]), is_word=is_word)) == PAIRS


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode("utf-16"))))
    assert rated_pairs(read_table("-")) == PAIRS


@pytest.mark.parametrize(
    ("first", "is_header"),
    [
        ("word1,word2", True),
        ("Word 1,Word 2", True),
        ("WORD_A,WORD_B", True),
        ("palabra1,palabra2", True),
        ("first word,second word", True),
        ("leftTerm,rightTerm", True),
        ("dog,cat", False),
        ("left,right", False),
        ("word,term", False),
        ("xyzzy,cat", False),
        ("xyzzy,plugh", False),
        ("word#n#1,word#n#2", False),
        ("word.n.01,term.n.01", False),
        ("1,2", False),
        ("dog,", False),
        ("left,right arm", False),
        ("null,NA", False),
    ],
)
def test_header_or_first_pair(saved, first, is_header):
    table = read_table(saved(f"{first}\ndog,cat\ncar,bus\n"), is_word=is_word)
    assert (table.has_header, len(table)) == (is_header, 2 if is_header else 3)


def test_a_first_row_that_could_be_either_is_kept_and_mentioned(saved):
    file = saved("left,right\ndog,cat\n")
    with pytest.warns(WordkinWarning, match="took 'left', 'right' as data"):
        assert len(read_table(file, is_word=is_word)) == 2
    with warnings.catch_warnings(action="error"):
        assert read_table(file, is_word=is_word, header=True).names == ["left", "right"]
        assert read_table(file, is_word=is_word, expected=["Right", "Left"]).names == ["left", "right"]
        assert len(read_table(saved("word1,word2\ndog,cat\n"), header=False)) == 2


@pytest.mark.parametrize("number", ["?", "inf", "about 1.5", "#DIV/0!", ""])
def test_a_first_pair_with_a_bad_number_is_kept(saved, number):
    assert len(read_table(saved(f"dog,cat,{number}\ncar,bus,1\ncar,dog,2\n"), is_word=is_word)) == 3


def test_numbered_ids_are_not_a_header(saved):
    assert len(read_table(saved("n1,n2\nn3,n1\n"))) == 2
    assert len(read_table(saved("n1,n0\nn2,n1\n"))) == 2


def test_expected_names_below_rows_of_data_are_data(saved):
    assert len(read_table(saved("dog,pet\nchild,parent\ncat,pet\n"), expected=["child", "parent"])) == 3


def test_a_root_alone_on_the_first_line_is_not_a_title(saved):
    assert rows_of(read_table(saved("animal\ndog,animal\ncat,animal\n")))[0] == ["animal", ""]


def test_skipped_titles_are_mentioned(saved):
    with pytest.warns(WordkinWarning, match="skipped 'My pairs'"):
        read_table(saved("My pairs\n" + CLEAN))


def test_a_data_frames_numbered_columns_are_a_header(saved):
    assert read_table(saved(",0,1\ndog,0.5,2\ncat,1,3\n")).names == ["", "0", "1"]
    assert not read_table(saved("dog,0,1\ncat,1,0\n")).has_header


def test_words_are_never_taken_for_values(saved):
    table = read_table(saved("word1,word2\nnull,nan\nNA,true\n1,007\n"))
    assert rows_of(table) == [["null", "nan"], ["NA", "true"], ["1", "007"]]


def test_wordnet_similarity_pair_file(saved):
    table = read_table(saved("// pairs\ncar#n#1  bus#n#1\nhot_dog\tcat // why not\n\ndog#n cat#n\n", "pairs.txt"))
    assert rows_of(table) == [["car#n#1", "bus#n#1"], ["hot_dog", "cat"], ["dog#n", "cat#n"]]


def test_sentences_keep_their_quotation_marks_and_commas(saved):
    content = '"Go," he said\tHe left, slowly\n"An open quote\tA 5" nail\nYes\tNo"\n'
    assert rows_of(read_table(saved(content, "s.tsv"))) == [line.split("\t") for line in content.splitlines()]


def test_two_stray_quotation_marks_swallow_no_rows(saved):
    assert len(read_table(saved('"Go\tLeave\nYes\tNo"\nUp\tDown\n', "s.tsv"))) == 3


def test_a_quoted_cell_may_hold_tabs_and_line_ends(saved):
    assert rows_of(read_table(saved('word1\tword2\ndog\t"a\n\tb"\n'))) == [["dog", "a\n\tb"]]


def test_an_empty_cell_between_tabs_keeps_its_place(saved):
    assert rows_of(read_table(saved("word1\tword2\tx\ndog\t\t1\n\tcat\t2\n"))) == [["dog", "", "1"], ["", "cat", "2"]]


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("score,word2,word1\n1,cat,dog\n", (2, 1)),
        ("id,x,y\np1,dog,cat\n", (1, 2)),
        ("group,target,prime,rt\ncar,cat,dog,1\n", (2, 1)),
        ("7,s01,dog,cat\n8,s02,car,bus\n", (2, 3)),
        ("1,true\n2,null\n", (0, 1)),
    ],
)
def test_the_columns_of_a_pair_are_found(saved, content, columns):
    assert read_table(saved(content), is_word=is_word).choose(2) == list(columns)


def test_columns_by_name_or_position(saved):
    table = read_table(saved(CLEAN))
    assert table.choose(2, ["Word 2", "1"]) == [1, 0]
    with pytest.raises(WordkinError, match="no column '4'; its columns are 'word1', 'word2', 'score'"):
        table.find("4")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("\n , \n", "is empty"),
        ("dog\ncat\n", "needs two columns"),
        ("word,score\ndog,1.5\n", "needs two columns"),
        ("word1,word2,score\ndog,cat,1,5\n", "'dog,cat,1,5' has more than 3 cells"),
        ("dog cat\nhot dog cat\ncar bus\n", "'hot dog cat' has more than 2 cells; write a phrase as hot_dog"),
        ('word1,word2\n"dog,cat\ncar,bus\n', "quotation mark"),
        ("word1,word2\n" + "a" * 200_000 + ",b\n", "over 131,072 characters"),
        (CLEAN.encode("utf-16-le"), "NUL"),
        (b"dog,\x81\x8d\n", "name its --encoding"),
        ('{"a": "dog", "b": "cat"}\n{"a": \n', "line 2: not valid JSON"),
        ('{"a": "dog", "b": "cat"}\n[1]\n', "line 2: expected objects"),
        ('{"a": {"0": "dog"}, "b": {"0": "cat"}}', "one a row"),
        ('{"a": ["dog"], "b": ["cat"]}', "one a row"),
        ('{"a": ' + "[" * 100_000, "not valid JSON"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(saved, content, cause):
    with pytest.raises(WordkinError, match=cause):
        read_table(saved(content)).choose(2)


@pytest.mark.parametrize("name", ["table.xlsx", "table.parquet"])
def test_a_damaged_file_is_refused(saved, name):
    with pytest.raises(WordkinError, match="damaged"):
        read_table(saved(CLEAN, name))


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,5", "1.234,5", "1\xa0234,5", "1,500"], [1.5, 1234.5, 1234.5, 1.5]),
        (["1,234.5", "1,500", "2E-3", "\u22121"], [1234.5, 1500, 0.002, -1]),
        (["1.500", "2.250"], [1.5, 2.25]),
        (["1", "", "NA", "n/a"], [1, math.nan, math.nan, math.nan]),
    ],
)
def test_numbers(saved, cells, numbers):
    table = read_table(saved("word\tx\n" + "".join(f"dog\t{cell}\n" for cell in cells)))
    assert table.numbers(1).tolist() == pytest.approx(numbers, nan_ok=True)


def test_the_decimal_mark_comes_from_other_columns_or_the_separator(saved):
    assert read_table(saved("word\tx\ty\ndog\t1,500\t0,5\n")).numbers(1) == [1.5]
    assert read_table(saved("word;x\ndog;1,500\n")).numbers(1) == [1.5]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("1,500", "decimal comma or a thousands comma"), ("#DIV/0!", "not a number"), ("1e999", "not a number")],
)
def test_a_doubtful_number_is_named(saved, cell, cause):
    with pytest.raises(WordkinError, match=f"row 2 of 'x'.*{cause}"):
        read_table(saved(f"word\tx\ndog\t1\ncat\t{cell}\ncar\t2\n")).numbers(1)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.txt", "hot dog\nice cream\n", ["hot dog", "ice cream"]),
        ("a.txt", "# animals\n dog \n\ndog\nWashington, D.C.\n1\n", ["dog", "dog", "Washington, D.C.", "1"]),
        ("a.txt", "Washington, D.C.\n" + "dog\n" * 2, ["Washington, D.C.", "dog", "dog"]),
        ("a.txt", "word\ndog\n", ["word", "dog"]),
        ("a.csv", "word\ndog\n", ["dog"]),
        ("a.csv", 'My list\n\nword\n"hot dog"\n', ["hot dog"]),
        ("a.txt", "n01440764 tench, Tinca tinca\nn01494475 hammerhead\n", ["n01440764", "n01494475"]),
        ("a.txt", "dog, cat, hot dog\n", ["dog", "cat", "hot dog"]),
        ("a.csv", "group,Word\ncar,bus\ncat,dog\n", ["bus", "dog"]),
        ("a.csv", "word,group\nbus,car\ndog,cat\n", ["bus", "dog"]),
        ("a.csv", ",0\n0,dog\n1,cat\n", ["dog", "cat"]),
    ],
)
def test_word_lists(saved, name, content, words):
    assert read_words(saved(content, name), is_word=lambda cell: is_word(cell) or cell == "group") == words


@pytest.mark.parametrize("content", ["½", "niño", "ÀÉÎ ™", "€ “x”"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_short_texts_are_decoded_rightly(saved, content, encoding):
    assert read_text(saved(f"{content},cat\r\n".encode(encoding))) == f"{content},cat\n"


def test_a_named_encoding(saved):
    assert read_text(saved("кот".encode("cp1251")), "cp1251") == "кот"
    with pytest.raises(WordkinError, match="not valid utf-8"):
        read_text(saved("niño".encode("cp1252")), "utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("block", [16, 18, 20, 22])
def test_batches_join_up_wherever_the_blocks_end(saved, monkeypatch, encoding, block):
    monkeypatch.setattr(text, "BLOCK_BYTES", block)
    monkeypatch.setattr(reading, "BATCH_BYTES", 500)
    rows = [["dog", str(n)] for n in range(300)] + [["niño€", "two\nlines"]] * 300
    content = "word1,word2\r\n" + "".join(f'{a},"{b}"\r\n' for a, b in rows)
    file = saved(content.encode(encoding))
    assert len(list(read_batches(file))) > 1
    assert rows_of(read_table(file)) == rows


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Pairs")
    day = datetime.datetime(2020, 1, 2)
    for row in [["Title"], [], [None, "word1", "word2", "when"], [None, " dog ", True, day], [], [None, 1, "cat"]]:
        sheet.append(row)
    book.save(tmp_path / "a.XLSX")
    table = read_table(tmp_path / "a.XLSX")
    assert table.names == ["word1", "word2", "when"]
    assert (table.text(0), table.text(1), table.columns[2]) == (["dog", "1"], ["true", "cat"], [day, None])
    with pytest.raises(WordkinError, match="no sheet 'x'; its sheets are 'Sheet', 'Pairs'"):
        read_table(tmp_path / "a.XLSX", sheet="x")


def test_parquet(tmp_path):
    pq.write_table(pa.table({"a": ["dog", None], "x": [1.125, None]}), tmp_path / "a.parquet")
    table = read_table(tmp_path / "a.parquet")
    assert table.text(0) == ["dog", ""]
    assert table.numbers(1).tolist() == pytest.approx([1.125, math.nan], nan_ok=True)


@pytest.mark.slow
def test_published_ratings_lose_no_row(shared):
    sizes = {"MEN_dataset_lemma_form.dev": 2000, "semeval17.csv": 500, "combined.tab": 353, "SimLex-999.txt": 999}
    sizes |= {"SimVerb-500-dev.txt": 500, "rg65_spanish.txt": 65, "stsb-en-dev.csv": 1500}
    assert {name: len(read_table(next((shared / "data").rglob(name)))) for name in sizes} == sizes

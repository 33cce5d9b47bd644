"""Information content from a table of terms and counts."""

import math

import pandas
import pytest

import wordkin
from wordkin import WordkinError, WordkinWarning

TREE = "id,parent,label\n1,,animal\n2,1,mammal\n3,2,dog\n4,2,cat\n5,1,bird\n6,5,owl\n7,5,hen\n"


@pytest.mark.parametrize(
    "table",
    [
        "id,count\n3,4\n4,2\n6,10\n",
        "3\t4\n4\t2\n6\t10\n",
        "Count;Term\r\n2;Dogs\r\n2;dog\r\n2,0;cat\r\n10;owl\r\n",
        "label,id,depth,annotations\ndog,3,3,4\ncat,4,3,2\nowl,6,3,10\nhen,7,3,\n",
        "id,cumulative\n1,16\n2,6\n3,4\n4,2\n5,10\n6,10\n",
    ],
)
def test_counts_are_summed_up_the_hierarchy_and_not_smoothed(taxonomy, write, table):
    animals = taxonomy(TREE)
    counts = write("counts.csv", table)
    assert animals.similarity("dog", "cat", "res", ic=counts) == pytest.approx(math.log(16 / 6))
    assert animals.similarity("dog", "cat", "lin", ic=counts) == pytest.approx(2 * math.log(16 / 6) / math.log(4 * 8))
    assert animals.similarity("hen", "hen", "res", ic=counts) == pytest.approx(math.log(16))  # as if seen once


def test_a_workbook_and_a_term_that_the_lexicon_lacks(taxonomy, tmp_path):
    pandas.DataFrame({"id": [3, 4, 6, 99], "n": [4, 2, 10, 5]}).to_excel(tmp_path / "counts.xlsx", index=False)
    with pytest.warns(WordkinWarning, match="lacks: '99'"):
        score = taxonomy(TREE).similarity("dog", "cat", "res", ic=tmp_path / "counts.xlsx")
    assert score == pytest.approx(math.log(16 / 6))


@pytest.mark.parametrize("measure", ["res", "lin", "jcn", "li", "wpath", "zhou", "meng"])
def test_a_part_of_speech_without_counts_has_no_scores(write, measure):
    counts = write("counts.csv", "sense,count\ndog.n.01,3\noak.n.01,1\n")
    nouns, verbs = wordkin.pairs(["dog.n.01", "run.v.01"], ["cat.n.01", "walk.v.01"], measure, ic=counts)
    assert nouns > 0
    assert math.isnan(verbs)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,count\n1,16\n2,6\n3,4\n", "'own' or 'cumulative'"),
        ("id,count\nGO:1,3\nGO:2,4\n", "another lexicon"),
        ("id,human,mouse\ndog,1,2\n", "one of counts"),
        ("id,count\n3,-1\n", "negative"),
        ("id,count\n3,0\n", "no counts"),
    ],
)
def test_refusals(taxonomy, write, table, message):
    with pytest.raises(WordkinError, match=message):
        taxonomy(TREE).similarity("dog", "cat", "res", ic=write("counts.csv", table))

"""A user's own hierarchy, as a table or in OBO."""

import gzip
import math

import networkx
import numpy as np
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordkin
from wordkin import WordkinError
from wordkin.measures import MEASURES
from wordkin.network.readers import hierarchy
from wordkin.tables import write_table

pytestmark = pytest.mark.filterwarnings("ignore:.*above the data")

NODES = ["animal", "bird", "mammal", "dog", "cat", "sea lion"]
CLEAN = "bird,animal\nmammal,animal\ndog,mammal\ncat,mammal\nsea lion,mammal\n"
SWAPPED = "".join(",".join(line.split(",")[::-1]) + "\n" for line in CLEAN.splitlines())
BY_NUMBER = "1,{},animal\n2,1{x},bird\n3,1{x},mammal\n4,3{x},dog\n5,3{x},cat\n6,3{x},sea lion\n"
LINKS = np.array(
    [
        [0, 1, 1, 2, 2, 2],
        [1, 0, 2, 3, 3, 3],
        [1, 2, 0, 1, 1, 1],
        [2, 3, 1, 0, 2, 2],
        [2, 3, 1, 2, 0, 2],
        [2, 3, 1, 2, 2, 0],
    ]
)


def assert_is_the_animal_tree(lexicon):
    assert len(lexicon.network) == 6
    assert np.allclose(lexicon.matrix(NODES, measure="path"), 1 / (LINKS + 1))
    assert lexicon.similarity("dog", "cat", "wup") == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "child,parent\n" + CLEAN,
        "Parent,Child\n" + SWAPPED,
        "species,parent\n" + CLEAN,
        "hypernym,hyponym\n" + SWAPPED,
        "source,target\n" + CLEAN,
        "name,parent\n" + CLEAN,
        "item,group\n" + CLEAN,
        "My animals\n\nchild,parent\n" + CLEAN + ",\n\n",
        "child,parent\n" + CLEAN + "child,parent\n" + CLEAN,
        "animal,\n" + CLEAN,
        "animal\n" + CLEAN,
        "child,parent\nanimal,\n" + CLEAN,
        "child,parent\nanimal,animal\n" + CLEAN,
        "child,parent\nanimal,NULL\n" + CLEAN,
        CLEAN.replace("dog,mammal", " Dog , MAMMAL") + "Sea_Lion,mammal\n",
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        ("child\tparent\n" + CLEAN.replace(",", "\t")).encode("utf-16"),
        BY_NUMBER.format("", x=""),
        "id,parent_id,name\n" + BY_NUMBER.format("", x=".0"),
        ",id,parent,label\n" + "".join(f"{n},{row}\n" for n, row in enumerate(BY_NUMBER.format("", x="").splitlines())),
        "id,name,parent\n1,animal,\n" + "".join(f"{n},{row}\n" for n, row in enumerate(CLEAN.splitlines(), 2)),
    ],
)
def test_tables_as_people_save_them(write, content):
    assert_is_the_animal_tree(wordkin.load(write("t.csv", content)))


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "jsonl", "tsv"])
def test_other_table_formats(tmp_path, suffix):
    children, parents = zip(*(line.split(",") for line in CLEAN.splitlines()), strict=True)
    write_table(tmp_path / f"t.{suffix}", ["parent", "child"], [list(parents), list(children)])
    assert_is_the_animal_tree(wordkin.load(tmp_path / f"t.{suffix}"))


def test_numbers_for_ids_in_a_typed_file(tmp_path):
    pandas.DataFrame({"id": range(1, 7), "parent": [None, 1, 1, 3, 3, 3], "label": NODES}).to_parquet(tmp_path / "t.pq")
    assert_is_the_animal_tree(wordkin.load(tmp_path / "t.pq"))


def test_compressed_or_named_tab(write):
    assert_is_the_animal_tree(wordkin.load(write("t.csv.gz", gzip.compress(CLEAN.encode()))))
    assert_is_the_animal_tree(wordkin.load(write("t.tab", CLEAN.replace(",", "\t"))))


def test_a_named_encoding(write):
    path = write("t.csv", "кит,дикий\nёж,дикий\n".encode("koi8-r"))
    assert wordkin.load(path, encoding="koi8-r").similarity("Кит", "ёж", "path") == pytest.approx(1 / 3)


def test_nodes_named_like_columns_or_missing_values(write):
    lexicon = wordkin.load(write("t.csv", "mother,parent\nfather,parent\nparent,null\nchild,null\nNA,child\nnan,NA\n"))
    assert lexicon.similarity("mother", "nan", "path") == pytest.approx(1 / 6)


@pytest.mark.parametrize("rows", ["dog,pet\ndog,mammal\n", "dog,pet|mammal\n", 'dog,"pet; mammal"\n'])
def test_several_parents_and_roots(write, rows):
    with pytest.warns(wordkin.WordkinWarning, match="but not 'pet', 'mammal', 'plant'"):
        lexicon = wordkin.load(write("t.csv", f"child,parent\n{rows}parrot,pet\nbat,mammal\nrose,plant\nrock,\n"))
    scores = lexicon.pairs(["dog", "dog", "parrot", "rose"], ["parrot", "bat", "bat", "rock"], "path")
    assert 1 / scores == pytest.approx([3, 3, 5, 4])


def test_an_id_finds_its_node_alone(write):
    ids = ["bank", "banks", "a-b", "a b", "É#n", "dog.n.01", "n02084071", "1740n", "7", "07", "x%1", "Ünï  côde"]
    rows = [f"{node},root,{label}" for node, label in zip(ids, ids[1:] + ids[:1], strict=True)]
    lexicon = wordkin.load(write("t.csv", "\n".join(["child,parent,label", *rows, "b2,root,Bank", "b3,root,dog"])))
    assert [[sense.id for sense in lexicon.senses(node)] for node in ids] == [[node] for node in ids]


def test_the_child_column_is_the_one_that_parents_refer_to(write):
    by_name = wordkin.load(write("a.csv", "id,name,parent\nA1,animal,\nA2,dog,animal\n"))
    assert by_name.similarity("A1", "A2", "path") == 1 / 2
    flat = wordkin.load(write("b.csv", "species,parent,label\nCanis,animal,dog\nFelis,animal,cat\n"))
    assert flat.senses("dog")[0].id == "Canis"


def test_labels_synonyms_and_definitions(write):
    table = """id,parent,label,synonyms,definition
    1,,thing,,anything at all
    2,1,bank,shore|riverside,sloping land beside a river
    3,1,bank,,a firm that keeps money
    4,2,mouse,,"a small ""rodent"" of the river"
    5,3,,,
    """
    lexicon = wordkin.load(write("t.csv", table))
    assert [sense.id for sense in lexicon.senses("Banks")] == ["2", "3"]
    assert lexicon.similarity("shore", "mice", "path") == 1 / 2
    assert lexicon.similarity("mouse", "2", "lesk") > lexicon.similarity("mouse", "3", "lesk")
    for measure in MEASURES:
        assert math.isfinite(lexicon.similarity("mouse", "bank", measure)), measure
        assert math.isfinite(lexicon.similarity("5", "4", measure)), measure


def test_without_definitions_measures_work_or_say_what_is_missing(write):
    lexicon = wordkin.load(write("t.csv", CLEAN))
    assert lexicon.similarity("dog", "cat") == pytest.approx(1 - math.log(4) / math.log(6))
    for name, measure in MEASURES.items():
        if measure.needs_glosses:
            with pytest.raises(WordkinError, match="needs definitions"):
                lexicon.similarity("dog", "cat", name)
        else:
            assert lexicon.similarity("dog", "cat", name) > lexicon.similarity("dog", "bird", name), name


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("child,parent\na,b\nb,c\nc,A\nd,a\n", "cycle: 'a', 'b', 'c' are"),
        ("fruit,fig\nfruit,pear\nherb,mint\n", "or parents before children"),
        ("Art,Oberbegriff\n" + CLEAN + "cow,mammal\n", "may be a header"),
        ("1,animal,\n2,bird,1\n3,mammal,1\n4,dog,3\n", "third column"),
        ("child,parent\n,animal\n" + CLEAN, "'animal' has no child"),
        ("id,label,kind\n1,dog,animal\n", "no column named parent"),
        ("dog\ncat\n", "columns for child and parent"),
        ("child,parent\n", "no node a parent"),
        ("", "empty"),
        (f"{'x' * 1001},a\n", "limit of 1,000 characters"),
        ("child,parent\n" + "".join(f"{n + 1},{n}\n" for n in range(1000)), "1,000 levels deep"),
    ],
    ids=lambda value: value[:20],
)
@pytest.mark.filterwarnings("ignore:.*may be a header")
def test_refusals(write, content, message):
    with pytest.raises(WordkinError, match=message):
        wordkin.load(write("t.csv", content))


def test_the_limit_on_nodes(write, monkeypatch):
    monkeypatch.setattr(hierarchy, "MAX_NODES", 5)
    with pytest.raises(WordkinError, match="more than 5 nodes"):
        wordkin.load(write("t.csv", CLEAN))


@given(st.lists(st.sets(st.integers(0, 30), min_size=1, max_size=3), min_size=1, max_size=12), st.randoms())
def test_any_hierarchy_in_any_order_has_the_paths_that_networkx_finds(write, parents, random):
    links = [(f"n{child}", f"n{parent % child}") for child, some in enumerate(parents, 1) for parent in some]
    random.shuffle(links)
    lexicon = wordkin.load(write("t.csv", "child,parent\n" + "".join(f"{a},{b}\n" for a, b in links)))
    up = dict(networkx.all_pairs_shortest_path_length(networkx.DiGraph(links)))
    expected = [[1 / (1 + min(up[a][m] + up[b][m] for m in up[a] if m in up[b])) for b in up] for a in up]
    assert np.allclose(lexicon.matrix(list(up), measure="path"), expected)

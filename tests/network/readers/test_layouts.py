"""A hierarchy in any layout is refused, or has exactly the links that were meant."""

import json
import random

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import wordkin
from wordkin import WordkinError
from wordkin.network.readers.formats import read_lexicon
from wordkin.network.relations import Relation

pytestmark = pytest.mark.filterwarnings("ignore::wordkin.WordkinWarning")

NAMES = ["animal", "dog", "sea lion", "plant", "oak", "Live Animals", "tool", "saw", "rock", "Ünï", "ALL", "fish"]
ODD_NAMES = ["CO", "Co", "NA", "null", "A", "7", "007", "ms", "parent", "item", "Food, Beverages & Tobacco", "x.1"]


def links_in(path):
    """(child, parent), by their first words."""
    source, _ = read_lexicon(path, None)
    word = dict(zip(reversed(source.synsets), reversed(source.words), strict=True))
    links = zip(*(source.links[n::5] for n in range(3)), strict=True)
    return sorted((word[child], word[parent]) for child, relation, parent in links if relation == Relation.HYPERNYM)


def lines(rows, separator=","):
    return "".join(separator.join(f'"{c}"' if separator in c else c for c in row) + "\n" for row in rows)


def edges(tree):
    return [(child, parent) for child, parents in tree.items() for parent in parents]


def places(tree, above=()):
    """Each node's path from its root, depth first."""
    for node, parents in tree.items():
        if parents == list(above[-1:]):
            yield (*above, node)
            yield from places(tree, (*above, node))


def tree_number(tree, place):
    return "A" + ".".join(f"{list(tree).index(step):02}" for step in place)


def with_ids(tree):
    number = {node: f"n{n}" for n, node in enumerate(tree)}
    return [(number[node], "|".join(map(number.get, parents)), node) for node, parents in tree.items()]


def children(tree, node):
    return [child for child, parent in edges(tree) if parent == node]


# These name their columns or have a shape of their own, so that with ordinary names they must be read.
GRAPH_LAYOUTS = {
    "named.csv": lambda tree: lines([("child", "parent"), *edges(tree)]),
    "swapped.tsv": lambda tree: lines([("Parent", "Child"), *(link[::-1] for link in edges(tree))], "\t"),
    "ids.csv": lambda tree: lines([("id", "parent", "label"), *with_ids(tree)]),
    "reprs.csv": lambda tree: lines([("id", "parents"), *((node, str(each)) for node, each in tree.items())]),
    "lists.jsonl": lambda tree: "".join(json.dumps({"id": n, "parents": each}) + "\n" for n, each in tree.items()),
    "children.json": lambda tree: json.dumps([{"id": node, "children": children(tree, node)} for node in tree]),
}
TREE_LAYOUTS = {
    "paths.txt": lambda tree: "".join(" > ".join(place) + "\n" for place in places(tree)),
    "google.txt": lambda tree: "".join(f"{n} - {' > '.join(place)}\n" for n, place in enumerate(places(tree))),
    "paths.csv": lambda tree: lines([("id", "path"), *((f"c{n}", " > ".join(p)) for n, p in enumerate(places(tree)))]),
    "mesh.bin": lambda tree: "".join(f"{place[-1]};{tree_number(tree, place)}\n" for place in places(tree)),
    "numbered.txt": lambda tree: "".join(f"{tree_number(tree, place)[1:]} {place[-1]}\n" for place in places(tree)),
    "spaces.txt": lambda tree: "".join("  " * (len(place) - 1) + place[-1] + "\n" for place in places(tree)),
    "tabs.txt": lambda tree: "".join("\t" * (len(place) - 1) + place[-1] + "\n" for place in places(tree)),
    "bullets.md": lambda tree: "".join("  " * (len(place) - 1) + f"- {place[-1]}\n" for place in places(tree)),
    "cells.csv": lambda tree: lines([*[""] * (len(place) - 1), place[-1]] for place in places(tree)),
}
UNNAMED_LAYOUTS = {
    "child-first.csv": lambda tree: lines(edges(tree)),
    "parent-first.tsv": lambda tree: lines((link[::-1] for link in edges(tree)), "\t"),
}
LAYOUTS = GRAPH_LAYOUTS | TREE_LAYOUTS | UNNAMED_LAYOUTS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_hierarchy_is_refused_or_has_the_planted_links(write, layout):
    draw = random.Random(layout)
    read = 0
    for case in range(60):
        names = draw.sample(NAMES + ODD_NAMES * (case % 2), draw.randint(4, 12))
        names.sort(key="NA".__eq__)  # as the only root, it would mean that its children have no parent
        # The root has two children, since nothing but a header can tell which way a mere chain runs.
        tree = {names[0]: [], names[1]: names[:1], names[2]: names[:1]}
        for count, name in enumerate(names[3:], 3):
            tree[name] = draw.sample(names[:count], draw.choice([1, 1, 2]) if layout in GRAPH_LAYOUTS else 1)
        try:
            found = links_in(write(layout, LAYOUTS[layout](tree)))
        except WordkinError:
            assert case % 2 or layout == "parent-first.tsv", tree
        else:
            assert found == sorted(edges(tree)), LAYOUTS[layout](tree)
            read += 1
    assert read > 20


@pytest.mark.parametrize(
    ("content", "links"),
    [
        ('dog,"pet,mammal"\ncat,pet\nbat,mammal\n', "bat>mammal cat>pet dog>mammal dog>pet"),
        ('id,parents\ndog,"pet, mammal"\n', "dog>mammal dog>pet"),
        ('id,parent\ndog,"{pet,mammal}"\n', "dog>mammal dog>pet"),
        ("id,parent\n1,\n2,\n3,1 2\n", "3>1 3>2"),
        ("id,parent1,parent2\ndog,pet,mammal\ncat,pet,\n", "cat>pet dog>mammal dog>pet"),
        ("child,parent\nA,ALL\nB,ALL\n1,A\n2,1\n3,1\n4,2\n5,2\n6,3\n", "1>A 2>1 3>1 4>2 5>2 6>3 A>ALL B>ALL"),
        ("US,NA\nCA,NA\nFR,EU\nDE,EU\n", "CA>NA DE>EU FR>EU US>NA"),
        ("child,parent\nanimal,NA\ndog,animal\n", "dog>animal"),
        ("CO,gas\nCo,metal\n", "CO>gas Co>metal"),
        ("child,parent\nTurkey,country\nturkey,bird\nAnkara,Turkey\n", "Ankara>Turkey Turkey>country turkey>bird"),
        ("id,parent\naB3,r\nAb3,r\nx,Ab3\n", "Ab3>r aB3>r x>Ab3"),
        ("Breast;A01.236\nNipples;A01.236.500\n", "Breast>A01 Nipples>Breast"),
        ("1.1,1\n1.2,1\n1.1.1,1.1\n", "1.1.1>1.1 1.1>1 1.2>1"),
        ("category,subcategory\nfruit,fig\nfruit,pear\n", "fig>fruit pear>fruit"),
        ("Wild life\n Big cats\n Small cats\n", "Big cats>Wild life Small cats>Wild life"),
        ("pet\n  dog, big\n  cat, small\n  rat, tame\n", "cat, small>pet dog, big>pet rat, tame>pet"),
        ("dog pet\n cat pet\n", "cat>pet dog>pet"),
        ("n1 n2\nn1 n3\nn2 n4\nn2 n5\nn2 n6\n", "n2>n1 n3>n1 n4>n2 n5>n2 n6>n2"),
    ],
)
def test_tables_that_could_be_misread(write, content, links):
    assert " ".join(sorted(map(">".join, links_in(write("t.csv", content))))) == links


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('dog,"pet,mammal"\n', "could be one parent or several"),
        ("US,NA\nNY,US\nFR,EU\n", "'NA' could be a node or mean that there is none"),
        ("child,parent\nApple,firm\napple,fruit\ngala,APPLE\n", "could be 'Apple', 'apple'"),
        ('{"id": "dog", "parent": {"id": "pet"}}\n', "must be an id"),
        ("".join(f"A0{n},disease {n}\n" for n in range(6)), "no two of its rows share a node"),
        ("mammal > dog\nanimal > mammal\n", "must begin at a root"),
        ("a\n    b\n  c\n", "not indented like"),
        ("dog -> mammal\ncat -> mammal\n", "does not seem to hold child, parent"),
        ("1,Animals,,,\n2,Animals,Pets,Birds,Cages\n", "does not seem to hold child, parent"),
        ("1 - a\n1 - a > b\n", "gives the id '1' to more than one"),
    ],
)
def test_refusals(write, content, message):
    with pytest.raises(WordkinError, match=message):
        wordkin.load(write("t.txt", content))


def test_ids_that_differ_in_letter_case_are_found(write):
    lexicon = wordkin.load(write("t.csv", "CO,gas\nCo,metal\nFe,metal\n"))
    assert 1 / lexicon.pairs(["Co", "CO"], ["Fe", "Fe"], "path") == pytest.approx([3, 5])


def test_a_slip_in_a_parent_is_mentioned(write):
    with pytest.warns(wordkin.WordkinWarning, match=r"took 'mammal\.' for separate roots"):
        wordkin.load(write("t.csv", "mammal,animal\ndog,mammal\ncat,mammal.\n"))


def test_a_name_in_two_places_is_two_nodes(write):
    lexicon = wordkin.load(write("t.txt", "food\n  other\ntoys\n  other\n"))
    assert [sense.id for sense in lexicon.senses("other")] == ["food > other", "toys > other"]


def test_a_list_column_and_merged_cells(tmp_path):
    expected = [("cat", "pet"), ("dog", "pet")]
    pq.write_table(pa.table({"id": ["pet", "dog", "cat"], "parents": [[], ["pet"], ["pet"]]}), tmp_path / "t.parquet")
    book = openpyxl.Workbook()
    for row in ["child", "parent"], ["dog", "pet"], ["cat"]:
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "t.xlsx")
    assert links_in(tmp_path / "t.parquet") == links_in(tmp_path / "t.xlsx") == expected


def test_googles_product_taxonomy_as_published(shared):
    path = shared / "data/ontologies/google-products.txt"
    paths = [line.partition(" - ")[2].split(" > ") for line in path.read_text("utf-8").splitlines()[1:]]
    assert links_in(path) == sorted((steps[-1], steps[-2]) for steps in paths if len(steps) > 1)
    products = wordkin.load(path)
    assert len(products.network) == len(paths) == 5595
    assert products.similarity("3237", "Pet Supplies", "path") == pytest.approx(1 / 3)

"""OBO ontologies, made up and as published."""

import gzip
import math
import random
from collections import Counter

import numpy as np
import pytest

import wordkin
from wordkin import UnknownTerm, WordkinError
from wordkin.measures import MEASURES
from wordkin.network.taxonomy import taxonomy

OBO = """format-version: 1.2
import: {imported}

[Term]
id: X:1
name: organ
is_a: BFO:40 ! from the import

[Term]
id: X:2
name: heart
alt_id: X:22
def: "An organ that pumps \\"blood\\"." [PMID:1]
synonym: "cor" EXACT []
synonym: "chest" RELATED []
is_a: X:1

[Term]
id: X:3
name: valve
is_a: X:1
is_a: X:4
relationship: part_of X:2

[Term]
id: X:4
name: ticker
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""


@pytest.mark.parametrize(
    "save", [str.encode, lambda text: gzip.compress(text.replace("\n", "\r\n").encode("utf-8-sig"))]
)
def test_obo(write, save):
    imported = write("other.obo", "[Term]\nid: BFO:40\nname: matter\nis_a: BFO:1\n")
    lexicon = wordkin.load(write("x.any", save(OBO.format(imported=imported.as_uri()))))
    assert lexicon.network.ids.tolist() == ["X:1", "X:2", "X:3", "BFO:40"]
    [heart] = lexicon.senses("cor")
    assert (heart.name, heart.words, heart.gloss) == ("X:2", ("heart", "cor"), "An organ that pumps 'blood'.")
    assert lexicon.similarity("X:22", "valves", "path") == pytest.approx(1 / 3)  # part_of is no is-a link
    assert any("holonym" in overlap.right for overlap in lexicon.explain("heart", "valve", "lesk").overlaps)
    for absent in "ticker", "X:4", "chest", "matter", "part of":
        with pytest.raises(UnknownTerm):
            lexicon.senses(absent)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[Term]\nid: A:1\nis_a: A:2\n\n[Term]\nid: A:2\nis_a: A:1", "cycle: 'A:1', 'A:2'"),
        ("[Term]\nid: A:1\nis_a A:2\n", "line 3: not valid OBO"),
        ("[Term]\nid: A:1\n\n[Term]\nname: x\n", "after 'A:1' has no id"),
        ("format-version: 1.2\n", "no node a parent"),
    ],
)
def test_obo_refusals(write, text, message):
    with pytest.raises(WordkinError, match=message):
        wordkin.load(write("x.obo", text))


ROOT = "[Term]\nid: A:1\nname: organ\n"
HEART = '[Term]\nid: A:2\nname: heart\ndef: "Pumps ! and {beats}." []\nsynonym: "cor" EXACT []\nis_a: A:1\n'


@pytest.mark.parametrize(
    "text",
    [
        f"! a comment\nformat-version: 1.2\n\n{ROOT}\n! another\n{HEART}",
        f"{ROOT}{HEART}[Instance]\nid: I:1\nname: mine\ninstance_of: A:2\n[Typedef]\nid: r\nis_a: q\n",
        f"{ROOT}\n{HEART}xref: EC 2.7.1.190\ncreation_date: yesterday\ncomment: on two\nlines\nname_space: x\n",
        ROOT + HEART.replace("\n", "  \n\n  "),
        ROOT + HEART.replace("is_a: A:1", 'is_a:A:1{source="x"}! organ').replace("heart", 'heart {by="x"} ! note'),
        ROOT + HEART.replace('synonym: "cor" EXACT []', 'exact_synonym: "cor" [a b, http://x y]'),
        ROOT + HEART + 'is_a: A:9 {gci_filler="NCBITaxon:9606", gci_relation="part_of"}\n',
        ROOT + "alt_id: A:0\n" + HEART.replace("is_a: A:1", "is_a: A:0"),
    ],
    ids=range(8),
)
def test_a_release_may_break_the_grammar_where_it_is_not_read(write, text):
    lexicon = wordkin.load(write("x.obo", text))
    [heart] = lexicon.senses("A:2")
    assert (heart.words, heart.gloss) == (("heart", "cor"), "Pumps ! and {beats}.")
    assert len(lexicon.network) == 2
    assert lexicon.similarity("heart", "organ", "path") == 1 / 2


def test_an_obsolete_id_leads_to_its_replacement_or_names_the_candidates(write):
    gone = {"3": "replaced_by: A:4", "4": "replaced_by: A:2", "5": "consider: A:1\nconsider: A:2", "6": "alt_id: A:7"}
    gone |= {"8": "replaced_by: A:1\nreplaced_by: A:2", "9": "replaced_by: A:9"}
    stanzas = "".join(f"[Term]\nid: A:{number}\nis_obsolete: true\n{more}\n" for number, more in gone.items())
    lexicon = wordkin.load(write("x.obo", ROOT + HEART + stanzas))
    assert lexicon.pairs(["A:3", "a:4"], ["heart", "heart"], "path").tolist() == [1, 1]
    for term, advice in ("A:5", "consider A:1, A:2"), ("A:8", "consider A:1, A:2"), ("A:7", "no repl"), ("A:9", ""):
        with pytest.raises(UnknownTerm, match=f"is obsolete.*{advice}"):
            lexicon.senses(term)


def test_ids_that_differ_in_letter_case_are_two_nodes(write):
    lexicon = wordkin.load(write("x.obo", "[Term]\nid: CO\nis_a: gas\n[Term]\nid: Co\nis_a: metal\n"))
    assert [lexicon.similarity(term, "gas", "path") for term in ["CO", "Co "] * 20] == [1 / 2, 1 / 4] * 20
    assert [word for word, _ in lexicon.nearest("gas", measure="path")] == ["CO", "metal", "Co"]
    with pytest.raises(UnknownTerm, match="could be CO or Co"):
        lexicon.senses("co")


def test_namespaces_are_apart_unless_a_link_joins_them(write):
    terms = [("a", "p", "p0"), ("b", "p", "p1"), ("c", "f", "f0"), ("d", "f", "f0"), ("e", "g", "c")]
    text = "".join(f"[Term]\nid: {node}\nnamespace: {space}\nis_a: {parent}\n" for node, space, parent in terms)
    lexicon = wordkin.load(write("x.obo", text))
    assert 1 / lexicon.pairs(["a", "e"], ["b", "d"], "path") == pytest.approx([5, 4])
    for name, measure in MEASURES.items():
        if measure.module.startswith("taxonomic"):
            scores = lexicon.matrix(list("abcde") * 20, measure=name)[:5, :5]
            assert np.isnan(scores).tolist() == [[(x in "ab") != (y in "ab") for y in "abcde"] for x in "abcde"], name
            assert math.isnan(lexicon.similarity("a", "c", name))
    assert "one namespace, not p and f" in str(lexicon.explain("a", "c", "wup"))


@pytest.mark.slow
def test_the_gene_ontology_against_goatools(shared, tmp_path):
    from goatools import semantic
    from goatools.obo_parser import GODag

    published = shared / "data/ontologies/go-basic.obo.gz"
    (tmp_path / "go.obo").write_bytes(gzip.decompress(published.read_bytes()))
    dag = GODag(str(tmp_path / "go.obo"), prt=None)
    go = wordkin.load(published)
    ids = go.network.ids.tolist()
    assert set(ids) == {term.id for term in dag.values()}
    tree = taxonomy(go.network)
    for node, own in zip(tree.node.tolist(), ids, strict=True):
        assert {ids[each] for each in tree.synset[tree.ancestors[tree.run(node)]]} == {own, *dag[own].get_all_parents()}

    rng = random.Random(0)
    annotated = rng.choices(ids, k=1000) * 2 + rng.choices(ids, k=1000)
    counts = semantic.TermCounts(dag, {gene: {term} for gene, term in enumerate(annotated)})
    left, right = (rng.choices(sorted(counts.goids), k=1500) for _ in range(2))
    for name, table in ("own", Counter(annotated)), ("summed", counts.gocnts):
        path = tmp_path / f"{name}.csv"
        path.write_text("id,count\n" + "".join(f"{term},{count}\n" for term, count in table.items()))
        for measure, theirs in ("res", semantic.resnik_sim), ("lin", semantic.lin_sim):
            expected = np.array([theirs(a, b, dag, counts) for a, b in zip(left, right, strict=True)], float)
            np.testing.assert_allclose(go.pairs(left, right, measure, ic=path), expected, atol=1e-9)


@pytest.mark.slow
def test_the_human_phenotype_ontology(shared):
    hp = wordkin.load(shared / "data/ontologies/hp.obo.gz")
    assert len(hp.network) == 19_034
    assert hp.senses("HP:0001275")[0].id == hp.senses("epileptic seizures")[0].id == "HP:0001250"
    nodes = [hp.senses(word)[0].id for word, _ in hp.nearest("Seizure", measure="lin")]
    assert len(set(nodes) - {"HP:0001250"}) == 10

"""The Open Multilingual Wordnet's .tab files."""

import pickle

import pytest

import wordkin
from wordkin import UnknownTerm, WordkinError, WordkinWarning
from wordkin.cli import main

SPANISH = """# A wordnet\tspa\thttps://example.org\tCC BY
02084071-n\tlemma\tperro
02121620-n\tspa:lemma\tgato
02121620-n\tspa:def\t0\tfelino doméstico
02828884-n\tlemma\tbanco
08420278-n\tlemma\tbanco
09917593-n\tlemma\tniño
03862676-n\tlemma\thorno de cocina
00001740-n\tlemma\tGAP!
"""
ITALIAN = "02084071-n\tita:lemma\tcane\n"


def test_within_and_across_languages(write):
    path = write("spa.tab", SPANISH.replace("\n", "\r\n").encode("cp1252"))
    lexicon = wordkin.load(path, write("ita.txt", ITALIAN.encode("utf-16")))
    assert lexicon.similarity("Perro", "gato", "path", lang="spa") == 1 / 5
    assert lexicon.similarity("cat", "cane", "path", lang=("eng", "ita")) == 1 / 5
    assert lexicon.senses("NIÑO", lang="spa")[0].name == "child.n.01"
    assert [sense.id for sense in lexicon.senses("banco", lang="spa")] == ["08420278-n", "02828884-n"]
    assert lexicon.nearest("perro", 1, "path", lang="spa") == [("gato", 0.2)]
    assert pickle.loads(pickle.dumps(lexicon)).senses("cane", lang="ita")[0].name == "dog.n.01"
    for absent in "dog", "GAP!", "felino doméstico", "perros":
        with pytest.raises(UnknownTerm):
            lexicon.senses(absent, lang="spa")
    with pytest.raises(WordkinError, match="'spa' is not loaded"):
        wordkin.senses("perro", lang="spa")


def test_on_another_wordnet_offsets_go_by_sense_key(write, database):
    with pytest.warns(WordkinWarning, match="left out 4 of the 6 synsets"):
        lexicon = wordkin.load(write("spa.tab", SPANISH), database)
    assert lexicon.senses("horno de cocina", lang="spa")[0].name == "oven.n.01"


@pytest.mark.parametrize(
    ("language", "lemma", "spellings"),
    [
        ("cmn", "美丽+的", ["美丽的", "美丽"]),
        ("heb", "!כֶּלֶב", ["כלב", "כֶּלֶב", "כֶלֶב"]),
        ("arb", "أَسَد", ["أسد", "اسد", "أَسد"]),
        ("rus", "соба\u0301ка", ["собака"]),  # noqa: RUF001
    ],
)
def test_lemmas_are_found_as_people_write_them(write, database, language, lemma, spellings):
    text = f"02084071-n\t{language}:lemma\t{lemma}\n03862676-n\t{language}:lemma\tC++\n"
    lexicon = wordkin.load(database, write("words.tab", text))
    for spelling in lemma, *spellings:
        assert lexicon.senses(spelling, lang=language)[0].name == "dog.n.01"
    assert "C" not in lexicon
    [(shown, _)] = lexicon.nearest("C++", 5, "path", lang=language)
    assert not {"+", "!"} & set(shown)


def test_refusals(write):
    with pytest.raises(WordkinError, match="no sense key maps them"):
        wordkin.load(write("t.csv", "dog,animal\n"), write("ita.tab", ITALIAN))
    for text, message in [
        (ITALIAN.replace("02084071", "02086723"), r"not for WordNet 3\.0"),
        (ITALIAN.replace("ita:", ""), "does not name its language"),
        (ITALIAN + "gatto\n", "line 2"),
        (ITALIAN.replace("lemma", "def\t0"), "no lemmas"),
    ]:
        with pytest.raises(WordkinError, match=message):
            wordkin.load(write("ita.tab", text))


def test_the_command_line(write, database, capsys):
    lexicons = ["--lexicon", str(database), "--lexicon", str(write("ita.tab", ITALIAN))]
    assert main(["sim", "oven", "cane", "-m", "path", "--lang", "eng,ita", *lexicons]) == 0
    assert "0.25" in capsys.readouterr().out


@pytest.mark.slow
def test_published_files(shared):
    lexicon = wordkin.load(*(shared / f"data/wordnets/wn-data-{language}.tab" for language in ("spa", "ita")))
    assert lexicon.similarity("coche", "automobile", "lin", lang=("spa", "ita")) == 1

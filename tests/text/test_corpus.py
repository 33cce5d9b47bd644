"""Information content counted from a corpus."""

import json
import math
from types import SimpleNamespace

import pytest
from nltk.corpus.reader import WordNetICCorpusReader

import wordkin
from tests.nltk_oracle import nltk_data, nltk_wordnet
from wordkin import WordkinError, count_corpus
from wordkin.cli import main
from wordkin.tables import text

TAXONOMY = """id,parent,label
1,,thing
2,1,animal
3,1,food
4,2,dog
5,3,hot dog
6,2,mouse
7,1,mouse
8,2,mother-in-law
9,2|3,chicken
"""


def counts_in(path):
    return {line.split()[0]: float(line.split()[1]) for line in path.read_text().splitlines()[1:]}


@pytest.fixture
def count(write, tmp_path):
    def count(corpus, **options):
        lexicon = wordkin.load(write("t.csv", TAXONOMY))
        count_corpus(write("corpus.txt", corpus), tmp_path / "out.dat", lexicon=lexicon, **options)
        return {label: value for label, value in counts_in(tmp_path / "out.dat").items() if value}

    return count


@pytest.mark.parametrize(
    ("corpus", "expected"),
    [
        ("The Dog's 'dogs' ate 7.", {"1n": 2, "2n": 2, "4n": 2}),
        ("Hot dogs, a hot-dog", {"1n": 2, "3n": 2, "5n": 2}),
        ("It was hot. Dogs are hot, dogs", {"1n": 2, "2n": 2, "4n": 2}),
        ("mice", {"1n": 1, "2n": 0.5, "6n": 0.5, "7n": 0.5}),
        ("my mother-in-law", {"1n": 1, "2n": 1, "8n": 1}),
        ("chicken", {"1n": 1, "2n": 1, "3n": 1, "9n": 1}),
    ],
)
def test_by_hand(count, corpus, expected):
    assert count(corpus) == expected


def test_whole_counts_and_stop_words(count):
    assert count("mouse dog", whole=True, stopwords=["dog"]) == {"1n": 2, "2n": 1, "6n": 1, "7n": 1}


def test_blocks_do_not_cut_words(count, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_BYTES", 256)
    monkeypatch.setattr("wordkin.text.corpus._MOST_WAITING", 2)
    assert count("a hot dog for the dog\n" * 100) == {"1n": 200, "2n": 100, "3n": 100, "4n": 100, "5n": 100}


def test_counts_serve_their_own_lexicon_only(count, write, tmp_path):
    count("dog dog dog chicken hot dog")
    options = {"measure": "res", "ic": tmp_path / "out.dat"}
    # Each of the 9 nodes gets one more, and 5 of them are at or below animal.
    assert wordkin.load(tmp_path / "t.csv").similarity("dog", "6", **options) == pytest.approx(-math.log(9 / 14))
    for other in wordkin.load(), wordkin.load(write("other.csv", TAXONOMY.replace("\n4,", "\n44,"))):
        with pytest.raises(WordkinError, match="counted for another"):
            other.similarity("dog", "mouse", **options)


@pytest.mark.slow
def test_nltk_reads_the_file_and_counts_the_same(write, tmp_path, monkeypatch):
    import nltk

    # NLTK counts an ancestor once for each length of route to it; these words have one.
    words = ["violins", "ovens", "swimming", "swam", "happy", "tulip", "tulip", "qwzx"]
    wordnet = nltk_wordnet()
    expected = wordnet.ic(SimpleNamespace(words=lambda: words), smoothing=0)
    count_corpus(write("corpus.txt", ", ".join(words)), tmp_path / "ic.dat")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path), str(nltk_data())])
    found = WordNetICCorpusReader(str(tmp_path), ["ic.dat"]).ic("ic.dat")
    for pos in "nv":
        assert dict(found[pos]) == pytest.approx(dict(expected[pos]))
    violin, oven = wordnet.synset("violin.n.01"), wordnet.synset("oven.n.01")
    ours = wordkin.similarity(violin, oven, "lin", ic=tmp_path / "ic.dat", convention="nltk")
    assert ours == pytest.approx(violin.lin_similarity(oven, expected))


def test_the_command(write, database, tmp_path, capsys):
    corpus, out = write("texts/a.txt", "The dog saw two mice.\n".encode("utf-16")), tmp_path / "out.dat"
    write("texts/more/b.txt", "An oven")
    write("texts/.DS_Store", b"\0")
    command = ["count", str(corpus.parent), "--lexicon", str(database), "-o"]
    assert main([*command, str(out), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"words": 7, "counted": 3}
    assert out.read_text().splitlines()[1:3] == ["1740n 3 ROOT", "15568n 2"]

    before = corpus.read_bytes()
    assert main([*command, str(corpus)]) == 1
    assert "part of the corpus" in capsys.readouterr().err
    assert corpus.read_bytes() == before
    assert main(["count", str(write("none.txt", "of the")), *command[2:], str(out)]) == 1
    assert "no noun or verb" in capsys.readouterr().err
    assert counts_in(out)["1740n"] == 3


def test_a_compound_does_not_cross_a_line(count):
    assert count("hot\ndog") == {"1n": 1, "2n": 1, "4n": 1}


def test_an_ending_is_no_word_under_any_stop_list(write, tmp_path):
    assert count_corpus(write("corpus.txt", "the dog's"), tmp_path / "out.dat", stopwords=["the"]) == (2, 1)

"""Which rows and columns the commands use, with WordNet for evidence."""

import bz2
import gzip
import json
import lzma

import pytest

import wordkin
from wordkin.errors import WordkinError, WordkinWarning
from wordkin.tables import read_table, read_words

pytestmark = pytest.mark.filterwarnings("ignore::wordkin.errors.WordkinWarning")

BARKS = ["A dog barks.", "A hound barks."]
STSB = "captions\tvideo\t2012\t0001\t5.0\tA dog barks.\tA hound barks.\n"
ANIMALS = ["dog", "cat", "cow", "hen", "fox", "owl", "bee", "ant", "elk"]


def is_word(cell):
    return cell in wordkin.load()


@pytest.fixture
def chosen(write):
    """The rows of the columns that are chosen."""

    def read(content, count=2, texts=False, name="t.csv", **hints):
        table = read_table(write(name, content), is_word=is_word, **hints)
        return list(map(list, zip(*map(table.text, table.choose(count, texts=texts, flag="--columns")), strict=True)))

    return read


@pytest.mark.parametrize(
    "content",
    [
        "prime,target,cond1,cond2\ndog,cat,related,short\n",
        "group,condition,prime,target\ncontrol,match,dog,cat\n",
        "ID,Type,Word,Target\n1,animal,dog,cat\n",
        "list1,list2,Cue,Target\nred,blue,dog,cat\n",
        "color1,color2,left_word,right_word\nred,blue,dog,cat\n",
        "Target,Prime\ncat,dog\n",
        "cond1,cond2,animal,pet,rt\nrelated,short,dog,cat,500\n",
        "id,animal,pet\ns01,dog,cat\n",
        "Details,,,Values\nid,prime,target,rating\n1,dog,cat,3\n",
        "Word,Associate,Strength\ndog,cat,.5\n",
        "word1,word2,mass\n,,kg\ndog,cat,3\n",
        "relation,x1,x2\nfriend,dog,cat\n",
        "sentence1,sentence2,word1,word2\nA dog barks.,A cat sits.,dog,cat\n",
        "s01,A dog and a cat met.,dog,cat\n",
    ],
)
def test_the_words_of_a_pair(chosen, content):
    assert chosen(content) == [["dog", "cat"]]


def test_conditions_repeat_and_words_vary(chosen):
    pairs = [[a, b] for a, b in zip(ANIMALS, reversed(ANIMALS), strict=True)]
    content = "".join(f"{['control', 'patient'][n % 2]},match,{a},{b}\n" for n, (a, b) in enumerate(pairs))
    with pytest.warns(WordkinWarning, match=r"using column 3 \('dog'\) and column 4 \('elk'\) as the words"):
        assert chosen(content) == pairs


@pytest.mark.parametrize(
    ("content", "choice"),
    [
        ("control,match,dog,cat\n", r"column 1 \('control'\), .* column 4 \('cat'\); choose with --columns"),
        ("animal,pet,color1,color2\ndog,cat,red,blue\n", "'animal', 'pet', 'color1', 'color2'; choose with"),
        ("".join(f"dog,{each},related\n" for each in ANIMALS), "could be in any of"),  # one cue, many targets
        ("".join(f"{each},{each}xq,related\n" for each in ANIMALS), "could be in any of"),  # nonwords
        ("group,animal,food\ncontrol,dog,meat\n", "'group', 'animal', 'food' could be the header or data; give --h"),
        (",animal,food\n0,dog,meat\n1,cow,grass\n", "could be the header or data"),
        ("word,count\ndog,12\n", "needs two columns of words"),
        ("dog,cat,slow,unsure\ncar,bus,500,1\n", "could be the header or data"),
        ("dog,xyzzy,oops\ncar,bus,1\n", "could be the header or data"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_readings(chosen, content, choice):
    with pytest.raises(WordkinError, match=choice):
        chosen(content)


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("genre,premise,hypothesis\nfiction,A dog barks.,A hound barks.\n", 1),
        ("genre,caption,paraphrase,score\ntravel guide,A dog barks.,A hound barks.,5\n", 1),
        ("word1,word2,sentence1,sentence2\ndog,hound,A dog barks.,A hound barks.\n", 1),
        (STSB, 1),
        (STSB * 3 + STSB.replace("\n", "\tthe news of the day\tand who wrote it\n"), 4),
        (STSB * 900 + STSB.replace("\n", "\tnews\tnews\n"), 901),
    ],
    ids=range(6),
)
def test_the_texts_of_a_pair(chosen, content, rows):
    assert chosen(content, texts=True) == [BARKS] * rows


def test_a_sentence_that_falls_apart_at_a_comma_is_refused(chosen):
    with pytest.raises(WordkinError, match="put quotation marks"):
        chosen("The big dog barks.,A hound barks.\n" * 2 + "Yes, the big dog barks.,A hound barks.\n", texts=True)


def test_one_or_three_columns(chosen):
    assert chosen("odd,word3,word2,word1\n1,cow,cat,dog\n", 3) == [["dog", "cat", "cow"]]
    assert chosen("s1,dog,cat,cow,2\n", 3) == [["dog", "cat", "cow"]]
    assert chosen("id,word,context\n1,dog,A dog barks.\n", 1, texts=True) == [BARKS[:1]]


@pytest.mark.parametrize("first", [",dog,cat\n,car,bus\n", ",dog,cat\n5,car,bus\n", "NA,dog,cat\n-,car,bus\n"])
def test_unrated_rows_are_rows(chosen, first):
    assert chosen(first + "3,cup,mug\n") == [["dog", "cat"], ["car", "bus"], ["cup", "mug"]]


def test_no_row_is_taken_for_a_title_or_for_units(chosen):
    assert len(chosen("dog,cat\nword1,word2\ncar,bus\n")) == 3
    assert chosen("word1,word2\ndog,cat\n1,2\n3,4\n")[0] == ["dog", "cat"]
    assert len(chosen("It has no partner.\nA dog barks.\tA hound barks.\nA cat sat down.\tIt sat.\n", texts=True)) == 3


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.csv", "type,verb\nmotion,run\nspeech,say\n", ["run", "say"]),
        ("a.csv", "label,sense\ntench,tench.n.01\n", ["tench"]),
        ("a.txt", "carbon 14\nuranium 235\nuranium 238\n", ["carbon 14", "uranium 235", "uranium 238"]),
        ("a.txt", "carbon 14\nRoute 66\n", ["carbon 14", "Route 66"]),
        ("a.txt", "0 apple\n1 bear\n", ["apple", "bear"]),
        ("a.txt", "1. hot dog\n2. bear\n", ["hot dog", "bear"]),
        ("a.txt", "0: apple\n1: bear\n", ["apple", "bear"]),
        ("a.txt", "0\tapple\n1\tbear\n", ["apple", "bear"]),
        ("a.json", '{"0": ["n01440764", "tench"], "1": ["n01443537", "goldfish"]}', ["n01440764", "n01443537"]),
        ("a.json", json.dumps({"1": "bear", "0": "apple"}, indent=1), ["apple", "bear"]),
        ("a.json", '{"bear": 1, "apple": 0}', ["apple", "bear"]),
        ("a.json", '["apple",\n"bear"]', ["apple", "bear"]),
    ],
)
def test_lists(write, name, content, words):
    assert read_words(write(name, content), is_word=is_word) == words


def test_a_number_is_cut_from_a_term_only_if_asked(write):
    file = write("a.txt", "dog 1520\nhot dog 12\n")
    with pytest.raises(WordkinError, match=r"'dog 1520' could be one term.*--column 1"):
        read_words(file, is_word=is_word)
    assert read_words(file, "1", is_word=is_word) == ["dog", "hot dog"]


def test_a_list_may_keep_its_empty_cells(write):
    assert read_words(write("a.csv", "id,word\n1,\n2,dog\n"), keep_empty=True) == ["", "dog"]


@pytest.mark.parametrize(("ending", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_text(chosen, ending, module):
    for name, text in ("t.csv", "word1,word2\ndog,cat\n"), ("t.jsonl", '{"a": "dog", "b": "cat"}\n'):
        assert chosen(module.compress(text.encode()), name=f"{name}.{ending}") == [["dog", "cat"]]
    with pytest.raises(WordkinError, match="damaged"):
        chosen(module.compress(b"dog,cat\n")[:-6], name=f"t.csv.{ending}")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("filename,noun\nbeta_0001.nii,dog\nbeta_0002.nii,cat\n", ["filename", "noun"]),
        ("beta,condition\nbeta_0001.nii,dog\nbeta_0002.nii,cat\n", ["beta", "condition"]),
        ("trial_type\ndog\ncat\n", ["trial_type"]),
    ],
)
def test_headers_of_labels_for_images(write, recwarn, text, names):
    assert read_table(write("labels.csv", text)).names == names

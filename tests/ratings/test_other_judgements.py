"""Rated sentences, several raters, triplets and tagged corpora."""

import json

import numpy as np
import pytest
from scipy.stats import spearmanr

import wordkin
from wordkin import WordkinError, WordkinWarning
from wordkin.cli import main
from wordkin.ratings import Triplets, evaluate, read_ratings, read_triplets

TREE = "child,parent\ndog,pet\ncat,pet\npet,thing\ncar,vehicle\nbus,vehicle\nvan,vehicle\nvehicle,thing\n"
THREES = [("dog", "cat", "car"), ("bus", "dog", "car"), ("cat", "van", "bus")]
SAID = [
    ("A man is singing.", "A lad hums.", 4),
    ("A dog barks.", "Stocks fell today.", 0),
    ("I see a cat.", "I see a dog.", 2),
    ("The sun is hot.", "The sun is very hot.", 5),
]


@pytest.mark.parametrize("row", ["{},{},{}", "captions\tvideo\t{2}\t{0}\t{1}"])
def test_rated_sentences(write, row, recwarn):
    result = evaluate(write("said.txt", "\n".join(row.format(*each) for each in SAID)), "lin")
    left, right, human = zip(*SAID, strict=True)
    assert result.ratings.texts
    assert result["lin"].spearman == pytest.approx(spearmanr(wordkin.text_similarity(left, right, "lin"), human)[0])


def test_words_beside_their_contexts_are_words(write, recwarn):
    rows = [f"{a},{b},I saw a {a} there,I saw a {b} there,{n}" for n, (a, b, _) in enumerate(THREES)]
    ratings = read_ratings(write("contexts.csv", "\n".join(rows)))
    assert (ratings.texts, ratings.left) == (False, ["dog", "bus", "cat"])


def test_raters_are_averaged(write):
    body = "dog,cat,1,2,6,70\ncar,bus,4,,5,80\ncup,mug,NA,3,,10\n"
    assert read_ratings(write("a.csv", f"word1,word2,Rater 1,Rater 2,Rater 3,freq\n{body}")).human.tolist() == [
        3,
        4.5,
        3,
    ]
    path = write("b.csv", f"word1,word2,s_ann,s_bo,cy,freq\n{body}")
    assert read_ratings(path, score=["s_ann", "4", "cy"]).human.tolist() == [3, 4.5, 3]
    assert read_ratings(path, score="s_*").human.tolist() == [1.5, 4, 3]
    with pytest.raises(WordkinError, match="several to average"):
        read_ratings(path)
    assert read_ratings(write("c.csv", f"word1,word2,rater1,rater2,x,mean\n{body}")).column == "mean"
    sparse = "word1,word2,rater1,rater2,rater3\ndog,cat,1,1,\ncar,bus,1,1,4\n" + "cup,mug,1,1,\n" * 400
    assert read_ratings(write("d.csv", sparse)).human[1] == 2


@pytest.mark.parametrize(
    ("header", "answers", "arguments"),
    [
        ("word1,word2,word3,odd\n", "3 2 1", {}),
        ("word1,word2,word3,odd\n", "2 1 0", {}),
        ("a,b,c,Odd one out\n", "car Dog cat", {}),
        ("word1,word2,word3,choice\n", "3 2 1", {"odd": "choice"}),
        ("", "car dog cat", {"odd": "4"}),
    ],
)
def test_layouts_of_triplets(write, header, answers, arguments):
    rows = [",".join([*three, answer]) for three, answer in zip(THREES, answers.split(), strict=True)]
    triplets = read_triplets(write("t.csv", header + "\n".join(rows)), **arguments)
    assert (triplets.terms, triplets.odd.tolist()) == (THREES, [2, 1, 0])


def test_the_odd_word_may_have_a_column_to_itself(write):
    triplets = read_triplets(write("t.csv", "word1,word2,odd\ndog,cat,car\nbus,van,cat\n"))
    assert (triplets.terms, triplets.odd.tolist()) == ([("dog", "cat", "car"), ("bus", "van", "cat")], [2, 2])


@pytest.mark.parametrize(
    ("last", "answers", "message"),
    [
        ("choice", "3 2 1", "--odd.*--score"),
        ("odd", "1 2 1", "from 0 or from 1"),
        ("odd", "0 3 1", "does not count"),
        ("odd", "car dog cow", "'cow', which is none"),
    ],
)
def test_doubtful_triplets_are_refused(write, last, answers, message):
    rows = [",".join([*three, answer]) for three, answer in zip(THREES, answers.split(), strict=True)]
    with pytest.raises(WordkinError, match=message):
        evaluate(write("t.csv", "\n".join([f"word1,word2,word3,{last}", *rows])), "path")


def test_accuracy_by_hand(taxonomy):
    # Right, right, wrong, a tie of three, and one with an unknown word, whose pairs tie at the median.
    triplets = Triplets("t", [*THREES, ("car", "bus", "van"), ("dog", "car", "xyzzy")], [2, 1, 2, 0, 0])
    with pytest.warns(WordkinWarning, match="xyzzy"):
        counted, skipped = (
            evaluate(triplets, ["path", "wup"], lexicon=taxonomy(TREE), unscored=rule) for rule in ("median", "skip")
        )
    assert skipped["path"].accuracy == pytest.approx((2 + 1 / 3) / 4)
    assert np.nanmedian(counted["path"].scores) == pytest.approx(1 / 5)
    assert counted["path"].accuracy == pytest.approx((2 + 1 / 3 + 1 / 3) / 5)
    assert counted["path"].interval[0] < counted["path"].accuracy < counted["path"].interval[1]
    assert (counted["path"].scored, skipped.comparisons[0].pairs, skipped.comparisons[0].difference) == (4, 4, 0)


def test_the_command_scores_triplets(write, capsys):
    path = str(write("t.csv", "word1,word2,word3,odd\ndog,cat,car,3\nbus,dog,car,1\n"))
    assert main(["evaluate", path, "-m", "lin", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["sets"][0]["measures"]["lin"]["accuracy"] == 0.5
    main(["evaluate", path, "-m", "lin", "--table"])
    assert "| lin | 0.500 (100%) |" in capsys.readouterr().out


def test_the_command_scores_and_pools_corpora(write, capsys):
    def corpus(name, answer):
        words = '<wf lemma="the" pos="DET">The</wf><instance id="t" lemma="oboe" pos="NOUN">oboe</instance>'
        write(f"{name}.gold.key.txt", f"t {answer}\n")
        return str(write(f"{name}.data.xml", f"<corpus><text><sentence>{words}</sentence></text></corpus>"))

    right = corpus("right", "oboe%1:06:00::")
    wrong = corpus("wrong", "dog%1:05:00::")
    assert main(["evaluate", right, wrong, "--raw", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["methods"]["topics"]
    assert [each["f1"] for each in [*found["corpora"], found["all"]]] == [1, 0, 0.5]
    main(["evaluate", wrong, "--key", right.replace("data.xml", "gold.key.txt"), "-m", "path"])
    assert "100.0" in capsys.readouterr().out
    assert main(["evaluate", right, "simlex999"]) == main(["evaluate", right, "--table"]) == 1

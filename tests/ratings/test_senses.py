from functools import reduce
from operator import add

import pytest

from wordkin import WordkinError
from wordkin.ratings.senses import evaluate_senses

CORPUS = """<corpus><text id="d0"><sentence id="d0.s0">
<wf lemma="the" pos="DET">The</wf><instance id="a" lemma="river" pos="NOUN">river</instance>
<instance id="b" lemma="bank" pos="NOUN">bank</instance><instance id="c" lemma="be" pos="VERB">is</instance>
<instance id="d" lemma="xyzzy" pos="ADJ">xyzzy</instance></sentence></text></corpus>"""
KEY = "a river%1:17:00::\nb bank%1:14:00:: bank%1:17:01::\nc exist%2:42:01::\nd steep%3:00:00::\n"


def test_f1_by_hand(write):
    write("tiny.gold.key.txt", KEY)
    found = evaluate_senses(write("tiny.data.xml", CORPUS))
    assert (found.right.tolist(), found.answered) == ([True, True, False, False], 3)
    assert found.f1 == pytest.approx(2 * (2 / 3 * 2 / 4) / (2 / 3 + 2 / 4))
    assert sum(count for _, _, count in found.calibration()) == 3


@pytest.mark.parametrize(
    ("corpus", "key", "message"),
    [
        (CORPUS, None, "--key"),
        (CORPUS, "a river%1:17:00::", "no answer for 3"),
        (CORPUS, "a bn:1n\nb bn:2n\nc bn:3v\nd bn:4a", "not senses of WordNet"),
        (CORPUS[:-5], KEY, "not valid XML"),
        ("<LexicalResource/>", KEY, "no <instance>"),
    ],
)
def test_a_faulty_corpus_is_refused(write, corpus, key, message):
    if key:
        write("tiny.gold.key.txt", key)
    with pytest.raises(WordkinError, match=message):
        evaluate_senses(write("tiny.data.xml", corpus))


def test_the_standard_sets_and_their_calibration(shared):
    folder = shared / "data" / "wsd"
    found = reduce(add, map(evaluate_senses, [*folder.glob("report/*.xml"), folder / "fit" / "semeval2007.data.xml"]))
    assert len(found.right) == 7253
    assert found.f1 >= 0.70
    assert all(abs(confidence - right) < 0.06 for confidence, right, count in found.calibration() if count > 400)

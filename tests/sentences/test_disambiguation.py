import csv
import pickle
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordkin
from wordkin import UnknownTermWarning, WordkinError, disambiguate, disambiguate_list, disambiguate_tokens
from wordkin.network.lookup.finder import Finder
from wordkin.sentences.disambiguation import passages
from wordkin.sentences.disambiguation.running import Running
from wordkin.sentences.disambiguation.usage import Usage
from wordkin.sentences.disambiguation.windows import REACH, WINDOWS
from wordkin.vectorspace.pooling import pool

MONEY = "depository_financial_institution.n.01"
STORY = "We sat on the bank of the river. Cranes waded past, and a fisherman caught a trout. Then he went to the bank."
PETS = """id,parent,label,definition
thing,,thing,anything at all
animal,thing,animal,a living creature with fur that eats
device,thing,device,a machine with a cable and a button
rodent,animal,mouse,a small animal with fur and a tail that eats cheese
cat,animal,cat,an animal with fur that hunts
pointer,device,mouse,a device with a button that moves the cursor of a computer
keyboard,device,keyboard,a device with keys for a computer
"""


def sense_of(word, text, **options):
    return next(each.sense.name for each in disambiguate(text, **options) if each.text == word)


@pytest.mark.parametrize(
    ("word", "text", "sense"),
    [
        ("bank", "The bank raised its interest rates.", MONEY),
        ("bank", "We sat on the bank of the river.", "bank.n.01"),
        ("cranes", "Herons and cranes wade in the marsh.", "crane.n.05"),
        ("crane", "A crane hoisted the steel girders with its derrick.", "crane.n.04"),
        ("mouse", "Move the cursor on the computer screen with the mouse.", "mouse.n.04"),
    ],
)
def test_context_settles_a_homonym(word, text, sense):
    assert sense_of(word, text) == sense


def test_the_part_of_speech_is_chosen_with_the_sense():
    found = disambiguate("They will book a room. I have read the book, and she has two.")
    assert [each.sense.pos for each in found if each.text == "book"] == ["v", "n"]
    assert [each.text for each in found if each.text.startswith("ha")] == ["has"]


def test_a_stop_list_of_one_s_own_is_obeyed():
    assert [each.text for each in disambiguate("She has a red dog.", stopwords=["she", "has", "red"])] == ["dog"]


def test_words_and_compounds_have_their_offsets():
    text = "Ｔhe café’s geese ran away from New  York; they work in 3 hot-dog stands."  # noqa: RUF001
    found = disambiguate(text)
    assert [each.text for each in found][:5] == ["café", "geese", "ran away", "New  York", "work"]
    assert all(text[each.start : each.end] == each.text for each in found)


@given(st.lists(st.sampled_from([*STORY.split(), "\n", "é", "ﬁsh", "42", "İ", "\0", "?!", "hot dog"]), max_size=25))
def test_any_text_gets_ordered_choices_that_do_not_depend_on_its_batch(words):
    text = " ".join(words)
    alone = disambiguate(text)
    assert all(text[each.start : each.end] == each.text and 0 < each.confidence <= 1 for each in alone)
    assert all(a.end <= b.start for a, b in pairwise(alone))
    among_others = disambiguate([STORY, text, "money and loans"])[1]
    assert [each[:4] for each in among_others] == [each[:4] for each in alone]
    np.testing.assert_allclose([each[4] for each in among_others], [each[4] for each in alone], atol=1e-4)


def test_empty_input_gives_an_empty_result():
    assert disambiguate("") == disambiguate("the, of!") == disambiguate([]) == disambiguate_list([]) == []
    assert disambiguate(["", None]) == disambiguate_tokens([[], []]) == [[], []]
    assert disambiguate_tokens([]) == []


def test_sliding_windows_agree_with_plain_sums():
    network = wordkin.load().network
    usage = Usage(network, None)
    running = Running(
        usage, passages.Written([STORY * 3, STORY + " Pilots will bank."], Finder(network), usage, None).passages()[0]
    )
    words = running.words
    space = usage.topics.space
    pooled = pool(space, words.terms)
    voices = pooled.vectors * (pooled.scales * usage.weight[words.lemma])[:, None]
    synsets = network.synset[running.candidates.sense]
    senses = space.vectors.reshape(-1, space.width)[synsets] * space.scales[synsets, None]
    spelling = np.array([network.words[each].lower() for each in words.lemma], object)
    apart = np.abs(np.subtract.outer(*[np.arange(len(voices))] * 2))
    ambiguous = np.bincount(running.candidates.word)[running.candidates.word] > 1
    for name, reach, group in zip(WINDOWS, REACH, (words.sentence, words.text, words.text), strict=True):
        heard = (apart <= reach) & np.equal.outer(group, group) & np.not_equal.outer(spelling, spelling)
        sums = heard @ voices
        sums /= np.sqrt(np.square(sums).sum(axis=1, keepdims=True) + 1)
        expected = (senses * sums[running.candidates.word]).sum(axis=1)
        found = running.windows({each: 4.0 * (each == name) for each in WINDOWS}).topical / 4
        np.testing.assert_allclose(found[ambiguous], expected[ambiguous], atol=0.01)


@given(st.lists(st.sampled_from(["word ", "End. ", "\n", "\n\n", "x" * 30]), max_size=60), st.integers(1, 70))
def test_a_long_text_is_cut_alike_however_it_arrives(parts, block):
    text = "".join(parts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passages, "PIECE", 40)
        whole = list(passages.pieces([text]))
        assert list(passages.pieces(text[k : k + block] for k in range(0, len(text), block))) == whole
    assert "".join(whole) == text
    assert max(map(len, whole)) <= 40


def test_offsets_run_on_through_the_pieces_of_a_long_text():
    text = (STORY + "\n") * 1000
    assert len(text) > passages.PIECE
    found = disambiguate(text)
    assert len(found) == 1000 * len(disambiguate(STORY))
    assert all(text[each.start : each.end] == each.text for each in found)


def test_an_explanation_gives_the_runners_up_and_the_words_that_counted():
    [_, bank, river] = disambiguate("We sat on the bank of the river.", explain=True)
    assert bank.runners_up[0][0].name == MONEY
    assert bank.clues[0] == "river"
    assert bank.confidence + sum(chance for _, chance in bank.runners_up) == pytest.approx(1, abs=0.02)
    assert (river.confidence, river.runners_up, river.clues) == (1, (), ())
    assert pickle.loads(pickle.dumps(bank)) == bank


@pytest.mark.parametrize("measure", ["jcn", "wup", "similar"])
def test_any_measure_can_judge_the_context(measure):
    birds, machines = (
        disambiguate_list(["crane", *others], measure, explain=True)[0]
        for others in (["heron", "stork", "ibis"], ["derrick", "hoist", "winch"])
    )
    assert (birds.sense.name, machines.sense.name) == ("crane.n.05", "crane.n.04")
    assert set(birds.clues) == {"heron", "stork", "ibis"}
    assert sense_of("crane", "The heron, the crane and the stork", measure=measure) == "crane.n.05"


@pytest.mark.parametrize(
    "sentence",
    [
        [("Banks", "bank", "NOUN"), ("can", "can", "AUX"), ("lend", "lend", "VERB"), (".", ".", "PUNCT")],
        [("Banks", "bank", "NNS"), ("can", "can", "MD"), ("lend", "lend", "VB"), (".", ".", ".")],
        [["Banks", "nns"], ["can", "md"], ["lend", "vb"], [".", "."]],
        [("Banks", "_", "NOUN"), ("can", None, None), ("lend", "-PRON-", "VERB"), (".", ".", None)],
        ["Banks", "can", "lend", "."],
    ],
)
def test_tagged_text_in_any_usual_form(sentence):
    [[banks, can, lend, stop]] = disambiguate_tokens([sentence])
    assert (banks.sense.name, lend.sense.name, can, stop) == (MONEY, "lend.v.02", None, None)
    assert (lend.text, lend.start, lend.end) == ("lend", 10, 14)


def test_a_tag_and_a_lemma_are_obeyed():
    [[saw, seen, glasses]] = disambiguate_tokens(
        [[("saw", "saw", "VERB"), ("saw", "see", "VERB"), ("glasses", "glasses", "NOUN")]]
    )
    assert (saw.sense.name, seen.sense.form, glasses.sense.name) == ("saw.v.01", "see", "spectacles.n.01")


def test_a_spacy_document():
    class Doc(list):
        sents = property(lambda self: [self[:2], self[2:]])

        def has_annotation(self, name):
            return name == "SENT_START"

    rows = [("Banks", "bank", "NOUN", 0), ("lend", "lend", "VERB", 7), ("Oh", "oh", "INTJ", 13)]
    doc = Doc(SimpleNamespace(text=text, lemma_=lemma, pos_=tag, idx=place) for text, lemma, tag, place in rows)
    [[banks, lend], [oh]] = disambiguate_tokens(doc)
    assert (banks.sense.name, lend.start, oh) == (MONEY, 7, None)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ("The bank", "use disambiguate"),
        ([("bank", "bank", "NOUN")], "put it in a list"),
        ([[("bank", "NOUN", "bank")]], "not a Universal or Penn tag"),
        ([[("a", "b", "c", "d")]], "got the token"),
    ],
)
def test_other_shapes_are_refused(document, message):
    with pytest.raises(WordkinError, match=message):
        disambiguate_tokens(document)


@pytest.mark.parametrize(
    ("labels", "sense"),
    [
        ("crane heron stork", "crane.n.05"),
        ("crane bulldozer excavator", "crane.n.04"),
        ("bond stock share dividend", "bond.n.02"),
        ("Mercury Venus Mars", "mercury.n.03"),
        ("mercury lead iron", "mercury.n.01"),
        ("crane.n.04 heron stork", "crane.n.04"),
    ],
)
def test_a_list_is_the_context_of_its_labels(labels, sense):
    assert disambiguate_list(labels.split())[0].sense.name == sense


def test_a_label_of_synonyms_means_what_they_share():
    found = disambiguate_list(["bass, basso", ["bass", "sea bass"], "Washington, D.C.", "xyzzy; tench"])
    assert [each.sense.name for each in found[1::2]] == ["sea_bass.n.01", "tench.n.01"]
    assert "basso" in found[0].sense.words
    assert [each.text for each in found[:2]] == ["bass, basso", "bass, sea bass"]


def test_unknown_and_repeated_labels_keep_their_places_and_have_no_say():
    with pytest.warns(UnknownTermWarning, match="got no sense: 'xyzzy'"):
        found = disambiguate_list(["crane", "xyzzy", "heron", "Crane", "heron"])
    plain = disambiguate_list(["crane", "heron"])
    assert (found[1], found[0], found[3].text, found[3].sense) == (None, plain[0], "Crane", plain[0].sense)


def test_a_list_takes_other_parts_of_speech():
    assert {each.sense.pos for each in disambiguate_list(["run", "walk", "swim"], pos="v")} == {"v"}


def test_a_taxonomy_with_definitions(taxonomy):
    pets = taxonomy(PETS)
    texts = ["The cat hunts a mouse.", "A keyboard and a mouse."]
    assert [[x.sense.name for x in each if x.text == "mouse"] for each in pets.disambiguate(texts)] == [
        ["rodent"],
        ["pointer"],
    ]
    assert [pets.disambiguate_list(["mouse", other])[0].sense.name for other in ("cat", "keyboard")] == [
        "rodent",
        "pointer",
    ]


@pytest.mark.parametrize(("name", "least"), [("imagenet", 0.91), ("things", 0.82), ("coco", 0.85)])
@pytest.mark.filterwarnings("ignore::wordkin.UnknownTermWarning")
def test_published_lists(shared, name, least):
    with (shared / "data" / "labels" / f"{name}.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    found = disambiguate_list([row["label"] for row in rows])
    right = [
        bool(each) and each.sense == wordkin.senses(row["sense"])[0] for each, row in zip(found, rows, strict=True)
    ]
    assert np.mean(right) >= least


def test_a_taxonomy_without_definitions_goes_by_its_links(taxonomy):
    pets = taxonomy("".join(line.rpartition(",")[0] + "\n" for line in PETS.splitlines()))
    assert pets.disambiguate_list(["mouse", "keyboard"])[0].sense.name == "pointer"
    assert pets.match("two cats", ["device", "animal"])[0][0] == "animal"


def test_another_language_and_a_convention(write):
    lemmas = {"08420278": "banco", "09213565": "banco", "09411430": "río", "06868986": "la"}
    spanish = wordkin.load(
        write("spa.tab", "# Sample\tspa\n" + "".join(f"{a}-n\tlemma\t{b}\n" for a, b in lemmas.items()))
    )
    assert [each.sense.name for each in spanish.disambiguate("la banco río", lang="spa")] == ["bank.n.01", "river.n.01"]
    assert sense_of("crane", "a heron and a crane", measure="wup", convention="nltk") == "crane.n.05"

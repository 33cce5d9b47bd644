import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordkin
from wordkin.network.lookup.finder import Finder
from wordkin.text.compounds import compile_phrases, find_compounds, occurrences
from wordkin.text.stopwords import stop_list
from wordkin.text.texts import Texts
from wordkin.text.tokens import Tokeniser

WORDS = st.sampled_from("abc")


def as_lists(texts):
    return [[texts.forms[number] for number in texts.numbers[texts.text == n]] for n in range(len(texts.starts) - 1)]


def found_in(text, **options):
    """(the lexicon's spelling, the text as written) of each compound."""
    tokens = Tokeniser().tokens(text)
    texts = Texts.of([[form for form, _, _ in tokens]])
    found = find_compounds(texts, Finder(wordkin.load().network, **options), stop_list(None))
    spans = zip(found.first, found.last, found.phrase, strict=True)
    return [(found.spellings[phrase], text[tokens[first][1] : tokens[last - 1][2]]) for first, last, phrase in spans]


@given(st.lists(st.lists(WORDS, min_size=2, max_size=4).map(tuple)), st.lists(st.lists(WORDS, max_size=10)))
def test_against_a_plain_search(phrases, texts):
    def joined(words):
        if not words:
            return []
        length = max((len(phrase) for phrase in phrases if tuple(words[: len(phrase)]) == phrase), default=1)
        return ["_".join(words[:length]), *joined(words[length:])]

    tokens = Texts.of(texts)
    table = compile_phrases({phrase: "_".join(phrase) for phrase in phrases})
    assert as_lists(occurrences(tokens, table).without_overlaps().joined(tokens)) == list(map(joined, texts))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Two Hot-Dogs in New York City", [("hot_dogs", "Hot-Dogs"), ("new_york_city", "New York City")]),
        ("my mother in law ran away", [("mother-in-law", "mother in law"), ("ran_away", "ran away")]),
        ("an Adam's apple in St. Louis", [("adam's_apple", "Adam's apple"), ("st._louis", "St. Louis")]),
        ("the Old World", [("old_world", "Old World")]),
        ("It is hot. Dogs sleep", []),
        ("over the hill, he said no.", [("over-the-hill", "over the hill")]),
        ("the street, at all", []),
    ],
)
def test_in_wordnet(text, expected):
    assert found_in(text) == expected


def test_the_options_decide_which_phrases_count():
    assert found_in("give up ice cream", pos="v") == [("give_up", "give up")]
    assert found_in("red blood cells") == [("red_blood_cells", "red blood cells")]
    assert found_in("ice cream cones", exact=True) == [("ice_cream", "ice cream")]

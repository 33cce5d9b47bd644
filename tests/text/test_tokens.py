import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkin.text.tokens import Tokeniser, is_mark, is_sign, plain

PIECES = ["dog", "Can", "not", "n't", "'s", "\u2019", "1", ",000", ".", "-", "_", " ", "\n"]
PIECES += ["e\u0301", "\N{LATIN SMALL LIGATURE FI}", "İ", "½", "\uff0c", "\u1112\u1161\u11ab", "😀", "\0"]
TEXTS = st.lists(st.sampled_from(PIECES)).map("".join) | st.text()


def written(text, english=True):
    return [(form, text[start:end]) for form, start, end in Tokeniser(english).tokens(text)]


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("can't pay 1,000", "can not pay 1000"),
        ("Won't, cannot; shouldn\u2019t've", "will not , can not ; should not 've"),
        ("the dog's 'bones' at 5 o'clock", "the dog 's ' bones ' at 5 o'clock"),
        ("well-known hot_dog - so--what", "well known hot dog - so -- what"),
        ("-5 (-2.5) 3-4 1,5", "-5 ( -2.5 ) 3 4 1,5"),
        ("U.S.A. dog.n.01 dog.", "u.s.a. dog.n.01 dog ."),
        ("dog→cat😀", "dog → cat 😀"),
        ("हिन्दी भाषा।", "हिन्दी भाषा ।"),
        (" \n", ""),
    ],
)
def test_forms(text, forms):
    assert Tokeniser().forms(text) == forms.split()


def test_places():
    assert written("Can't pay  1,000!") == [
        ("can", "Ca"),
        ("not", "n't"),
        ("pay", "pay"),
        ("1000", "1,000"),
        ("!", "!"),
    ]


def test_places_where_the_plain_text_has_another_length():
    text = "(Cafe\u0301,\N{LATIN SMALL LIGATURE FI}ne)"
    assert written(text)[1:4] == [("café", "Cafe\u0301"), (",", ","), ("fine", "\N{LATIN SMALL LIGATURE FI}ne")]


def test_other_languages_elide_and_keep_their_decimal_commas():
    assert written("L'acqua 1,000", english=False) == [("l", "L'"), ("acqua", "acqua"), ("1,000", "1,000")]


@given(TEXTS, st.booleans())
def test_tokens_are_in_order_and_have_the_same_forms(text, english):
    tokeniser = Tokeniser(english)
    tokens = tokeniser.tokens(text)
    assert [form for form, _, _ in tokens] == tokeniser.forms(text)
    assert all(form and 0 <= start < end <= len(text) for form, start, end in tokens)
    assert [start for _, start, _ in tokens] == sorted(start for _, start, _ in tokens)


@given(TEXTS)
def test_a_token_is_found_at_its_place(text):
    for form, place in written(text, english=False):
        assert form in plain(place)


def test_marks():
    assert [is_mark(form) for form in (".", "--", "-", "¿", "-5", "'s", "😀")] == [True] * 4 + [False] * 3


def test_signs_are_the_marks_that_carry_meaning():
    forms = Tokeniser().forms('"C++", C# (x != 5); $5 & £5 -- or 5%, at 3°!')
    assert list(filter(is_sign, forms)) == ["++", "#", "!=", "$", "£", "%", "°"]
    assert all(map(is_mark, filter(is_sign, forms)))

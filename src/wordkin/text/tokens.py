"""The tokeniser: text as words, numbers and punctuation marks, each with its place in the text.

>>> [form for form, start, end in Tokeniser().tokens("Can't pay 1,000!")]
['can', 'not', 'pay', '1000', '!']
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate, chain

from wordkin.text.stopwords import CLITICS

NUMBER = re.compile(r"(?:(?<![^\s(])-)?\d+(?:[.,]\d+)*")

_PUNCTUATION = r"\x00-/:-@\[-`{-\xbf\u060c\u061f\u0964\u2000-\u206f\u3000-\u3004\u3008-\u301f\ufeff"
_SYMBOLS = r"\xd7\xf7\u20a0-\u2bff\U0001f000-\U0001faff"  # such as arrows and emoji, each of which is a word
_LETTER = rf"[^\s{_PUNCTUATION}{_SYMBOLS}]"  # not \w, which would split a word at each combining mark
_PIECE = re.compile(
    rf"""
    {NUMBER.pattern} (?!{_LETTER})
    | (?:[a-z]\.){{2,}}                     # u.s.a.
    | {_LETTER}+ [.\#][nvars][.\#]\d+       # dog.n.01
    | {_LETTER}+ (?:'{_LETTER}+)*
    | -- | ^-$                              # a dash; a hyphen or underscore only parts words, as a space does
    | \+\+ | !=                             # which do not mean what their parts do
    | [^\s_-] \ufe0f?
    """,
    re.VERBOSE,
)
_MARK = re.compile(rf"--|\+\+|!=|[{_PUNCTUATION}]\ufe0f?")
_SIGN = re.compile(r"\+\+|!=|[#$%*+/<=>@^~¢£¥§¬°±‰\u2044]")
_THOUSANDS = re.compile(r"\b[1-9]\d{0,2}(?:,\d{3})+\b")
_BEFORE_ENDING = re.compile(rf"(?<=.)(?=(?:n't|{'|'.join(CLITICS)})\b)|(?<=^can)(?=not$)")
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_CHUNK = re.compile(r"\S+")
_CHUNKS_KEPT = 200_000
_LONGEST_SYLLABLE = 4  # characters that Unicode may compose into one

# (form, start, end), where `text[start:end]` is how it was written. The form is in lower case and spelt out: "n't" is
# "not", and "1,000" is "1000". Named tuples would take a tenth of the time of `match`.
Token = tuple[str, int, int]


def is_mark(form: str) -> bool:
    """Whether a token is punctuation."""
    return _MARK.fullmatch(form) is not None


def is_sign(form: str) -> bool:
    """Whether a token is a mark that carries meaning, as in `C#`, `x > 5` and `5%`, and does not just part words."""
    return _SIGN.fullmatch(form) is not None


def plain(text: str) -> str:
    """Without the differences of letter case and typography."""
    return unicodedata.normalize("NFKC", text).lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


class Tokeniser:
    """Remembers how it split each *chunk* of text between spaces, so make one for each job."""

    def __init__(self, english: bool = True) -> None:
        def forms_of(chunk: str) -> tuple[str, ...]:
            return tuple([form for form, _, _ in _split(plain(chunk), english)])

        self._forms_of = lru_cache(_CHUNKS_KEPT)(forms_of)
        self._tokens_of = lru_cache(_CHUNKS_KEPT)(lambda chunk: _placed(chunk, english))

    def tokens(self, text: str) -> list[Token]:
        return [
            (form, chunk.start() + start, chunk.start() + end)
            for chunk in _CHUNK.finditer(text)
            for form, start, end in self._tokens_of(chunk[0])
        ]

    def forms(self, text: str) -> list[str]:
        """The forms of `tokens`, several times sooner."""
        return list(chain.from_iterable(map(self._forms_of, text.split())))


def _split(chunk: str, english: bool) -> list[Token]:
    """The tokens of a plain chunk."""
    if chunk.isalpha() and chunk.isascii() and chunk != "cannot":  # nearly always
        return [(chunk, 0, len(chunk))]
    tokens = []
    for found in _PIECE.finditer(chunk):
        piece = found[0]
        if piece == "'" or not ("'" in piece or piece == "cannot"):
            tokens.append((_without_thousands(piece) if english and "," in piece else piece, *found.span()))
            continue
        start = found.start()
        for form, length in _contracted(piece) if english else _elided(piece):
            tokens.append((form, start, start + length))
            start += length
    return tokens


def _without_thousands(piece: str) -> str:
    return _THOUSANDS.sub(lambda number: number[0].replace(",", ""), piece)


def _contracted(word: str) -> list[tuple[str, int]]:
    """(form, length as written) for each part of `can't` or `dog's`."""
    written = _BEFORE_ENDING.split(word)
    forms = ["not" if part == "n't" else part for part in written]
    if written[1:2] == ["n't"]:
        forms[0] = _BEFORE_NOT.get(forms[0], forms[0])
    return list(zip(forms, map(len, written), strict=True))


def _elided(word: str) -> list[tuple[str, int]]:
    """The same for `l'acqua`."""
    *elided, last = word.split("'")
    return [*((part, len(part) + 1) for part in elided), (last, len(last))]


def _placed(chunk: str, english: bool) -> list[Token]:
    """The tokens of a chunk, with their places in it as written, which may be longer or shorter than when plain."""
    tokens = _split(plain(chunk), english)
    if chunk.isascii():
        return tokens
    added = []  # to the plain text, by each character
    for place, character in enumerate(chunk):
        before = chunk[max(0, place - _LONGEST_SYLLABLE) : place]
        added.append(len(plain(before + character)) - len(plain(before)))
    reached = list(accumulate(added, initial=0))

    def written_end(end: int) -> int:
        # Past a ligature of which the token has only a part, and past accents that joined its last letter.
        return min(max(bisect_left(reached, end), bisect_right(reached, end) - 1), len(chunk))

    return [(form, bisect_right(reached, start) - 1, written_end(end)) for form, start, end in tokens]

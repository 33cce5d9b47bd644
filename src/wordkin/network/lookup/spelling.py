"""When two spellings are the same term, and the hash by which terms are found."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from wordkin.runtime.cache import frozen

SEPARATOR = "\0"
MAX_TERM_LENGTH = 1000

_PARTICLE = re.compile(r"(?<=.)\+[\u3040-\u9fff]{1,2}$")
_SIGNS = re.compile(r"(?<=.)\+(?=[\u3040-\u9fff])|^!_?(?=[\u0590-\u06ff])|(?<=[\u0590-\u05ff])!$")
# Hebrew's points, Arabic's short vowels and stretching stroke, and the stress accent on a Cyrillic letter.
_VOWEL_MARKS = re.compile(
    r"[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4-\u05c7\u064b-\u0652\u0670\u0640]|(?<=[\u0400-\u04ff])\u0301"
)
_BARE_ALEF = str.maketrans("\u0622\u0623\u0625\u0671", "\u0627" * 4)  # its hamza is often left off


def fold(term: str) -> str:
    """Lower case, with underscores between words."""
    return joined(term).lower()


def joined(term: str) -> str:
    """`fold`, but for letter case."""
    if not term.isascii():
        term = unicodedata.normalize("NFC", term).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return "_".join(term.replace(SEPARATOR, "\N{REPLACEMENT CHARACTER}").split())


def fold_all(terms: Sequence[str]) -> list[str]:
    together = " ".join(["^", *terms, "$"])
    if together.isascii() and together.isprintable() and "  " not in together:  # so each space is a lone, inner one
        return [term.lower().replace(" ", "_") for term in terms]
    return list(map(fold, terms))


def closed(spelling: str) -> str:
    """A folded compound written as one word."""
    return spelling.replace("_", "").replace("-", "")


def without_signs(word: str) -> str:
    """The Open Multilingual Wordnet puts `+` before a Chinese or Japanese particle, and `!` by some Hebrew words."""
    return word if word.isascii() else _SIGNS.sub("", word)


def plain_spellings(word: str) -> list[str]:
    """How else people write a folded word that has editors' signs, or the vowel and stress marks of a dictionary."""
    if word.isascii():
        return []
    stem = _PARTICLE.sub("", word)
    unmarked = _VOWEL_MARKS.sub("", without_signs(word))
    spellings = dict.fromkeys([without_signs(word), stem, unmarked, unmarked.translate(_BARE_ALEF)])
    return [spelling for spelling in spellings if spelling and spelling != word]


def without_marker(sense_key: str) -> str:
    """Some files leave an adjective's position marker, such as `(a)`, in the head word of a sense key."""
    return re.sub(r"\((a|p|ip)\)(?=:\d\d$)", "", sense_key)


# The part of `fold` that hashing does byte by byte, which spares nearly every term the call.
FOLDED_BYTES = frozen(np.frombuffer(bytes(range(256)).lower().replace(b" ", b"_"), np.uint8))
EMPTY_HASH = 0x2545F4914F6CDD1D
LARGEST_HASH = 2**63 - 1


def extend_hash(value: Any, first: Any, second: Any) -> Any:
    """Take two bytes into a 63-bit multiply-with-carry hash, which never overflows. For numbers or arrays.

    Terms are told apart by it alone: an unknown term passes for a known one less than once in 10^12 look-ups.
    """
    return ((value & (2**31 - 1)) ^ (first + 256 * second)) * 0xF3A9C6B5 + (value >> 31)


def home_slot(value: Any, slots: int) -> Any:
    return ((value >> 32) * slots) >> 31


def hash_all(terms: Sequence[str]) -> np.ndarray:
    text = FOLDED_BYTES[np.frombuffer(SEPARATOR.join([*terms, ""]).encode(errors="replace"), np.uint8)]
    ends = np.flatnonzero(text == 0)
    lengths = np.diff(ends, prepend=-1) - 1
    longest_first = np.argsort(-lengths, kind="stable")
    starts = (ends - lengths)[longest_first]
    negated = -lengths[longest_first]
    hashes = np.full(len(terms), EMPTY_HASH)
    for place in range(0, lengths.max(initial=0), 2):
        positions = starts[: np.searchsorted(negated, -place)] + place
        pair = text[positions], text[positions + 1].astype(np.int64)
        hashes[: len(positions)] = extend_hash(hashes[: len(positions)], *pair)
    hashes[longest_first] = extend_hash(hashes, 0, 0)  # which scatters terms that differ in their last letter
    return hashes

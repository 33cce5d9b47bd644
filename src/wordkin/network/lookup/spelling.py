"""When two spellings are the same term, and the hash by which terms are found."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from wordkin.runtime.cache import frozen

SEPARATOR = "\0"
MAX_TERM_LENGTH = 1000


def fold(term: str) -> str:
    """Lower case, with underscores between words."""
    if not term.isascii():
        term = unicodedata.normalize("NFC", term).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return "_".join(term.lower().replace(SEPARATOR, "\N{REPLACEMENT CHARACTER}").split())


def fold_all(terms: Sequence[str]) -> list[str]:
    together = "".join(terms)
    if together.isascii() and together.isprintable() and " " not in together:  # as a wordnet's own words are
        return list(map(str.lower, terms))
    return list(map(fold, terms))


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

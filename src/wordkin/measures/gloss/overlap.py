"""The kernels of `lesk`: the words and the phrases that two units' fields share."""

from typing import NamedTuple

import numpy as np

from wordkin.measures.gloss.fields import FIELDS, GAP, Fields, field_of, token_of

PHRASE = 3  # numbers in `Scratch.phrases` for each phrase


class Scratch(NamedTuple):
    """Working space. `longest` and the two masks are zero before and after a search."""

    longest: np.ndarray  # by place in the first text: the longest phrase that it could start
    copies: np.ndarray  # by the same: where the second text's copies of its bigram begin in `bigrams`
    used_a: np.ndarray  # by the same: a mask of the second text's fields against which the word is used up
    used_b: np.ndarray  # likewise, by place in the second text
    phrases: np.ndarray  # (place in the first text, place in the second, length) of each one taken


def scratch_size(fields: Fields) -> int:
    # A phrase has two words or more, and a word can be in one phrase for each field of the other text.
    return (4 + PHRASE * len(FIELDS) // 2 + 1) * fields.longest


def divided(fields: Fields, space: np.ndarray) -> Scratch:
    size = fields.longest
    return Scratch(space, space[size:], space[2 * size :], space[3 * size :], space[4 * size :])


def shared_words(fields: Fields, a: int, b: int) -> int:
    """Summed over the pairs of fields, by a merge of the two sorted bags."""
    bag = fields.bag
    i = fields.bag_starts[a]
    i_end = fields.bag_starts[a + 1]
    j = fields.bag_starts[b]
    j_end = fields.bag_starts[b + 1]
    shared = 0
    while i < i_end and j < j_end:
        left = token_of(bag[i])
        right = token_of(bag[j])
        k = j
        while k < j_end and token_of(bag[k]) == left:
            shared += _are_compared(fields, bag[i], bag[k]) * min(fields.times[i], fields.times[k])
            k += 1
        i += left <= right
        j += left > right
    return shared


def take_phrases(fields: Fields, scratch: Scratch, a: int, b: int) -> int:
    """List the shared phrases of two words or more in `scratch.phrases`, the longest first. Returns their number."""
    text_a = fields.text[fields.text_starts[a] :]
    text_b = fields.text[fields.text_starts[b] :]
    bigrams_end = fields.bigram_starts[b + 1]
    longest, first, last = _find_candidates(fields, scratch, a, b, text_a, text_b)
    taken = 0
    for length in range(longest, 1, -1):
        for place in range(first, last):
            if scratch.longest[place] < length:
                continue
            copy = scratch.copies[place]
            bigram = fields.bigrams[copy]
            while copy < bigrams_end and fields.bigrams[copy] == bigram:
                other = fields.places[copy]
                copy += 1
                if _use_up(fields, scratch, text_a, place, text_b, other, length):
                    scratch.phrases[PHRASE * taken] = place
                    scratch.phrases[PHRASE * taken + 1] = other
                    scratch.phrases[PHRASE * taken + 2] = length
                    taken += 1
    _tidy(scratch, first, last, taken)
    return taken


def phrase_at(scratch: Scratch, index: int) -> tuple[int, int, int]:
    """(place in the first text, place in the second, length)."""
    at = PHRASE * index
    return scratch.phrases[at], scratch.phrases[at + 1], scratch.phrases[at + 2]


def _are_compared(fields: Fields, word_a: int, word_b: int) -> int:
    return fields.partners[field_of(word_a)] >> field_of(word_b) & 1


def _common_length(text_a: np.ndarray, i: int, text_b: np.ndarray, j: int) -> int:
    length = 0
    while text_a[i + length] != GAP and token_of(text_a[i + length]) == token_of(text_b[j + length]):
        length += 1
    return length


def _find_candidates(
    fields: Fields, scratch: Scratch, a: int, b: int, text_a: np.ndarray, text_b: np.ndarray
) -> tuple[int, int, int]:
    """Fill in `longest` and `copies`, by a merge of the bigrams. Returns the greatest length, and the places filled."""
    i = fields.bigram_starts[a]
    i_end = fields.bigram_starts[a + 1]
    j = fields.bigram_starts[b]
    j_end = fields.bigram_starts[b + 1]
    longest = 0
    first = fields.longest
    last = 0
    while i < i_end and j < j_end:
        left = fields.bigrams[i]
        right = fields.bigrams[j]
        if left == right:
            place = fields.places[i]
            length = 0
            copy = j
            while copy < j_end and fields.bigrams[copy] == left:
                length = max(length, _common_length(text_a, place, text_b, fields.places[copy]))
                copy += 1
            scratch.longest[place] = length
            scratch.copies[place] = j
            longest = max(longest, length)
            first = min(first, place)
            last = max(last, place + 1)
        i += left <= right
        j += left > right
    return longest, first, last


def _use_up(
    fields: Fields, scratch: Scratch, text_a: np.ndarray, i: int, text_b: np.ndarray, j: int, length: int
) -> bool:
    """Mark the phrase at `i` and `j` as used, if the texts share it and none of its words is used yet."""
    # A word is used up only within one pair of fields, so each side marks the other's field.
    mark_a = 1 << field_of(text_b[j])
    mark_b = 1 << field_of(text_a[i])
    if not _are_compared(fields, text_a[i], text_b[j]) or scratch.used_a[i] & mark_a:
        return False
    if _common_length(text_a, i, text_b, j) < length:
        return False
    for step in range(length):
        if scratch.used_a[i + step] & mark_a or scratch.used_b[j + step] & mark_b:
            return False
    for step in range(length):
        scratch.used_a[i + step] |= mark_a
        scratch.used_b[j + step] |= mark_b
    return True


def _tidy(scratch: Scratch, first: int, last: int, taken: int) -> None:
    for place in range(first, last):
        scratch.longest[place] = 0
    for index in range(taken):
        i, j, length = phrase_at(scratch, index)
        for step in range(length):
            scratch.used_a[i + step] = 0
            scratch.used_b[j + step] = 0

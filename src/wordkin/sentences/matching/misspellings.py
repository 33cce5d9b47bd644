"""Reads a misspelt word as the one word that is a slip of the finger away."""

from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.spelling import SEPARATOR
from wordkin.runtime import ragged
from wordkin.sentences.disambiguation.model import Candidates
from wordkin.sentences.disambiguation.usage import Usage
from wordkin.text.stopwords import STOPWORDS
from wordkin.vectorspace.readings import readings

_LENGTHS = range(4, 25)  # a shorter word is a slip away from too many
_CLEAR_LEAD = 10  # in familiarity: a word so much commoner than the others is the only close spelling that counts
_WORDS_AT_ONCE = 500


def corrections(forms: list[str], finder: Finder, usage: Usage) -> dict[str, str]:
    """For those unknown words among the forms that have one close spelling."""
    words = [
        form for form in finder.find(forms)[1] if len(form) in _LENGTHS and form.isalpha() and form not in STOPWORDS
    ]
    found: dict[str, str] = {}
    for start in range(0, len(words), _WORDS_AT_ONCE):
        found |= _corrected(words[start : start + _WORDS_AT_ONCE], finder, usage)
    return found


def _corrected(words: list[str], finder: Finder, usage: Usage) -> dict[str, str]:
    patterns = [_slips(tuple(map(str.isascii, word))) for word in words]
    letters = [str.maketrans(ascii_uppercase[: len(word)], word) for word in words]
    starts = ragged.starts_of([len(slips) for slips, _ in patterns])
    text = SEPARATOR.join([joined.translate(each) for (_, joined), each in zip(patterns, letters, strict=True)])
    terms = finder.index.find_joined(text.encode(), starts[-1])[0]
    known = np.flatnonzero(terms.known)
    owner = (np.searchsorted(starts, known, "right") - 1).tolist()
    places = zip(owner, (known - starts[owner]).tolist(), strict=True)
    spellings = [patterns[word][0][place].translate(letters[word]) for word, place in places]
    found = Candidates(*readings(terms[known]))
    common = found.only(~usage.capitalised[found.sense])  # an unknown name is seldom a slip for a known one
    # The forms of one word are one spelling, whose senses count once.
    rivals: list[dict[int, tuple[int, dict[int, float]]]] = [{} for _ in words]
    familiarity = np.exp(usage.familiarity(common.sense)) + usage.topics.gloss_uses[common.sense]
    for slip, sense, amount in zip(common.word.tolist(), common.sense.tolist(), familiarity.tolist(), strict=True):
        rivals[owner[slip]].setdefault(usage.identity[sense], (slip, {}))[1][sense] = amount
    corrected = {}
    for word, each in zip(words, rivals, strict=True):
        totals = sorted(((sum(senses.values()), slip) for slip, senses in each.values()), reverse=True)
        if totals and all(slip == totals[0][1] or _CLEAR_LEAD * total <= totals[0][0] for total, slip in totals):
            corrected[word] = spellings[totals[0][1]]
    return corrected


@lru_cache(256)
def _slips(is_ascii: tuple[bool, ...]) -> tuple[list[str], str]:
    """With two letters swapped, or one dropped, added or changed. People seldom get the first letter wrong.

    They come as a list and joined, and serve any word of this shape: A stands for its first letter, B for its second.
    """
    word = ascii_uppercase[: len(is_ascii)]
    letters = ascii_lowercase + "".join(letter for letter, plain in zip(word, is_ascii, strict=True) if not plain)
    cuts = [(word[:place], word[place:]) for place in range(1, len(word) + 1)]
    slips = [word[1] + word[0] + word[2:], *(a + b[1] + b[0] + b[2:] for a, b in cuts[:-2])]
    slips += [a + b[1:] for a, b in cuts[:-1]]
    slips += [a + letter + b for a, b in cuts for letter in letters]
    slips += [a + letter + b[1:] for a, b in cuts[:-1] for letter in letters]
    return slips, SEPARATOR.join(slips)

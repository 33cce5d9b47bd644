"""Reads a misspelt word as the one word that is a slip of the finger away."""

from string import ascii_lowercase

import numpy as np

from wordkin.network.lookup.finder import Finder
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
    slips = list(map(_slips, words))
    owner = ragged.owners_of(ragged.starts_of(list(map(len, slips))))
    spellings = [spelling for each in slips for spelling in each]
    found = Candidates(*readings(finder.index.find(spellings)[0]))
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


def _slips(word: str) -> list[str]:
    """With two letters swapped, or one dropped, added or changed. People seldom get the first letter wrong."""
    letters = ascii_lowercase + "".join(letter for letter in word if not letter.isascii())
    cuts = [(word[:place], word[place:]) for place in range(1, len(word) + 1)]
    slips = [word[1] + word[0] + word[2:], *(a + b[1] + b[0] + b[2:] for a, b in cuts[:-2])]
    slips += [a + b[1:] for a, b in cuts[:-1]]
    slips += [a + letter + b for a, b in cuts for letter in letters]
    return slips + [a + letter + b[1:] for a, b in cuts[:-1] for letter in letters]

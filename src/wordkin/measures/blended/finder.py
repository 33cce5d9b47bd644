"""Looks terms up for an embedding too, which knows words that the lexicon lacks."""

import re
from typing import Any

import numpy as np

from wordkin.measures.blended.blend import SPELLING, Blend
from wordkin.network.lookup.columns import Column
from wordkin.network.lookup.finder import Finder, spell
from wordkin.network.lookup.notations import IMAGENET_ID, OFFSET, SENSE_NAME, WORD_WITH_POS
from wordkin.network.lookup.spelling import MAX_TERM_LENGTH
from wordkin.network.lookup.terms import Terms

OUTSIDE = 1 << 30  # the kinds that a term accepts if only the embedding knows it; no entry is of that kind
_NAMES_A_SENSE = re.compile("|".join([r".+%\d:.*", *(each.pattern for each in (SENSE_NAME, OFFSET, IMAGENET_ID))]))


def is_outside(terms: Terms) -> np.ndarray:
    return terms.spans[:, 2] == OUTSIDE


class OpenFinder(Finder):
    def __init__(self, closed: Finder, blend: Blend) -> None:
        vars(self).update(vars(closed))
        self._blend = blend
        self._anywhere = Finder(closed.network, closed.words)

    def find(self, terms: list[Any] | Column) -> tuple[Terms, list[str]]:
        terms = terms.at(np.arange(len(terms))) if isinstance(terms, Column) else terms  # each spelling is needed
        found, unknown = super().find(terms)
        texts = terms if set(map(type, terms)) <= {str} else list(map(spell, terms))
        words = {text: _word(text) for text in set(texts)}
        spans = np.column_stack([found.spans, self._blend.numbered(list(map(words.__getitem__, texts)))])
        if unknown:
            outside = self._outside(unknown, words)
            rows = np.flatnonzero(~found.known)
            is_open = np.array([texts[row] in outside for row in rows.tolist()])
            spans[rows[is_open], :SPELLING] = 0, 0, OUTSIDE
            spans[rows[~is_open], SPELLING] = self._blend.numbered([""])[0]
            unknown = [term for term in unknown if term not in outside]
        return Terms(found.entries, spans), unknown

    def one(self, term: Any) -> Terms:
        found, unknown = self.find([term])
        return super().one(term) if unknown else found

    def _outside(self, unknown: list[str], words: dict[str, str]) -> set[str]:
        """Not a sense that does not exist, nor a word that the options rule out."""
        if self._blend.is_useless:
            return set()
        plain = [
            term for term in unknown if len(term) <= MAX_TERM_LENGTH and not _NAMES_A_SENSE.fullmatch(term.lower())
        ]
        lacking = set(self._anywhere.find(plain)[1])
        plain = [term for term in plain if term in lacking]
        vectors = self._blend.of_numbers(self._blend.numbered([words[term] for term in plain]))
        return {term for term, first in zip(plain, vectors[:, 0].tolist(), strict=True) if first == first}


def _word(term: str) -> str:
    match = "#" in term and WORD_WITH_POS.fullmatch(term)
    return (match[1] if match else term).strip()

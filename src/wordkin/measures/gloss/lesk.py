"""Extended gloss overlap (Banerjee and Pedersen 2003)."""

from collections import Counter
from itertools import product

import numpy as np

from wordkin.measures.gloss.fields import COMPARED, FIELDS, Fields, field_of, gloss_fields, token_of
from wordkin.measures.gloss.overlap import divided, phrase_at, scratch_size, shared_words, take_phrases
from wordkin.measures.scorer import Evidence, Overlap, SenseScorer
from wordkin.measures.settings import Settings
from wordkin.network.arrays import Network
from wordkin.runtime import costs
from wordkin.runtime.jit import uncompiled
from wordkin.runtime.ragged import Strings


def lesk(network: Network, settings: Settings) -> SenseScorer:
    """lesk = the sum of n^2 over the shared phrases of n words, in each pair of the two senses' fields

    In each pair the longest phrases are taken first, and a word is in one phrase at most.
    """
    fields, unit, spellings = gloss_fields(network, settings)

    def evidence(a: int, b: int) -> Evidence:
        return Evidence(overlaps=_overlaps(fields, spellings, a, b))

    return SenseScorer(_lesk, fields, unit, costs.LESK_PAIR, evidence, scratch=scratch_size(fields))


def _lesk(fields: Fields, space: np.ndarray, a: int, b: int) -> float:
    if fields.symmetric and a > b:  # ties between phrases go by the first text
        a, b = b, a
    # A phrase's n words are among the shared words already, so only phrases of two or more need searching for.
    score = shared_words(fields, a, b)
    scratch = divided(fields, space)
    for index in range(take_phrases(fields, scratch, a, b)):
        length = phrase_at(scratch, index)[2]
        score += length**2 - length
    return float(score)


def _overlaps(fields: Fields, spellings: Strings, a: int, b: int) -> list[Overlap]:
    """The phrases, then the single words that they leave."""
    if fields.symmetric and a > b:
        return [each._replace(left=each.right, right=each.left) for each in _overlaps(fields, spellings, b, a)]
    left, right = (fields.text[slice(*fields.text_starts[unit : unit + 2])].tolist() for unit in (a, b))
    singles = {
        (x, y): _tokens_in(left, x) & _tokens_in(right, y) for x, y in product(FIELDS, repeat=2) if (x, y) in COMPARED
    }
    found = []
    scratch = divided(fields, np.zeros(scratch_size(fields), np.int64))
    for index in range(take_phrases(uncompiled(fields), uncompiled(scratch), a, b)):
        i, j, length = map(int, phrase_at(scratch, index))
        tokens = list(map(token_of, left[i : i + length]))
        x = FIELDS[field_of(left[i])]
        y = FIELDS[field_of(right[j])]
        singles[x, y] -= Counter(tokens)
        found.append(Overlap(" ".join(spellings[token] for token in tokens), x, y, length**2))
    for (x, y), counts in singles.items():
        found += [Overlap(spellings[token], x, y, times) for token, times in counts.items()]
    return found


def _tokens_in(text: list[int], field: str) -> Counter[int]:
    number = FIELDS.index(field)
    return Counter(token_of(word) for word in text if field_of(word) == number)

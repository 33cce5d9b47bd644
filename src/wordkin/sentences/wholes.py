"""An embedding's part in the score of two texts, which it takes as wholes."""

from typing import TYPE_CHECKING, Any

import numpy as np

from wordkin.network.lookup.finder import spell

if TYPE_CHECKING:
    from wordkin.measures.blended.blend import Blend

SHARE = 0.6  # of the score, for an embedding of sentences that is fully trusted
_PAIRS_AT_ONCE = 8192


def share_of(blend: "Blend") -> float:
    return 1.0 if blend.alone else SHARE * blend.trust_in_sentences


def encoded(blend: "Blend", texts: list[Any]) -> np.ndarray:
    return blend.of_texts([spell(text).strip() for text in texts])


def paired_cosines(blend: "Blend", left: list[Any], right: list[Any]) -> np.ndarray:
    out = np.empty(len(left))
    for start in range(0, len(left), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        out[part] = np.einsum("ij,ij->i", *np.split(encoded(blend, left[part] + right[part]), 2))
    return out


def blended(blend: "Blend", aligned: np.ndarray, cosines: np.ndarray) -> np.ndarray:
    """Where the embedding knows too little of a text, the alignment stands, unless it was not asked for."""
    theirs = np.where(cosines > 1 - 1e-5, 1, cosines.clip(0))
    mixed = aligned + share_of(blend) * (theirs - aligned)
    return (mixed if blend.alone else np.where(np.isnan(cosines), aligned, mixed)).astype(aligned.dtype)

"""Ways to weight the margins of several models. Margins and skills are models x participants x folds."""

import math
from typing import Literal, get_args

import numpy as np

from wordkin.brain.model.folds import outcomes, word_pairs, word_totals
from wordkin.errors import WordkinError

Vote = Literal["binary-vote", "weighted-vote", "paper-binary-vote", "paper-weighted-vote"]
Scheme = Literal["stacked", "linear", "concept", Vote]
VOTES = get_args(Vote)
SCHEMES = get_args(Scheme)


def leaks(scheme: str) -> bool:
    """Whether the scheme sees which pairing is right, so that its chance level is above a half."""
    return scheme.startswith("paper-")


def check_scheme(scheme: str, models: int, participants: int) -> None:
    if scheme not in SCHEMES:
        raise WordkinError(f"unknown combination scheme {scheme!r}: choose from {', '.join(SCHEMES)}")
    if models < 2:
        raise WordkinError(f"{scheme} combines feature spaces, and only one is given")
    if scheme != "stacked" and models != 2:
        raise WordkinError(f"{scheme} combines exactly two feature spaces, not {models}")
    if scheme in VOTES and participants < 2:
        raise WordkinError(f"{scheme} asks the other participants to vote, and there is only one participant")


def stacked_weights(skills: np.ndarray) -> np.ndarray:
    """In proportion to each model's skill on the training words; equal where none has any."""
    useful = np.maximum(skills, np.finfo(float).tiny)
    return useful / useful.sum(axis=0)


def combined_margins(scheme: str, margins: np.ndarray, skills: np.ndarray | None, weight: float) -> np.ndarray:
    """Participants x folds. `skills` serves `stacked` and `weight` serves `linear`."""
    if scheme == "stacked" and skills is not None:
        return np.sum(stacked_weights(skills) * margins, axis=0)
    share = weight if scheme == "linear" else _concept_share(margins) if scheme == "concept" else _vote(scheme, margins)
    return share * margins[0] + (1 - share) * margins[1]


def _concept_share(margins: np.ndarray) -> np.ndarray:
    """The first model's share of the correct pairs that hold neither of the fold's words."""
    words = math.isqrt(2 * margins.shape[-1]) + 1
    first, second = word_pairs(words).T
    correct = []
    for model in outcomes(margins):
        by_word = word_totals(model, words)
        correct.append(model.sum(axis=1, keepdims=True) - by_word[:, first] - by_word[:, second] + model)
    return stacked_weights(np.array(correct))[0]


def _vote(scheme: str, margins: np.ndarray) -> np.ndarray:
    first, second = margins if leaks(scheme) else abs(margins)
    for_first = first >= second
    share = (for_first.sum(axis=0) - for_first) / (len(first) - 1)
    return (share >= 0.5).astype(float) if "binary" in scheme else share

"""Ways to weight the margins of several models. Margins are models x participants x folds, NaN for a lacking word."""

import math
from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np

from wordkin.brain.model.folds import outcomes, word_pairs, word_totals
from wordkin.brain.model.stacking import Evidence, stacked_weights
from wordkin.errors import WordkinError, some

Vote = Literal["binary-vote", "weighted-vote", "paper-binary-vote", "paper-weighted-vote"]
Scheme = Literal["stacked", "linear", "concept", Vote]
VOTES = get_args(Vote)
SCHEMES = get_args(Scheme)


def leaks(scheme: str) -> bool:
    """Whether the scheme sees which pairing is right, so that its chance level is above a half."""
    return scheme.startswith("paper-")


def named_schemes(
    combine: str | Sequence[str] | None, weight: float | None, spaces: list[str], participants: int
) -> dict[str, str]:
    """Each combination's scheme, by the name of its model."""
    if combine is None:
        combine = "stacked" if len(spaces) > 1 else []
    schemes = {"combined": combine} if isinstance(combine, str) else {scheme: scheme for scheme in combine}
    for scheme in schemes.values():
        _check_scheme(scheme, len(spaces), participants)
    if clash := schemes.keys() & spaces:
        raise WordkinError(f"the feature space {some(clash)} needs another name than a scheme's")
    if weight is not None and "linear" not in schemes.values():
        raise WordkinError("a weight goes with the combination scheme 'linear'")
    if weight is not None and not 0 <= weight <= 1:
        raise WordkinError(f"the weight must be from 0 to 1, not {weight}")
    return schemes


def _check_scheme(scheme: str, models: int, participants: int) -> None:
    if scheme not in SCHEMES:
        raise WordkinError(f"unknown combination scheme {scheme!r}: choose from {', '.join(SCHEMES)}")
    if models < 2:
        raise WordkinError(f"{scheme} combines feature spaces, and only one is given")
    if scheme != "stacked" and models != 2:
        raise WordkinError(f"{scheme} combines exactly two feature spaces, not {models}")
    if scheme in VOTES and participants < 2:
        raise WordkinError(f"{scheme} asks the other participants to vote, and there is only one participant")


def combined_margins(scheme: str, margins: np.ndarray, evidence: Evidence | None, weight: float) -> np.ndarray:
    """Participants x folds. `evidence` serves `stacked` and `weight` serves `linear`."""
    if scheme == "stacked" and evidence is not None:
        return np.sum(stacked_weights(evidence)[:, None] * margins, axis=0)
    share = weight if scheme == "linear" else _concept_share(margins) if scheme == "concept" else _vote(scheme, margins)
    return share * margins[0] + (1 - share) * margins[1]


def _concept_share(margins: np.ndarray) -> np.ndarray:
    """The first model's share of the correct pairs that hold neither of the fold's words."""
    words = math.isqrt(2 * margins.shape[-1]) + 1
    first, second = word_pairs(words).T
    correct = []
    for model in outcomes(margins):
        by_word = word_totals(model, words)
        correct.append(np.nansum(model, axis=1, keepdims=True) - by_word[:, first] - by_word[:, second] + model)
    counts = np.maximum(correct, np.finfo(float).tiny)
    return counts[0] / counts.sum(axis=0)


def _vote(scheme: str, margins: np.ndarray) -> np.ndarray:
    first, second = margins if leaks(scheme) else abs(margins)
    for_first = first >= second
    voters = np.sum(~np.isnan(first), axis=0) - 1
    share = np.where(voters > 0, (for_first.sum(axis=0) - for_first) / np.maximum(voters, 1), 0.5)
    return (share >= 0.5).astype(float) if "binary" in scheme else share

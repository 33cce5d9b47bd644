"""Weights for several feature spaces, from how they predict the training words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.brain.model.ridge import Choice
from wordkin.vectorspace.rows import unit_rows

_SWEEPS = 30
_TRUSTED = 0.7  # of the best skill


class Evidence(NamedTuple):
    """Cosines over the training words, each left out in turn. They add up over participants, for each fold."""

    skills: np.ndarray  # spaces x folds: between a space's predictions and the images
    overlaps: np.ndarray  # spaces x spaces x folds: between two spaces' predictions

    @classmethod
    def empty(cls, spaces: int, folds: int) -> "Evidence":
        return cls(np.zeros((spaces, folds)), np.zeros((spaces, spaces, folds)))

    @classmethod
    def of(cls, choices: Sequence[Choice]) -> "Evidence":
        """For one fold."""
        predictions = unit_rows(np.array([choice.left_out.ravel() for choice in choices] or np.zeros((0, 1))))
        overlaps = predictions @ predictions.T
        np.fill_diagonal(overlaps, 1)
        return cls(np.array([choice.skill for choice in choices])[:, None], overlaps[:, :, None])

    def add(self, other: "Evidence", folds: np.ndarray) -> None:
        self.skills[..., folds] += other.skills
        self.overlaps[..., folds] += other.overlaps

    def among(self, spaces: list[int]) -> "Evidence":
        return Evidence(self.skills[spaces], self.overlaps[np.ix_(spaces, spaces)])


def stacked_weights(evidence: Evidence) -> np.ndarray:
    """Spaces x folds, summing to 1: the non-negative least-squares mix of the predictions, with weak spaces shrunk.

    Least squares gives nothing to a space that only repeats a better one. A space far below the best skill is
    shrunk in proportion, since its weight may be luck. Where none has any skill, the least bad takes all.
    """
    skills = np.maximum(evidence.skills, 0)
    overlaps = np.maximum(evidence.overlaps, 0)
    weights = np.zeros_like(skills)
    for _ in range(_SWEEPS):  # coordinate descent, in every fold at once
        for space, row in enumerate(overlaps):
            unexplained = skills[space] - np.sum(row * weights, axis=0)
            weights[space] = np.maximum(weights[space] + unexplained / np.maximum(row[space], 1), 0)
    weights *= np.minimum(skills, _TRUSTED * skills.max(axis=0))
    weights = np.where(skills.any(axis=0), weights, evidence.skills == evidence.skills.max(axis=0))
    return weights / weights.sum(axis=0)

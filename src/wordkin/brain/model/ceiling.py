"""Noise ceilings: what repeated presentations say of how well any model could do."""

import numpy as np

from wordkin.brain.model.folds import word_pairs
from wordkin.brain.model.holdout import Member
from wordkin.runtime import ragged


def voxel_ceiling(member: Member) -> np.ndarray:
    """For each usable voxel, the correlation that its true responses would have with the mean images."""
    means, noise = _means_and_noise(member, member.person.data)
    total = means.var(axis=0, ddof=1)
    return np.sqrt(np.clip(1 - noise.mean(axis=0) / np.where(total > 0, total, np.nan), 0, 1))


def repeat_margins(member: Member) -> np.ndarray:
    """For each pair of words, how far their difference in one presentation agrees with that in the others.

    That is their squared distance less the noise's part in it, over the voxels that were chosen without them.
    """
    data = member.person.data
    level = data.mean(axis=2, keepdims=True, dtype=float)  # which the test's correlations ignore
    selection = member.images.selection
    means, noise = _means_and_noise(member, (data[:, :, selection.voxels] if member.images.selects else data) - level)
    usual = slice(selection.usual if member.images.selects else None)
    first, second = word_pairs(len(means)).T
    means -= means.mean(axis=0)
    gram = means[:, usual] @ means[:, usual].T
    own = gram.diagonal() - noise[:, usual].sum(axis=1)
    folds = ragged.owners_of(selection.starts)
    one = first[folds], selection.changed
    other = second[folds], selection.changed
    changes = np.where(selection.changed < selection.usual, -1, 1) * (
        (means[one] - means[other]) ** 2 - noise[one] - noise[other]
    )
    return own[first] + own[second] - 2 * gram[first, second] + np.bincount(folds, changes, len(first))


def _means_and_noise(member: Member, data: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Words x voxels: the mean images, and the variance of their errors."""
    recorded = member.person.recorded[:, member.person.seen, None]
    trials = recorded.sum(axis=0)
    means = data.mean(axis=0, dtype=float)
    errors = data - means
    # What a presentation adds to all its words is no noise in any difference between them.
    errors -= recorded * errors.sum(axis=1, keepdims=True) / np.maximum(recorded.sum(axis=1, keepdims=True), 1)
    variances = np.einsum("pwv,pwv->wv", errors, errors) / np.maximum(trials - 1, 1) * len(means) / (len(means) - 1)
    repeated = trials[:, 0] > 1
    variances[~repeated] = variances[repeated].mean(axis=0)
    return means, variances / trials

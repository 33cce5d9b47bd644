"""The two ways to keep a pair of words out of training: by themselves, or with their whole categories.

Either serves a cohort: participants who saw the same words. Everything here counts those words alone.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np

from wordkin.brain.model.fold_kernels import voxel_terms
from wordkin.brain.model.folds import Designs, Fit, Images, centred_mean, decided, overlaps, word_pairs
from wordkin.brain.model.ridge import NEGLIGIBLE, Basis, Choice, choose_penalty
from wordkin.brain.model.stability import most_stable
from wordkin.brain.model.stacking import Evidence
from wordkin.brain.participant import Participant
from wordkin.vectorspace.rows import unit_rows


class Member(NamedTuple):
    """A participant, ready to be tested."""

    person: Participant
    chosen: int | None  # how many voxels; None for all
    images: Images


class HeldOut(NamedTuple):
    """One fold, for one participant."""

    training: np.ndarray
    voxels: np.ndarray | None  # among the usable ones; None for all
    penalties: list[float]  # by space, as is the next
    predictions: list[np.ndarray]  # the pair x usable voxels, less the mean of the training images


class TwoWordsOut:
    """Every pair is a fold, and none is refitted."""

    def __init__(self, designs: Sequence[Designs], members: Sequence[Member], threads: int | None) -> None:
        self._designs = designs
        self._members = members
        self._threads = threads

    def run(self, order: np.ndarray, stacked: int) -> tuple[np.ndarray, Evidence]:
        """Spaces x participants x pairs of margins, and the evidence on the first `stacked` spaces.

        The features of word `order[i]` stand for image i.
        """
        shape = len(self._designs), len(self._members), len(word_pairs(len(order)))
        margins = np.empty(shape)
        tunings = np.empty((stacked, *shape[1:], 4))
        for row, designs in enumerate(self._designs):
            for design in (each.relabelled(order) for each in designs):
                for column, member in enumerate(self._members):
                    fit = Fit(design, member.images, self._threads)
                    margins[row, column, fit.folds] = fit.margins()
                    if row < stacked:
                        tunings[row, column, fit.folds] = fit.tuning
        evidence = Evidence(tunings[..., 1].sum(axis=1), np.full((stacked, stacked, shape[2]), float(shape[1])))
        for first, second in combinations(range(stacked), 2):
            found = self._overlaps([self._designs[first], self._designs[second]], tunings[[first, second]], order)
            evidence.overlaps[first, second] = evidence.overlaps[second, first] = found
        return margins, evidence

    def _overlaps(self, spaces: list[Designs], tunings: np.ndarray, order: np.ndarray) -> np.ndarray:
        first, second = order[word_pairs(len(order))].T
        total = np.zeros(len(first))
        for indices, folds in _groups(np.array([designs.which[first, second] for designs in spaces])):
            offered = [each[index].relabelled(order).operators for each, index in zip(spaces, indices, strict=True)]
            for member, tuning in zip(self._members, tunings[:, :, folds].swapaxes(0, 1), strict=True):
                for chosen, alike in _groups(tuning[:, :, 0].astype(np.int64)):
                    operators = np.array([each[penalty] for each, penalty in zip(offered, chosen, strict=True)])
                    total[folds[alike]] += overlaps(operators, tuning[:, alike], member.images, folds[alike])
        return total

    def fold(self, member: Member, fold: int) -> HeldOut:
        words = len(member.images.values)
        pair = word_pairs(words)[fold]
        fits = [Fit(designs.of_fold(*pair), member.images) for designs in self._designs]
        centred = centred_mean(member.person.data)
        return HeldOut(
            np.delete(np.arange(words), pair),
            member.images.selection.of_fold(fold) if member.images.selects else None,
            [float(fit.penalties[0]) for fit in fits],
            [fit.predictions(centred) for fit in fits],
        )

    def voxel_sums(self, member: Member, space: int) -> np.ndarray:
        """For each usable voxel, the four `voxel_terms` summed over the pairs."""
        centred = centred_mean(member.person.data)
        fits = (Fit(design, member.images, self._threads) for design in self._designs[space])
        return reduce(np.add, (fit.voxel_sums(centred) for fit in fits))


def _groups(keys: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The distinct columns of two rows of whole numbers, each with its positions."""
    codes = keys[0] * (keys[1].max() + 1) + keys[1]
    order = np.argsort(codes, kind="stable")
    for positions in np.split(order, np.flatnonzero(np.diff(codes[order])) + 1):
        yield keys[:, positions[0]], positions


class _Split(NamedTuple):
    training: np.ndarray
    held: np.ndarray
    folds: np.ndarray  # rows of `word_pairs`
    pairs: np.ndarray  # their two words, as positions in `held`


class CategoriesOut:
    """Every one or two categories are held out by a refit, which serves all the pairs that they make."""

    def __init__(
        self, spaces: Sequence[np.ndarray], members: Sequence[Member], categories: np.ndarray, model: str
    ) -> None:
        self._spaces = spaces
        self._members = members
        self._model = model
        self._splits = list(_splits(categories))
        self._compared = {member.person.name: self._compared_images(member) for member in members}

    def _compared_images(self, member: Member) -> tuple[np.ndarray, list[np.ndarray | None]]:
        """The images, and each split's columns of them."""
        if member.chosen is None:
            return member.images.values, [None] * len(self._splits)
        data = member.person.data
        return centred_mean(data), [most_stable(data[:, split.training], member.chosen) for split in self._splits]

    def run(self, order: np.ndarray, stacked: int) -> tuple[np.ndarray, Evidence]:
        """As for `TwoWordsOut`."""
        margins = np.empty((len(self._spaces), len(self._members), len(word_pairs(len(order)))))
        evidence = Evidence.empty(stacked, margins.shape[2])
        for index, split in enumerate(self._splits):
            bases = [Basis.of(values[order[split.training]], self._model) for values in self._spaces]
            first, second = split.pairs.T
            for column, member in enumerate(self._members):
                images = self._images(member, index)
                choices = [choose_penalty(basis, images[split.training], self._model) for basis in bases]
                evidence.add(Evidence.of(choices[:stacked]), split.folds)
                for row, (values, basis, choice) in enumerate(zip(self._spaces, bases, choices, strict=True)):
                    weights = basis.word_weights(choice.penalty, values[order[split.held]])
                    match = _correlations(weights @ images[split.training], images[split.held])
                    right = match[first, first] + match[second, second]
                    margins[row, column, split.folds] = decided(right - match[first, second] - match[second, first])
        return margins, evidence

    def fold(self, member: Member, fold: int) -> HeldOut:
        index, split = next((index, split) for index, split in enumerate(self._splits) if fold in split.folds)
        centred = centred_mean(member.person.data)
        pair = split.pairs[split.folds == fold][0]
        fits = [self._predicted(member, space, index, centred) for space in range(len(self._spaces))]
        voxels = self._compared[member.person.name][1][index]
        return HeldOut(split.training, voxels, [each.penalty for each, _ in fits], [each[pair] for _, each in fits])

    def voxel_sums(self, member: Member, space: int) -> np.ndarray:
        centred = centred_mean(member.person.data)
        sums = np.zeros((4, centred.shape[1]))
        for index, split in enumerate(self._splits):
            predicted = self._predicted(member, space, index, centred)[1]
            observed = centred[split.held]
            for first, second in split.pairs:
                sums += voxel_terms(predicted[first] - predicted[second], observed[first] - observed[second])
        return sums

    def _images(self, member: Member, index: int) -> np.ndarray:
        """Words x the split's voxels, less the mean of its training images."""
        images, chosen = self._compared[member.person.name]
        images = images if chosen[index] is None else images[:, chosen[index]]
        return images - images[self._splits[index].training].mean(axis=0)

    def _predicted(self, member: Member, space: int, index: int, centred: np.ndarray) -> tuple[Choice, np.ndarray]:
        split = self._splits[index]
        values = self._spaces[space]
        basis = Basis.of(values[split.training], self._model)
        choice = choose_penalty(basis, self._images(member, index)[split.training], self._model)
        return choice, basis.word_weights(choice.penalty, values[split.held]) @ centred[split.training]


def _splits(categories: np.ndarray) -> Iterator[_Split]:
    pairs = word_pairs(len(categories))
    codes = np.unique(categories, return_inverse=True)[1]
    for both, folds in _groups(np.sort(codes[pairs]).T):
        held = np.flatnonzero(np.isin(codes, both))
        yield _Split(np.delete(np.arange(len(codes)), held), held, folds, np.searchsorted(held, pairs[folds]))


def _correlations(predicted: np.ndarray, observed: np.ndarray) -> np.ndarray:
    """Each prediction's with each image; 0 for a prediction that is only rounding error."""
    real = np.sum(predicted**2, axis=1, keepdims=True) > NEGLIGIBLE * np.mean(np.sum(observed**2, axis=1))
    rows, columns = (unit_rows(each - each.mean(axis=1, keepdims=True)) for each in (predicted, observed))
    return real * rows @ columns.T

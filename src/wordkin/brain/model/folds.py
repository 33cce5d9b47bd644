"""Leave-two-out: every pair of words is predicted by a model that was fitted, and tuned, on the other words alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from wordkin.brain.distances import known_mean
from wordkin.brain.model import fold_kernels, scaling
from wordkin.brain.model.fold_kernels import Equations, Products
from wordkin.brain.model.ridge import NEGLIGIBLE, PENALTY_BASE, Basis, penalty_steps, scale_exponent
from wordkin.brain.model.stability import Selection, select_in_folds
from wordkin.runtime import costs
from wordkin.runtime.jit import Kernel
from wordkin.runtime.parallel import in_chunks

TIE = 1e-8  # a smaller margin is the rounding error of two equal predictions
_STEPS_AT_ONCE = 10_000_000  # so that Ctrl-C gets a turn
_VOXELS_AT_ONCE = 2000
_CELLS_KEPT = 2_000_000  # designs x words x words; further designs are made anew whenever they are needed
_SKILLS = Kernel(fold_kernels.skills)
_MARGINS = Kernel(fold_kernels.margins)
_SHARED_RESIDUALS = Kernel(fold_kernels.shared_residuals)
_VOXEL_SUMS = Kernel(fold_kernels.voxel_sums)


@lru_cache(4)
def word_pairs(words: int) -> np.ndarray:
    """The folds, in order: (0, 1), (0, 2), ..."""
    return np.column_stack(np.triu_indices(words, 1))


def outcomes(margins: np.ndarray) -> np.ndarray:
    """1 for a correct pair, 0 for a wrong one and a half for a tie."""
    return 0.5 + 0.5 * np.sign(margins)


def accuracies(margins: np.ndarray) -> np.ndarray:
    """Over the last axis, without the pairs that a participant lacks, which are NaN."""
    return known_mean(outcomes(margins), axis=-1)


def decided(margins: np.ndarray) -> np.ndarray:
    return np.where(abs(margins) > TIE, margins, 0)


def word_totals(values: np.ndarray, words: int) -> np.ndarray:
    """From participants x folds, the sum of what is known over each word's folds."""
    first, second = word_pairs(words).T
    values = np.nan_to_num(values.astype(float))
    return np.array([np.bincount(first, row, words) + np.bincount(second, row, words) for row in values])


@dataclass(frozen=True)
class Images:
    """One participant as the folds see them: centred words x voxels, and which of those each fold compares."""

    values: np.ndarray
    selection: Selection
    selects: bool  # if not, the columns only stand in for the voxels

    @classmethod
    def of(cls, presentations: np.ndarray, count: int | None) -> "Images":
        """With each fold's `count` most stable voxels, or with all of them."""
        pairs = word_pairs(presentations.shape[1])
        if count is None:
            values = _compressed(centred_mean(presentations))
            return cls(values, Selection.of_all(values.shape[1], len(pairs)), False)
        selection = select_in_folds(presentations, count, pairs)
        return cls(centred_mean(presentations[:, :, selection.voxels]), selection, True)


def centred_mean(presentations: np.ndarray) -> np.ndarray:
    """Centring on all the words only simplifies the algebra: each fold then subtracts its own mean, which undoes it."""
    images = presentations.mean(axis=0, dtype=float)
    return np.subtract(images, images.mean(axis=0), order="C")


def _compressed(images: np.ndarray) -> np.ndarray:
    """As few columns as will give every mix of the images the same inner products and correlations as before."""
    from scipy.linalg import helmert

    words, voxels = images.shape
    if voxels <= words + 1:
        return images
    means = images.mean(axis=1, keepdims=True)
    triangle = np.asarray(np.linalg.qr((images - means).T, mode="r"))
    return triangle.T @ helmert(words + 1) + means * np.sqrt(voxels / (words + 1))


@dataclass(frozen=True)
class Design:
    """A feature space as some folds see it. It holds nothing of the images, so participants and shuffles share it."""

    model: str
    penalties: np.ndarray
    operators: np.ndarray  # one for each penalty
    lightest: np.ndarray  # words x words: the first of the penalties on offer without those two; -1 for other folds
    limit: np.ndarray  # as the penalty vanishes, its operator tends to limit[0] + penalty * limit[1]

    @classmethod
    def of(cls, basis: Basis, model: str, folds: np.ndarray) -> "Design":
        """For the pairs marked in `folds`, which is words x words."""
        words = len(folds)
        steps = penalty_steps(model)
        gram = basis.left * basis.singular**2 @ basis.left.T
        own = np.add.outer(gram.diagonal(), gram.diagonal())
        variance = (gram.trace() - own - (own + 2 * gram) / (words - 2)) / (words - 2)
        # A fold with no variance of its own predicts the mean under any penalty.
        exponent = scale_exponent(np.where(variance > NEGLIGIBLE * gram.trace(), variance, gram.trace()))
        least = exponent[folds].min()
        most = exponent[folds].max()
        penalties = PENALTY_BASE ** np.arange(least + steps[0], most + steps[-1] + 1)
        operators = np.stack([basis.residual_operator(penalty) for penalty in penalties])
        limit = np.stack([basis.residual_operator(0), basis.left / basis.singular**2 @ basis.left.T])
        return cls(model, penalties, operators, np.where(folds, exponent - least, -1), limit)

    def relabelled(self, order: np.ndarray) -> "Design":
        """With the features of word `order[i]` standing for image i."""
        by_word = "operators", "lightest", "limit"
        return replace(self, **{name: getattr(self, name).take(order, -1).take(order, -2) for name in by_word})


class Designs:
    """A feature space's designs: one for each way in which folds scale its columns. Most spaces have one."""

    def __init__(self, features: np.ndarray, model: str) -> None:
        self._features = features
        self.model = model
        words = len(features)
        unscaled: tuple[np.ndarray, np.ndarray] = np.zeros(1), np.zeros((words, words), np.int64)
        self._exponents, self.which = scaling.factors_in_folds(features) if model == "ridge" else unscaled
        np.fill_diagonal(self.which, -1)
        self._kept = [self._made(index) for index in range(len(self._exponents))[: 1 + _CELLS_KEPT // words**2]]

    def __iter__(self) -> Iterator[Design]:
        return map(self.__getitem__, range(len(self._exponents)))

    def __getitem__(self, index: int) -> Design:
        return self._kept[index] if index < len(self._kept) else self._made(index)

    def of_fold(self, first: int, second: int) -> Design:
        """A design for that fold alone."""
        only = np.zeros(self.which.shape, bool)
        only[first, second] = only[second, first] = True
        return Design.of(self._basis(self.which[first, second]), self.model, only)

    def _made(self, index: int) -> Design:
        return Design.of(self._basis(index), self.model, self.which == index)

    def _basis(self, index: int) -> Basis:
        return Basis(self._features, scaling.BASE ** self._exponents[index])


class Fit:
    """One participant's model for each of a design's `folds`, which are rows of `word_pairs`."""

    def __init__(self, design: Design, images: Images, threads: int | None = 1) -> None:
        pairs = word_pairs(len(images.values))
        lightest = design.lightest[pairs[:, 0], pairs[:, 1]]
        self.folds = np.flatnonzero(lightest >= 0)
        if len(self.folds) < len(pairs):
            pairs = pairs[self.folds]
            lightest = lightest[self.folds]
            images = replace(images, selection=images.selection.among(self.folds))
        self._images = images
        self._threads = threads
        self.tuning = _tuning(design, images, pairs, lightest, threads)
        self.skills = self.tuning[:, 1]
        if design.model == "ridge":
            chosen = self.tuning[:, 0].astype(np.int64)
            self.penalties = design.penalties[chosen]
            self._operators = design.operators
            self._equations = Equations(
                pairs, np.column_stack([chosen, chosen]), np.tile(np.eye(2), (len(pairs), 1, 1))
            )
        else:
            self.penalties = np.zeros(len(pairs))
            self._operators = design.limit
            self._equations = _least_norm_equations(design.limit[0], pairs)

    def margins(self) -> np.ndarray:
        values = self._images.values
        out = np.empty(len(self.skills))
        arrays = (self._operators, self._operators @ values, values)
        voxels = values.shape[1]

        def work(part: slice) -> None:
            folds = self._equations_of(part), self._images.selection.of_folds(part)
            _MARGINS(costs.MARGIN_CELL * len(out) * voxels, *arrays, *folds, np.empty((4, voxels)), out[part])

        in_chunks(work, len(out), 1 + _STEPS_AT_ONCE // voxels, self._threads, " folds")
        return decided(out)

    def predictions(self, centred: np.ndarray) -> np.ndarray:
        """The two predictions of the first fold for any voxels, less the mean of its training images."""
        out = np.empty((4, len(centred)))
        images = np.eye(len(centred))
        fold_kernels.predict_pair(self._operators, self._operators, images, self._equations, 0, out)
        return out[:2] @ centred

    def voxel_sums(self, centred: np.ndarray) -> np.ndarray:
        """For any voxels, the four `voxel_terms` summed over the folds."""
        folds = len(self.skills)
        step = _STEPS_AT_ONCE // _VOXELS_AT_ONCE
        seconds = costs.AGREEMENT_CELL * folds * centred.shape[1]
        blocks = []
        for start in range(0, centred.shape[1], _VOXELS_AT_ONCE):
            values = np.ascontiguousarray(centred[:, start : start + _VOXELS_AT_ONCE])
            arrays = self._operators, self._operators @ values, values
            scratch, sums = np.zeros((2, 4, values.shape[1]))
            for first in range(0, folds, step):
                _VOXEL_SUMS(seconds, *arrays, self._equations_of(slice(first, first + step)), scratch, sums)
            blocks.append(sums)
        return np.hstack(blocks)

    def _equations_of(self, part: slice) -> Equations:
        return Equations(*(field[part] for field in self._equations))


def _tuning(design: Design, images: Images, pairs: np.ndarray, lightest: np.ndarray, threads: int | None) -> np.ndarray:
    """Folds x what `fold_kernels.skills` finds."""
    values = images.values
    operators = design.operators
    usual = images.values[:, : images.selection.usual]
    gram = usual @ usual.T
    crossed = operators @ gram
    squares = crossed @ operators
    changing = values.T if len(images.selection.changed) else values.T[:0]
    products = Products(
        operators,
        squares,
        crossed,
        np.ascontiguousarray(crossed.swapaxes(1, 2)),
        np.array([each.diagonal(axis1=1, axis2=2) for each in (operators, squares, crossed)], order="C"),
        gram,
        changing @ operators,
        np.ascontiguousarray(np.column_stack([changing, np.sum(changing**2, axis=1)])),
    )
    words = len(values)
    out = np.empty((len(pairs), 4))
    penalties = len(penalty_steps(design.model))
    steps = penalties * words * (1 + len(images.selection.changed) // len(pairs))

    def work(part: slice) -> None:
        folds = images.selection.of_folds(part), pairs[part], lightest[part]
        _SKILLS(costs.SKILL_STEP * steps * len(pairs), products, *folds, penalties, np.empty((5, words)), out[part])

    in_chunks(work, len(pairs), 1 + _STEPS_AT_ONCE // steps, threads, " folds")
    return out


def overlaps(operators: np.ndarray, tunings: np.ndarray, images: Images, folds: np.ndarray) -> np.ndarray:
    """The cosine between two spaces' left-out predictions of the training words, in folds that share two operators."""
    selection = images.selection.among(folds)
    usual = images.values[:, : selection.usual]
    crossed = operators[0] @ (usual @ usual.T) @ operators[1]
    by_voxel = (images.values.T if len(selection.changed) else images.values.T[:0]) @ operators
    words = len(usual)
    arrays = operators, operators.diagonal(axis1=1, axis2=2).copy(), crossed, by_voxel
    shared = np.empty(len(folds))
    seconds = costs.SKILL_STEP * words * (len(folds) + len(selection.changed))
    _SHARED_RESIDUALS(seconds, *arrays, selection, word_pairs(words)[folds], np.empty((2, 3, words)), shared)
    _, skills, predicted, observed = np.moveaxis(tunings, -1, 0)
    lengths = np.sqrt(np.where(skills != 0, predicted, 0))  # only an empty prediction has no skill at all
    # A prediction is the image less the residual.
    product = shared - observed[0] + np.sum(skills * lengths * np.sqrt(abs(observed)), axis=0)
    return product / np.where(lengths.all(axis=0), lengths.prod(axis=0), np.inf)


def _least_norm_equations(unexplained: np.ndarray, pairs: np.ndarray) -> Equations:
    """A mix of the pair that the features fit exactly gets nothing from the first operator, so it takes the second."""
    first, second = pairs.T
    ii = unexplained[first, first]
    ij = unexplained[first, second]
    jj = unexplained[second, second]
    angle = np.arctan2(2 * ij, ii - jj) / 2
    radius = np.hypot((ii - jj) / 2, ij)
    eigenvalues = (ii + jj)[:, None] / 2 + np.column_stack([radius, -radius])
    eigenvectors = np.column_stack([np.cos(angle), np.sin(angle), -np.sin(angle), np.cos(angle)]).reshape(-1, 2, 2)
    return Equations(pairs, (eigenvalues < NEGLIGIBLE).astype(np.int64), eigenvectors)

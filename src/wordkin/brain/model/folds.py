"""Leave-two-out: every pair of words is predicted by a model that was fitted, and tuned, on the other words alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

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
_VOXEL_AGREEMENT = Kernel(fold_kernels.voxel_agreement)


@lru_cache(4)
def word_pairs(words: int) -> np.ndarray:
    """The folds, in order: (0, 1), (0, 2), ..."""
    return np.column_stack(np.triu_indices(words, 1))


def outcomes(margins: np.ndarray) -> np.ndarray:
    """1 for a correct pair, 0 for a wrong one and a half for a tie."""
    return 0.5 + 0.5 * np.sign(margins)


def word_totals(values: np.ndarray, words: int) -> np.ndarray:
    """From participants x folds, the sum over each word's folds."""
    first, second = word_pairs(words).T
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
        self._exponents, self._which = scaling.factors_in_folds(features) if model == "ridge" else unscaled
        np.fill_diagonal(self._which, -1)
        self._kept = [self._made(index) for index in range(len(self._exponents))[: 1 + _CELLS_KEPT // words**2]]

    def __iter__(self) -> Iterator[Design]:
        yield from self._kept
        yield from map(self._made, range(len(self._kept), len(self._exponents)))

    def of_fold(self, first: int, second: int) -> Design:
        """A design for that fold alone."""
        only = np.zeros(self._which.shape, bool)
        only[first, second] = only[second, first] = True
        return Design.of(self._basis(self._which[first, second]), self.model, only)

    def _made(self, index: int) -> Design:
        return Design.of(self._basis(index), self.model, self._which == index)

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
        skills = _skills(design, images, pairs, lightest, threads)
        self.skills = skills.max(axis=1)
        if design.model == "ridge":
            chosen = lightest + skills.argmax(axis=1)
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
        return np.where(abs(out) > TIE, out, 0)

    def predictions(self, centred: np.ndarray) -> np.ndarray:
        """The two predictions of the first fold for any voxels, less the mean of its training images."""
        out = np.empty((4, len(centred)))
        images = np.eye(len(centred))
        fold_kernels.predict_pair(self._operators, self._operators, images, self._equations, 0, out)
        return out[:2] @ centred

    def voxel_agreement(self, centred: np.ndarray) -> np.ndarray:
        """For any voxels, how many of the folds put the two held-out responses in the right order."""
        out = np.zeros(centred.shape[1])
        folds = len(self.skills)
        step = _STEPS_AT_ONCE // _VOXELS_AT_ONCE
        for start in range(0, len(out), _VOXELS_AT_ONCE):
            values = np.ascontiguousarray(centred[:, start : start + _VOXELS_AT_ONCE])
            residuals = self._operators @ values
            scratch = np.empty((4, values.shape[1]))
            for first in range(0, folds, step):
                arguments = self._operators, residuals, values, self._equations_of(slice(first, first + step)), scratch
                _VOXEL_AGREEMENT(
                    costs.AGREEMENT_CELL * folds * len(out), *arguments, out[start : start + _VOXELS_AT_ONCE]
                )
        return out

    def _equations_of(self, part: slice) -> Equations:
        return Equations(*(field[part] for field in self._equations))


def _skills(design: Design, images: Images, pairs: np.ndarray, lightest: np.ndarray, threads: int | None) -> np.ndarray:
    """Folds x the penalties on offer."""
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
    out = np.empty((len(pairs), len(penalty_steps(design.model))))
    steps = out.shape[1] * words * (1 + len(images.selection.changed) // len(pairs))

    def work(part: slice) -> None:
        folds = images.selection.of_folds(part), pairs[part], lightest[part]
        _SKILLS(costs.SKILL_STEP * steps * len(pairs), products, *folds, np.empty((5, words)), out[part])

    in_chunks(work, len(pairs), 1 + _STEPS_AT_ONCE // steps, threads, " folds")
    return out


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

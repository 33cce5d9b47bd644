"""The linear map from features to voxels: least squares, or ridge with its penalty chosen on the training words.

Each penalty on offer predicts every training word from the others. Its *skill* is the cosine between those
predictions and the images, both less the others' mean. Like the final test, that ignores the predictions' size.
"""

from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from wordkin.brain.model.scaling import column_factors
from wordkin.errors import WordkinError

ModelName = Literal["ridge", "ols"]
MODELS = get_args(ModelName)
# Penalties are powers of one number, so that folds whose features differ a little in scale still share them.
PENALTY_BASE = 4.0
# A sum of squares below this share of its neighbours' is rounding error.
NEGLIGIBLE = 1e-12


def penalty_steps(model: str) -> np.ndarray:
    """The exponents on offer, counted from the features' scale. Least squares borrows the lightest ridge's skill."""
    if model not in MODELS:
        raise WordkinError(f"unknown model {model!r}: choose ridge or ols")
    return np.arange(-4, 4 if model == "ridge" else -3)


def scale_exponent(variance: np.ndarray) -> np.ndarray:
    """The exponent nearest to the features' total variance."""
    return np.rint(np.log(np.where(variance > 0, variance, 1)) / np.log(PENALTY_BASE)).astype(np.int64)


class Basis:
    """The singular value decomposition of centred, scaled features (words x features), without empty directions."""

    def __init__(self, features: np.ndarray, factors: np.ndarray | float) -> None:
        self.mean = features.mean(axis=0)
        left, singular, right = np.linalg.svd((features - self.mean) * factors, full_matrices=False)
        # Centring leaves errors in proportion to the features as they were before it.
        kept = singular > np.finfo(float).eps * max(features.shape) * np.linalg.norm(features * factors)
        self.left = left[:, kept]
        self.singular = singular[kept]
        self.right = right[kept] * factors

    @classmethod
    def of(cls, features: np.ndarray, model: str) -> "Basis":
        """Of the training words. Least squares has no penalty, and takes the columns as they are."""
        return cls(features, column_factors(features) if model == "ridge" else 1.0)

    def residual_operator(self, penalty: float) -> np.ndarray:
        """The matrix that turns the images into the residuals of a fit to all the words."""
        count = len(self.left)
        squares = self.singular**2
        return np.eye(count) - 1 / count - self.left * (squares / (squares + penalty)) @ self.left.T

    def coefficients(self, penalty: float, images: np.ndarray) -> np.ndarray:
        """Features x voxels."""
        return self.right.T @ ((self.left * (self.singular / (self.singular**2 + penalty))).T @ images)

    def word_weights(self, penalty: float, features: np.ndarray) -> np.ndarray:
        """For each row of `features`, how much of each centred training image goes into its prediction."""
        return (features - self.mean) @ self.right.T * (self.singular / (self.singular**2 + penalty)) @ self.left.T

    def left_out_residuals(self, penalty: float, centred: np.ndarray) -> np.ndarray:
        """Each word's residual under a fit to the others."""
        shares = self.singular**2 / (self.singular**2 + penalty)
        residuals = centred - self.left * shares @ (self.left.T @ centred)
        return residuals / (1 - 1 / len(centred) - self.left**2 @ shares)[:, None]


@dataclass(frozen=True)
class Choice:
    penalty: float  # 0 for least squares
    skill: float
    gain: float  # restores the size that the penalty takes from predictions
    left_out: np.ndarray  # each training word as the others predict it, less their mean


def choose_penalty(basis: Basis, images: np.ndarray, model: str) -> Choice:
    centred = images - images.mean(axis=0)
    observed = centred * len(images) / (len(images) - 1)
    exponent = scale_exponent(np.sum(basis.singular**2) / len(images))

    def tried(penalty: float) -> Choice:
        predicted = observed - basis.left_out_residuals(penalty, centred)
        product = np.vdot(predicted, observed)
        squares = np.vdot(predicted, predicted)
        skill = cosine(product, squares, np.vdot(observed, observed))
        return Choice(float(penalty), float(skill), float(product / squares) if skill > 0 else 1.0, predicted)

    best = max(map(tried, PENALTY_BASE ** (exponent + penalty_steps(model))), key=lambda choice: choice.skill)
    return best if model == "ridge" else replace(best, penalty=0.0, gain=1.0)


def cosine(product: float, predicted: float, observed: float) -> float:
    """From an inner product and two sums of squares; 0 where the prediction is empty."""
    if observed <= 0 or predicted <= NEGLIGIBLE * observed:
        return 0.0
    return product / (np.sqrt(predicted) * np.sqrt(observed))

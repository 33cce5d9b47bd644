"""The encoding model as a scikit-learn estimator. Users' pickles name this module."""

from __future__ import annotations

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from wordkin.brain.model.ridge import Basis, ModelName, choose_penalty


class Encoder(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """A linear map, with an intercept, from words x features to words x voxels.

    Args:
        model: `ridge`, whose penalty is chosen by leaving out each training word, or `ols`, the least-squares fit of
            least norm.

    Attributes:
        coef_: Voxels x features. Ridge's include `gain_`.
        intercept_: By voxel.
        penalty_: The one chosen; 0 for least squares.
        skill_: The cosine between the left-out words' predictions and their images.
        gain_: The factor that best sizes those predictions.
    """

    def __init__(self, model: ModelName = "ridge") -> None:
        self.model = model

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Choose the penalty, and fit the map.

        Args:
            X: Words x features.
            y: Words x voxels.
        """
        features, images = validate_data(
            self, X, y, dtype=np.float64, multi_output=True, y_numeric=True, ensure_min_samples=2
        )
        basis = Basis.of(features, self.model)
        images = np.asarray(images, float)
        choice = choose_penalty(basis, images.reshape(len(images), -1), self.model)
        self.penalty_ = choice.penalty
        self.skill_ = choice.skill
        self.gain_ = choice.gain
        self.coef_ = choice.gain * basis.coefficients(choice.penalty, images).T
        self.intercept_ = images.mean(axis=0) - self.coef_ @ basis.mean
        return self

    def predict(self, X: ArrayLike) -> NDArray[np.float64]:
        """The images, words x voxels.

        Args:
            X: Words x features.
        """
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False) @ self.coef_.T + self.intercept_

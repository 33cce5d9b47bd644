"""The encoding model as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from wordkin.brain.model.ridge import Basis, choose_penalty


class Encoder(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """A linear map, with an intercept, from words x features to words x voxels.

    `model` is `ridge`, whose penalty is chosen by leaving out each training word, or `ols`, the least-squares fit of
    least norm. After `fit`: `coef_`, `intercept_`, `penalty_`, and `skill_`, the cosine between the left-out words'
    predictions and their images. Ridge's coefficients include `gain_`, the factor that best sizes those predictions.
    """

    def __init__(self, model: str = "ridge") -> None:
        self.model = model

    def fit(self, X: Any, y: Any) -> Self:
        features, images = validate_data(
            self, X, y, dtype=np.float64, multi_output=True, y_numeric=True, ensure_min_samples=2
        )
        basis, images = Basis.of(features, self.model), np.asarray(images, float)
        choice = choose_penalty(basis, images.reshape(len(images), -1), self.model)
        self.penalty_, self.skill_, self.gain_ = choice.penalty, choice.skill, choice.gain
        self.coef_ = choice.gain * basis.coefficients(choice.penalty, images).T
        self.intercept_ = images.mean(axis=0) - self.coef_ @ basis.mean
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False) @ self.coef_.T + self.intercept_

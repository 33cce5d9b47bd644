"""The baseline that text similarity has to beat."""

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer


def tfidf_cosine(left: list[str], right: list[str]) -> np.ndarray:
    """With scikit-learn's defaults, fitted on the very sentences that it scores."""
    vectors = TfidfVectorizer().fit_transform(left + right)
    return np.asarray(vectors[: len(left)].multiply(vectors[len(left) :]).sum(axis=1)).ravel()

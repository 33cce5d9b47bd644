import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from wordkin.errors import UnknownTerm, UnknownTermWarning, WordkinError
from wordkin.scoring import load
from wordkin.scoring.options import Options
from wordkin.sklearn import AnchorSimilarity

ANCHORS = ["cat.n.01", "wolf.n.01"]


@pytest.mark.parametrize("shape", [list, np.array, pd.Series, pd.DataFrame])
def test_scores_with_the_anchors(shape):
    found = AnchorSimilarity(ANCHORS, "path").fit_transform(shape(["dog.n.01", "cat.n.01"]))
    np.testing.assert_allclose(found, [[1 / 5, 1 / 3], [1, 1 / 5]], rtol=1e-6)


def test_every_scoring_option_is_a_parameter():
    assert set(Options.__annotations__) <= set(AnchorSimilarity().get_params())


def test_the_default_anchors_are_the_known_words_of_fit():
    fitted = AnchorSimilarity(measure="path").fit(["dog", "xqzv", None, "cat", "dog"])
    assert fitted.get_feature_names_out().tolist() == ["dog", "cat"]


@pytest.mark.parametrize(("fill", "expected"), [({"fill": None}, np.nan), ({}, 0)])
def test_unknown_words(fill, expected):
    with pytest.warns(UnknownTermWarning):
        found = AnchorSimilarity(ANCHORS, "path", **fill).fit_transform(["xqzv"])
    np.testing.assert_array_equal(found, [[expected, expected]])


def test_mistakes():
    with pytest.raises(UnknownTerm):
        AnchorSimilarity(["xqzv"]).fit([])
    with pytest.raises(NotFittedError):
        AnchorSimilarity(ANCHORS).transform(["dog"])
    with pytest.raises(WordkinError, match="one column"):
        AnchorSimilarity(ANCHORS).fit_transform([["dog", "cat"]])


def test_in_a_grid_search():
    words = ["dog", "horse", "cow", "eagle", "hammer", "chisel", "wrench", "pliers"]
    features = AnchorSimilarity(["animal", "tool"], pos="n", senses="first")
    model = make_pipeline(features, LogisticRegression(C=100))
    search = GridSearchCV(model, {"anchorsimilarity__measure": ["wup", "lin"]}, cv=2).fit(words, [0] * 4 + [1] * 4)
    assert search.predict(["giraffe", "screwdriver"]).tolist() == [0, 1]


def test_named_columns_after_cloning_and_pickling():
    columns = make_column_transformer((AnchorSimilarity(ANCHORS, "path", lexicon=load()), "word"))
    frame = pd.DataFrame({"word": ["cat.n.01"]}, index=[7])
    fitted = pickle.loads(pickle.dumps(clone(columns).set_output(transform="pandas").fit(frame)))
    assert fitted.transform(frame).loc[7, "anchorsimilarity__cat.n.01"] == 1

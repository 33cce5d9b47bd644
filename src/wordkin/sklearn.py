"""scikit-learn transformers from words to their scores with anchors or their vectors.

Users' pickles name this module.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordkin.errors import UnknownTerm, WordkinError, require
from wordkin.network.lookup.finder import label
from wordkin.runtime.files import PathLike
from wordkin.scoring import Lexicon, load
from wordkin.scoring.options import lists_options
from wordkin.types import Batch, ConventionName, InformationSource, MeasureName, SenseRule, Term

require("sklearn", "sklearn")

from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402
from sklearn.utils.validation import check_is_fitted  # noqa: E402


class _OfTerms(TransformerMixin, BaseEstimator):
    lexicon: Lexicon | PathLike | None

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        tags.transformer_tags.preserves_dtype = []
        return tags

    def _lexicon(self) -> Lexicon:
        if isinstance(self.lexicon, Lexicon):
            return self.lexicon
        return load() if self.lexicon is None else load(self.lexicon)


class MeaningVectors(_OfTerms):
    """Describes each word, sense, phrase or sentence by its row of `wordkin.vectors`.

    Args:
        lexicon: A `Lexicon`, which may have an embedding, or the path of one; by default WordNet 3.0.
        fill: The value of each number for a text without a known word. None gives NaN, which few estimators take.
        pos: Limits plain words to some of `n`, `v`, `a` and `r`.
        lang: The language of plain words, such as `spa`.

    Attributes:
        width_: After `fit`, the number of columns.
    """

    def __init__(
        self,
        lexicon: Lexicon | PathLike | None = None,
        *,
        fill: float | None = 0.0,
        pos: str | None = None,
        lang: str | None = None,
    ) -> None:
        self.lexicon = lexicon
        self.fill = fill
        self.pos = pos
        self.lang = lang

    def fit(self, X: Batch | ArrayLike, y: object = None) -> Self:
        """Check the parameters. Nothing is learnt.

        Args:
            X: Terms or texts, of shape (n,) or (n, 1).
            y: Ignored.
        """
        self.width_ = self._vectors(_terms(X)[:0]).shape[1]
        return self

    def transform(self, X: Batch | ArrayLike) -> NDArray[np.float32]:
        """The vectors, a row for each.

        Args:
            X: Terms or texts, of shape (n,) or (n, 1).
        """
        check_is_fitted(self)
        vectors = self._vectors(_terms(X))
        return vectors if self.fill is None else np.nan_to_num(vectors, copy=False, nan=self.fill)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """`meaning1`, `meaning2` and so on.

        Args:
            input_features: Ignored.
        """
        check_is_fitted(self)
        return np.array([f"meaning{column + 1}" for column in range(self.width_)], dtype=object)

    def _vectors(self, terms: list[Any]) -> NDArray[np.float32]:
        return self._lexicon().vectors(terms, texts=True, pos=self.pos, lang=self.lang)


@lists_options
class AnchorSimilarity(_OfTerms):
    """Describes each word by its score with every anchor. Its other parameters are the scoring `Options`.

    Args:
        anchors: Words or senses; by default the distinct known terms given to `fit`.
        measure: By default `similar`, or `lin` on a lexicon without definitions.
        fill: The value for unknown words and undefined scores. None gives NaN, which few estimators take.
        lexicon: A `Lexicon` or the path of one; by default WordNet 3.0.

    Attributes:
        anchors_: After `fit`, the anchors in the order of the columns.
    """

    def __init__(
        self,
        anchors: Sequence[Term] | None = None,
        measure: MeasureName | None = None,
        *,
        fill: float | None = 0.0,
        lexicon: Lexicon | PathLike | None = None,
        pos: str | None = None,
        senses: SenseRule | None = None,
        exact: bool | None = None,
        ic: InformationSource | PathLike | None = None,
        convention: ConventionName | None = None,
        stopwords: PathLike | Iterable[str] | None = None,
        depth_factor: float | None = None,
        max_depth: int | None = None,
        threads: int | None = None,
        lang: str | tuple[str, str] | None = None,
    ) -> None:
        self.anchors = anchors
        self.measure = measure
        self.fill = fill
        self.lexicon = lexicon
        self.pos = pos
        self.senses = senses
        self.exact = exact
        self.ic = ic
        self.convention = convention
        self.stopwords = stopwords
        self.depth_factor = depth_factor
        self.max_depth = max_depth
        self.threads = threads
        self.lang = lang

    def fit(self, X: Batch | ArrayLike, y: object = None) -> Self:
        """Settle the anchors. One that the lexicon lacks is an error.

        Args:
            X: Terms, of shape (n,) or (n, 1).
            y: Ignored.
        """
        lexicon = self._lexicon()
        options = self._options()
        if isinstance(self.lang, tuple | list):
            options["lang"] = self.lang[1]
        if self.anchors is None:
            self.anchors_ = [term for term in dict.fromkeys(_terms(X)) if _is_known(lexicon, term, options)]
        else:
            self.anchors_ = _terms(self.anchors)
            for anchor in self.anchors_:
                lexicon.senses(anchor, **options)
        if not self.anchors_:
            raise WordkinError("there are no anchors: give some, or fit on words that the lexicon has")
        return self

    def transform(self, X: Batch | ArrayLike) -> NDArray[np.float32]:
        """The scores, terms x anchors.

        Args:
            X: Terms, of shape (n,) or (n, 1).
        """
        check_is_fitted(self)
        return self._lexicon().matrix(_terms(X), self.anchors_, self.measure, fill=self.fill, **self._options())

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """The anchors as text.

        Args:
            input_features: Ignored.
        """
        check_is_fitted(self)
        return np.array([label(anchor) for anchor in self.anchors_], dtype=object)

    def _options(self) -> dict[str, Any]:
        own = ("anchors", "measure", "fill", "lexicon")
        return {name: value for name, value in self.get_params(deep=False).items() if name not in own}


def _terms(X: Any) -> list[Any]:
    terms = np.asarray(X, dtype=object)
    if terms.ndim == 0 or terms.shape[1:] not in ((), (1,)):
        raise WordkinError(f"expected a list or one column of terms, not an input of shape {terms.shape}")
    return terms.ravel().tolist()


def _is_known(lexicon: Lexicon, term: Any, options: dict[str, Any]) -> bool:
    try:
        return bool(lexicon.senses(term, **options))
    except UnknownTerm:
        return False

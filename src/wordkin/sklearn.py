"""A scikit-learn transformer from words to their similarities to anchor words."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from wordkin.errors import UnknownTerm, WordkinError, require
from wordkin.network.lookup.finder import label
from wordkin.runtime.files import PathLike
from wordkin.scoring import Lexicon, load

require("sklearn", "sklearn")

from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402
from sklearn.utils.validation import check_is_fitted  # noqa: E402


class AnchorSimilarity(TransformerMixin, BaseEstimator):
    """Describe each word by its score with every anchor: (n,) or (n, 1) terms in, (n, anchors) float32 out.

    `anchors` are terms, by default the distinct known terms given to `fit`. `lexicon` is a `Lexicon` or a path, by
    default the built-in WordNet. Unknown words and undefined scores give NaN, or `fill`. The other parameters are the
    usual scoring options.
    """

    def __init__(
        self,
        anchors: Sequence[Any] | None = None,
        measure: str | None = None,
        *,
        fill: float | None = None,
        lexicon: Lexicon | PathLike | None = None,
        pos: str | None = None,
        senses: str | None = None,
        exact: bool | None = None,
        ic: PathLike | None = None,
        convention: str | None = None,
        stopwords: Any = None,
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

    def fit(self, X: Any, y: Any = None) -> Self:
        """Settle the anchors, in `anchors_`. An anchor that the lexicon lacks is an error."""
        lexicon, options = self._lexicon(), self._options()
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

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self._lexicon().matrix(_terms(X), self.anchors_, self.measure, fill=self.fill, **self._options())

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array([label(anchor) for anchor in self.anchors_], dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        tags.transformer_tags.preserves_dtype = []
        return tags

    def _lexicon(self) -> Lexicon:
        if isinstance(self.lexicon, Lexicon):
            return self.lexicon
        return load() if self.lexicon is None else load(self.lexicon)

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
        return term in lexicon and bool(lexicon.senses(term, **options))  # spares the search for near spellings
    except UnknownTerm:
        return False

"""The methods of a `Lexicon` that take phrases and running text. Their modules load on first use."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from wordkin.batches.plan import Plan
from wordkin.scoring.options import Options, lists_options
from wordkin.sentences.explanation import TextExplanation
from wordkin.types import Batch, MeasureName


class TextMethods(ABC):
    __slots__ = ()

    @overload
    def text_similarity(  # type: ignore[overload-overlap]
        self, a: str, b: str, measure: MeasureName | None = ..., **options: Unpack[Options]
    ) -> float: ...
    @overload
    def text_similarity(
        self, a: Batch, b: Batch, measure: MeasureName | None = ..., **options: Unpack[Options]
    ) -> NDArray[np.float64]: ...
    @lists_options
    def text_similarity(
        self, a: str | Batch, b: str | Batch, measure: MeasureName | None = None, **options: Unpack[Options]
    ) -> float | NDArray[np.float64]:
        """How alike two phrases or sentences are. Each word takes its best match, and rare words count most.

        Args:
            a, b: Two texts, or two batches of texts of one length.
            measure: Scores the words; by default `similar`, or `lin` on a lexicon without definitions.

        Returns:
            A score from 0 to 1, or one for each pair. An empty text gives NaN.

        >>> wordkin.text_similarity("two geese", "2 goose")
        1.0
        """
        from wordkin.sentences.alignment import text_similarity

        return text_similarity(self._plan(measure, options), a, b)

    @lists_options
    def explain_text(
        self, a: str, b: str, measure: MeasureName | None = None, **options: Unpack[Options]
    ) -> TextExplanation:
        """Why two texts score as they do.

        Args:
            a, b: Phrases or sentences.
            measure: Scores the words; by default `similar`, or `lin` on a lexicon without definitions.

        Returns:
            The score, with each word's weight and its best match in the other text. Print it, or read its fields.

        >>> wordkin.explain_text("hot dogs", "a frankfurter").left[0].match
        'frankfurter'
        """
        from wordkin.sentences.alignment import explain_text

        return explain_text(self._plan(measure, options), a, b)

    @abstractmethod
    def _plan(self, measure: str | None, keywords: Mapping[str, Any]) -> Plan: ...

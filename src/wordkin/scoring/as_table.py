"""Lays out the results of `match` and `disambiguate` as a table's columns, for the commands and for Dask."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from wordkin.scoring.choice import Choice


def at_rank(found: Sequence[Sequence[tuple[Any, float]]], rank: int) -> tuple[list[Any], np.ndarray]:
    """Each item's label and score at this rank, or None and NaN if it has too few."""
    matches = [each[rank] if rank < len(each) else (None, np.nan) for each in found]
    return [label for label, _ in matches], np.array([score for _, score in matches])


def choice_rows(found: Sequence[Sequence[Choice]]) -> tuple[list[int], list[Choice | None]]:
    """Each row's text, by its place, and its choice. A text without choices keeps one row, with None."""
    kept: list[Sequence[Choice | None]] = [choices or [None] for choices in found]
    return [text for text, choices in enumerate(kept) for _ in choices], list(chain.from_iterable(kept))

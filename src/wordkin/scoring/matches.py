"""Runs `match`, and explains one of its scores."""

from collections.abc import Iterator
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from wordkin.batches.blocks import best_cells
from wordkin.batches.plan import Plan
from wordkin.errors import WordkinError, warn_of_unknown, whole_number
from wordkin.network.arrays import identify
from wordkin.network.lookup.finder import spell
from wordkin.runtime import ragged
from wordkin.runtime.parallel import in_chunks
from wordkin.runtime.progress import progress
from wordkin.scoring.chooser import usage_of
from wordkin.scoring.match_explanation import MatchExplanation
from wordkin.sentences.matching.matcher import SAME, Matcher
from wordkin.sentences.matching.phrases import Bag, Phrases

_ITEMS_AT_ONCE = 20_000
_EXPLAINED_AT_ONCE = 1000
_CELLS_AT_ONCE = 1 << 21
_LEAST_SCORE = 1e-3
_SENSES_SHOWN = 3


def match(
    plan: Plan, items: list[Any], labels: list[Any], k: int, threshold: float | None
) -> list[list[tuple[Any, float]]]:
    whole_number("k", k)
    if threshold is not None and not (isinstance(threshold, Real) and 0 <= threshold <= 1):
        raise WordkinError(f"threshold must be a number from 0 to 1, not {threshold!r}")
    labels = _distinct(labels)[0]
    matcher = _matcher(plan, labels)
    distinct, which = _distinct(items)
    found: list[list[tuple[Any, float]]] = []
    unknown: list[str] = []
    with progress("Matching", len(distinct), " items") as advance:
        for start in range(0, len(distinct), _ITEMS_AT_ONCE):
            phrases = _phrases(plan, distinct[start : start + _ITEMS_AT_ONCE], 0)
            best = _best(plan, matcher, phrases, k, max(threshold or 0, _LEAST_SCORE))
            found += ([(labels[col], score) for col, score in each] for each in best)
            unknown += (phrases.texts[row] for row in np.flatnonzero(phrases.is_senseless) if not best[row])
            advance(len(phrases))
    warn_of_unknown(unknown, "matched no label")
    return [found[each].copy() for each in which]


def explain_match(plan: Plan, item: Any, given: Any) -> MatchExplanation:
    return explain_matches(plan, [item], [given])[0]


def explain_matches(plan: Plan, items: list[Any], labels: list[Any]) -> list[MatchExplanation]:
    """Of each item with the label beside it."""
    found: list[MatchExplanation] = []
    for start in range(0, len(items), _EXPLAINED_AT_ONCE):
        part = slice(start, start + _EXPLAINED_AT_ONCE)
        found += _explained(plan, items[part], labels[part])
    return found


def _explained(plan: Plan, given_items: list[Any], given_labels: list[Any]) -> Iterator[MatchExplanation]:
    distinct, cols = _distinct(given_labels)
    items = _phrases(plan, given_items, 0)
    labels = _phrases(plan, distinct, 1)
    matcher = Matcher(usage_of(plan), labels, plan.request.settings.stopwords, plan.blend)
    parts = matcher.against(items)(slice(0, len(items)))
    cells = np.arange(len(items)) * len(labels) + cols

    def beside(sparse: tuple[np.ndarray, np.ndarray]) -> list[float]:
        dense = np.zeros(parts.cosine.size)
        np.maximum.at(dense, *sparse)
        return dense[cells].tolist()

    def likeliest(bag: Bag, phrase: int) -> list[str]:
        bag = bag.of_phrases(slice(phrase, phrase + 1))
        synsets = bag.thing[np.argsort(-bag.weight, kind="stable")[:_SENSES_SHOWN]]
        return [plan.left.network.names[each] for each in synsets]

    shown = {
        "blended cosine" if plan.blend else "topic cosine": parts.cosine.take(cells).tolist(),
        "kind of": beside(parts.kind),
        "opposite": beside(parts.opposite),
    }
    scores = parts.scores().take(cells).tolist()
    for row, (col, equal) in enumerate(zip(cols, beside(parts.equal), strict=True)):
        corrections = items.corrections_in(row) | labels.corrections_in(col)
        notes = [f"Read {wrong!r} as {right!r}." for wrong, right in corrections.items()]
        if equal:
            notes.append("They are spelt alike." if equal == SAME else "They are forms of the same words.")
        senses = likeliest(items.kinds, row), likeliest(labels.kinds, col)
        figures = {name: values[row] for name, values in shown.items()}
        yield MatchExplanation(items.texts[row], labels.texts[col], round(scores[row], 6), *senses, figures, notes)


def _distinct(given: list[Any]) -> tuple[list[Any], list[int]]:
    """The first of each spelling, and which of those each is."""
    known: dict[str, int] = {}
    which = identify(map(spell, given), known)
    return [given[first] for first in np.unique(which, return_index=True)[1].tolist()], which.tolist()


def _phrases(plan: Plan, given: list[Any], side: int) -> Phrases:
    return Phrases(given, (plan.left, plan.right)[side], usage_of(plan), plan.request.settings.stopwords)


def _matcher(plan: Plan, labels: list[Any]) -> Matcher:
    """The last one is kept, for a program that matches one item at a time."""
    spellings = list(map(spell, labels))
    if not any(map(str.strip, spellings)):
        raise WordkinError("match needs at least one label")
    kept = plan.prepared.get("matcher")
    if not kept or kept[0] != spellings:
        matcher = Matcher(usage_of(plan), _phrases(plan, labels, 1), plan.request.settings.stopwords, plan.blend)
        kept = plan.prepared["matcher"] = spellings, matcher
    return kept[1]


def _best(plan: Plan, matcher: Matcher, items: Phrases, k: int, least: float) -> list[list[tuple[int, float]]]:
    parts = matcher.against(items)

    def best(rows: slice) -> list[list[tuple[int, float]]]:
        scores = parts(rows).scores()
        row, col = best_cells(scores, k, least)
        cells = list(zip(col.tolist(), scores[row, col].astype(float).round(6).tolist(), strict=True))
        return [cells[a:b] for a, b in pairwise(ragged.starts_by(row, len(scores)).tolist())]

    size = int(np.clip(_CELLS_AT_ONCE // len(matcher.labels), 32, 2048))
    return [
        each for part in in_chunks(best, len(items), size, plan.request.threads, " items", blas=True) for each in part
    ]

"""How the scores of two words' senses become one score. Every rule skips undefined pairs."""

from functools import cache
from typing import Any, NamedTuple, get_args

import numpy as np

from wordkin.measures.scorer import Columns, Evidence, Scorer, SenseScorer, TermScore, UnitScore
from wordkin.network.arrays import Network
from wordkin.network.lookup.terms import FoundTerm, Terms, accepts
from wordkin.network.lookup.vocabulary import sense_of
from wordkin.runtime import costs, ragged
from wordkin.runtime.jit import Kernel
from wordkin.runtime.prefetch import prefetch
from wordkin.types import SenseRule

RULES = get_args(SenseRule)
MAX, MIN, FIRST, MEAN, WEIGHTED = range(5)

_FEWEST_CELLS_TO_SWEEP = 4000
_BLOCK_CELLS = 1 << 20


def sense_weight(rule: int, count: Any) -> Any:
    # The one added gives a share to senses that the tagged corpus never met.
    return 1.0 + count * (rule == WEIGHTED)


def _empty(rule: int) -> float:
    """The total before any score."""
    return -np.inf if rule == MAX else np.inf if rule == MIN else np.nan if rule == FIRST else 0.0


def _merge(rule: int, total: float, weight: float, more: float, more_weight: float) -> tuple[float, float]:
    """Join two partial results. An average is `total / weight`; the other rules hold their score in `total`."""
    if rule == MAX:
        return (more if more > total else total), 1.0
    if rule == MIN:
        return (more if more < total else total), 1.0
    if rule == FIRST:
        return (total if total == total else more), 1.0
    return (total + more, weight + more_weight) if more == more else (total, weight)


def _result(rule: int, total: float, weight: float) -> float:
    if rule >= MEAN:
        return total / weight if weight > 0 else np.nan
    return total if abs(total) < np.inf else np.nan


class _Tables(NamedTuple):
    inner: Any
    unit: np.ndarray
    counts: np.ndarray
    rule: int
    symmetric: bool


@cache
def _over_senses(score: UnitScore) -> TermScore:
    def over_senses(tables: _Tables, scratch: np.ndarray, a: FoundTerm, b: FoundTerm) -> float:
        rule = tables.rule
        if rule >= MEAN and tables.symmetric and (a.first, a.accepted) > (b.first, b.accepted):
            a, b = b, a  # so that a sum rounds alike both ways
        if rule == MAX and a.last - a.first == 1 == b.last - b.first:  # two senses: nothing to fold
            x = sense_of(a.entries[a.first])
            y = sense_of(b.entries[b.first])
            return _result(MAX, score(tables.inner, scratch, tables.unit[x], tables.unit[y]), 1.0)
        total = _empty(rule)
        weight = 0.0
        for j in range(b.first, b.last):
            if not accepts(b.accepted, b.entries[j]):
                continue
            for i in range(a.first, a.last):
                if accepts(a.accepted, a.entries[i]):
                    x = sense_of(a.entries[i])
                    y = sense_of(b.entries[j])
                    share = 1.0
                    if rule == WEIGHTED:
                        share = sense_weight(rule, tables.counts[x]) * sense_weight(rule, tables.counts[y])
                    value = score(tables.inner, scratch, tables.unit[x], tables.unit[y])
                    total, weight = _merge(rule, total, weight, value * share, share)
                    if rule == FIRST and total == total:
                        return total
        return _result(rule, total, weight)

    return over_senses


def _prefetch_unit(tables: _Tables, term: FoundTerm) -> None:
    prefetch(tables.unit, sense_of(term.entries[term.first]))


class _Layout(NamedTuple):
    """Where the columns' senses are among the *lanes*, their distinct units. One lane more is always empty."""

    first_lane: np.ndarray  # by column
    first_weight: np.ndarray
    later_column: np.ndarray  # all second senses, then all third ones, so that neighbours do not wait on each other
    later_lane: np.ndarray
    later_weight: np.ndarray


class ByRule(Scorer):
    """Scores terms sense by sense."""

    def __init__(self, network: Network, senses: SenseScorer, rule: str, symmetric: bool = True) -> None:
        self.senses = senses
        self.rule = RULES.index(rule)
        self._count = network.count
        tables = _Tables(senses.tables, senses.unit.view(np.uint32), network.count, self.rule, symmetric)
        super().__init__(_over_senses(senses.score), tables, senses.seconds, senses.scratch, _prefetch_unit)

    def evidence(self, a: Terms, b: Terms) -> Evidence:
        left, right = (senses.ravel() for senses in np.meshgrid(a.senses()[1], b.senses()[1]))
        scores = np.empty(len(left))
        self.pairs(Terms.of_senses(a.entries, left), Terms.of_senses(b.entries, right), scores)
        shares = sense_weight(self.rule, self._count[left]) * sense_weight(self.rule, self._count[right])
        merit = {MIN: -scores, FIRST: 0 * scores}.get(self.rule, scores * shares)
        if np.isnan(merit).all():
            return Evidence()
        best = np.nanargmax(merit)
        evidence = self.senses.evidence(int(self.senses.unit[left[best]]), int(self.senses.unit[right[best]]))
        evidence.senses = int(left[best]), int(right[best])
        if self.rule >= MEAN and (defined := np.count_nonzero(scores == scores)) > 1:
            average = "mean" if self.rule == MEAN else "weighted mean"
            evidence.notes.append(
                f"The {average} of {defined} sense pairs; this one, at {scores[best]:.4g}, adds most."
            )
        return evidence

    def against(self, cols: Terms, rows: Terms) -> Columns | None:
        row_senses = rows.sizes().sum()
        col_senses = cols.sizes().sum()
        if not self.senses.sweep or min(row_senses, col_senses) < 4 or row_senses * col_senses < _FEWEST_CELLS_TO_SWEEP:
            return None
        lanes, layout = self._lay_out(cols)
        sweep = self.senses.sweep(lanes)
        fold = _fold_kernel(self.rule)
        precision = np.float64 if self.rule >= MEAN else np.float32

        def fill(some_rows: Terms, out: np.ndarray) -> None:
            row, senses = some_rows.senses()
            block = np.empty((len(senses), len(lanes)), np.float32)
            sweep(self.senses.unit[senses], block)
            weights = sense_weight(self.rule, self._count[senses])
            by_lane = np.empty((2, len(lanes) + 1), precision)
            by_column = np.empty((2, len(cols)), precision)
            starts = ragged.starts_by(row, len(out))
            fold(
                costs.ARITHMETIC_CELL * (block.size + out.size), block, starts, weights, layout, by_lane, by_column, out
            )

        senses_at_once = max(_BLOCK_CELLS // max(len(lanes), len(cols) // 4, 16), 256 if self.senses.blas else 8)
        return Columns(fill, max(1, int(senses_at_once * len(rows) / max(row_senses, len(rows)))), self.senses.blas)

    def _lay_out(self, cols: Terms) -> tuple[np.ndarray, _Layout]:
        column, senses = cols.senses()
        lanes, lane = np.unique(self.senses.unit[senses], return_inverse=True)
        weight = sense_weight(self.rule, self._count[senses])
        place = np.arange(len(column)) - ragged.starts_by(column, len(cols))[column]
        first, later = np.split(np.argsort(place, kind="stable"), [np.count_nonzero(place == 0)])
        first_lane = np.full(len(cols), len(lanes), np.uint32)
        first_weight = np.ones(len(cols))
        first_lane[column[first]] = lane[first]
        first_weight[column[first]] = weight[first]
        # Unsigned, so that Numba does not check them for counting from the end.
        later_column = column[later].astype(np.uint32)
        later_lane = lane[later].astype(np.uint32)
        return lanes, _Layout(first_lane, first_weight, later_column, later_lane, weight[later])


@cache
def _fold_kernel(rule: int) -> Kernel:
    averages = rule >= MEAN

    def merge_at(totals: Any, weights: Any, at: int, more: float, more_weight: float, share: float) -> None:
        if averages:
            totals[at], weights[at] = _merge(rule, totals[at], weights[at], more * share, more_weight * share)
        else:
            totals[at] = _merge(rule, totals[at], 1.0, more, 1.0)[0]

    def fold(
        block: np.ndarray,
        starts: np.ndarray,
        shares: np.ndarray,
        layout: _Layout,
        by_lane: np.ndarray,
        by_column: np.ndarray,
        out: np.ndarray,
    ) -> None:
        lane_total = by_lane[0]
        lane_weight = by_lane[1]
        weight = by_column[1]
        for row in range(len(out)):
            for lane in range(len(lane_total)):
                lane_total[lane] = _empty(rule)
                if averages:
                    lane_weight[lane] = 0
            for sense in range(starts[row], starts[row + 1]):
                scores = block[sense]
                share = shares[sense]
                for lane in range(len(scores)):
                    merge_at(lane_total, lane_weight, lane, scores[lane], 1.0, share)
            total = by_column[0]
            for column in range(len(total)):
                total[column] = lane_total[layout.first_lane[column]]
                if averages:
                    total[column] *= layout.first_weight[column]
                    weight[column] = lane_weight[layout.first_lane[column]] * layout.first_weight[column]
            for item in range(len(layout.later_lane)):
                at = layout.later_lane[item]
                share = layout.later_weight[item]
                merge_at(total, weight, layout.later_column[item], lane_total[at], lane_weight[at], share)
            results = out[row]
            for column in range(len(total)):
                results[column] = _result(rule, total[column], weight[column])

    return Kernel(fold)

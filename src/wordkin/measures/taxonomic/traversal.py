"""The two ways to visit common ancestors, each of which is handed a formula.

A pair merges its two runs of ancestors. A matrix is a *sweep*: its *lanes* are the distinct nodes of its columns, in
order, and each ancestor of a row updates the *stretch* of lanes that lies below it.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from wordkin.measures.scorer import Evidence, SenseScorer, UnitScore
from wordkin.measures.taxonomic.formula import UNMET, Formula, Meeting, Tables, meet
from wordkin.network.taxonomy import Taxonomy
from wordkin.runtime import costs, ragged
from wordkin.runtime.jit import Kernel
from wordkin.runtime.packing import both_ends_of, end_of, pack_route, start_of, steps_of


def taxonomy_scorer(tree: Taxonomy, formula: Formula, table: Tables, part_names: dict[str, str]) -> SenseScorer:
    """`part_names` says what `explain` calls the fields of Meeting, and the own numbers `a` and `b`."""
    kept = frozenset(formula.reads)
    if "value" in kept and table.rank.any():  # the ranks decide whose value it is
        kept |= {"rank"}

    def evidence(a: int, b: int) -> Evidence:
        meeting, subsumer = _trace(formula, kept, table, a, b)
        known = meeting._asdict() | {"a": table.own[a], "b": table.own[b]}
        return Evidence(subsumer=subsumer, parts={name: float(known[part]) for part, name in part_names.items()})

    def sweep(lanes: np.ndarray) -> Callable[[np.ndarray, np.ndarray], None]:
        stretches = _stretches(table, lanes, formula.precision)
        kernel = _sweep_kernel(formula, kept)

        def fill(nodes: np.ndarray, out: np.ndarray) -> None:
            meetings: np.ndarray = np.empty((len(Meeting._fields), len(lanes)), formula.precision)
            kernel(costs.SWEEP_CELL * out.size, table, stretches, nodes, meetings, out)

        return fill

    return SenseScorer(_pair_score(formula), table, tree.sense_node, costs.TAXONOMY_PAIR, evidence, sweep)


def _rank(table: Tables, a: int, ancestor: int) -> float:
    return table.rank[ancestor] + table.own_rank * (ancestor == a)


def _unless_undefined(score: float, own_a: float, own_b: float) -> float:
    return np.nan if (own_a != own_a) | (own_b != own_b) else score


def _has_identity(table: Tables, node: int) -> bool:
    return table.identity == table.identity and table.own[node] == table.own[node]


@cache
def _pair_score(formula: Formula) -> UnitScore:
    score = formula.score
    worth = formula.worth

    def pair_score(table: Tables, scratch: np.ndarray, a: int, b: int) -> float:
        ancestors = table.ancestors
        i = table.run_starts[a]
        i_end = table.run_starts[a + 1]
        j = table.run_starts[b]
        j_end = table.run_starts[b + 1]
        if i == i_end or j == j_end or ancestors[i] != ancestors[j]:  # no common root
            return np.nan
        if a == b and _has_identity(table, a):
            return table.identity
        meeting = UNMET
        last = min(ancestors[i_end - 1], ancestors[j_end - 1])
        while i < i_end and j < j_end:
            left = ancestors[i]
            right = ancestors[j]
            if left == right:
                links = float(table.steps[i] + table.steps[j])
                meeting = meet(meeting, _rank(table, a, left), worth(table.value[left], links), links)
                i += 1
                j += 1
            elif max(left, right) > last:  # in a tree, true as soon as the chains part
                break
            elif left < right:
                i += 1
            else:
                j += 1
        own_a = table.own[a]
        own_b = table.own[b]
        return _unless_undefined(score(meeting, own_a, own_b, table.scale[a]), own_a, own_b)

    return pair_score


def _trace(formula: Formula, kept: frozenset[str], table: Tables, a: int, b: int) -> tuple[Meeting, int | None]:
    """The meeting, and the subsumer: the common ancestor that settled the other kept fields, or else the length."""

    def steps_up(node: int) -> dict[int, int]:
        run = slice(*table.run_starts[node : node + 2])
        return dict(zip(table.ancestors[run].tolist(), table.steps[run].tolist(), strict=True))

    from_a = steps_up(a)
    from_b = steps_up(b)
    deciding = kept - {"length"} or kept
    meeting = UNMET
    subsumer = None
    for ancestor in filter(from_b.__contains__, from_a):
        links = from_a[ancestor] + from_b[ancestor]
        before = meeting
        meeting = meet(before, _rank(table, a, ancestor), formula.worth(table.value[ancestor], links), links)
        if subsumer is None or any(getattr(meeting, field) != getattr(before, field) for field in deciding):
            subsumer = ancestor
    return meeting, subsumer


class _Stretches(NamedTuple):
    """For each ancestor of the lanes, the stretches of lanes below it: usually one, thanks to the numbering."""

    own: np.ndarray  # by lane
    lane: np.ndarray  # by node; -1 if it has none
    first_stretch: np.ndarray  # by node; likewise
    ancestor: np.ndarray  # by stretch, sorted, as are the next two
    first_lane: np.ndarray
    starts: np.ndarray  # of the stretch in `steps`
    steps: np.ndarray  # from the ancestor down to each lane of the stretch


def _stretches(table: Tables, lanes: np.ndarray, precision: type) -> _Stretches:
    lane, position = ragged.ranges(*table.run_starts[np.stack([lanes, lanes + 1])].astype(np.int64))
    routes = np.sort(pack_route(table.ancestors[position], lane, table.steps[position]))
    # Within a stretch, each route leads to the lane after that of the route before.
    first = np.flatnonzero(ragged.heads(both_ends_of(routes) - np.arange(len(routes))))
    ancestor = start_of(routes[first])
    lane_of, first_stretch = np.full((2, len(table.own)), -1, np.int32)
    lane_of[lanes] = np.arange(len(lanes))
    first_stretch[ancestor[ragged.heads(ancestor)]] = np.flatnonzero(ragged.heads(ancestor))
    return _Stretches(
        own=table.own[lanes].astype(precision),
        lane=lane_of,
        first_stretch=first_stretch,
        ancestor=ancestor,
        first_lane=end_of(routes[first]),
        starts=np.append(first, len(routes)),
        steps=steps_of(routes).astype(np.float32),
    )


def _from_lane(meetings: np.ndarray, first: int) -> tuple:
    """Each field of the lanes' meetings, from one lane on. A loop over such slices vectorises."""
    return meetings[0][first:], meetings[1][first:], meetings[2][first:], meetings[3][first:]


@cache
def _sweep_kernel(formula: Formula, kept: frozenset[str]) -> Kernel:
    score = formula.score
    worth = formula.worth
    real = formula.precision
    keeps_rank, keeps_value, keeps_length, keeps_shared = (field in kept for field in Meeting._fields)

    def load(fields: tuple, lane: int) -> Meeting:
        return Meeting(
            fields[0][lane] if keeps_rank else 0.0,
            fields[1][lane] if keeps_value else 0.0,
            fields[2][lane] if keeps_length else 0.0,
            fields[3][lane] if keeps_shared else 0.0,
        )

    def store(fields: tuple, lane: int, meeting: Meeting) -> None:
        if keeps_rank:
            fields[0][lane] = meeting.rank
        if keeps_value:
            fields[1][lane] = meeting.value
        if keeps_length:
            fields[2][lane] = meeting.length
        if keeps_shared:
            fields[3][lane] = meeting.shared

    def meet_lanes(table: Tables, below: _Stretches, a: int, meetings: np.ndarray) -> tuple[int, int]:
        """Fill in the meeting of `a` with each lane. Returns the lanes that have one: those below its root."""
        low = high = 0
        for i in range(table.run_starts[a], table.run_starts[a + 1]):
            ancestor = table.ancestors[i]
            up = float(table.steps[i])
            rank = real(_rank(table, a, ancestor))
            value = table.value[ancestor]
            stretch = below.first_stretch[ancestor]
            while 0 <= stretch < len(below.ancestor) and below.ancestor[stretch] == ancestor:
                first = below.first_lane[stretch]
                down = below.steps[below.starts[stretch] : below.starts[stretch + 1]]
                fields = _from_lane(meetings, first)
                if i == table.run_starts[a]:  # the root
                    low = first
                    high = first + len(down)
                    for k in range(len(down)):
                        store(fields, k, meet(UNMET, rank, worth(value, up + down[k]), up + down[k]))
                else:
                    for k in range(len(down)):
                        store(fields, k, meet(load(fields, k), rank, worth(value, up + down[k]), up + down[k]))
                stretch += 1
        return low, high

    def sweep(table: Tables, below: _Stretches, nodes: np.ndarray, meetings: np.ndarray, out: np.ndarray) -> None:
        for row in range(len(nodes)):
            a = nodes[row]
            low, high = meet_lanes(table, below, a, meetings)
            for unrelated in (out[row][:low], out[row][high:]):
                for k in range(len(unrelated)):
                    unrelated[k] = np.nan
            scores = out[row][low:high]
            fields = _from_lane(meetings, low)
            own_a = real(table.own[a])
            own = below.own[low:high]
            scale = table.scale[a]
            for k in range(len(scores)):
                scores[k] = _unless_undefined(score(load(fields, k), own_a, own[k], scale), own_a, own[k])
            if low <= below.lane[a] < high and _has_identity(table, a):
                out[row, below.lane[a]] = table.identity

    return Kernel(sweep)

"""The two ways to visit common ancestors, one for a pair and one for a matrix. Each is handed a formula."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from wordkin.measures.scorer import Evidence, SenseScorer, UnitScore
from wordkin.network.taxonomy import MAX_ANCESTORS, Taxonomy
from wordkin.runtime import costs, ragged
from wordkin.runtime.cache import frozen
from wordkin.runtime.jit import Kernel


class Meeting(NamedTuple):
    """What the common ancestors of two nodes add up to."""

    rank: float  # the highest rank among them; for most measures, information content
    value: float  # the value of the one with that rank
    length: float  # the fewest links from one node to the other through any of them


_UNMET = Meeting(-np.inf, 0.0, np.inf)

# Every possible path length and number of ancestors. A formula tabulates its logarithms and powers over these.
COUNTS = np.arange(MAX_ANCESTORS + 1.0)


def meet(so_far: Meeting, rank: float, value: float, steps: float) -> Meeting:
    """Take in one more common ancestor, `steps` links from the two nodes together."""
    better = (rank > so_far.rank) | ((rank == so_far.rank) & (value > so_far.value))
    return Meeting(max(rank, so_far.rank), value if better else so_far.value, min(steps, so_far.length))


class Formula(NamedTuple):
    score: Callable[[Meeting, float, float, float], float]  # (meeting, own number of a, of b, scale)
    reads: str  # the fields of Meeting that it depends on; a sweep keeps only these
    meet: Callable[[Meeting, float, float, float], Meeting] = meet
    precision: Any = np.float64  # of a sweep; float32 is quicker, and safe where nothing is subtracted


class Tables(NamedTuple):
    run_starts: np.ndarray
    ancestors: np.ndarray
    steps: np.ndarray
    rank: np.ndarray  # by node, as are the next three
    value: np.ndarray
    own: np.ndarray  # NaN makes all the node's scores undefined
    scale: np.ndarray  # alike within a part of speech
    identity: float  # the score of a node with itself, or NaN to leave that to the formula
    own_rank: float  # what the left node adds to its rank where it is itself the common ancestor


def tables(
    tree: Taxonomy,
    *,
    rank: np.ndarray | None = None,
    value: np.ndarray | None = None,
    own: np.ndarray | None = None,
    scale: np.ndarray | None = None,
    steps: np.ndarray | None = None,
    identity: float = np.nan,
    own_rank: float = 0.0,
) -> Tables:
    zeros = np.zeros(len(tree.pos))
    numbers = (frozen(zeros if each is None else np.asarray(each, float)) for each in (rank, value, own, scale))
    steps = tree.steps if steps is None else steps
    # Unsigned, so that Numba does not check them for counting from the end.
    runs = frozen(tree.run_starts.astype(np.uint32)), tree.ancestors.view(np.uint32)
    return Tables._make([*runs, steps, *numbers, float(identity), float(own_rank)])


def taxonomy_scorer(tree: Taxonomy, formula: Formula, table: Tables, part_names: dict[str, str]) -> SenseScorer:
    """`part_names` says what `explain` calls the fields of Meeting, and the own numbers `a` and `b`."""

    def evidence(a: int, b: int) -> Evidence:
        meeting, subsumer = _trace(formula, table, a, b)
        known = meeting._asdict() | {"a": table.own[a], "b": table.own[b]}
        return Evidence(subsumer=subsumer, parts={name: float(known[part]) for part, name in part_names.items()})

    def sweep(lanes: np.ndarray) -> Callable[[np.ndarray, np.ndarray], None]:
        postings, kernel = _postings(table, lanes, formula.precision), _sweep_kernel(formula)
        return lambda rows, out: kernel(
            costs.SWEEP_CELL * out.size, table, postings, rows, np.empty((3, len(lanes)), formula.precision), out
        )

    return SenseScorer(_pair_score(formula), table, tree.sense_node, costs.TAXONOMY_PAIR, evidence, sweep)


def _rank(table: Tables, a: int, ancestor: int) -> float:
    return table.rank[ancestor] + table.own_rank * (ancestor == a)


def _unless_undefined(score: float, own_a: float, own_b: float) -> float:
    return np.nan if (own_a != own_a) | (own_b != own_b) else score


def _has_identity(table: Tables, node: int) -> bool:
    return table.identity == table.identity and table.own[node] == table.own[node]


@cache
def _pair_score(formula: Formula) -> UnitScore:
    score, take = formula.score, formula.meet

    def pair_score(table: Tables, scratch: np.ndarray, a: int, b: int) -> float:
        """Merge the two sorted runs of ancestors."""
        ancestors = table.ancestors
        i, i_end, j, j_end = table.run_starts[a], table.run_starts[a + 1], table.run_starts[b], table.run_starts[b + 1]
        if i == i_end or j == j_end or ancestors[i] != ancestors[j]:
            return np.nan
        if a == b and _has_identity(table, a):
            return table.identity
        meeting, last = _UNMET, min(ancestors[i_end - 1], ancestors[j_end - 1])
        while i < i_end and j < j_end:
            left, right = ancestors[i], ancestors[j]
            if left == right:
                steps = float(table.steps[i] + table.steps[j])
                meeting = take(meeting, _rank(table, a, left), table.value[left], steps)
                i += 1
                j += 1
            elif max(left, right) > last:  # in a tree, true as soon as the chains part
                break
            elif left < right:
                i += 1
            else:
                j += 1
        own_a, own_b = table.own[a], table.own[b]
        return _unless_undefined(score(meeting, own_a, own_b, table.scale[a]), own_a, own_b)

    return pair_score


def _trace(formula: Formula, table: Tables, a: int, b: int) -> tuple[Meeting, int | None]:
    """The meeting, and the common ancestor that last changed what the formula reads first."""
    runs = [slice(*table.run_starts[node : node + 2]) for node in (a, b)]
    left, right = (dict(zip(table.ancestors[run].tolist(), table.steps[run].tolist(), strict=True)) for run in runs)
    deciding = slice(2, 3) if formula.reads == "length" else slice(0, 2)
    meeting, subsumer = _UNMET, None
    for ancestor in filter(right.__contains__, left):
        steps = left[ancestor] + right[ancestor]
        before, meeting = meeting, formula.meet(meeting, _rank(table, a, ancestor), table.value[ancestor], steps)
        if meeting[deciding] != before[deciding]:
            subsumer = ancestor
    return meeting, subsumer


class _Postings(NamedTuple):
    """For each ancestor of the lanes, the stretches of lanes below it: usually one, thanks to the numbering."""

    own: np.ndarray  # by lane
    lane: np.ndarray  # by node; -1 if it has none
    first_stretch: np.ndarray  # by node
    ancestor: np.ndarray  # by stretch, sorted
    first_lane: np.ndarray
    starts: np.ndarray  # of each stretch in `steps`
    steps: np.ndarray


def _postings(table: Tables, lanes: np.ndarray, precision: Any) -> _Postings:
    lane, position = ragged.ranges(*table.run_starts[np.stack([lanes, lanes + 1])].astype(np.int64))
    items = np.sort(table.ancestors[position].astype(np.int64) << 37 | lane << 11 | table.steps[position])
    first = np.flatnonzero(ragged.heads((items >> 11) - np.arange(len(items))))
    ancestor, first_lane = items[first] >> 37, items[first] >> 11 & (2**26 - 1)
    lane_of, first_stretch = np.full((2, len(table.own)), -1, np.int32)
    lane_of[lanes] = np.arange(len(lanes))
    first_stretch[ancestor[ragged.heads(ancestor)]] = np.flatnonzero(ragged.heads(ancestor))
    own, steps = table.own[lanes].astype(precision), (items & (2**11 - 1)).astype(np.float32)
    return _Postings(own, lane_of, first_stretch, ancestor, first_lane, np.append(first, len(items)), steps)


@cache
def _sweep_kernel(formula: Formula) -> Kernel:
    score, reads, take, real = formula
    keeps_rank, keeps_value, keeps_length = (field in reads for field in Meeting._fields)

    def load(ranks: np.ndarray, values: np.ndarray, lengths: np.ndarray, lane: int) -> Meeting:
        return Meeting(
            ranks[lane] if keeps_rank else 0.0,
            values[lane] if keeps_value else 0.0,
            lengths[lane] if keeps_length else 0.0,
        )

    def store(ranks: np.ndarray, values: np.ndarray, lengths: np.ndarray, lane: int, meeting: Meeting) -> None:
        if keeps_rank:
            ranks[lane] = meeting.rank
        if keeps_value:
            values[lane] = meeting.value
        if keeps_length:
            lengths[lane] = meeting.length

    def sweep(table: Tables, lanes: _Postings, rows: np.ndarray, state: np.ndarray, out: np.ndarray) -> None:
        """Each ancestor of a row's node updates the lanes below it. Loops run over slices so that they vectorise."""
        for row in range(len(rows)):
            a = rows[row]
            low = high = 0  # the lanes that share the node's root
            for i in range(table.run_starts[a], table.run_starts[a + 1]):
                ancestor, up = table.ancestors[i], float(table.steps[i])
                rank, value = real(_rank(table, a, ancestor)), table.value[ancestor]
                stretch = lanes.first_stretch[ancestor]
                while 0 <= stretch < len(lanes.ancestor) and lanes.ancestor[stretch] == ancestor:
                    first = lanes.first_lane[stretch]
                    down = lanes.steps[lanes.starts[stretch] : lanes.starts[stretch + 1]]
                    ranks, values, lengths = state[0][first:], state[1][first:], state[2][first:]
                    if i == table.run_starts[a]:
                        low, high = first, first + len(down)
                        for k in range(len(down)):
                            store(ranks, values, lengths, k, take(_UNMET, rank, value, up + down[k]))
                    else:
                        for k in range(len(down)):
                            so_far = load(ranks, values, lengths, k)
                            store(ranks, values, lengths, k, take(so_far, rank, value, up + down[k]))
                    stretch += 1
            for unrelated in (out[row][:low], out[row][high:]):
                for k in range(len(unrelated)):
                    unrelated[k] = np.nan
            scores, own = out[row][low:high], lanes.own[low:high]
            ranks, values, lengths = state[0][low:], state[1][low:], state[2][low:]
            own_a, scale = real(table.own[a]), table.scale[a]
            for k in range(len(scores)):
                found = score(load(ranks, values, lengths, k), own_a, own[k], scale)
                scores[k] = _unless_undefined(found, own_a, own[k])
            if low <= lanes.lane[a] < high and _has_identity(table, a):
                out[row, lanes.lane[a]] = table.identity

    return Kernel(sweep)

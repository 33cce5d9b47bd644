"""What a taxonomy measure is made of: a formula over the common ancestors of two nodes, and a few numbers a node."""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple

import numpy as np

from wordkin.network.taxonomy import MAX_ANCESTORS, Taxonomy
from wordkin.runtime.cache import frozen

# Every possible path length and number of ancestors. A formula tabulates its logarithms and powers over these.
COUNTS = np.arange(MAX_ANCESTORS + 1.0)


class Meeting(NamedTuple):
    """What the common ancestors of two nodes add up to."""

    rank: float  # the highest rank among them; for most measures, information content
    value: float  # the value of the one with that rank; among equals, the highest
    length: float  # the fewest links from one node to the other through any of them
    shared: float  # how many there are


UNMET = Meeting(-np.inf, 0.0, np.inf, 0.0)


def meet(so_far: Meeting, rank: float, value: float, links: float) -> Meeting:
    """Take in one more common ancestor, so many links from the two nodes together."""
    better = (rank > so_far.rank) | ((rank == so_far.rank) & (value > so_far.value))
    return Meeting(
        max(rank, so_far.rank), value if better else so_far.value, min(links, so_far.length), so_far.shared + 1
    )


def _best_value(m: Meeting, a: float, b: float, scale: float) -> float:
    return m.value


def _tabulated_value(value: float, links: float) -> float:
    return value


@dataclass(frozen=True)
class Formula:
    """By default the score is the value of the best common ancestor, and that value is the one in the tables."""

    score: Callable[[Meeting, float, float, float], float] = _best_value  # (meeting, own number of a, of b, scale)
    reads: tuple[Literal["rank", "value", "length", "shared"], ...] = ("value",)  # a matrix keeps only these fields
    worth: Callable[[float, float], float] = _tabulated_value  # an ancestor's value, from (its number, links to it)
    precision: type = np.float64  # of a matrix's work; float32 is quicker, and safe where nothing is subtracted

    def __post_init__(self) -> None:
        if unknown := set(self.reads) - set(Meeting._fields):
            raise ValueError(f"a Meeting has no field {unknown}")
        # A field that is read but not declared would be 0 in a matrix. Here it raises AttributeError.
        declared: Any = SimpleNamespace(**dict.fromkeys(self.reads, 1.0))
        self.score(declared, 2.0, 2.0, 1.0)


class Tables(NamedTuple):
    """A taxonomy's runs of ancestors, with a measure's numbers for each node."""

    run_starts: np.ndarray
    ancestors: np.ndarray
    steps: np.ndarray
    rank: np.ndarray  # by node, as are the next three
    value: np.ndarray
    own: np.ndarray  # NaN makes all the node's scores undefined
    scale: np.ndarray  # alike within a realm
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
    """What is not given is 0 for every node, or for `steps` the taxonomy's own."""
    zeros = np.zeros(len(tree.pos))
    numbers = (frozen(zeros if each is None else np.asarray(each, float)) for each in (rank, value, own, scale))
    steps = tree.steps if steps is None else steps
    # Unsigned, so that Numba does not check them for counting from the end.
    runs = frozen(tree.run_starts.astype(np.uint32)), tree.ancestors.view(np.uint32)
    return Tables._make([*runs, steps, *numbers, float(identity), float(own_rank)])

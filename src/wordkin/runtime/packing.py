"""Several whole numbers in one int64, which sorts as their tuple would. For numbers or arrays, in kernels too."""

from typing import Any

import numpy as np

_LOW_BITS = 32

# A route is a link or chain of links between two nodes.
_NODE_BITS = 26
_STEP_BITS = 11


def pack(high: Any, low: Any) -> Any:
    """Two numbers from 0 to 2**31."""
    return np.int64(high) << _LOW_BITS | low


def high_of(packed: Any) -> Any:
    return packed >> _LOW_BITS


def low_of(packed: Any) -> Any:
    return packed & (2**_LOW_BITS - 1)


def pack_route(start: Any, end: Any, steps: Any) -> Any:
    """Two of up to 67 million nodes, and up to 2,047 steps between them."""
    return (np.int64(start) << _NODE_BITS | end) << _STEP_BITS | steps


def start_of(route: Any) -> Any:
    return route >> (_NODE_BITS + _STEP_BITS)


def end_of(route: Any) -> Any:
    return route >> _STEP_BITS & (2**_NODE_BITS - 1)


def steps_of(route: Any) -> Any:
    return route & (2**_STEP_BITS - 1)


def both_ends_of(route: Any) -> Any:
    """A number that is equal for routes between the same nodes, and one more for a route to the next node."""
    return route >> _STEP_BITS

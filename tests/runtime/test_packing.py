import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordkin.runtime import packing

NUMBER, NODE = st.integers(0, 2**31 - 1), st.integers(0, 2**26 - 1)


@given(st.lists(st.tuples(NUMBER, NUMBER), min_size=1))
def test_pairs_sort_as_tuples_and_come_back(pairs):
    packed = np.sort(packing.pack(*np.array(pairs, np.int32).T))
    assert list(zip(packing.high_of(packed), packing.low_of(packed), strict=True)) == sorted(pairs)


@given(st.lists(st.tuples(NODE, NODE, st.integers(0, 2047)), min_size=1))
def test_routes_sort_as_tuples_and_come_back(routes):
    packed = np.sort(packing.pack_route(*np.array(routes, np.int32).T))
    parts = packing.start_of(packed), packing.end_of(packed), packing.steps_of(packed)
    assert list(zip(*parts, strict=True)) == sorted(routes)

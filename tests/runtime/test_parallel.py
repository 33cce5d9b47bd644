import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkin.runtime.parallel import in_chunks, thread_count


@given(st.integers(0, 50), st.integers(1, 9), st.sampled_from([1, 2, None]))
def test_chunks_cover_the_range_in_order(total, size, threads):
    chunks = in_chunks(lambda part: list(range(total)[part]), total, size, threads)
    assert [item for chunk in chunks for item in chunk] == list(range(total))


@pytest.mark.skipif(thread_count(None) < 2, reason="needs two cores")
def test_a_failure_in_another_thread_stops_the_work_and_is_raised():
    caller, failed, before = threading.current_thread(), threading.Event(), threading.active_count()
    started = []

    def work(part):
        started.append(part)
        if threading.current_thread() is not caller:
            failed.set()
            raise KeyError("in a helper")
        failed.wait()

    with pytest.raises(KeyError, match="in a helper"):
        in_chunks(work, 10**7, 1, 2)
    assert len(started) < 10**7
    assert threading.active_count() == before

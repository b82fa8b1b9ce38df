import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vire.media.clock import Clock


def times_of(timestamps, may_jump=False):
    clock = Clock(usual_step=0.04, may_jump=may_jump)
    return [clock.tick(timestamp, None) for timestamp in timestamps], clock.end


@given(st.lists(st.none() | st.integers(-5000, 50000), min_size=1), st.booleans())
def test_time_starts_at_zero_and_always_advances(milliseconds, may_jump):
    times, end = times_of([ms and ms / 1000 for ms in milliseconds], may_jump)
    assert times[0] == 0
    assert (np.diff([*times, end]) > 0).all()


def test_joined_recordings_follow_one_another():
    assert times_of([7, 7.5, 0, 0.5])[0] == pytest.approx([0, 0.5, 1, 1.5])


def test_a_long_gap_is_a_pause_except_in_a_broadcast_stream():
    assert times_of([0, 1, 61])[0] == [0, 1, 61]
    assert times_of([0, 1, 61], may_jump=True)[0] == [0, 1, 2]

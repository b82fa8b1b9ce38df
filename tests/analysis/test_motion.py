from itertools import groupby

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.footage import texture
from vire.analysis.motion import FLOW_SIZE, MotionMeter, activity_sums, motion_activity


@given(st.integers(0, 1000), st.floats(0.01, 0.9))
def test_zero_runs_equal_a_plain_count(seed, share):
    lengths = 5.0 * (np.random.default_rng(seed).random((15, 22)) < share)
    runs = [len(list(run)) for moving, run in groupby(lengths.ravel() > 0) if not moving]
    expected = [sum(low <= n < high for n in runs) for low, high in ((1, 8), (8, 15), (15, 999))]
    assert activity_sums(lengths)[3:].tolist() == expected


@pytest.mark.parametrize(("pixels", "seconds"), [(3, 0.1), (6, 0.2)])
def test_speed_is_in_standard_pixels_whatever_the_interval(pixels, seconds):
    before = cv2.cvtColor(texture(1, FLOW_SIZE), cv2.COLOR_RGB2GRAY)
    sums = MotionMeter().measure(before, np.roll(before, pixels, axis=1), seconds)
    assert sums[2] == pytest.approx(2.0, rel=0.15)


def test_a_still_picture_has_no_activity():
    grey = cv2.cvtColor(texture(1, FLOW_SIZE), cv2.COLOR_RGB2GRAY)
    assert motion_activity(MotionMeter().measure(grey, grey, 0.1))[:4].tolist() == [0, 0, 0, 0]


@pytest.mark.parametrize(("deviation", "level"), [(3, 1), (4, 2), (11, 3), (18, 4), (40, 5)])
def test_intensity_has_the_five_levels_of_mpeg_7(deviation, level):
    sums = 2 * np.array([1, deviation, 0, 0, 0, 0])
    assert motion_activity(sums)[0] == round(255 * (level - 1) / 4)

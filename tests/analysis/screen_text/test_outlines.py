import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vire.analysis.screen_text.outlines import cut_strip, trace_outlines


@given(st.one_of(st.integers(-40, 40), st.integers(55, 125)))
def test_an_outline_runs_along_its_line_rightwards_or_downwards(degrees):
    text_map = np.zeros((200, 200), np.float32)
    core = np.rint(cv2.boxPoints(((100, 100), (120, 10), degrees))).astype(np.int32)
    cv2.fillPoly(text_map, [core], 1)
    (outline,) = trace_outlines(text_map)
    across, down = outline.corners[1] - outline.corners[0]
    assert np.degrees(np.arctan2(down, across)) == pytest.approx(degrees, abs=2)
    assert outline.length > 120 > outline.height > 20


def test_a_level_strip_is_a_plain_crop():
    picture = np.random.default_rng(0).integers(0, 256, (40, 60, 3), np.uint8)
    corners = np.array([[5, 10], [45, 10], [45, 22], [5, 22]], float)
    assert np.array_equal(cut_strip(picture, corners), picture[10:22, 5:45])

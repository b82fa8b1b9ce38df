from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from vire.analysis.screen_text.boxes import Box, merge_overlapping

places, sides = st.integers(0, 30), st.integers(1, 15)
boxes = st.builds(lambda x, y, w, h: Box(x, y, x + w, y + h), places, places, sides, sides)


def painted(*boxes):
    canvas = np.zeros((50, 50), bool)
    for box in boxes:
        canvas[box.pixels] = True
    return canvas


@given(boxes, boxes)
def test_the_intersection_holds_the_shared_pixels(one, other):
    assert (one & other).area == (painted(one) & painted(other)).sum()


@given(st.lists(boxes, max_size=8))
def test_merged_boxes_cover_the_given_ones_without_overlap(given_boxes):
    merged = merge_overlapping(given_boxes)
    assert (painted(*merged) >= painted(*given_boxes)).all()
    assert not any((painted(a) & painted(b)).any() for a, b in combinations(merged, 2))

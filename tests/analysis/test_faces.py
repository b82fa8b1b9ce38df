import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage import data as pictures
from skimage.feature import Cascade

from vire.analysis.faces.cascade import WINDOW, depths
from vire.analysis.faces.finding import find_faces
from vire.models.faces import face_cascade

ASTRONAUT = cv2.cvtColor(pictures.astronaut(), cv2.COLOR_RGB2GRAY)
SMALL = cv2.resize(ASTRONAUT, (128, 128), interpolation=cv2.INTER_AREA)
CLOCKWISE = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)]


def plain_depth(cascade, window):
    for stage, threshold in enumerate(cascade.thresholds):
        total = np.float32(0)
        for test in range(*cascade.bounds[stage : stage + 2]):
            x, y, width, height = cascade.cells[test]
            cells = window[y : y + 3 * height, x : x + 3 * width].reshape(3, height, 3, width)
            sums = cells.sum(axis=(1, 3))
            bits = "".join(str(int(sums[place] >= sums[1, 1])) for place in CLOCKWISE)
            total += cascade.votes[test, int(bits, 2)]
        if total < threshold:
            return stage
    return len(cascade.thresholds)


@given(st.integers(20, 34), st.integers(20, 34), st.integers(1, 3), st.integers(0, 99))
def test_the_scan_equals_a_plain_one(height, width, step, seed):
    """Round the face, so that windows get to every stage."""
    top, left = np.random.default_rng(seed).integers((10, 38), (18, 46))
    grey, cascade = SMALL[top : top + height, left : left + width], face_cascade()
    found = depths(cascade, grey, step)
    rows, columns = (range(0, side - WINDOW + 1, step) for side in grey.shape)
    expected = [[plain_depth(cascade, grey[y:, x:]) for x in columns] for y in rows]
    assert found.tolist() == expected


def test_sums_that_outgrow_sixteen_bits_do_no_harm():
    large = np.pad(SMALL, ((300, 0), (300, 0)), constant_values=255)
    found = depths(face_cascade(), large, 2)[150:, 150:]
    assert np.array_equal(found, depths(face_cascade(), SMALL, 2))
    assert found.max() == len(face_cascade().thresholds)


def test_a_clear_face_is_where_scikit_image_finds_it():
    theirs = Cascade(pictures.lbp_frontal_face_cascade_filename())
    (box,) = theirs.detect_multi_scale(ASTRONAUT, 1.2, 1, (60, 60), (160, 160))
    x, y, size, support = find_faces(face_cascade(), ASTRONAUT, step=1)[0]
    half = box["width"] / 2
    assert (x, y, size) == pytest.approx((box["c"] + half, box["r"] + half, 2 * half), abs=15)
    assert support > 2


@pytest.mark.parametrize("shape", [(1, 1), (2, 400), (400, 16), (100, 100)])
def test_a_blank_of_any_shape_has_no_face(shape):
    assert find_faces(face_cascade(), np.zeros(shape, np.uint8)).shape == (0, 4)

import av
import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage import data as pictures

from benchmarks.camera_footage import HAZARDS, Plan, film
from benchmarks.camera_motion import steps_of
from vire.analysis.camera.moves import DIRECTIONS, NAMES, camera_motion
from vire.analysis.camera.tracking import Step, track
from vire.analysis.confidence import PRESENT, from_bytes
from vire.analysis.motion import FLOW_SIZE

SCENE = cv2.cvtColor(pictures.astronaut(), cv2.COLOR_RGB2GRAY)
STILL = {"camera-still"}


def said(steps):
    confidences = from_bytes(camera_motion(steps))
    return {name for name, value in zip(NAMES, confidences, strict=True) if value >= PRESENT}


def expected(direction):
    return {direction, f"camera-{direction.split('-')[0]}"}


@pytest.fixture
def filmed(tmp_path):
    def run(plan):
        film(tmp_path / "a.mp4", plan, SCENE, pictures.camera(), np.random.default_rng(0))
        return tmp_path / "a.mp4"

    return run


@given(st.floats(-8, 8), st.floats(-8, 8), st.floats(-0.06, 0.06), st.floats(-2, 2))
def test_a_step_equals_the_warp_that_made_it(right, down, closer, degrees):
    width, height = FLOW_SIZE
    scene = cv2.resize(SCENE, (256, 256), interpolation=cv2.INTER_AREA)
    matrix = cv2.getRotationMatrix2D((127.5, 127.5), degrees, np.exp(closer))
    matrix[:, 2] -= (right, down)
    moved = cv2.warpAffine(scene, matrix, (256, 256))
    step = track(scene[68:188, 40:216], moved[68:188, 40:216], 0.5, width / height)
    unit = np.sqrt(width * height)
    assert step == pytest.approx((0.5, right / unit, down / unit, closer), abs=0.006)


@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize("speed", [0.015, 0.3])
def test_slow_and_brisk_moves_are_named(filmed, direction, speed):
    assert said(steps_of(filmed(Plan("plain", (direction,), speed)))) == expected(direction)


@pytest.mark.parametrize("hazard", HAZARDS)
def test_no_hazard_makes_a_move_or_hides_one(filmed, hazard):
    rate = 3 if hazard == "slow rate" else 15
    assert said(steps_of(filmed(Plan(hazard, rate=rate)))) == STILL
    pan = Plan(hazard, ("pan-right",), rate=rate)
    assert said(steps_of(filmed(pan))) == expected("pan-right")


def test_a_pan_too_fast_to_follow_between_samples_is_found(filmed):
    plan = Plan("plain", ("pan-left",), speed=1.2, seconds=2, rate=60)
    assert said(steps_of(filmed(plan))) == expected("pan-left")


def test_directions_are_those_of_the_picture_as_shown(filmed, tmp_path):
    turned = tmp_path / "turned.mp4"
    with av.open(filmed(Plan("plain", ("pan-right",)))) as source, av.open(turned, "w") as target:
        stream = target.add_stream_from_template(source.streams.video[0])
        stream.set_display_rotation(90)
        for packet in source.demux():
            if packet.size:
                packet.stream = stream
                target.mux(packet)
    assert said(steps_of(turned)) == expected("tilt-up")


def test_a_good_part_of_a_shot_counts_and_a_nudge_does_not():
    rest, right, left = Step(0.5, 0, 0, 0), Step(0.5, 0.03, 0, 0), Step(0.5, -0.03, 0, 0)
    assert said([rest] * 12 + [right] * 8) == expected("pan-right")
    assert said([right] * 8 + [left] * 8) == {"camera-pan", "pan-left", "pan-right"}
    assert said([rest] * 10 + [Step(0.5, 0.01, 0, 0)] + [rest] * 10) == STILL


def test_what_cannot_be_followed_is_not_called_anything():
    flat = np.full(FLOW_SIZE[::-1], 90, np.uint8)
    assert track(flat, flat, 0.5, 1.5) is None
    assert said([]) == said([None]) == said([Step(0.5, 0, 0, 0), None, None, None]) == set()

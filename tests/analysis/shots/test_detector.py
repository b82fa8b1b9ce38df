import tracemalloc
from functools import cache
from itertools import pairwise

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.footage import texture
from vire.analysis.shots import detector as module
from vire.analysis.shots.classifier import KINDS
from vire.analysis.shots.detector import LONGEST_WAIT, SHORTEST_SHOT, ShotDetector

BLACK = np.array([16.0, 128, 128])[:, None, None] * np.ones((32, 32))
WHITE = np.array([235.0, 128, 128])[:, None, None] * np.ones((32, 32))


@cache
def scenery(seed):
    return cv2.cvtColor(texture(seed, (128, 128)), cv2.COLOR_RGB2YUV)


def view(seed, time, speed=0.05):
    """A miniature of a camera that pans `speed` widths a second."""
    shift = np.array([[1, 0, 128 * speed * time], [0, 1, 0]])
    moved = cv2.warpAffine(scenery(seed), shift, (128, 128), borderMode=cv2.BORDER_REFLECT)
    return cv2.resize(moved, (32, 32), interpolation=cv2.INTER_AREA).transpose(2, 0, 1) * 1.0


def detect(picture_at, seconds, rate=25):
    detector = ShotDetector()
    for frame in range(round(seconds * rate)):
        detector.push(frame / rate, picture_at(frame / rate).clip(0, 255).astype(np.uint8))
    return detector.finish(seconds)


def dissolve(old, new, done):
    return old + done * (new - old)


def fade(old, new, done):
    return dissolve(BLACK, old if done < 0.5 else new, abs(2 * done - 1))


def wipe(old, new, done):
    return np.where(np.arange(32) < 32 * done, new, old)


@pytest.mark.parametrize("rate", [3, 12, 24, 30, 50, 60, 120])
def test_cuts_are_exact_at_any_rate(rate):
    firsts = [0, 2 * rate + 1, 5 * rate, 7 * rate + 2]
    shots = detect(lambda t: view(sum(t * rate > first - 0.5 for first in firsts), t), 10, rate)
    assert [shot.first_frame for shot in shots] == firsts
    assert [shot.last_frame + 1 for shot in shots] == [*firsts[1:], 10 * rate]
    assert [shot.transition for shot in shots] == [None, "cut", "cut", "cut"]


@pytest.mark.parametrize("rate", [12, 25, 60])
@pytest.mark.parametrize("length", [0.5, 1.5])
@pytest.mark.parametrize("effect", [dissolve, fade, wipe])
def test_gradual_transitions_have_their_kind_and_extent(request, effect, length, rate):
    if (effect, length, rate) == (wipe, 1.5, 12):
        reason = "a slow wipe between moving shots at a low rate is taken for motion"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))

    def picture(time):
        return effect(view(1, time), view(2, time), np.clip((time - 3) / length, 0, 1))

    old, new = detect(picture, 8, rate)
    assert new.transition == effect.__name__
    assert (old.end, new.start) == pytest.approx((3, 3 + length), abs=0.2)


def flash(time):
    return dissolve(view(1, time), WHITE, 0.8 * (2 <= time < 2.08))


def whip_pan(time):
    return view(1, np.tanh(2 * (time - 3)), speed=0.8)


def caption(time):
    picture = view(1, time)
    if 2 < time < 4:
        picture[:, 24:30, 2:30] = WHITE[:, :6, :28]
    return picture


def repeated_frames(time):
    return view(1, time // 0.2 * 0.2, speed=0.3)


def letterboxed(picture):
    return np.where((np.abs(np.arange(32) - 15.5) < 6)[:, None], picture, BLACK)


@pytest.mark.parametrize("boxed", [False, True])
@pytest.mark.parametrize("picture", [flash, whip_pan, caption, repeated_frames])
def test_other_changes_begin_no_shot(picture, boxed):
    assert len(detect(lambda t: letterboxed(picture(t)) if boxed else picture(t), 6)) == 1


def test_a_cut_is_found_between_wide_bars():
    shots = detect(lambda time: letterboxed(view(int(time // 2), time)), 4)
    assert [shot.first_frame for shot in shots] == [0, 50]


def test_fades_at_the_ends_belong_to_the_only_shot():
    (shot,) = detect(lambda t: dissolve(BLACK, view(1, t), np.clip(min(t, 5 - t) - 0.2, 0, 1)), 5)
    assert (shot.first_frame, shot.last_frame) == (0, 124)


@pytest.mark.parametrize(("black", "kinds"), [(0.4, ["fade"]), (2, ["cut", "cut"])])
def test_black_is_a_shot_only_if_it_lasts(black, kinds):
    shots = detect(lambda t: BLACK if 2 <= t < 2 + black else view(int(t > 2), t), 7)
    assert [shot.transition for shot in shots[1:]] == kinds


@pytest.mark.parametrize("frames", [1, 2, 10])
def test_the_briefest_videos_are_one_shot(frames):
    (shot,) = detect(lambda time: view(1, time), frames / 25)
    assert (shot.start, shot.end, shot.last_frame) == (0, frames / 25, frames - 1)


def test_memory_does_not_grow_with_length():
    pictures, detector, held = [view(n, 0).astype(np.uint8) for n in range(7)], ShotDetector(), []
    tracemalloc.start()
    for frame in range(6000):
        detector.push(frame / 25, pictures[frame // 50 % 7].copy())
        held += [tracemalloc.get_traced_memory()[0]] if frame % 10 == 0 else []
    tracemalloc.stop()
    assert len(detector.finish(240)) == 120
    assert max(held[500:]) - max(held[:100]) < 100 * 5000


@settings(max_examples=100)
@given(st.integers(0, 2**32), st.sampled_from([3, 12, 25, 60, 240]), st.booleans())
def test_promises_hold_whatever_the_classifier_says(seed, rate, variable):
    random = np.random.default_rng(seed)
    share, run = random.choice([0.02, 0.3, 0.97]), random.choice([1, 3, 40])

    def guess(measures):
        changes = random.random(len(measures)) < share
        kinds = np.repeat(changes * random.integers(1, len(KINDS), len(measures)), run)
        return np.eye(len(KINDS))[kinds[: len(measures)]]

    count = random.integers(1, 600)
    steps = random.uniform(0.05, 1, count) if variable else np.ones(count)
    times = np.cumsum([0, *steps / rate]).tolist()
    pictures = [BLACK.astype(np.uint8), view(1, 0).astype(np.uint8)]
    detector, promised = ShotDetector(), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "classify", guess)
        patch.setattr(module, "measure", lambda miniatures, _: miniatures[module.HISTORY :, 0, 0])
        for frame, shown in enumerate(np.repeat(random.random(count) < 0.7, run)[:count]):
            detector.push(times[frame], pictures[int(shown)])
            assert len(promised) <= detector.settled <= frame
            assert times[frame] - times[detector.settled] <= LONGEST_WAIT
            promised += map(detector.shot_of, range(len(promised), detector.settled))
        shots = detector.finish(times[-1])

    owners = [None] * count
    for number, shot in enumerate(shots):
        owners[shot.first_frame : shot.last_frame + 1] = [number] * (
            shot.last_frame + 1 - shot.first_frame
        )
        assert (shot.start, shot.end) == (times[shot.first_frame], times[shot.last_frame + 1])
        assert shot.end - shot.start >= min(SHORTEST_SHOT, times[-1])
    assert (shots[0].first_frame, shots[-1].last_frame) == (0, count - 1)
    for old, new in pairwise(shots):
        assert old.last_frame < new.first_frame
        assert (new.transition == "cut") == (old.end == new.start)
        assert new.start - old.end <= 6
    assert owners == [detector.shot_of(frame) for frame in range(count)]
    assert owners[: len(promised)] == promised


def slide(seed, lines=4):
    picture = WHITE.copy()
    for line, marks in enumerate(np.random.default_rng(seed).random((lines, 24)) < 0.5):
        picture[0, 5 + 6 * line, 4:28][marks] = 30
    return picture


def plain_colour(seed):
    return np.array([120.0, 60 + 40 * seed, 190 - 30 * seed])[:, None, None] * np.ones((32, 32))


@pytest.mark.parametrize("rate", [5, 25, 60])
@pytest.mark.parametrize(("picture", "seconds"), [(slide, 2), (plain_colour, 2), (plain_colour, 1)])
def test_cuts_between_motionless_graphics_are_found(picture, seconds, rate):
    shots = detect(lambda t: picture(int(t / seconds + 1e-6)), 4 * seconds, rate)
    assert [shot.first_frame for shot in shots] == [n * seconds * rate for n in range(4)]
    assert {shot.transition for shot in shots[1:]} == {"cut"}


@pytest.mark.parametrize(
    "picture",
    [
        lambda t: slide(1, lines=2 + int(t // 2)),
        lambda t: caption(0) if t < 2 else np.where(np.arange(32)[:, None] > 26, WHITE, caption(0)),
        lambda t: dissolve(view(1, 0), WHITE, 0.8 * (2 <= t < 2.08)),
    ],
    ids=["bullet points", "caption", "flash"],
)
def test_what_is_added_to_a_motionless_picture_begins_no_shot(picture):
    assert len(detect(picture, 6)) == 1

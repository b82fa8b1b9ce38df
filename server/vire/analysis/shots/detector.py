"""Frames in, shots out, in one pass."""

from array import array
from bisect import bisect_right

import cv2
import numpy as np

from vire.analysis.shots.classifier import CONTEXT, classify
from vire.analysis.shots.measures import HISTORY, measure
from vire.analysis.shots.sequence import SHORTEST_SHOT, Shot, ShotSequence
from vire.analysis.shots.stills import StillCuts
from vire.analysis.shots.transitions import DOUBT, read_run

__all__ = ["LONGEST_WAIT", "SHORTEST_SHOT", "Shot", "ShotDetector"]

LONGEST_WAIT = 6.0
"""Seconds of video until a frame is settled, at three frames a second or more."""

# Measuring is cheapest in large batches, so it is put off for as long as is allowed.
_PATIENCE = 5.4
_SHORTEST_BATCH = 0.25
_LOOK_AHEAD = 1.6
_LONGEST_TRANSITION = 3.0
# Faster video is sampled: 48, 50, 60 and 120 frames a second become 24 to 30.
_SHORTEST_STEP = 0.027
_BLANK_RANGE = 10


class ShotDetector:
    """`push` every frame, then `finish`. A step is the change from one sample to the next."""

    def __init__(self) -> None:
        self.settled = 0
        """The number of leading frames whose shot is known for good."""
        self._sequence = ShotSequence()
        self._times = self._sequence.times
        self._samples = array("q")  # the frames that are measured
        self._jumps = array("q")  # for each step, the frame at which it changes most
        self._largest_jump = (0.0, 0)
        self._latest = np.empty(0)
        self._miniatures: list[np.ndarray] = []  # HISTORY, then the unmeasured samples
        self._measures: list[np.ndarray] = []  # CONTEXT, then the undecided steps
        self._decided = 1  # the step into sample 0 is none
        self._run: list[np.ndarray] = []  # the last decided steps, while they may be changes
        self._stills = StillCuts()
        self._next_batch = 0.0
        # Once glibc has freed a block this large, it stops handing each batch's memory back to
        # the system and faulting it in again.
        np.empty(16 << 20, np.uint8)

    def push(self, time: float, miniature: np.ndarray) -> None:
        frame = len(self._times)
        self._times.append(time)
        if not frame:
            self._miniatures = [miniature] * HISTORY
        is_sample = not frame or time - self._times[self._samples[-1]] >= _SHORTEST_STEP
        if frame and not (is_sample and self._samples[-1] == frame - 1):
            change = cv2.norm(miniature.ravel(), self._latest.ravel(), cv2.NORM_L1)
            self._largest_jump = max(self._largest_jump, (change, frame))
        self._latest = miniature
        if is_sample:
            self._sample(frame)
            if time >= self._next_batch and time - self._times[self.settled] >= _PATIENCE:
                self._decide(until=time - _LOOK_AHEAD)
                self._settle()
                self._next_batch = time + _SHORTEST_BATCH

    def shot_of(self, frame: int) -> int | None:
        """The number of a settled frame's shot; None within a gradual transition."""
        return self._sequence.shot_of(frame)

    def finish(self, end: float) -> list[Shot]:
        """Settle the remaining frames, the last of which is shown until `end`."""
        last = len(self._times) - 1
        if self._samples[-1] != last:
            self._sample(last)
        self._decide(until=np.inf)
        self._end_run()
        shots = self._sequence.finish(end, self.settled)
        self.settled = last + 1
        return shots

    def _sample(self, frame: int) -> None:
        self._samples.append(frame)
        self._jumps.append(self._largest_jump[1] or frame)
        self._largest_jump = (0.0, 0)
        self._miniatures.append(self._latest)

    def _decide(self, until: float) -> None:
        """Classify the steps up to a time, in view of all that has been pushed."""
        self._measure()
        chances = classify(np.array(self._measures))
        offset = len(self._samples) - len(chances)
        self._stills.overrule(chances, offset)
        stop = bisect_right(self._samples, until, self._decided, key=self._times.__getitem__)
        for row in chances[self._decided - offset : stop - offset]:
            is_change = row[0] < 1 - DOUBT
            if self._run and (not is_change or self._run_is_overlong()):
                self._end_run()
            if is_change:
                self._run.append(row)
            self._decided += 1
        del self._measures[: max(self._decided - offset - CONTEXT, 0)]

    def _measure(self) -> None:
        count = len(self._miniatures) - HISTORY
        if not count:
            return
        miniatures = np.array(self._miniatures)
        del self._miniatures[:count]
        times = [self._times[frame] for frame in self._samples[-count - HISTORY :]]
        steps = sorted(np.diff(times).tolist()) or [0.0]
        self._measures.extend(measure(miniatures, steps[len(steps) // 2]))
        self._stills.add(miniatures[HISTORY - 1 :], times[-count:], len(self._samples) - count)
        planes = miniatures[HISTORY:].reshape(count, 3, -1)
        colourless = np.abs(planes[:, 1:, 0] - np.int16(128)).max(axis=1) < _BLANK_RANGE
        blank = colourless & (np.ptp(planes[:, 0], axis=1) < _BLANK_RANGE)
        covered = np.diff(self._samples[-count:], prepend=len(self._sequence.blank) - 1)
        self._sequence.blank += np.repeat(blank, covered).tobytes()

    def _run_is_overlong(self) -> bool:
        began = self._samples[self._decided - len(self._run) - 1]
        return self._times[self._samples[self._decided]] - self._times[began] > _LONGEST_TRANSITION

    def _end_run(self) -> None:
        offset = self._decided - len(self._run)
        for found in read_run(np.array(self._run)) if self._run else []:
            first, last = offset + found.first_step, offset + found.last_step
            if self._stills.is_frozen(first, last):
                continue
            if found.kind == "cut":
                old_last, new_first = self._jumps[first] - 1, self._jumps[first]
            else:
                old_last, new_first = self._samples[first - 1], self._samples[last]
            self._sequence.add_transition(found.kind, old_last, new_first)
        self._run = []

    def _settle(self) -> None:
        """No transition still to be found can begin before the frame `safe`."""
        safe = self._samples[self._decided - len(self._run) - 1]
        self.settled = safe if self._sequence.is_shot(safe) else self._sequence.first

"""Presentation timestamps to seconds from the first frame shown."""

# MPEG streams that were joined or wrapped around jump further than any real pause.
_LONGEST_STEP_BACK = 1.0
_LONGEST_GAP_IN_BROADCAST = 10.0
_TICK = 0.001


class Clock:
    """Gives every frame a time later than the one before, whatever the file says."""

    def __init__(self, usual_step: float, may_jump: bool) -> None:
        self.origin = 0.0
        """The first frame's timestamp, in seconds."""
        self.end = 0.0
        """When the latest frame stops being shown."""
        self._time: float | None = None
        self._step = usual_step
        self._shift = 0.0
        self._may_jump = may_jump

    def tick(self, timestamp: float | None, length: float | None) -> float:
        if self._time is None:
            self.origin = self._shift = timestamp or 0.0
            time = 0.0
        else:
            time = self._follow(self._time, timestamp)
        # Some muxers write one millisecond for a length that they do not know.
        self._time, self.end = time, time + (length if length and length > _TICK else self._step)
        return time

    def _follow(self, previous: float, timestamp: float | None) -> float:
        if timestamp is None:
            return self.end
        step = timestamp - self._shift - previous
        if step < -_LONGEST_STEP_BACK or (self._may_jump and step > _LONGEST_GAP_IN_BROADCAST):
            self._shift = timestamp - self.end
            return self.end
        if step <= 0:
            return previous + _TICK
        self._step = step
        return previous + step

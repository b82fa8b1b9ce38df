"""SMPTE timecode. Drop-frame, written with a semicolon, skips labels and never frames."""

import re
from dataclasses import dataclass
from fractions import Fraction

_LABEL = re.compile(r"(\d\d):(\d\d):(\d\d)([:;.])(\d{2,3})")


@dataclass(frozen=True)
class Timecodes:
    """The labels of one video's frames."""

    rate: Fraction
    drop_frame: bool = False
    first: int = 0
    """The first frame's distance, in frames, from 00:00:00:00."""

    @classmethod
    def starting_at(cls, label: str | None, rate: Fraction) -> "Timecodes":
        """A missing or malformed label counts as zero."""
        if not (found := _LABEL.fullmatch(label or "")):
            return cls(rate)
        hours, minutes, seconds, frames = map(int, found.group(1, 2, 3, 5))
        labels = cls(rate, found[4] != ":" and round(rate) in (30, 60))
        minutes += 60 * hours
        skipped = labels._dropped * (minutes - minutes // 10)
        first = (60 * minutes + seconds) * labels._per_second + frames - skipped
        return cls(rate, labels.drop_frame, first)

    def at(self, seconds: float) -> str:
        frame = self.first + round(seconds * float(self.rate))
        per_minute = 60 * self._per_second - self._dropped
        tens, rest = divmod(frame, 10 * per_minute + self._dropped)
        frame += self._dropped * (9 * tens + max(0, rest - self._dropped) // per_minute)
        whole, frames = divmod(frame, self._per_second)
        clock = f"{whole // 3600 % 24:02}:{whole // 60 % 60:02}:{whole % 60:02}"
        return f"{clock}{';' if self.drop_frame else ':'}{frames:02}"

    @property
    def _per_second(self) -> int:
        return max(1, round(self.rate))

    @property
    def _dropped(self) -> int:
        return self._per_second // 15 if self.drop_frame else 0

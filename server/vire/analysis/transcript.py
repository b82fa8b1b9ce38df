"""Timed text, whether it comes from subtitles, speech or the screen."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Segment:
    """A cue, a spoken sentence, or text that stays on screen for a while."""

    start: float
    end: float
    """Seconds from the first frame shown."""
    text: str
    language: str | None = None
    """An ISO 639-1 code such as `en`, where it is known."""
    speaker: str | None = None
    """Differs between consecutive segments of a track when the voice changes."""
    track: str = ""
    """Tells apart texts that run side by side: a subtitle file or stream, or a microphone."""
    marks: tuple[tuple[int, float], ...] = ()
    """Where word times are known: (offset into `text`, seconds), both rising."""

"""Parsed cues to finished tracks, one for each language."""

import math
from collections import defaultdict
from dataclasses import replace

from vire.analysis.transcript import Segment
from vire.media.subtitles.cues import Cue, tidy
from vire.media.subtitles.repeats import without_repeats
from vire.media.subtitles.speakers import to_segments

Track = list[Segment]

_USUAL_LENGTH = 3.0


def make_tracks(cues: list[Cue], label: str, language: str | None) -> list[Track]:
    """`language` overrules a header, which tools fill in as English, unless there are several."""
    by_language: dict[str | None, list[Cue]] = defaultdict(list)
    # Players do not show a cue without length, so people hide notes in them.
    for cue in sorted((cue for cue in cues if cue.end != cue.start), key=lambda cue: cue.start):
        if not cue.start < cue.end < math.inf:
            cue = replace(cue, end=cue.start + _USUAL_LENGTH)
        by_language[cue.language].append(cue)
    tracks = []
    for own, members in by_language.items():
        several = len(by_language) > 1
        name = tidy(f"{label} ({own})" if several and own else label)
        code = (own or language) if several else (language or own)
        segments = to_segments(without_repeats(members))
        tracks.append([replace(segment, track=name, language=code) for segment in segments])
    return [track for track in tracks if track]

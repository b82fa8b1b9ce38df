"""A transcript as a request brings it: JSON segments, or a subtitle file."""

import re
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, model_validator

from vire.analysis.transcript import Segment, Source
from vire.documents.json_text import is_json, parse_json
from vire.documents.text import document_text
from vire.errors import VireError, describe_invalid
from vire.forms import form
from vire.media.subtitles.cues import MOST_BYTES, SubtitleError, tidy
from vire.search.query import Strict

LANGUAGE = form(r"^[a-z]{2,3}$", "be a language code in lower case, such as fi")
_MOST_SEGMENTS = 200_000
_TRACK = "edited"
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")

Seconds = Annotated[float, Field(ge=0, le=10**7, allow_inf_nan=False)]


class NewSegment(Strict):
    start: Seconds
    end: Seconds
    text: str = Field(max_length=100_000)
    language: str | None = Field(default=None, pattern=LANGUAGE)
    speaker: str | None = Field(default=None, max_length=1000)
    source: Literal["subtitles", "speech"] = "subtitles"
    track: str | None = Field(default=None, max_length=5000)
    marks: list[tuple[int, Seconds]] = Field(default_factory=list)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.end < self.start:
            raise ValueError("it ends before it starts")
        return self


class NewTranscript(Strict):
    segments: list[NewSegment] = Field(max_length=_MOST_SEGMENTS)
    edited: bool = False
    """Ignored, so that an answer can be sent back as it is."""


def read_transcript(data: bytes, language: str | None) -> list[tuple[Source, Segment]]:
    """`language` is for the segments that name none."""
    try:
        text = document_text(data, MOST_BYTES)
        read = _from_json(text) if is_json(text) else _from_subtitles(text, language)
    except VireError as error:
        raise VireError(f"The transcript was not replaced: {error}.") from error
    return [(source, replace(each, language=each.language or language)) for source, each in read]


def _from_json(text: str) -> list[tuple[Source, Segment]]:
    given = parse_json(text)
    try:
        new = NewTranscript.model_validate({"segments": given} if type(given) is list else given)
    except ValidationError as error:
        raise VireError(describe_invalid(error.errors())) from None
    # A line added without a track belongs with the others; on one of its own it would not show.
    named = [each for each in reversed(new.segments) if each.track is not None]
    tracks = {each.source: each.track for each in named}
    return [
        (each.source, _segment(each, tracks.get(each.source) or _TRACK))
        for each in new.segments
        if tidy(each.text)
    ]


def _segment(new: NewSegment, usual_track: str) -> Segment:
    text, speaker = _storable(new.text), new.speaker and _storable(new.speaker)
    track = usual_track if new.track is None else _storable(new.track)
    offsets = [offset for offset, _ in new.marks]
    # Those left over from a longer text would misplace its words.
    fit = offsets == sorted(offsets) and all(0 <= offset <= len(text) for offset in offsets)
    marks = tuple(new.marks) if fit else ()
    return Segment(new.start, new.end, text, new.language, speaker, track, marks)


def _storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)


def _from_subtitles(text: str, language: str | None) -> list[tuple[Source, Segment]]:
    """All of it or nothing. Unlike `media.subtitles.reading`, these modules load no decoder."""
    from vire.media.subtitles.files import parse_subtitles
    from vire.media.subtitles.tracks import make_tracks

    parsed = parse_subtitles(text)
    if parsed.unreadable:
        raise SubtitleError(f"the cue at {parsed.unreadable[0]} cannot be read")
    tracks = make_tracks(parsed.cues, _TRACK, language)
    if not tracks:
        raise SubtitleError("it holds no cues")
    return [
        ("subtitles", replace(each, start=max(0.0, each.start)))
        for track in tracks
        for each in track
        if each.end > 0
    ]

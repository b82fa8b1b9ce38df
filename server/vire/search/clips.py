"""Clips as people ask for them, and as they get them back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)
from sqlalchemy import Connection

from vire.errors import NotFound, VireError
from vire.forms import STORABLE
from vire.search.hits import shape_video, thumbnail_url
from vire.search.query import Amount, Id, Strict
from vire.search.results import Video
from vire.search.scope import OWNER, Scope
from vire.store.clips import ClipSource, StoredClip
from vire.store.spans import shots_at, spans_of_shots
from vire.store.videos import StoredVideo, find_videos, videos_with_digests

LONGEST_NOTE = 10_000
STILL_SECONDS = 5.0
LONGEST_STILL = 3600.0
# A player's clock, or a time that was rounded, may run this far past the end.
_OVERSHOOT = 0.1
_SHORTEST = 0.001

# A text field gives every line end back as LF, which would look like somebody else's change.
Note = Annotated[
    str,
    StringConstraints(max_length=LONGEST_NOTE, pattern=STORABLE),
    AfterValidator(lambda note: note.replace("\r\n", "\n").replace("\r", "\n")),
]


class NewClip(Strict):
    """Give `shot` or `video`. Either way, `start` and `end` count from the video's first frame."""

    shot: Id | None = None
    video: Id | None = None
    start: Amount | None = Field(default=None, description="Seconds; by default, where it starts.")
    end: Amount | None = Field(default=None, description="The first moment that is left out.")
    note: Note = ""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.shot is None) == (self.video is None):
            raise ValueError("give either shot or video")
        return self


class ClipChange(Strict):
    """What is left out stays as it is."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"start": 61.5, "end": "00:01:04:12"}]}
    )

    start: Amount | str | None = Field(default=None, description="Seconds, or a source timecode.")
    end: Amount | str | None = Field(default=None, description="The first moment that is left out.")
    note: Note | None = None
    previous_note: Note | None = Field(
        default=None, description="If somebody has changed the note from this, both are kept."
    )


class Clip(BaseModel):
    id: int
    name: str = Field(description="Its video's, or the name that it had when it was collected.")
    video: Video | None = Field(description="Null while the video is not in the library.")
    start: float
    end: float
    timecode_in: str | None
    timecode_out: str | None = Field(description="Of the first frame that is left out.")
    note: str
    shot: int | None = Field(description="The one at its in point.")
    thumbnail: str | None


def source_of(video: StoredVideo) -> ClipSource:
    facts, name = video.facts, shape_video(video, OWNER).name
    size, timing = (facts.width, facts.height), (facts.frame_rate, facts.timecode)
    return ClipSource(
        video.digest, name, facts.kind, facts.duration, *size, *timing, facts.has_sound
    )


def videos_of(connection: Connection, clips: Sequence[StoredClip]) -> dict[bytes, StoredVideo]:
    """By digest, those of their videos that are in the library now."""
    ids = videos_with_digests(connection, list({clip.source.digest for clip in clips}))
    return {video.digest: video for video in find_videos(connection, list(ids.values())).values()}


def resolve_clips(connection: Connection, wanted: Sequence[NewClip]) -> list[StoredClip]:
    shots = spans_of_shots(connection, [each.shot for each in wanted if each.shot])
    ids = [each.video or shots[each.shot or 0][0] for each in wanted]
    sources = {n: source_of(video) for n, video in find_videos(connection, list(set(ids))).items()}
    if unknown := set(ids) - sources.keys():
        raise NotFound(f"There is no video {min(unknown)}.")

    def resolve(asked: NewClip, source: ClipSource) -> StoredClip:
        start, end = shots[asked.shot][1:] if asked.shot else (0.0, source.duration)
        start = start if asked.start is None else asked.start
        end = end if asked.end is None else asked.end
        # The shot of a still has next to no length.
        if source.kind == "still" and end <= source.duration + _SHORTEST:
            start, end = 0.0, STILL_SECONDS
        return _checked(StoredClip(source, start, end, asked.note))

    return [resolve(asked, sources[n]) for asked, n in zip(wanted, ids, strict=True)]


def changed_clip(clip: StoredClip, change: ClipChange) -> StoredClip:
    start = clip.start if change.start is None else _seconds(clip.source, change.start)
    end = clip.end if change.end is None else _seconds(clip.source, change.end)
    note = clip.note if change.note is None else change.note
    if change.previous_note not in (None, clip.note) and clip.note not in note:
        note = f"{clip.note}\n{note}".strip()
    if len(note) > LONGEST_NOTE:
        raise VireError("The note was changed elsewhere, and the two are too long to keep both.")
    return _checked(replace(clip, start=start, end=end, note=note))


def _seconds(source: ClipSource, point: float | str) -> float:
    if not isinstance(point, str):
        return point
    if not (labels := source.timecodes):
        raise VireError(f"{source.name} has no timecode; give seconds.")
    seconds = labels.seconds_at(point)
    if seconds is None or seconds > source.duration + _OVERSHOOT:
        extent = f"{labels.at(0)} to {labels.at(source.duration)}"
        raise VireError(f"{point[:40]} is no timecode of {source.name}, which runs from {extent}.")
    return seconds


def _checked(clip: StoredClip) -> StoredClip:
    source = clip.source
    last = LONGEST_STILL if source.kind == "still" else source.duration
    if clip.end > last + _OVERSHOOT:
        raise VireError(f"A clip of {source.name} cannot end after {last:.3f} seconds.")
    end = min(clip.end, last)
    if end - clip.start < _SHORTEST:
        raise VireError(f"The in point must come before the out point in {source.name}.")
    return clip if end == clip.end else replace(clip, end=end)


def shape_clips(
    connection: Connection, clips: Sequence[StoredClip], library: str, scope: Scope
) -> list[Clip]:
    """`library` is the database's tag."""
    videos = {d: shape_video(video, scope) for d, video in videos_of(connection, clips).items()}
    held = [clip for clip in clips if clip.source.digest in videos]
    found = shots_at(connection, [(videos[clip.source.digest].id, clip.start) for clip in held])
    shots = {clip.id: shot for clip, shot in zip(held, found, strict=True)}

    def shape(clip: StoredClip) -> Clip:
        video, shot, labels = (
            videos.get(clip.source.digest),
            shots.get(clip.id),
            clip.source.timecodes,
        )
        seen = clip.source.kind != "sound"
        return Clip(
            id=clip.id,
            name=video.name if video else clip.source.name,
            video=video,
            start=clip.start,
            end=clip.end,
            timecode_in=labels.at(clip.start) if labels else None,
            timecode_out=labels.at(clip.end) if labels else None,
            note=clip.note,
            shot=shot,
            thumbnail=thumbnail_url(library, shot) if shot and seen else None,
        )

    return [shape(clip) for clip in clips]

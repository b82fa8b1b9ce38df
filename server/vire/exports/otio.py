"""OpenTimelineIO. Its own library writes the file; this module is imported only when needed."""

from fractions import Fraction
from typing import Any

import opentimelineio as otio
from opentimelineio.opentime import RationalTime, TimeRange

from vire.exports.media import Lane, Media
from vire.exports.text import single_line
from vire.exports.timeline import Event, Timeline, frames_in

# The format itself says nothing of channels, or of which sound belongs to which picture.
_RESOLVE = "Resolve_OTIO"


def write_otio(timeline: Timeline) -> str:
    media = Media(timeline)
    start = RationalTime(timeline.record.first, float(timeline.rate))
    tracks = [_track(timeline, media, None, "V1")]
    tracks += [_track(timeline, media, lane, f"A{n}") for n, lane in enumerate(media.lanes, 1)]
    written = otio.schema.Timeline(single_line(timeline.title), tracks, start)
    return otio.core.serialize_json_to_string(written, indent=1)


def _track(timeline: Timeline, media: Media, lane: Lane | None, name: str) -> Any:
    """Without a lane, the picture's."""
    track = otio.schema.Track(name, kind="Audio" if lane else "Video")
    if lane:
        track.metadata[_RESOLVE] = {"Audio Type": "Stereo" if lane[0] == 2 else "Mono"}
    reached = 0
    for number, event in enumerate(timeline.events, 1):
        feeds, is_seen = media.feeds[event.medium], event.medium.source.kind != "sound"
        if not (lane in feeds if lane else is_seen):
            continue
        if event.record_in > reached:
            gap = _range(0, event.record_in - reached, timeline.rate)
            track.append(otio.schema.Gap(source_range=gap))
        links: dict[str, object] = {"Link Group ID": number}
        if lane:
            feed = feeds[lane]
            links["Channels"] = [
                {"Source Channel ID": feed.channel + n, "Source Track ID": feed.stream}
                for n in range(lane[0])
            ]
        marked = lane is None or not is_seen
        track.append(_clip(event, media, timeline.rate, links, marked))
        reached = event.record_in + event.length
    return track


def _clip(event: Event, media: Media, rate: Fraction, links: object, marked: bool) -> Any:
    medium, labels = event.medium, media.labels(event)
    name, is_still = single_line(medium.source.name), medium.source.kind == "still"
    frames = event.source_out if is_still else frames_in(medium, labels)
    available = _range(labels.first, frames, labels.rate)
    reference: Any = otio.schema.MissingReference(available_range=available)
    if medium.path:
        reference = otio.schema.ExternalReference(medium.path.as_uri(), available)
    reference.name = name
    first = labels.first + event.source_in
    played = _range(first, event.length * labels.rate / rate, labels.rate)
    clip = otio.schema.Clip(name, reference, played, {_RESOLVE: links})
    if marked and (note := single_line(event.note)):
        clip.markers.append(otio.schema.Marker(note, _range(first + event.head, 1, labels.rate)))
    return clip


def _range(start: int, length: int | Fraction, rate: Fraction) -> Any:
    return TimeRange(RationalTime(start, float(rate)), RationalTime(float(length), float(rate)))

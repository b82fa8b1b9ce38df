"""The exports that are text, and so are made at once."""

from collections.abc import Callable
from dataclasses import dataclass

from vire.exports import chapters, listings
from vire.exports.edl import write_edl
from vire.exports.fcp_xml import write_fcp_xml
from vire.exports.request import ListExport, ListFormat
from vire.exports.selection import Selection, select
from vire.exports.text import file_stem
from vire.exports.timeline import Timeline, lay_out
from vire.search.live import LiveSnapshot
from vire.search.scope import Scope

FILE_TYPES: dict[ListFormat, tuple[str, str]] = {
    "otio": (".otio", "application/json"),
    "xml": (".xml", "application/xml"),
    "edl": (".edl", "text/plain"),
    "csv": (".csv", "text/csv"),
    "json": (".json", "application/json"),
    # Beside its video, a name that ended in .vtt alone would be that of its subtitles.
    "vtt": (".chapters.vtt", "text/vtt"),
    "ffmetadata": (".ffmetadata", "text/plain"),
    "chapters": (".chapters.txt", "text/plain"),
}


@dataclass(frozen=True)
class Written:
    name: str
    media_type: str
    data: bytes
    selection: Selection


def _write_otio(timeline: Timeline) -> str:
    from vire.exports.otio import write_otio

    return write_otio(timeline)


_WRITERS: dict[ListFormat, Callable[[Timeline], str]] = {
    "otio": _write_otio,
    "xml": write_fcp_xml,
    "edl": write_edl,
    "vtt": chapters.write_vtt,
    "ffmetadata": chapters.write_ffmetadata,
    "chapters": chapters.write_plain,
}


def write_list(live: LiveSnapshot, export: ListExport, scope: Scope) -> Written:
    timeline = lay_out(select(live, export, scope), export)
    if write := _WRITERS.get(export.format):
        text = write(timeline)
    else:
        with live.database.read() as connection:
            clips = listings.records(connection, timeline, scope)
        as_table = export.format == "csv"
        text = (
            listings.write_table(clips) if as_table else listings.write_json(timeline.title, clips)
        )
    suffix, media_type = FILE_TYPES[export.format]
    name = file_stem(timeline.title) + suffix
    return Written(name, media_type, text.encode(errors="replace"), timeline.selection)

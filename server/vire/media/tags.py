"""What a file says about itself: descriptive tags, and when it was recorded."""

import re
import struct
import warnings
from collections.abc import Mapping
from pathlib import Path

from PIL import ExifTags, Image

from vire.analysis.dates import read_date
from vire.analysis.fields import (
    LONGEST_NAME,
    LONGEST_VALUE,
    RECORDED,
    RESERVED,
    field_name,
    field_value,
)
from vire.errors import VireError
from vire.media.container import open_container

_MOST_TAGS = 50
_APPLE = "com.apple.quicktime."
# The best first: creation_time is in UTC, and is often the time of the last conversion.
_DATES = (
    *("creationdate", "date_recorded", "date", "origination_date"),
    *("creation_time", "modification_date", "year"),
)
_ZERO_DATE = re.compile(r"1904-01-01|1903-12-31T|1970-01-01|1969-12-31T|2001-01-01T00:00:00Z")
_TECHNICAL = re.compile(
    r"""brand|version|encod|software|handler|vendor|timecode|uid|umid|guid|^uu|replaygain|r128
    |^itun|^id3v2|^wm|^_|^com\.|^com_|^xmp|^application|^product_|^toolkit|^operational|^coding
    |^service_provider|^company_name|^material_|^time_reference|^origination_time|^gapless|^media_type
    |^duration|^bps|^number_of|rate$|size$|^has[a-z]|^canseek|^last(key|time)|^metadata|codec|^hw$
    |^isvbr|^deviceconf|^aspect|^rotate|^stereo|^language$|^compilation|^hd_video|^tlen|^firmware
    |accuracy|identifier$|live-photo|^camera\.|intent$|^creation_time|^(width|height)$""",
    re.VERBOSE,
)
_EXIF_FIELDS = {
    ExifTags.Base.ImageDescription: "description",
    ExifTags.Base.Artist: "artist",
    ExifTags.Base.Copyright: "copyright",
    ExifTags.Base.Make: "make",
    ExifTags.Base.Model: "model",
    ExifTags.Base.XPTitle: "title",
    ExifTags.Base.XPComment: "comment",
    ExifTags.Base.XPKeywords: "keywords",
}
_EXIF_START = re.compile(rb"Exif\0\0(?:II\*\0|MM\0\*)")
_EXIF_WITHIN = 1 << 20


def read_tags(path: Path, is_still: bool) -> dict[str, str]:
    """Fields by name, with the date as "recorded"."""
    written = _exif_tags(path) if is_still else _container_tags(path)
    tags = {
        field_name(name): field_value(name, text[:LONGEST_VALUE])
        for key, text in written.items()
        if (name := key.lower().removeprefix(_APPLE)[: LONGEST_NAME // 4].strip())
    }
    left_out = {*_DATES, *RESERVED, RECORDED}
    kept = [
        (name, value)
        for name, value in tags.items()
        if value and name not in left_out and not _TECHNICAL.search(name)
        if not _is_repeat(name, tags)
    ]
    dates = (_date(tags[name]) for name in _DATES if name in tags)
    recorded = next(filter(None, dates), None)
    return dict(kept[:_MOST_TAGS]) | ({RECORDED: recorded} if recorded else {})


def _is_repeat(name: str, tags: Mapping[str, str]) -> bool:
    """FFmpeg gives "title" again as "title-eng"."""
    plain, _, language = name.rpartition("-")
    return len(language) == 3 and tags.get(plain) == tags[name]


def _date(text: str) -> str | None:
    try:
        written = read_date(text)
    except VireError:
        return None
    return None if written and _ZERO_DATE.match(written) else written


def _container_tags(path: Path) -> dict[str, str]:
    with open_container(path) as container:
        # Ogg keeps its tags with the streams, where other formats name only the track.
        streams = reversed(list(container.streams))
        own = [stream.metadata for stream in streams]
        if container.format.name != "ogg":
            own = [{key: tags[key] for key in tags if key == "creation_time"} for tags in own]
        return {key: text for tags in (*own, container.metadata) for key, text in tags.items()}


def _exif_tags(path: Path) -> dict[str, str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tags = _exif(path)
    except (OSError, ValueError, SyntaxError, struct.error):
        return {}
    text = {tag: _exif_text(value) for tag, value in tags.items()}
    names = ExifTags.Base
    taken = text.get(names.DateTimeOriginal, "") + text.get(names.OffsetTimeOriginal, "").strip(
        ": "
    )
    scanned = text.get(names.DateTimeDigitized) or text.get(names.DateTime, "")
    fields = {name: text[tag] for tag, name in _EXIF_FIELDS.items() if tag in text}
    return fields | {"creationdate": taken, "creation_time": scanned}


def _exif(path: Path) -> dict[int, object]:
    try:
        with Image.open(path) as image:
            # PNG's own method would decode the picture to look behind it.
            return _flat(Image.Image.getexif(image))
    except (Image.UnidentifiedImageError, Image.DecompressionBombError):
        # Pillow does not open HEIC, whose EXIF block lies near the start.
        with path.open("rb") as file:
            head = file.read(_EXIF_WITHIN)
        exif = Image.Exif()
        if found := _EXIF_START.search(head):
            exif.load(head[found.start() :])
        return _flat(exif)


def _flat(exif: Image.Exif) -> dict[int, object]:
    return {**exif, **exif.get_ifd(ExifTags.IFD.Exif)}


def _exif_text(value: object) -> str:
    if isinstance(value, bytes):  # Windows's own fields
        return value.decode("utf-16-le", errors="replace").strip("\0 ")
    if not isinstance(value, str):
        return ""
    # Pillow reads as Latin-1 what programs write as UTF-8.
    try:
        return value.encode("latin-1").decode().strip("\0 ")
    except UnicodeError:
        return value.strip("\0 ")

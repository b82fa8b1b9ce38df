"""The times of an MPEG-7 segment."""

from xml.etree.ElementTree import Element

from vire.errors import VireError
from vire.evaluation.times import Written
from vire.evaluation.trec_times import trec_seconds


def segment_span(segment: Element) -> tuple[float, float]:
    """Its start and end in seconds. One without a duration is an instant."""
    place = f"segment {segment.get('id', '')}".strip()
    point, duration = (
        segment.findtext(f"mediatime/{name}") for name in ("mediatimepoint", "mediaduration")
    )
    if not point:
        raise VireError(f"{place} has no MediaTimePoint")
    start = trec_seconds(Written(place, point))
    return start, start + (trec_seconds(Written(place, duration)) if duration else 0)

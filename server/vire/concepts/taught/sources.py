"""Shots and uploads, copied into examples that outlive them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sqlalchemy import Connection

from vire.concepts.taught.examples import pack
from vire.concepts.taught.requests import Examples, ShotOrUpload
from vire.errors import NotFound
from vire.search import query
from vire.search.hits import shape_video
from vire.search.samples import Sample, samples_of
from vire.search.scope import OWNER
from vire.search.snapshot import Snapshot
from vire.store.concepts import Example, NewExample
from vire.store.shots import get_thumbnail
from vire.store.uploads import thumbnails_of
from vire.store.videos import find_videos


def new_examples(snapshot: Snapshot, connection: Connection, given: Examples) -> list[NewExample]:
    return [
        new
        for present, sources in ((True, given.examples), (False, given.counter_examples))
        for copy in (_from_shots, _from_uploads)
        for new in copy(snapshot, connection, sources, present)
    ]


def _from_shots(
    snapshot: Snapshot, connection: Connection, sources: Sequence[ShotOrUpload], present: bool
) -> Iterator[NewExample]:
    shots = list(dict.fromkeys(each.shot for each in sources if each.shot))
    rows = snapshot.rows_for(shots)
    videos = find_videos(connection, snapshot.video_ids[rows].tolist())
    for shot, row in zip(shots, rows, strict=True):
        video, jpeg = videos[int(snapshot.video_ids[row])], None
        with suppress(NotFound):
            jpeg = get_thumbnail(connection, shot)
        start, end = (own.item() for own in snapshot.times_of(range(row, row + 1)))
        features = pack(Sample.at(snapshot, row).values, snapshot.model)
        yield (
            Example(present, shape_video(video, OWNER).name, video.digest, start, end, features),
            jpeg,
        )


def _from_uploads(
    snapshot: Snapshot, connection: Connection, sources: Sequence[ShotOrUpload], present: bool
) -> Iterator[NewExample]:
    for upload in dict.fromkeys(each.upload for each in sources if each.upload):
        samples = samples_of(snapshot, connection, query.Example(upload=upload))
        jpegs = thumbnails_of(connection, upload)
        for shot, sample in enumerate(samples):
            features = pack(sample.values, snapshot.model)
            yield Example(present, "Upload", None, 0, 0, features), jpegs.get(shot)

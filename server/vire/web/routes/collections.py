"""Collections: named lists of clips."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from vire.forms import ONE_LINE
from vire.search.clips import Clip, ClipChange, NewClip, changed_clip, resolve_clips, shape_clips
from vire.search.query import Id, Strict
from vire.store import clips, collections
from vire.store.clips import MOST_CLIPS
from vire.store.collections import Collection
from vire.web.context import NO_PARAMETERS, OpenLibrary, Parameters, PathId, ReaderScope

router = APIRouter(prefix="/collections", tags=["collections"])

Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=ONE_LINE),
]
Before = Annotated[Id | None, Field(description="The clip that is to follow; null for the end.")]


class Naming(Strict):
    name: Name


class Which(Parameters):
    removed: bool = Field(default=False, description="List those that were deleted.")


class Collections(BaseModel):
    collections: list[Collection]


class ClipPage(Parameters):
    limit: int = Field(default=MOST_CLIPS, ge=1, le=MOST_CLIPS)
    offset: int = Field(default=0, ge=0, lt=1 << 31)


class Clips(BaseModel):
    collection: Collection
    clips: list[Clip]


class ClipOrder(BaseModel):
    collection: Collection
    clips: list[int]


class NewClips(Strict):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"clips": [{"shot": 812}, {"video": 3, "start": 61.2, "end": 64}]}]
        }
    )

    clips: list[NewClip] = Field(min_length=1, max_length=MOST_CLIPS)
    before: Before = None
    repeat: bool = Field(default=True, description="False passes over ranges that it holds.")


class Added(BaseModel):
    collection: Collection
    added: list[int] = Field(description="The ids of the new clips, in order.")


class ClipIds(Strict):
    clips: list[Id] = Field(min_length=1, max_length=MOST_CLIPS)


class ClipMove(ClipIds):
    before: Before = None


@router.get("")
def all_collections(which: Annotated[Which, Query()], library: OpenLibrary) -> Collections:
    """In the order of their names."""
    with library.database.read() as connection:
        return Collections(collections=collections.list_collections(connection, which.removed))


@router.post("", status_code=201, dependencies=NO_PARAMETERS)
def create_collection(naming: Naming, library: OpenLibrary) -> Collection:
    """An empty list of clips, to be filled, trimmed and exported."""
    with library.database.write() as connection:
        collection_id = collections.create_collection(connection, naming.name)
        return collections.get_collection(connection, collection_id)


@router.get("/{collection_id}", dependencies=NO_PARAMETERS)
def one_collection(collection_id: PathId, library: OpenLibrary) -> Collection:
    with library.database.read() as connection:
        return collections.get_collection(connection, collection_id)


@router.patch("/{collection_id}", dependencies=NO_PARAMETERS)
def rename_collection(collection_id: PathId, naming: Naming, library: OpenLibrary) -> Collection:
    with library.database.write() as connection:
        collections.change_collection(connection, collection_id, name=naming.name)
        return collections.get_collection(connection, collection_id)


@router.delete("/{collection_id}", status_code=204, dependencies=NO_PARAMETERS)
def delete_collection(collection_id: PathId, library: OpenLibrary) -> None:
    """It can be restored for 30 days."""
    with library.database.write() as connection:
        collections.remove_collection(connection, collection_id)


@router.post("/{collection_id}/restore", dependencies=NO_PARAMETERS)
def restore_collection(collection_id: PathId, library: OpenLibrary) -> Collection:
    with library.database.write() as connection:
        collections.restore_collection(connection, collection_id)
        return collections.get_collection(connection, collection_id)


@router.get("/{collection_id}/clips")
def collection_clips(
    collection_id: PathId,
    page: Annotated[ClipPage, Query()],
    library: OpenLibrary,
    scope: ReaderScope,
) -> Clips:
    tag = library.database.tag
    with library.database.read() as connection:
        collection = collections.get_collection(connection, collection_id)
        stored = clips.clips_of(connection, collection_id, page.limit, page.offset)
        return Clips(collection=collection, clips=shape_clips(connection, stored, tag, scope))


@router.get("/{collection_id}/order", dependencies=NO_PARAMETERS)
def clip_order(collection_id: PathId, library: OpenLibrary) -> ClipOrder:
    """The ids of all its clips, which is quick however many there are."""
    with library.database.read() as connection:
        collection = collections.get_collection(connection, collection_id)
        return ClipOrder(collection=collection, clips=clips.order_of(connection, collection_id))


@router.post("/{collection_id}/clips", status_code=201, dependencies=NO_PARAMETERS)
def add_clips(collection_id: PathId, addition: NewClips, library: OpenLibrary) -> Added:
    """All of them or, after an error, none. A still is given five seconds."""
    with library.database.write() as connection:
        new = resolve_clips(connection, addition.clips)
        added = clips.add_clips(connection, collection_id, new, addition.before, addition.repeat)
        return Added(collection=collections.get_collection(connection, collection_id), added=added)


@router.patch("/{collection_id}/clips/{clip_id}", dependencies=NO_PARAMETERS)
def change_clip(
    collection_id: PathId,
    clip_id: PathId,
    change: ClipChange,
    library: OpenLibrary,
    scope: ReaderScope,
) -> Clip:
    """Trim it, or change its note."""
    tag = library.database.tag
    with library.database.write() as connection:
        collections.change_collection(connection, collection_id)
        clip = changed_clip(clips.get_clip(connection, collection_id, clip_id), change)
        clips.save_clip(connection, clip)
        return shape_clips(connection, [clip], tag, scope)[0]


@router.post("/{collection_id}/clips/move", dependencies=NO_PARAMETERS)
def move_clips(collection_id: PathId, move: ClipMove, library: OpenLibrary) -> Collection:
    """Put them side by side, in the order given."""
    with library.database.write() as connection:
        clips.move_clips(connection, collection_id, move.clips, move.before)
        return collections.get_collection(connection, collection_id)


@router.post("/{collection_id}/clips/remove", dependencies=NO_PARAMETERS)
def remove_clips(collection_id: PathId, chosen: ClipIds, library: OpenLibrary) -> Collection:
    """They can be restored for 30 days."""
    with library.database.write() as connection:
        clips.remove_clips(connection, collection_id, chosen.clips)
        return collections.get_collection(connection, collection_id)


@router.post("/{collection_id}/clips/restore", dependencies=NO_PARAMETERS)
def restore_clips(collection_id: PathId, chosen: ClipIds, library: OpenLibrary) -> Collection:
    """Each comes back in its place, with its trim and its note."""
    with library.database.write() as connection:
        clips.restore_clips(connection, collection_id, chosen.clips)
        return collections.get_collection(connection, collection_id)

"""Shots, frames and texts as DRES names them."""

import math
from collections.abc import Sequence

from sqlalchemy import Connection

from vire.errors import NotFound, VireError
from vire.evaluation.dres.models import DresSettings, NewAnswer
from vire.names import printable
from vire.store.dres_submissions import Answer, Place, keyframe_places, place_at
from vire.store.videos import StoredVideo, find_videos, get_video


def answers_for(
    connection: Connection, asked: Sequence[NewAnswer], settings: DresSettings, whole_item: bool
) -> list[Answer]:
    by_shot = shot_answers(connection, [a.shot for a in asked if a.shot], settings, whole_item)

    def answer(new: NewAnswer) -> Answer:
        if new.video and new.time is not None:
            video = get_video(connection, new.video)
            if not (place := place_at(connection, video.id, new.time)):
                raise VireError(f"Video {video.id} has nothing at {new.time:g} seconds.")
            return _answer(video, place, settings, whole_item)
        if new.shot and new.shot not in by_shot:
            raise NotFound(f"There is no shot {new.shot}.")
        return by_shot[new.shot] if new.shot else Answer(text=new.text)

    return [answer(new) for new in asked]


def shot_answers(
    connection: Connection, shot_ids: Sequence[int], settings: DresSettings, whole_item: bool
) -> dict[int, Answer]:
    """Of those that exist."""
    places = keyframe_places(connection, shot_ids)
    videos = find_videos(connection, sorted({place.video_id for place in places.values()}))
    return {
        shot: _answer(videos[place.video_id], place, settings, whole_item)
        for shot, place in places.items()
    }


def _answer(video: StoredVideo, place: Place, settings: DresSettings, whole_item: bool) -> Answer:
    timeless = whole_item or video.facts.kind == "still"
    # Rounded down, a frame's first instant would fall in the frame before.
    instant = None if timeless else math.ceil(round(place.time * 1000, 3))
    return Answer(_item_name(video, settings), instant, None, video.digest, place.start, place.end)


def _item_name(video: StoredVideo, settings: DresSettings) -> str:
    if settings.item_names == "external_id" and video.entry.external_id:
        return video.entry.external_id
    if not video.locations:
        raise NotFound(f"Video {video.id} has no file, and so no name to give to DRES.")
    return printable(video.locations[0].file.stem)

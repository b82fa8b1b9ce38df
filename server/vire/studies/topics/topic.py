"""A topic as it is kept. It needs nothing that can expire, so a study can freeze a copy."""

from typing import Annotated

from pydantic import Field, StringConstraints
from sqlalchemy import Connection

from vire.forms import DIGEST, STORABLE, form
from vire.search.query import LONGEST_TEXT, MOST_EXAMPLES, Amount, Strict, UploadId
from vire.store.studies.topics import read_topics, set_named

# It is part of an address, where a slash or dots alone would mean something else.
TopicId = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True,
        max_length=100,
        pattern=form(
            r"^\.*[^\x00-\x1f\x7f-\x9f/\\.][^\x00-\x1f\x7f-\x9f/\\]*$",
            "be one line without slashes, and more than dots",
        ),
    ),
]
TopicText = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=LONGEST_TEXT, pattern=STORABLE)
]
FileName = Annotated[str, StringConstraints(max_length=1000, pattern=STORABLE)]
Digest = Annotated[str, StringConstraints(pattern=DIGEST)]


class Target(Strict):
    """What a known-item task is to find."""

    name: FileName = Field(description="Of its video, when it was chosen.")
    digest: Digest = Field(description="Of the video's content, in hexadecimal.")
    start: Amount
    end: Amount

    def is_met_by(self, digest: bytes, start: float, end: float) -> bool:
        """An answer is right if it overlaps it by more than a rounding, or lies inside it."""
        overlaps = min(end, self.end) - max(start, self.start) > 0.002
        return digest.hex() == self.digest and (overlaps or self.start <= start <= end <= self.end)


class TopicExample(Strict):
    """A kept upload, or footage of the library. With neither, its file has not been found."""

    name: FileName
    upload: UploadId | None = None
    digest: Digest | None = None
    start: Amount | None = Field(default=None, description="An image has no times.")
    end: Amount | None = None


class Topic(Strict):
    id: TopicId
    text: TopicText = ""
    examples: list[TopicExample] = Field(default=[], max_length=MOST_EXAMPLES)
    target: Target | None = None


def topics_of(connection: Connection, set_name: str) -> list[Topic]:
    return topics_in(connection, set_named(connection, set_name).id)


def topics_in(connection: Connection, set_id: int) -> list[Topic]:
    return [Topic.model_validate(each) for each in read_topics(connection, set_id)]

"""A taught concept as a JSON file, for another library."""

import base64
import binascii
from collections import defaultdict
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ValidationError, model_validator

from vire.concepts.taught import teaching
from vire.concepts.taught.detectors import detector_of
from vire.concepts.taught.examples import LEARNED_FROM, width
from vire.concepts.taught.names import new_name, one_line
from vire.concepts.taught.requests import MOST_EXAMPLES, Description, Title, Word
from vire.documents.json_text import parse_json
from vire.documents.text import document_text
from vire.errors import VireError, describe_invalid
from vire.forms import DIGEST
from vire.search.live import LiveSnapshot
from vire.search.query import Amount, Strict
from vire.search.snapshot import Snapshot
from vire.store import concepts as store
from vire.store.concepts import Concept, Example, NewExample, Packed, Sense

LARGEST_FILE = 64 << 20

_FORMAT = "vire-concept"
_VERSION = 1


def _bytes_of(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except (binascii.Error, ValueError):
        raise ValueError("it is not Base64") from None


def _checked_row(text: str) -> str:
    _bytes_of(text)
    return text


def _checked_jpeg(text: str) -> str:
    if not _bytes_of(text).startswith(b"\xff\xd8\xff"):
        raise ValueError("it is not a JPEG picture")
    return text


Line = Annotated[str, Field(max_length=1000), AfterValidator(one_line)]


class FileFeature(Strict):
    version: Line = Field(description="Of the feature, with the model that made it.")
    data: Annotated[str, Field(min_length=4, max_length=1 << 15), AfterValidator(_checked_row)] = (
        Field(description="A byte for each value, in Base64.")
    )


class FileExample(Strict):
    present: bool
    source: Line
    digest: Annotated[str, Field(pattern=DIGEST)] | None = Field(
        description="Of its video's content; null for an upload."
    )
    start: Amount
    end: Amount
    features: dict[Word, FileFeature]
    thumbnail: Annotated[str, Field(max_length=1 << 20), AfterValidator(_checked_jpeg)] | None = (
        Field(default=None, description="JPEG, in Base64.")
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.end < self.start:
            raise ValueError("it ends before it starts")
        if unknown := set(self.features) - set(LEARNED_FROM):
            raise ValueError(f"there is no feature {min(unknown)!r}")
        return self


class ConceptFile(Strict):
    format: Literal["vire-concept"]
    version: Literal[1]
    name: Title
    description: Description
    sense: Sense
    method: Word
    features: list[Word] = Field(min_length=1, max_length=len(LEARNED_FROM))
    examples: list[FileExample] = Field(max_length=MOST_EXAMPLES)


def export_concept(live: LiveSnapshot, name: str) -> ConceptFile:
    with live.reading() as (snapshot, connection):
        stored = teaching.find_concept(connection, name)
        concept, placed = stored.concept, detector_of(connection, stored).placed(snapshot)
        pictured = store.pictured_examples(connection, stored.id)
        jpegs = {n: store.example_thumbnail(connection, concept.name, n) for n in pictured}
    examples = [
        _written(teaching.current_features(example, placed[n], snapshot.model), jpegs.get(n))
        for n, example in stored.examples.items()
    ]
    own = {key: getattr(concept, key) for key in ("description", "sense", "method", "features")}
    head = {"format": _FORMAT, "version": _VERSION, "name": concept.title}
    return ConceptFile.model_validate({**head, **own, "examples": examples})


def import_concept(live: LiveSnapshot, data: bytes, title: str | None, replace: bool) -> str:
    """Under the file's own name, unless a title is given."""
    file = _read(data)
    title = file.name if title is None else title
    name = new_name(title)
    if not (file.description and file.sense == "picture") and not any(
        each.present for each in file.examples
    ):
        raise VireError("The file's concept has nothing to be learned from.")
    with live.reading() as (snapshot, connection):
        _check_widths(snapshot, file)
        if not replace and name in store.revisions(connection):
            raise VireError(
                f"There is a concept {name!r} already; replace it, or import under another name."
            )
    concept = Concept(name, title, "", file.sense, None, "", (), None)
    concept = teaching.with_method(concept, file.method, file.features)
    concept = teaching.with_description(concept, file.description, snapshot.model)
    teaching.add(live.database, concept, list(map(_stored, file.examples)), replace)
    return name


def _read(data: bytes) -> ConceptFile:
    try:
        content = parse_json(document_text(data, LARGEST_FILE))
    except VireError as error:
        raise VireError(f"The file is not a concept, which is JSON: {error}") from None
    if not isinstance(content, dict) or content.get("format") != _FORMAT:
        raise VireError(f'The file is not a concept: it does not say "format": "{_FORMAT}".')
    if isinstance(version := content.get("version"), int) and version > _VERSION:
        raise VireError("The file is from a newer release of VIRE; upgrade to import it.")
    try:
        return ConceptFile.model_validate(content)
    except ValidationError as error:
        raise VireError(f"The file is damaged: {describe_invalid(error.errors())}") from None


def _check_widths(snapshot: Snapshot, file: ConceptFile) -> None:
    widths: defaultdict[tuple[str, str], int | None] = defaultdict(lambda: None)
    widths |= {
        (f.name, f.version_under(snapshot.model)): width(snapshot, f) for f in LEARNED_FROM.values()
    }
    for n, example in enumerate(file.examples):
        for name, feature in example.features.items():
            own = len(_bytes_of(feature.data))
            expected = widths[name, feature.version] = widths[name, feature.version] or own
            if own != expected:
                place = f"examples.{n}.features.{name}"
                raise VireError(f"The file is damaged: {place} has {own} values, not {expected}.")


def _written(example: Example, jpeg: bytes | None) -> dict[str, Any]:
    digest = None if example.digest is None else example.digest.hex()
    thumbnail = base64.b64encode(jpeg).decode() if jpeg else None
    return {**vars(example), "digest": digest, "thumbnail": thumbnail}


def _stored(given: FileExample) -> NewExample:
    digest = None if given.digest is None else bytes.fromhex(given.digest)
    features = {n: Packed(version=own.version, data=own.data) for n, own in given.features.items()}
    example = Example(given.present, given.source, digest, given.start, given.end, features)
    return example, _bytes_of(given.thumbnail) if given.thumbnail else None

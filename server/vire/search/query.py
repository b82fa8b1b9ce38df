"""A search, as REST and the command line state it."""

import re
from calendar import monthrange
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
    model_validator,
)

from vire.analysis.words.syntax import parse
from vire.forms import RANDOM_ID

LONGEST_TEXT = 2000
MOST_EXAMPLES = 50
MOST_CONCEPTS = 50
MOST_MARKED = 1000
MOST_STEPS = 4
MOST_HITS = 10_000
LEAST_WEIGHT = 0.001


def _not_tiny(weight: float) -> float:
    """Lifts are divided by a weight, and would overflow."""
    if 0 < weight < LEAST_WEIGHT:
        raise ValueError(f"a weight is 0, or at least {LEAST_WEIGHT}")
    return weight


Id = Annotated[int, Field(ge=1, lt=1 << 63)]
UploadId = Annotated[str, StringConstraints(pattern=RANDOM_ID)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_TEXT)]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Weight = Annotated[float, Field(ge=0, le=100), AfterValidator(_not_tiny)]
Concepts = Annotated[dict[Text, Literal[0, 1]], Field(max_length=MOST_CONCEPTS)]
ExampleFeature = Literal["meaning", "colour", "edges", "motion"]
Fusion = Literal["weighted", "borda"]
ABOUT_FUSION = "How the experts' ranks are joined. `borda` is the plain count of the 2003 paper."


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Example(Strict):
    """Give `shot` or `upload`. Several examples are alternatives."""

    shot: Id | None = None
    upload: UploadId | None = Field(default=None, description="From `POST /uploads`.")
    features: list[ExampleFeature] = Field(
        default=["meaning", "colour", "edges"], min_length=1, description="What is compared."
    )

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.shot is None) == (self.upload is None):
            raise ValueError("give either shot or upload")
        return self


class Feedback(Strict):
    relevant: list[Id] = Field(default=[], max_length=MOST_MARKED, description="More like these.")
    irrelevant: list[Id] = Field(
        default=[], max_length=MOST_MARKED, description="Less like these; they are left out."
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if both := set(self.relevant) & set(self.irrelevant):
            raise ValueError(f"shot {min(both)} is both relevant and irrelevant")
        return self


class Range(Strict):
    """Both ends are included."""

    min: Amount | None = None
    max: Amount | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("min is above max")
        return self


class Period(Strict):
    """Both days are included. A year or a month, such as 1971-08, stands for all its days."""

    min: date | None = None
    max: date | None = None

    @field_validator("min", "max", mode="before", json_schema_input_type=str | None)
    @classmethod
    def _whole(cls, given: Any, info: ValidationInfo) -> Any:
        # Left alone, a year would be read as seconds since 1970.
        match = None if given is None else re.fullmatch(r"(\d{4})(-\d\d)?(-\d\d)?", str(given))
        if given is not None and not match:
            raise ValueError("write a date as 1971, 1971-08 or 1971-08-02")
        if not match or match[3]:
            return given
        first = date.fromisoformat(f"{match[1]}{match[2] or '-01'}-01")
        month = first.month if match[2] else 12
        last = date(first.year, month, monthrange(first.year, month)[1])
        return first if info.field_name == "min" else last

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min and self.max and self.min > self.max:
            raise ValueError("min is after max")
        return self


class Filters(Strict):
    videos: list[Id] | None = Field(default=None, max_length=100_000, description="Only these.")
    folder: Text | None = Field(default=None, description="An absolute path on the server.")
    catalogue: dict[Text, Text | list[Text]] = Field(
        default={}, max_length=50, description="For each field, its value or one of several."
    )
    recorded: Period | None = None
    duration: Range | None = Field(default=None, description="Of the whole take, in seconds.")
    video_duration: Range | None = Field(default=None, description="In seconds.")
    faces: Range | None = Field(default=None, description="A number alone means exactly so many.")
    concepts: Concepts = Field(default={}, description="1 to require it, 0 to exclude it.")
    seen: list[Id] = Field(default=[], max_length=100_000, description="Shots to leave out.")

    @field_validator("faces", mode="before", json_schema_input_type=Range | int | None)
    @classmethod
    def _exactly(cls, faces: Any) -> Any:
        return {"min": faces, "max": faces} if type(faces) is int else faces


class Question(Strict):
    """What one shot is to be like."""

    text: Text | None = Field(
        default=None, description="Looked for in picture, speech, text on screen and the catalogue."
    )
    picture: Text | None = Field(default=None, description="A description of what is seen.")
    words: Text | None = Field(
        default=None, description='Spoken or written words, "a phrase", -unwanted.'
    )
    words_in: Literal["all", "speech", "screen", "catalogue"] = Field(
        default="all",
        description="Where `text` and `words` look for words. Speech includes subtitles.",
    )
    concepts: Concepts = Field(
        default={},
        description="Names from `GET /concepts`: 1 for wanted, 0 for unwanted. They only rank; "
        "`filters.concepts` leaves shots out.",
    )
    examples: list[Example] = Field(
        default=[], max_length=MOST_EXAMPLES, description="Shots or uploads to be like."
    )
    feedback: Feedback = Field(default=Feedback(), description="Verdicts on earlier hits.")
    filters: Filters = Field(default=Filters(), description="Which shots may answer at all.")
    weights: dict[Text, Weight] = Field(
        default={},
        max_length=50,
        description="By expert, as a hit's `why` names them: a factor on its usual weight, "
        "or 0 to switch it off.",
    )

    @model_validator(mode="after")
    def _asks_for_something(self) -> Self:
        typed = any(parse(text or "").description for text in (self.text, self.words))
        if not (typed or self.picture or self.concepts or self.examples or self.feedback.relevant):
            raise ValueError(
                "say what to find, with text, picture, words, concepts, examples or feedback"
            )
        return self


class Step(Question):
    within: Amount = Field(
        default=30, description="The most seconds from the end of the step before to its start."
    )


_EXAMPLES: list[Any] = [
    {"text": "a white parrot", "limit": 10},
    {"words": '"kinetic energy" -pendulum', "words_in": "speech"},
    {"concepts": {"outdoors": 1, "people": 0}, "filters": {"duration": {"min": 3}}},
    {"examples": [{"shot": 812}], "group_by": "video"},
    {"picture": "a door opens", "then": [{"picture": "a face", "within": 10}]},
]


class Query(Question):
    model_config = ConfigDict(json_schema_extra={"examples": _EXAMPLES})

    then: list[Step] = Field(
        default=[], max_length=MOST_STEPS - 1, description="What follows in the same video."
    )
    fusion: Fusion = Field(default="weighted", description=ABOUT_FUSION)
    group_by: Literal["shot", "scene", "video"] = Field(
        default="shot", description="Each scene or video is shown by its best shot."
    )
    fold: bool = Field(
        default=False, description="Show near-duplicates and runs of one take by their best hit."
    )
    limit: int = Field(default=100, ge=1, le=MOST_HITS)
    offset: int = Field(default=0, ge=0, lt=1 << 31)

    @property
    def steps(self) -> list[Question]:
        return [self, *self.then]

    @model_validator(mode="after")
    def _borda_has_no_weights(self) -> Self:
        given = (weight for step in self.steps for weight in step.weights.values())
        if self.fusion == "borda" and any(weight not in (0, 1) for weight in given):
            raise ValueError("with borda, a weight can only be 0 or 1")
        return self

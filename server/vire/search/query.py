"""A search, as REST and the command line state it."""

from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    field_validator,
    model_validator,
)

from vire.analysis.words.syntax import parse
from vire.search.features import CONCEPT_NAMES

LONGEST_TEXT = 2000
MOST_EXAMPLES = 50
MOST_HITS = 10_000

Id = Annotated[int, Field(ge=1, lt=1 << 63)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_TEXT)]
ExampleFeature = Literal["meaning", "colour", "edges", "motion"]
Fusion = Literal["weighted", "borda"]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Example(_Strict):
    shot: Id
    features: list[ExampleFeature] = Field(default=["meaning", "colour", "edges"], min_length=1)


class Filters(_Strict):
    videos: list[Id] | None = Field(default=None, max_length=100_000)
    folder: Text | None = Field(default=None, description="An absolute path on the server.")


class Query(_Strict):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "a white parrot"}]})

    text: Text | None = Field(
        default=None, description="Looked for in picture, speech and text on screen."
    )
    picture: Text | None = Field(default=None, description="A description of what is seen.")
    words: Text | None = Field(
        default=None, description='Spoken or written words, "a phrase", -unwanted.'
    )
    words_in: Literal["both", "speech", "screen"] = Field(
        default="both",
        description="Where `text` and `words` look for words. Speech includes subtitles.",
    )
    concepts: dict[str, Literal[0, 1]] = Field(
        default={}, description="1 for required, 0 for unwanted."
    )
    examples: list[Example] = Field(default=[], max_length=MOST_EXAMPLES)
    filters: Filters = Filters()
    fusion: Fusion = "weighted"
    group_by: Literal["shot", "scene", "video"] = "shot"
    limit: int = Field(default=100, ge=1, le=MOST_HITS)
    offset: int = Field(default=0, ge=0, lt=1 << 31)

    @field_validator("concepts")
    @classmethod
    def _known(cls, concepts: dict[str, int]) -> dict[str, int]:
        if unknown := [name for name in concepts if name not in CONCEPT_NAMES]:
            raise ValueError(f"there is no concept {unknown[0]!r}; try {', '.join(CONCEPT_NAMES)}")
        return concepts

    @model_validator(mode="after")
    def _asks_for_something(self) -> Self:
        typed = any(parse(text or "").description for text in (self.text, self.words))
        if not (typed or self.picture or self.concepts or self.examples):
            raise ValueError("say what to find, with text, picture, words, concepts or examples")
        return self

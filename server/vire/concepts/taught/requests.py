"""Teaching, as REST and the command line state it."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from vire.concepts.taught.names import LONGEST_NAME, one_line
from vire.search.query import Id, Strict, UploadId

MOST_EXAMPLES = 1000
LONGEST_DESCRIPTION = 500

Title = Annotated[
    str,
    Field(max_length=LONGEST_NAME, description='As people write it: "Our logo" becomes our-logo.'),
    AfterValidator(one_line),
]
Description = Annotated[
    str,
    Field(max_length=LONGEST_DESCRIPTION, description="What is seen. A sound needs examples."),
    AfterValidator(one_line),
]
Word = Annotated[str, Field(max_length=40)]


class ShotOrUpload(Strict):
    shot: Id | None = None
    upload: UploadId | None = Field(default=None, description="From `POST /uploads`.")

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.shot is None) == (self.upload is None):
            raise ValueError("give either shot or upload")
        return self


class Examples(Strict):
    examples: list[ShotOrUpload] = Field(
        default=[], max_length=MOST_EXAMPLES, description="These have the concept."
    )
    counter_examples: list[ShotOrUpload] = Field(
        default=[], max_length=MOST_EXAMPLES, description="These do not."
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        against = {each.shot or each.upload for each in self.counter_examples}
        for each in self.examples:
            if (each.shot or each.upload) in against:
                raise ValueError(f"{each.shot or each.upload} is an example and a counter-example")
        return self


class Approach(Strict):
    sense: Literal["picture", "sound", "auto"] | None = Field(
        default=None, description="Whether it is seen or heard; `auto` decides by its examples."
    )
    method: Word | None = Field(default=None, description="`GET /concepts` lists them.")
    features: list[Word] | None = Field(
        default=None, min_length=1, max_length=4, description="Some of those that the method has."
    )


class NewConcept(Approach, Examples):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"name": "Our logo", "examples": [{"shot": 812}]}]}
    )

    name: Title
    description: Description = ""


class Changes(Approach, Examples):
    """What is left out stays as it is. A shot that was judged before takes its new verdict."""

    name: Title | None = None
    description: Description | None = None
    forget: list[Id] = Field(
        default=[], max_length=MOST_EXAMPLES, description="The ids of examples to withdraw."
    )

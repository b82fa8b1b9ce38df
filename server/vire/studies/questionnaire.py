"""The questions at the end of a study."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from vire.errors import VireError
from vire.studies.fields import Label, Prose, Written, lower_case, refuse_repeats

Kind = Literal["scale", "choice", "text"]
Reply = int | str


class Question(Written):
    text: Prose = Field(min_length=1)
    kind: Annotated[Kind, BeforeValidator(lower_case)] = Field(
        default="scale", description="By default `choice` if it has choices."
    )
    points: int = Field(default=5, ge=2, le=11, description="A scale runs from 1 to this.")
    low: Label = Field(default="Strongly disagree", description="What a scale's 1 means.")
    high: Label = "Strongly agree"
    choices: list[Label] = Field(default=[], max_length=50)
    each_variant: bool = Field(default=False, description="Ask it once for each part of the study.")
    optional: bool = False

    @model_validator(mode="before")
    @classmethod
    def _in_short(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.get("choices"):
            return {"kind": "choice"} | given
        return {"text": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _has_its_choices(self) -> Self:
        refuse_repeats(self.choices, "choice")
        if self.kind == "choice" and len(self.choices) < 2:
            raise ValueError("give at least two choices")
        if self.kind != "choice" and self.choices:
            raise ValueError("only the kind `choice` has choices")
        return self


USUAL_QUESTIONS = [
    Question(text="The system was easy to use.", each_variant=True),
    Question(text="I found what the topics asked for.", each_variant=True),
    Question(text="I had enough time.", each_variant=True),
    Question(
        text="How often do you search video?",
        kind="choice",
        choices=["Never", "Monthly", "Weekly", "Daily"],
    ),
    Question(text="What helped you most, and what got in your way?", kind="text", optional=True),
]


class AskedQuestion(BaseModel):
    key: str = Field(description="Names it in the replies.")
    part: int | None = Field(description="The part of the study that it is about, from 1.")
    text: str
    kind: Kind
    points: int
    low: str
    high: str
    choices: list[str]
    optional: bool


@dataclass(frozen=True)
class Asking:
    number: int
    """The question's place in the plan, from 0."""
    variant: str | None
    asked: AskedQuestion


def askings(questions: Sequence[Question], variants: Sequence[str]) -> list[Asking]:
    """`variants` are in the order in which the participant met them."""

    def ask(number: int, part: int | None, variant: str | None) -> Asking:
        key = f"{number + 1}.{part}" if part else f"{number + 1}"
        shown = part if len(variants) > 1 else None
        return Asking(
            number, variant, AskedQuestion(key=key, part=shown, **vars(questions[number]))
        )

    by_part = [
        ask(number, part, variant)
        for part, variant in enumerate(variants, 1)
        for number, question in enumerate(questions)
        if question.each_variant
    ]
    return by_part + [ask(n, None, None) for n, q in enumerate(questions) if not q.each_variant]


def check_reply(question: AskedQuestion, reply: Reply) -> None:
    if question.kind == "scale" and reply not in range(1, question.points + 1):
        raise VireError(f"Question {question.key} takes a number from 1 to {question.points}.")
    if question.kind == "choice" and reply not in question.choices:
        raise VireError(f"Question {question.key} takes one of {', '.join(question.choices)}.")
    if question.kind == "text" and not isinstance(reply, str):
        raise VireError(f"Question {question.key} takes text.")

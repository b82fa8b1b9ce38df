"""The report. Each list is one flat table, so that CSV holds just what JSON does."""

from typing import Literal

from pydantic import BaseModel, Field

MeasureName = Literal["ap", "hits_10", "hits_30", "seconds", "solved", "seconds_to_solve"]


class Measure(BaseModel):
    name: MeasureName
    label: str
    mean_label: str = Field(description="What its mean over topics is called.")
    unit: Literal["precision", "count", "share", "seconds"]


class Figures(BaseModel):
    """An attempt's, or the means over several. Null where there is none to count."""

    ap: float | None = Field(description="Average precision.")
    hits_10: float | None = Field(description="Relevant shots among the first 10 answers.")
    hits_30: float | None
    seconds: float | None = Field(description="Time used.")
    solved: float | None = Field(description="Of known-item tasks, from 0 to 1.")
    seconds_to_solve: float | None = Field(description="To the first right answer, if solved.")


class VariantMean(BaseModel):
    variant: str
    measure: MeasureName
    topics: int
    mean: float | None = Field(description="Over topics, of each topic's mean over attempts.")
    low: float | None = Field(description="The 95% interval; null below two topics.")
    high: float | None


class Comparison(BaseModel):
    first: str
    second: str
    measure: MeasureName
    pairs: int = Field(description="Topics for which both variants have the measure.")
    difference: float = Field(description="Second less first, averaged over the pairs.")
    low: float | None = Field(description="The 95% interval, not corrected.")
    high: float | None
    p: float = Field(description="Of the two-sided paired randomisation test.")
    exact: bool
    corrected_p: float = Field(description="By Holm's method, over all the comparisons.")


class TopicFigures(Figures):
    topic: str
    text: str
    variant: str
    attempts: int
    relevant: int | None = Field(description="Null if the topic has no judgement.")
    unjudged: int


class ParticipantFigures(Figures):
    participant: str
    variant: str
    attempts: int


class AttemptFigures(Figures):
    participant: str
    variant: str
    topic: str
    order: int = Field(description="Its place among the participant's topics.")
    answers: int = Field(description="Parts of one take count once.")
    unjudged: int
    late: int


class RunFigures(Figures):
    run: str
    variant: str | None = Field(description="Null for a participant's run.")
    participant: str | None
    attempts: int


class Rule(BaseModel):
    name: str
    label: str
    count: int
    rule: str


class Tally(BaseModel):
    """How often a reply was given. A question that takes free text has one row."""

    number: int = Field(description="The question's, from 1.")
    question: str
    variant: str | None = Field(description="If it was asked about each.")
    reply: str | None
    count: int
    answered: int = Field(description="How many replied to the question.")
    mean: float | None = Field(description="Of a scale.")
    median: float | None


class GivenReply(BaseModel):
    participant: str
    number: int
    question: str
    variant: str | None
    reply: int | str


class StudyReport(BaseModel):
    study: str
    measures: list[Measure] = Field(description="Those that apply to this study's topics.")
    test: str = Field(description="What the comparisons pair, and how.")
    variants: list[VariantMean]
    comparisons: list[Comparison]
    topics: list[TopicFigures]
    participants: list[ParticipantFigures]
    attempts: list[AttemptFigures]
    runs: list[RunFigures]
    questions: list[Tally]
    replies: list[GivenReply]
    rules: list[Rule]

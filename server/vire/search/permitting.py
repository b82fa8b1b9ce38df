"""Holding a query to its reader's scope. What is barred is refused, never quietly left out."""

from collections.abc import Iterator
from typing import TypeVar

from vire.errors import Forbidden
from vire.search.experts.registry import experts_of
from vire.search.query import Filters, Query, Question
from vire.search.scope import OWNER, Scope, Tool

_Asked = TypeVar("_Asked", bound=Question)


def permitted(query: Query, scope: Scope) -> Query:
    if scope != OWNER and (barred := next(_barred(query, scope), None)):
        raise Forbidden(f"Searching with {barred} is not available here.")
    if not scope.shows("screen_text"):
        query = _in_speech(query).model_copy(update={"then": list(map(_in_speech, query.then))})
    return query.model_copy(update={"fusion": scope.fusion}) if scope.fusion else query


def _in_speech(question: _Asked) -> _Asked:
    is_anywhere = question.words_in == "all"
    return question.model_copy(update={"words_in": "speech"}) if is_anywhere else question


def _barred(query: Query, scope: Scope) -> Iterator[str]:
    used: dict[Tool, object] = {
        "sequences": query.then,
        "filters": any(step.filters != Filters() for step in query.steps),
        "weights": any(step.weights for step in query.steps),
        "grouping": query.group_by != "shot",
        "folding": query.fold,
    }
    yield from (tool for tool in scope.barred_tools if used.get(tool))
    for step in query.steps:
        yield from _barred_parts(step, scope)


def _barred_parts(question: Question, scope: Scope) -> Iterator[str]:
    experts, filters = {expert.name for expert in experts_of(scope)}, question.filters
    needs = {
        "text": (question.text, {"picture", "words", "catalogue"}),
        "a description": (question.picture, {"picture"}),
        "words": (question.words, {"words", "catalogue"}),
        "feedback": (question.feedback.relevant + question.feedback.irrelevant, {"feedback"}),
    }
    yield from (part for part, (given, own) in needs.items() if given and not own & experts)
    if question.words_in == "screen" and not scope.shows("screen_text"):
        yield "text on screen"
    for example in question.examples:
        if not experts.intersection(example.features):
            yield f"an example's {' or '.join(example.features)}"
    names = (*question.concepts, *filters.concepts)
    yield from (f"the concept {name!r}" for name in names if not scope.has_concept(name))
    if (filters.catalogue or filters.recorded) and not scope.shows("catalogue"):
        yield "the catalogue"
    if filters.folder is not None and not scope.shows("path"):
        yield "a folder"
    if filters.faces and not scope.shows("faces"):
        yield "faces"

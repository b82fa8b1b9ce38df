"""Putting each topic in turn to the library."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from vire.errors import VireError, describe_invalid
from vire.evaluation.configurations import Choices, Configuration
from vire.evaluation.qrels import match_topics
from vire.evaluation.ranking import TakeRanker
from vire.evaluation.submissions import Answer
from vire.evaluation.topic_wording import concepts_in, subject_of
from vire.search.query import Example, Question
from vire.search.vocabulary import Vocabulary

_FIELDS = {"everywhere": "text", "picture": "picture", "words": "words"}


@dataclass(frozen=True)
class BatchTopic:
    id: str
    text: str
    examples: list[tuple[str, Callable[[], Example]]]
    """Each one's name, and how to get it: that may mean analysing a file."""


@dataclass
class Batch:
    configuration: Configuration
    ranker: TakeRanker
    vocabulary: Vocabulary
    note: Callable[[str], None]
    """Hears what was chosen for a topic, and what is amiss with it."""
    incomplete: bool = False
    """Whether a topic, or an example, had to be left out."""

    def answers(self, topics: Sequence[BatchTopic], depth: int) -> Iterator[Answer]:
        settings = self.configuration
        keys = match_topics([topic.id for topic in topics], settings.topics)
        if strangers := settings.topics.keys() - keys.values():
            self.note(f"the configuration's topic {min(strangers)} is not among the topics")
        for topic in topics:
            began = time.perf_counter()
            try:
                choices = settings.topics[keys[topic.id]] if topic.id in keys else Choices()
                question = self._question(topic, choices)
                shots = self.ranker.rank(question, settings.fusion, depth, settings.fill)
            except VireError as error:
                self._complain(f"topic {topic.id} is left out: {error}")
            else:
                yield Answer(topic.id, shots, time.perf_counter() - began)

    def _question(self, topic: BatchTopic, choices: Choices) -> Question:
        settings, text = self.configuration, choices.text or subject_of(topic.text)
        parts: dict[str, Any] = {
            "examples": self._examples(topic, choices),
            "concepts": self._concepts(topic, choices),
        }
        if settings.text != "none":
            parts[_FIELDS[settings.text]] = text
        if not any(parts.values()):
            raise VireError("it has nothing that this configuration searches by")
        try:
            return Question(**parts, words_in=settings.words_in, weights=settings.weights)
        except ValidationError as error:
            raise VireError(describe_invalid(error.errors())) from error

    def _examples(self, topic: BatchTopic, choices: Choices) -> list[Example]:
        settings, stated, found = self.configuration, topic.examples, []
        if settings.examples == "one" and stated:
            if (number := choices.example or 1) > len(stated):
                raise VireError(f"it has no example number {number}")
            stated = [stated[number - 1]]
        for name, find in stated if settings.examples != "none" else ():
            try:
                example = find()
            except (VireError, OSError) as error:
                self._complain(f"topic {topic.id} goes without {name}: {error}")
            else:
                found.append(example.model_copy(update={"features": settings.features}))
        return found

    def _concepts(self, topic: BatchTopic, choices: Choices) -> dict[str, int]:
        use, chosen = self.configuration.concepts, choices.concepts
        if chosen is None and use in ("paper", "all"):
            names = self.vocabulary.papers if use == "paper" else self.vocabulary.names
            chosen = concepts_in(subject_of(topic.text), names)
            listed = ", ".join(f"{name}: {want:d}" for name, want in chosen.items())
            self.note(f"topic {topic.id} has the concepts {{{listed}}}")
        return {} if use == "none" else {name: int(want) for name, want in (chosen or {}).items()}

    def _complain(self, problem: str) -> None:
        self.incomplete = True
        self.note(problem)

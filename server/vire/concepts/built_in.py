"""The built-in concepts, and the stored column that each is read from."""

from dataclasses import dataclass
from typing import Literal

from vire.concepts import picture
from vire.search.features import CONCEPTS, Feature

Group = Literal["paper", "picture", "camera", "sound"]

PAPERS = (
    "outdoors",
    "news-subject-face",
    "people",
    "building",
    "road",
    "vegetation",
    "animal",
    "female-speech",
    "car-truck-bus",
    "aircraft",
    "news-subject-monologue",
    "non-studio-setting",
    "sporting-event",
    "weather-news",
    "physical-violence",
)


@dataclass(frozen=True)
class BuiltIn:
    group: Group
    feature: Feature
    column: int
    sound: tuple[str, float] | None = None


BUILT_IN = {
    name: BuiltIn("paper" if name in PAPERS else "picture", CONCEPTS, column)
    for column, name in enumerate(picture.NAMES)
}

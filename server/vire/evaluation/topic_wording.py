"""From a topic's description to the words and concepts that a person would have chosen."""

import re
from collections.abc import Sequence

from vire.analysis.words.languages import stem
from vire.analysis.words.tokens import find_words, lower

_OPENING = re.compile(
    r"^find\s+(?:\w+\s+)?(?:shots|clips|videos?)\s+"
    r"(?:(?:of|with|from|containing|showing|depicting|(?:that|which)\s+(?:show|contain))\s+)?",
    re.IGNORECASE,
)
_SEARCH_SYNTAX = re.compile(r'["“”„«»「」]|(?<!\S)-')
_NEGATIONS = {"no", "not", "without", "non"}
_ARTICLES = {"a", "an", "any", "the", "in", "on"}

# Beside each concept's own name. A word after "!" asks for its absence.
_CUES = {
    "outdoors": "outdoor outside street beach mountain sky field forest !indoors !inside",
    "news-subject-face": "face portrait",
    "people": "crowd group audience pedestrians",
    "building": "house skyscraper tower church",
    "road": "street highway traffic",
    "vegetation": "tree plant grass forest flower garden",
    "animal": "dog cat horse bird cow sheep fish",
    "car-truck-bus": "car truck bus buses lorry van vehicle traffic",
    "aircraft": "airplane aeroplane plane helicopter jet",
    "news-subject-monologue": "speech interview monologue",
    "non-studio-setting": "!studio",
    "sporting-event": "sport baseball basketball football soccer hockey tennis golf",
    "weather-news": "weather forecast",
    "physical-violence": "violence fight battle riot",
}


def subject_of(description: str) -> str:
    """Without "Find shots of", and without what a search would take for a phrase or exclusion."""
    return " ".join(_SEARCH_SYNTAX.sub(" ", _OPENING.sub("", description)).split())


def concepts_in(description: str, names: Sequence[str]) -> dict[str, bool]:
    """Those that it names or has a cue for: wanted, or unwanted after a word such as "no"."""
    words = [
        word for found in find_words(description) if (word := lower(found[0])) not in _ARTICLES
    ]
    stems, chosen = [stem(word, "en") for word in words], dict[str, bool]()
    for name in names:
        for cue in (name, *_CUES.get(name, "").split()):
            own = [stem(word, "en") for word in cue.lstrip("!").split("-")]
            at = next((n for n in range(len(stems)) if stems[n : n + len(own)] == own), None)
            if at is not None:
                negated = at > 0 and words[at - 1] in _NEGATIONS
                chosen.setdefault(name, negated == cue.startswith("!"))
    return chosen

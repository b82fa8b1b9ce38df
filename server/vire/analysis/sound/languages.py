"""Deciding what language a window is in, when detection alone is easily misled."""

from collections import Counter
from collections.abc import Mapping

from vire.analysis.sound.words import Reading, confidence, spoken_words

_HABIT = 8
_PLAUSIBLE = 0.03
_CONVINCING = 0.75
_CLEARLY_BETTER = 0.1


def candidate_languages(detected: Mapping[str, float], words_so_far: Counter[str]) -> list[str]:
    """The one to try first, and a rival if there is one. A track tends to keep its language."""
    total = words_so_far.total() + 1
    odds = {code: p * (1 + _HABIT * words_so_far[code] / total) for code, p in detected.items()}
    first, *others = sorted(odds, key=odds.__getitem__, reverse=True)
    rivals = [c for c in others if odds[c] > _PLAUSIBLE or words_so_far[c] > total / 2]
    return [first, *rivals[:1]]


def is_convincing(reading: Reading) -> bool:
    """An accent can pass for its owner's language, but the words that follow are then unsure."""
    words = spoken_words(reading.words)
    return not words or confidence(words) >= _CONVINCING


def better_reading(first: Reading, rival: Reading) -> Reading:
    lead = confidence(spoken_words(rival.words)) - confidence(spoken_words(first.words))
    return rival if lead > _CLEARLY_BETTER else first

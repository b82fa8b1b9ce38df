"""Judging a reading against the sound: what was invented, and what was passed over."""

from collections.abc import Sequence

import numpy as np

from vire.analysis.sound.speech import FRAMES_PER_SECOND, Speech, runs
from vire.analysis.sound.words import Reading, Word, frames_of, split_sentences, spoken_words

_REACH = round(0.3 * FRAMES_PER_SECOND)
_LEAST_MISSED = 1.5 * FRAMES_PER_SECOND


def credible_sentences(reading: Reading, window: Speech) -> list[Sequence[Word]]:
    words = spoken_words(reading.words)
    if not words or (reading.no_speech > 0.6 and _confidence(words) < 0.7):
        return []
    return [s for s in split_sentences(words, window) if _confidence(s) > 0.25]


def _confidence(words: Sequence[Word]) -> float:
    return float(np.mean([word.probability for word in words]))


def passed_over(sentences: Sequence[Sequence[Word]], window: Speech) -> list[Speech]:
    """Clear speech that got no words: Whisper skips, stops early, and ignores a second language."""
    covered = np.zeros(len(window), bool)
    for sentence in sentences:
        for word in sentence:
            first, last = frames_of(word, window)
            covered[first : last + 1] = True
    return [
        window[gap]
        for gap in runs(~covered)
        if (window.voice[gap][_REACH:-_REACH] > 0.7).sum() >= _LEAST_MISSED and covered.any()
    ]

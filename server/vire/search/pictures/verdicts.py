"""Whether a picture really shows what was described, or is merely the nearest."""

import math
import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from vire.analysis import meaning
from vire.analysis.confidence import PRESENT
from vire.models.picture.text_cache import embedded
from vire.progress import unreported
from vire.search.features import MEANING
from vire.search.snapshot import Snapshot


@dataclass(frozen=True)
class Bar:
    """The cosine that a real match reaches."""

    base: float
    per_oddity: float
    """The further a description is from the usual, the higher its true matches score."""
    per_size: float
    """The more shots there are, the better the best of the wrong ones."""

    def height(self, oddity: float, shots: int) -> float:
        odd, size = cues(oddity, shots)
        fitted = self.base + self.per_oddity * odd + self.per_size * size
        return max(fitted, _LOWEST + _LOWEST_PER_SIZE * size)


# From training/good_matches.py. With a network that is not listed, matches are not judged.
_BARS = {"google/siglip2-base-patch16-224": Bar(-0.1482, 0.3395, 0.0081)}
# Few words, above all after "a", are never odd, and the fitted bar would let any look-alike pass.
# Words so general that true matches stay under this are mostly built-in concepts.
_LOWEST, _LOWEST_PER_SIZE = 0.06, 0.003
# Past this the bar stays put: a true match scores no higher for being in a larger library.
_MOST_SHOTS = 3000
_FEWEST_SHOTS = 50
# Descriptions that are odder than this are mostly just wordy, and score no higher for it.
_ODDEST = 0.6
# A lead over the bar that about half of all true matches have.
_CLEARLY = 0.03
# The network puts all that it cannot read in one place, where it fits every picture fairly well.
_NONSENSE = ("fjdkslw", "mnbv qpwo", "zzkrt", "jhg hgf gfd", "blorf", "wertzu", "kxq vrm", "uiopl")
_LIKE_NONSENSE = 0.91
_ARTICLE = re.compile(r"^(an?|the)-")


def cues(oddity: float, shots: int) -> tuple[float, float]:
    return min(oddity, _ODDEST), math.log(min(max(shots, _FEWEST_SHOTS), _MOST_SHOTS))


@dataclass(frozen=True)
class Judge:
    snapshot: Snapshot
    embedding: np.ndarray
    bar: float
    concept: str | None
    """The built-in concept that the description names. Its detector sees backgrounds better."""

    def good(self, row: int) -> bool:
        return self._lead(row) >= 0 or self._has_concept(row)

    def explain(self, row: int) -> str:
        if (lead := self._lead(row)) >= _CLEARLY:
            return "strong match"
        return "fair match" if lead >= 0 or self._has_concept(row) else "weak match"

    def _lead(self, row: int) -> float:
        stored = self.snapshot.value(MEANING, row)
        if stored is None:
            return -1.0
        return float(self.embedding.dot(stored)) / meaning.byte_scale(len(stored)) - self.bar

    def _has_concept(self, row: int) -> bool:
        if self.concept is None:
            return False
        return bool(self.snapshot.concepts.reader(self.concept)(range(row, row + 1))[0] >= PRESENT)


def judge(snapshot: Snapshot, text: str, embedding: np.ndarray, oddity: float) -> Judge | None:
    """`oddity` is the length of the description's direction."""
    if not (bar := _BARS.get(snapshot.model)):
        return None
    name = _ARTICLE.sub("", "-".join(text.lower().split()))
    known = (each for each in (name, name.removesuffix("s")) if each in snapshot.concepts.names)
    named = (each for each in known if each in snapshot.concepts.usual)
    is_nonsense = embedding @ _nonsense(snapshot.model) > _LIKE_NONSENSE
    height = math.inf if is_nonsense else bar.height(oddity, snapshot.shot_count)
    return Judge(snapshot, embedding, height, next(named, None))


@cache
def _nonsense(model: str) -> np.ndarray:
    return meaning.unit(embedded(_NONSENSE, unreported, model).mean(axis=0))

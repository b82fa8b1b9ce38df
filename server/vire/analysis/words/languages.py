"""Stemming and stop words, by language."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from vire.analysis.words.stop_words import STOP_WORDS
from vire.analysis.words.tokens import fold, is_unspaced

DEFAULT = "en"

_SNOWBALL = {
    "ar": "arabic",
    "da": "danish",
    "de": "german",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "hu": "hungarian",
    "it": "italian",
    "nb": "norwegian",
    "nl": "dutch",
    "no": "norwegian",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
}
# The Arabic stemmer keeps state between calls.
_stemming = threading.Lock()


def guess_language(words: Iterable[str]) -> str:
    """The language with the most of its stop words among these, if that is clear."""
    counts = Counter(words)
    used = {name: sum(counts[word] for word in stops) for name, stops in STOP_WORDS.items()}
    best = max(used, key=lambda name: used[name])
    return best if used[best] >= 1.5 * used[DEFAULT] + 2 else DEFAULT


def is_stop_word(word: str, language: str) -> bool:
    contraction = language == "en" and "'" in word
    return contraction or word in STOP_WORDS.get("no" if language == "nb" else language, ())


@lru_cache(maxsize=1 << 16)
def stem(word: str, language: str) -> str:
    """Prefixed with the language, so that stems of two languages never meet by chance."""
    if is_unspaced(word):
        return word
    with _stemming:
        return f"{language} {fold(_stemmer(language)(word))}"


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    from nltk.stem import PorterStemmer, SnowballStemmer

    if language == "en":
        return PorterStemmer().stem
    return SnowballStemmer(_SNOWBALL[language]).stem if language in _SNOWBALL else str

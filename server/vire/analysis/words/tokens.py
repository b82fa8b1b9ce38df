"""Text to words, in a form that ignores case and accents."""

import hashlib
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import regex

# Scripts that do not set words apart, or glue particles to them, are indexed by character.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ーｰ\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--{_UNSPACED}]"
_NOT_LETTER = rf"(?!{_LETTER})"
_WORD = regex.compile(
    rf"""
    {_UNSPACED} [\p{{M}}ﾞﾟ]*
    | (?: \p{{Latin}} (?:\.\p{{Latin}})+                   # U.S.A
        | \d+ (?:[.,]\d+)+                          # 1,000 and 3.5
        | (?:it|he|she|that|there|here|what|who|where|how|let) ['’]s
        | {_LETTER}+ ['’] (?:t|re|ve|ll|m|d)        # but a possessive is a word and an "s"
    ) {_NOT_LETTER}
    | {_LETTER}+
    """,
    flags=regex.VERSION1 | regex.VERBOSE | regex.IGNORECASE,
)
# Whether these are written makes no other word of it.
_OPTIONAL_MARKS = regex.compile(r"(?<=\p{L})\.|,(?=\d{3}(?!\d))")
_IS_UNSPACED = regex.compile(_UNSPACED)
# Accents, and Hebrew and Arabic vowel signs. Other scripts' marks are letters in their own right.
_ACCENTS = regex.compile(r"[\u0300-\u036f\u0591-\u05c7\u064b-\u065f'’]")
_UNDECOMPOSED = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i"})


def find_words(text: str) -> Iterator[regex.Match[str]]:
    return _WORD.finditer(text)


def lower(word: str) -> str:
    """As stemmers and stop lists expect it: accents stay."""
    return _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKC", word).lower().replace("’", "'"))


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", word).casefold())
    return unicodedata.normalize("NFC", plain.translate(_UNDECOMPOSED))


def is_unspaced(word: str) -> bool:
    return bool(_IS_UNSPACED.match(word))


def key(text: str) -> int:
    """Stands for a word in the index, so that loading one needs no dictionary."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)

"""What users type: words, "phrases" and -exclusions."""

from dataclasses import dataclass

import regex

from vire.analysis.words.tokens import find_words, lower

_QUOTES = '"“”„«»「」'
_PIECE = regex.compile(
    rf"(?P<minus>(?<!\S)-(?=[\p{{L}}{_QUOTES}]))?"
    rf"(?:[{_QUOTES}](?P<phrase>[^{_QUOTES}]*)[{_QUOTES}]|(?P<plain>[^\s{_QUOTES}]+))"
)

Words = tuple[str, ...]


@dataclass(frozen=True)
class Typed:
    loose: Words
    """Any may occur, in any inflection."""
    phrases: tuple[Words, ...]
    """Each must occur as written."""
    excluded: tuple[Words, ...]
    description: str
    """The text without quotation marks and exclusions."""


def parse(text: str) -> Typed:
    """A quotation mark without a partner is ignored."""
    loose: list[str] = []
    phrases, excluded, description = [], [], []
    for piece in _PIECE.finditer(text):
        content = piece["plain"] or piece["phrase"]
        words = tuple(lower(word[0]) for word in find_words(content))
        if piece["minus"]:
            excluded.append(words)
            continue
        description.append(content)
        if piece["plain"]:
            loose += words
        else:
            phrases.append(words)
    return Typed(
        tuple(loose),
        tuple(filter(None, phrases)),
        tuple(filter(None, excluded)),
        " ".join(description).strip(),
    )

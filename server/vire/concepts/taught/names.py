"""From what people type to the names that queries use."""

import re
import unicodedata

from vire.errors import VireError

LONGEST_NAME = 80

# Marks belong to the letters of many scripts.
_KEPT = ("L", "M", "N")


def one_line(text: str) -> str:
    kept = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def query_name(typed: str) -> str:
    """In lower case with hyphens: "Our logo" is our-logo."""
    lower = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", typed).lower())
    joined = re.sub("['\u2019]", "", lower)
    words = "".join(c if unicodedata.category(c).startswith(_KEPT) else " " for c in joined)
    return "-".join(words.split())


def new_name(typed: str) -> str:
    # Not at the top: a command that only asks a server should not wait for NumPy.
    from vire.concepts.built_in import BUILT_IN

    name = query_name(typed)
    if not any(map(str.isalnum, name)):
        raise VireError("A concept's name needs a letter or a digit.")
    if len(name) > LONGEST_NAME:
        raise VireError(f"A concept's name may have at most {LONGEST_NAME} characters.")
    if name in BUILT_IN:
        raise VireError(f"{name!r} is a built-in concept; choose another name.")
    return name

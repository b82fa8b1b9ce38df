"""The languages that Whisper knows."""

from vire.errors import VireError

_CODES = """
    af am ar as az ba be bg bn bo br bs ca cs cy da de el en es et eu fa fi fo fr gl gu ha haw he hi
    hr ht hu hy id is it ja jv ka kk km kn ko la lb ln lo lt lv mg mi mk ml mn mr ms mt my ne nl nn
    no oc pa pl ps pt ro ru sa sd si sk sl sn so sq sr su sv sw ta te tg th tk tl tr tt uk ur uz vi
    yi yo zh
"""
LANGUAGES = frozenset(_CODES.split())
"""ISO 639-1 codes, and `haw` for Hawaiian, which has none."""


def check_language(code: str) -> str:
    """A user's code, as `LANGUAGES` spells it."""
    if code.lower() not in LANGUAGES:
        known = ", ".join(sorted(LANGUAGES))
        raise VireError(f"Speech recognition does not know the language {code!r}. Use: {known}")
    return code.lower()


def to_whisper(code: str) -> str:
    return "jw" if code == "jv" else code


def from_whisper(code: str) -> str:
    return {"jw": "jv", "yue": "zh"}.get(code, code)

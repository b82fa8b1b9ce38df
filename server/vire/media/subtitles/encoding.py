"""Subtitle bytes to text."""

from charset_normalizer import CharsetMatch, from_bytes

from vire.media.subtitles.cues import SubtitleError

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
# Offered every code page, the library takes much French and Italian for Czech, so it is offered
# those of the file's language, or else a few that cannot be mistaken for each other.
_CODE_PAGES = {
    language: pages.split()
    for pages, languages in {
        "cp1250": "cs hr hu pl ro sk sl sq",
        "cp1250 cp1251": "bs sr",
        "cp1251": "be bg mk",
        "cp1251 koi8_u": "ru uk",
        "cp1252": "af ca da de en es eu fi fr ga gl id is it ms nl nn no pt sv sw tl",
        "cp1253": "el",
        "cp1254": "tr",
        "cp1255": "he",
        "cp1256": "ar fa ur",
        "cp1257": "et lt lv",
        "cp1258": "vi",
        "cp874": "th",
        "cp932 euc_jp": "ja",
        "cp949": "ko",
        "gb18030 cp950": "zh",
    }.items()
    for language in languages.split()
}
_COMMONEST = ["cp1252", "cp1251", "cp932", "gb18030"]
# A line or two of the commonest can pass for one of these.
_RARER = ["cp1253", "cp1255", "cp1256", "cp949", "cp950"]
_BYTES_TO_TELL_RARER = 400
_LEAST_MULTI_BYTE = 0.05


def decode(data: bytes, language: str | None) -> str:
    usual = _COMMONEST + _RARER if len(data) > _BYTES_TO_TELL_RARER else _COMMONEST
    matches = from_bytes(
        data,
        cp_isolation=_UNICODE + _CODE_PAGES.get(language or "", usual),
        # A film's few accents may lie anywhere, and timings and tags look like noise.
        steps=4,
        chunk_size=65536,
        threshold=2.0,
        preemptive_behaviour=False,
    )
    if not matches:
        raise SubtitleError("it is not text in an encoding that VIRE knows; save it as UTF-8")
    return str(min(matches, key=lambda match: _rank(match, matches[0])))


def _rank(match: CharsetMatch, first: CharsetMatch) -> int:
    """The library settles close calls for Shift-JIS, which turns `It’s` into `It痴`."""
    if "utf_8" in match.could_be_from_charset:
        return 0
    close = match.chaos <= first.chaos and first.multi_byte_usage < _LEAST_MULTI_BYTE
    return 1 if close and "cp1252" in match.could_be_from_charset else 2

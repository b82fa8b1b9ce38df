"""The bytes of a user's file as text."""

import chardet

from vire.errors import VireError

# What today's programs write. With DOS and Mac code pages on offer, short files pass for those.
_ENCODINGS = """
    ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be
    cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 cp874 iso8859-2 koi8-r
    cp932 euc-jp gb18030 big5 cp949
"""


def decode(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS.split())
    if found["encoding"] is None:
        raise VireError("it is not text in an encoding that VIRE knows; save it as UTF-8")
    return data.decode(found["encoding"], errors="replace")

"""Times as TRECVID writes them: 0h12m51s, 01m21.8s, and MPEG-7's points and durations."""

import re

from vire.evaluation.times import Written, to_seconds

_UNITS = re.compile(r"(?:(\d{1,3})h)?(?:(\d{1,5})m)?(?:(\d{1,6}(?:[.,]\d*)?|\.\d+)s?)?")
_POINT = re.compile(r"(?:[\d-]*)t(\d\d):(\d\d):(\d\d)(?::(\d{1,9}))?(?:f([1-9]\d{0,8}))?")
_DURATION = re.compile(
    r"p(?:0d)?t(?:(\d{1,3})h)?(?:(\d{1,5})m)?(?:(\d{1,6})s)?(?:(\d{1,9})n)?(?:([1-9]\d{0,8})f)?"
)


def trec_seconds(time: Written) -> float:
    text = "".join(time.text.lower().split())
    if mpeg7 := _POINT.fullmatch(text) or _DURATION.fullmatch(text):
        hours, minutes, seconds, fractions, in_a_second = map(int, mpeg7.groups(default="0"))
        if fractions and not in_a_second:
            raise time.problem("does not say how many fractions make a second")
        return 3600 * hours + 60 * minutes + seconds + fractions / (in_a_second or 1)
    if re.search("[hm]", text) and (units := _UNITS.fullmatch(text)):
        h, m, s = (float(part.replace(",", ".")) for part in units.groups(default="0"))
        return round(3600 * h + 60 * m + s, 9)
    return to_seconds([time])[0]

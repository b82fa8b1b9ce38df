import pytest

from vire.analysis.screen_text.boxes import Box
from vire.analysis.screen_text.lines import Line, absorb, is_text

HERE, ELSEWHERE = Box(0, 0, 100, 20), Box(0, 300, 100, 320)


@pytest.mark.parametrize(
    ("text", "confidence", "expected"),
    [
        ("Exit", 0.85, True),
        ("Exit", 0.6, False),
        ("出口", 0.99, True),
        ("HL", 0.85, False),
        ("- 1 -", 1, False),
    ],
)
def test_what_counts_as_text(text, confidence, expected):
    assert is_text(text, confidence) is expected


@pytest.mark.parametrize(
    ("first", "second", "start", "box", "kept"),
    [
        (("Briage ahead", 0.95), ("Bridge ahead", 1), 3, HERE, "Bridge ahead"),
        (("Bridge ahead", 1), ("Briage ahead", 0.95), 3, HERE, "Bridge ahead"),
        (("Bridge", 1), ("Bridge ahead", 1), 2.2, HERE, "Bridge ahead"),
        (("Bridge", 1), ("Bridge ahead", 1), 4, HERE, None),
        (("Bridge ahead", 1), ("Fridge ahead", 1), 2.2, HERE, None),
        (("Home 1 Away 0", 0.95), ("Home 2 Away 0", 0.95), 2.2, HERE, None),
        (("Bridge ahead", 1), ("Bridge ahead", 1), 3, ELSEWHERE, None),
    ],
)
def test_which_readings_continue_a_line(first, second, start, box, kept):
    line = Line(*first, 0, 2, HERE, HERE)
    assert absorb(line, Line(*second, start, 6, box, box)) is bool(kept)
    assert (line.text, line.start, line.end) == ((kept, 0, 6) if kept else (first[0], 0, 2))

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vire.analysis.timecode import Timecodes

NTSC = Fraction(30000, 1001)


@pytest.mark.parametrize(
    ("first", "rate", "frame", "label"),
    [
        ("00:00:00;00", NTSC, 1799, "00:00:59;29"),
        ("00:00:00;00", NTSC, 1800, "00:01:00;02"),
        ("00:00:00;00", NTSC, 17982, "00:10:00;00"),
        ("00:00:00;00", NTSC, 107892, "01:00:00;00"),
        ("00:00:00;00", 2 * NTSC, 3600, "00:01:00;04"),
        (None, NTSC, 107892, "00:59:56:12"),
        ("10:00:00:20", Fraction(25), 5, "10:00:01:00"),
        ("23:59:59:24", Fraction(25), 1, "00:00:00:00"),
        ("nonsense", Fraction(24000, 1001), 24, "00:00:01:00"),
    ],
)
def test_labels(first, rate, frame, label):
    assert Timecodes.starting_at(first, rate).at(float(frame / rate)) == label


@given(st.integers(0, 2_000_000), st.sampled_from([NTSC, 2 * NTSC]), st.booleans())
def test_a_label_reads_back_as_its_frame(frame, rate, drop_frame):
    label = Timecodes(rate, drop_frame).at(float(frame / rate))
    assert Timecodes.starting_at(label, rate).first == frame

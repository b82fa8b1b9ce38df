from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vire.analysis.timecode import Timecodes, nearest_standard, tidy_rate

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


@given(st.integers(0, 2_589_407), st.integers(0, 500_000), st.booleans())
def test_a_typed_label_finds_its_frame_even_past_midnight(first, frame, drop_frame):
    labels = Timecodes(NTSC, drop_frame, first)
    assert labels.frame_at(labels.seconds_at(labels.label(frame))) == frame


@pytest.mark.parametrize(
    ("stated", "standard"),
    [("2997/100", NTSC), ("15", 30), ("25/2", 25), ("120", 60), ("179/6", NTSC), ("12", 24)],
)
def test_a_timeline_takes_the_standard_rate_that_suits_its_footage(stated, standard):
    assert nearest_standard(tidy_rate(Fraction(stated))) == standard


@pytest.mark.parametrize(
    ("rate", "frame", "label"), [("50", 1049, "00:00:21:00"), ("25/2", 250, "00:00:20:00")]
)
def test_a_frame_is_recounted_at_another_rate(rate, frame, label):
    assert Timecodes(Fraction(rate)).recounted(frame, Fraction(25)).label(0) == label

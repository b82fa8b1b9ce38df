from hypothesis import given
from hypothesis import strategies as st

from vire.analysis.screen_text.blocks import join_blocks
from vire.analysis.screen_text.boxes import Box
from vire.analysis.screen_text.lines import Line


def line(text, x, y, start=0, end=5, height=20):
    box = Box(x, y, x + 100, y + height)
    return Line(text, 1.0, start, end, box, box)


def texts(lines):
    return [segment.text for segment in join_blocks(list(lines))]


@given(st.permutations([line("a", 0, 0), line("b", 110, 2), line("c", 0, 24), line("d", 400, 4)]))
def test_blocks_are_in_reading_order_whatever_the_order_of_finding(lines):
    assert texts(lines) == ["a b c", "d"]


def test_a_heading_and_a_later_point_stand_alone():
    lines = [line("head", 0, 0, height=50), line("one", 0, 55), line("two", 0, 80, start=3)]
    assert texts(lines) == ["head", "one", "two"]


def test_an_unbroken_roll_is_cut_into_blocks():
    bottom, top = Box(0, 300, 100, 320), Box(0, 0, 100, 20)
    roll = [Line(str(n), 1.0, n, n + 12, bottom, top) for n in range(8)]
    assert texts(roll) == ["0 1 2 3 4", "5 6 7"]


@given(st.lists(st.tuples(st.integers(0, 200), st.integers(0, 80), st.integers(0, 2)), max_size=12))
def test_every_line_is_in_exactly_one_block(places):
    lines = [line(str(n), *place) for n, place in enumerate(places)]
    assert sorted(map(int, " ".join(texts(lines)).split())) == list(range(len(lines)))

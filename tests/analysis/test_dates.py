from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vire.analysis.dates import column_order, days_of, read_date
from vire.errors import VireError


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("1940", "1940"),
        ("ca. 1940", "1940"),
        ("[1940?]", "1940"),
        ("1940-00-00", "1940"),
        ("1940s", "1940/1949"),
        ("1939 – 1945", "1939/1945"),
        ("1971-08", "1971-08"),
        ("8/1971", "1971-08"),
        ("Aug 1971", "1971-08"),
        ("3. März 1971", "1971-03-03"),
        ("Tuesday, August 3rd, 1971", "1971-08-03"),
        ("1971年8月3日", "1971-08-03"),
        ("03.08.1971", "1971-08-03"),
        ("8/31/1971 1:05 PM", "1971-08-31T13:05:00"),
        ("2019:05:31 23:30:00+02:00", "2019-05-31T23:30:00+02:00"),
        ("2019-05-31T23:30:00-0700", "2019-05-31T23:30:00-07:00"),
        ("2019-05-31T23:30:00.000000Z", "2019-05-31T23:30:00Z"),
        *((text, None) for text in ("", "n.d.", "43586", "2019-02-30", "1940-00-05", "8/31/71")),
        ("0000:00:00 00:00:00", None),
    ],
)
def test_dates_stay_as_exact_as_they_are_known(text, written):
    assert read_date(text) == written


@given(
    st.dates(date(1000, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%Y%m%d", "%d/%m/%Y", "%d %B %Y", "%b %d, %Y", "%d-%b-%Y"]),
)
def test_any_day_is_read_back(day, form):
    written = read_date(day.strftime(form), "dmy")
    assert written == day.isoformat()
    assert days_of(written) == (day, day)


@given(st.text("0123456789-/.: Tamjs", max_size=20))
def test_what_is_read_is_read_again_unchanged(text):
    if written := read_date(text, "mdy"):
        first, last = days_of(written)
        assert first <= last
        assert read_date(written) == written


def test_the_order_is_decided_for_the_whole_column():
    def order(*texts):
        return column_order((f"line {n}", text) for n, text in enumerate(texts, 2))

    assert order("01/02/2020", "25/02/2020") == "dmy"
    assert order("01/02/2020", "02/25/2020") == "mdy"
    with pytest.raises(VireError, match="line 3: 01/02/2020 may have the day or the month first"):
        order("05/05/2020", "01/02/2020")
    with pytest.raises(VireError, match="line 2 has 25/02/2020, and line 3 has 02/25/2020"):
        order("25/02/2020", "02/25/2020")

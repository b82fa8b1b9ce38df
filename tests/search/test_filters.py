from datetime import date

import numpy as np
import pytest
from pydantic import ValidationError

from vire.analysis.confidence import PRESENT
from vire.errors import VireError
from vire.search import features
from vire.search.query import Filters


@pytest.fixture
def passing(library):
    return lambda **filters: sorted(library.found(picture="a dog", filters=filters))


def test_the_folder_filter_takes_whole_names(library, passing):
    _, inside = library.add(2, name="trip/a.mp4")
    library.add(2, name="trip-2/b.mp4")
    assert passing(folder=str(library.folder / "trip")) == inside


def test_duration_is_that_of_the_whole_take(library, passing):
    video, _ = library.add(4)
    passing()
    _, ids = library.add(4, video=video, takes=[0, 1, 1, 1])
    _, short = library.add(2, takes=[0, 0])
    assert passing(duration={"min": 12}) == ids[1:]
    assert passing(duration={"max": 8}) == [ids[0], *short]
    assert passing(video_duration={"min": 8, "max": 8}) == short


def test_faces_are_counted_and_unknown_is_not_none(library, passing):
    _, ids = library.add(3, given={features.FACES: [[0, 0], [1, 0], [5, 0]]})
    library.add(1, without=[features.FACES])
    assert passing(faces=0) == ids[:1]
    assert passing(faces={"min": 1}) == ids[1:]
    assert [hit.faces for hit in library.search(picture="a", filters={"faces": 5})] == [5]


def test_a_concept_filter_splits_the_library_at_even_chances(library, passing):
    library.add(30)
    library.add(2, without=[features.CONCEPTS])
    with library.live.reading() as (snapshot, _):
        present = snapshot.concepts.confidences("road") >= PRESENT
    assert 0 < present.sum() < 30
    assert passing(concepts={"road": 1}) == snapshot.shot_ids[present].tolist()
    assert passing(concepts={"road": 0}) == snapshot.shot_ids[~present].tolist()
    with pytest.raises(VireError, match="no concept 'raod'; did you mean road"):
        passing(concepts={"raod": 1})


def test_ranks_count_only_what_passes(library):
    library.add(40)
    first = library.found(picture="a dog")
    hits = library.search(picture="a dog", filters={"seen": [*first[:10], 9999]})
    assert [hit.shot for hit in hits] == first[10:]
    assert np.isclose(hits[0].why["picture"].rank, 1)


@pytest.mark.parametrize(
    ("given", "first", "last"),
    [
        (1971, date(1971, 1, 1), date(1971, 12, 31)),
        ("1972-02", date(1972, 2, 1), date(1972, 2, 29)),
        ("1971-08-02", date(1971, 8, 2), date(1971, 8, 2)),
    ],
)
def test_a_year_or_a_month_stands_for_all_its_days(given, first, last):
    period = Filters(recorded={"min": given, "max": given}).recorded
    assert (period.min, period.max) == (first, last)


@pytest.mark.parametrize(
    "filters",
    [
        {"recorded": {"min": "2/8/1971"}},
        {"recorded": {"min": "1971-13"}},
        {"recorded": {"min": "1972", "max": "1971"}},
        {"duration": {"min": 5, "max": 4}},
        {"faces": True},
    ],
)
def test_senseless_filters_are_refused(filters):
    with pytest.raises(ValidationError):
        Filters(**filters)

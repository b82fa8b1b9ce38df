import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from tests.search.conftest import cues
from vire.analysis.chains import NONE, best_followers
from vire.errors import VireError
from vire.search import ballots

SHOT = st.tuples(st.booleans(), st.integers(0, 2), st.integers(1, 4), st.integers(-1, 3))


@given(st.lists(SHOT, max_size=30), st.integers(0, 9))
def test_followers_are_the_best_in_reach_and_of_equals_the_nearest(shots, within):
    new_video, pauses, lengths, values = np.array(shots, float).reshape(-1, 4).T
    videos, ends = np.cumsum(new_video).astype(int), np.cumsum(pauses + lengths)
    starts, values = ends - lengths, np.where(values < 0, -np.inf, values)

    def plain(i):
        later = range(i + 1, len(shots))
        near = [j for j in later if videos[j] == videos[i] and starts[j] - ends[i] <= within]
        return max((j for j in near if values[j] > -np.inf), key=values.item, default=NONE)

    found = best_followers(videos, starts, ends, values, float(within))
    assert found.tolist() == [plain(i) for i in range(len(shots))]


def chains(library, **query):
    return [[step.shot for step in hit.steps] for hit in library.search(**query)]


@pytest.mark.parametrize("fusion", ["weighted", "borda"])
def test_a_step_follows_in_the_same_video_within_its_time(library, fusion):
    _, near = library.add(3, subtitles=cues("cat", "", "dog"))
    _, far = library.add(4, subtitles=cues("cat", "", "", "dog"))
    library.add(2, subtitles=cues("dog", "cat"))
    library.add(1, subtitles=cues("dog and cat"))

    def found(within):
        then = [{"words": "dog", "within": within}]
        return sorted(chains(library, words="cat", then=then, fusion=fusion))

    assert found(3.9) == []
    assert found(4) == [[near[0], near[2]]]
    assert found(8) == [[near[0], near[2]], [far[0], far[3]]]


def test_a_worse_second_step_is_taken_if_only_it_leads_to_the_third(library):
    _, ids = library.add(6, subtitles=cues("one", "two two two", "", "two", "three", "four"))
    then = [{"words": "two"}, {"words": "three", "within": 0}, {"words": "four", "within": 0}]
    (hit,) = library.search(words="one", then=then)
    assert [(step.shot, step.match.text) for step in hit.steps] == list(
        zip([ids[0], *ids[3:]], ["one", "two", "three", "four"], strict=True)
    )
    assert (hit.shot, hit.start) == (ids[0], 0)
    with pytest.raises(ValidationError, match="at most 3"):
        library.search(words="one", then=[*then, {"words": "five"}])


def test_each_step_has_its_own_filters_and_the_firsts_videos_bind_all(library):
    video, ids = library.add(3, subtitles=cues("cat", "dog", "dog"))
    library.add(2, subtitles=cues("cat", "dog dog"))
    then = [{"words": "dog", "filters": {"seen": [ids[1]]}}]
    (hit,) = library.search(words="cat", then=then, filters={"videos": [video]})
    assert (hit.steps[1].shot, hit.steps[1].why["words"].rank) == (ids[2], 1)


def test_sequences_that_end_alike_are_folded(library):
    _, ids = library.add(3, subtitles=cues("cat", "cat", "dog"))
    (hit,) = library.search(words="cat", then=[{"words": "dog"}], fold=True)
    assert (hit.shot, hit.folded) == (ids[0], [ids[1]])


def test_the_steps_share_a_limit_on_comparisons_in_a_large_library(library, monkeypatch):
    _, ids = library.add(50)
    many = {"examples": [{"shot": shot} for shot in ids]}
    assert library.found(**many, then=[many] * 3)
    monkeypatch.setattr(ballots, "_MOST_COMPARED_SHOTS", 200 * len(ids))
    assert library.found(**many)
    with pytest.raises(VireError, match=r"need 150 comparisons.*each step may have 100"):
        library.found(**many, then=[many])

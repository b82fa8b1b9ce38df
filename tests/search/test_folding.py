import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.search.conftest import cues
from vire.analysis.repeats import leaders
from vire.analysis.transcript import Segment
from vire.search import features, folding


@given(st.lists(st.tuples(st.integers(0, 3), st.booleans(), st.integers(-1, 2)), max_size=25))
def test_a_hit_joins_the_first_leader_that_it_resembles(hits):
    random = np.random.default_rng(0)
    kinds, distinct, apart = np.array(hits, int).reshape(-1, 3).T
    looks = random.integers(-40, 40, (4, 200))[kinds] + random.integers(-2, 3, (len(hits), 200))
    expected = []
    for i in range(len(hits)):
        alike = (
            j
            for j in range(i)
            if expected[j] == j
            and min(apart[i], apart[j]) >= 0
            and (apart[i] == 0 or apart[i] != apart[j])
            and ((looks[i] - looks[j]) ** 2).sum() <= 5000
        )
        expected.append(i if distinct[i] else next(alike, i))
    found = leaders(np.arange(len(hits)), distinct > 0, looks.astype(np.int8), apart, 5000)
    assert found.tolist() == expected


def test_a_copy_is_folded_into_the_better_hit(library):
    _, originals = library.add(5)
    looks = np.array([library.rows[shot]["meaning"] for shot in originals])
    _, copies = library.add(5, given={features.MEANING: looks})
    hits = library.search(picture="a dog", fold=True)
    assert {hit.shot: hit.folded for hit in hits} == {
        one: [copy] for one, copy in zip(originals, copies, strict=True)
    }
    assert len(library.search(picture="a dog")) == 10


def test_a_run_of_one_take_is_shown_by_its_peak(library):
    confidences = np.zeros((7, 1), int) + np.array([[200, 220, 210, 100, 230, 150, 140]]).T
    stored = np.repeat(confidences, library.width(features.CONCEPTS), axis=1)
    _, ids = library.add(7, takes=[0, 0, 0, 0, 0, 0, 1], given={features.CONCEPTS: stored})
    hits = library.search(concepts={"road": 1}, fold=True)
    assert [(hit.shot, hit.folded) for hit in hits] == [
        (ids[4], [ids[5], ids[3]]),
        (ids[1], [ids[2], ids[0]]),
        (ids[6], []),
    ]


def test_each_mention_in_a_lecture_stays_but_a_caption_that_lingers_is_one(library):
    still = np.repeat(library.random.integers(-40, 40, (1, 768)), 6, axis=0)
    lecture = {"takes": [0] * 6, "given": {features.MEANING: still}}
    _, spoken = library.add(6, subtitles=cues("energy", "energy", "", "energy"), **lecture)
    _, shown = library.add(6, screen_text=[Segment(1, 15, "Energy")], **lecture)
    found = library.found(words="energy", fold=True)
    assert sorted(found) == [spoken[0], spoken[1], spoken[3], shown[0]]


def test_folded_pages_join_up_and_account_for_every_shot(library, monkeypatch):
    monkeypatch.setattr(folding, "DEPTH", 40)
    _, ids = library.add(70, takes=[n // 4 for n in range(70)])
    query = {"picture": "a dog", "fold": True}
    whole = library.results(**query)
    pages = [library.results(limit=9, offset=offset, **query) for offset in range(0, 72, 9)]
    assert [hit for page in pages for hit in page.hits] == whole.hits
    assert {page.total for page in pages} == {len(whole.hits)} != {70}
    assert sorted(shot for hit in whole.hits for shot in (hit.shot, *hit.folded)) == ids

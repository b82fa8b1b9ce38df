import numpy as np
import pytest

from tests.search.conftest import MadeUpLibrary
from vire.concepts.built_in import BUILT_IN, PAPERS
from vire.concepts.spans import Span, concepts_of
from vire.search.features import CAMERA, CONCEPTS, FACES, SOUND_CONCEPTS

YES, NO = 160, 90


@pytest.fixture
def library(database, tmp_path):
    return MadeUpLibrary(database, tmp_path)


def blocks(shots, *features, **levels):
    """All of the features' concepts are absent, except as given by name."""
    given = {}
    for feature in features:
        width = max(own.column for own in BUILT_IN.values() if own.feature == feature) + 1
        given[feature] = np.full((shots, width), NO)
    for name, values in levels.items():
        own = BUILT_IN[name.replace("_", "-")]
        given[own.feature][:, own.column] = values
    return given


def test_each_concept_is_read_from_its_own_detector(library):
    named = {"female_speech": 0, "news_subject_face": 1, "camera_pan": 2, "dog": 3}
    levels = {name: np.where(np.arange(4) == n, YES, NO) for name, n in named.items()}
    _, ids = library.add(4, given=blocks(4, CONCEPTS, FACES, CAMERA, SOUND_CONCEPTS, **levels))
    for name, n in named.items():
        wanted = {name.replace("_", " ").title(): 1}
        assert library.found(concepts=wanted, filters={"concepts": wanted}) == [ids[n]]
    assert tuple(BUILT_IN)[:15] == PAPERS


def test_a_silent_film_has_no_music_and_is_no_hit_for_it(library):
    _, (silent,) = library.add(1)
    _, (heard,) = library.add(1, given=blocks(1, SOUND_CONCEPTS, music=YES))
    assert library.found(concepts={"music": 1}) == [heard]
    assert library.found(concepts={"music": 0}) == [silent, heard]


def test_sound_settles_what_the_picture_leaves_level(library):
    levels = {"news_subject_monologue": [150, 151, 152], "monologue": [200, NO, 40]}
    _, ids = library.add(3, given=blocks(3, CONCEPTS, SOUND_CONCEPTS, **levels))
    wanted = {"news-subject-monologue": 1}
    assert library.found(concepts=wanted) == ids
    assert library.found(concepts=wanted, filters={"concepts": wanted}) == ids[:1]


def test_a_videos_concepts_are_runs_of_shots(library):
    library.add(3)
    levels = {"dog": [YES, 200, NO, YES], "sky": [NO, NO, YES, NO]}
    video, _ = library.add(4, without=[FACES], given=blocks(4, CONCEPTS, **levels))
    with library.live.reading() as (snapshot, _):
        dog, sky = concepts_of(snapshot, video)
    assert (dog.name, dog.group, sky.name) == ("dog", "picture", "sky")
    assert dog.spans == [Span(0, 8, 0.999), Span(12, 16, 0.963)]

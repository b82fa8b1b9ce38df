import pytest

from tests.search.conftest import cues
from vire.analysis import meaning
from vire.errors import NotFound, VireError
from vire.search import features


@pytest.fixture
def kinds(library):
    """Two kinds of picture, of six shots each, among others. All have the word "dog"."""

    def kind():
        looks = library.random.normal(size=768) + library.random.normal(size=(6, 768))
        given = {features.MEANING: meaning.encode(meaning.unit(looks))}
        return library.add(6, given=given, subtitles=cues(*["dog"] * 6))[1]

    found = kind(), kind()
    library.add(100, subtitles=cues(*["dog"] * 10))
    return found


@pytest.mark.parametrize("query", [{"words": "dog"}, {"concepts": {"road": 0}}, {}])
def test_more_like_these_comes_first_on_top_of_any_query(library, kinds, query):
    _, second = kinds
    found = library.found(feedback={"relevant": second[:2]}, **query)
    assert len(set(found[:6]) & set(second)) >= 4


def test_less_like_those_leaves_them_out_and_their_kind_last(library, kinds):
    first, _ = kinds
    assert library.found(words="dog")[:6] == first
    found = library.found(words="dog", feedback={"irrelevant": first[:2]})
    assert len(found) == 20
    assert sorted(found[-4:]) == first[2:]


def test_marked_shots_must_exist_and_have_a_picture(library):
    _, (heard,) = library.add(1, without=[features.MEANING], subtitles=cues("dog"))
    with pytest.raises(NotFound, match="no shot 77"):
        library.found(words="dog", feedback={"irrelevant": [77]})
    with pytest.raises(VireError, match="have none"):
        library.found(words="dog", feedback={"relevant": [heard]})
    assert library.found(words="dog", feedback={"irrelevant": [heard]}) == []
    assert library.found(words="dog") == [heard]

"""What the default method and the paper's must both cope with."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from vire.analysis.scenes import find_scenes
from vire.analysis.scenes.soft_semantics import count_votes
from vire.errors import VireError


def by_graphs(colour, semantic):
    return count_votes(colour, semantic).scenes()


def with_all_evidence(colour, semantic):
    times = 3.0 * (np.arange(len(colour))[:, None] + [0, 1])
    return find_scenes(colour, semantic, times, unrelated_below=-0.5)


pytestmark = [
    pytest.mark.parametrize("method", [find_scenes, with_all_evidence, by_graphs]),
    pytest.mark.filterwarnings("error::RuntimeWarning"),
]


@pytest.mark.parametrize("value", [0, 0.1, -7])
@pytest.mark.parametrize("shots", [0, 1, 2, 5, 1000])
def test_identical_shots_are_one_scene(method, shots, value):
    found = method(np.full((shots, 3), value), np.full((shots, 5), value))
    assert found.tolist() == ([0] if shots else [])


@given(st.data(), st.integers(1, 40))
def test_any_finite_rows_give_a_segmentation(method, drawn, shots):
    rows = arrays(
        np.float32,
        st.tuples(st.just(shots), st.integers(0, 3)),
        elements=st.floats(width=32, allow_nan=False, allow_infinity=False),
    )
    found = method(drawn.draw(rows), drawn.draw(rows))
    assert found[0] == 0
    assert (np.diff([*found, shots]) > 0).all()


def test_memory_grows_with_length_alone(method):
    def peak_bytes(shots):
        random = np.random.default_rng(0)
        rows = random.normal(size=(shots // 10, 16)).repeat(10, axis=0)
        tracemalloc.start()
        found = method(rows, rows)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert len(found) > 0.9 * shots / 10
        assert not (found % 10).any()
        return peak

    method(np.eye(8), np.eye(8))  # Compiling is not to be measured.
    assert peak_bytes(5000) < 12 * peak_bytes(500)


@pytest.mark.parametrize(
    ("colour", "cause"),
    [(np.ones(3), "two dimensions"), (np.ones((4, 2)), "4 shots"), ([[np.nan]] * 3, "not finite")],
)
def test_bad_arrays_are_refused(method, colour, cause):
    with pytest.raises(VireError, match=cause):
        method(colour, np.ones((3, 2)))

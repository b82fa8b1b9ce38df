import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

from tests.recordings import hiss
from tests.sounds import as_shot, buzz, knocks
from vire.analysis.sound import discriminant, gaussian
from vire.analysis.sound.features.rows import WIDTH, scales, standard_scores
from vire.analysis.sound.teaching import METHODS, fit, log_odds
from vire.errors import VireError

pytestmark = pytest.mark.filterwarnings("error")
NONE = np.zeros((0, WIDTH), np.uint8)
SILENT = np.zeros((1, WIDTH), np.uint8)


@pytest.fixture(scope="module")
def sounds():
    random = np.random.default_rng(0)
    made = {
        "knock": lambda n: knocks(random.uniform(0, 1.9, 5), 2, n),
        "low": lambda n: buzz(random.uniform(80, 110), 2) + hiss(32_000, 0.01, n),
        "high": lambda n: buzz(random.uniform(280, 380), 2) + hiss(32_000, 0.01, n),
    }
    return {
        kind: np.array([as_shot(make(n)).row for n in range(12)]) for kind, make in made.items()
    }


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("examples", [1, 5])
@pytest.mark.parametrize("library", [0, 2, 36])
def test_new_knocks_are_found_whatever_the_size_of_the_library(sounds, method, examples, library):
    background = np.vstack(list(sounds.values()))[:library]
    model = fit(method, sounds["knock"][:examples], NONE, background)
    wanted = log_odds(model, sounds["knock"][5:])
    others = log_odds(model, np.vstack([sounds["low"], sounds["high"], SILENT]))
    assert wanted.dtype == np.float32
    assert wanted.min() > others.max()
    assert np.median(wanted) > 0 > others.max()


@pytest.mark.parametrize("method", METHODS)
def test_counter_examples_push_their_like_down(sounds, method):
    background = scales()["everyday"]
    models = (fit(method, sounds["low"][:4], no, background) for no in (NONE, sounds["high"][:4]))
    before, after = (log_odds(model, sounds["high"][4:]) for model in models)
    assert after.mean() < min(0, before.mean())


@pytest.mark.parametrize("method", METHODS)
def test_repeated_and_contradictory_examples_still_give_a_model(sounds, method):
    same = np.repeat(sounds["low"][:1], 200, axis=0)
    model = fit(method, same[:20], same[:20], same)
    assert np.isfinite(log_odds(model, sounds["high"])).all()
    assert log_odds(model, NONE).shape == (0,)


def test_silent_examples_and_unknown_methods_are_refused(sounds):
    with pytest.raises(VireError, match="silent"):
        fit(METHODS[0], SILENT, NONE, sounds["low"])
    with pytest.raises(VireError, match="not by 'svm'"):
        fit("svm", sounds["low"], NONE, NONE)


@settings(max_examples=15, deadline=None)
@given(st.integers(0, 999), st.integers(1, 30), st.integers(0, 9))
def test_the_scan_gives_what_the_formula_does(seed, positives, negatives):
    rows = np.random.default_rng(seed).integers(1, 256, (60, WIDTH), np.uint8)
    model = discriminant.fit_discriminant(rows[:positives], rows[30 : 30 + negatives], rows[40:])
    distances = np.abs(standard_scores(rows)[:, None] - standard_scores(model["landmarks"]))
    likeness = 7 * np.exp(-2 * distances.mean(axis=2))
    expected = (rows - 128.0) @ model["slopes"] * model["step"] + likeness @ model["pulls"]
    assert discriminant.discriminant_scores(model, rows) == pytest.approx(expected, abs=0.01)


def test_the_gaussian_selects_what_differs_and_gives_the_likelihood_ratio():
    ours, theirs = np.random.default_rng(0).normal(size=(2, 20_000, 10))
    ours[:, 3] += 2
    ours[:, 7] *= 3
    assert sorted(gaussian.select_features(ours, theirs, 2)) == [3, 7]
    points = np.array([[0, 0], [2, 0], [1, 2.5]])
    exact = multivariate_normal([2, 0], [1, 9]).logpdf(points)
    exact -= multivariate_normal([0, 0]).logpdf(points)
    model = gaussian.fit_gaussian(ours, theirs, [3, 7])
    assert gaussian.log_ratio(model, points) == pytest.approx(exact, abs=0.2)

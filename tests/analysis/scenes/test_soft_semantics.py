import numpy as np
import pytest

from vire.analysis.scenes.soft_semantics import Votes, count_votes, fit_threshold, fit_weight
from vire.errors import VireError


def test_scenes_start_where_the_mixed_vote_exceeds_the_threshold():
    votes = Votes(colour=np.array([1, 1, 0, 0.5]), concepts=np.array([1, 0, 1, 0.5]))
    assert votes.scenes(0.75, 0.5).tolist() == [0, 1]
    assert votes.scenes(0.25, 0.4).tolist() == [0, 2, 3]
    assert votes.scenes(0.5, 1).tolist() == [0]
    with pytest.raises(VireError, match="from 0 to 1"):
        votes.scenes(2, 0.5)


def test_the_seed_decides_the_votes():
    rows = np.random.default_rng(0).random((40, 5))
    assert np.array_equal(count_votes(rows, rows, seed=1), count_votes(rows, rows, seed=1))
    assert not np.array_equal(count_votes(rows, rows, seed=1), count_votes(rows, rows, seed=2))


def test_weight_is_the_least_squares_one():
    random = np.random.default_rng(0)
    truth = np.arange(30) % 10 == 0
    votes = Votes(*(np.clip(truth + random.normal(0, s, 30), 0, 1) for s in (0.2, 0.3)))
    weights = np.linspace(0, 1, 1001)[:, None]
    errors = np.square(weights * votes.colour + (1 - weights) * votes.concepts - truth).sum(axis=1)
    assert fit_weight(votes, [0, 10, 20]) == pytest.approx(errors.argmin() / 1000, abs=1e-3)
    assert fit_weight(Votes(votes.colour, votes.colour), [0, 10, 20]) == 0.5


def test_threshold_lies_midway_between_true_and_false_boundaries():
    shares = np.array([1, 0.1, 0.2, 0.6, 0.1, 0.2])
    assert fit_threshold(Votes(shares, shares), [0, 3], weight=1) == 0.4


def test_tuning_learns_to_trust_the_feature_that_shows_the_scenes():
    random = np.random.default_rng(0)
    angles = np.arange(60) // 6 * 2 + np.arange(60) % 2
    concepts = random.random((20, 30))[angles] + random.normal(0, 0.01, (60, 30))
    votes, truth = count_votes(random.random((60, 30)), concepts), np.arange(0, 60, 6)
    weight = fit_weight(votes, truth)
    assert weight < 0.5
    assert np.array_equal(votes.scenes(weight, fit_threshold(votes, truth, weight)), truth)

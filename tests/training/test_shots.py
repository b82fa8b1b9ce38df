import numpy as np
import pytest
import torch

from tests.footage import texture
from training.shots.__main__ import fit, measure_edit
from training.shots.edits import CUT, LENGTH, Editor
from training.shots.network import Network
from training.shots.takes import Take
from vire.analysis.shots.classifier import KINDS, WEIGHTS, run_network

TAKES = [Take(np.stack([texture(seed, (96, 96))] * 20), 25, 1) for seed in range(4)]


def edit(seed):
    return Editor(TAKES, np.random.default_rng(seed)).edit()


@pytest.mark.parametrize("frames", [1, 17, 150])
def test_numpy_runs_the_network_as_torch_does(frames):
    torch.manual_seed(0)
    network, inputs = Network(20), torch.randn(1, frames, 20)
    expected = network(inputs)[0].detach().numpy()
    found = run_network(network.arrays(), inputs[0].numpy())
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_edits_are_seeded_and_their_cuts_are_where_the_labels_say():
    edits = [edit(seed) for seed in range(12)]
    assert np.array_equal(edit(3).miniatures, edits[3].miniatures)
    labels = np.concatenate([e.labels[1:] for e in edits])
    changes = np.concatenate(
        [np.abs(np.diff(e.miniatures.astype(int), axis=0)).mean((1, 2, 3)) for e in edits]
    )
    assert set(labels) >= set(range(len(KINDS)))
    assert np.median(changes[labels == CUT]) > 4 * np.median(changes[labels == 0])


def test_training_writes_weights_of_the_shipped_shape():
    example = edit(0)
    measures = measure_edit(example)[None].repeat(8, axis=0)
    weights = fit(measures, np.broadcast_to(example.labels, (8, LENGTH)).copy(), epochs=2, seed=0)
    with np.load(WEIGHTS) as shipped:
        assert {n: w.shape for n, w in weights.items()} == {n: w.shape for n, w in shipped.items()}
    assert all(np.isfinite(values).all() for values in weights.values())

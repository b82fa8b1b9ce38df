"""Training a network of one hidden layer."""

import numpy as np
import torch

from vire.analysis.sound.gaussian import Model

_BATCH = 256


def fit_network(
    inputs: np.ndarray, targets: np.ndarray, hidden: int, noise: float, steps: int = 1200
) -> Model:
    """A target is 1, 0, or NaN where it is not known. `noise` is added to the standard scores."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-6
    rows = torch.tensor((inputs - mean) / spread, dtype=torch.float32)
    known = torch.tensor(~np.isnan(targets), dtype=torch.float32)
    wanted = torch.tensor(np.nan_to_num(targets), dtype=torch.float32)
    first, last = torch.nn.Linear(rows.shape[1], hidden), torch.nn.Linear(hidden, wanted.shape[1])
    network = torch.nn.Sequential(first, torch.nn.ReLU(), torch.nn.Dropout(0.25), last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=steps)
    for _ in range(steps):
        batch = torch.randint(len(rows), (_BATCH,))
        outputs = network(rows[batch] + noise * torch.randn(_BATCH, rows.shape[1]))
        optimiser.zero_grad()
        loss = torch.nn.functional.binary_cross_entropy_with_logits
        loss(outputs, wanted[batch], known[batch]).backward()
        optimiser.step()
        schedule.step()
    weights = first.weight.detach().numpy().T / spread[:, None]
    arrays = {
        "first": weights,
        "first_bias": first.bias.detach().numpy() - mean @ weights,
        "last": last.weight.detach().numpy().T,
        "last_bias": last.bias.detach().numpy(),
    }
    return {name: array.astype(np.float32) for name, array in arrays.items()}

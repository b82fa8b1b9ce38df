"""The classifier in torch, and its training."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from training.shots.edits import CUT, UNSURE
from vire.analysis.shots.classifier import DILATIONS, KINDS

_WIDTH = 48
_BATCH = 8
# A cut is one step, and a gradual transition many.
_CUT_WEIGHT = 3.0


class Network(nn.Module):
    """The same layers as `vire.analysis.shots.classifier.run_network`."""

    def __init__(self, measures: int) -> None:
        super().__init__()
        self.first = nn.Linear(measures, 2 * _WIDTH)
        self.narrow = nn.Linear(2 * _WIDTH, _WIDTH)
        self.look = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in DILATIONS)
        self.mix = nn.ModuleList(nn.Linear(_WIDTH, _WIDTH) for _ in DILATIONS)
        self.last = nn.Linear(_WIDTH, len(KINDS))

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        state = self.narrow(self.first(inputs).relu())
        for reach, look, mix in zip(DILATIONS, self.look, self.mix, strict=True):
            padded = functional.pad(state, (0, 0, reach, reach))
            around = torch.cat([padded[:, : -2 * reach], state, padded[:, 2 * reach :]], 2)
            state = state + mix(look(around).relu())
        return self.last(state)

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: values.numpy().T.copy() for name, values in self.state_dict().items()}


def train(inputs: np.ndarray, labels: np.ndarray, epochs: int, seed: int) -> Network:
    """`inputs` is edits × frames × measures, standardised and centred."""
    torch.manual_seed(seed)
    network = Network(inputs.shape[-1])
    batches = len(inputs) // _BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, total_steps=epochs * batches, pct_start=0.1
    )
    examples, truths = torch.from_numpy(inputs), torch.from_numpy(labels)
    for epoch in range(epochs):
        total = 0.0
        for batch in torch.randperm(len(inputs))[: batches * _BATCH].view(batches, _BATCH):
            loss = _loss(network(examples[batch].float()), truths[batch].long())
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1} of {epochs}: loss {total / batches:.4f}", flush=True)
    return network


def _loss(scores: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Finding a transition matters more than naming its kind."""
    logs = scores.transpose(1, 2).contiguous().log_softmax(1)
    found = torch.where(labels == 0, logs[:, 0], logs[:, 1:].logsumexp(1))
    named = logs.gather(1, labels.clamp(min=0)[:, None])[:, 0]
    weights = torch.where(labels == CUT, _CUT_WEIGHT, 1.0) * (labels != UNSURE)
    return -(weights * (0.7 * found + 0.3 * named)).mean()

"""Muon (Jordan and others, 2024), which learns from fewer pictures than Adam does.

PyTorch's own takes no convolutions, and works in a number format that processors are slow at.
"""

import torch
from torch import Tensor, nn

MOMENTUM = 0.9
RATE = 0.012
DECAY = 0.04
ADAM_RATE = 3e-3


class Optimiser:
    """Muon for the inner layers, and Adam for the rest."""

    def __init__(self, net: nn.Module) -> None:
        self._net = net
        inner = [weights for weights in net.parameters() if weights.ndim == 4][1:-1]
        self._momenta = {weights: torch.zeros_like(weights) for weights in inner}
        self._adam = torch.optim.Adam([p for p in net.parameters() if p not in self._momenta])

    def step(self, loss: Tensor, done: float) -> None:
        """`done` is the share of the training that is over."""
        pace = min(0.05 + done / 0.02, 1, (1 - done) / 0.7)
        self._net.zero_grad()
        torch.autograd.backward(loss)
        self._adam.param_groups[0]["lr"] = ADAM_RATE * pace
        self._adam.step()
        with torch.no_grad():
            for weights, momentum in self._momenta.items():
                assert weights.grad is not None
                ahead = weights.grad.lerp(momentum.lerp_(weights.grad, 1 - MOMENTUM), MOMENTUM)
                change = _orthogonal(ahead.flatten(1)).view(weights.shape)
                weights.mul_(1 - RATE * DECAY * pace).sub_(change, alpha=RATE * pace)


def _orthogonal(matrix: Tensor) -> Tensor:
    """The matrix with its singular values all brought near 1, by Newton-Schulz steps."""
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix

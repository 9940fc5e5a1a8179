"""Muon (Jordan and others, 2024), which learns from fewer pictures than Adam does.

PyTorch's own takes no convolutions, and works in a number format that processors are slow at.
"""

import torch
from torch import Tensor, nn

MOMENTUM = 0.9
RATE = 0.006
DECAY = 0.04
ADAM_RATE = 2e-3
WARM_UP = 0.01  # The rate rises for this share of the training.
COOL_DOWN = 0.9  # It falls to nothing over this last share.


class Optimiser:
    """Muon for the inner layers, and Adam for the rest."""

    def __init__(self, net: nn.Module) -> None:
        self._net = net
        kernels = [weights for weights in net.parameters() if weights.ndim == 4]
        self._momenta = {weights: torch.zeros_like(weights) for weights in kernels[1:-1]}
        outer = [weights for weights in net.parameters() if weights not in self._momenta]
        self._adam = torch.optim.Adam(outer, fused=True)

    def step(self, loss: Tensor, done: float) -> None:
        """`done` is the share of the training that is over."""
        pace = min(0.05 + done / WARM_UP, 1, (1 - done) / COOL_DOWN)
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
        polynomial = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=3.4445)
    return matrix

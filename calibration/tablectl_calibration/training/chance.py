"""Random numbers for a batch of pictures, made on the device that holds the pictures."""

import math

import torch
from torch import Tensor


class Chance:
    """Each draw has one number for each picture, in the given shape."""

    def __init__(self, like: Tensor, *shape: int) -> None:
        self._shape = (len(like), *shape)
        self._device = like.device

    def uniform(self, low: float = 0, high: float = 1) -> Tensor:
        return torch.empty(self._shape, device=self._device).uniform_(low, high)

    def normal(self, spread: float) -> Tensor:
        return torch.empty(self._shape, device=self._device).normal_(0, spread)

    def between(self, low: float, high: float) -> Tensor:
        """Even on a scale of ratios."""
        return self.uniform(math.log(low), math.log(high)).exp()

    def happens(self, share: float) -> Tensor:
        return self.uniform() < share

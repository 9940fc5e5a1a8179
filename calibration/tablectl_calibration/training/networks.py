"""The finder and the reader as PyTorch builds them, and their losses."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from tablectl.vision import nets


def _layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Module:
    """OpenCV runs a layer twice as fast if `outputs` is a multiple of 32."""
    convolution = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def finder() -> nn.Module:
    head = nn.Conv2d(32, 4, 1)
    nn.init.constant_(head.get_parameter("bias")[:1], -4)  # nearly every cell is empty
    return nn.Sequential(
        *(_layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 64, 2), _layer(64, 32)),
        *(_layer(32, 64), _layer(64, 32, dilation=2), _layer(32, 32), head),
    )


def reader() -> nn.Module:
    return nn.Sequential(
        *(_layer(3, 32, 2), _layer(32, 32), _layer(32, 64, 2), _layer(64, 64)),
        *(_layer(64, 96, 2), _layer(96, 64), _layer(64, 64), nn.Conv2d(64, 128, 5, bias=False)),
        *(nn.BatchNorm2d(128), nn.ReLU(), nn.Conv2d(128, nets.CLASSES + 6, 1)),
    )


def finder_loss(said: Tensor, target: Tensor) -> Tensor:
    is_die, counts = target[:, 0], target[:, 1]
    found = functional.binary_cross_entropy_with_logits(said[:, 0], is_die, counts, reduction="sum")
    errors = (said[:, 1:] - target[:, 2:]).abs() * torch.tensor([0.5, 0.5, 2]).view(3, 1, 1)
    return (found + (errors.sum(1) * is_die).sum()) / is_die.sum().clamp(min=1)


def reader_loss(said: Tensor, target: Tensor) -> Tensor:
    """The last output learns the log of how far out the tilt is likely to be."""
    said, kind = said.flatten(1), target[:, 0].long()
    errors, blur = said[:, nets.CLASSES : -1] - target[:, 1:], said[:, -1] - 3
    tilt_error = errors[:, :2].detach().norm(dim=1)
    geometry = errors.abs() @ torch.tensor([2.5, 2.5, 1, 1, 1])
    geometry = geometry + 0.05 * (tilt_error * (-blur).exp() + blur + 3)
    classes = functional.cross_entropy(said[:, : nets.CLASSES], kind)
    return classes + (geometry * (kind != nets.NOT_A_DIE)).mean()

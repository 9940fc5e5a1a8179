"""How far what a network says is from the truth."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from tablectl.vision.reading import nets
from tablectl.vision.view.geometry import COCKED_FROM
from tablectl_calibration.training.examples import FLAT_UP_TO

SMOOTHING = 0.004  # A few labels are wrong, and a few faces cannot be seen.


def finder_loss(said: Tensor, truths: Sequence[Tensor]) -> Tensor:
    """The truths are those of `windows.Windows`."""
    die, counts, geometry = truths
    is_die = die > 0
    found = (_yes_or_no(said[:, 0], is_die) * counts).sum()
    errors = (said[:, 1:] - geometry).abs()
    misplaced = 0.5 * errors[:, :2].sum(1) + 2 * errors[:, 2]
    return (found + (misplaced * is_die).sum()) / is_die.sum().clamp(min=1)


def reader_loss(said: Tensor, truths: Sequence[Tensor]) -> Tensor:
    """The truths are those of `crops.Crops`."""
    kind, tilt, aim, yaw, lean = truths
    said = said.flatten(1)
    classes = functional.cross_entropy(
        said[:, : nets.CLASSES], kind.long(), reduction="none", label_smoothing=SMOOTHING
    )
    tilt_errors = _errors(said[:, nets.TILT], tilt)
    pose = (
        3 * tilt_errors.sum(1)
        + 0.7 * _errors(said[:, nets.OFFSET.start : nets.SIZE + 1], aim).sum(1)
        + 0.15 * _errors(said[:, nets.YAW], yaw).sum(1)
    )
    log_ratio = said[:, nets.TILT_ERROR]
    ratio = tilt_errors.detach().norm(dim=1) / nets.USUAL_TILT_ERROR
    foresight = (ratio * (-log_ratio).exp() + log_ratio) * tilt[:, 0].isfinite()
    is_one_or_other = (lean < FLAT_UP_TO) | (lean > COCKED_FROM)
    cocked = _yes_or_no(said[:, nets.COCKED], lean > COCKED_FROM) * is_one_or_other
    return (classes + pose + 0.05 * foresight + 0.7 * cocked).mean()


def _errors(said: Tensor, truth: Tensor) -> Tensor:
    """There is no error where the truth is not known."""
    return torch.where(truth.isnan(), 0, (said - truth.nan_to_num()).abs())


def _yes_or_no(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, truth.float(), reduction="none")

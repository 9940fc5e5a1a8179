"""How far what a network says is from the truth."""

from torch import Tensor
from torch.nn import functional

from tablectl.vision import nets
from tablectl_calibration.training.batches import COCKED_FROM, FLAT_UP_TO, FinderBatch, ReaderBatch


def finder_loss(said: Tensor, batch: FinderBatch) -> Tensor:
    found = (_yes_or_no(said[:, 0], batch.is_die) * batch.counts).sum()
    errors = (said[:, 1:] - batch.geometry).abs()
    misplaced = 0.5 * errors[:, :2].sum(1) + 2 * errors[:, 2]
    return (found + (misplaced * batch.is_die).sum()) / batch.is_die.sum().clamp(min=1)


def reader_loss(said: Tensor, batch: ReaderBatch) -> Tensor:
    classes = functional.cross_entropy(said[:, : nets.CLASSES], batch.kind, reduction="none")
    errors = said[:, nets.TILT.start : nets.SIZE + 1] - batch.geometry
    geometry = 1.5 * errors[:, :2].abs().sum(1) + 0.7 * errors[:, 2:].abs().sum(1)
    log_ratio = said[:, nets.TILT_ERROR]
    tilt_error = errors[:, :2].detach().norm(dim=1) / nets.USUAL_TILT_ERROR
    foresight = 0.05 * (tilt_error * (-log_ratio).exp() + log_ratio)
    plainly_one_or_other = (batch.lean < FLAT_UP_TO) | (batch.lean > COCKED_FROM)
    cocked = _yes_or_no(said[:, nets.COCKED], batch.lean > COCKED_FROM) * plainly_one_or_other
    printed = _yes_or_no(said[:, nets.PRINTED], batch.printed)
    of_dice = (geometry + foresight + 0.7 * cocked + 0.5 * printed) * (batch.kind != nets.NOT_A_DIE)
    return ((classes + of_dice) * batch.counts).mean()


def _yes_or_no(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, truth.float(), reduction="none")

"""Training batches cut from the dataset, with what each network should say of them.

A spot is a row of x, y and edge, in pixels.
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from tablectl.vision import nets
from tablectl_calibration.training.chance import Chance
from tablectl_calibration.training.dataset import Dataset
from tablectl_calibration.training.photograph import recoloured
from tablectl_calibration.training.records import SIDE, Kind, Label

SPOT = slice(Label.X, Label.EDGE + 1)
TILT = slice(Label.TILT_ACROSS, Label.TILT_DOWN + 1)
CLEAR_UP_TO, COVERED_FROM, GONE_FROM = 0.05, 0.12, 0.7  # Shares of a top face that are hidden.
FLAT_UP_TO, COCKED_FROM = 0.1, 0.26  # Leans, in radians.
ANY_WAY_UP = 0.4  # With a tilt below this, nothing hangs on which way up the picture is.
DICE_SHARE, LURES_SHARE = 0.7, 0.18  # Of a reader's batch. The rest are near misses.


class FinderBatch(NamedTuple):
    scenes: Tensor
    pictures: Tensor
    is_die: Tensor  # By cell.
    counts: Tensor  # Cells near a die's middle may say what they like.
    geometry: Tensor  # The way to the die's middle, and the log of its size.


class ReaderBatch(NamedTuple):
    crops: Tensor
    kind: Tensor
    counts: Tensor
    geometry: Tensor  # The tilt, the way to the die's middle, and the log of its size.
    lean: Tensor
    printed: Tensor


class Batches:
    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._device = dataset.labels.device
        self._dice = _readable(dataset.labels).nonzero()
        middles = (torch.arange(SIDE // nets.STRIDE, device=self._device) + 0.5) * nets.STRIDE - 0.5
        self._cells = torch.stack(torch.meshgrid(middles, middles, indexing="xy"))

    def for_finder(self, size: int) -> FinderBatch:
        scenes = self._any_scenes(size)
        labels = self._dataset.labels[scenes][..., None, None]
        edge, hidden = labels[:, :, Label.EDGE], labels[:, :, Label.HIDDEN]
        way = labels[:, :, Label.X : Label.Y + 1] - self._cells
        reach = torch.hypot(way[:, :, 0], way[:, :, 1])
        known = _has_pips(labels[:, :, Label.KIND]) & (edge < 2.7 * nets.FINDER_EDGE)
        excused = known & (reach < (0.42 * edge).clamp(min=9))
        sized = (edge / nets.FINDER_EDGE).log2().abs() <= 1
        wanted = (labels[:, :, Label.KIND] == Kind.DIE) & sized & (hidden < GONE_FROM)
        near = wanted & (reach < (0.22 * edge).clamp(min=5.8))
        nearest = torch.where(near, reach, SIDE).argmin(1, keepdim=True)
        log_size = (edge.clamp(min=1) / nets.FINDER_EDGE).log().expand_as(reach)
        parts = [way[:, :, 0] / nets.STRIDE, way[:, :, 1] / nets.STRIDE, log_size]
        is_die = near.any(1)
        geometry = torch.cat([part.gather(1, nearest) for part in parts], 1) * is_die[:, None]
        pictures = recoloured(self._dataset.pictures[scenes]) / 64 - 1.5
        return FinderBatch(scenes, pictures, is_die, is_die | ~excused.any(1), geometry)

    def for_readers(self, size: int, found_in: Tensor, found: Tensor) -> ReaderBatch:
        """`found` is what the finder has just said of some scenes. Its mistakes are the lures."""
        scenes, labels = self._any_dice(int(size * DICE_SHARE))
        chance = Chance(scenes)
        grown = chance.normal(0.1).clamp(-0.3, 0.3)
        off = Chance(scenes, 2).normal(0.06).clamp(-0.2, 0.2)
        spots = _moved(labels[:, SPOT], off, grown)
        lure_scenes, lures = self._lures(int(size * LURES_SHARE), found_in, found)
        miss_scenes, misses = self._near_misses(size - len(spots) - len(lures))
        other_scenes, others = torch.cat([lure_scenes, miss_scenes]), torch.cat([lures, misses])
        is_other = ~_is_like_a_die(self._dataset.labels[other_scenes], others[:, None])[:, 0]

        def padded(values: Tensor) -> Tensor:
            return torch.cat([values, values.new_zeros(len(others), *values.shape[1:])])

        axes = _look_axes(padded(labels[:, TILT]).norm(dim=1) < ANY_WAY_UP)
        directions = torch.stack([labels[:, TILT], -off], 1) @ axes[: len(spots)]
        covered = labels[:, Label.HIDDEN] > CLEAR_UP_TO
        return ReaderBatch(
            self._crops(torch.cat([scenes, other_scenes]), torch.cat([spots, others]), axes),
            padded(torch.where(covered, nets.COVERED, labels[:, Label.FACE]).long()),
            torch.cat([torch.ones_like(covered), is_other]),
            padded(torch.cat([directions.flatten(1), -grown[:, None]], 1)),
            padded(labels[:, Label.LEAN]),
            padded(labels[:, Label.KIND] == Kind.PRINTED_DIE),
        )

    def _any_scenes(self, count: int) -> Tensor:
        return torch.randint(len(self._dataset.labels), (count,), device=self._device)

    def _any_dice(self, count: int) -> tuple[Tensor, Tensor]:
        scenes, solids = self._dice[torch.randint(len(self._dice), (count,), device=self._device)].T
        return scenes, self._dataset.labels[scenes, solids]

    def _lures(self, count: int, scenes: Tensor, found: Tensor) -> tuple[Tensor, Tensor]:
        places = self._cells + found[:, 1:3] * nets.STRIDE
        edges = found[:, 3:].clamp(-0.8, 0.8).exp() * nets.FINDER_EDGE
        spots = torch.cat([places, edges], 1).flatten(2).transpose(1, 2)
        strength = found[:, 0].flatten(1)
        strength = strength + torch.randn_like(strength)
        strength = strength.masked_fill(_is_like_a_die(self._dataset.labels[scenes], spots), -1e4)
        strongest = strength.flatten().topk(count).indices
        lures = spots.flatten(0, 1)[strongest]
        moved = _moved(lures, Chance(lures, 2).normal(0.06), Chance(lures).normal(0.1))
        return scenes[strongest // strength.shape[1]], moved

    def _near_misses(self, count: int) -> tuple[Tensor, Tensor]:
        """Any solid, at its own place and size or at the wrong ones."""
        scenes = self._any_scenes(count)
        labels = self._dataset.labels[scenes]
        chance = Chance(scenes)
        solids = ((labels[..., Label.KIND] > 0).sum(1) * chance.uniform()).long()
        label = labels[torch.arange(count, device=self._device), solids]
        astray = torch.where(_has_pips(label[:, Label.KIND]), 1, 0.25)
        off = Chance(scenes, 2).normal(0.45) * astray[:, None]
        spots = _moved(label[:, SPOT], off, chance.uniform(-1.3, 1) * astray)
        anywhere = Chance(scenes, 2).uniform(0, SIDE)
        places = torch.where((spots[:, :2] - SIDE / 2).abs() < SIDE / 2, spots[:, :2], anywhere)
        sized = (spots[:, 2] > 11) & (spots[:, 2] < 60)
        edges = torch.where(sized, spots[:, 2], chance.between(12, 55))
        return scenes, torch.cat([places, edges[:, None]], 1)

    def _crops(self, scenes: Tensor, spots: Tensor, axes: Tensor) -> Tensor:
        """The same as `nets.crop`, in another camera's colours."""
        linear = axes * (spots[:, 2] * nets.EDGES_IN_A_CROP / SIDE).view(-1, 1, 1)
        shift = (2 * spots[:, :2, None] + 1) / SIDE - 1
        steps = (
            torch.arange(0.5, nets.CAREFUL_CROP, device=self._device) * 2 / nets.CAREFUL_CROP - 1
        )
        across = linear[:, None, None, :, 0] * steps.view(1, 1, -1, 1)
        down = linear[:, None, None, :, 1] * steps.view(1, -1, 1, 1) + shift.view(-1, 1, 1, 2)
        pictures = self._dataset.pictures[scenes].float()
        crops = functional.grid_sample(pictures, across + down, "bilinear", "border", False)
        return recoloured(crops)


def reader_input(crops: Tensor, side: int) -> Tensor:
    """The same as `nets.reader_input`, at one reader's resolution."""
    crops = functional.avg_pool2d(crops, nets.CAREFUL_CROP // side)
    spread, mean = torch.std_mean(crops, (1, 2, 3), keepdim=True)
    return (crops - mean) / (spread + nets.LEAST_CONTRAST)


def _has_pips(kind: Tensor) -> Tensor:
    return (kind == Kind.DIE) | (kind == Kind.PRINTED_DIE)


def _readable(labels: Tensor) -> Tensor:
    """Small, covered and printed dice are so many that only some are taken."""
    kind, hidden, edge = (labels[..., column] for column in (Label.KIND, Label.HIDDEN, Label.EDGE))
    in_view = (labels[..., Label.X : Label.Y + 1] - SIDE / 2).abs().amax(-1) < SIDE / 2
    taken = torch.rand_like(edge) < 0.55
    covered = (hidden >= COVERED_FROM) & (hidden < GONE_FROM) & taken
    solid = (kind == Kind.DIE) & ((hidden <= CLEAR_UP_TO) | covered)
    printed = (kind == Kind.PRINTED_DIE) & (hidden < GONE_FROM) & taken
    return (solid | printed) & in_view & (edge > 10.5) & (edge < 64) & (taken | (edge > 20))


def _is_like_a_die(labels: Tensor, spots: Tensor) -> Tensor:
    """For each scene's spots, whether a die or a printed one is at about that place and size."""
    spots, labels = spots[:, :, None], labels[:, None]
    apart = torch.hypot(spots[..., 0] - labels[..., Label.X], spots[..., 1] - labels[..., Label.Y])
    near = apart < 0.42 * torch.maximum(spots[..., 2], labels[..., Label.EDGE])
    sized = (spots[..., 2] / labels[..., Label.EDGE]).log().abs() < 0.55
    return (near & sized & _has_pips(labels[..., Label.KIND])).any(2)


def _moved(spots: Tensor, off: Tensor, grown: Tensor) -> Tensor:
    edges = spots[:, 2:] * grown.exp()[:, None]
    return torch.cat([spots[:, :2] + off * edges, edges], 1)


def _look_axes(any_way_up: Tensor) -> Tensor:
    """As `nets.look_axes`. A low view stays upright, since that is what tells top from side."""
    chance = Chance(any_way_up)
    angle = torch.where(any_way_up, chance.uniform(0, 2 * torch.pi), chance.normal(0.1))
    across = torch.where(chance.happens(0.5), -1, 1)
    cos, sin = angle.cos(), angle.sin()
    return torch.stack([across * cos, -sin, across * sin, cos], 1).view(-1, 2, 2)

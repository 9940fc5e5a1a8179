"""What uneven light, a lens, a sensor and JPEG do to the light of a scene."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from tablectl_calibration.training.chance import Chance

BLUR_REACH = 8  # In pixels.
TO_LUMA_AND_CHROMA = [[0.114, 0.587, 0.299], [0.5, -0.3313, -0.1687], [-0.0813, -0.4187, 0.5]]


def photograph(light: Tensor, edges: Tensor) -> Tensor:
    """Takes light as count × 3 × side × side, and each scene's die edge in pixels. Gives bytes."""
    chance = Chance(light, 1, 1, 1)
    edges = edges.clamp(max=60).view(-1, 1, 1, 1)
    light = _exposed(_shaded(light, chance), chance)
    softness = 0.25 + edges * 0.055 * chance.uniform() ** 2.5
    smear = (chance.normal(0.6) * chance.happens(0.15)).clamp(-0.7, 0.7).exp()
    light = _blurred(light.clamp(max=4), softness * smear, softness / smear)
    glare = (_clouds(light, 4) - 0.5).clamp(min=0) * chance.uniform(0, 0.3) * chance.happens(0.1)
    haze = light.mean((1, 2, 3), keepdim=True) * chance.between(0.01, 0.8) * chance.happens(0.5)
    shown = _toned(light + glare + haze, chance)
    # A large photograph that has been shrunk shows no noise and no JPEG.
    shrunk = chance.happens(0.25)
    shown = shown + _noise(shown, chance) * ~shrunk
    halo = chance.uniform(0.8, 2)
    sharpening = chance.uniform(0.3, 1.5) * chance.happens(0.25)
    shown = (shown + (shown - _blurred(shown, halo, halo)) * sharpening).clamp(0, 1) * 255
    coarseness = chance.between(1.5, 24) * (edges / 28).clamp(max=1)
    shown = torch.where(shrunk, shown, _compressed(shown, coarseness))
    return shown.round().clamp(0, 255).to(torch.uint8)


def recoloured(pictures: Tensor) -> Tensor:
    """Another camera's colours: shuffled and tinted, washed out, or grey. Gives floats."""
    chance = Chance(pictures, 1, 1)
    kept = torch.where(chance.happens(0.3), chance.uniform(0.15, 1), 1) * ~chance.happens(0.1)
    order = Chance(pictures, 3).uniform().argsort(1)
    shuffle = (order[..., None] == torch.arange(3, device=order.device)).float()
    to_grey = Chance(pictures, 1, 3).uniform(0, 1.5).softmax(2)
    tint = 1 + kept * Chance(pictures, 3, 1).uniform(-0.2, 0.1)
    mix = (kept * shuffle + (1 - kept) * to_grey) * tint
    return torch.bmm(mix, pictures.flatten(2).float()).view(pictures.shape).clamp_(0, 255)


def _clouds(like: Tensor, cells: int) -> Tensor:
    coarse = Chance(like, 1, cells, cells).normal(1)
    return functional.interpolate(coarse, like.shape[2:], mode="bicubic")


def _shaded(light: Tensor, chance: Chance) -> Tensor:
    """Lamps light a table unevenly, and people cast shadows on it."""
    uneven = (_clouds(light, 3) * chance.uniform(0, 0.35)).exp()
    shadow = torch.sigmoid(_clouds(light, 3) * chance.between(3, 60))
    return light * uneven * (1 - shadow * chance.uniform(0.3, 0.8) * chance.happens(0.15))


def _exposed(light: Tensor, chance: Chance) -> Tensor:
    """A camera that meters for the mean burns out white dice on a dark cloth."""
    mean = light.mean((1, 2, 3), keepdim=True)
    brightest = functional.avg_pool2d(light, 8).amax((1, 2, 3), keepdim=True)
    for_the_mean = chance.uniform(0, 0.8)
    level = (mean / 0.22) ** for_the_mean * (brightest / 0.8) ** (1 - for_the_mean)
    dimmed = torch.where(chance.happens(0.1), chance.between(0.015, 0.4), 1)
    return light / (level + 1e-4) * chance.normal(0.35).exp() * dimmed


def _toned(light: Tensor, chance: Chance) -> Tensor:
    shoulder = chance.uniform(0, 1)
    light = light * (1 + shoulder / 2) / (1 + shoulder * light)
    shown = light.clamp(0, 1) ** (1 / chance.uniform(1.5, 2.6))
    return torch.lerp(shown, shown * shown * (3 - 2 * shown), chance.uniform(-0.2, 0.7))


def _noise(like: Tensor, chance: Chance) -> Tensor:
    """Fine grain, and the blotches that a webcam's smoothing leaves."""
    grain = torch.randn_like(like)
    grain = torch.lerp(grain, grain[:, :1].expand_as(grain), chance.uniform())
    size = chance.between(0.3, 1.3)
    return _blurred(grain, size, size) * (1 + 1.5 * size) * 0.04 * chance.uniform() ** 3


def _blurred(pictures: Tensor, across: Tensor, down: Tensor) -> Tensor:
    steps = torch.arange(-BLUR_REACH, BLUR_REACH + 1, device=pictures.device)
    planes = functional.pad(pictures, [BLUR_REACH] * 4, "replicate").flatten(0, 1)[None]
    for spread, shape in (across, (1, -1)), (down, (-1, 1)):
        weights = (-((steps / spread.view(-1, 1)) ** 2) / 2).softmax(1).repeat_interleave(3, 0)
        kernels = weights.view(len(weights), 1, *shape)
        planes = functional.conv2d(planes, kernels, groups=len(weights))
    return planes.view(pictures.shape)


def _compressed(pictures: Tensor, coarseness: Tensor) -> Tensor:
    """As JPEG does it: colour at half the resolution, and each block's cosines rounded."""
    mix = torch.tensor(TO_LUMA_AND_CHROMA, device=pictures.device)
    planes = torch.einsum("ij,njyx->niyx", mix, pictures)
    luma = _quantised(planes[:, :1], coarseness)
    chroma = _quantised(functional.avg_pool2d(planes[:, 1:], 2), coarseness)
    chroma = functional.interpolate(chroma, scale_factor=2, mode="bilinear")
    return torch.einsum("ij,njyx->niyx", mix.inverse(), torch.cat([luma, chroma], 1))


def _quantised(planes: Tensor, coarseness: Tensor) -> Tensor:
    eight = torch.arange(8, device=planes.device)
    cosines = functional.normalize(torch.cos(eight[:, None] * (eight + 0.5) * math.pi / 8), dim=1)
    blocks = planes.unfold(2, 8, 8).unfold(3, 8, 8)
    step = coarseness[..., None, None] * (0.6 + 0.35 * (eight[:, None] + eight))
    rounded = (cosines @ blocks @ cosines.T / step).round() * step
    return (cosines.T @ rounded @ cosines).transpose(3, 4).reshape(planes.shape)

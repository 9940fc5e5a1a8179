"""What a lens, a sensor and JPEG do to the light of a scene.

A scene is stored as light, so that each use of it can be through a different camera.
"""

import math

import cv2
import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import Floats
from tablectl.vision.pictures.picture import Picture
from tablectl_calibration.training.surfaces import smooth_noise
from tablectl_calibration.training.viewpoint import between

HEADROOM = 3.0  # Stored light goes up to this many times white.
GOOD_CAMERAS = 0.45  # This share of cameras spoil any die as little as they would a small one.
GAMMA = 2.2
_STORED_LIGHT = (HEADROOM * np.linspace(0, 1, 256) ** GAMMA).astype(np.float32)
_GRAIN = np.random.default_rng(0).standard_normal((1024, 1024, 3), np.float32)


def stored(light: Floats) -> Picture:
    return np.asarray(np.rint(255 * (light / HEADROOM).clip(0, 1) ** (1 / GAMMA)), np.uint8)


def light_of(photograph: Picture) -> Floats:
    return np.asarray((photograph / np.float32(255)) ** GAMMA)


def exposed(rng: Generator, light: Floats) -> Floats:
    """Lamps light a table unevenly, people shade it, and the camera meters what is left."""
    side = len(light)
    unevenness = np.exp(smooth_noise(rng, side, 3) * rng.uniform(0, 0.35))
    if rng.random() < 0.15:
        shadow = (1 + np.tanh(smooth_noise(rng, side, 3) * between(rng, 1.5, 30))) / 2
        unevenness *= 1 - shadow * rng.uniform(0.3, 0.8)
    light = light * unevenness[..., None]
    brightest = cv2.resize(light, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA).max()
    # A camera that meters for the mean burns out white dice on a dark cloth.
    for_the_mean = rng.uniform(0, 0.8)
    level = (light.mean() / 0.22) ** for_the_mean * (brightest / 0.8) ** (1 - for_the_mean)
    return np.asarray(light / (level + 1e-4))


def photograph(rng: Generator, stored_light: Picture, edge: float) -> Picture:
    """`edge` is a die's, in pixels. Small dice are spoilt less, so that they can still be read."""
    edge = min(edge, 50)
    if rng.random() < GOOD_CAMERAS:
        edge = min(edge, 10)
    gain = math.exp(rng.normal(0, 0.35))
    if rng.random() < 0.07:
        gain *= between(rng, 0.03, 0.4)
    light = cv2.LUT(stored_light, _STORED_LIGHT * np.float32(gain))
    light = cv2.transform(_blurred(rng, light, edge), _colour_mix(rng, float(cv2.mean(light)[1])))
    shown = _toned(rng, light)
    # A large photograph that has been shrunk shows no noise and no JPEG.
    is_clean = rng.random() < 0.25
    if not is_clean:
        shown = shown + _noise(rng, shown) * min(1, edge / 24)
    if rng.random() < 0.35:
        soft = cv2.GaussianBlur(shown, (0, 0), rng.uniform(0.6, 1.8))
        sharpening = rng.uniform(0.3, 1.5)
        shown = cv2.addWeighted(shown, 1 + sharpening, soft, -sharpening, 0)
    picture = cv2.convertScaleAbs(np.maximum(shown, 0), alpha=255)
    if is_clean:
        return picture
    quality = 100 - between(rng, 4, 65) * min(1, edge / 28)
    _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, round(quality)])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


def _blurred(rng: Generator, light: Floats, edge: float) -> Floats:
    softness = 0.25 + edge * 0.042 * rng.random() ** 2.5
    smear = math.exp(rng.uniform(-0.7, 0.7)) if rng.random() < 0.15 else 1
    return cv2.GaussianBlur(light, (0, 0), softness * smear, sigmaY=softness / smear)


def _colour_mix(rng: Generator, brightness: float) -> Floats:
    """Another camera's colours: shuffled and tinted, washed out or grey, and behind a haze."""
    kept = rng.choice([0, rng.uniform(0.15, 1), 1], p=[0.1, 0.2, 0.7])
    to_grey = rng.dirichlet([4, 4, 4])
    mix = kept * rng.permutation(np.eye(3)) + (1 - kept) * to_grey
    tint = 1 + kept * rng.uniform(-0.3, 0.2, (3, 1))
    haze = brightness * between(rng, 0.01, 0.6) * (rng.random() < 0.4)
    return np.hstack([mix * tint, np.full((3, 1), haze)]).astype(np.float32)


def _toned(rng: Generator, light: Floats) -> Floats:
    shoulder = rng.random()
    light = light * (1 + shoulder / 2) / (1 + shoulder * light)
    shown = cv2.pow(light.clip(1e-6, 1), 1 / rng.uniform(1.5, 2.6))
    contrast = rng.uniform(-0.2, 0.8)
    return cv2.addWeighted(shown, 1 - contrast, shown * shown * (3 - 2 * shown), contrast, 0)


def _noise(rng: Generator, like: Floats) -> Floats:
    """Fine grain, or the blotches that a webcam's smoothing leaves."""
    height, width = like.shape[:2]
    top = rng.integers(len(_GRAIN) - height)
    left = rng.integers(len(_GRAIN) - width)
    grain: Floats = _GRAIN[top : top + height, left : left + width]
    colourless = rng.random()
    grain = cv2.transform(grain, (1 - colourless) * np.eye(3) + colourless * np.eye(3)[0])
    size = between(rng, 0.3, 1.3)
    strength = (1 + 1.5 * size) * 0.04 * rng.random() ** 3
    return np.asarray(cv2.GaussianBlur(grain, (0, 0), size) * strength)

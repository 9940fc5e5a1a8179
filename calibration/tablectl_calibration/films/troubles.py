"""What goes wrong with real cameras, as filters on any stream of frames.

A trouble takes the frames, a source of chance and the film's length in seconds. It never changes
a picture in place, and never moves an event to another time.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, pairwise

import cv2
import numpy as np
from numpy.random import Generator

from tablectl_calibration.films.noise import Noise
from tablectl_calibration.films.video import Frame, Frames, Picture, through_jpeg

Trouble = Callable[[Frames, Generator, float], Iterator[Frame]]

DIM_GAIN, DIM_NOISE = 0.35, 7.0
FLICKER_DEPTH = 0.12
READOUT_S = 0.025  # A sensor's last row is read this long after its first.
SHAKE_PIXELS = 2.0
SHADOW_GAIN = 0.5
LOST_DATA_GREEN = (0, 135, 0)  # A decoder shows this for zeros in Y, U and V.
REPEATED_SHARE = 0.3
HEAVY_JPEG_QUALITY = 15
SMALL_SIDE = 480


def dim(frames: Frames, rng: Generator, seconds: float) -> Iterator[Frame]:
    noise = None
    for at, picture in frames:
        noise = noise or Noise(picture.shape, DIM_NOISE, rng)
        yield at, noise.added_to(picture, DIM_GAIN)


def monochrome(frames: Frames, rng: Generator, seconds: float) -> Iterator[Frame]:
    for at, picture in frames:
        yield at, cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)


def flicker(frames: Frames, rng: Generator, seconds: float) -> Iterator[Frame]:
    """Lamps pulse at twice the mains frequency, and each row is exposed at its own time."""
    pulses_a_second = rng.choice([100, 120]) + rng.uniform(0.3, 1.0)  # No two clocks agree.
    phase = rng.random()
    for at, picture in frames:
        height, width = picture.shape[:2]
        row_times = at + np.linspace(0, READOUT_S, height)
        gains = 1 + FLICKER_DEPTH * np.sin(2 * np.pi * (pulses_a_second * row_times + phase))
        column = np.round(gains * 200).astype(np.uint8)[:, None]
        bands = np.repeat(column, width * 3, axis=1).reshape(picture.shape)
        yield at, cv2.multiply(picture, bands, scale=1 / 200)


def shake(frames: Frames, rng: Generator, seconds: float) -> Iterator[Frame]:
    """The mount rings at a few hertz, differently each way."""
    hertz = rng.uniform(3, 12, 2)
    phases = rng.random(2)
    for at, picture in frames:
        across, down = SHAKE_PIXELS * np.sin(2 * np.pi * (hertz * at + phases))
        shift = np.array([[1, 0, across], [0, 1, down]])
        size = picture.shape[1::-1]
        yield at, cv2.warpAffine(picture, shift, size, borderMode=cv2.BORDER_REPLICATE)


def switch_lights(frames: Frames, rng: Generator, seconds: float, gain: float) -> Iterator[Frame]:
    moment = rng.uniform(0.05, 0.9) * seconds
    for at, picture in frames:
        yield at, picture if at < moment else cv2.convertScaleAbs(picture, alpha=gain)


def shadows(frames: Frames, rng: Generator, seconds: float) -> Iterator[Frame]:
    """Two people sway under a spotlight, and the shadows of their arms and heads cross the view."""
    headings = rng.uniform(0, 2 * np.pi, 2)
    hertz = rng.uniform(0.15, 0.5, (2, 2))
    phases = rng.random((2, 2))
    for at, picture in frames:
        size = np.array(picture.shape[1::-1])
        mask = np.zeros(picture.shape[:2], np.uint8)
        sways = np.sin(2 * np.pi * (hertz * at + phases))
        for heading, sway, breadth in zip(headings, sways, (0.1, 0.25), strict=True):
            outward = np.array([np.cos(heading), np.sin(heading)])
            tip = size * (0.5 + 0.2 * outward + 0.3 * sway)
            root = tip + outward * size.sum()
            ends = np.round([tip, root]).astype(int).tolist()
            cv2.line(mask, ends[0], ends[1], (255,), round(breadth * size.min()))
        shaded = cv2.convertScaleAbs(picture, alpha=SHADOW_GAIN)
        yield at, cv2.copyTo(shaded, mask, picture.copy())


def green_band(frames: Frames, rng: Generator, seconds: float) -> Iterator[Frame]:
    """About once a second, part of a frame is lost on the cable."""
    due = rng.uniform(0.1, 1.0)
    for at, picture in frames:
        if at < due:
            yield at, picture
            continue
        due = at + rng.uniform(0.5, 1.5)
        top = int(rng.uniform(0, 0.8) * len(picture))
        rows = int(rng.uniform(0.1, 0.6) * len(picture))
        damaged = picture.copy()
        damaged[top : top + rows] = LOST_DATA_GREEN
        yield at, damaged


def slow(frames: Frames, rng: Generator, seconds: float, rate: int) -> Iterator[Frame]:
    """Each tick of a slower camera takes the nearest frame. A film that is as slow is left be."""
    tick = 0
    stream = iter(frames)
    first = next(stream)
    yield first
    for (before, _), (at, picture) in pairwise(chain([first], stream)):
        interval = at - before
        if interval >= 1 / rate:
            yield at, picture
        elif at + interval / 2 >= first[0] + (tick + 1) / rate:
            tick += 1
            yield first[0] + tick / rate, picture


def repeats(frames: Frames, rng: Generator, seconds: float) -> Iterator[Frame]:
    """A camera that cannot keep up sends its last picture again."""
    last = None
    for at, picture in frames:
        if last is None or rng.random() >= REPEATED_SHARE:
            last = picture
        yield at, last


def compressed(frames: Frames, rng: Generator, seconds: float) -> Iterator[Frame]:
    for at, picture in frames:
        yield at, through_jpeg(picture, HEAVY_JPEG_QUALITY)


def blurred(frames: Frames, rng: Generator, seconds: float) -> Iterator[Frame]:
    """A lens out of focus, by 1.5 pixels at 720p."""
    for at, picture in frames:
        yield at, cv2.GaussianBlur(picture, (0, 0), 1.5 * min(picture.shape[:2]) / 720)


def small(frames: Frames, rng: Generator, seconds: float) -> Iterator[Frame]:
    for at, picture in frames:
        scale = min(1.0, SMALL_SIDE / min(picture.shape[:2]))
        # H.264 needs even sides.
        size = [2 * round(side * scale / 2) for side in picture.shape[1::-1]]
        yield at, cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


TROUBLES: dict[str, Trouble] = {
    "dim": dim,
    "monochrome": monochrome,
    "flicker": flicker,
    "shake": shake,
    "lights-up": partial(switch_lights, gain=1.5),
    "lights-down": partial(switch_lights, gain=0.55),
    "shadows": shadows,
    "green-band": green_band,
    "8-fps": partial(slow, rate=8),
    "15-fps": partial(slow, rate=15),
    "repeats": repeats,
    "compressed": compressed,
    "blurred": blurred,
    "480p": small,
}


def troubled(name: str, frames: Frames, seconds: float, seed: int) -> Iterator[Frame]:
    rng = np.random.default_rng([seed, *name.encode()])
    return TROUBLES[name](frames, rng, seconds)


def troubled_still(name: str, picture: Picture, seed: int) -> Picture:
    """The empty view, as the troubled camera would have seen it when the film began."""
    ((_, seen),) = troubled(name, [(0.0, picture)], 1.0, seed)
    return seen

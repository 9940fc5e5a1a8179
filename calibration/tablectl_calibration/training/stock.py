"""The makes of dice and the textures that all scenes draw on."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tablectl.sim import props
from tablectl.sim.finish import Finish
from tablectl.sim.paint import Floats, blend, fill, hull, to_bytes
from tablectl.vision.pictures.picture import Picture
from tablectl_calibration.training import clutter, markings, records, surfaces
from tablectl_calibration.training.colours import dark, ink, pale, rich
from tablectl_calibration.training.dice import any_die, casino_die
from tablectl_calibration.training.records import TEXTURE_SIDE, PipStyle
from tablectl_calibration.training.viewpoint import between

TEXELS_TO_AN_EDGE = 30.0  # Print and clutter are drawn for dice of about this size.


class Texture(IntEnum):
    """The kinds take turns in the stock, so a texture's number tells its kind."""

    LAYOUT = 0
    PLAIN = 1
    PALE = 2
    BUSY = 3
    LITTERED = 4
    LEGEND = 5
    MARKINGS = 6
    ROOM = 7


@dataclass(frozen=True)
class Catalogue:
    """What a scene needs to know of the stock in order to choose from it."""

    makes: list[Finish]  # Casino dice have the even numbers.
    textures_of_a_kind: int

    def texture(self, rng: Generator, *kinds: Texture) -> int:
        kind = kinds[rng.integers(len(kinds))]
        return int(rng.integers(self.textures_of_a_kind)) * len(Texture) + kind

    def make(self, rng: Generator, *, casino: bool) -> int:
        return 2 * int(rng.integers(len(self.makes) // 2)) + (not casino)


@dataclass(frozen=True)
class Stock:
    catalogue: Catalogue
    finishes: NDArray[np.void]
    textures: NDArray[np.uint8]


def catalogue(seed: int, size: int) -> Catalogue:
    rng = np.random.default_rng(seed)
    return Catalogue([make(rng) for _ in range(4 * size) for make in (casino_die, any_die)], size)


def stock(seed: int, listed: Catalogue, rooms: Sequence[Picture] = ()) -> Stock:
    """`rooms` are photographs of real places, which some textures are cut from."""
    numbers = range(listed.textures_of_a_kind * len(Texture))
    textures = np.stack([_texture(seed, number, rooms) for number in numbers])
    rng = np.random.default_rng([seed, 2])
    finishes = np.array([_record(rng, listed, make) for make in listed.makes], records.FINISH)
    return Stock(listed, finishes, textures)


def _record(rng: Generator, listed: Catalogue, make: Finish) -> tuple[object, ...]:
    return (
        make.body,
        make.inks,
        make.panel or make.body,
        make.pip_radii,
        make.pip_centres.T,
        make.pip_depth,
        make.panel_radius if make.panel else 0,
        make.marbling,
        make.corner_shade,
        make.clarity,
        rng.integers(1, len(PipStyle)) if make.pip_ring else PipStyle.SOLID,
        listed.texture(rng, Texture.MARKINGS),
        make.stamp,
        markings.foil(rng),
    )


def _texture(seed: int, number: int, rooms: Sequence[Picture]) -> NDArray[np.uint8]:
    rng = np.random.default_rng([seed, number])
    match Texture(number % len(Texture)):
        case Texture.LAYOUT:
            canvas = _layout(rng)
        case Texture.PLAIN:
            canvas = surfaces.surface(rng, TEXTURE_SIDE, busy=0.2)
        case Texture.PALE:
            canvas = surfaces.plain(rng, TEXTURE_SIDE, pale(rng))
        case Texture.BUSY:
            canvas = surfaces.surface(rng, TEXTURE_SIDE, busy=1)
        case Texture.LITTERED:
            canvas = _littered(rng)
        case Texture.LEGEND:
            canvas = _legend(rng)
        case Texture.MARKINGS:
            canvas = markings.markings(rng)
        case Texture.ROOM:
            canvas = part_of_a_room(rng, rooms) if rooms else _littered(rng)
    return to_bytes(cv2.GaussianBlur(canvas, (0, 0), 0.4))


def part_of_a_room(rng: Generator, rooms: Sequence[Picture]) -> Floats:
    room = rooms[int(rng.integers(len(rooms)))]
    height, width = room.shape[:2]
    middle = rng.uniform(0, width), rng.uniform(0.3, 0.85) * height
    warp = cv2.getRotationMatrix2D(middle, rng.uniform(0, 360), between(rng, 0.8, 2.5))
    warp[:, 2] += TEXTURE_SIDE / 2 - np.array(middle)
    size = TEXTURE_SIDE, TEXTURE_SIDE
    part = cv2.warpAffine(room, warp, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REFLECT)
    return np.asarray(part / np.float32(255))


def _layout(rng: Generator) -> Floats:
    canvas = surfaces.plain(rng, TEXTURE_SIDE, rich(rng))
    if rng.random() < 0.4:
        surfaces.add_dust(rng, canvas)
    inks = [pale(rng), pale(rng), ink(rng), rich(rng)]
    for _ in range(rng.integers(14)):
        clutter.add_print(rng, canvas, TEXELS_TO_AN_EDGE, inks[rng.integers(len(inks))])
    if rng.random() < 0.2:
        clutter.add_lamps(rng, canvas, TEXELS_TO_AN_EDGE)
    return canvas


def _littered(rng: Generator) -> Floats:
    canvas = surfaces.surface(rng, TEXTURE_SIDE, busy=0.4)
    if rng.random() < 0.4:  # This makes the edge of a mat or a table.
        mask = np.zeros_like(canvas)
        fill(mask, hull(rng.uniform(-TEXTURE_SIDE / 2, 1.5 * TEXTURE_SIDE, (4, 2))), (1, 1, 1))
        blend(canvas, 0, 0, mask[..., 0], surfaces.surface(rng, TEXTURE_SIDE, busy=0.5))
    for _ in range(rng.integers(1, 14)):
        clutter.add_oddment(rng, canvas, TEXELS_TO_AN_EDGE)
    return canvas


def _legend(rng: Generator) -> Floats:
    """A letter or a number, for a key, a tile, the puck or the middle of a chip."""
    ground, letters = [(dark(rng), pale(rng)), (pale(rng), dark(rng)), (ink(rng), ink(rng))][
        rng.integers(3)
    ]
    canvas = surfaces.plain(rng, TEXTURE_SIDE, ground)
    place = TEXTURE_SIDE / 2 + rng.normal(0, 8, 2)
    text = str(rng.choice(clutter.LEGENDS))
    font = int(rng.integers(8))
    props.print_text(
        canvas, place, rng.uniform(20, 70), text, letters, font, rng.uniform(0.06, 0.2)
    )
    return canvas

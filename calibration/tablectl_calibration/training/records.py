"""The records that the ray tracer reads and writes. `tracer/scene.h` explains their fields."""

from enum import IntEnum

import numpy as np

SIDE = 160
TEXTURE_SIDE = 256
MOST_SOLIDS = 24
LAMPS = 3
CHIP_THICKNESS = 0.175


class Kind(IntEnum):
    NOTHING = 0
    DIE = 1
    PRINTED_DIE = 2
    BLOCK = 3
    CHIPS = 4
    # The tracer knows nothing of these two.
    PHOTOGRAPHED_DIE = 5  # Only its face is known for certain.
    LURE = 6  # The finder took this place for a die.


class PipStyle(IntEnum):
    SOLID = 0
    BIRDS_EYE = 1
    BULLS_EYE = 2
    DOUGHNUT = 3


class Label(IntEnum):
    """The columns of a solid's label."""

    KIND = 0
    X = 1
    Y = 2
    EDGE = 3
    FACE = 4
    TILT_ACROSS = 5
    TILT_DOWN = 6
    LEAN = 7
    HIDDEN = 8
    YAW = 9
    UP_ACROSS = 10
    UP_DOWN = 11


def _numbers(*names: str) -> list[tuple[str, str]]:
    return [(name, "f4") for name in names]


def _vectors(*names: str) -> list[tuple[str, str]]:
    return [(name, "3f4") for name in names]


FINISH = np.dtype(
    [
        ("body", "3f4"),
        ("inks", "(6,3)f4"),
        ("panel", "3f4"),
        ("pip_radii", "6f4"),
        ("pips", "(6,6,2)f4"),
        *_numbers("pip_depth", "panel_radius", "marbling", "corner_shade", "clarity"),
        ("pip_style", "i4"),
        ("marks", "i4"),
        ("stamp", "f4"),
        ("foil", "3f4"),
    ]
)
SOLID = np.dtype(
    [
        ("kind", "i4"),
        ("centre", "3f4"),
        ("axes", "(3,3)f4"),
        ("half", "3f4"),
        *_numbers("rounding", "reach", "gloss", "roughness"),
        ("finish", "i4"),
        ("texture", "i4"),
        *_numbers("texture_scale", "texture_share"),
        *_vectors("colour", "trim"),
        *_numbers("spots", "spot_width", "spot_depth", "round_spots", "inlay"),
    ]
)
LAMP = np.dtype([*_vectors("toward", "colour"), ("spread", "f4")])
SCENE = np.dtype(
    [
        *_vectors("eye", "target", "across", "down", "upright"),
        ("lamps", LAMP, LAMPS),
        ("ambient", "3f4"),
        ("sky", "i4"),
        ("cloth", "i4"),
        *_numbers("cloth_scale", "cloth_angle", "polish"),
        *_vectors("to_mirror", "mirror_tint"),
        ("mirror_at", "f4"),
        ("count", "i4"),
        ("solids", SOLID, MOST_SOLIDS),
    ]
)

"""Dice of kinds that the shipped networks were never shown. A family and a seed give one style."""

import colorsys
from dataclasses import replace

import cv2
import numpy as np

from tablectl.sim.finish import PIPS, Artwork
from tablectl.sim.setting import any_setting

SIDE = 128  # A face is drawn on this many pixels.
SOFTNESS = 2.0  # In those pixels. Without it, the few rays that meet a die would alias.
FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)


def _blank():
    return np.zeros((SIDE, SIDE), np.uint8)


def _pixels(points):
    """A face runs from -1 to 1."""
    return np.round((np.asarray(points) + 1) * SIDE / 2).astype(np.int32)


def _round_of(count, radii=(1,)):
    angles = np.arange(count) * 2 * np.pi / count
    return np.column_stack([np.sin(angles), -np.cos(angles)]) * np.resize(radii, count)[:, None]


def _heart():
    angles = np.linspace(0, 2 * np.pi, 40)
    down = -13 * np.cos(angles) + 5 * np.cos(2 * angles) + 2 * np.cos(3 * angles)
    return np.column_stack([np.sin(angles) ** 3, down / 16])


DISC = _round_of(32)
SHAPES = (
    _round_of(10, (1.1, 0.45)),  # a star
    _round_of(3, (1.15,)),
    _round_of(4, (1.1, 0.7)),  # a diamond
    _round_of(8, (1.15, 0.35)),  # a spark
    _heart(),
    np.array([(0, -1), (0.9, 0), (0.3, 0), (0.3, 1), (-0.3, 1), (-0.3, 0), (-0.9, 0)]),  # an arrow
    np.array([(-1, 0.7), (-1, -0.7), (-0.5, 0), (0, -0.9), (0.5, 0), (1, -0.7), (1, 0.7)]),
    np.vstack([DISC[:20], DISC[19::-1] * (0.35, 0.9)]),  # a moon
    np.array([(0.4, -1.1), (-0.7, 0.2), (-0.1, 0.2), (-0.4, 1.1), (0.7, -0.2), (0.1, -0.2)]),
)


def _stamped(shape, places, radius):
    mask = _blank()
    for place in places:
        cv2.fillPoly(mask, [_pixels(shape * radius + place)], 255)
    return mask


def _written(text, font, height, weight):
    page = np.zeros((200, 600), np.uint8)
    cv2.putText(page, text, (20, 150), font, 4, 255, weight)
    left, top, wide, high = cv2.boundingRect(page)
    scale = min(height * SIDE / high, 0.78 * SIDE / wide)
    ink = cv2.resize(page[top : top + high, left : left + wide], None, fx=scale, fy=scale)
    mask = _blank()
    top, left = (SIDE - np.array(ink.shape)) // 2
    mask[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    return mask


def _lettered(rng, texts):
    font = FONTS[rng.integers(len(FONTS))]
    height = rng.uniform(0.52, 0.72)
    weight = int(rng.integers(8, 15))
    return [_written(text, font, height, weight) for text in texts]


def _strokes(rng, count):
    mask = _blank()
    for _ in range(count):
        cv2.polylines(mask, [_pixels(rng.uniform(-0.68, 0.68, (3, 2)))], False, 255, 11)
    return mask


def numerals(rng):
    return _lettered(rng, "123456")


def shaped_pips(rng):
    shape = SHAPES[rng.integers(len(SHAPES))]
    spread = rng.uniform(0.42, 0.55)
    radius = spread * rng.uniform(0.45, 0.58)
    return [_stamped(shape, np.multiply(PIPS[face], spread), radius) for face in PIPS]


def symbols(rng):
    radius = rng.uniform(0.55, 0.72)
    return [_stamped(SHAPES[n], [(0, 0)], radius) for n in rng.permutation(len(SHAPES))[:6]]


def logos(rng):
    """Ordinary pips, but for a logo in place of the ace, and another in place of the six."""
    pips = [_stamped(DISC, np.multiply(PIPS[face], 0.52), 0.21) for face in (2, 3, 4, 5)]
    badge = _stamped(SHAPES[rng.integers(len(SHAPES))], [(0, 0)], 0.7)
    return [_strokes(rng, 3), *pips, badge]


def tallies(rng):
    bar = np.array([(-1, -6), (1, -6), (1, 6), (-1, 6)])
    step = rng.uniform(0.25, 0.29)
    rows = ([((n - (face - 1) / 2) * step, 0) for n in range(face)] for face in PIPS)
    return [_stamped(bar, row, 0.28 * step) for row in rows]


def coloured_discs(rng):
    """Only their colours tell these faces apart."""
    return [_stamped(DISC, [(0, 0)], rng.uniform(0.5, 0.75))] * 6


def roman_numerals(rng):
    return _lettered(rng, ("I", "II", "III", "IV", "V", "VI"))


def poker(rng):
    return _lettered(rng, ("A", "9", "10", "J", "Q", "K"))


def runes(rng):
    return [_strokes(rng, 2) for _ in PIPS]


def pips_in_a_ring(rng):
    reach = rng.uniform(0.45, 0.58)
    radius = rng.uniform(0.15, 0.21)
    hub = _stamped(SHAPES[rng.integers(len(SHAPES))], [(0, 0)], 0.2)
    return [hub | _stamped(DISC, _round_of(face) * reach, radius) for face in PIPS]


def speckled(rng):
    """Ordinary pips, among flecks of the same paint."""
    return [
        _stamped(DISC, np.multiply(PIPS[face], 0.5), 0.19)
        | _stamped(DISC, rng.uniform(-0.85, 0.85, (14, 2)), 0.11)
        for face in PIPS
    ]


# The learner was tuned on the first of these, with seeds up to 101, and never on the second.
TUNED_ON = (
    pips_in_a_ring,
    roman_numerals,
    numerals,
    shaped_pips,
    symbols,
    logos,
    tallies,
    coloured_discs,
)
NOT_TUNED_ON = (poker, runes, speckled)
FAMILIES = {family.__name__: family for family in NOT_TUNED_ON + TUNED_ON}


def _colour(hue, saturation, value):
    return colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1]


def _body_and_ink(rng):
    hue = rng.random()
    pale = _colour(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.8, 0.95))
    dark = _colour(rng.random(), rng.uniform(0, 0.8), rng.uniform(0.05, 0.25))
    rich = _colour(hue, rng.uniform(0.7, 0.95), rng.uniform(0.45, 0.75))
    gold = _colour(0.13, 0.7, 0.9)
    pairs = [(pale, dark), (pale, rich), (dark, pale), (dark, gold), (rich, pale), (gold, dark)]
    return pairs[rng.integers(len(pairs))]


def styled(finish, family, seed):
    """This finish, with the colours, corners and faces of a style."""
    rng = np.random.default_rng([seed, *family.encode()])
    body, ink = _body_and_ink(rng)
    inks = [ink] * 6
    if family == "coloured_discs":
        body = _colour(0.1, 0.1, rng.choice([0.12, 0.9]))
        inks = [_colour(n / 6, 0.9, 0.75) for n in rng.permutation(6)]
    faces = np.empty((6, SIDE, SIDE, 4), np.float32)
    for face, mask, colour in zip(faces, FAMILIES[family](rng), inks, strict=True):
        face[..., :3] = colour
        face[..., 3] = cv2.GaussianBlur(mask, (0, 0), SOFTNESS) / 255
    clear = np.mean(ink) > np.mean(body) > 0.2 and rng.random() < 0.5
    return replace(
        finish,
        body=body,
        inks=tuple(inks),
        artwork=Artwork(faces),
        pip_depth=0,
        stamp=0,
        edge_radius=rng.uniform(0.04, 0.28),
        clarity=rng.uniform(0.1, 0.4) * clear,
    )


def table_with(family, seed):
    """A table that an installer would pass, but for its dice."""
    setting = any_setting(np.random.default_rng([seed, 1, *family.encode()]))
    return replace(setting, finish=styled(setting.finish, family, seed))

"""Random dice, of the makes that are on sale."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from tablectl.sim.finish import Finish
from tablectl.sim.paint import Colour
from tablectl_calibration.training.colours import any_colour, dark, pale, rich, times

LEAST_CONTRAST = 0.17  # Nobody makes a die whose pips do not show.
WIDEST_SPREAD = 0.68  # A pip lies at most this many half-edges from the middle of its face.


def casino_die(rng: Generator) -> Finish:
    """Razor-edged, with large flush pips, and mostly clear, polished and stamped."""
    spread = rng.uniform(0.5, WIDEST_SPREAD)
    is_sanded = rng.random() < 0.25
    return Finish(
        body=any_colour(rng, (0.7, 1), (0.12, 0.9)),
        inks=(any_colour(rng, (0, 0.1), (0.82, 1)),) * 6,
        pip_radii=(min(spread * rng.uniform(0.31, 0.48), 0.98 - spread),) * 6,
        pip_spreads=_spreads(rng, spread, 0.0),
        pip_ring=float(rng.random() < 0.15),
        stamp=rng.uniform(0.45, 1) * (rng.random() < 0.75),
        edge_radius=0.015 + 0.12 * rng.random() ** 2,
        clarity=rng.uniform(0, 0.5) if is_sanded else rng.uniform(0.55, 1),
        gloss=rng.uniform(0, 0.4) if is_sanded else rng.uniform(0.4, 1.2),
    )


def any_die(rng: Generator) -> Finish:
    makes = (casino_die, _game_die, _asian_die, _inlaid_die)
    finish = makes[rng.choice(4, p=[0.08, 0.7, 0.14, 0.08])](rng)
    ground = np.array(finish.panel or finish.body)
    contrast = np.abs(np.mean(finish.inks, 1) - ground.mean()).min()
    return finish if contrast > LEAST_CONTRAST * (0.6 if finish.panel else 1) else any_die(rng)


def _colours(rng: Generator) -> tuple[Colour, Colour]:
    """A body and its pips."""
    match rng.choice(6, p=[0.33, 0.12, 0.12, 0.11, 0.24, 0.08]):
        case 0:
            return pale(rng), dark(rng)
        case 1:
            return pale(rng), rich(rng)
        case 2:
            return dark(rng), pale(rng)
        case 3:
            return any_colour(rng, (0.3, 1), (0.5, 1)), dark(rng)
        case 4:
            return any_colour(rng, (0.4, 1), (0.25, 0.95)), pale(rng)
        case _:
            return any_colour(rng), any_colour(rng)


def _spreads(rng: Generator, spread: float, uneven: float) -> tuple[tuple[float, float], ...]:
    """Makers differ in how they space each face, and in which way it is turned."""
    each = np.minimum(spread * np.exp(rng.normal(0, uneven, 6)), WIDEST_SPREAD)
    spreads = [(s * rng.choice([-1, 1]), s) for s in each[:5].tolist()]
    if rng.random() < 0.5:
        return (*spreads, (spread, spread))
    return (*spreads, (spread * rng.uniform(0.7, 1.1), rng.uniform(spread, WIDEST_SPREAD)))


def _game_die(rng: Generator) -> Finish:
    """Moulded, with drilled pips and mostly with rounded corners."""
    (body, pip), sharp = _colours(rng), rng.random() < 0.25
    spread = rng.uniform(0.44, 0.62) if sharp else rng.uniform(0.36, 0.56)
    radius = spread * rng.uniform(0.26, 0.52)
    ace = radius * rng.uniform(1.1, 1.8) if rng.random() < 0.15 else radius
    inks = (pip,) * 6 if rng.random() < 0.88 else tuple(rich(rng) for _ in range(6))
    clear = np.mean(pip) > np.mean(body) > 0.15 and rng.random() < 0.35
    return Finish(
        body=body,
        inks=inks,
        pip_radii=(ace, *[radius] * 5),
        pip_spreads=_spreads(rng, spread, rng.uniform(0, 0.08)),
        pip_depth=rng.uniform(0, 1.2),
        pip_ring=float(rng.random() < 0.03),
        marbling=rng.uniform(0.03, 0.3) * (rng.random() < 0.15),
        edge_radius=rng.uniform(0.03, 0.12) if sharp else rng.uniform(0.06, 0.38),
        corner_radius=1.8 if sharp or rng.random() < 0.35 else rng.uniform(1.28, 1.6),
        corner_shade=rng.uniform(0.55, 1.6) if rng.random() < 0.3 else 1.0,
        clarity=rng.uniform(0.15, 0.85) * clear,
        gloss=rng.random() ** 2 * 1.4,
    )


def _asian_die(rng: Generator) -> Finish:
    """A great red one, a red four, crowded pips, and the two often set square."""
    red, blue = rich(rng), any_colour(rng, (0.3, 1), (0.05, 0.6))
    spread = rng.uniform(0.28, 0.46)
    radius = rng.uniform(0.16, min(0.25, 0.68 * spread))
    two = (0, spread * rng.uniform(0.95, 1.3)) if rng.random() < 0.7 else (spread, spread)
    four, five = spread * rng.uniform(0.85, 1.05), max(spread, 1.5 * radius) * rng.uniform(1, 1.12)
    six = (max(1.1 * radius, spread * rng.uniform(0.65, 1)), max(2.05 * radius, 1.15 * spread))
    return replace(
        _game_die(rng),
        body=pale(rng),
        clarity=0.0,
        inks=(red, blue, blue, red, blue, blue),
        pip_radii=(rng.uniform(0.28, 0.54), radius * rng.uniform(1, 1.2), *[radius] * 4),
        pip_spreads=((0, 0), two, (five, five), (four, four), (five, five), six),
    )


def _inlaid_die(rng: Generator) -> Finish:
    """Each face is a disc of another colour."""
    panel, pip = _colours(rng)
    disc = rng.uniform(0.68, 0.98)
    spread = disc * rng.uniform(0.38, 0.52)
    return replace(
        _game_die(rng),
        body=times(pip, rng.uniform(0.85, 1.1)) if rng.random() < 0.75 else any_colour(rng),
        panel=panel,
        panel_radius=disc,
        clarity=0.0,
        inks=(pip,) * 6,
        pip_radii=(spread * rng.uniform(0.36, 0.52),) * 6,
        pip_spreads=(*_spreads(rng, spread, 0.06)[:5], (spread * 0.8, spread * 1.15)),
    )

"""A Pixels die's own roll detector, and what its accelerometer feels at a craps table.

The maker's firmware of November 2024 samples at 6.25 Hz. It calls a die rolled after three changes
of under 0.1 g from one sample to the next, and has no test for free fall or for lying flat. How it
begins a roll, and the forces in each phase, are our own guesses.
"""

import math

SAMPLE_S = 0.16
STILL_G = 0.1
ROLLED, ROLLING, ON_FACE = 1, 3, 5
NORMALS = ((0, 0, 1), (0, 1, 0), (1, 0, 0), (-1, 0, 0), (0, -1, 0), (0, 0, -1))


def _noisy(rng, force, noise):
    return [part + rng.gauss(0, noise) for part in force]


def _direction(rng):
    force = _noisy(rng, (0, 0, 0), 1)
    return [part / math.hypot(*force) for part in force]


def shaken(rng):
    """In a hand, under the stick, or tumbling on the cloth."""
    return lambda: _noisy(rng, _direction(rng), 0.8)


def flying(rng):
    """Only its spin is felt, and that hardly changes."""
    spin = [part * rng.uniform(0.05, 0.4) for part in _direction(rng)]
    return lambda: _noisy(rng, spin, 0.015)


def lying(rng, face):
    return lambda: _noisy(rng, NORMALS[face - 1], 0.005)


def leaning(rng):
    """It is propped against a chip, 25 degrees off the level."""
    tilt = math.radians(25)
    return lambda: _noisy(rng, (math.sin(tilt), 0, math.cos(tilt)), 0.005)


def held(rng):
    """In a fist that is kept still, a die lies at any angle."""
    down = _direction(rng)
    return lambda: _noisy(rng, down, 0.015)


class Detector:
    def __init__(self, die, rng):
        self.die = die
        self.feel = lying(rng, die.index + 1)
        self._due = rng.uniform(0, SAMPLE_S)
        self._force = self.feel()
        self._moved = [False] * 3

    def run_until(self, now):
        while self._due <= now:
            self._due += SAMPLE_S
            self._sample(self.feel())

    def _sample(self, force):
        self._moved = [*self._moved[1:], math.dist(force, self._force) >= STILL_G]
        self._force = force
        facing = [sum(a * b for a, b in zip(force, normal, strict=True)) for normal in NORMALS]
        state, index = self._state(), facing.index(max(facing))
        if (self.die.state, state, self.die.index) == (ROLLED, ON_FACE, index):
            self.die.state = ON_FACE  # The firmware sends no notification of this.
        elif (state, index) != (self.die.state, self.die.index):
            self.die.does(state, index)
        self.die.feels(force, max(facing) / math.hypot(*force))

    def _state(self):
        was = self.die.state
        if not any(self._moved):
            return ROLLED if was == ROLLING else ON_FACE
        return ROLLING if was == ROLLING or sum(self._moved) >= 2 else ON_FACE

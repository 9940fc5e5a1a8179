"""Which of the things that have landed are counted as the throw."""

from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np
import pytest

from tablectl.vision.following.arrival import Manner
from tablectl.vision.following.flight import Flight
from tablectl.vision.following.likeness import Appearance
from tablectl.vision.following.verdict import thrown_together
from tablectl.vision.pictures.picture import Spot
from tablectl.vision.reading.dice import UNCLEAR, Die, Sighting
from tablectl.vision.throw import Throw

RED = Appearance(30, np.array([40, 40, 200]))


def one_second_of_rolling():
    return SimpleNamespace(first=SimpleNamespace(at=0), rest=SimpleNamespace(at=1))


@dataclass(eq=False)
class Landed:
    """Stands in for an `Arrival` whose manner is already known."""

    manner: Manner
    look: Appearance = RED
    path: SimpleNamespace = field(default_factory=one_second_of_rolling)


@pytest.mark.parametrize(
    ("chances", "second", "counted"),
    [
        pytest.param((1, 1, 0.3), Manner.THROWN, 2, id="a chip fell with two plain dice"),
        pytest.param((1, 1, 0.6), Manner.THROWN, 3, id="the third is probably a die"),
        pytest.param((1, 0.95, 0.3), Manner.THROWN, 3, id="the second may be the chip"),
        pytest.param((1, 1, 0.3), Manner.APPEARED, 3, id="the second may have been lying there"),
        pytest.param((1, 0.3), Manner.THROWN, 2, id="the faint one may be the second die"),
    ],
)
def test_what_is_probably_no_die_is_left_out_only_beside_a_whole_set(chances, second, counted):
    manners = Manner.THROWN, second, Manner.THROWN
    dice = {
        Landed(manner): Die(Spot(0, 0, 30), 1, (0, 0), 0.05, chance, None)
        for manner, chance in zip(manners, chances, strict=False)
    }
    assert thrown_together(dice, 2) == list(dice)[:counted]


@pytest.mark.parametrize(("manner", "kept"), [(Manner.THROWN, True), (Manner.TUMBLED, False)])
def test_dice_that_the_stick_brings_do_not_undo_a_throw_that_plainly_flew(manner, kept):
    def seen(chance):
        return Die(Spot(0, 0, 30), 1, (0, 0), 0.05, chance, None)

    thrown = [Landed(manner), Landed(manner)]
    landing = SimpleNamespace(since=0, dice=dict.fromkeys(thrown, seen(1)))
    landing.real_dice = lambda: landing.dice
    flight = Flight(landing, None)
    flight._throw_as_it_lies = lambda *_: Throw(Sighting((seen(1),) * 2, UNCLEAR), 0, 1, None)
    flight._reconsider([SimpleNamespace(at=1)], 2)
    landing.dice = {thrown[0]: seen(0.7), Landed(Manner.HANDLED): seen(1)}
    flight._reconsider([SimpleNamespace(at=2)], 2)
    assert (flight.throw is not None) == kept

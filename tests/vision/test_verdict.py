"""Which of the things that have landed are counted as the throw."""

from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np
import pytest

from tablectl.vision.arrival import Manner
from tablectl.vision.dice import Die
from tablectl.vision.likeness import Look
from tablectl.vision.picture import Spot
from tablectl.vision.verdict import thrown_together

RED = Look(30, np.array([40, 40, 200]))


def one_second_of_rolling():
    return SimpleNamespace(first=SimpleNamespace(at=0), rest=SimpleNamespace(at=1))


@dataclass(eq=False)
class Landed:
    """Stands in for an `Arrival` whose manner is already known."""

    manner: Manner
    look: Look = RED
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

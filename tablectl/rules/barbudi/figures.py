"""Barbudi's exact figures, found by putting all 36 throws through the rules."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from tablectl.rules.barbudi import throws
from tablectl.rules.barbudi.state import Barbudi
from tablectl.rules.house import House


class Figures(NamedTuple):
    shooter_wins: Fraction
    throws: Fraction
    roles_move_on: Fraction


def figures(house: House) -> Figures:
    """For an ordinary round. Blank throws alternate, so each figure is a geometric series."""
    game = Barbudi(seats=(1, 2, 3)).new_round(1)
    reach, won, thrown, moved = Fraction(1), Fraction(0), Fraction(0), Fraction(0)
    for _turn in "shooter", "fader":
        events = [throws.roll(house, game, dice) for dice in product(range(1, 7), repeat=2)]
        blanks = [event for event in events if event["outcome"] == "no_decision"]
        won += reach * sum(event["outcome"] == "shooter_wins" for event in events) / 36
        moved += reach * sum(game.apply(event).shooter != game.shooter for event in events) / 36
        thrown += reach
        reach, game = reach * len(blanks) / 36, game.apply(blanks[0])
    return Figures(won / (1 - reach), thrown / (1 - reach), moved / (1 - reach))

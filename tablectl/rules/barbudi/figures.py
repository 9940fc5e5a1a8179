"""Barbudi's exact figures, found by putting all 36 throws through the rules."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from tablectl.rules.barbudi import throws
from tablectl.rules.barbudi.results import BarbudiOutcome
from tablectl.rules.barbudi.state import BarbudiState, Role
from tablectl.rules.house import House


class Figures(NamedTuple):
    shooter_wins: Fraction
    throws: Fraction
    roles_move_on: Fraction
    cut: Fraction


def figures(house: House) -> Figures:
    """These are for an ordinary round.

    After a blank throw by each player the round is back where it began, so each figure is the sum
    of a geometric series.
    """
    state = BarbudiState(seats=(1, 2, 3)).new_round(1)
    still_going = Fraction(1)
    won = Fraction(0)
    thrown = Fraction(0)
    moved_on = Fraction(0)
    for _thrower in Role:
        rolls = [throws.roll(house, state, dice) for dice in product(range(1, 7), repeat=2)]
        blanks = [roll for roll in rolls if roll.outcome is BarbudiOutcome.NO_DECISION]
        chance_of_each = still_going / len(rolls)
        won += chance_of_each * sum(roll.winner is Role.SHOOTER for roll in rolls)
        shooters = [roll.game_after(state).shooter for roll in rolls]
        moved_on += chance_of_each * sum(shooter != state.shooter for shooter in shooters)
        thrown += still_going
        still_going = chance_of_each * len(blanks)
        state = blanks[0].game_after(state)
    ended = 1 - still_going
    return Figures(won / ended, thrown / ended, moved_on / ended, house.barbudi.cut)

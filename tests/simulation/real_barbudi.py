"""What really happens at a Barbudi table. It shares no code with the rules that it checks."""

from collections import Counter
from typing import NamedTuple

SEATS = [1, 2, 3, 4]
WINS = [[3, 3], [5, 5], [6, 6], [5, 6]]
LOSES = [[1, 1], [2, 2], [4, 4], [1, 2]]


class Throw(NamedTuple):
    dice: list
    # Nobody has made a valid throw if it was short, or if the sensor only imagined it.
    thrower: int | None = None
    # This counts the throws that have decided a round or a half, and is None for any other.
    decision: int | None = None


def right_of(player):
    return SEATS[SEATS.index(player) - 1]


class RealBarbudi:
    def __init__(self):
        self.purses = Counter()
        self.decisions = 0
        self.start_round(SEATS[0])

    def start_round(self, shooter):
        self.shooter = shooter
        self.fader = right_of(shooter)
        self.thrower = shooter
        self.two_shot = False
        # Each has the player who is for the shooter, the one who is for the fader, and the cents.
        self.wagers = []
        self.first_half = None

    def other(self, player):
        return self.fader if player == self.shooter else self.shooter

    def throw(self, dice):
        thrower = self.thrower
        if sorted(dice) not in WINS + LOSES:
            self.thrower = self.other(thrower)
            return Throw(dice, thrower)
        winner = thrower if sorted(dice) in WINS else self.other(thrower)
        is_double = dice[0] == dice[1]
        if self.first_half:
            self._pay(winner, halves=2 if winner == self.first_half else 0)
            self.start_round(right_of(self.fader))
        elif self.two_shot and not is_double:
            self.first_half = winner
            self.thrower = None
        else:
            self._pay(winner, halves=2)
            self.start_round(self.fader if winner == self.fader and is_double else self.shooter)
        self.decisions += 1
        return Throw(dice, thrower, self.decisions)

    def choose(self, agreed):
        if agreed:
            self.thrower = self.first_half
        else:
            self._pay(self.first_half, halves=1)
            self.start_round(self.first_half)

    def _pay(self, winner, halves):
        for for_shooter, for_fader, cents in self.wagers:
            lost = cents * halves // 2
            paid, taken = (for_shooter, for_fader)[:: 1 if winner == self.shooter else -1]
            self.purses[taken] -= lost
            self.purses[paid] += lost - lost // 20

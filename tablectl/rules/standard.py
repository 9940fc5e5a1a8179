"""The terms from which every preset and rules file starts."""

from collections.abc import Mapping
from fractions import Fraction

from tablectl.rules.craps.bets import BETS
from tablectl.rules.craps.hand import NUMBERS
from tablectl.rules.craps.settings import CrapsRules
from tablectl.rules.house import House


def on_standard_terms(calls: Mapping[str, str]) -> House:
    double_odds = dict.fromkeys(NUMBERS, Fraction(2))
    return House(
        name="standard",
        craps=CrapsRules(odds=double_odds, lay_odds=double_odds),
        bets={bet.name: bet.terms for bet in BETS.values()},
        calls=calls,
    )

"""The bets of one house: the table's own and those that it defines, under its own labels."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tablectl.language.message import BetLabel
from tablectl.rules.craps.bet import Bet
from tablectl.rules.craps.bets import built_in
from tablectl.rules.craps.defined import defined
from tablectl.rules.craps.definitions import Definition
from tablectl.rules.craps.settings import CrapsRules, Terms
from tablectl.rules.house import House, once_for_a_house


def possible_bets(rules: CrapsRules, definitions: Sequence[Definition]) -> dict[str, Bet]:
    """Every bet for which such a house could give terms, in the order in which a dealer pays."""
    bets = dict(built_in(rules.points, rules.bar))
    for definition in definitions:
        bet = defined(definition, Terms(), rules.points)
        family, numbered = re.subn(r"_\d+$", "_n", bet.name)
        bets[bet.name] = replace(bet, family=family if numbered else "")
    return bets


@once_for_a_house
def bets_of(house: House) -> Mapping[str, Bet]:
    """Those that are not offered are here too, since a split bet may be made of them."""
    bets = possible_bets(house.craps, house.definitions)
    return {
        name: _on_terms(bet, house.bets[name]) for name, bet in bets.items() if name in house.bets
    }


@once_for_a_house
def offered_bets(house: House) -> Sequence[Bet]:
    return [bet for name, bet in bets_of(house).items() if house.offers(name)]


def _on_terms(bet: Bet, terms: Terms) -> Bet:
    bet = replace(bet, label=BetLabel.of(bet.name, terms.label or bet.label))
    if terms.zone:
        bet = replace(bet, zone=terms.zone)
    if terms.needs_line_bet is not None:
        bet = replace(bet, needs_line_bet=terms.needs_line_bet)
    return bet

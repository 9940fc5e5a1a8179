"""What must hold between the settings of a house, once each of them is known to be sound."""

from tablectl.config.house.craps.definitions import OTHER_WORDS
from tablectl.config.house.values import check_range
from tablectl.config.settings import SettingsError
from tablectl.rules.craps.bet import Bet
from tablectl.rules.craps.bets import every_built_in
from tablectl.rules.craps.catalogue import bets_of, offered_bets
from tablectl.rules.craps.definitions import Counted, OneRoll, PointsMade
from tablectl.rules.craps.limits import limits
from tablectl.rules.craps.payout import ways_to_win
from tablectl.rules.craps.settings import Basis
from tablectl.rules.craps.zones import MOST_OWN_ZONES, OWN
from tablectl.rules.house import House
from tablectl.table.showing.signals import LAMPS


def check_house(house: House) -> None:
    bets = bets_of(house)
    for bet in offered_bets(house):
        _check_limits(house, bet)
    for bet in bets.values():
        _check_pay_table(house, bet)
        _check_parts(house, bet)
        _check_lamp(house, bet)
    for definition in house.definitions:
        _check_it_can_win(house, bets[definition.name])
    _check_zones(house)
    _check_rack(house)


def _check_limits(house: House, bet: Bet) -> None:
    terms = house.bets[bet.name]
    key = f"bets.{bet.name}" if terms.minimum or terms.maximum else "craps"
    check_range(house, key, *limits(house, bet))


def _check_pay_table(house: House, bet: Bet) -> None:
    terms = house.bets[bet.name]
    where = f"bets.{bet.name}"
    if isinstance(bet.shape, PointsMade):
        _check_counts(house, bet, bet.shape)
    elif not (bet.parts or terms.pays):
        unpaid = ", ".join(str(total) for total in bet.pay_table if total not in terms.pays_on)
        if not terms.pays_on:
            raise SettingsError(f'{where}.pays: must be given, such as "7:1"')
        if unpaid:
            raise SettingsError(f"{where}.pays_on: has no pay for {unpaid}; add it, or give pays")
    if terms.pays_on and terms.commission and terms.commission_of is Basis.WIN:
        raise SettingsError(f'{where}.commission_of: must be "stake" for a bet that has pays_on')


def _check_counts(house: House, bet: Bet, shape: PointsMade) -> None:
    where = f"bets.{bet.name}.pays_on"
    counts = sorted(house.bets[bet.name].pays_on)
    if not counts or counts != list(range(counts[0], shape.up_to + 1)):
        raise SettingsError(
            f"{where}: must give a pay for every count from its least to {shape.up_to}"
        )
    points = len(house.craps.points)
    if shape.counts is Counted.DIFFERENT_POINTS and shape.up_to > points:
        raise SettingsError(f"{where}: goes above the {points} different points that there are")


def _check_parts(house: House, bet: Bet) -> None:
    for name in bet.parts:
        part = bets_of(house).get(name)
        if part is None:
            raise SettingsError(f"bets.{bet.name}.parts: this house has no bet {name[:40]}")
        if not isinstance(part.shape, OneRoll):
            raise SettingsError(
                f"bets.{bet.name}.parts: {name} is not a plain one-roll bet; "
                "the parts must all be decided at once, and none may be split again"
            )


def _check_it_can_win(house: House, bet: Bet) -> None:
    if house.offers(bet.name) and not ways_to_win(house, bet):
        raise SettingsError(f"bets.{bet.name}.parts: no throw wins more than the other parts lose")


def _check_lamp(house: House, bet: Bet) -> None:
    """A bet may take over the lamp of one that is not offered, to save wiring another."""
    lamp = house.bets[bet.name].lamp
    if lamp is None or lamp == bet.name:
        return
    if (
        house.offers(lamp)
        or lamp in OTHER_WORDS
        or (lamp in LAMPS and lamp not in every_built_in())
    ):
        raise SettingsError(f"bets.{bet.name}.lamp: {lamp} already has another meaning")


def _check_zones(house: House) -> None:
    own = [bet for bet in offered_bets(house) if bet.zone == OWN]
    if len(own) > MOST_OWN_ZONES:
        raise SettingsError(
            f"bets.{own[-1].name}.zone: the layout has room for only {MOST_OWN_ZONES} bets "
            "with a zone of their own"
        )


def _check_rack(house: House) -> None:
    """Every stake, payout and commission is made of these sums, so the rack must make them."""
    rules = house.craps
    if not rules.rack:
        return
    sums = {
        "chip": rules.chip,
        "round_winnings_to": rules.winnings_step,
        "round_commission_to": rules.commission_step,
        "minimum_commission": rules.minimum_commission,
        "maximum_payout": rules.maximum_payout,
    }
    keys = {f"craps.{key}": cents for key, cents in sums.items()}
    for name, terms in house.bets.items():
        keys[f"bets.{name}.maximum_payout"] = terms.maximum_payout
    smallest = min(rules.rack)
    for key, cents in keys.items():
        if cents and cents % smallest:
            raise SettingsError(
                f"{key}: {house.money(cents)} is not a multiple of the smallest chip in the rack, "
                f"which is {house.money(smallest)}"
            )

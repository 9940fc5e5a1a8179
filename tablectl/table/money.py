"""The money that an event moves."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from tablectl.rules.commands import GameCommand
from tablectl.rules.results import CommandResult, DrawResult, Fate, Result, RollResult, Settlement
from tablectl.table.events import (
    Adjusted,
    Adjustment,
    Amended,
    Event,
    SlipUndone,
    TakingBack,
    result_of,
)

COMMISSION = "commission"
ADJUSTMENT = "adjustment"


class Entry(NamedTuple):
    player: int
    # This is the name of a bet, or `COMMISSION`, or `ADJUSTMENT`.
    what: str
    stake: int | None
    # This is the player's gain.
    net: int


class Account(StrEnum):
    """The house keeps what it wins apart from what it charges."""

    HOUSE = "house"
    CUT = "cut"
    COMMISSION = "commission"


# A player is known by position.
Party = int | Account


class Payment(NamedTuple):
    """One sum that changes hands. It is always more than nothing."""

    payer: Party
    payee: Party
    cents: int
    # This is the name of a bet, or `COMMISSION`, or `ADJUSTMENT`.
    what: str
    stake: int | None = None

    def handed_back(self) -> "Payment":
        return self._replace(payer=self.payee, payee=self.payer)


def entries(event: Event) -> list[Entry]:
    """Over any run of events, these add up to what each player has won, corrections included."""
    if isinstance(event, TakingBack):
        undone = event.taken_back.undone
        refunds = [_commission(row.command, row.refund) for row in undone if row.refund]
        return _adjustment_entries(event.taken_back.adjustments) + refunds
    if isinstance(event, Amended | Adjusted | SlipUndone):
        return _adjustment_entries(event.adjustments)
    result = result_of(event)
    return entries_in(result) if result else []


def entries_in(result: Result) -> list[Entry]:
    if isinstance(result, CommandResult) and result.commission_charged:
        return [_commission(result.command(), -result.commission_charged)]
    return [Entry(row.player, row.bet, row.stake, row.net) for row in settlements_in(result)]


def settlements_in(result: Result | None) -> tuple[Settlement, ...]:
    if isinstance(result, RollResult):
        return result.settlements
    if isinstance(result, CommandResult):
        return result.settled or ()
    return ()


def payments_in(result: Result | None) -> list[Payment]:
    """Who pays whom. For each player, these come to the same as the result's entries."""
    if result is None or isinstance(result, DrawResult):
        return []
    if isinstance(result, CommandResult) and result.commission_charged:
        (entry,) = entries_in(result)
        return paid(Account.COMMISSION, entry.player, entry.net, COMMISSION)
    settlements = settlements_in(result)
    if result.ends_round:
        return list(_between_players(settlements))
    return [payment for row in settlements for payment in _against_the_house(row)]


def paid(
    payer: Party, payee: Party, cents: int, what: str, stake: int | None = None
) -> list[Payment]:
    """A negative sum goes the other way, and a sum of nothing is no payment."""
    if not cents:
        return []
    payment = Payment(payer, payee, abs(cents), what, stake)
    return [payment if cents > 0 else payment.handed_back()]


class Repayment(NamedTuple):
    """The money that moves when one result takes the place of another."""

    handed_back: list[Payment]
    paid_anew: list[Payment]

    @property
    def players_gains(self) -> Counter[int]:
        gained = gains(self.handed_back + self.paid_anew)
        return Counter({party: net for party, net in gained.items() if isinstance(party, int)})


def repayment(old: Result, new: Result | None) -> Repayment:
    """Voids, amendments, undos and the ledger all take their money from here.

    A sum that the new result pays just as the old one did stays where it is.
    """
    was = Counter(payments_in(old))
    now = Counter(payments_in(new))
    handed_back = [payment.handed_back() for payment in (was - now).elements()]
    return Repayment(handed_back, list((now - was).elements()))


def gains(payments: Iterable[Payment]) -> Counter[Party]:
    """What each party has gained. These always add up to nothing."""
    gained = Counter[Party]()
    for payment in payments:
        gained[payment.payer] -= payment.cents
        gained[payment.payee] += payment.cents
    return gained


def as_adjustments(nets: Mapping[int, int]) -> tuple[Adjustment, ...]:
    return tuple(Adjustment(player, net) for player, net in sorted(nets.items()) if net)


def _against_the_house(row: Settlement) -> list[Payment]:
    return [
        *paid(Account.HOUSE, row.player, row.net + row.commission, row.bet, row.stake),
        *paid(row.player, Account.COMMISSION, row.commission, row.bet, row.stake),
    ]


def _between_players(settlements: tuple[Settlement, ...]) -> Iterator[Payment]:
    """A round lists its losers and its winners in the same order, and so each finds its match.

    The loser pays the winner in full, and the winner pays the cut. A bet that no player matched
    was against the house.
    """
    winners = [row for row in settlements if row.result is Fate.WIN]
    for row in settlements:
        if row.result is Fate.WIN:
            continue
        matches = (won for won in winners if (won.bet, won.stake) == (row.bet, row.stake))
        winner = next(matches, None) if row.result is Fate.LOSE else None
        if winner is None:
            yield from _against_the_house(row)
            continue
        winners.remove(winner)
        lost = -row.net
        yield from paid(row.player, winner.player, lost, row.bet, row.stake)
        yield from paid(winner.player, Account.CUT, lost - winner.net, row.bet, row.stake)
    for row in winners:
        yield from _against_the_house(row)


def _adjustment_entries(adjustments: Iterable[Adjustment]) -> list[Entry]:
    return [Entry(row.player, ADJUSTMENT, None, row.net) for row in adjustments]


def _commission(command: GameCommand, net: int) -> Entry:
    assert command.concerns, "A commission is only ever charged on one player's bet."
    return Entry(command.concerns.player, COMMISSION, None, net)

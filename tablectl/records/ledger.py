"""Who paid whom. Every record takes its money from here, and none adds it up for itself.

Nothing in the ledger is ever struck out. A void, correction or amendment hands back each sum that
no longer stands, and pays each new one, at the moment when it was itself recorded.
"""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from tablectl.journal.store import Journal
from tablectl.records.history.corrections import ChangedMove, Correction, Corrections
from tablectl.rules.results import CommandResult, Result, RollResult
from tablectl.table import money
from tablectl.table.corrections.timeline import moves_back
from tablectl.table.events import (
    Adjusted,
    Event,
    NoRollCalled,
    NoteAdded,
    Played,
    Rolled,
    SlipUndone,
)
from tablectl.table.money import (
    ADJUSTMENT,
    Account,
    Entry,
    Party,
    Payment,
    entries,
    paid,
    payments_in,
)


class TransferReason(StrEnum):
    # A roll, a stop at half or a bet with a commission decided it.
    PLAYED = "played"
    # It undoes a payment that a void, correction, amendment or undo took back.
    HANDED_BACK = "handed_back"
    # It is new after a correction or amendment.
    PLAYED_AGAIN = "played_again"
    # It is a supervisor's adjustment, from or to the house.
    BY_HAND = "by_hand"
    # The dealers were told to move it, but the results on record do not account for it. The audit
    # reports this.
    UNEXPLAINED = "unexplained"


class Transfer(NamedTuple):
    payment: Payment
    why: TransferReason
    # This is the event at which the money moved.
    seq: int
    # This is the roll or command whose money it is, which a correction may follow by a long way.
    origin: int
    # This is the roll, as first called, that decided the bet or the round. A commission that was
    # paid for making a bet has none.
    roll: int | None


class Posting(NamedTuple):
    """One event's money. For each player, its entries and its transfers come to the same."""

    event: Event
    # These are as the dealers were told them, so a correction has one adjustment for each player.
    entries: list[Entry]
    transfers: list[Transfer]


class Ledger:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.corrections = Corrections(journal)

    def posting(self, event: Event) -> Posting:
        told = entries(event)
        transfers = []
        if isinstance(event, Correction | SlipUndone):
            for change in self.corrections.changes(event):
                transfers += _transfers_for(event, change)
            transfers += self._remainder(event, told, transfers, TransferReason.UNEXPLAINED)
        elif isinstance(event, Adjusted):
            transfers = self._remainder(event, told, [], TransferReason.BY_HAND)
        elif isinstance(event, Rolled | Played):
            roll = self.roll_of(event)
            for payment in payments_in(event.result):
                transfers.append(
                    Transfer(payment, TransferReason.PLAYED, event.seq, event.seq, roll)
                )
        return Posting(event, told, transfers)

    def roll_of(self, event: Event) -> int | None:
        """The roll, as first called, that the event is about."""
        if isinstance(event, Rolled | NoRollCalled | Correction):
            return self.corrections.first_called(event.seq)
        if isinstance(event, NoteAdded | Adjusted) and event.roll is not None:
            return self.corrections.first_called(event.roll)
        if isinstance(event, Played) and event.result.ends_round:
            # The players have stopped, so it was the latest roll that decided the round.
            for move in moves_back(self._journal, event.seq - 1):
                if isinstance(move.result, RollResult):
                    return self.corrections.first_called(move.seq)
        return None

    def _remainder(
        self, event: Event, told: list[Entry], transfers: list[Transfer], why: TransferReason
    ) -> list[Transfer]:
        """What the dealers were told is what moved, so the house bears whatever is left over."""
        owed = Counter[int]()
        for entry in told:
            owed[entry.player] += entry.net
        owed.subtract(players_gains(transfers))
        roll = self.roll_of(event)
        return [
            Transfer(payment, why, event.seq, roll or event.seq, roll)
            for player, cents in sorted(owed.items())
            for payment in paid(Account.HOUSE, player, cents, ADJUSTMENT)
        ]


def gains(transfers: Iterable[Transfer]) -> Counter[Party]:
    return money.gains(transfer.payment for transfer in transfers)


def players_gains(transfers: Iterable[Transfer]) -> dict[int, int]:
    """These are in order of position."""
    gained = gains(transfers)
    players = sorted(party for party in gained if not isinstance(party, Account))
    return {player: gained[player] for player in players}


def house_gain(transfers: Iterable[Transfer]) -> int:
    """This counts the cut and the commissions too."""
    gained = gains(transfers)
    return sum(gained[account] for account in Account)


def still_standing(transfers: Iterable[Transfer]) -> list[Payment]:
    """The payments that were not handed back later among these."""
    standing: list[Payment] = []
    for transfer in transfers:
        undone = transfer.payment.handed_back()
        if transfer.why is TransferReason.HANDED_BACK and undone in standing:
            standing.remove(undone)
        else:
            standing.append(transfer.payment)
    return standing


def _transfers_for(event: Correction | SlipUndone, change: ChangedMove) -> list[Transfer]:
    handed_back, paid_anew = money.repayment(change.old, change.result)
    roll = change.roll if _is_decided_by_a_roll(change.old) else None
    moved = [(payment, TransferReason.HANDED_BACK) for payment in handed_back]
    moved += [(payment, TransferReason.PLAYED_AGAIN) for payment in paid_anew]
    return [Transfer(payment, why, event.seq, change.origin, roll) for payment, why in moved]


def _is_decided_by_a_roll(result: Result) -> bool:
    return isinstance(result, RollResult) or (
        isinstance(result, CommandResult) and result.ends_round
    )

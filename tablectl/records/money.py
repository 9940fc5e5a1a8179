"""All the adding up of money that the reports do."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tablectl.language.message import Message
from tablectl.table.events import Event
from tablectl.table.money import COMMISSION, entries, house_gain
from tablectl.table.state import Table


@dataclass
class RunningTotal:
    """The house's gain in one game and currency, after each event that moved money."""

    title: Message
    currency: str
    cents: list[int] = field(default_factory=lambda: [0])


class Takings:
    """Money counts when it moved, so a later void leaves an earlier span's takings as they were."""

    def __init__(self) -> None:
        self._by_game_and_currency: dict[tuple[str, str], RunningTotal] = {}

    @property
    def totals(self) -> list[RunningTotal]:
        return list(self._by_game_and_currency.values())

    def add(self, table: Table, event: Event) -> None:
        """`table` is as it stood before the event."""
        if not entries(event):
            return
        currency = table.house.currency
        key = (table.game.name, currency)
        if key not in self._by_game_and_currency:
            self._by_game_and_currency[key] = RunningTotal(table.game.takings, currency)
        cents = self._by_game_and_currency[key].cents
        cents.append(cents[-1] + house_gain(event))


def results_by_player(roll_and_corrections: Iterable[Event]) -> dict[int, int]:
    """What each player has gained from one roll in the end, in order of position."""
    nets = Counter[int]()
    for event in roll_and_corrections:
        for entry in entries(event):
            # A commission here is only the refund for a bet that was made after the roll.
            if entry.what != COMMISSION:
                nets[entry.player] += entry.net
    return dict(sorted(nets.items()))

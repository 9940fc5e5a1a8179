"""What an event asks of the dealers: area by area, and player by player."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from tablectl.rules.game import Game
from tablectl.rules.house import House
from tablectl.rules.results import Area
from tablectl.rules.showing import Step
from tablectl.table.events import Amended, Corrected, Event, Rolled, TakingBack, result_of
from tablectl.table.money import entries, settlements_in


@dataclass(frozen=True)
class Due:
    player: int
    take: int
    pay: int


@dataclass(frozen=True)
class AmendedRoll:
    """The work on the areas that an amendment makes one roll decide otherwise.

    Each roll is kept apart, because other chips may have lain on an area each time.
    """

    seq: int
    work: tuple[Step, ...]
    reverse: tuple[Step, ...]


def steps(house: House, game: Game, event: Event | None) -> tuple[Step, ...]:
    """These are in the dealer's order. A correction marks what the wrong roll did just the same."""
    done = _voided_areas(event)
    work = []
    for name, area in _areas(event).items():
        step = game.step(house, name, area)
        work.append(step._replace(already=True) if done.get(name) == area else step)
    return tuple(work)


def steps_to_reverse(house: House, game: Game, event: Event | None) -> tuple[Step, ...]:
    """What the dealers did for a roll that no longer stands."""
    return _steps_only_in(house, game, _voided_areas(event), _areas(event))


def amended_rolls(house: House, game: Game, event: Event | None) -> tuple[AmendedRoll, ...]:
    if not isinstance(event, Amended):
        return ()
    return tuple(
        AmendedRoll(
            roll.seq,
            work=_steps_only_in(house, game, roll.now, roll.was),
            reverse=_steps_only_in(house, game, roll.was, roll.now),
        )
        for roll in event.changed_areas
    )


def _steps_only_in(
    house: House, game: Game, areas: Mapping[str, Area], others: Mapping[str, Area]
) -> tuple[Step, ...]:
    return tuple(
        game.step(house, name, area) for name, area in areas.items() if others.get(name) != area
    )


def dues(event: Event | None) -> tuple[Due, ...]:
    """What to take from each player, and what to pay."""
    taken = Counter[int]()
    paid = Counter[int]()
    for player, net in _sums_to_move(event):
        taken[player] += max(0, -net)
        paid[player] += max(0, net)
    return tuple(Due(player, taken[player], paid[player]) for player in sorted(paid))


def _sums_to_move(event: Event | None) -> list[tuple[int, int]]:
    """After a roll, each bet is taken or paid. After a correction, only the difference moves."""
    if event is None:
        return []
    if not isinstance(event, TakingBack | Amended):
        return [(row.player, row.net) for row in settlements_in(result_of(event))]
    nets = Counter[int]()
    for entry in entries(event):
        nets[entry.player] += entry.net
    return [(player, net) for player, net in nets.items() if net]


def _areas(event: Event | None) -> Mapping[str, Area]:
    return event.result.areas if isinstance(event, Rolled | Corrected) else {}


def _voided_areas(event: Event | None) -> Mapping[str, Area]:
    if isinstance(event, TakingBack):
        return event.taken_back.voided_areas or {}
    return {}

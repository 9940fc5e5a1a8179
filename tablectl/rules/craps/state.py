"""A game of craps, and how its events change it. Events carry their results: no rules here."""

from dataclasses import dataclass, field, replace
from typing import TypeVar

from tablectl.rules.codec import Json
from tablectl.rules.craps.hand import Hand

T = TypeVar("T")


@dataclass(frozen=True)
class Craps:
    name: str = "craps"
    seats: tuple[int, ...] = ()
    shooter: int | None = None
    hand: Hand = field(default_factory=Hand)
    bets: dict[int, dict[str, int]] = field(default_factory=dict)
    working: dict[int, dict[str, bool]] = field(default_factory=dict)

    def at_stake(self) -> str | None:
        if self.hand.point:
            return f"the point is {self.hand.point}"
        return "bets are up" if self.bets else None

    def apply(self, event: Json) -> "Craps":
        match event["type"]:
            case "seat":
                return replace(self, seats=tuple(event["players"]), shooter=event["shooter"])
            case "pass_dice":
                return replace(self, shooter=event["shooter"])
            case "working":
                return replace(self, working=_with(self.working, event, event["on"]))
            case "bet":
                return replace(
                    self,
                    seats=tuple(sorted({*self.seats, event["player"]})),
                    shooter=event["shooter"],
                    bets=_with(self.bets, event, event["amount"] or None),
                    working=self.working if event["amount"] else _with(self.working, event, None),
                )
            case _:
                return self._rolled(event)

    def _rolled(self, event: Json) -> "Craps":
        bets = {player: dict(up) for player, up in self.bets.items()}
        for row in event["settlements"]:
            if "stays_up" not in row:
                del bets[row["player"]][row["bet"]]
        for row in event["moves"]:
            bets[row["player"]][row["to"]] = bets[row["player"]].pop(row["bet"])
        working = {
            player: {bet: on for bet, on in calls.items() if bet in bets[player]}
            for player, calls in self.working.items()
        }
        hand = event["hand"]
        sets = (frozenset(hand[key]) for key in ("points_made", "come_numbers", "since_seven"))
        after = Hand(event["point"], hand["rolls"], *sets)
        return Craps(self.name, self.seats, event["shooter"], after, _tidy(bets), _tidy(working))


def _with(table: dict[int, dict[str, T]], event: Json, value: T | None) -> dict[int, dict[str, T]]:
    """A copy with the entry for the event's player and bet set, or removed by None."""
    row = {**table.get(event["player"], {}), event["bet"]: value}
    return _tidy(table | {event["player"]: {bet: v for bet, v in row.items() if v is not None}})


def _tidy(table: dict[int, dict[str, T]]) -> dict[int, dict[str, T]]:
    return {player: row for player, row in sorted(table.items()) if row}

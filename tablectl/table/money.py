"""The money that an event moves."""

from typing import NamedTuple

from tablectl.rules.codec import Json


class Entry(NamedTuple):
    player: int
    what: str  # a bet, or "commission" or "adjustment"
    stake: int | None
    net: int  # the player's gain


def entries(event: Json) -> list[Entry]:
    """Over any run of events they add up to what each player has won, corrections included."""
    if "adjustments" in event:
        refunds = [(u["command"]["player"], u["refund"]) for u in event["undone"] if u["refund"]]
        return [
            *(Entry(row["player"], "adjustment", None, row["net"]) for row in event["adjustments"]),
            *(Entry(player, "commission", None, refund) for player, refund in refunds),
        ]
    if event["type"] == "bet" and event["commission"]:
        return [Entry(event["player"], "commission", None, -event["commission"])]
    return [
        Entry(r["player"], r["bet"], r["stake"], r["net"]) for r in event.get("settlements", ())
    ]


def house_gain(event: Json) -> int:
    """In Barbudi, this is the cut."""
    return -sum(entry.net for entry in entries(event))

"""What an event asks of the dealers: area by area, and player by player."""

from collections import Counter, defaultdict
from fractions import Fraction

from tablectl.rules.codec import Json
from tablectl.rules.craps.bets import BETS, SECTION_OF
from tablectl.rules.craps.payout import printed
from tablectl.rules.house import House
from tablectl.table.money import entries

VERBS = {"lose": "take", "win": "pay", "push": "push", "move": "move"}


def steps(house: House, event: Json) -> list[Json]:
    """In the dealer's order. What a corrected roll did just the same was done `already`."""
    done = event.get("voided_areas", {})
    return [
        _step(house, name, area) | ({"already": True} if done.get(name) == area else {})
        for name, area in event.get("areas", {}).items()
    ]


def to_reverse(house: House, event: Json) -> list[Json]:
    """What the dealers did for a roll that no longer stands."""
    now, then = event.get("areas", {}), event.get("voided_areas", {})
    return [_step(house, name, area) for name, area in then.items() if now.get(name) != area]


def _step(house: House, name: str, area: Json) -> Json:
    bet = BETS[name]
    step = {"do": VERBS[area["result"]], "area": name, "label": bet.label}
    if "pays" in area:
        step["pays"] = printed(house, name, Fraction(area["pays"].replace(":", "/")))
    if "to" in area:
        step["to"] = BETS[area["to"]].label
    return step | {"section": SECTION_OF[name], "one_roll": bet.one_roll}


def dues(event: Json) -> list[Json]:
    """What to take from each player, and pay him. After a correction, only the difference."""
    amounts = defaultdict[int, list[int]](list)
    for row in event.get("settlements", ()) if "adjustments" not in event else _owed(event):
        amounts[row["player"]].append(row["net"])
    return [
        {
            "player": player,
            "take": -sum(n for n in nets if n < 0),
            "pay": sum(n for n in nets if n > 0),
        }
        for player, nets in sorted(amounts.items())
    ]


def _owed(event: Json) -> list[Json]:
    nets = Counter[int]()
    for entry in entries(event):
        nets[entry.player] += entry.net
    return [{"player": player, "net": net} for player, net in nets.items() if net]

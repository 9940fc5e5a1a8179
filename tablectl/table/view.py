"""What lamps and displays show. It follows from the table alone, so a restart needs no replay."""

from dataclasses import dataclass
from fractions import Fraction

from tablectl.rules.barbudi.state import Barbudi
from tablectl.rules.codec import Json, encode
from tablectl.rules.craps.bets import BETS, SECTION_OF
from tablectl.rules.craps.payout import printed
from tablectl.rules.craps.state import Craps
from tablectl.rules.house import House
from tablectl.table.signals import POINT, WIN, Signals, for_the_crew, on_the_layout
from tablectl.table.state import Table

VERSION = 1  # of the payloads
VERBS = {"lose": "take", "win": "pay", "push": "push", "move": "move"}
BOOKKEEPING = {"restored", "game", "hand", "marks", "areas"}


@dataclass(frozen=True)
class Conditions:
    """What a display must know that is not in the journal."""

    accept: str = "confirm"
    simulated: bool = False
    moving: bool = False


def view(table: Table, conditions: Conditions) -> Json:
    game, house = table.game, table.house
    return {
        "version": VERSION,
        "seq": table.seq,
        "game": game.name,
        "players": list(game.seats),
        **(_craps(game) if isinstance(game, Craps) else _barbudi(game)),
        "throw": _throw(table, conditions),
        "proposal": _brief(table.waiting[0]) if table.waiting else None,
        "waiting": len(table.waiting),
        "last": table.last and _brief(table.last),
        "work": _work(house, table.last.get("areas", {})) if table.last and table.showing else [],
        "showing": table.showing,
        "standing": table.play.standing,
        "recent": list(table.play.recent),
        "lamps": lit(table, conditions),
        "signals": signals(table, conditions),
        "enrolled": list(table.enrolled),
        "rules": house.name,
        "currency": house.currency,
        "accept": conditions.accept,
        "simulated": conditions.simulated,
    }


def lit(table: Table, conditions: Conditions) -> list[str]:
    layout = {} if conditions.accept == "shadow" else on_the_layout(table, conditions.moving)
    return [lamp for lamp, signal in layout.items() if signal in (POINT, WIN)]


def signals(table: Table, conditions: Conditions) -> Signals:
    if conditions.accept == "shadow":
        return {}
    return on_the_layout(table, conditions.moving) | for_the_crew(table, conditions.moving)


def _craps(game: Craps) -> Json:
    return {
        "point": game.hand.point,
        "shooter": game.shooter,
        "bets": {str(player): up for player, up in game.bets.items()},
        "working": {str(player): calls for player, calls in game.working.items()},
        "hand": {"rolls": game.hand.rolls, "points_made": sorted(game.hand.points_made)},
    }


def _barbudi(game: Barbudi) -> Json:
    uncovered = (game.stake or 0) - game.covered
    shown = ("shooter", "fader", "thrower", "phase", "drawn", "stake", "two_shot", "first_half")
    return {key: encode(getattr(game, key)) for key in (*shown, "wagers")} | {
        "to_draw": game.to_draw,
        "uncovered": uncovered,
        "to_cover": _to_cover(game) if uncovered and game.phase == "betting" else None,
    }


def _to_cover(game: Barbudi) -> int:
    """Whom the display prompts: the shooter, then on round the table to his left."""
    shooter, fader = game.roles()
    order = sorted(set(game.seats) - {fader}, key=lambda seat: (seat < shooter, seat))
    covers = [order.index(wager.for_shooter) for wager in game.wagers if wager.kind == "cover"]
    return order[(covers[-1] + 1) % len(order)] if covers else shooter


def _throw(table: Table, conditions: Conditions) -> str:
    if table.waiting:
        return "proposed" if table.waiting[0]["status"] == "ok" else "unsure"
    return "moving" if conditions.moving else "out" if table.dice_out else "centre"


def _brief(event: Json) -> Json:
    return {key: value for key, value in event.items() if key not in BOOKKEEPING}


def _work(house: House, areas: Json) -> list[Json]:
    """The areas in the dealer's order, in the words and pays of this house's layout."""
    work = []
    for name, area in areas.items():
        bet = BETS[name]
        step = {"do": VERBS[area["result"]], "area": name, "label": bet.label}
        if "pays" in area:
            step["pays"] = printed(house, name, Fraction(area["pays"].replace(":", "/")))
        if "to" in area:
            step["to"] = BETS[area["to"]].label
        work.append(step | {"section": SECTION_OF[name], "one_roll": bet.one_roll})
    return work

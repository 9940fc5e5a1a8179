"""What lamps and displays show. It follows from the table alone, so a restart needs no replay."""

from dataclasses import dataclass

from tablectl.rules.barbudi.state import Barbudi
from tablectl.rules.codec import Json, encode
from tablectl.rules.craps.state import Craps
from tablectl.table import dice_watch
from tablectl.table.showing import work
from tablectl.table.showing.signals import POINT, WIN, Signals, for_the_crew, on_the_layout
from tablectl.table.state import NO_FACES, Table

VERSION = 1  # of the payloads
BOOKKEEPING = {"restored", "game", "hand", "marks", "areas", "voided_areas"}


@dataclass(frozen=True)
class Conditions:
    """What a display must know that is not in the journal."""

    accept: str = "confirm"
    simulated: bool = False
    moving: bool = False
    supervised: bool = False


def view(table: Table, conditions: Conditions) -> Json:
    game, house = table.game, table.house
    to_work = table.last if table.last and table.showing else {}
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
        "work": work.steps(house, to_work),
        "reverse": work.to_reverse(house, to_work),
        "dues": work.dues(to_work),
        "showing": table.showing,
        "standing": table.play.standing,
        "recent": list(table.play.recent),
        "lamps": lit(table, conditions),
        "signals": signals(table, conditions),
        "enrolled": list(table.enrolled),
        "session": table.session,
        "dice_set": table.dice_set,
        "dice_watch": dice_watch.verdict(table.tallies.get(table.dice_set, NO_FACES)),
        "rules": house.name,
        "currency": house.currency,
        "accept": conditions.accept,
        "simulated": conditions.simulated,
        "supervised": conditions.supervised,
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

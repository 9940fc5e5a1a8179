"""What each lamp should say: `point`, `win`, `lose` or `waiting`. One that is not named is dark."""

from tablectl.rules.barbudi.state import Barbudi
from tablectl.rules.codec import Json
from tablectl.rules.craps.bets import BETS
from tablectl.rules.craps.hand import NUMBERS
from tablectl.rules.craps.state import Craps
from tablectl.rules.seats import POSITIONS
from tablectl.table.state import Table

POINT, WIN, LOSE, WAITING = "point", "win", "lose", "waiting"
PUCK_LAMPS = ("puck_off", "puck_on", *(f"puck_{number}" for number in NUMBERS))
GAME_LAMPS = ("shooter_throws", "fader_throws", "shooter_wins", "fader_wins")
SEAT_LAMPS = tuple(f"seat_{seat}" for seat in POSITIONS)
DICE = ("first", "second")
CONSOLE_LAMPS = (
    *(f"{die}_{face}" for die in DICE for face in range(1, 7)),
    *("dice_out", "waiting", "unsure", "refused", "fault"),
)
LAMPS = (*PUCK_LAMPS, *GAME_LAMPS, *BETS, *SEAT_LAMPS, *CONSOLE_LAMPS)
Signals = dict[str, str]


def on_the_layout(table: Table, moving: bool) -> Signals:
    game, last = table.game, _showing(table, moving)
    return _craps(game, last) if isinstance(game, Craps) else _barbudi(game, last)


def for_the_crew(table: Table, moving: bool) -> Signals:
    """What a screen would tell them: which dice, whose throw, and whether a press is wanted."""
    game, signals = table.game, {"dice_out": POINT} if table.dice_out else {}
    if isinstance(game, Barbudi) and game.to_draw:
        signals[f"seat_{game.to_draw[0]}"] = WAITING
    elif isinstance(game, Barbudi) and game.thrower and game.phase != "choice":
        signals[f"seat_{game.thrower}"] = POINT
    if not table.waiting:
        return signals | dice_lamps(_showing(table, moving).get("dice", ()), POINT)
    throw = table.waiting[0]
    asked = "waiting" if throw["status"] == "ok" else "unsure"
    return signals | {asked: WAITING} | dice_lamps(throw.get("dice", ()), WAITING)


def dice_lamps(faces: list[int], signal: str) -> Signals:
    return {f"{die}_{face}": signal for die, face in zip(DICE, faces, strict=False)}


def _showing(table: Table, moving: bool) -> Json:
    return table.last if table.last and table.showing and not moving else {}


def _craps(game: Craps, last: Json) -> Signals:
    puck = ["puck_on", f"puck_{game.hand.point}"] if game.hand.point else ["puck_off"]
    signals = dict.fromkeys(puck, POINT)
    for name, area in last.get("areas", {}).items():
        if "pays" in area or area["result"] == "lose":
            signals[name] = WIN if "pays" in area else LOSE
    return signals


def _barbudi(game: Barbudi, last: Json) -> Signals:
    signals = {}
    if game.phase in ("betting", "throwing"):
        signals["shooter_throws" if game.thrower == game.shooter else "fader_throws"] = POINT
    elif game.phase == "choice":
        signals |= dict.fromkeys(("shooter_throws", "fader_throws"), WAITING)
    winner = last.get("winner") or last.get("outcome", "").partition("_wins")[0]
    if winner in ("shooter", "fader"):
        signals |= dict.fromkeys(("shooter_wins", "fader_wins"), LOSE) | {f"{winner}_wins": WIN}
    return signals

"""Sessions and changes of dice: who and what was at the table. Play never waits for one."""

import json
from hashlib import sha256

from tablectl.rules.codec import Json, encode
from tablectl.rules.craps.state import Craps
from tablectl.rules.house import House
from tablectl.rules.refusal import Refusal
from tablectl.table.state import Table


def opened(table: Table, crew: tuple[str, ...], dice_set: str) -> Json:
    if table.session:
        raise Refusal("not_now", f"Session {table.session['seq']} is open; close it first.")
    return {
        "type": "open_session",
        "crew": list(crew),
        "dice_set": dice_set or table.dice_set,
        "rules_hash": rules_hash(table.house),
    }


def closed(table: Table, reason: str) -> Json:
    if not table.session:
        raise Refusal("not_now", "No session is open.")
    game = table.game
    unfinished: dict[str, object]
    if isinstance(game, Craps):
        unfinished = {"point_is_on": game.hand.point, "bets_are_up": game.bets}
    else:
        under_way = game.phase in ("throwing", "choice")
        unfinished = {"round_under_way": under_way, "bets_are_up": game.stake or game.wagers}
    warnings = [name for name, so in (unfinished | {"throw_waits": table.waiting}).items() if so]
    return {
        "type": "close_session",
        "session": table.session["seq"],
        "reason": reason,
        "warnings": warnings,
    }


def dice_changed(table: Table, dice_set: str, reason: str) -> Json:
    if dice_set == table.dice_set:
        raise Refusal("not_now", f"Set {dice_set} is in play already.")
    return {"type": "change_dice", "dice_set": dice_set, "was": table.dice_set, "reason": reason}


def upgraded(table: Table, software: str) -> Json | None:
    """The event for software that has changed under an open session."""
    changed = table.session and table.session["software"] != software
    return {"type": "software", "software": software} if changed else None


def rules_hash(house: House) -> str:
    return sha256(json.dumps(encode(house), sort_keys=True).encode()).hexdigest()

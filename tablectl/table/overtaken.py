"""A command that says which state it answers is refused once the table has moved past that."""

from tablectl.rules.codec import Json
from tablectl.rules.commands import Draw, SetBet, Working
from tablectl.rules.refusal import Refusal
from tablectl.table.commands import Confirm, DiceOut, NoRoll, Roll
from tablectl.table.state import NOT_PLAY, History, Table

FARTHEST = 500  # events
TURNS = {
    "roll",
    "no_roll",
    "void",
    "correct",
    "rules",
    "draw",
    "new_draw",
    "decline",
    "second_shot",
    "turn",
}


def check(table: Table, history: History, command: object, seen: int) -> None:
    if not 0 <= table.seq - seen <= FARTHEST:
        raise Refusal("stale", f"This answers event {seen}, and the table is at {table.seq}.")
    for seq in range(seen + 1, table.seq + 1):
        if _overtakes(event := history.event(seq), command):
            what = event["type"].replace("_", " ") + " " + "-".join(map(str, event.get("dice", ())))
            who = event.get("station") or event.get("source", "the table")
            raise Refusal("stale", f"Not done: {who} came first, with {what.strip()}.")


def _overtakes(event: Json, command: object) -> bool:
    """A dealer who is keying bets must not hold up the dice, nor the other dealer."""
    if event["type"] in TURNS:
        return True
    match command:
        case Roll() | NoRoll() | Confirm() | Draw() | DiceOut():
            return False
        case SetBet() | Working():
            return (event.get("player"), event.get("bet")) == (command.player, command.bet)
    return event["type"] not in NOT_PLAY

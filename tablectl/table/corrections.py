"""Void and correct: the game goes back to how it stood, and the event says who owes what."""

from collections import Counter
from dataclasses import fields

from tablectl.rules.codec import Json, encode
from tablectl.rules.commands import Turn
from tablectl.rules.house import House
from tablectl.rules.refusal import Refusal
from tablectl.table import games
from tablectl.table.commands import COMMANDS, Correct, Void
from tablectl.table.parsing import parse
from tablectl.table.state import NOT_PLAY, Game, History, Table


def take_back(table: Table, history: History, command: Void | Correct) -> Json:
    standing = table.play.standing
    if standing is None:
        raise Refusal("not_now", "No roll stands under the present game and rules to take back.")
    if command.roll not in (None, standing):
        raise Refusal("stale", f"Roll {command.roll} is not the latest that stands; {standing} is.")
    old = history.event(standing)
    back_to = old.get("back_to", standing - 1)
    restored, since = history.table_at(back_to).play, _since(history, standing, table.seq)

    game, new = restored.game, dict[str, object]()
    if isinstance(command, Correct):
        thrower = command.thrower or (old.get("thrown_by") if old["type"] == "correct" else None)
        if thrower:
            game = game.apply(games.decide(table.house, game, Turn(thrower)))
        new = games.roll(table.house, game, command.dice)
        game = game.apply(new)
    return new | {
        "type": "correct" if new else "void",
        "reason": command.reason,
        "voids": standing,
        "voided_dice": old["dice"],
        "voided_areas": old["areas"],
        **({"dice_set": old["dice_set"]} if "dice_set" in old else {}),
        "back_to": back_to,
        "adjustments": _adjustments([old, *since], new),
        "undone": _undone(table.house, game, since),
        "restored": encode(restored),
    }


def _since(history: History, roll: int, seq: int) -> list[Json]:
    """What the game has done since a roll, less what earlier voids have already undone."""
    events = []
    while seq > roll:
        event = history.event(seq)
        if event["type"] not in NOT_PLAY | {"void"}:
            events.append(event)
        seq = event.get("back_to", seq - 1)
    return events[::-1]


def _adjustments(old: list[Json], new: Json) -> list[Json]:
    nets = Counter[int]()
    for sign, event in [(1, new), *((-1, event) for event in old)]:
        for row in event.get("settlements", ()):
            nets[row["player"]] += sign * row["net"]
    return [{"player": player, "net": net} for player, net in sorted(nets.items()) if net]


def command_of(event: Json) -> Json:
    """The command that made an event of its own name."""
    names = [field.name for field in fields(COMMANDS[event["type"]])]
    return {"cmd": event["type"]} | {name: event[name] for name in names if name in event}


def _undone(house: House, game: Game, since: list[Json]) -> list[Json]:
    """Each as the command that would make it again, and whether, sent in order, it would stand."""
    undone = []
    for event in since:
        command = command_of(event)
        try:
            game, legal = game.apply(games.decide(house, game, parse(command))), True
        except Refusal:
            legal = False
        refund = event["commission"] if event["type"] == "bet" else 0
        undone.append({"seq": event["seq"], "command": command, "refund": refund, "legal": legal})
    return undone

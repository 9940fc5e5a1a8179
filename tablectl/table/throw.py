"""A throw's life: a sensor proposes it, and the crew or the house's policy decides it."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tablectl.language.catalogue import say
from tablectl.language.message import verbatim
from tablectl.rules.barbudi.state import Barbudi
from tablectl.rules.codec import Json
from tablectl.rules.commands import Dice, Draw
from tablectl.rules.refusal import Refusal
from tablectl.table import games
from tablectl.table.readings import Reading
from tablectl.table.state import Table

MOST_WAITING = 20
KEYED_EARLY_S = 0.3  # the crew may see the dice stop this long before a sensor does


class Keyed(NamedTuple):
    """A roll, draw or no-roll from the crew, and when, on the readings' clock."""

    at: float
    event: Json


class Policy(NamedTuple):
    accept: str
    only_when_out: bool = False  # whether dice that cannot tell a throw are heeded only then


def observe(
    table: Table,
    reading: Reading,
    policy: Policy,
    latest: Keyed | None = None,
    out_at: float = -math.inf,
) -> Json:
    """The event for a reading. If the crew got to this throw first, it must not count twice.

    `out_at` is when the crew last said "dice out".
    """
    accept = policy.accept
    wanted = games.dice_wanted(table.game)
    if not reading.doubt and len(reading.faces) != wanted:
        reading = replace(
            reading, doubt=verbatim(f"{len(reading.faces)} dice were read, not {wanted}")
        )
    if latest and latest.at > reading.began and not reading.late:
        dice = _dice(latest.event)
        score = _score(_seen(reading), dice)
        same_throw = latest.at > reading.rested - KEYED_EARLY_S and "reading" not in latest.event
        if same_throw and (score != "misread" or accept == "shadow"):
            return {
                "type": "reading",
                **_seen(reading),
                "roll": latest.event["seq"],
                "score": score,
            }
        if accept != "shadow":
            said = "-".join(map(str, dice)) if dice else "no roll"
            doubt = verbatim(f"{say(reading.said())}, but {said} was keyed during this throw")
            reading = replace(reading, doubt=doubt)
    if accept == "shadow":
        return {"type": "reading", **_seen(reading)} | ({"score": "late"} if reading.late else {})
    handled = not reading.saw_throw and not (table.dice_out and reading.rested > out_at)
    if handled and policy.only_when_out and not reading.late:
        return {"type": "reading", **_seen(reading), "score": "not_out"}
    # Dice that were moving at the press may only have been pushed out to the shooter.
    thrown = reading.saw_throw or (table.dice_out and reading.began > out_at)
    if thrown and not (reading.doubt or table.waiting):
        with suppress(Refusal):
            event = _play(table, reading.faces)
            blank = isinstance(table.game, Barbudi) and event.get("outcome") == "no_decision"
            if accept == "auto" or blank:
                how = {
                    "source": reading.source,
                    "accepted": "auto",
                    "marks": dict(reading.resume_points),
                }
                return event | how | {"answers": []}
    proposal = {"type": "proposal", **_seen(reading)}
    if len(table.waiting) >= MOST_WAITING:  # nobody is answering; the journal still has them all
        proposal["answers"] = [table.waiting[0]["seq"]]
    return proposal


def confirm(table: Table, proposal: int) -> Json:
    (throw,) = _answered(table, proposal)
    if throw["status"] != "ok":
        raise Refusal("not_now", "This reading is unsure; key the dice, or call no roll.")
    event = _play(table, tuple(throw["dice"]))
    return event | {"source": throw["source"], "accepted": "confirmed", "answers": [proposal]}


def keyed(table: Table, event: Json, proposal: int | None) -> Json:
    """A roll, draw or no-roll from the crew. If it names no throw, it answers all that wait."""
    throws = _answered(table, proposal)
    event = event | {"source": "keypad", "accepted": "keyed", "answers": [t["seq"] for t in throws]}
    if reading := throws[-1] if throws else table.shadowed:
        event |= {"reading": reading["seq"], "score": _score(reading, _dice(event))}
    return event


def _answered(table: Table, proposal: int | None) -> tuple[Json, ...]:
    if proposal is None:
        return table.waiting
    waiting = [throw["seq"] for throw in table.waiting]
    if proposal not in waiting:
        now = f"throw {waiting[0]} is" if waiting else "no throw is"
        raise Refusal("stale", f"Throw {proposal} is not waiting for an answer; {now}.")
    if proposal != waiting[0]:
        raise Refusal("not_now", f"Throw {waiting[0]} came before it; answer that one first.")
    return table.waiting[:1]


def _play(table: Table, faces: Dice) -> Json:
    game = table.game
    if len(faces) != games.dice_wanted(game):
        raise Refusal("not_now", "The game has moved on since this reading; call no roll.")
    if isinstance(game, Barbudi) and game.to_draw:
        return games.decide(table.house, game, Draw(game.to_draw[0], faces[0]))
    return games.roll(table.house, game, faces)


def _seen(reading: Reading) -> Json:
    seen: Json = {"source": reading.source, "marks": dict(reading.resume_points)}
    if reading.doubt:
        return seen | {
            "status": "unsure",
            "reason": say(reading.doubt),
            "guess": list(reading.faces),
        }
    return seen | {"status": "ok", "dice": list(reading.faces)}


def _dice(event: Json) -> list[int] | None:
    return [event["die"]] if event["type"] == "draw" else event.get("dice")


def _score(reading: Json, dice: list[int] | None) -> str:
    """A sensor's reading against the crew's word."""
    if dice is None:
        return "no_roll"
    if reading["status"] != "ok":
        return "unsure"
    return "agreed" if sorted(reading["dice"]) == sorted(dice) else "misread"

"""The whole table, and how events change it. Events carry their results: no rules here."""

from dataclasses import dataclass, field, replace
from typing import Protocol

from tablectl.config.house_file import preset
from tablectl.rules.barbudi.state import Barbudi
from tablectl.rules.codec import Json, decode
from tablectl.rules.craps.state import Craps
from tablectl.rules.house import House

Game = Craps | Barbudi
RECENT_ROLLS = 20
SETS_WATCHED = 50
NO_FACES = (0,) * 6
NOT_PLAY = {  # events that leave the game as it was
    *("proposal", "reading", "no_roll", "dice_out", "enrol"),
    *("open_session", "close_session", "change_dice", "software"),
}


@dataclass(frozen=True)
class Play:
    """All that a void puts back."""

    game: Game = field(default_factory=Craps)
    standing: int | None = None  # the seq of the latest roll that can be voided
    recent: tuple[Json, ...] = ()

    def rolled(self, event: Json) -> "Play":
        brief = {key: event[key] for key in ("seq", "dice", "outcome")}
        return Play(self.game.apply(event), event["seq"], (*self.recent, brief)[-RECENT_ROLLS:])


@dataclass(frozen=True)
class Table:
    seq: int = 0
    house: House = field(default_factory=lambda: preset("european"))
    play: Play = field(default_factory=Play)
    configured: str = ""  # a digest of the game and rules that the config last asked for
    waiting: tuple[Json, ...] = ()  # throws that the crew has yet to answer, oldest first
    shadowed: Json | None = None  # in shadow, the reading that the next keyed roll will score
    dice_out: bool = False
    last: Json | None = None  # the latest event that told the dealers what to do
    showing: bool = False  # whether the dealers are still to act on it
    marks: dict[str, str] = field(default_factory=dict)  # how far each sensor is on record
    enrolled: tuple[str, ...] = ()  # the electronic dice that count
    session: Json | None = None  # while one is open
    dice_set: str = ""
    tallies: dict[str, tuple[int, ...]] = field(default_factory=dict)  # each set's faces

    @property
    def game(self) -> Game:
        return self.play.game


class History(Protocol):
    def event(self, seq: int) -> Json: ...
    def table_at(self, seq: int) -> Table: ...


def apply(table: Table, event: Json) -> Table:
    changes: Json = {"seq": event["seq"], "marks": table.marks | event.get("marks", {})}
    if "answers" in event:
        waiting = tuple(throw for throw in table.waiting if throw["seq"] not in event["answers"])
        changes |= {"waiting": waiting, "shadowed": None, "dice_out": False}
    if "dice_set" in event and event["type"] in ("roll", "void", "correct"):
        changes["tallies"] = _tallied(table, event)
    table = replace(table, **changes)
    match event["type"]:
        case "open_session":
            session = {key: event.get(key) for key in ("seq", "at", "crew", "software")}
            return replace(table, session=session, dice_set=event["dice_set"])
        case "software":
            return replace(table, session=(table.session or {}) | {"software": event["software"]})
        case "close_session":
            return replace(table, session=None)
        case "change_dice":
            return replace(table, dice_set=event["dice_set"])
        case "rules":
            return replace(
                table,
                house=decode(House, event["house"]),
                play=decode(Play, event["play"]),
                configured=event.get("configured", table.configured),
                last=None,
                showing=False,
            )
        case "enrol":
            return replace(table, enrolled=tuple(event["enrolled"]))
        case "dice_out":
            return replace(table, dice_out=True, showing=False)
        case "proposal":
            return replace(table, waiting=(*table.waiting, event), dice_out=False, showing=False)
        case "reading":
            return table if "score" in event else replace(table, shadowed=event, dice_out=False)
        case "no_roll":
            return replace(table, last=event, showing=False)
        case "roll":
            return replace(table, play=table.play.rolled(event), last=event, showing=True)
        case "void":
            return replace(table, play=decode(Play, event["restored"]), last=event, showing=True)
        case "correct":
            play = decode(Play, event["restored"]).rolled(event)
            return replace(table, play=play, last=event, showing=True)
    table = replace(table, play=replace(table.play, game=table.game.apply(event)))
    return replace(table, last=event, showing=True) if "settlements" in event else table


def _tallied(table: Table, event: Json) -> dict[str, tuple[int, ...]]:
    """The set that was last rolled goes to the end, so that the stalest is the one forgotten."""
    tallies, name = dict(table.tallies), event["dice_set"]
    added, voided = event.get("dice", ()), event.get("voided_dice", ())
    tallies[name] = tuple(
        max(0, count + added.count(face) - voided.count(face))
        for face, count in enumerate(tallies.pop(name, NO_FACES), 1)
    )
    return dict(list(tallies.items())[-SETS_WATCHED:])

"""Turns presses of the buttons and the keypad into commands, with the guards that a page has."""

from dataclasses import replace

from tablectl.devices.sensor import Press
from tablectl.rules.barbudi.state import Barbudi
from tablectl.rules.codec import Json
from tablectl.table.showing.signals import WAITING, Signals, dice_lamps
from tablectl.table.state import Table

NEW_THROW_S = 0.4  # a press this soon after a throw appears was meant for the one before
REPEAT_S = 0.6
HALF_KEYED_S = 8.0
REFUSED_S = 1.8
FACES = set("123456")


class Console:
    def __init__(self, *, supervised: bool = False) -> None:
        self._supervised, self._pin = supervised, ""
        self._asked: int | None = None
        self._standing: int | None = None
        self._asked_at = self._refused_at = -float("inf")
        self._last: Press | None = None
        self._begun: Press | None = None  # a first die, or a void that awaits its Enter
        self._answering: int | None = None

    def follow(self, table: Table, now: float) -> None:
        asked = table.waiting[0]["seq"] if table.waiting else None
        if asked != self._asked:
            self._asked, self._asked_at = asked, now
        if table.play.standing != self._standing or (
            self._begun and now - self._begun.at > HALF_KEYED_S
        ):
            self._standing, self._begun = table.play.standing, None

    def command(self, press: Press, table: Table) -> Json | None:
        last, self._last = self._last, press
        voiding = self._begun and self._begun.key == "void"
        digit = "0" if (press.source, press.key) == ("keypad", "no_roll") else press.key
        if self._begun and voiding and self._supervised and digit.isdigit():
            self._pin, self._begun = (self._pin + digit)[:20], replace(self._begun, at=press.at)
            return None
        pin, self._pin = self._pin, ""
        if press.key in FACES:
            return self._die(press, table)
        begun, self._begun = self._begun, None
        if last and last.key == press.key and press.at - last.at < REPEAT_S:
            return None
        early = self._asked is not None and press.at - self._asked_at < NEW_THROW_S
        match press.key:
            case "confirm" if voiding:
                return {
                    "cmd": "void",
                    "roll": self._standing,
                    "reason": "from the keypad",
                    "pin": pin or None,
                }
            case "confirm" if self._asked and not (early or begun):
                return {"cmd": "confirm", "proposal": self._asked}
            case "no_roll" if not early:
                return {"cmd": "no_roll", "proposal": self._asked}
            case "dice_out":
                return {"cmd": "dice_out"}
            case "go_on" | "stop":
                return {"cmd": "second_shot", "agreed": press.key == "go_on"}
            case "void":
                self._begun = press
            case "confirm" | "no_roll":
                self.refused(press.at)
        return None

    def _die(self, press: Press, table: Table) -> Json | None:
        first, self._begun, game = self._begun, None, table.game
        if isinstance(game, Barbudi) and game.to_draw:
            return {"cmd": "draw", "player": game.to_draw[0], "die": int(press.key)}
        if first and first.key.isdigit():
            dice = [int(first.key), int(press.key)]
            return {"cmd": "roll", "dice": dice, "proposal": self._answering}
        self._begun, self._answering = press, self._asked
        return None

    def refused(self, now: float) -> None:
        self._refused_at = now

    def over(self, signals: Signals, now: float) -> Signals:
        """The table's signals, with what the crew is in the middle of keying."""
        if self._begun and self._begun.key == "void":
            signals = signals | {"waiting": WAITING}
        elif self._begun:
            others = {k: v for k, v in signals.items() if not k.startswith(("first_", "second_"))}
            signals = others | dice_lamps([int(self._begun.key)], WAITING)
        return signals | ({"refused": WAITING} if now - self._refused_at < REFUSED_S else {})

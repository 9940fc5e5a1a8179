"""Turns presses of the buttons and the keypad into commands, with the guards that a page has.

The console is in one of three modes:

    Ready       a face -> FirstDie         void -> Voiding
    FirstDie    a face -> Ready, and the roll is sent
    Voiding     confirm -> Ready, and the void is sent; a digit of a PIN -> Voiding

Any other key starts again from Ready. So does a pause, or a roll that comes from elsewhere.
"""

import math
from dataclasses import dataclass

from tablectl.devices.sensor import Press
from tablectl.rules.commands import Draw, SecondShot
from tablectl.rules.showing import Signal, Signals
from tablectl.table.commands import Confirm, DiceOut, Envelope, NoRoll, Request, Roll, Void
from tablectl.table.showing.signals import FACE_LAMPS, face_lamps
from tablectl.table.state import Table

# A press this soon after a throw appears was meant for the one before.
NEW_THROW_S = 0.4
REPEAT_S = 0.6
HALF_KEYED_S = 8.0
REFUSAL_SHOWN_S = 1.8
LONGEST_PIN = 20
FACES = frozenset("123456")
VOID_REASON = "from the keypad"


@dataclass(frozen=True)
class Ready:
    """Nothing is half keyed."""


@dataclass(frozen=True)
class FirstDie:
    """One face of a roll has been keyed. It answers the proposal that was waiting at the time."""

    face: int
    proposal: int | None
    at: float


@dataclass(frozen=True)
class Voiding:
    """A void waits for its confirmation, and perhaps first for a supervisor's PIN."""

    pin: str
    at: float


Mode = Ready | FirstDie | Voiding


@dataclass(frozen=True)
class Seen:
    """What the console last saw of the table."""

    standing: int | None = None
    proposal: int | None = None
    proposed_at: float = -math.inf


class Console:
    def __init__(self, *, supervised: bool = False) -> None:
        self._supervised = supervised
        self._mode: Mode = Ready()
        self._seen = Seen()
        self._last_press: Press | None = None
        self._refused_at = -math.inf

    def follow(self, table: Table, now: float) -> None:
        """Forgets whatever is half keyed, if the table has moved on or the crew has paused."""
        paused = not isinstance(self._mode, Ready) and now - self._mode.at > HALF_KEYED_S
        if paused or table.play.standing != self._seen.standing:
            self._mode = Ready()
        proposal = table.proposal.seq if table.proposal else None
        proposed_at = self._seen.proposed_at if proposal == self._seen.proposal else now
        self._seen = Seen(table.play.standing, proposal, proposed_at)

    def press(self, press: Press, table: Table) -> Request | None:
        """Gives the command that this press completes, if it completes one."""
        is_repeat = self._is_repeat(press)
        self._last_press = press
        mode = self._mode
        self._mode = Ready()
        digit = _digit_of(press)
        if isinstance(mode, Voiding) and self._supervised and digit:
            self._mode = Voiding((mode.pin + digit)[:LONGEST_PIN], press.at)
            return None
        if press.key in FACES:
            return self._face(mode, press, table)
        if is_repeat:
            return None
        if press.key == "confirm":
            return self._confirm(mode, press)
        return self._other_key(press)

    def show_refusal(self, now: float) -> None:
        self._refused_at = now

    def with_keying(self, signals: Signals, now: float) -> Signals:
        """The table's signals, with whatever the crew is in the middle of keying."""
        if now - self._refused_at < REFUSAL_SHOWN_S:
            signals = signals | {"refused": Signal.WAITING}
        match self._mode:
            case Ready():
                return signals
            case FirstDie(face):
                others = {
                    lamp: signal for lamp, signal in signals.items() if lamp not in FACE_LAMPS
                }
                return others | face_lamps((face,), Signal.WAITING)
            case Voiding():
                return signals | {"waiting": Signal.WAITING}

    def _face(self, mode: Mode, press: Press, table: Table) -> Request | None:
        face = int(press.key)
        drawer = table.game.next_to_draw
        if drawer is not None:
            return Request(Draw(drawer, face))
        if isinstance(mode, FirstDie):
            return Request(Roll((mode.face, face), mode.proposal))
        self._mode = FirstDie(face, self._seen.proposal, press.at)
        return None

    def _confirm(self, mode: Mode, press: Press) -> Request | None:
        if isinstance(mode, Voiding):
            return Request(Void(VOID_REASON, self._seen.standing), Envelope(pin=mode.pin or None))
        proposal = self._seen.proposal
        if isinstance(mode, Ready) and proposal is not None and not self._is_too_early(press):
            return Request(Confirm(proposal))
        self.show_refusal(press.at)
        return None

    def _other_key(self, press: Press) -> Request | None:
        match press.key:
            case "no_roll" if self._is_too_early(press):
                self.show_refusal(press.at)
            case "no_roll":
                return Request(NoRoll(proposal=self._seen.proposal))
            case "dice_out":
                return Request(DiceOut())
            case "go_on":
                return Request(SecondShot(agreed=True))
            case "stop":
                return Request(SecondShot(agreed=False))
            case "void":
                self._mode = Voiding("", press.at)
            case _:
                # Clear has nothing more to do, since every key forgets what was half keyed.
                pass
        return None

    def _is_repeat(self, press: Press) -> bool:
        last = self._last_press
        return last is not None and last.key == press.key and press.at - last.at < REPEAT_S

    def _is_too_early(self, press: Press) -> bool:
        return self._seen.proposal is not None and press.at - self._seen.proposed_at < NEW_THROW_S


def _digit_of(press: Press) -> str | None:
    """The keypad's 0 calls no roll, except within a PIN."""
    if press.source == "keypad" and press.key == "no_roll":
        return "0"
    return press.key if press.key.isdigit() else None

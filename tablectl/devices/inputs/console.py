"""Turns presses of the buttons and the keypad into commands.

It does not judge whether a press counts, which is the table's decision. Its own care is that no
digit is ever paired with one from another throw, and that no digit of a PIN is taken for a die.
Each device is in one of these modes:

    Ready       a face -> PartKeyed; void, or 9 for a change of thrower -> Signing
    PartKeyed    the last face -> Ready, and the roll is sent
    Signing     confirm sends it; at a supervised table, digits are a PIN until it is accepted
    Queried     the table took the last answer for a throw that was already answered:
                go_on says that it is a new throw, and void offers it as a correction, or at
                once makes it the answer to a blank that is still open

Any other key starts again from Ready.
"""

import math
from collections import deque
from dataclasses import dataclass, replace
from typing import NamedTuple

from tablectl.devices.sensor import Press
from tablectl.rules.commands import Dice, Draw, SecondShot, Turn
from tablectl.rules.refusal import Refusal
from tablectl.rules.showing import Signal, Signals
from tablectl.table.commands import (
    Confirm,
    Correct,
    DiceOut,
    Envelope,
    NoRoll,
    Request,
    Roll,
    Void,
)
from tablectl.table.events import SureSighting
from tablectl.table.showing.signals import FACE_LAMPS, face_lamps
from tablectl.table.state import Table
from tablectl.table.throws.same_throw import AlreadyAnswered, EarlierAnswer, ThrowAnswer

HALF_KEYED_S = 8.0
REFUSAL_SHOWN_S = 1.8
# Two digits that are further apart than this may well be from two different throws.
ONE_ROLL_S = 2.0
# After such a pair is refused, digits count again only once there has been a pause this long.
PAUSE_S = 1.5
# Nobody can read the lamps and act on them in less time than this.
REACTION_S = 0.4
EVENTS_REMEMBERED = 20
LONGEST_PIN = 20
FACES = frozenset("123456")
REASON = "from the keypad"


class KeyedCommand(NamedTuple):
    """A command, and when the person began to key it."""

    request: Request
    began: float


@dataclass(frozen=True)
class Ready:
    """Nothing is half keyed."""


@dataclass(frozen=True)
class PartKeyed:
    """Some of a roll's faces have been keyed. They are kept even if someone else answers the throw.

    To forget them then would leave the last face to be taken for the first of the next roll.
    """

    faces: Dice
    proposal: int | None
    at: float
    seen: int


@dataclass(frozen=True)
class Signing:
    """A void, correction or change of thrower waits for confirm, and perhaps first for a PIN."""

    command: Void | Correct | Turn | Confirm
    at: float
    # A void names its roll. A change of thrower must not be put off until another round.
    seen: int | None = None
    pin: str = ""


@dataclass(frozen=True)
class Queried:
    answer: ThrowAnswer
    earlier: EarlierAnswer
    at: float
    # The next digit may be the second half of a roll whose first half has just been refused.
    out_of_step: bool = False


Mode = Ready | PartKeyed | Signing | Queried


class Console:
    def __init__(self, *, supervised: bool = False) -> None:
        self._supervised = supervised
        # One person's button must not disturb what another is keying on the keypad.
        self._modes: dict[str, Mode] = {}
        self._refused_at = -math.inf
        # Each recent event's seq, and when the lamps first showed it.
        self._shown = deque[tuple[int, float]](maxlen=EVENTS_REMEMBERED)

    def notice(self, seq: int, now: float) -> None:
        self._shown.append((seq, now))

    def press(self, press: Press, table: Table) -> KeyedCommand | None:
        """Gives the command that this press completes, if it completes one."""
        mode = self._mode_of(press.source, press.at)
        self._modes[press.source] = Ready()
        if isinstance(mode, PartKeyed) and press.key in FACES:
            request = self._with_face(mode, press, table)
            return KeyedCommand(request, mode.at) if request else None
        match mode:
            case Ready() | PartKeyed():
                request = self._when_ready(press, table, half_keyed=isinstance(mode, PartKeyed))
            case Signing():
                request = self._when_signing(mode, press, table)
            case Queried():
                request = self._when_queried(mode, press, table)
        return KeyedCommand(request, press.at) if request else None

    def accepted(self, source: str) -> None:
        if isinstance(self._modes.get(source), Signing):
            self._modes[source] = Ready()

    def refused(
        self, source: str, keyed: KeyedCommand, refusal: Refusal, pressed_at: float
    ) -> None:
        """`pressed_at` is the time of the command's last key."""
        self._refused_at = pressed_at
        answer = keyed.request.command
        if isinstance(refusal, AlreadyAnswered) and isinstance(answer, ThrowAnswer):
            out_of_step = pressed_at - keyed.began > ONE_ROLL_S
            self._modes[source] = Queried(answer, refusal.earlier, pressed_at, out_of_step)

    def with_keying(self, signals: Signals, now: float) -> Signals:
        """The table's signals, with whatever the crew is in the middle of keying."""
        if now - self._refused_at < REFUSAL_SHOWN_S:
            signals = signals | {"refused": Signal.WAITING}
        for source in self._modes:
            match self._mode_of(source, now):
                case Ready():
                    pass
                case PartKeyed(faces):
                    signals = _blinking(signals, faces)
                case Signing():
                    signals = signals | {"waiting": Signal.WAITING}
                case Queried(earlier=earlier):
                    if not earlier.agrees:
                        signals = _blinking(signals, earlier.keyed) | {"refused": Signal.WAITING}
        return signals

    def _seen_by(self, moment: float, table: Table) -> int:
        """The seq of the latest state that the lamps had shown by then."""
        return min((seq - 1 for seq, at in self._shown if at > moment), default=table.seq)

    def _mode_of(self, source: str, now: float) -> Mode:
        mode = self._modes.get(source, Ready())
        # However long a supervisor takes to walk over, the PIN must not be published as rolls.
        awaits_pin = isinstance(mode, Signing) and self._supervised
        if isinstance(mode, Ready) or awaits_pin or now - mode.at <= HALF_KEYED_S:
            return mode
        return Ready()

    def _when_ready(
        self, press: Press, table: Table, *, half_keyed: bool = False
    ) -> Request | None:
        proposal = table.proposal.seq if table.proposal else None
        match press.key:
            case face if face in FACES:
                drawer = table.game.next_to_draw
                if drawer is not None:
                    return Request(Draw(drawer, int(face)))
                return self._with_face(PartKeyed((), proposal, press.at, table.seq), press, table)
            case "confirm" if (
                proposal and not half_keyed and proposal <= self._seen_by(press.at, table)
            ):
                return Request(Confirm(proposal))
            case "confirm":
                self._refused_at = press.at
            case "no_roll":
                return Request(NoRoll(proposal=proposal))
            case "dice_out":
                return Request(DiceOut())
            case "9" if change := _change_of_thrower(table):
                seen = self._seen_by(press.at - REACTION_S, table)
                self._modes[press.source] = Signing(change, press.at, seen)
            case "go_on" | "stop":
                return Request(SecondShot(agreed=press.key == "go_on"))
            case "void":
                self._modes[press.source] = Signing(Void(REASON, table.play.standing), press.at)
            case _:
                # Clear has nothing more to do, since every key forgets what was half keyed.
                pass
        return None

    def _with_face(self, mode: PartKeyed, press: Press, table: Table) -> Request | None:
        faces = (*mode.faces, int(press.key))
        if len(faces) < table.game.dice_in_a_roll:
            self._modes[press.source] = replace(mode, faces=faces)
            return None
        return Request(Roll(faces, mode.proposal), Envelope(seen=mode.seen))

    def _when_signing(self, mode: Signing, press: Press, table: Table) -> Request | None:
        if not self._supervised:
            if press.key == "confirm":
                return Request(mode.command, Envelope(seen=mode.seen))
            return self._when_ready(press, table)
        # The keypad's 0 calls no roll, except within a PIN.
        digit = "0" if press.key == "no_roll" else press.key
        if digit.isdigit():
            self._modes[press.source] = replace(mode, pin=(mode.pin + digit)[:LONGEST_PIN])
            return None
        if press.key == "confirm":
            # The mode lasts until it is accepted, since a wrong PIN is typed again at once.
            self._modes[press.source] = replace(mode, pin="")
            return Request(mode.command, Envelope(seen=mode.seen, pin=mode.pin or None))
        if mode.pin and press.key != "void":
            # A slip of the finger starts the PIN again. Only a second Clear gives it up.
            self._modes[press.source] = replace(mode, pin="")
            self._refused_at = press.at
            return None
        return self._when_ready(press, table)

    def _when_queried(self, mode: Queried, press: Press, table: Table) -> Request | None:
        earlier = mode.earlier
        if press.key in FACES and mode.out_of_step and press.at - mode.at < PAUSE_S:
            self._modes[press.source] = replace(mode, at=press.at)
            self._refused_at = press.at
            return None
        # If someone else has keyed a half meanwhile, this press is no choice of the players'.
        is_choice = table.game.awaits_choice and earlier.seq == table.play.standing
        if press.key == "go_on" and not is_choice:
            return Request(_for_the_next_throw(mode.answer, table), Envelope(follows=earlier.seq))
        if press.key == "void" and earlier.is_open and not earlier.agrees:
            if earlier.keyed:
                return Request(Correct(earlier.keyed, REASON, earlier.seq))
            return Request(NoRoll(proposal=earlier.seq))
        if press.key == "void" and isinstance(mode.answer, Roll) and not earlier.agrees:
            correction = Correct(mode.answer.dice, REASON, earlier.seq)
            self._modes[press.source] = Signing(correction, press.at)
            return None
        return self._when_ready(press, table)


def _for_the_next_throw(answer: ThrowAnswer, table: Table) -> ThrowAnswer:
    if isinstance(answer, Roll | NoRoll):
        return replace(answer, proposal=table.proposal.seq if table.proposal else None)
    return answer


def _change_of_thrower(table: Table) -> Turn | Confirm | None:
    """It has a key of its own, since one that also stopped at half could do that by mistake."""
    game = table.game
    proposal = table.proposal
    if game.thrower is None:
        return None
    other = next(player for player in game.sides if player and player != game.thrower)
    if proposal and isinstance(proposal.sighting, SureSighting):
        return Confirm(proposal.seq, thrower=other)
    return Turn(other, REASON)


def _blinking(signals: Signals, faces: Dice) -> Signals:
    others = {lamp: signal for lamp, signal in signals.items() if lamp not in FACE_LAMPS}
    return others | face_lamps(faces, Signal.WAITING)

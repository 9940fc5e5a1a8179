"""Electronic dice, through a bridge on a serial port."""

import sys
import time
from collections.abc import Callable, Mapping

import serial

from firmware_bridge.framing import VERSION
from firmware_bridge.host import HostLink
from firmware_bridge.radio import MOST_LINKS
from tablectl.devices.device import Device
from tablectl.devices.dice.batteries import Batteries
from tablectl.devices.dice.serial_host import SerialHost
from tablectl.devices.dice.serial_throws import SOURCE
from tablectl.devices.errors import DeviceError
from tablectl.health import STARTING, Health
from tablectl.language.message import Message
from tablectl.table.throws.readings import ElectronicDie, Expected, Reading

if sys.platform == "win32":
    PORT_ERRORS = (OSError,)
else:
    import termios

    # After an unplugging, pyserial lets this one through, and it is no OSError.
    PORT_ERRORS = (OSError, termios.error)

SILENCE_S = 2.0
OUT_OF_STEP_S = 3.0
LOW_BATTERY_MINUTES = 60  # This leaves time to change the dice between hands.
LONGEST_READ = 4096


class SerialDice(Device[Reading]):
    name = SOURCE
    moving = False  # The dice move in the stickman's hands too, so their moving tells nothing.

    def __init__(self, port: str, baud: int, *, auto: bool = False, alone: bool = True) -> None:
        """Under `auto` any sure reading stands. The dice are `alone` if no camera checks them."""
        super().__init__()
        self._port = port
        self._baud = baud
        self._auto = auto
        self._alone = alone
        self._batteries = Batteries()
        self.faces: Mapping[str, int] = {}  # This is what each die last showed.
        self.moved_at: Mapping[str, float] = {}
        self._expected = Expected()
        self._host: SerialHost | None = None  # It outlives the port, as a throw may.
        self._dice: dict[str, ElectronicDie] = {}
        self.bridge_health = STARTING  # Unlike `health`, this leaves out the dice's troubles.
        self.port_has_failed = False

    def expect(self, expected: Expected) -> None:
        self._expected = expected

    def electronic_dice(self) -> Mapping[str, ElectronicDie]:
        return self._dice

    @property
    def bridge_holds_reports(self) -> bool:
        return self._host is not None and self._host.link.holds_reports

    def _watch(self, deliver: Callable[[Reading], None]) -> None:
        if self._host is None:
            self._host = SerialHost(self._expected.resume_points.get(SOURCE, ""))
        try:
            with serial.Serial(
                self._port, self._baud, timeout=0.05, write_timeout=1, exclusive=True
            ) as port:
                self.port_has_failed = False
                opened_at = time.monotonic()
                while not self._stopping.is_set():
                    self._exchange(port, self._host, deliver)
                    self._update_status(self._host.link, opened_at)
        except PORT_ERRORS as error:
            problem = Message("health.no_bridge", path=self._port, error=str(error))
            self._dice = {}
            self.bridge_health = Health(False, problem)
            self.port_has_failed = True
            raise DeviceError(problem) from error

    def _exchange(
        self, port: serial.Serial, host: SerialHost, deliver: Callable[[Reading], None]
    ) -> None:
        data = port.read(max(1, min(port.in_waiting, LONGEST_READ)))
        expected = self._expected
        unwatched = self._alone and (self._auto or expected.some_throws_stand)
        readings, answer = host.exchange(data, time.monotonic(), expected, unwatched)
        self.faces = {name.lower(): face for name, face in host.faces.items()}
        self.moved_at = dict(host.moved_at)
        for reading in readings:
            deliver(reading)
        if answer:
            port.write(answer)

    def _update_status(self, link: HostLink, opened_at: float) -> None:
        now = time.monotonic()
        dice = {name: ElectronicDie(die.state, die.battery) for name, die in link.dice(now).items()}
        for name, die in dice.items():
            if die.battery is not None:
                self._batteries.note(name, die.battery, now)
        self._dice = dice
        bridge = self._health_of_bridge(link, now, opened_at)
        if not bridge.ok and now - opened_at <= SILENCE_S:
            return  # Opening the port restarts a bridge, so it may still be booting.
        self.bridge_health = bridge
        troubles = self._troubles_with_dice(link) if bridge.ok else []
        self._health = Health.troubled_by(troubles) if troubles else bridge

    def _health_of_bridge(self, link: HostLink, now: float, opened_at: float) -> Health:
        answering = link.heard_at is not None and now - link.heard_at < SILENCE_S
        if answering and now - max(link.in_step_at or 0, opened_at) > OUT_OF_STEP_S:
            return Health(False, Message("health.bridge_out_of_step", path=self._port))
        if answering:
            detail = Message("health.listening", path=self._port)
        elif link.foreign_version:
            detail = Message("health.bridge_version", theirs=link.foreign_version, ours=VERSION)
            return Health(False, detail)
        else:
            detail = Message("health.bridge_silent", path=self._port, baud=self._baud)
        if link.noise:
            detail = Message("health.garbled_lines", detail=detail, lines=link.noise)
        return Health(answering, detail)

    def _troubles_with_dice(self, link: HostLink) -> list[Message]:
        in_use = dice_in_use(self._dice, self._expected.enrolled)
        if link.gives_status and not in_use:
            return [Message("health.no_dice_enrolled")]
        dice = self._dice
        troubles = (self.trouble_with(name, dice[name]) for name in in_use if name in dice)
        return [trouble for trouble in troubles if trouble]

    def trouble_with(self, name: str, die: ElectronicDie) -> Message | None:
        links = sum(other.state == "linked" for other in self._dice.values())
        match die.state:
            case "away":
                return Message("health.die_away", die=name)
            case "near" if links >= MOST_LINKS:
                # Only the first release's firmware leaves a die waiting for a link.
                return Message("health.no_link_free", die=name, links=links)
            case "near":
                return Message("health.die_not_connected", die=name)
            case "unfit":
                return Message("health.die_not_six_sided", die=name)
            case _:
                return self._trouble_with_battery(name, die)

    def _trouble_with_battery(self, name: str, die: ElectronicDie) -> Message | None:
        minutes = self._batteries.minutes_left(name)
        if die.battery is None or minutes is None or minutes > LOW_BATTERY_MINUTES:
            return None
        return Message("health.die_battery_low", die=name, battery=die.battery, minutes=minutes)


def dice_in_use(dice: Mapping[str, ElectronicDie], enrolled: tuple[str, ...]) -> tuple[str, ...]:
    """With none enrolled, they are those that the bridge has chosen to connect to."""
    return enrolled or tuple(name for name, die in dice.items() if die.state == "linked")

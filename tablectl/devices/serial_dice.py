"""Electronic dice, through a bridge on a serial port."""

import termios
import time
from collections.abc import Callable, Mapping

import serial

from firmware_bridge.framing import VERSION
from firmware_bridge.host import HostLink
from tablectl.devices.device import Device
from tablectl.devices.errors import DeviceError
from tablectl.devices.sensor import STARTING, Health
from tablectl.devices.serial_host import SerialHost
from tablectl.devices.serial_throws import SETTLE_S, SOURCE
from tablectl.language.message import Message
from tablectl.table.readings import ElectronicDie, Expected, Reading

SILENCE_S = 2.0
LOW_BATTERY_PERCENT = 15
LONGEST_READ = 4096


class SerialDice(Device[Reading]):
    name = SOURCE
    moving = False  # The dice move in the stickman's hands too, so their moving tells nothing.

    def __init__(self, port: str, baud: int, settle_s: float = SETTLE_S) -> None:
        super().__init__()
        self._port = port
        self._baud = baud
        self._settle_s = settle_s
        self._expected = Expected()
        self._host: SerialHost | None = None  # It outlives the port, as a throw may.
        self._dice: dict[str, ElectronicDie] = {}
        self.bridge_health = STARTING  # Unlike `health`, this leaves out the dice's troubles.
        self.port_has_failed = False

    def expect(self, expected: Expected) -> None:
        self._expected = expected

    def electronic_dice(self) -> Mapping[str, ElectronicDie]:
        return self._dice

    def _watch(self, deliver: Callable[[Reading], None]) -> None:
        if self._host is None:
            self._host = SerialHost(self._expected.resume_points.get(SOURCE, ""), self._settle_s)
        try:
            with serial.Serial(
                self._port, self._baud, timeout=0.05, write_timeout=1, exclusive=True
            ) as port:
                self.port_has_failed = False
                opened_at = time.monotonic()
                while not self._stopping.is_set():
                    self._exchange(port, self._host, deliver)
                    self._update_status(self._host.link, opened_at)
        except (OSError, termios.error) as error:
            problem = Message("health.no_bridge", path=self._port, error=str(error))
            self._dice = {}
            self.bridge_health = Health(False, problem)
            self.port_has_failed = True
            raise DeviceError(problem) from error

    def _exchange(
        self, port: serial.Serial, host: SerialHost, deliver: Callable[[Reading], None]
    ) -> None:
        data = port.read(max(1, min(port.in_waiting, LONGEST_READ)))
        readings, answer = host.exchange(data, time.monotonic(), self._expected)
        for reading in readings:
            deliver(reading)
        if answer:
            port.write(answer)

    def _update_status(self, link: HostLink, opened_at: float) -> None:
        now = time.monotonic()
        self._dice = {
            name: ElectronicDie(die.state, die.battery) for name, die in link.dice(now).items()
        }
        bridge = self._health_of_bridge(link, now)
        if not bridge.ok and now - opened_at <= SILENCE_S:
            return  # Opening the port restarts a bridge, so it may still be booting.
        self.bridge_health = bridge
        troubles = self._troubles_with_dice(link) if bridge.ok else []
        self._health = Health.troubled_by(troubles) if troubles else bridge

    def _health_of_bridge(self, link: HostLink, now: float) -> Health:
        answering = link.heard_at is not None and now - link.heard_at < SILENCE_S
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
        troubles = (trouble_with(name, self._dice[name]) for name in in_use if name in self._dice)
        return [trouble for trouble in troubles if trouble]


def dice_in_use(dice: Mapping[str, ElectronicDie], enrolled: tuple[str, ...]) -> tuple[str, ...]:
    """With none enrolled, they are those that the bridge has chosen to connect to."""
    return enrolled or tuple(name for name, die in dice.items() if die.state == "linked")


def trouble_with(name: str, die: ElectronicDie) -> Message | None:
    match die.state:
        case "away":
            return Message("health.die_away", die=name)
        case "near":
            return Message("health.die_not_connected", die=name)
        case "unfit":
            return Message("health.die_not_six_sided", die=name)
        case "linked" if die.battery is not None and die.battery < LOW_BATTERY_PERCENT:
            return Message("health.die_battery_low", die=name, battery=die.battery)
        case _:
            return None

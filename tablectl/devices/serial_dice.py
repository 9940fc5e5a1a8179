"""Electronic dice, through a bridge on a serial port."""

import termios
import time

import serial

from firmware_bridge.framing import VERSION
from firmware_bridge.host import DieStatus, HostLink
from tablectl.devices.sensor import Health, Sensor
from tablectl.devices.serial_host import SerialHost
from tablectl.devices.serial_throws import SETTLE_S

SILENCE_S = 2.0
LOW_BATTERY = 15  # per cent
TROUBLES = {
    "away": "is not in touch; wake it, or charge it",
    "near": "is not connected yet",
    "unfit": "is not a six-sided die",
}


class SerialDice(Sensor):
    name = "serial"

    def __init__(self, port: str, baud: int, settle_s: float = SETTLE_S) -> None:
        super().__init__()
        self._port, self._baud, self._settle_s = port, baud, settle_s
        self._host: SerialHost | None = None  # it outlives the port, and so does a throw
        self.bridge_health = self._health
        self.dice: dict[str, DieStatus] = {}

    def _watch(self) -> None:
        host = self._host = self._host or SerialHost(self._recorded, self._settle_s)
        try:
            with serial.Serial(
                self._port, self._baud, timeout=0.05, write_timeout=1, exclusive=True
            ) as port:
                opened_at = time.monotonic()
                while not self._stopping.is_set():
                    self._exchange(port, host)
                    self.dice, health = host.link.dice(time.monotonic()), self._judge(host.link)
                    if health.ok or time.monotonic() - opened_at > SILENCE_S:  # it may be booting
                        self.bridge_health = health
                        troubles = self._troubles(host.link) if health.ok else []
                        self._health = Health(False, " · ".join(troubles)) if troubles else health
        except (OSError, termios.error) as error:
            problem = f"no bridge at {self._port}; is it plugged in? ({error})"
            self.dice, self.bridge_health = {}, Health(False, problem)
            raise OSError(problem) from error

    def _exchange(self, port: serial.Serial, host: SerialHost) -> None:
        data = port.read(max(1, min(port.in_waiting, 4096)))
        readings, answer = host.exchange(
            data, time.monotonic(), self._dice_wanted, self._enrolled, self._recorded
        )
        for reading in readings:
            self._deliver(reading)
        if answer:
            port.write(answer)

    def _judge(self, link: HostLink) -> Health:
        noise = f"; {link.noise} garbled lines so far" if link.noise else ""
        if link.heard_at is not None and time.monotonic() - link.heard_at < SILENCE_S:
            return Health(True, f"listening on {self._port}{noise}")
        if link.foreign_version:
            return Health(False, f"the bridge speaks {link.foreign_version}, not {VERSION}")
        return Health(False, f"no bridge answers on {self._port} at {self._baud} baud{noise}")

    def _troubles(self, link: HostLink) -> list[str]:
        linked = [name for name, die in self.dice.items() if die.state == "linked"]
        if link.gives_status and not (self._enrolled or linked):
            return ["no dice are enrolled; see tablectl enrol"]
        in_use = [(name, self.dice[name]) for name in self._enrolled or linked if name in self.dice]
        return [f"die {name} {trouble}" for name, die in in_use if (trouble := trouble_with(die))]


def trouble_with(die: DieStatus) -> str | None:
    if die.state == "linked" and die.battery is not None and die.battery < LOW_BATTERY:
        return f"has {die.battery}% of its battery left; charge it, or swap it"
    return TROUBLES.get(die.state)

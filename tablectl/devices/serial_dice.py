"""Electronic dice, through a bridge on a serial port."""

import termios
import time

import serial

from firmware_bridge.framing import VERSION
from firmware_bridge.host import HostLink
from tablectl.devices.sensor import Health, Sensor
from tablectl.devices.serial_throws import ThrowJoiner

SILENCE_S = 2.0


class SerialDice(Sensor):
    name = "serial"

    def __init__(self, port: str, baud: int) -> None:
        super().__init__()
        self._port, self._baud = port, baud
        # These outlive the port, so that a throw survives unplugging.
        self._link: HostLink | None = None
        self._joiner = ThrowJoiner()
        self._delivered = ""

    def _watch(self) -> None:
        link = self._link = self._link or HostLink(self._recorded)
        try:
            with serial.Serial(
                self._port, self._baud, timeout=0.05, write_timeout=1, exclusive=True
            ) as port:
                opened_at = time.monotonic()
                while not self._stopping.is_set():
                    self._exchange(port, link)
                    health = self._judge(link)
                    if health.ok or time.monotonic() - opened_at > SILENCE_S:  # it may be booting
                        self._health = health
        except (OSError, termios.error) as error:
            raise OSError(f"no bridge at {self._port}; is it plugged in? ({error})") from error

    def _exchange(self, port: serial.Serial, link: HostLink) -> None:
        data = port.read(max(1, min(port.in_waiting, 4096)))
        now = time.monotonic()
        for report in link.receive(data, now):
            for reading in self._joiner.add(report, now, self._dice_wanted):
                self._delivered = reading.marks[self.name]
                self._deliver(reading)
        # The bridge holds a throw's reports until the journal has it, so a crash loses none.
        nothing_owed = self._joiner.idle and self._delivered in ("", self._recorded)
        link.keep(link.mark if nothing_owed else self._recorded)
        if ack := link.poll(now):
            port.write(ack)

    def _judge(self, link: HostLink) -> Health:
        noise = f"; {link.noise} garbled lines so far" if link.noise else ""
        if link.heard_at is not None and time.monotonic() - link.heard_at < SILENCE_S:
            return Health(True, f"listening on {self._port}{noise}")
        if link.foreign_version:
            return Health(False, f"the bridge speaks {link.foreign_version}, not {VERSION}")
        return Health(False, f"no bridge answers on {self._port} at {self._baud} baud{noise}")

"""A dice bridge on an ESP32's own USB port, which the guest's cdc_acm makes a serial port of."""

import secrets
import threading

from firmware_bridge.sender import Sender
from tablectl.sim.bridge import BOOT_NOISE
from tests.vm.usb import (
    DATA_IN,
    UsbDevice,
    bulk_endpoint,
    descriptor,
    interface,
    interrupt_endpoint,
)

PORT = "/dev/serial/by-id/usb-Test_bridge-if00"
CONFIG = f'[serial]\nport = "{PORT}"'
DICE = ["1", "2"]
ESPRESSIF = 0x303A
OF_THE_CLASS = 0x24
HELD_BYTES = 256
RAKING_S = 3


class UsbBridge(UsbDevice):
    name = "bridge"
    kind = (2, 0, 0)
    maker_and_product = (ESPRESSIF, 0x4001)
    descriptors = (
        interface(0, 1, (2, 2, 0)),
        descriptor(OF_THE_CLASS, "BH", 0, 0x110),  # This is the version of the class.
        descriptor(OF_THE_CLASS, "BB", 2, 2),  # It takes a baud rate and DTR.
        descriptor(OF_THE_CLASS, "3B", 6, 0, 1),  # Interface 0 controls interface 1.
        interrupt_endpoint(0x83),
        interface(1, 2, (10, 0, 0)),
        bulk_endpoint(DATA_IN),
        bulk_endpoint(0x02),
    )

    def __init__(self, guest):
        super().__init__(guest)
        self._lock = threading.Lock()

    def plug_in(self):
        """It takes its power from the cable, so it starts afresh."""
        self._sender = Sender(secrets.token_hex(4))
        self._sender.statuses = [f"{die} linked 90" for die in DICE]
        self._output = BOOT_NOISE
        self._due = []
        super().plug_in()

    def throw(self, faces):
        at = self.guest.clock()
        with self._lock:
            for die, face in zip(DICE, faces, strict=True):
                self._due.append((at, "moving", die, 0))
                self._due.append((at + 1.5, "rest", die, face))
                self._due.append((at + 1.95, "flat", die, face))
            self._due.sort()

    def rake(self):
        self.guest.wait(RAKING_S)

    def control(self, request, value, index, data):
        return b""

    def tick(self, now):
        with self._lock:
            while self._due and self._due[0][0] <= now:
                at, kind, die, face = self._due.pop(0)
                self._sender.report(round(at * 1000), kind, die, face)
        lines = self._sender.poll(round(now * 1000))
        # While nobody reads the port, it keeps its old lines and drops the new ones.
        if len(self._output) < HELD_BYTES:
            self._output += lines

    def from_host(self, data):
        self._sender.receive(data)

    def to_host(self, most):
        data = self._output[:most]
        self._output = self._output[most:]
        return data

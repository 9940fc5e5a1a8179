"""A USB device that lives in the tests, and that the guest's own drivers find on a real bus.

QEMU passes each transfer on by the usbredir protocol, over a socket. To close it is to unplug.
"""

import select
import socket
import struct
import threading
from collections import deque
from contextlib import suppress

# These are the kinds of usbredir packet that are needed.
HELLO = 0
CONNECT = 1
INTERFACES = 4
ENDPOINTS = 5
SET_CONFIGURATION = 6
CONFIGURATION_STATUS = 8
SET_ALTERNATE = 9
ALTERNATE_STATUS = 11
START_INTERRUPTS = 15
INTERRUPTS_STATUS = 17
CANCEL = 21
CONTROL = 100
BULK = 101

SUCCESS = 0
CANCELLED = 1
STALL = 4
HIGH_SPEED = 2
# A USB 3 controller needs device versions, packet sizes, long ids and long transfers.
CAPABILITIES = 0b1110010
HEADER = struct.Struct("<IIQ")
FIRST_HEADER = struct.Struct("<III")
CONTROL_HEADER = struct.Struct("<BBBBHHH")
BULK_HEADER = struct.Struct("<BBHIH")

IN = 0x80
DATA_IN = 0x81
GET_DESCRIPTOR = 6
DEVICE = 1
CONFIGURATION = 2
STRING = 3
INTERFACE = 4
ENDPOINT = 5
BULK_ENDPOINT = 2
INTERRUPT_ENDPOINT = 3
AMERICAN_ENGLISH = 0x0409
TICK_S = 0.02

CONTROLLER = ["-device", "qemu-xhci"]


def descriptor(kind, layout, *fields):
    body = struct.pack(f"<{layout}", *fields)
    return bytes([len(body) + 2, kind]) + body


def interface(number, endpoints, kind):
    """`kind` is its class, subclass and protocol."""
    return descriptor(INTERFACE, "7B", number, 0, endpoints, *kind, 0)


def bulk_endpoint(address):
    return descriptor(ENDPOINT, "BBHB", address, BULK_ENDPOINT, 512, 0)


def interrupt_endpoint(address):
    return descriptor(ENDPOINT, "BBHB", address, INTERRUPT_ENDPOINT, 16, 11)


class UsbDevice:
    """A subclass gives these four, and `control`, `tick`, `to_host` and perhaps `from_host`."""

    name = ""
    kind = (0, 0, 0)
    maker_and_product = (0, 0)
    descriptors = ()

    @classmethod
    def qemu_options(cls):
        """QEMU listens in its working folder, which is where `Guest.connect` looks."""
        chardev = f"socket,id={cls.name},path={cls.name},server=on,wait=off"
        return ["-chardev", chardev, "-device", f"usb-redir,chardev={cls.name}"]

    def __init__(self, guest):
        self.guest = guest
        self._thread = None

    def plug_in(self):
        self._cable = self.guest.connect(self.name)
        self._reads = deque()  # Each is the id and length of a read that the guest has waiting.
        self._thread = threading.Thread(target=self._serve, name=self.name, daemon=True)
        self._thread.start()

    def unplug(self):
        self._cable.shutdown(socket.SHUT_RDWR)
        self._thread.join()

    def _serve(self):
        # It ends when the cable is pulled or the power goes, which may be in mid-packet.
        with suppress(OSError, EOFError, ValueError):
            self._introduce()
            while True:
                while select.select([self._cable], [], [], 0)[0]:
                    kind, length, number = HEADER.unpack(self._receive(HEADER.size))
                    self._answer(kind, number, self._receive(length))
                self.tick(self.guest.clock())
                self._fill_reads()
                select.select([self._cable], [], [], TICK_S)

    def _receive(self, length):
        data = b""
        while len(data) < length:
            more = self._cable.recv(length - len(data))
            if not more:
                raise EOFError
            data += more
        return data

    def _send(self, kind, number, body):
        self._cable.sendall(HEADER.pack(kind, len(body), number) + body)

    def _introduce(self):
        hello = struct.pack("<64sI", b"tablectl's tests", CAPABILITIES)
        self._cable.sendall(FIRST_HEADER.pack(HELLO, len(hello), 0) + hello)
        _, length, _ = FIRST_HEADER.unpack(self._receive(FIRST_HEADER.size))
        self._receive(length)
        self._send(INTERFACES, 0, self._interfaces())
        self._send(ENDPOINTS, 0, self._endpoints())
        identity = struct.pack("<4B3H", HIGH_SPEED, *self.kind, *self.maker_and_product, 0x100)
        self._send(CONNECT, 0, identity)

    def _interfaces(self):
        found = [part for part in self.descriptors if part[1] == INTERFACE]
        # These are where a descriptor has its number, class, subclass and protocol.
        columns = [bytes(part[offset] for part in found) for offset in (2, 5, 6, 7)]
        return struct.pack("<I32s32s32s32s", len(found), *columns)

    def _endpoints(self):
        """There is a slot for each address, with those that lead out first."""
        kinds = bytearray([0, *[255] * 15] * 2)
        intervals = bytearray(32)
        owners = bytearray(32)
        sizes = [64, *[0] * 15] * 2
        for part in self.descriptors:
            if part[1] == INTERFACE:
                owner = part[2]
            elif part[1] == ENDPOINT:
                address, kind, size, interval = struct.unpack("<BBHB", part[2:])
                slot = address % 16 + (16 if address & IN else 0)
                kinds[slot] = kind
                intervals[slot] = interval
                owners[slot] = owner
                sizes[slot] = size
        return kinds + intervals + owners + struct.pack("<32H", *sizes)

    def _answer(self, kind, number, body):
        statuses = {
            SET_CONFIGURATION: CONFIGURATION_STATUS,
            SET_ALTERNATE: ALTERNATE_STATUS,
            START_INTERRUPTS: INTERRUPTS_STATUS,
        }
        if kind in statuses:
            self._send(statuses[kind], number, bytes([SUCCESS]) + body)
        elif kind == CONTROL:
            self._answer_control(number, body)
        elif kind == BULK:
            self._answer_bulk(number, body)
        elif kind == CANCEL and number in dict(self._reads):
            self._reads = deque(read for read in self._reads if read[0] != number)
            self._send(BULK, number, BULK_HEADER.pack(DATA_IN, CANCELLED, 0, 0, 0))

    def _answer_control(self, number, body):
        endpoint, request, kind, _, value, index, length = CONTROL_HEADER.unpack_from(body)
        if (kind, request) == (IN, GET_DESCRIPTOR):
            data = self._descriptor(*divmod(value, 256))
        elif kind & 0x60:  # The request belongs to the device's class.
            data = self.control(request, value, index, body[CONTROL_HEADER.size :])
        else:
            data = bytes(length) if kind & IN else b""
        status = STALL if data is None else SUCCESS
        data = (data or b"")[:length]
        done = len(data) if kind & IN else length
        header = CONTROL_HEADER.pack(endpoint, request, kind, status, value, index, done)
        self._send(CONTROL, number, header + data)

    def _descriptor(self, kind, index):
        if kind == DEVICE:
            identity = (*self.kind, 64, *self.maker_and_product, 0x100)
            return descriptor(DEVICE, "H4B3H4B", 0x200, *identity, 1, 2, 0, 1)
        if kind == CONFIGURATION:
            rest = b"".join(self.descriptors)
            count = sum(part[1] == INTERFACE for part in self.descriptors)
            return descriptor(CONFIGURATION, "H5B", 9 + len(rest), count, 1, 0, 0x80, 50) + rest
        if kind == STRING:
            text = [chr(AMERICAN_ENGLISH), "Test", self.name][index].encode("utf-16-le")
            return descriptor(STRING, f"{len(text)}s", text)
        return None

    def _answer_bulk(self, number, body):
        endpoint, _, low, _, high = BULK_HEADER.unpack_from(body)
        if endpoint & IN:
            self._reads.append((number, high << 16 | low))
        else:
            self.from_host(body[BULK_HEADER.size :])
            self._send(BULK, number, BULK_HEADER.pack(endpoint, SUCCESS, low, 0, high))

    def _fill_reads(self):
        while self._reads and (data := self.to_host(self._reads[0][1])):
            number, _ = self._reads.popleft()
            self._send(BULK, number, BULK_HEADER.pack(DATA_IN, SUCCESS, len(data), 0, 0) + data)

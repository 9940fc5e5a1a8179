"""A whole PC under QEMU, with Debian's own kernel. It has real buses, and is slow."""

import json
import socket
import threading
import time

from tests.support.programs import eventually, free_port, required
from tests.vm.debian import run
from tests.vm.guest import BROKER_PORT, Guest

KERNEL_OPTIONS = [
    *("console=ttyS0", "quiet", "panic=-1", "rw", "net.ifnames=0"),
    # With random addresses, QEMU would translate the C library afresh for every process.
    *("norandmaps", "nokaslr"),
    # The rest only shorten the boot.
    *("mitigations=off", "init_on_alloc=0", "cryptomgr.notests", "no_timer_check", "tsc=reliable"),
    *("audit=0", "lsm=capability", "8250.nr_uarts=1"),
]
# The PC's event timer counts the guest's time at this address, and at this rate.
TIMER = 0xFED000F0
TIMER_HERTZ = 10**8


class Qemu(Guest):
    media_device = "/dev/vdb"

    def __init__(self, folder, image, disk, media, options=()):
        """It keeps its changes to `disk` in `folder`. `options` are further ones for QEMU."""
        super().__init__(folder)
        self._image = image
        self._changes = folder / "changes.qcow2"
        self._media = media
        self._options = options
        self._asking = threading.Lock()
        qemu_img = required("qemu-img", package="qemu-utils")
        run(qemu_img, "create", "-q", "-f", "qcow2", "-F", "raw", "-b", disk, self._changes)

    def _start(self):
        self.broker_port = free_port()
        self._kernel = self._spawn(self._command())
        self._monitor = self._powered.enter_context(self.connect("monitor").makefile("rw"))
        shell = self.connect("shell")
        self.ask_qemu("qmp_capabilities")
        self.ask_qemu("cont")
        return shell

    def _command(self):
        qemu = required("qemu-system-x86_64", package="qemu-system-x86")
        forward = f"tcp:127.0.0.1:{self.broker_port}-:{BROKER_PORT}"
        return [
            *(qemu, "-nodefaults", "-display", "none", "-no-reboot", "-S", "-accel", "tcg"),
            *("-machine", "pc,i8042=off", "-cpu", "Nehalem", "-smp", "1", "-m", "1G"),
            # Each instruction takes a nanosecond of the guest's time, however long it really
            # takes. So a slow or busy machine trips none of the table's timeouts.
            *("-icount", "shift=0", "-rtc", "clock=vm"),
            *("-kernel", self._image / "kernel", "-initrd", self._image / "first-stage"),
            *("-append", " ".join(KERNEL_OPTIONS), "-serial", f"file:{self.console}"),
            # This machine keeps its power, so it need not sync the guest's disk to its own.
            *("-drive", f"file={self._changes},if=virtio,cache.no-flush=on"),
            *("-drive", f"file={self._media},if=virtio,format=raw,readonly=on"),
            *("-netdev", f"user,id=lan,restrict=on,ipv6=off,hostfwd={forward}"),
            *("-device", "virtio-net,netdev=lan,romfile="),
            *("-qmp", "unix:monitor,server=on,wait=off"),
            *("-chardev", "socket,id=shell,path=shell,server=on,wait=off"),
            *("-device", "virtio-serial", "-device", "virtserialport,chardev=shell"),
            *self._options,
        ]

    def connect(self, name):
        """Gives the far end of one of QEMU's sockets."""
        end = self._powered.enter_context(socket.socket(socket.AF_UNIX))

        def connected():
            assert self._kernel.poll() is None, "QEMU has ended"
            return end.connect_ex(str(self._sockets / name)) == 0

        eventually(connected)
        return end

    def ask_qemu(self, command, **arguments):
        with self._asking:
            self._monitor.write(json.dumps({"execute": command, "arguments": arguments}) + "\n")
            self._monitor.flush()
            while True:
                answer = json.loads(self._monitor.readline())
                assert "error" not in answer, answer
                if "return" in answer:
                    return answer["return"]

    def clock(self):
        """The guest's time in seconds, which falls behind ours whenever it has work to do."""
        dump = self.ask_qemu("human-monitor-command", **{"command-line": f"xp /2wx {TIMER}"})
        _, low, high = dump.split()
        return (int(high, 16) << 32 | int(low, 16)) / TIMER_HERTZ

    def wait(self, seconds):
        until = self.clock() + seconds
        while self.clock() < until:
            time.sleep(0.05)

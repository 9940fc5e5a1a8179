"""User-mode Linux, which is a real kernel that runs as a program. It has no buses, and is quick."""

import json
import os
import socket
import subprocess

from tests.support.programs import eventually, free_port, required
from tests.vm.guest import BROKER_PORT, Guest

# With no devices and no modules, these would only lengthen each boot.
NEEDLESS_UNITS = [
    *(f"modprobe@{module}.service" for module in ("cdc_acm", "usbserial", "uvcvideo", "spidev")),
    *(f"systemd-{name}.service" for name in ("udevd", "udev-trigger", "modules-load", "sysctl")),
    *(f"systemd-{name}.service" for name in ("tmpfiles-setup", "tmpfiles-setup-dev", "sysusers")),
    *("systemd-udevd-control.socket", "systemd-udevd-kernel.socket", "dbus.socket", "dbus.service"),
    *("systemd-journal-flush.service", "kmod-static-nodes.service", "sys-kernel-debug.mount"),
    "systemd-remount-fs.service",
]


class UserMode(Guest):
    media_device = "/dev/ubdb"

    def __init__(self, folder, disk, media, in_place=False):
        """It keeps its changes to `disk` in `folder`, unless they are to be made `in_place`."""
        super().__init__(folder)
        self._disk = disk if in_place else f"{folder}/changes.cow,{disk}"
        self._media = media

    def power_on(self):
        super().power_on()
        # The router takes no request until the guest has brought its network up.
        self._forward_the_broker()

    def _start(self):
        self._start_network()
        shell, far_end = socket.socketpair()
        self._powered.enter_context(shell)
        # The kernel and its programs take turns, which is far quicker on one core than on two.
        core = max(os.sched_getaffinity(0))
        command = [
            *("taskset", "--cpu-list", core),
            *(required("linux.uml", package="user-mode-linux"), "mem=512M", "uml_dir=.", "quiet"),
            *(f"ubd0={self._disk}", f"ubd1r={self._media}", "root=/dev/ubda", "rw"),
            *("con=null", "ssl=null", "con0=null,fd:1", f"con1=fd:{far_end.fileno()}"),
            "vec0:transport=bess,dst=cable",
            *(f"systemd.mask={unit}" for unit in NEEDLESS_UNITS),
        ]
        with far_end, self.console.open("w") as console:
            self._kernel = self._spawn(
                command, pass_fds=[far_end.fileno()], stdout=console, stderr=console
            )
        return shell

    def _start_network(self):
        command = [
            *(required("slirp4netns", package="slirp4netns"), "--target-type=bess"),
            # With these three, the guest can reach nothing.
            *("--disable-host-loopback", "--disable-dns", "--outbound-addr=127.0.0.1"),
            *("--api-socket=router", "cable"),
        ]
        self._spawn(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        eventually((self._sockets / "cable").exists)

    def _forward_the_broker(self):
        self.broker_port = free_port()
        forward = {"proto": "tcp", "host_addr": "127.0.0.1", "host_port": self.broker_port}
        forward |= {"guest_addr": "10.0.2.15", "guest_port": BROKER_PORT}
        with socket.socket(socket.AF_UNIX) as router:
            eventually(lambda: router.connect_ex(str(self._sockets / "router")) == 0)
            router.sendall(json.dumps({"execute": "add_hostfwd", "arguments": forward}).encode())
            router.shutdown(socket.SHUT_WR)
            answer = json.loads(router.recv(4096))
        assert "return" in answer, answer

"""Tells systemd that a service is ready, and still alive."""

import os
import socket
from contextlib import suppress


def alive() -> None:
    """Does nothing outside a unit. Call it only from the loop whose life it vouches for."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as out:
            where = f"\0{address[1:]}" if address[0] == "@" else address
            out.sendto(b"READY=1\nWATCHDOG=1", socket.MSG_DONTWAIT, where)

"""How a phone reaches a station: this machine's addresses, and one of them as a QR code."""

import ipaddress
import socket
from urllib.parse import urlsplit

import cv2
import numpy as np
import psutil

from tablectl.mqtt.link import LOOPBACK

# Each way to listen on every address, and the loopback address that it includes.
EVERY_ADDRESS = {"0.0.0.0": LOOPBACK, "::": "[::1]"}
# Each character is two squares of the code, one above the other. The blocks are the light ones.
BLOCKS = {(True, True): "█", (True, False): "▀", (False, True): "▄", (False, False): " "}
MARGIN = 2  # OpenCV leaves two of the four light squares that a reader wants on each side.


def reachable_at(address: str) -> list[str]:
    """A station that listens on every address is at each of this machine's, the likeliest first."""
    parts = urlsplit(address)
    if parts.hostname not in EVERY_ADDRESS:
        return [address]
    hosts = own_addresses() or [LOOPBACK]
    return [f"{parts.scheme}://{host}:{parts.port}/" for host in hosts]


def on_loopback(address: str) -> str | None:
    """Where this machine's own browser finds a station that listens on every address."""
    parts = urlsplit(address)
    host = EVERY_ADDRESS.get(parts.hostname or "")
    return f"http://{host}:{parts.port}/" if host else None


def own_addresses() -> list[str]:
    """A home's or a club's network is usually 192.168.x.x, and a container's or a VPN's is not."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ipaddress.ip_address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up and address.family == socket.AF_INET
    ]
    usable = [str(one) for one in found if not (one.is_loopback or one.is_link_local)]
    return sorted(usable, key=lambda host: not host.startswith("192.168."))


def qr_code(text: str) -> list[str]:
    """Its lines, for a terminal that writes light on dark."""
    light = np.pad(cv2.QRCodeEncoder.create().encode(text) > 0, MARGIN, constant_values=True)
    # A code has an odd number of rows, so the last line gets one more of margin.
    rows = [*light.tolist(), [True] * len(light)]
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(BLOCKS[squares] for squares in zip(*pair, strict=True)) for pair in pairs]

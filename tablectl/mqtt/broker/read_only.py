"""Lets through only those of a client's MQTT 3.1.1 packets that it needs in order to listen.

Any page that a browser opens can reach a WebSocket on loopback. So such a client may not publish,
and its CONNECT is replaced by ours: a will would publish for it, and a client id of its own
choosing could displace the controller.
"""

from collections.abc import Iterator

from tablectl.mqtt.topics import PAGES_ACCOUNT

CONNECT = 1
SUBSCRIBE = 8
UNSUBSCRIBE = 10
PING = 12
DISCONNECT = 14
# The first byte gives the kind. The second is the length, or its low bits if a third follows.
MORE_LENGTH = 0x80
LONGEST_PACKET = 2000
MOST_SUBSCRIBED = 4000  # This is the bytes of all of one client's SUBSCRIBE packets.
VERSION_3_1_1 = b"\x00\x04MQTT\x04"
CLEAN_WITH_USERNAME = b"\x82"
NO_CLIENT_ID = b"\x00\x00"


class NotAllowedError(Exception):
    """The client is to be disconnected, and told this."""


class ReadOnlyClient:
    def __init__(self) -> None:
        self._unread = b""
        self._connected = False
        self._subscribed = 0

    def packets_in(self, data: bytes) -> Iterator[bytes]:
        """Gives what the broker may be sent. A packet can span messages, or share one."""
        self._unread += data
        while sizes := _sizes(self._unread):
            head, whole = sizes
            if len(self._unread) < whole:
                return
            packet = self._unread[:whole]
            self._unread = self._unread[whole:]
            yield self._allowed(packet, body=packet[head:])

    def _allowed(self, packet: bytes, body: bytes) -> bytes:
        kind = packet[0] >> 4
        if not self._connected:
            if kind != CONNECT or not body.startswith(VERSION_3_1_1) or len(body) < 10:
                raise NotAllowedError("connect by MQTT 3.1.1")
            self._connected = True
            return _our_connect(keep_alive=body[8:10])
        if kind not in (SUBSCRIBE, UNSUBSCRIBE, PING, DISCONNECT):
            raise NotAllowedError("this listener is read-only")
        if kind == SUBSCRIBE:
            self._subscribed += len(packet)
        if self._subscribed > MOST_SUBSCRIBED:
            raise NotAllowedError(f"the limit on subscriptions is {MOST_SUBSCRIBED} bytes")
        if kind in (PING, DISCONNECT) and body:
            # The broker would not read this body, and might take it for the next packet.
            raise NotAllowedError("this packet can have no body")
        return packet


def _sizes(data: bytes) -> tuple[int, int] | None:
    """The bytes in the first packet's head, and in all of it, once enough has come to tell."""
    if len(data) >= 2 and data[1] < MORE_LENGTH:
        return 2, 2 + data[1]
    if len(data) < 3:
        return None
    length = data[1] - MORE_LENGTH + data[2] * MORE_LENGTH
    if length > LONGEST_PACKET:
        raise NotAllowedError(f"the limit on a packet is {LONGEST_PACKET} bytes")
    return 3, 3 + length


def _our_connect(keep_alive: bytes) -> bytes:
    username = len(PAGES_ACCOUNT).to_bytes(2) + PAGES_ACCOUNT.encode()
    body = VERSION_3_1_1 + CLEAN_WITH_USERNAME + keep_alive + NO_CLIENT_ID + username
    return bytes([CONNECT << 4, len(body)]) + body

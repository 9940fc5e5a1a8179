"""Takes both HTTPS and plain HTTP on one port.

Someone who types a bare address, or has an old bookmark, can then be sent on to HTTPS. A browser
on the table's own machine needs no certificate at all.
"""

import asyncio
import socket
import ssl
from collections.abc import Callable
from typing import NoReturn

TLS_HANDSHAKE = b"\x16"
# A browser may open a connection well before it has anything to ask.
FIRST_BYTE_S = 30
RETRY_S = 0.1


async def accept_for_ever(
    listener: socket.socket, server: Callable[[], asyncio.Protocol], tls: ssl.SSLContext | None
) -> NoReturn:
    """It needs a selector event loop."""
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    greetings = set[asyncio.Task[None]]()
    while True:
        try:
            connection, _ = await loop.sock_accept(listener)
        except OSError:
            # The caller has hung up already, or too many files are open for the moment.
            await asyncio.sleep(RETRY_S)
            continue
        greeting = asyncio.create_task(_hand_over(connection, server, tls))
        greetings.add(greeting)
        greeting.add_done_callback(greetings.discard)


async def _hand_over(
    connection: socket.socket, server: Callable[[], asyncio.Protocol], tls: ssl.SSLContext | None
) -> None:
    loop = asyncio.get_running_loop()
    try:
        wants_tls = tls and await _peek(connection) == TLS_HANDSHAKE
        await loop.connect_accepted_socket(server, connection, ssl=tls if wants_tls else None)
    except OSError:
        # A browser breaks off its first handshake, to ask whether to trust the certificate.
        connection.close()


async def _peek(connection: socket.socket) -> bytes:
    """The first byte, which is left for the server to read."""
    loop = asyncio.get_running_loop()
    readable = asyncio.Event()
    loop.add_reader(connection, readable.set)
    try:
        await asyncio.wait_for(readable.wait(), FIRST_BYTE_S)
    finally:
        loop.remove_reader(connection)
    return connection.recv(1, socket.MSG_PEEK)

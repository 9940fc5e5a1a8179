"""MQTT over WebSockets for the embedded broker, on loopback only, and only to listen."""

import asyncio
import socket
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from aiohttp import WSCloseCode, WSMsgType, web

from tablectl.mqtt.broker.event_loop import event_loop
from tablectl.mqtt.broker.read_only import MOST_SUBSCRIBED, NotAllowedError, allowed_packets
from tablectl.mqtt.link import LOOPBACK, Broker
from tablectl.mqtt.rate import RateLimit

MOST_CLIENTS = 50
CONNECTIONS_A_SECOND = 25
PACKETS_A_SECOND = 25
LONGEST_READ = 65_536
PING_EVERY_S = 20


class _Relay:
    """Joins each WebSocket to a connection of its own to the broker."""

    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._clients = 0
        self._arrivals = RateLimit(CONNECTIONS_A_SECOND)

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        if self._clients >= MOST_CLIENTS or not self._arrivals.allows("all", time.monotonic()):
            raise web.HTTPServiceUnavailable(text="There are too many clients.")
        page = web.WebSocketResponse(
            protocols=["mqtt"], max_msg_size=MOST_SUBSCRIBED, heartbeat=PING_EVERY_S, compress=False
        )
        self._clients += 1
        try:
            await page.prepare(request)
            with suppress(OSError):
                await self._relay(page)
        except NotAllowedError as error:
            await page.close(code=WSCloseCode.POLICY_VIOLATION, message=str(error).encode())
        finally:
            self._clients -= 1
        return page

    async def _relay(self, page: web.WebSocketResponse) -> None:
        reader, writer = await asyncio.open_connection(self._broker.host, self._broker.port)
        to_page = asyncio.create_task(_copy(reader, page))
        try:
            with closing(writer):
                await _copy_allowed(page, writer)
        finally:
            to_page.cancel()


async def _copy(reader: asyncio.StreamReader, page: web.WebSocketResponse) -> None:
    """While a page does not read, neither does this, so the broker's own limit cuts it off."""
    with suppress(OSError):
        while data := await reader.read(LONGEST_READ):
            await page.send_bytes(data)
    await page.close()


async def _copy_allowed(page: web.WebSocketResponse, writer: asyncio.StreamWriter) -> None:
    rate = RateLimit(PACKETS_A_SECOND)
    async for packet in allowed_packets(_PageReader(page)):
        if not rate.allows("page", time.monotonic()):
            raise NotAllowedError(f"the limit is {PACKETS_A_SECOND} packets a second")
        writer.write(packet)


class _PageReader:
    """A page's messages as one stream, since a packet can span several of them, or share one."""

    def __init__(self, page: web.WebSocketResponse) -> None:
        self._page = page
        self._unread = b""

    async def read(self, count: int) -> bytes:
        """Gives fewer bytes only once the page has gone."""
        while len(self._unread) < count and (message := await anext(self._page, None)):
            if message.type is not WSMsgType.BINARY:
                raise NotAllowedError(f"send binary messages of under {MOST_SUBSCRIBED} bytes")
            self._unread += message.data
        data = self._unread[:count]
        self._unread = self._unread[count:]
        return data


@contextmanager
def websocket_listener(broker: Broker, port: int) -> Iterator[int]:
    """Gives the port, which is any free one for 0. Raises OSError if it is taken.

    The broker must be the embedded one, which knows what a page may read.
    """

    async def start(listening: socket.socket) -> asyncio.Server:
        server = web.Server(_Relay(broker).serve, access_log=None)
        return await asyncio.get_running_loop().create_server(server, sock=listening)

    with socket.create_server((LOOPBACK, port)) as listening, event_loop("websockets") as loop:
        server = asyncio.run_coroutine_threadsafe(start(listening), loop).result()
        try:
            yield listening.getsockname()[1]
        finally:
            loop.call_soon_threadsafe(server.close)

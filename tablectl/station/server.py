"""Serves the page on loopback, and relays between its WebSocket and the broker."""

import asyncio
import json
import socket
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from tablectl.mqtt.link import LOOPBACK, Broker, Link, Message
from tablectl.mqtt.topics import Topics
from tablectl.rules.codec import Json
from tablectl.rules.refusal import Refusal
from tablectl.table.commands import MOST_BYTES, read_message

OWN_NAMES = (LOOPBACK, "localhost")
PAGE = Path(__file__).with_name("page")
SHOWN = ("state", "status", "lamps", "camera", "picture")
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
}


class _Viewer:
    """One open page. It is sent only the latest of each thing, however slowly it reads."""

    def __init__(self, known: Json) -> None:
        self._unsent, self._wake = dict(known), asyncio.Event()

    def offer(self, key: str, value: object) -> None:
        self._unsent[key] = value
        self._wake.set()

    async def feed(self, page: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while True:
                news, self._unsent = self._unsent, {}
                self._wake.clear()
                await page.send_json(news)
                await self._wake.wait()


class Station:
    def __init__(self, broker: Broker, topics: Topics, name: str) -> None:
        self._topics, self._name = topics, name
        self._known: Json = {"station": {"table": topics.table, "name": name}}
        self._viewers: dict[web.WebSocketResponse, _Viewer] = {}
        self._loop = asyncio.get_running_loop()
        self.link = Link(
            broker,
            [*map(topics, SHOWN), topics("reply", name)],
            lambda message: self._loop.call_soon_threadsafe(self._heard, message),
            lambda: self._loop.call_soon_threadsafe(self._link_changed),
        )

    def app(self) -> web.Application:
        app = web.Application(middlewares=[_own_pages_only])
        app.add_routes([web.get("/", _index), web.get("/ws", self._socket), web.static("/", PAGE)])
        app.on_shutdown.append(self._close_pages)
        return app

    def _heard(self, message: Message) -> None:
        key = message.topic.removeprefix(self._topics("")).partition("/")[0]
        try:
            value = json.loads(message.payload)
        except ValueError:
            return  # a cleared retained message, or not ours
        if key in SHOWN:
            self._known[key] = value
        self._tell(key, value)
        if key == "status" and not message.retained:  # a retained one may be hours old
            self._tell("beat", True)

    def _link_changed(self) -> None:
        self._known["trouble"] = None if self.link.connection else self.link.trouble
        self._tell("trouble", self._known["trouble"])

    def _tell(self, key: str, value: object) -> None:
        for viewer in self._viewers.values():
            viewer.offer(key, value)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(max_msg_size=MOST_BYTES, heartbeat=10, compress=False)
        await page.prepare(request)
        viewer = self._viewers[page] = _Viewer(self._known)
        feeding = asyncio.create_task(viewer.feed(page))
        try:
            async for message in page:
                if message.type is WSMsgType.TEXT and (connection := self.link.connection):
                    with suppress(Refusal):  # our page sends only JSON
                        command = read_message(message.data.encode())
                        connection.publish(self._topics("command", self._name), command)
        finally:
            del self._viewers[page]
            feeding.cancel()
        return page

    async def _close_pages(self, _app: web.Application) -> None:
        for page in list(self._viewers):
            await page.close()


async def _index(_request: web.Request) -> web.FileResponse:
    return web.FileResponse(PAGE / "index.html", headers=HEADERS)


@web.middleware
async def _own_pages_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site open in the dealer's browser can reach loopback, by address or by its own name."""
    own_origin = f"http://{request.host}"
    if request.url.host not in OWN_NAMES or request.headers.get("Origin", own_origin) != own_origin:
        raise web.HTTPForbidden(text=f"Open the station at http://{LOOPBACK}, on this machine.")
    return await handler(request)


@contextmanager
def serving(broker: Broker, topics: Topics, name: str, port: int) -> Iterator[str]:
    """Runs a station on a thread and gives its address. Raises OSError if the port is taken."""
    started = Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]]()

    async def serve(listener: socket.socket) -> None:
        station, stop = Station(broker, topics, name), asyncio.Event()
        runner = web.AppRunner(station.app(), access_log=None, shutdown_timeout=1)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        station.link.start()
        started.set_result((asyncio.get_running_loop(), stop))
        await stop.wait()
        await asyncio.to_thread(station.link.stop)
        await runner.cleanup()

    with socket.create_server((LOOPBACK, port)) as listener:
        thread = Thread(target=asyncio.run, args=(serve(listener),), name="station", daemon=True)
        thread.start()
        loop, stop = started.result(30)
        try:
            yield f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        finally:
            loop.call_soon_threadsafe(stop.set)
            thread.join(5)

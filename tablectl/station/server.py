"""Serves a feed's pages and their WebSocket, to those who may have them."""

import asyncio
import socket
import ssl
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Thread

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from tablectl.mqtt.link import LOOPBACK, is_loopback
from tablectl.station.feed import Feed, Viewer
from tablectl.station.sign_in import PASS_S, SignIn
from tablectl.table.parsing import MOST_BYTES

PAGE = Path(__file__).with_name("page")
OPEN_TO_ALL = ("/sign-in", "/sign-in.html", "/styles/theme.css")
MOST_PAGES = 64
TICK_S = 0.25
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Site:
    port: int
    listen: str = LOOPBACK
    password: str | None = field(default=None, repr=False)
    tls: ssl.SSLContext | None = None


class _Server:
    def __init__(self, feed: Feed, site: Site, port: int) -> None:
        self._feed, self._pages = feed, set[web.WebSocketResponse]()
        self._sign_in = SignIn(site.password) if site.password else None
        self._cookie = f"tablectl-{port}"  # a host's ports share their cookies
        self.app = web.Application(middlewares=[self._guard], client_max_size=4096)
        self.app.add_routes(web.get(path, self._home) for path in feed.paths)
        self.app.add_routes(
            [web.get("/ws", self._socket), web.post("/sign-in", self._admit), web.static("/", PAGE)]
        )
        self.app.on_response_prepare.append(_add_headers)
        self.app.on_shutdown.append(self._close_pages)

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Any site open in the dealer's browser can reach us, by our address or by its own name."""
        own = f"{request.scheme}://{request.host}"
        if request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden(text="Only the station's own pages may use it.")
        if not self._sign_in:
            if not is_loopback(request.url.host or ""):
                raise web.HTTPForbidden(text=f"Open the station at {LOOPBACK}, on this machine.")
        elif request.path not in OPEN_TO_ALL and not self._sign_in.admits(
            request.cookies.get(self._cookie, "")
        ):
            if request.path in self._feed.paths:
                return web.FileResponse(PAGE / "sign-in.html", status=401)
            raise web.HTTPUnauthorized(text="Sign in first.")
        return await handler(request)

    async def _admit(self, request: web.Request) -> web.Response:
        if not self._sign_in:
            raise web.HTTPSeeOther("/")
        password, address = str((await request.post()).get("password", "")), request.remote or ""
        if self._sign_in.locked(address):
            raise web.HTTPSeeOther("/sign-in.html#locked")
        if not (held := self._sign_in.pass_for(password, address)):
            raise web.HTTPSeeOther("/sign-in.html#wrong")
        asked_for = "/" + request.headers.get("Referer", "").rpartition("/")[2]
        response = web.HTTPSeeOther(asked_for if asked_for in self._feed.paths else "/")
        response.set_cookie(
            self._cookie,
            held,
            max_age=PASS_S,
            httponly=True,
            samesite="Strict",
            secure=request.secure,
        )
        raise response

    async def _home(self, _request: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGE / self._feed.home)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._pages) >= MOST_PAGES:
            raise web.HTTPServiceUnavailable(text=f"A station serves at most {MOST_PAGES} pages.")
        page = web.WebSocketResponse(max_msg_size=MOST_BYTES, heartbeat=10, compress=False)
        await page.prepare(request)
        viewer = Viewer(self._feed.known)
        self._pages.add(page)
        self._feed.viewers.add(viewer)
        feeding = asyncio.create_task(_feed_page(viewer, page))
        try:
            async for message in page:
                if message.type is WSMsgType.TEXT:
                    self._feed.told(viewer, message.data)
        finally:
            self._pages.discard(page)
            self._feed.viewers.discard(viewer)
            feeding.cancel()
        return page

    async def _close_pages(self, _app: web.Application) -> None:
        for page in list(self._pages):
            await page.close()


async def _feed_page(viewer: Viewer, page: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        while True:
            await page.send_json(await viewer.news())


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


@contextmanager
def serving(
    make_feed: Callable[[], Feed], site: Site, alive: Callable[[], object] = lambda: None
) -> Iterator[str]:
    """Serves on a thread, and gives the address. Raises OSError if it cannot listen there."""
    if not (site.password or is_loopback(site.listen)):
        raise ValueError("a station beyond loopback needs a password")
    started = Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]]()

    async def serve(listener: socket.socket, port: int) -> None:
        feed, stop = make_feed(), asyncio.Event()
        runner = web.AppRunner(_Server(feed, site, port).app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        await web.SockSite(runner, listener, ssl_context=site.tls).start()
        feed.link.start()
        started.set_result((asyncio.get_running_loop(), stop))
        while not stop.is_set():
            feed.tick()
            alive()
            await asyncio.sleep(TICK_S)
        await asyncio.to_thread(feed.link.stop)
        await runner.cleanup()

    family, host = (
        (socket.AF_INET6, f"[{site.listen}]")
        if ":" in site.listen
        else (socket.AF_INET, site.listen)
    )
    with socket.create_server((site.listen, site.port), family=family) as listener:
        port = listener.getsockname()[1]
        thread = Thread(
            target=asyncio.run, args=(serve(listener, port),), name="station", daemon=True
        )
        thread.start()
        loop, stop = started.result(30)
        try:
            yield f"{'https' if site.tls else 'http'}://{host}:{port}/"
        finally:
            loop.call_soon_threadsafe(stop.set)
            thread.join(5)

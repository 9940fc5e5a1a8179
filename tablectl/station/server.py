"""Serves a feed's pages and their WebSocket, to those who may have them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from pathlib import Path

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from tablectl.language.catalogue import languages, whole_catalogue
from tablectl.mqtt.link import LOOPBACK, is_loopback
from tablectl.station import scraping
from tablectl.station.feed import Feed, OpenPage
from tablectl.station.hosting import Hosted, Site, hosting, on_to_https
from tablectl.station.sign_in import SHORTEST_PASSWORD, TOKEN_LIFE_S, SignIns
from tablectl.wire.messages import MOST_BYTES

PAGE_FOLDER = Path(__file__).with_name("page")
# These are all that the sign-in page needs, with its language and its on-screen keys.
OPEN_TO_ALL = (
    "/sign-in",
    "/sign-in.html",
    "/sign_in.js",
    "/link/preferences.js",
    "/logic/deadlines.js",
    "/logic/double_tap.js",
    "/logic/language.js",
    "/parts/controls.js",
    "/parts/html.js",
    "/parts/letter_keys.js",
    "/parts/taps.js",
    "/styles/letter_keys.css",
    "/styles/theme.css",
    "/vendor/arimo/arimo-latin-400-normal.woff2",
    "/vendor/arimo/arimo-latin-700-normal.woff2",
    "/vendor/htm/htm.module.js",
    "/vendor/preact/preact.module.js",
    "/languages.json",
    *(f"/language/{language}.json" for language in languages()),
)
MOST_PAGES = 64
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class _Server:
    def __init__(self, feed: Feed, site: Site, port: int) -> None:
        self._feed = feed
        self._site = site
        # Each socket is kept with the token that opened it.
        self._sockets: dict[web.WebSocketResponse, str] = {}
        self._closing = set[asyncio.Task[bool]]()
        # A browser shares cookies between a host's ports, so each station names its own.
        self._cookie = f"tablectl-{port}"
        list_file = site.folder / f"sign-ins-{port}.json" if site.folder else None
        self._sign_in = SignIns(site.password, list_file) if site.password else None
        middlewares = [on_to_https(site), self._check_access]
        self.app = web.Application(middlewares=middlewares, client_max_size=4096)
        self.app.add_routes(web.get(path, self._serve_html) for path in feed.paths)
        self.app.router.add_get(scraping.PATH, self._serve_metrics)
        self.app.router.add_get("/ws", self._serve_socket)
        self.app.router.add_get("/languages.json", _serve_languages)
        self.app.router.add_get("/language/{language}.json", _serve_catalogue)
        self.app.add_routes(web.post(path, self._take_password) for path in feed.paths)
        self.app.router.add_post("/sign-in", self._take_password)
        self.app.router.add_post("/sign-out", self._sign_out)
        self.app.router.add_static("/", PAGE_FOLDER)
        self.app.on_response_prepare.append(_add_headers)
        self.app.on_shutdown.append(self._close_sockets)
        feed.retain("signed_in", self._sign_in is not None)
        feed.retain("password_ignored", None)
        self.follow_password()

    def follow_password(self) -> None:
        """Takes up a new password, and cuts off each open page whose sign-in has ended."""
        if not self._sign_in:
            return
        self._sign_in.forget_expired()
        if self._site.latest_password:
            latest = self._site.latest_password()
            if latest:
                self._sign_in.follow(latest)
            ignored = None if latest else {"shortest": SHORTEST_PASSWORD}
            if ignored != self._feed.retained["password_ignored"]:
                self._feed.retain("password_ignored", ignored)
        for websocket, token in self._sockets.items():
            if not (websocket.closed or self._sign_in.accepts(token)):
                # A page that has gone quiet is slow to close, and must not hold up the others.
                closing = asyncio.create_task(websocket.close())
                self._closing.add(closing)
                closing.add_done_callback(self._closing.discard)

    @web.middleware
    async def _check_access(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Any site open in the dealer's browser can reach us, by our address or by its own name."""
        own_origin = f"{request.scheme}://{request.host}"
        if request.headers.get("Origin", own_origin) != own_origin:
            raise web.HTTPForbidden(text="Only the station's own pages may use it.")
        if not self._sign_in:
            if not is_loopback(request.url.host or ""):
                raise web.HTTPForbidden(text=f"Open the station at {LOOPBACK}, on this machine.")
            return await handler(request)
        token = request.cookies.get(self._cookie, "")
        gives_password = request.method == "POST" and request.path in self._feed.paths
        if gives_password or request.path in OPEN_TO_ALL or self._sign_in.accepts(token):
            return await handler(request)
        if request.path == scraping.PATH and scraping.has_token(request, self._site):
            return await handler(request)
        if request.path in self._feed.paths:
            return web.FileResponse(PAGE_FOLDER / "sign-in.html", status=401)
        raise web.HTTPUnauthorized(text="Sign in first.")

    async def _take_password(self, request: web.Request) -> web.Response:
        """The form is posted to the view that was asked for, so every outcome leads back there."""
        asked_for = request.path_qs if request.path in self._feed.paths else "/"
        if not self._sign_in:
            raise web.HTTPSeeOther(asked_for)
        form = await request.post()
        address = request.remote or ""
        if self._sign_in.is_locked(address):
            raise web.HTTPSeeOther(f"{asked_for}#locked")
        token = self._sign_in.token_for(str(form.get("password", "")), address)
        if token is None:
            raise web.HTTPSeeOther(f"{asked_for}#wrong")
        response = web.HTTPSeeOther(asked_for)
        response.set_cookie(
            self._cookie,
            token,
            max_age=TOKEN_LIFE_S,
            httponly=True,
            samesite="Strict",
            secure=request.secure,
        )
        raise response

    async def _sign_out(self, request: web.Request) -> web.Response:
        if self._sign_in:
            self._sign_in.sign_out(request.cookies[self._cookie])
            self.follow_password()
        response = web.Response(status=204)
        response.del_cookie(self._cookie)
        return response

    async def _serve_html(self, _request: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGE_FOLDER / self._feed.html_file)

    async def _serve_metrics(self, _request: web.Request) -> web.Response:
        return scraping.metrics_response(self._feed.metrics)

    async def _serve_socket(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._sockets) >= MOST_PAGES:
            raise web.HTTPServiceUnavailable(text=f"A station serves at most {MOST_PAGES} pages.")
        websocket = web.WebSocketResponse(max_msg_size=MOST_BYTES, heartbeat=10, compress=False)
        await websocket.prepare(request)
        page = OpenPage(self._feed.retained)
        self._sockets[websocket] = request.cookies.get(self._cookie, "")
        self._feed.pages.add(page)
        sending = asyncio.create_task(_send_news(page, websocket))
        try:
            async for message in websocket:
                if message.type is WSMsgType.TEXT:
                    self._feed.on_page_message(page, message.data)
        finally:
            del self._sockets[websocket]
            self._feed.pages.discard(page)
            sending.cancel()
        return websocket

    async def _close_sockets(self, _app: web.Application) -> None:
        for websocket in list(self._sockets):
            await websocket.close()


async def _serve_languages(_request: web.Request) -> web.Response:
    return web.json_response(languages())


async def _serve_catalogue(request: web.Request) -> web.Response:
    language = request.match_info["language"]
    if language not in languages():
        raise web.HTTPNotFound(text="There is no such language.")
    return web.json_response(whole_catalogue(language))


async def _send_news(page: OpenPage, websocket: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        while True:
            await websocket.send_json(await page.next_news())


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


def serving(
    make_feed: Callable[[], Feed], site: Site, alive: Callable[[], object] = lambda: None
) -> AbstractContextManager[str]:
    """Serves on a thread, and gives the address. Raises OSError if it cannot listen there."""
    if not (site.password or is_loopback(site.listen)):
        raise ValueError("a station beyond loopback needs a password")

    @asynccontextmanager
    async def hosted(port: int) -> AsyncIterator[Hosted]:
        feed = make_feed()
        server = _Server(feed, site, port)

        def tick() -> None:
            feed.tick()
            server.follow_password()
            alive()

        feed.link.start()
        yield Hosted(server.app, tick)
        await asyncio.to_thread(feed.link.stop)

    return hosting(hosted, site)

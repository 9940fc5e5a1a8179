"""Runs a web application on a thread of its own, with HTTPS and HTTP on one port."""

import asyncio
import socket
import ssl
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from tablectl.mqtt.link import LOOPBACK, is_loopback
from tablectl.station.listener import accept_for_ever

TICK_S = 0.25


@dataclass(frozen=True)
class Site:
    port: int
    listen: str = LOOPBACK
    password: str | None = field(default=None, repr=False)
    tls: ssl.SSLContext | None = None
    # It gives the password as it is now, or None while its file holds none that will do.
    latest_password: Callable[[], str | None] | None = None
    # Sign-ins are kept here. Without it, they end when the station stops.
    folder: Path | None = None
    # This is of the station's own certificate, for people to compare with what a browser shows.
    fingerprint: str | None = None
    # This opens `/metrics`, and nothing else.
    metrics_token: str | None = field(default=None, repr=False)


class Hosted(NamedTuple):
    app: web.Application
    # This is called a few times a second.
    tick: Callable[[], object] = lambda: None


def on_to_https(site: Site) -> Middleware:
    """Where there is a certificate, only this machine's own browser may do without it."""

    @web.middleware
    async def send_on(request: web.Request, handler: Handler) -> web.StreamResponse:
        is_local = is_loopback(request.remote or "") and is_loopback(request.url.host or "")
        if site.tls and not (request.secure or is_local):
            raise web.HTTPSeeOther(request.url.with_scheme("https"))
        return await handler(request)

    return send_on


@contextmanager
def hosting(
    make: Callable[[int], AbstractAsyncContextManager[Hosted]], site: Site
) -> Iterator[str]:
    """`make` is given the port. This gives the address, or raises OSError if it cannot listen."""
    started = Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]]()

    async def serve(listener: socket.socket, port: int) -> None:
        stop = asyncio.Event()
        async with make(port) as (app, tick):
            runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
            await runner.setup()
            assert runner.server
            accepting = asyncio.create_task(accept_for_ever(listener, runner.server, site.tls))
            started.set_result((asyncio.get_running_loop(), stop))
            while not stop.is_set():
                tick()
                await asyncio.sleep(TICK_S)
            accepting.cancel()
            await runner.cleanup()

    def run(listener: socket.socket, port: int) -> None:
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(serve(listener, port))

    is_ipv6 = ":" in site.listen
    family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
    host = f"[{site.listen}]" if is_ipv6 else site.listen
    scheme = "https" if site.tls else "http"
    with socket.create_server((site.listen, site.port), family=family) as listener:
        port = listener.getsockname()[1]
        thread = Thread(target=run, args=(listener, port), name="station", daemon=True)
        thread.start()
        loop, stop = started.result(30)
        try:
            yield f"{scheme}://{host}:{port}/"
        finally:
            loop.call_soon_threadsafe(stop.set)
            thread.join(5)

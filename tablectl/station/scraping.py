"""Serves `/metrics`: beside a station's pages, or by itself for an archive."""

import hmac
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AbstractContextManager, asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector

from tablectl.mqtt.link import is_loopback
from tablectl.station.hosting import Hosted, Site, hosting, on_to_https

PATH = "/metrics"

Collect = Callable[[], Iterable[Metric]]


class _Collected(Collector):
    def __init__(self, collect: Collect) -> None:
        self._collect = collect

    def collect(self) -> Iterable[Metric]:
        return self._collect()


def metrics_response(collect: Collect) -> web.Response:
    body = generate_latest(_Collected(collect))
    return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})


def has_token(request: web.Request, site: Site) -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if not site.metrics_token or scheme.lower() != "bearer":
        return False
    return hmac.compare_digest(given.encode(errors="replace"), site.metrics_token.encode())


def serving_metrics(collect: Collect, site: Site) -> AbstractContextManager[str]:
    if not (site.metrics_token or is_loopback(site.listen)):
        raise ValueError("metrics beyond loopback need a token")

    async def serve(request: web.Request) -> web.Response:
        # A web page could reach a loopback port under a name of its own.
        is_local = is_loopback(site.listen) and is_loopback(request.url.host or "")
        if not (is_local or has_token(request, site)):
            raise web.HTTPUnauthorized(text="Give the token.")
        return metrics_response(collect)

    @asynccontextmanager
    async def hosted(_port: int) -> AsyncIterator[Hosted]:
        app = web.Application(middlewares=[on_to_https(site)])
        app.router.add_get(PATH, serve)
        yield Hosted(app)

    return hosting(hosted, site)

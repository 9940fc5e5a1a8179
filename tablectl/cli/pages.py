"""What the commands that serve pages share."""

import logging
import os
import ssl
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

import click

from tablectl.cli.running import on_stop
from tablectl.config.files import read_secret
from tablectl.config.settings import SettingsError
from tablectl.config.table.file import StationConfig
from tablectl.mqtt.link import is_loopback
from tablectl.service import notify
from tablectl.station.certificate import keep_certificate
from tablectl.station.feed import Feed
from tablectl.station.hosting import Site
from tablectl.station.server import serving
from tablectl.station.sign_in import SHORTEST_PASSWORD

ANY_FREE_PORT = 0
SHORTEST_TOKEN = 20
OWN_CERTIFICATE = "station-certificate.pem"
log = logging.getLogger(__name__)

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), help="The page's port.  [default: 8080]"
)
listen_option = click.option(
    "--listen", metavar="ADDRESS", help="Where to listen.  [default: 127.0.0.1]"
)
plain_http_option = click.option(
    "--plain-http",
    is_flag=True,
    help="Serve no HTTPS, so that passwords and PINs cross the network in the clear.",
)


def site_of(
    station: StationConfig,
    listen: str | None,
    port: int | None,
    plain_http: bool = False,
    folder: Path | None = None,
) -> Site:
    """Works out where and how to serve. The flags override the config.

    The folder is for the sign-ins, and for a certificate if one has to be made.
    """
    listen = listen or station.listen
    port = station.port if port is None else port
    folder = folder or _state_folder()
    if station.sign_in_file:
        password = _read_password(station.sign_in_file)
        latest = _PasswordFile(station.sign_in_file).latest
        site = Site(port, listen, password, latest_password=latest, folder=folder)
    elif is_loopback(listen):
        site = Site(port, listen)
    else:
        raise SettingsError(
            f"to listen on {listen}, people must sign in: put a password in a file, and name that "
            "in station.sign_in_file"
        )
    return _secured(site, station, plain_http, folder)


def metrics_site_of(
    station: StationConfig, listen: str | None, port: int, plain_http: bool
) -> Site:
    """This is for a server that has only `/metrics`, and so no page on which to sign in."""
    listen = listen or station.listen
    if not (station.metrics_token_file or is_loopback(listen)):
        raise SettingsError(
            f"to serve /metrics on {listen}, put a token in a file, and name that in "
            "station.metrics_token_file"
        )
    return _secured(Site(port, listen), station, plain_http, _state_folder())


def _state_folder() -> Path:
    """systemd names a folder for an installed service, whose user has no home."""
    return Path(os.environ.get("STATE_DIRECTORY") or click.get_app_dir("tablectl"))


def _secured(site: Site, station: StationConfig, plain_http: bool, folder: Path) -> Site:
    listen = site.listen
    if station.metrics_token_file:
        site = replace(site, metrics_token=_read_token(station.metrics_token_file))
    if plain_http or station.plain_http:
        if not is_loopback(listen):
            log.warning("with plain HTTP, passwords and PINs cross the network in the clear")
        return site
    if station.certificate_file and station.key_file:
        return replace(site, tls=_tls_context(station.certificate_file, station.key_file))
    return site if is_loopback(listen) else _with_own_certificate(site, folder / OWN_CERTIFICATE)


class _PasswordFile:
    """It is read again and again while the station runs, so each new fault is logged once."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._fault = ""

    def latest(self) -> str | None:
        try:
            password = _read_password(self._path)
        except SettingsError as error:
            if str(error) != self._fault:
                log.error("%s; the last good password stays in force", error)
            self._fault = str(error)
            return None
        self._fault = ""
        return password


def _read_password(path: Path) -> str:
    password = read_secret(path)
    if len(password) < SHORTEST_PASSWORD:
        raise SettingsError(f"{path}: the password needs at least {SHORTEST_PASSWORD} characters")
    return password


def _read_token(path: Path) -> str:
    """Wrong tokens are not counted, so a token must be too long to guess."""
    token = read_secret(path).strip()
    if len(token) < SHORTEST_TOKEN:
        raise SettingsError(f"{path}: the token needs at least {SHORTEST_TOKEN} characters")
    return token


def _with_own_certificate(site: Site, path: Path) -> Site:
    try:
        fingerprint = keep_certificate(path)
    except OSError as error:
        raise SettingsError(
            f"cannot keep a certificate in {path}: {error.strerror}; name one in "
            "station.certificate_file and station.key_file"
        ) from None
    return replace(site, tls=_tls_context(path, path), fingerprint=fingerprint)


def _tls_context(certificate: Path, key: Path) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        # With an empty password a locked key fails, where OpenSSL would otherwise prompt for one.
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise SettingsError(
            f"{certificate} and {key} must be a PEM certificate and its unlocked key "
            f"({error.strerror})"
        ) from None
    return context


Serve = Callable[[Site], AbstractContextManager[str]]


def pages_of(feed: Callable[[], Feed]) -> Serve:
    return lambda site: serving(feed, site, notify.alive)


@contextmanager
def served(serve: Serve, *sites: Site) -> Iterator[str]:
    """Serves at the first of the sites that is free, and gives its address."""
    with ExitStack() as stack:
        for site in sites:
            try:
                address = stack.enter_context(serve(site))
                break
            except OSError as error:
                if site is sites[-1]:
                    problem = f"cannot serve on {site.listen}, port {site.port}: {error.strerror}"
                    raise click.ClickException(f"{problem}; choose another with --port") from None
        yield address


def serve_until_stopped(title: str, feed: Callable[[], Feed], site: Site) -> None:
    stopped = SimpleQueue[None]()
    on_stop(lambda: stopped.put(None))
    with served(pages_of(feed), site) as address:
        click.echo(f"{title}: {address}")
        if site.fingerprint:
            click.echo(f"SHA-256 of its certificate: {site.fingerprint}")
        stopped.get()

"""What the commands that serve pages share."""

import logging
import ssl
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from queue import SimpleQueue

import click

from tablectl.cli.running import on_stop
from tablectl.config.config_file import StationConfig
from tablectl.config.files import read_secret
from tablectl.config.settings import SettingsError
from tablectl.mqtt.link import is_loopback
from tablectl.service import notify
from tablectl.station.feed import Feed
from tablectl.station.server import Site, serving
from tablectl.station.sign_in import Password

ANY_FREE_PORT = 0
SHORTEST_PASSWORD = 8
log = logging.getLogger(__name__)

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), help="The page's port.  [default: 8080]"
)
listen_option = click.option(
    "--listen", metavar="ADDRESS", help="Where to listen.  [default: 127.0.0.1]"
)


def site_of(station: StationConfig, listen: str | None, port: int | None) -> Site:
    """Works out where and how to serve. `listen` and `port` are flags that override the config."""
    listen = listen or station.listen
    password = _sign_in_password(station)
    if not (password or is_loopback(listen)):
        raise SettingsError(
            f"to listen on {listen}, people must sign in: put a password in a file, and name that "
            "in station.sign_in_file"
        )
    tls = _tls_context(station)
    if not (tls or is_loopback(listen)):
        log.warning(
            "with no station.certificate_file, passwords and PINs cross the network in the clear"
        )
    port = station.port if port is None else port
    return Site(port, listen, password, tls, partial(_latest_password, station))


def _latest_password(station: StationConfig) -> Password | None:
    """A file that is missing or half written leaves the last good password in force."""
    try:
        password = _sign_in_password(station)
        if password and station.sign_in_file:
            return Password(password, int(station.sign_in_file.stat().st_mtime))
    except (SettingsError, OSError):
        return None
    return None


def _sign_in_password(station: StationConfig) -> str | None:
    if not station.sign_in_file:
        return None
    password = read_secret(station.sign_in_file)
    if len(password) < SHORTEST_PASSWORD:
        raise SettingsError(
            f"{station.sign_in_file}: the password needs at least {SHORTEST_PASSWORD} characters"
        )
    return password


def _tls_context(station: StationConfig) -> ssl.SSLContext | None:
    if not station.certificate_file:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        # With an empty password a locked key fails, where OpenSSL would otherwise prompt for one.
        context.load_cert_chain(station.certificate_file, station.key_file, password="")
    except OSError as error:
        files = f"{station.certificate_file} and {station.key_file}"
        raise SettingsError(
            f"{files} must be a PEM certificate and its unlocked key ({error.strerror})"
        ) from None
    return context


@contextmanager
def served(feed: Callable[[], Feed], *sites: Site) -> Iterator[str]:
    """Serves the pages at the first of the sites that is free, and gives its address."""
    with ExitStack() as stack:
        for site in sites:
            try:
                address = stack.enter_context(serving(feed, site, notify.alive))
                break
            except OSError as error:
                if site is sites[-1]:
                    problem = f"cannot serve on {site.listen}, port {site.port}: {error.strerror}"
                    raise click.ClickException(f"{problem}; choose another with --port") from None
        yield address


def serve_until_stopped(title: str, feed: Callable[[], Feed], site: Site) -> None:
    stopped = SimpleQueue[None]()
    on_stop(lambda: stopped.put(None))
    with served(feed, site) as address:
        click.echo(f"{title}: {address}")
        stopped.get()

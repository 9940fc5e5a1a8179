"""`tablectl start`."""

import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import click

from tablectl.archive.service import Archive
from tablectl.cli.options import BROKER, config_and_flags
from tablectl.cli.pages import (
    ANY_FREE_PORT,
    listen_option,
    pages_of,
    plain_http_option,
    served,
    site_of,
)
from tablectl.cli.running import jpeg_warnings_once, on_stop
from tablectl.config.editing import Edits
from tablectl.config.settings import SettingsError
from tablectl.config.table.broker import broker_of, stations_broker
from tablectl.config.table.cameras import MODULE, source_edits
from tablectl.config.table.file import Config, StationConfig, overridden
from tablectl.devices.cameras.stream_url import StreamUrl, looks_like_url
from tablectl.mqtt.link import Broker, is_loopback
from tablectl.mqtt.topics import Topics
from tablectl.safe_files import replace_file
from tablectl.service.assemble import own_broker
from tablectl.service.lamp_guard import guarding_lamps
from tablectl.setup.files import TableFiles
from tablectl.setup.runner import TableRunner
from tablectl.station.addresses import on_loopback, qr_code, reachable_at
from tablectl.station.hosting import Site
from tablectl.station.relay import Station

USUAL_DATA = "tablectl-data"
NEW_CONFIG = """\
# This table's config. The set-up page edits it, and so may you.
# `tablectl config` prints an example that describes every key.
version = 2
data = "."

[camera]
device = 0
"""
PASSWORD_FILE = "sign-in.password"
# A password is read off one screen and typed on another, so no two of these look alike.
PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
PASSWORD_LENGTH = 10
ARCHIVE_CLOSING_S = 5

log = logging.getLogger(__name__)


@click.command()
@config_and_flags(*BROKER, "data")
@click.option(
    "--camera",
    metavar="SOURCE",
    help="A camera's number or path, \"module 0\" for a Pi's, an MJPEG or RTSP address, or a video "
    "file.  [default: 0]",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), help="The page's port.  [default: 8080 if free]"
)
@click.option(
    "--archive",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also keep a copy of the record in this folder, such as a USB stick's.",
)
@listen_option
@plain_http_option
def start(
    config_file: str | None,
    camera: str | None,
    port: int | None,
    archive: Path | None,
    listen: str | None,
    plain_http: bool,
    **flags: str | bool | None,
) -> None:
    """Run a real table in one process, with its broker and station. It needs no config.

    The journal is kept in tablectl-data, unless --data or the config names another folder. Without
    --config, the set-up page keeps the table's files there too. For a phone, add --listen 0.0.0.0.
    """
    finishing = _Finishing(flags, config_file)
    files = TableFiles(
        Path(config_file or Path(str(flags["data"] or USUAL_DATA), "config.toml")),
        finishing.apply,
        new_text=None if config_file else NEW_CONFIG,
        camera_edits=_camera_edits(camera) if camera is not None else None,
    )
    config = files.load()
    sites = _sites(config, listen, port, plain_http)
    topics = Topics(config.table)
    with ExitStack() as stack:
        if config.broker.host is None:
            is_chosen = "port" in config.broker.model_fields_set
            section = config.broker.model_copy(update={} if is_chosen else {"port": ANY_FREE_PORT})
            finishing.own_broker = stack.enter_context(own_broker(section))
            config = files.load()
        station = config.station
        broker = stations_broker(config, station.name)
        address = stack.enter_context(
            served(
                pages_of(lambda: Station(broker, topics, station.name, station.read_only)), *sites
            )
        )
        if archive:
            stack.enter_context(_archiving(archive.absolute(), config))
        runner = TableRunner(files, config)
        on_stop(runner.stop)
        stack.enter_context(guarding_lamps(files.path))
        stack.enter_context(jpeg_warnings_once())
        runner.run(on_ready=lambda: _announce(config, address, sites[0]))


class _Finishing:
    """Puts the flags and this command's defaults over the config, each time that it is read."""

    def __init__(self, flags: dict[str, str | bool | None], config_file: str | None) -> None:
        self._flags = flags
        self._usual_data = Path(config_file or "").parent.absolute() / USUAL_DATA
        self.own_broker: Broker | None = None

    def apply(self, config: Config) -> Config:
        flags = dict(self._flags)
        plaintext = bool(flags.pop("plaintext"))
        config = overridden(config, plaintext, **flags)
        if self.own_broker:
            address = {"host": self.own_broker.host, "port": self.own_broker.port}
            config = config.model_copy(update={"broker": config.broker.model_copy(update=address)})
        if config.data is None:
            config = config.model_copy(update={"data": self._usual_data})
        if config.camera and "preview" not in config.camera.model_fields_set:
            shown = config.camera.model_copy(update={"preview": True})
            config = config.model_copy(update={"camera": shown})
        return config


@contextmanager
def _archiving(folder: Path, config: Config) -> Iterator[None]:
    keeper = Archive(folder, broker_of(config), config.keeping_times)
    data = next(
        path
        for path in (config.data_folder, *config.data_folder.absolute().parents)
        if path.exists()
    )
    if folder.stat().st_dev == data.stat().st_dev:
        log.warning("%s is on the table's own disk, and would be lost with it", folder)
    thread = threading.Thread(target=keeper.run, name="archive", daemon=True)
    thread.start()
    try:
        yield
    finally:
        keeper.stop()
        thread.join(ARCHIVE_CLOSING_S)


def _camera_edits(source: str) -> Edits:
    """A path on the command line starts from here, and one in the config from its own folder."""
    if looks_like_url(source):
        try:
            StreamUrl(source)
        except ValueError as error:
            raise SettingsError(f"--camera: {error}") from None
    elif not (source.isdecimal() or MODULE.fullmatch(source)):
        path = Path(source).expanduser().absolute()
        if not (source and path.exists()) or path.is_dir():
            raise SettingsError(f"--camera: there is no camera or video at {source}")
        source = str(path)
    return {f"camera.{key}": value for key, value in source_edits(source).items()}


def _sites(config: Config, listen: str | None, port: int | None, plain_http: bool) -> list[Site]:
    station = config.station
    if not (station.sign_in_file or is_loopback(listen or station.listen)):
        station = _with_own_password(station, config.data_folder)
    site = site_of(station, listen, port, plain_http, config.data_folder)
    if port is None and "port" not in station.model_fields_set:
        return [site, replace(site, port=ANY_FREE_PORT)]
    return [site]


def _with_own_password(station: StationConfig, data: Path) -> StationConfig:
    """The password is kept, so that a phone which has signed in stays so after a restart."""
    path = data / PASSWORD_FILE
    try:
        if not path.exists():
            letters = (secrets.choice(PASSWORD_LETTERS) for _ in range(PASSWORD_LENGTH))
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            replace_file(path, f"{''.join(letters)}\n".encode(), private=True)
    except OSError as error:
        raise SettingsError(f"cannot write {path}: {error.strerror}") from None
    return station.model_copy(update={"sign_in_file": path})


def _announce(config: Config, address: str, site: Site) -> None:
    first, *others = reachable_at(address)
    click.echo(f"Station:  {first}")
    for other in others:
        click.echo(f"          {other}")
    if local := on_loopback(address):
        click.echo(f"          {local} on this machine")
    click.echo(f"Set-up:   {first}setup")
    click.echo(f"MQTT:     {broker_of(config)}, topics {Topics(config.table)('#')}")
    click.echo(f"Records:  {config.data_folder}")
    if site.password and not config.station.sign_in_file:
        click.echo(f"Password: {site.password}")
    if site.fingerprint:
        click.echo("A browser warns once that it does not know the station's certificate.")
        click.echo(f"Its SHA-256 is {site.fingerprint}")
    if not is_loopback(site.listen):
        for line in qr_code(first):
            click.secho(line, fg="bright_white", bg="black")
    click.echo("Ctrl-C stops the table.\n")

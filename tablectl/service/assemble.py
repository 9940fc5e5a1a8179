"""Builds a running table from its config."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

from tablectl.config.broker import broker_of
from tablectl.config.config_file import Config
from tablectl.config.house_file import Rules, load_rules
from tablectl.config.settings import SettingsError
from tablectl.devices.sensor import Health
from tablectl.journal.book import Book
from tablectl.journal.errors import FolderInUseError, JournalError
from tablectl.journal.films import Films, FilmWriter
from tablectl.journal.pictures import Album, Pictures
from tablectl.journal.store import open_journal
from tablectl.mqtt.link import Broker, Link
from tablectl.mqtt.topics import Topics
from tablectl.rules.refusal import Refusal
from tablectl.service import wiring
from tablectl.service.broker_link import controllers_link
from tablectl.service.loop import TableLoop
from tablectl.service.software import software_hash
from tablectl.service.status import stopped_by
from tablectl.service.supervisors import Supervisors
from tablectl.table import change, sessions
from tablectl.table.showing.view import Conditions
from tablectl.table.throw import Policy
from tablectl.waiting import wait_for

if TYPE_CHECKING:  # it needs OpenCV, which a table with no camera is spared
    from tablectl.sim.hardware import SimulatedHardware


@contextmanager
def table(config: Config, simulated: "SimulatedHardware | None" = None) -> Iterator[TableLoop]:
    """A loop that is ready to run. Simulated hardware goes below the same drivers."""
    data, topics = config.data_folder, Topics(config.table)
    rules, broker = load_rules(config.rules), broker_of(config)
    conditions = Conditions(config.accept, bool(simulated), supervised=bool(config.supervisors))
    with ExitStack() as stack:
        try:
            book = Book(stack.enter_context(open_journal(data)), conditions, _wall_clock)
            book.software, book.pictures = software_hash(), Pictures(data)
            book.pictures.set_aside_after(book.table.seq)
            Films(data).set_aside_after(book.table.seq)
            notices = _bring_up_to_date(book, config, rules)
        except JournalError as error:
            if config.broker.host and not isinstance(error, FolderInUseError):
                _tell_the_stations(broker, topics, error)
            raise
        if config.broker.host is None:
            broker = stack.enter_context(_embedded(config.broker.port))
        sensors = list(wiring.sensors_of(config, simulated, lambda jpeg: loop.preview(jpeg)))
        connect = partial(controllers_link, broker, topics)
        loop: TableLoop = TableLoop(book, connect, topics, config.commands_per_second, sensors)
        header = stack.enter_context(closing(wiring.header_of(config, simulated)))
        loop.inputs = list(wiring.inputs_of(config, header))
        loop.lamps, loop.notices = wiring.lamps_of(config, header), notices
        loop.album = Album(data, config.pictures_mb * 10**6) if config.camera else None
        if config.camera and config.films_mb:
            loop.films = stack.enter_context(closing(FilmWriter(data, config.films_mb * 10**6)))
        loop.supervisors = Supervisors(config.supervisors) if config.supervisors else None
        loop.policy = Policy(config.accept, bool(config.serial and config.serial.only_when_out))
        yield loop


def _bring_up_to_date(book: Book, config: Config, rules: Rules) -> dict[str, Health]:
    if event := sessions.upgraded(book.table, book.software):
        book.record(event)
    try:
        if event := change.configured(book.table, config.game, rules.house, rules.wording):
            book.record(event)
    except Refusal as refusal:
        waits = f"the config's game or rules are new, and not in force. {refusal.message}"
        return {"rules": Health(False, f"{waits} Restart when the table is clear.")}
    return {}


def _tell_the_stations(broker: Broker, topics: Topics, error: JournalError) -> None:
    link = Link(broker, [topics("head")], lambda _: None)
    link.start()
    wait_for(lambda: link.connection or link.trouble, 2)
    if link.connection:
        link.connection.publish(
            topics("status"), stopped_by("journal", str(error)), retain=True
        ).wait(1)
    link.stop()


@contextmanager
def _embedded(port: int) -> Iterator[Broker]:
    from tablectl.mqtt.embedded import embedded_broker  # 30 MB that Mosquitto's users are spared

    with ExitStack() as stack:
        try:
            broker = stack.enter_context(embedded_broker(port))
        except OSError as error:
            raise SettingsError(
                f"cannot start the embedded broker on port {port}: {error.strerror}. If one is "
                f"already there, use it with --broker 127.0.0.1:{port}; else change broker.port"
            ) from None
        yield broker


def _wall_clock() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")

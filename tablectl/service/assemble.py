"""Builds a running table from its config."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime

from tablectl.devices.sensor import Health
from tablectl.journal.book import Book
from tablectl.journal.store import open_journal
from tablectl.mqtt.link import Broker
from tablectl.mqtt.topics import Topics
from tablectl.rules.refusal import Refusal
from tablectl.rules.settings import SettingsError
from tablectl.service import wiring
from tablectl.service.broker import broker_of
from tablectl.service.config import Config
from tablectl.service.files import load_rules
from tablectl.service.loop import TableLoop
from tablectl.service.pictures import Pictures
from tablectl.sim.hardware import SimulatedHardware
from tablectl.table import change
from tablectl.table.throw import Policy
from tablectl.table.view import Conditions


@contextmanager
def table(config: Config, simulated: SimulatedHardware | None = None) -> Iterator[TableLoop]:
    """A loop that is ready to run. Simulated hardware goes below the same drivers."""
    if config.data is None:
        raise SettingsError(
            "the journal needs a folder: give --data DIR, or data in a --config file"
        )
    rules, broker = load_rules(config.rules), broker_of(config)
    with ExitStack() as stack:
        journal = stack.enter_context(open_journal(config.data))
        book = Book(journal, Conditions(config.accept, simulated is not None), _wall_clock)
        if config.broker.host is None:
            broker = stack.enter_context(_embedded(config.broker.port))
        loop = TableLoop(book, broker, Topics(config.table), config.commands_per_second)
        try:
            if event := change.configured(book.table, config.game, rules.house, rules.wording):
                book.record(event)
        except Refusal as refusal:
            waits = f"the config's game or rules are new, and not in force. {refusal.message}"
            loop.notices["rules"] = Health(False, f"{waits} Restart when the table is clear.")
        header = stack.enter_context(closing(wiring.header_of(config, simulated)))
        loop.sensors = list(wiring.sensors_of(config, simulated, loop.preview))
        loop.inputs = list(wiring.inputs_of(config, header))
        loop.lamps = wiring.lamps_of(config, header)
        loop.pictures = Pictures(config.data / "pictures") if config.camera else None
        loop.policy = Policy(config.accept, bool(config.serial and config.serial.only_when_out))
        yield loop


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

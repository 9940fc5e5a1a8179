"""What the long-running commands share."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click

from tablectl.mqtt.link import Broker
from tablectl.mqtt.topics import Topics


def on_stop(stop: Callable[[], object]) -> None:
    """Ctrl-C, systemd and a closed terminal all end the program the same tidy way."""
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, lambda *_: stop())


@contextmanager
def station_page(broker: Broker, topics: Topics, name: str, *ports: int) -> Iterator[str]:
    """A station on the first of the ports that is free."""
    from tablectl.station.server import serving  # `run` needs no web server

    with ExitStack() as stack:
        for port in ports:
            try:
                address = stack.enter_context(serving(broker, topics, name, port))
                break
            except OSError as error:
                if port == ports[-1]:
                    problem = f"cannot serve the station on port {port}: {error.strerror}"
                    raise click.ClickException(f"{problem}; choose another with --port") from None
        yield address

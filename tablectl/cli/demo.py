"""`tablectl demo`."""

import logging
import random
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from threading import Thread

import click

from tablectl.cli.pages import served
from tablectl.cli.running import on_stop
from tablectl.config.config_file import Config, overridden
from tablectl.config.simulated import with_simulated_devices
from tablectl.mqtt.embedded import embedded_broker
from tablectl.mqtt.sender import sender
from tablectl.mqtt.topics import Topics
from tablectl.rules.codec import Json
from tablectl.service import assemble
from tablectl.sim.crew import Crew
from tablectl.sim.hardware import SimulatedHardware
from tablectl.station.relay import Station
from tablectl.station.server import Site

ANY_FREE_PORT = 0


@click.command()
@click.option("--rolls", type=click.IntRange(1), metavar="N", help="End after this many rolls.")
@click.option(
    "--seed", type=click.IntRange(0), metavar="N", help="Repeat an earlier demo's throws."
)
@click.option("--confirm", is_flag=True, help="Leave confirming and keying to you, on the page.")
@click.option("--pause", type=click.FloatRange(0, 60), default=2.5, help="Seconds after each roll.")
@click.option(
    "--port", type=click.IntRange(0, 65535), help="The page's port.  [default: 8080 if free]"
)
def demo(
    rolls: int | None, seed: int | None, confirm: bool, pause: float, port: int | None
) -> None:
    """Run a simulated table with its own broker and station. Watch it, or take over."""
    logging.getLogger("tablectl").setLevel(logging.WARNING)
    if seed is None:
        seed = random.randrange(10_000)
    topics = Topics("demo")
    with ExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory(prefix="tablectl-demo-"))
        broker = stack.enter_context(embedded_broker(ANY_FREE_PORT))
        config = overridden(Config(table=topics.table), broker=str(broker), data=data)
        config = with_simulated_devices(config, ("camera",), preview=True)
        hardware = stack.enter_context(SimulatedHardware(seed))
        loop = stack.enter_context(assemble.table(config, hardware))
        on_stop(loop.stop)
        send = stack.enter_context(sender(broker, topics, "crew")).send
        crew = Crew(hardware, seed, pause, send, answers_throws=not confirm)
        ports = [config.station.port, ANY_FREE_PORT] if port is None else [port]
        address = stack.enter_context(
            served(lambda: Station(broker, topics, "stick", demo=crew), *map(Site, ports))
        )
        commentary = Commentary(last_roll=rolls, stop=loop.stop)

        def on_event(event: Json) -> None:
            crew.hear(event)
            commentary.hear(event)

        loop.on_event = on_event
        click.echo(f"Station: {address}")
        click.echo(f"MQTT:    {broker}, topics {topics('#')}")
        click.echo(f"A simulated table, seed {seed}. Ctrl-C stops it.\n")
        stack.callback(crew.stop)
        Thread(target=crew.play, name="crew", daemon=True).start()
        loop.run()


class Commentary:
    """Prints each roll in the terminal, and stops the demo after the last that was asked for."""

    def __init__(self, last_roll: int | None, stop: Callable[[], object]) -> None:
        self._last_roll = last_roll
        self._stop = stop
        self._rolls = 0

    def hear(self, event: Json) -> None:
        if event["type"] == "roll":
            self._rolls += 1
            dice = "-".join(map(str, event["dice"]))
            puck = _puck_after(event)
            click.echo(f"{self._rolls:4}  {dice}  {event['source']:6}  {puck:5}  {event['call']}")
            if self._rolls == self._last_roll:
                self._stop()
        elif event.get("status") == "unsure":
            click.echo(f"      unsure: {event['reason']}")


def _puck_after(roll: Json) -> str:
    if "point" not in roll:
        return ""  # This game has no puck.
    return f"ON {roll['point']}" if roll["point"] else "OFF"

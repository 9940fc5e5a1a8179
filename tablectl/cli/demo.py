"""`tablectl demo`."""

import logging
import random
import tempfile
from contextlib import ExitStack
from threading import Thread

import click

from tablectl.cli.options import rules_option
from tablectl.cli.pages import ANY_FREE_PORT, pages_of, served
from tablectl.cli.running import on_stop
from tablectl.config.house.file import read_rules
from tablectl.config.table.file import Config, overridden
from tablectl.config.table.simulated import with_simulated_devices
from tablectl.mqtt.broker.embedded import embedded_broker
from tablectl.mqtt.sender import sender
from tablectl.mqtt.topics import Topics
from tablectl.rules.results import RollResult
from tablectl.service import assemble
from tablectl.sim.crew import Crew
from tablectl.sim.hardware import SimulatedHardware
from tablectl.station.hosting import Site
from tablectl.station.relay import Station
from tablectl.table.events import Event, Proposed, Rolled, UnsureSighting
from tablectl.wire.codec import encode


@click.command()
@rules_option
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
    rules_name: str,
    rolls: int | None,
    seed: int | None,
    confirm: bool,
    pause: float,
    port: int | None,
) -> None:
    """Run a simulated table with its own broker and station. Watch it, or take over."""
    logging.getLogger("tablectl").setLevel(logging.WARNING)
    # A bad file is reported before anything has been started.
    read_rules(rules_name)
    if seed is None:
        seed = random.randrange(10_000)
    topics = Topics("demo")
    with ExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory(prefix="tablectl-demo-"))
        broker = stack.enter_context(embedded_broker(ANY_FREE_PORT))
        config = Config(table=topics.table, rules=rules_name)
        config = overridden(config, broker=str(broker), data=data)
        config = with_simulated_devices(config, ("camera",), preview=True)
        hardware = stack.enter_context(SimulatedHardware(seed))
        hardware.calibrate()
        send = stack.enter_context(sender(broker, topics, "crew")).send
        crew = Crew(hardware, seed, pause, send, answers_throws=not confirm)
        ports = [config.station.port, ANY_FREE_PORT] if port is None else [port]
        address = stack.enter_context(
            served(pages_of(lambda: Station(broker, topics, "stick", demo=crew)), *map(Site, ports))
        )
        commentary = Commentary()

        def on_event(event: Event) -> None:
            crew.hear(event)
            commentary.hear(event)
            if commentary.rolls == rolls:
                loop.stop()

        loop = stack.enter_context(assemble.table(config, hardware, on_event))
        on_stop(loop.stop)
        click.echo(f"Station: {address}")
        click.echo(f"MQTT:    {broker}, topics {topics('#')}")
        click.echo(f"A simulated table, seed {seed}. Ctrl-C stops it.\n")
        stack.callback(crew.stop)
        Thread(target=crew.play, name="crew", daemon=True).start()
        loop.run()


class Commentary:
    """Prints each roll in the terminal, and counts them."""

    def __init__(self) -> None:
        self.rolls = 0

    def hear(self, event: Event) -> None:
        if isinstance(event, Rolled):
            self.rolls += 1
            roll = event.result
            dice = "-".join(map(str, roll.dice))
            source = event.answer.source
            click.echo(f"{self.rolls:4}  {dice}  {source:6}  {_puck(roll):5}  {roll.call}")
        elif isinstance(event, Proposed) and isinstance(event.sighting, UnsureSighting):
            click.echo(f"      unsure: {event.sighting.reason}")


def _puck(roll: RollResult) -> str:
    published = encode(roll)
    if "point" not in published:
        return ""
    return f"ON {published['point']}" if published["point"] else "OFF"

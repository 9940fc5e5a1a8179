"""`tablectl demo`."""

import logging
import random
import tempfile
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
    seed = random.randrange(10_000) if seed is None else seed
    topics = Topics("demo")
    with ExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory(prefix="tablectl-demo-"))
        broker = stack.enter_context(embedded_broker(0))
        config = Config(table=topics.table)
        config = with_simulated_devices(
            overridden(config, broker=str(broker), data=data), ("camera",), preview=True
        )
        hardware = stack.enter_context(SimulatedHardware(seed))
        loop = stack.enter_context(assemble.table(config, hardware))
        on_stop(loop.stop)
        send = stack.enter_context(sender(broker, topics, "crew")).send
        crew, made = Crew(hardware, seed, pause, send, answers=not confirm), 0
        sites = map(Site, (config.station.port, 0) if port is None else (port,))
        address = stack.enter_context(
            served(lambda: Station(broker, topics, "stick", demo=crew), *sites)
        )

        def announce(event: Json) -> None:
            nonlocal made
            crew.hear(event)
            if event["type"] == "roll":
                made += 1
                puck = f"ON {event['point']}" if event.get("point") else "OFF" * ("point" in event)
                dice = "-".join(map(str, event["dice"]))
                click.echo(f"{made:4}  {dice}  {event['source']:6}  {puck:5}  {event['call']}")
                if made == rolls:
                    loop.stop()
            elif event.get("status") == "unsure":
                click.echo(f"      unsure: {event['reason']}")

        loop.on_event = announce
        click.echo(f"Station: {address}")
        click.echo(f"MQTT:    {broker}, topics {topics('#')}")
        click.echo(f"A simulated table, seed {seed}. Ctrl-C stops it.\n")
        stack.callback(crew.stop)
        Thread(target=crew.play, name="crew", daemon=True).start()
        loop.run()

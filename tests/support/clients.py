"""A table's other end: a subscriber, and a service running on a thread."""

import json
import threading
from collections import defaultdict
from contextlib import contextmanager

from tablectl.config.table.file import load_config
from tablectl.mqtt.link import Link
from tablectl.mqtt.sender import sender
from tablectl.mqtt.topics import Topics
from tablectl.service import assemble
from tests.support.programs import eventually
from tests.support.schemas import conforms

TOPICS = Topics("t1")


class Client:
    """Hears everything under the table's topics, and sends commands as the station `test`."""

    def __init__(self, stack, broker):
        self.heard = defaultdict(list)
        self.link = Link(broker, [TOPICS("#")], self._hear)
        self.link.start()
        stack.callback(self.link.stop)
        self._sender = stack.enter_context(sender(broker, TOPICS, "test"))
        stack.callback(self._check_what_was_heard)
        eventually(lambda: self.link.connection)

    def _check_what_was_heard(self):
        """So every test's real traffic is held to the published schemas."""
        for topic, values in list(self.heard.items()):
            for value in values[:20] + values[20:][-20:] if topic != "doctor" else ():
                conforms(topic.partition("/")[0], value)

    def _hear(self, message):
        if "/command/" not in message.topic:
            topic, value = message.topic.removeprefix(TOPICS("")), json.loads(message.payload)
            self.heard[topic].append(value)

    def send(self, cmd, **fields):
        return self._sender.send({"cmd": cmd, **fields}, patience=60)

    def latest(self, topic):
        return eventually(lambda: self.heard[topic])[-1]

    def events(self, kind):
        once = {event["seq"]: event for event in list(self.heard["event"])}
        return [event for event in once.values() if event["type"] == kind]

    def device(self, name, ok, saying=""):
        """Waits for a device's health to be so."""

        def look():
            health = self.latest("status").get("devices", {}).get(name)
            return health and health["ok"] == ok and saying in health["detail"] and health

        return eventually(look)


def write_config(folder, broker, top="", sections=""):
    path = folder / "config.toml"
    host = f'[broker]\nhost = "{broker.host}"\nport = {broker.port}'
    path.write_text(f'table = "t1"\ndata = "data"\n{top}\n{host}\n{sections}\n')
    return path


@contextmanager
def running(config_path, hardware=None):
    with_loop, made = threading.Event(), []

    def serve():  # the journal belongs to the thread that opened it
        with assemble.table(load_config(str(config_path)), hardware) as loop:
            made.append(loop)
            with_loop.set()
            loop.run()

    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    assert with_loop.wait(40)
    try:
        yield made[0]
    finally:
        made[0].stop()
        thread.join()

"""An installed table in a guest, as a station on another machine sees it."""

import time
from contextlib import ExitStack

from tablectl.mqtt.link import Broker, Link
from tests.support.clients import TOPICS, Client
from tests.support.programs import eventually
from tests.vm.installing import CONFIG

ADDED = "# The tests added what follows."
START_S = 1200


def slowly(look, seconds=START_S):
    """Like `eventually`, for a look that costs the guest some work."""

    def look_and_rest():
        seen = look()
        if not seen:
            time.sleep(0.5)
        return seen

    return eventually(look_and_rest, seconds)


def _wait_for(broker):
    link = Link(broker, [TOPICS("status")], lambda _: None)
    link.start()
    try:
        slowly(lambda: link.connection)
    finally:
        link.stop()


class Table:
    def __init__(self, guest):
        self.guest = guest
        self._connected = ExitStack()

    def boot(self):
        """Gives the power, and then only watches."""
        self.guest.power_on()
        self.connect()

    def boot_with(self, sections):
        """Adds to the config without waiting for the first start, which would be wasted."""
        self.guest.power_on()
        self.add_to_config(sections)
        self.restart()

    def connect(self):
        self._connected.close()
        password = self.guest.run("cat /etc/tablectl/accounts/controller.password")
        broker = Broker("127.0.0.1", self.guest.broker_port, "controller", password)
        _wait_for(broker)
        self.client = Client(self._connected, broker)
        self._wait_for_a_live_status()

    def _wait_for_a_live_status(self):
        """The broker may have kept a status from before the power went, so one is not enough."""

        def beats():
            return {status.get("beat") for status in list(self.client.heard["status"])} - {None}

        slowly(lambda: len(beats()) > 1)

    def cut_power(self):
        self.guest.cut_power()
        self._connected.close()

    def add_to_config(self, sections):
        """It takes effect at the service's next start."""
        self.guest.run(f"cat >>{CONFIG} <<'END'\n{ADDED}\n{sections}\nEND\nsync")

    def change_devices(self, sections):
        """These take the place of all that the tests have added to the installer's config."""
        self.guest.run(f"sed -i '/^{ADDED}/,$d' {CONFIG}")
        self.add_to_config(sections)
        self.restart()

    def restart(self):
        self.guest.run("systemctl restart tablectl")
        self.connect()

    def faults(self):
        devices = self.client.latest("status").get("devices", {})
        return {name: device["detail"] for name, device in devices.items() if not device["ok"]}

    def all_well(self):
        try:
            slowly(lambda: self.client.latest("status")["online"] and not self.faults())
        except AssertionError:
            raise AssertionError(f"the table has faults: {self.faults()}") from None

    def serves_its_page(self):
        page = "busybox wget -q -O - http://127.0.0.1:8080/stick"
        return "<html" in self.guest.run(page, status=None)

    def events(self, after=0):
        """All that the journal has after this event."""
        events = []
        while more := self.client.send("events", after=after + len(events))["events"]:
            events += more
        return events

    def log(self):
        return self.guest.run("journalctl --boot --no-pager --unit='tablectl*'")

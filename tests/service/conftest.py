"""The real service, with a keypad, electronic dice, a supervisor and stations that people press."""

import threading
import time
from contextlib import contextmanager

import pytest

from tablectl.mqtt.sender import sender
from tablectl.sim.hardware import SimulatedHardware
from tests.support import keypad
from tests.support.clients import TOPICS, Client, running, write_config
from tests.support.programs import eventually
from tests.support.supervisors import with_supervisor


class Crewed:
    def __init__(self, stack, broker, config, hardware, pad):
        self.config = config
        self.hardware = hardware
        self.client = Client(stack, broker)
        self._stations = {
            name: stack.enter_context(sender(broker, TOPICS, name)) for name in ("stick", "box")
        }
        self.pad = pad
        self.loop = stack.enter_context(running(config, hardware))
        self.client.device("keypad", ok=True)
        self.client.device("serial", ok=True)

    def send(self, cmd, **fields):
        """This is a program's command."""
        return self.client.send(cmd, **fields)

    def press(self, station, cmd, **fields):
        """This is a person's, and so names the state that was on the screen."""
        command = {"cmd": cmd, "seen": self.loop.parts.recorded.table.seq, **fields}
        return self._stations[station].send(command, patience=60)

    def type(self, keys):
        """Waits until the loop has taken every key, and then for anything that they set going."""
        presses = []
        console = self.loop.parts.console
        press = console.press
        console.press = lambda *given: (press(*given), presses.append(given))[0]
        began = time.monotonic()
        self.pad.type(keys)
        eventually(lambda: sum(taken.at >= began for taken, _ in presses) == len(keys))
        del console.press
        self.state()

    @contextmanager
    def stalled_in_commit_of(self, start):
        """Holds the commit that `start` causes, and gives a list of all that arrives meanwhile."""
        journal = self.loop.parts.recorded.journal
        inbox = self.loop.parts.intake.inbox
        stalling = threading.Event()
        carry_on = threading.Event()
        arrived = []

        def stalled_append(*given):
            del journal.append
            stalling.set()
            while not carry_on.wait(0.01):
                while not inbox.empty():
                    arrived.append(inbox.get())
            for item in arrived:
                inbox.put(item)
            journal.append(*given)

        journal.append = stalled_append
        starter = threading.Thread(target=start)
        starter.start()
        assert stalling.wait(60)
        try:
            yield arrived
        finally:
            carry_on.set()
            starter.join()

    def throw(self, *faces):
        """Gives the event that comes of it."""
        seq = self.state()["seq"]
        self.hardware.bridge.throw(faces)
        return eventually(lambda: self.send("events", after=seq)["events"])[0]

    def state(self):
        return self.send("events", after=2**53)["state"]

    def rolls(self):
        events = self.send("events", after=0)["events"]
        return [event["dice"] for event in events if event["type"] == "roll"]


@pytest.fixture
def crewed(mosquitto, stack, tmp_path, monkeypatch):
    """However slow the machine, two answers fall within the time and no command expires."""
    monkeypatch.setattr("tablectl.controller.heartbeat.COMMAND_LIFE_S", 3600)
    monkeypatch.setattr("tablectl.devices.inputs.console.ONE_ROLL_S", 3600)
    monkeypatch.setattr("tablectl.devices.inputs.console.HALF_KEYED_S", 3600)

    def started(top="", serial="", same_throw_s=60):
        top = f"same_throw_s = {same_throw_s}\n{with_supervisor(tmp_path)}\n{top}"
        sections = f'{keypad.SECTION}[serial]\nport = "x"\n{serial}'
        config = write_config(tmp_path, mosquitto.broker, top, sections)
        pad = keypad.PipedKeypad(tmp_path, stack, monkeypatch)
        hardware = stack.enter_context(SimulatedHardware(1))
        return Crewed(stack, mosquitto.broker, config, hardware, pad)

    return started

"""A pytest plugin for people who write their own displays and sensors. See docs/programmers.md.

`simulated_table` and the class `SimulatedTable` are public. No other Python here is.
"""

import json
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from tablectl.config.table.file import Config, load_config, overridden
from tablectl.config.table.simulated import with_simulated_buttons, with_simulated_devices
from tablectl.devices.inputs.buttons import STEADY_S, Buttons
from tablectl.devices.sensor import Input, Sensor
from tablectl.mqtt.broker.embedded import embedded_broker
from tablectl.mqtt.link import Broker
from tablectl.mqtt.sender import sender
from tablectl.mqtt.topics import Topics
from tablectl.service import assemble
from tablectl.service.loop import TableLoop
from tablectl.sim.film import Act
from tablectl.sim.hardware import SimulatedHardware
from tablectl.table.events import Event, EvidenceSealed, MachineEvent
from tablectl.vision.pictures.picture import Picture
from tablectl.waiting import wait_for
from tablectl.wire.codec import to_text

__all__ = ["SimulatedTable", "simulated_table"]
_PATIENCE_S = 30
_SENSORS = ("camera", "serial")
_EMPTY_S = 0.5  # A film of a throw begins with this much of the empty table.
_AT_REST_S = 1.0


class SimulatedTable:
    """The real service and a real broker on loopback, with simulated hardware below the drivers."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self._folder = folder
        self._stack = stack
        self._running_broker = stack.enter_context(ExitStack())
        broker = self._running_broker.enter_context(embedded_broker(0))
        self._broker: Broker = broker
        self.host = broker.host
        self.port = broker.port
        self.name = "table1"
        self._websocket_url = ""
        self._hardware = stack.enter_context(SimulatedHardware(0))
        self._unplugged: set[str] = set()
        self._events: list[Event] = []
        self._settings = ""
        self._sensors: Sequence[str] = ("serial",)
        self._service = stack.enter_context(ExitStack())
        self._sender = stack.enter_context(sender(broker, Topics(self.name), "test"))
        self.restart()

    def topic(self, *levels: str) -> str:
        """`topic("state")` is tablectl/table1/state."""
        return Topics(self.name)(*levels)

    @property
    def websocket_url(self) -> str:
        """Where a web page can listen to the broker."""
        if not self._websocket_url:
            from tablectl.mqtt.broker.websocket import (
                websocket_listener,  # aiohttp is slow to import.
            )

            port = self._stack.enter_context(websocket_listener(self._broker, 0))
            self._websocket_url = f"ws://{self.host}:{port}"
        return self._websocket_url

    def send(self, cmd: str, **fields: object) -> dict[str, Any]:
        """Sends a command as a station would, and gives its reply."""
        return self._sender.send({"cmd": cmd, **fields}, _PATIENCE_S)

    def _note(self, event: Event) -> None:
        """The table records some events by itself, and a throw must not be taken for one."""
        if not isinstance(event, MachineEvent | EvidenceSealed):
            self._events.append(event)

    def state(self) -> dict[str, Any]:
        """Gives the table's state."""
        state: dict[str, Any] = self.send("events", after=2**53)["state"]
        return state

    def throw(self, *faces: int, cocked: bool = False) -> dict[str, Any]:
        """Throws the dice, and gives the event that comes of it: a proposal, as a rule."""
        _check_faces(faces)
        if not set(self._sensors) - self._unplugged:
            raise ValueError("no simulated sensor is plugged in to read a throw")
        if self._hardware.held is not None:
            self._restart_looking_at(None)
        before = len(self._events)
        if "camera" in self._sensors and "camera" not in self._unplugged:
            self._hardware.perform(self._clearing())
            _until(self._hardware.throw(faces, cocked=cocked).is_set)
        else:
            self._hardware.bridge.throw(faces, cocked=cocked)
        _until(lambda: len(self._events) > before)
        return _as_json(self._events[before])

    def film(self, *faces: int, cocked: bool = False) -> Iterator[Picture]:
        """The frames of one throw, from the empty table until the dice have lain still."""
        _check_faces(faces)
        return self._filmed(faces, cocked)

    def give_frames(self, frames: Iterable[Picture]) -> list[dict[str, Any]]:
        """Shows the camera these frames, 30 a second, and gives the events that came meanwhile.

        The first frames, or any of another size, restart the service with a camera that sees them.
        The camera goes on seeing the last one.
        """
        if "camera" in self._unplugged:
            raise ValueError("the camera is unplugged")
        rest = iter(frames)
        first = next(rest, None)
        if not isinstance(first, np.ndarray) or first.dtype != np.uint8 or first.shape[2:] != (3,):
            raise ValueError("give frames as OpenCV does: arrays of height, width and 3 bytes")
        held = self._hardware.held
        if held is None or held.shape != first.shape or "camera" not in self._sensors:
            self._sensors = self._sensors if "camera" in self._sensors else ("camera",)
            self._restart_looking_at(first)
        before = len(self._events)
        with self._hardware.showing(_PATIENCE_S) as show:
            for frame in chain([first], rest):
                if np.shape(frame) != first.shape:
                    raise ValueError(f"a frame is {np.shape(frame)}; the first was {first.shape}")
                show(frame)
        return self._events_since(before)

    def press(self, button: str) -> list[dict[str, Any]]:
        """Presses `dice_out`, `confirm` or `no_roll`, and gives the events that came of it."""
        assert self._config.buttons
        pins = self._config.buttons.pins
        if button not in pins:
            raise ValueError(f"the buttons are {', '.join(pins)}, not {button!r}")
        before = len(self._events)
        for closed in True, False:
            self._hardware.pins.hold_contact(pins[button], closed, STEADY_S)
        return self._events_since(before)

    @property
    def pins(self) -> Mapping[str, int]:
        """The GPIO pin of each lamp that has one."""
        assert self._config.lamps
        return dict(self._config.lamps.pins)

    def pin(self, which: str | int) -> bool:
        """Whether a pin is high at this moment. Give its GPIO number, or its lamp's name."""
        if isinstance(which, int):
            return self._hardware.level(which)
        if which not in self.pins:
            raise ValueError(f"{which!r} has no pin; these have: {', '.join(self.pins)}")
        return self._hardware.level(self.pins[which])

    def unplug(self, part: str) -> None:
        """Takes away `serial`, `camera` or `broker`, and waits until the table has noticed."""
        self._check_part(part)
        self._unplugged.add(part)
        if part == "broker":
            self._running_broker.close()
        else:
            self._hardware.set_plugged(part, False)
        _until(lambda: not self._is_well(part))

    def plug_in(self, part: str) -> None:
        """Puts the part back, and waits until it works."""
        self._check_part(part)
        if part not in self._unplugged:
            return
        self._unplugged.remove(part)
        if part == "broker":
            self._running_broker.enter_context(embedded_broker(self.port))
        else:
            self._hardware.set_plugged(part, True)
        _until(lambda: self._is_well(part))

    def stop(self) -> None:
        """Stops the service until `restart`. The broker and the hardware stay."""
        self._service.close()

    def restart(self, config: str | None = None, sensors: Sequence[str] | None = None) -> None:
        """Starts the service again on the same journal. What is not given stays as it was.

        `config` is the text of a config file, and `sensors` any of `camera` and `serial`.
        """
        sensors = self._sensors if sensors is None else sensors
        if not set(sensors) <= set(_SENSORS):
            raise ValueError(f"sensors is a list of any of {_SENSORS}, not {sensors!r}")
        settings = self._settings if config is None else config
        self._config = self._config_of(settings, sensors)
        self._settings = settings
        self._sensors = sensors
        self.stop()
        self._loop = self._serve()
        working = {Buttons.name, "broker", *sensors} - self._unplugged
        _until(lambda: all(map(self._is_well, working)))
        self._events_since(0)

    def _config_of(self, settings: str, sensors: Sequence[str]) -> Config:
        file = self._folder / "config.toml"
        file.write_text(settings, "utf-8")
        written = load_config(str(file))
        for key in "table", "data", "broker", "camera", "second_camera", "serial", "keypad":
            if key in written.model_fields_set:
                raise ValueError(f"the fixture has its own {key}; leave that out of the config")
        config = overridden(written, broker=str(self._broker), data=str(self._folder))
        # The simulated sensors are wanted even beside someone's own.
        config = with_simulated_devices(config.model_copy(update={"own_sensors": None}), sensors)
        config = config.model_copy(update={"own_sensors": written.own_sensors})
        return with_simulated_buttons(config)

    def _serve(self) -> TableLoop:
        started = Future[TableLoop]()

        def serve() -> None:
            # A journal can be used only on the thread that opened it.
            with ExitStack() as stack:
                try:
                    table = assemble.table(self._config, self._hardware, self._note)
                    loop = stack.enter_context(table)
                except Exception as error:  # noqa: BLE001 - The test's own thread raises it.
                    started.set_exception(error)
                    return
                started.set_result(loop)
                loop.run()

        thread = threading.Thread(target=serve, name="table", daemon=True)
        thread.start()
        loop = started.result(_PATIENCE_S)
        self._service.callback(thread.join)
        self._service.callback(loop.stop)
        return loop

    def _restart_looking_at(self, picture: Picture | None) -> None:
        """A running camera would take another scene for a fault."""
        self.stop()
        self._hardware.held = picture
        self.restart()

    def _clearing(self) -> Act:
        film = self._hardware.film
        if film.stage.dice:
            yield from film.rake()
        yield from film.wait(_EMPTY_S)

    def _filmed(self, faces: Sequence[int], cocked: bool) -> Act:
        yield from self._clearing()
        yield from self._hardware.film.throw(faces, cocked=cocked)
        yield from self._hardware.film.wait(_AT_REST_S)

    def _check_part(self, part: str) -> None:
        parts = ("broker", *self._sensors)
        if part not in parts:
            raise ValueError(f"this table's parts are {', '.join(parts)}, not {part!r}")

    def _is_well(self, part: str) -> bool:
        parts = self._loop.parts
        if part == "broker":
            return parts.link.connection is not None
        devices: list[Sensor | Input] = [*parts.sensors, *parts.inputs]
        return all(device.health().ok for device in devices if device.name == part)

    def _events_since(self, before: int) -> list[dict[str, Any]]:
        if "broker" not in self._unplugged:
            # The table takes things in order, so by its reply it has dealt with all before it.
            self.state()
        return [_as_json(event) for event in self._events[before:]]


def _check_faces(faces: Sequence[int]) -> None:
    if not faces or len(faces) > 6 or not set(faces) <= {1, 2, 3, 4, 5, 6}:
        raise ValueError(f"a throw is up to six faces from 1 to 6, not {faces}")


def _as_json(event: Event) -> dict[str, Any]:
    published: dict[str, Any] = json.loads(to_text(event))
    return published


def _until(condition: Callable[[], bool]) -> None:
    if not wait_for(condition, _PATIENCE_S):
        raise TimeoutError("the simulated table did not answer")


@pytest.fixture
def simulated_table(tmp_path_factory: pytest.TempPathFactory) -> Iterator[SimulatedTable]:
    """A new craps table, by the european rules, on which each throw waits to be confirmed."""
    with ExitStack() as stack:
        yield SimulatedTable(tmp_path_factory.mktemp("table"), stack)

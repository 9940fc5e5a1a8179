"""The table's one loop, and only writer. It commits first, then lights, publishes and replies."""

import base64
import json
import logging
import queue
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, replace
from uuid import uuid4

from tablectl.devices.lamps.panel import Lamps
from tablectl.devices.sensor import STARTING, Device, Health, Press, Sensor
from tablectl.devices.serial_dice import SerialDice
from tablectl.journal.book import Book
from tablectl.journal.store import JournalError
from tablectl.mqtt.link import Broker, Link, Message
from tablectl.mqtt.publisher import Publisher
from tablectl.mqtt.topics import Topics
from tablectl.rules.codec import Json
from tablectl.rules.refusal import Refusal
from tablectl.service.console import Console
from tablectl.service.pictures import Pictures
from tablectl.service.rate import RateLimit
from tablectl.table import commands, throw
from tablectl.table.readings import Agreement, Reading
from tablectl.table.signals import WAITING
from tablectl.table.view import VERSION, signals, view

TICK_S = 0.1
HEARTBEAT_S = 1.0
MOST_QUEUED = 5000
LONGEST_STATION_NAME = 64
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Command:
    station: str
    payload: bytes


class TableLoop:
    def __init__(
        self, book: Book, broker: Broker, topics: Topics, commands_per_second: int
    ) -> None:
        self.book = book
        self.sensors: Sequence[Sensor] = ()
        self.inputs: Sequence[Device[Press]] = ()
        self.policy = throw.Policy(book.conditions.accept)
        self.lamps: Lamps | None = None
        self.pictures: Pictures | None = None
        self.notices: dict[str, Health] = {}
        self.on_event: Callable[[Json], object] = lambda _: None
        self._topics, self._rate = topics, RateLimit(commands_per_second)
        self._inbox = queue.SimpleQueue[_Command | Reading | Press | None]()
        self._link = Link(
            broker,
            [topics("command", "+")],
            self._received,
            lambda: self._inbox.put(None),
            will=(topics("status"), {"version": VERSION, "online": False}),
            client_id=topics(),  # so that a restart displaces the old connection, and its will
        )
        self._publisher = Publisher(self._link, topics, book.journal)
        self._keyed: throw.Keyed | None = None
        self._out_at = time.monotonic()  # or earlier, if the dice were out at the start
        self._console = Console()
        self._unrecorded = deque[Reading](maxlen=throw.MOST_WAITING)
        self._health: dict[str, Health] = {}
        self._heartbeat_at = 0.0
        self._stopping = False

    def stop(self) -> None:
        """Safe from a signal handler or another thread."""
        self._stopping = True
        self._inbox.put(None)

    def preview(self, jpeg: bytes) -> None:
        if connection := self._link.connection:
            picture = {"jpeg": base64.b64encode(jpeg).decode()}
            connection.publish(self._topics("camera"), picture, qos=0)

    def run(self) -> None:
        agreement = Agreement([sensor.name for sensor in self.sensors])
        with ExitStack() as stack:
            self._link.start()
            stack.callback(self._link.stop)
            stack.callback(self._sign_off)
            stack.callback(self._record_last_throws, agreement)
            self._show()
            for device in self._devices():
                device.start(self._inbox.put)
                stack.callback(device.stop)
            while not self._stopping:
                item, reply = self._next(), None
                if isinstance(item, _Command):
                    reply = self._answer(item)
                elif isinstance(item, Press):
                    self._pressed(item)
                now = time.monotonic()
                joined = agreement.add(item, now) if isinstance(item, Reading) else []
                self._observe(joined + agreement.tick(now))
                self._show()
                if isinstance(item, _Command) and reply:
                    self._publisher.reply(item.station, reply)

    def _devices(self) -> list[Sensor | Device[Press]]:
        return [*self.sensors, *self.inputs]

    def _next(self) -> _Command | Reading | Press | None:
        try:
            return self._inbox.get(timeout=0.01 if self._publisher.behind else TICK_S)
        except queue.Empty:
            if not self._publisher.behind:
                with suppress(JournalError):
                    self.book.journal.save_published()
            return None

    def _received(self, message: Message) -> None:
        """On the network's thread, so that a flood is refused without delaying the table."""
        station, connection = message.topic.rpartition("/")[2], self._link.connection
        if message.retained:
            return
        payload = message.payload[: commands.MOST_BYTES + 1]
        if len(station) > LONGEST_STATION_NAME:
            refusal = Refusal(
                "invalid", f"A station's name is at most {LONGEST_STATION_NAME} characters."
            )
        elif not self._rate.allows(station, time.monotonic()):
            refusal = Refusal(
                "too_fast", f"A station may send {self._rate.per_second} commands a second."
            )
        elif self._inbox.qsize() >= MOST_QUEUED:
            refusal = Refusal(
                "too_fast", f"{MOST_QUEUED} commands are waiting; send this one again."
            )
        else:
            self._inbox.put(_Command(station, payload))
            return
        if connection:
            connection.publish(
                self._topics("reply", station), self.book.answer(payload, station, refusal)
            )

    def _answer(self, command: _Command) -> Json:
        before = self.book.table.seq
        try:
            reply = self.book.answer(command.payload, command.station)
        except Exception:  # a fault of ours in one command must not stop the table
            log.exception("could not carry out a command")
            fault = Refusal("internal_error", "That failed inside tablectl; the log says why.")
            return self.book.answer(command.payload, command.station, fault)
        if self.book.table.seq > before:
            event = reply["event"]
            if event.get("accepted") == "keyed":
                self._keyed = throw.Keyed(time.monotonic(), event)
            elif event["type"] == "dice_out":
                self._out_at = time.monotonic()
            self.on_event(event)
        return reply

    def _pressed(self, press: Press) -> None:
        if command := self._console.command(press, self.book.table):
            payload = json.dumps(command | {"id": uuid4().hex}).encode()
            if not (reply := self._answer(_Command(press.source, payload)))["ok"]:
                log.info("%s: %s", press.source, reply["message"])
                self._console.refused(time.monotonic())

    def _observe(self, readings: list[Reading]) -> None:
        """A throw that the journal cannot take is kept, and put to the crew once it can."""
        self._unrecorded.extend(readings)
        while self._unrecorded:
            reading, book = self._unrecorded.popleft(), self.book
            keyed, self._keyed = self._keyed, None
            event = throw.observe(book.table, reading, self.policy, keyed, self._out_at)
            try:
                event = book.record(event)
            except JournalError:
                if not reading.late:
                    doubt = f"{reading.said()}, which could not be recorded at the time"
                    reading = replace(reading, doubt=doubt, late=True)
                self._unrecorded.appendleft(reading)
                return
            if self.pictures and reading.picture:
                self.pictures.keep(event["seq"], reading.picture)
            self.on_event(event)

    def _record_last_throws(self, agreement: Agreement) -> None:
        """At a stop, commands can be sent again, but a throw cannot."""
        for _ in range(self._inbox.qsize()):
            if isinstance(item := self._inbox.get(), Reading):
                self._observe(agreement.add(item, time.monotonic()))
        self._observe(agreement.tick(float("inf")))

    def _show(self) -> None:
        book, moving = self.book, any(sensor.moving for sensor in self.sensors)
        book.conditions = replace(book.conditions, moving=moving)
        now = time.monotonic()
        self._console.follow(book.table, now)
        if self.lamps:
            # A table that cannot record has missed rolls, so its lamps may be wrong.
            shown = {} if book.fault else signals(book.table, book.conditions)
            amiss = any(not h.ok and h != STARTING for h in self._health.values())
            self.lamps.show(self._console.over(shown, now) | ({"fault": WAITING} if amiss else {}))
        for sensor in self.sensors:
            sensor.follow(book.table)
        try:
            self._publisher.events()
        except JournalError as error:
            book.fault = str(error)
        self._publisher.retain("state", view(book.table, book.conditions))
        if self.lamps:
            self._publisher.retain("lamps", self.lamps.levels)
        if self.pictures:
            asked = book.table.waiting[0]["seq"] if book.table.waiting else None
            self._publisher.retain("picture", self.pictures.payload(asked))
        if beat := now >= self._heartbeat_at:
            self._heartbeat_at = now + HEARTBEAT_S
        self._publisher.retain("status", self._status(), again=beat)

    def _status(self) -> Json:
        link = self._link
        trouble = Health(False, link.trouble) if link.trouble else STARTING
        health = {
            "journal": Health(not self.book.fault, self.book.fault or "recording"),
            "broker": Health(True, f"connected to {link.broker}") if link.connection else trouble,
            **{device.name: device.health() for device in self._devices()},
            **({"lamps": self.lamps.health} if self.lamps else {}),
            **self.notices,
        }
        for name, now in health.items():
            before = self._health.get(name)
            if now != before and now != STARTING and not (before and before.ok and now.ok):
                log.log(logging.INFO if now.ok else logging.WARNING, "%s: %s", name, now.detail)
        self._health = health
        devices = {name: asdict(state) for name, state in health.items()}
        status = {"version": VERSION, "online": True, "devices": devices}
        for sensor in self.sensors:
            if isinstance(sensor, SerialDice):
                status["dice"] = {name: asdict(die) for name, die in sensor.dice.items()}
        return status

    def _sign_off(self) -> None:
        """A clean disconnection sends no will. The broker takes messages in order."""
        if self.lamps:
            wired = list(self.lamps.levels)
            self.lamps.close()
            self._publisher.retain("lamps", dict.fromkeys(wired, False))
        with suppress(JournalError):
            self._publisher.events()
            if receipt := self._publisher.retain("status", {"version": VERSION, "online": False}):
                receipt.wait(1)
            self._publisher.events()
            self.book.journal.save_published()

"""The table's one loop, and only writer. It commits first, then lights, publishes and replies."""

import base64
import json
import logging
import queue
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict, replace
from uuid import uuid4

from tablectl.devices.console import Console
from tablectl.devices.lamps.panel import Lamps
from tablectl.devices.sensor import STARTING, Device, Health, Press, Sensor
from tablectl.devices.serial_dice import SerialDice
from tablectl.journal.book import Book
from tablectl.journal.errors import JournalError
from tablectl.journal.films import FilmWriter
from tablectl.journal.pictures import Album
from tablectl.mqtt.heartbeat import Heartbeat
from tablectl.mqtt.link import Delivery, Link
from tablectl.mqtt.listener import as_object
from tablectl.mqtt.publisher import Publisher
from tablectl.mqtt.topics import Topics
from tablectl.rules.codec import Json
from tablectl.rules.refusal import Refusal
from tablectl.service import notify
from tablectl.service.intake import Command, Head, Intake, Item
from tablectl.service.status import OFFLINE, Status, head_of
from tablectl.service.supervisors import Supervisors
from tablectl.table import commands, throw
from tablectl.table.readings import Agreement, Reading
from tablectl.table.showing.layout import layout
from tablectl.table.showing.signals import WAITING
from tablectl.table.showing.view import signals

TICK_S = 0.1
BUSY_SHOW_S = 0.05  # with commands waiting, displays skip the states in between
Connect = Callable[[Callable[[Delivery], object], Callable[[], object]], Link]
log = logging.getLogger(__name__)


class TableLoop:
    """Only `run` has threads or waits, so a simulation can drive `step` by a clock of its own."""

    def __init__(
        self,
        book: Book,
        connect: Connect,
        topics: Topics,
        commands_per_second: int,
        sensors: Sequence[Sensor] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.book, self.sensors = book, sensors
        self.inputs: Sequence[Device[Press]] = ()
        self.policy = throw.Policy(book.conditions.accept)
        self.lamps: Lamps | None = None
        self.album: Album | None = None
        self.films: FilmWriter | None = None
        self.supervisors: Supervisors | None = None
        self.notices: dict[str, Health] = {}
        self.on_event: Callable[[Json], object] = lambda _: None
        self.intake = Intake(commands_per_second, clock)
        self._topics, self._clock = topics, clock
        self._link = connect(self._received, lambda: self.intake.inbox.put(None))
        self._publisher = Publisher(self._link, topics, book.journal)
        self._agreement = Agreement([sensor.name for sensor in sensors])
        self._keyed: throw.Keyed | None = None
        self._out_at = clock()  # or earlier, if the dice were out at the start
        self._console = Console(supervised=book.conditions.supervised)
        self._unrecorded = deque[Reading](maxlen=throw.MOST_WAITING)
        self._heartbeat, self._status = Heartbeat(), Status(clock())
        self._picture: Json = {"seq": None, "jpeg": None}
        self._shown_at, self._stopping = 0.0, False
        book.vouch, book.on_record = self._vouch, self._recorded

    def stop(self) -> None:
        """Safe from a signal handler or another thread."""
        self._stopping = True
        self.intake.inbox.put(None)

    def preview(self, jpeg: bytes) -> None:
        if connection := self._link.connection:
            picture = {"jpeg": base64.b64encode(jpeg).decode()}
            connection.publish(self._topics("camera"), picture, qos=0)

    def run(self) -> None:
        with ExitStack() as stack:
            self._link.start()
            stack.callback(self._link.stop)
            stack.callback(self._sign_off)
            stack.callback(self._record_last_throws)
            self._show()
            for device in self._devices():
                device.start(self.intake.inbox.put)
                stack.callback(device.stop)
            while not self._stopping:
                self.step(self._next())

    def step(self, item: Item) -> None:
        reply, joined = None, []
        match item:
            case Command():
                reply = self._answer(item)
            case Press():
                self._pressed(item)
            case Reading():
                joined = self._agreement.add(item, self._clock())
            case Head():
                self._check_head(as_object(item.payload) or {})
        self._observe(joined + self._agreement.tick(self._clock()))
        if self.intake.inbox.empty() or self._clock() - self._shown_at > BUSY_SHOW_S:
            self._show()
        else:
            self._tell()
        if isinstance(item, Command) and reply:
            self._publisher.reply(item.station, reply)

    def _devices(self) -> list[Sensor | Device[Press]]:
        return [*self.sensors, *self.inputs]

    def _next(self) -> Item:
        try:
            return self.intake.inbox.get(timeout=0.01 if self._publisher.behind else TICK_S)
        except queue.Empty:
            if not self._publisher.behind:
                with suppress(JournalError):
                    self.book.journal.save_published()
            return None

    def _received(self, message: Delivery) -> None:
        """On the network's thread."""
        if refused := self.intake.take(message):
            command, refusal = refused
            reply = self.book.answer(command.payload, command.station, refusal)
            self._publisher.refuse(command.station, reply)

    def _answer(self, command: Command) -> Json:
        try:
            return self.book.answer(command.payload, command.station)
        except Exception:  # a fault of ours in one command must not stop the table
            log.exception("could not carry out a command")
            fault = Refusal("internal_error", "That failed inside tablectl; the log says why.")
            return self.book.answer(command.payload, command.station, fault)

    def _vouch(self, command: object, envelope: commands.Envelope, station: str) -> Json:
        if envelope.beat is not None:
            self._heartbeat.check(envelope.beat, self._clock())
        if self.supervisors and isinstance(command, commands.SUPERVISED):
            return {"supervisor": self.supervisors.name_of(envelope.pin, station, self._clock())}
        return {}

    def _recorded(self, event: Json) -> None:
        """The lamps and the event go before the view and the reply are even worked out."""
        self._tell()
        if event.get("accepted") == "keyed":
            self._keyed = throw.Keyed(self._clock(), event)
        elif event["type"] == "dice_out":
            self._out_at = self._clock()
        if event["type"] == "roll":
            self._status.rolled()
        self.on_event(event)

    def _pressed(self, press: Press) -> None:
        if command := self._console.command(press, self.book.table):
            payload = json.dumps(command | {"id": uuid4().hex}).encode()
            if not (reply := self._answer(Command(press.source, payload)))["ok"]:
                log.info("%s: %s", press.source, reply["message"])
                self._console.refused(self._clock())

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
                self._forget_unrecorded_films()
                return
            if self.album and reading.picture:
                self.album.keep(event["seq"], reading.picture)
            if self.films and reading.encode_film:
                self.films.keep(event["seq"], reading.encode_film)

    def _forget_unrecorded_films(self) -> None:
        """The frames of many waiting throws could fill the memory, and so lose the throws."""
        without = [replace(reading, encode_film=None) for reading in self._unrecorded]
        self._unrecorded = deque(without, maxlen=self._unrecorded.maxlen)

    def _record_last_throws(self) -> None:
        """At a stop, commands can be sent again, but a throw cannot."""
        for _ in range(self.intake.inbox.qsize()):
            if isinstance(item := self.intake.inbox.get(), Reading):
                self._observe(self._agreement.add(item, self._clock()))
        self._observe(self._agreement.tick(float("inf")))

    def _check_head(self, head: Json) -> None:
        with suppress(JournalError):
            if problem := self.book.journal.lacks(head.get("seq"), head.get("hash")):
                self.notices["record"] = Health(False, problem)

    def _tell(self) -> None:
        book, now = self.book, self._clock()
        if (moving := any(sensor.moving for sensor in self.sensors)) != book.conditions.moving:
            book.conditions = replace(book.conditions, moving=moving)
        self._console.follow(book.table, now)
        if self.lamps:
            # A table that cannot record has missed rolls, so its lamps may be wrong.
            shown = {} if book.fault else signals(book.table, book.conditions)
            fault = {"fault": WAITING} if self._status.amiss or book.fault else {}
            self.lamps.show(self._console.over(shown, now) | fault)
        try:
            self._publisher.events()
        except JournalError as error:
            book.fault = str(error)

    def _show(self) -> None:
        self._tell()
        self._shown_at = self._clock()
        table, retain = self.book.table, self._publisher.retain
        for sensor in self.sensors:
            sensor.follow(table)
        retain("layout", layout(table.house))
        retain("state", self.book.state)
        if self.lamps:
            retain("lamps", self.lamps.levels)
        if self.album:
            asked = table.waiting[0]["seq"] if table.waiting else None
            if asked != self._picture["seq"]:
                self._picture = self.album.payload(asked)
            retain("picture", self._picture)
        if self._heartbeat.ticks(self._clock()):
            self._status.tick(self._clock())
            notify.alive()
            retain("head", head_of(self.book.journal))
        retain("status", self._health())

    def _health(self) -> Json:
        link = self._link
        trouble = Health(False, link.trouble) if link.trouble else STARTING
        health = {
            "journal": Health(not self.book.fault, self.book.fault or "recording"),
            "broker": Health(True, f"connected to {link.broker}") if link.connection else trouble,
            **{device.name: device.health() for device in self._devices()},
            **({"lamps": self.lamps.health} if self.lamps else {}),
            **self.notices,
        }
        status = self._status.payload(health, self._heartbeat.beat)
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
            self._publisher.retain("head", head_of(self.book.journal))
            if receipt := self._publisher.retain("status", OFFLINE):
                receipt.wait(1)
            self._publisher.events()
            self.book.journal.save_published()

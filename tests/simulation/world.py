"""The real loop and journal, with no thread and no real time. A seed replays it exactly.

python -m tests.simulation.world [STEPS [FIRST_SEED]] runs one world for each 20,000 steps.
"""

import json
import logging
import random
import sys
import tempfile
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from tablectl.config.table.file import Config
from tablectl.controller.heartbeat import Heartbeat
from tablectl.controller.recorded_table import RecordedTable
from tablectl.language.message import Message
from tablectl.mqtt.link import Delivery
from tablectl.mqtt.topics import Topics
from tablectl.records.checking.audit import audit
from tablectl.records.history.span import Span
from tablectl.rules.games import GAMES
from tablectl.service.assemble import Environment, loop_of
from tablectl.table.apply import apply
from tablectl.table.showing.view import Conditions, signals, view
from tablectl.table.state import Table
from tablectl.table.supervision.change import configured
from tablectl.table.throws.observe import Accept
from tablectl.table.throws.readings import Reading
from tests.simulation.crew import Dealer
from tests.simulation.wires import AT_ONCE, Connection, Crash, Disk, Lamps, Link
from tests.support.tables import as_json

TOPICS = Topics("t")
DEALT = ("roll", "no_roll", "void", "correct")
STEPS_A_WORLD = 20_000


class World:
    def __init__(self, seed, folder):
        self.seed, self.rng, self._path = seed, random.Random(seed), folder / f"{seed}.sqlite"
        self.conditions = Conditions(list(Accept)[seed % 3])
        self.now, self._wall, self.disk_full, self._stormy = 0.0, 1.8e9, False, False
        self.dealers = {name: Dealer(name, self.rng) for name in ("stick", "box")}
        self.tally = Counter()
        self._wandering, self._commands = [], {}  # on their way to the table; all that were sent
        self._throws, self._unrecorded, self._beats = 0, {}, {}
        # What is known to be true, kept apart from the table's own state.
        self.events, self.table, self._caused, self._dealt_at = [], Table(), {}, 0
        self.heard, self.retained = [], {}
        self._boot()
        game = list(GAMES)[seed % len(GAMES)]
        self.recorded.record(configured(self.table, game, self.table.house, ""))
        self._stormy = True

    def _boot(self):
        self.recorded = RecordedTable(Disk(self._path, self), self._wall_clock)
        assert self.recorded.table == self.table, "a restart changed the table"
        self.lamps = Lamps()
        # These dealers key at random, far faster than dice are thrown. `people` has real ones.
        config = Config(table=TOPICS.table, accept=self.conditions.accept, same_throw_s=0)
        config = config.model_copy(update={"data": self._path.parent})
        self.loop = loop_of(
            config,
            Environment(
                self.recorded,
                self._connect,
                AT_ONCE,
                Heartbeat(),
                lamps=self.lamps,
                clock=lambda: self.now,
            ),
        )

    def _connect(self, *callbacks):
        self.link = Link(*callbacks)
        return self.link

    def _wall_clock(self):
        return datetime.fromtimestamp(self._wall + self.now, UTC).isoformat()

    def run(self, steps):
        moves = {
            self._turn_the_loop: 300,
            self._carry_news: 250,
            self._deal: 120,
            self._carry_a_command: 160,
            self._pass_time: 120,
            self._throw: 20,
            self._reconnect: 20,
            self._free_the_disk: 15,
            self._disconnect: 1.5,
            self._fill_the_disk: 0.7,
            self._step_the_clock: 1,
            self._stall: 0.7,
        }
        for step, move in enumerate(self.rng.choices(list(moves), list(moves.values()), k=steps)):
            try:
                self._make(move)
            except AssertionError as error:
                error.add_note(f"seed {self.seed}, step {step}")
                raise
        with closing(self.recorded.journal):
            self._settle()
        return self

    def _make(self, move):
        try:
            move()
        except Crash as crash:
            if crash.args:
                raise crash.args[0] from None
            self._restart()

    def maybe_crash(self):
        if self._stormy and self.rng.random() < 0.004:
            raise Crash

    def _restart(self):
        self.tally["crashes"] += 1
        self._unrecorded.clear()  # a camera's reading that is not yet on disk dies with the process
        self.recorded.journal.close()
        self.now += self.rng.uniform(0.5, 3)
        self._boot()

    def committed(self, typed_event, key):
        event = as_json(typed_event)
        assert event["seq"] == len(self.events) + 1
        self.tally[event["type"]] += 1
        if key:
            sent = self._commands[key]
            assert key not in self._caused, "a command took effect twice"
            assert self.now - sent.dated <= 4.001, "a command was obeyed after its sender gave up"
            if event["type"] in DEALT:
                assert sent.command["seen"] >= self._dealt_at, (
                    "two presses on one state both counted"
                )
            if "dice" in event:
                meant = (
                    sent.command.get("dice") or self.events[sent.command["proposal"] - 1]["dice"]
                )
                assert event["dice"] == meant, "a wrong roll"
            self._caused[key] = event
        elif event["type"] not in ("rules", "clock"):
            reading = self._unrecorded.pop(event["marks"]["camera"], None)
            assert reading, "a throw was recorded twice"
            if "accepted" in event:
                assert not reading.doubt, "an unsure reading stood"
                assert event["dice"] == list(reading.faces), "a wrong roll"
        self._dealt_at = event["seq"] if event["type"] in DEALT else self._dealt_at
        self.events.append(event)
        self.table = apply(self.table, typed_event)

    def sent(self, topic, value):
        if topic == "status":
            self._beats.setdefault(value["beat"], self.now)
        elif topic in ("event", "state"):
            assert value["seq"] <= len(self.events), "published before it was on disk"

    def _turn_the_loop(self):
        inbox = self.loop.parts.intake.inbox
        self.loop.step(None if inbox.empty() else inbox.get())
        lit = {lamp: signal for lamp, signal in self.lamps.signals.items() if lamp != "fault"}
        right = {} if self.recorded.fault else signals(self.table, self.conditions)
        assert lit == right, "a wrong lamp is lit"

    def _carry_news(self):
        if not (connection := self.link.connection) or connection.dead:
            return
        while connection.unacknowledged and self.rng.random() < 0.7:
            connection.unacknowledged.popleft().acknowledged = True
        for _ in range(min(len(connection.unsent), self.rng.randint(1, 6))):
            topic, value, receipt = connection.unsent.popleft()
            connection.unacknowledged.append(receipt)
            self._hear(topic, value)

    def _hear(self, topic, value):
        self.retained[topic] = value
        if topic == "event":
            assert value == self.events[value["seq"] - 1]
            assert value["seq"] <= len(self.heard) + 1, "a subscriber saw a gap"
            self.tally["events sent again"] += value["seq"] <= len(self.heard)
            self.heard[value["seq"] - 1 : value["seq"]] = [value]
        for dealer in self.dealers.values():
            if self.rng.random() < 0.15:
                continue
            if topic == "state":
                dealer.state = value
            elif topic == "status":
                dealer.beat = value["beat"], self._beats[value["beat"]]
            elif topic == f"reply/{dealer.name}":
                self._replied(dealer, value)

    def _replied(self, dealer, reply):
        self.tally[reply.get("reason", "acknowledged")] += 1
        assert reply.get("reason") != "internal_error"
        if reply["ok"]:
            recorded = self._caused.get(json.dumps([dealer.name, reply["id"]]))
            assert reply["event"] == recorded, "what was acknowledged is not on record"
        if dealer.awaited and dealer.awaited.command["id"] == reply["id"]:
            dealer.awaited = None

    def _deal(self):
        dealer = self.rng.choice(list(self.dealers.values()))
        if sent := dealer.act(self.now):
            self._commands[json.dumps([dealer.name, sent.command["id"]])] = sent
            self._wandering.append(Delivery(TOPICS("command", dealer.name), sent.payload, False))

    def _carry_a_command(self):
        """In any order; some are lost, and some arrive again."""
        if self._wandering:
            index, luck = self.rng.randrange(len(self._wandering)), self.rng.random()
            message = self._wandering[index] if luck < 0.15 else self._wandering.pop(index)
            if luck < 0.9 and self.link.connection:
                self.link.on_message(message)

    def _throw(self):
        self._throws += 1
        faces, doubt = (
            (self.rng.randint(1, 6), self.rng.randint(1, 6)),
            self.rng.choice([None, None, Message("doubts.cocked")]),
        )
        reading = Reading(
            "camera",
            faces,
            self.now - 1,
            self.now,
            doubt,
            resume_points={"camera": str(self._throws)},
        )
        self._unrecorded[str(self._throws)] = reading
        self.loop.parts.intake.inbox.put(reading)

    def _pass_time(self):
        self.now += self.rng.uniform(0, 0.3)

    def _stall(self):
        self.now += self.rng.uniform(3, 30)

    def _step_the_clock(self):
        self.tally["clock steps"] += 1
        self._wall += self.rng.uniform(-1e6, 1e6)

    def _disconnect(self):
        self.tally["disconnections"] += 1
        if self.link.connection:
            self.link.connection.dead = True

    def _reconnect(self):
        if not (connection := self.link.connection):
            self.link.connection = Connection(self)
        elif connection.dead:
            self.link.connection = None

    def _fill_the_disk(self):
        self.disk_full = True

    def _free_the_disk(self):
        self.disk_full = False

    def _settle(self):
        self._stormy = self.disk_full = False
        for _ in range(500):
            self._reconnect()
            self._turn_the_loop()
            self._carry_news()
        journal = self.recorded.journal
        assert not self._unrecorded, "a throw was lost"
        assert self.heard == self.events == [as_json(event) for event in journal.read()], (
            "an event was lost"
        )
        assert self.retained["state"] == as_json(view(self.table, self.conditions))
        assert not any(found for _, found in audit(journal, Span(0, journal.seq)))
        journal.verify()


if __name__ == "__main__":
    steps, first = [*map(int, sys.argv[1:]), *(1_000_000, 0)[len(sys.argv) - 1 :]]
    logging.disable(logging.WARNING)
    total = Counter()
    for seed in range(first, first + -(-steps // STEPS_A_WORLD)):
        with tempfile.TemporaryDirectory() as folder:
            total += World(seed, Path(folder)).run(STEPS_A_WORLD).tally
    print(*(f"{count:8,} {name}" for name, count in total.most_common()), sep="\n")

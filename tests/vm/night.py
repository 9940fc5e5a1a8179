"""A station that plays through power cuts, and holds the table to all that it has said."""

import json
import queue
import random
import threading
import time
from collections import Counter
from uuid import uuid4

from tablectl.mqtt.link import Link
from tests.support.clients import TOPICS
from tests.vm.table import START_S, slowly

STATION = "night"
MOST_ROLLS_BEFORE_A_CUT = 20
RESEND_S = 5


class Night:
    def __init__(self, table, seed):
        self._table = table
        self._random = random.Random(seed)
        self._unanswered = None
        self._rolls = []  # These are the events in the replies, in order.
        self._published = {}
        self._checked = 0
        self.counts = Counter()

    def play_until_the_power_goes(self):
        """Each roll follows the reply to the last, so the cut always finds one under way."""
        with _Station(self._table.client.link.broker) as station:
            for _ in range(self._random.randint(1, MOST_ROLLS_BEFORE_A_CUT)):
                sent_at = time.monotonic()
                self._roll(station, lambda: True)
            one_roll_s = time.monotonic() - sent_at
            delay = self._random.uniform(0, 2 * one_roll_s)
            cut = threading.Timer(delay, self._table.guest.pull_plug)
            cut.start()
            while self._roll(station, cut.is_alive):
                pass
        self._table.cut_power()
        self._published |= {event["seq"]: event for event in self._table.client.heard["event"]}
        self.counts["cuts"] += 1

    def _roll(self, station, powered):
        dice = [self._random.randint(1, 6), self._random.randint(1, 6)]
        self._unanswered = {"cmd": "roll", "dice": dice, "id": uuid4().hex}
        return self._send_until_answered(station, powered)

    def _send_until_answered(self, station, powered):
        reply = station.send(self._unanswered, powered)
        if reply:
            assert reply["ok"], reply
            assert sorted(reply["event"]["dice"]) == sorted(self._unanswered["dice"])
            self._rolls.append(reply["event"])
            self.counts["acknowledged rolls"] += 1
        return reply

    def resume(self):
        """Sends again the roll that had no reply, as a station does."""
        with _Station(self._table.client.link.broker) as station:
            reply = self._send_until_answered(station, lambda: True)
        was_on_disk = reply.get("repeat", False)
        self.counts["cuts after the commit" if was_on_disk else "cuts before the commit"] += 1

    def check_the_latest(self):
        """Checks the journal from where the last check ended."""
        self._checked = self._check_after(self._checked)

    def check_everything(self):
        self._check_after(0)

    def _check_after(self, seq):
        events = self._table.events(after=seq)
        rolls = [event for event in events if event["type"] == "roll"]
        acknowledged = [roll for roll in self._rolls if roll["seq"] > seq]
        assert rolls == acknowledged, "a roll was lost or doubled"
        assert {event["type"] for event in events} <= {"rules", "roll"}
        for event in events:
            assert self._published.get(event["seq"], event) == event
        return events[-1]["seq"]


class _Station:
    """Unlike the product's sender, it keeps a command's id for as long as the test likes."""

    def __init__(self, broker):
        self._replies = queue.SimpleQueue()
        self._link = Link(broker, [TOPICS("reply", STATION)], self._replies.put)

    def __enter__(self):
        self._link.start()
        slowly(lambda: self._link.connection)
        return self

    def __exit__(self, *_):
        self._link.stop()

    def send(self, command, powered):
        """Gives the reply, or None if the power went first."""
        started = time.monotonic()
        sent_at = None
        while powered() or not self._replies.empty():
            now = time.monotonic()
            assert now - started < START_S, "the table does not answer"
            connection = self._link.connection
            if connection and (sent_at is None or now - sent_at > RESEND_S):
                connection.publish(TOPICS("command", STATION), command)
                sent_at = now
            try:
                reply = json.loads(self._replies.get(timeout=0.05).payload)
            except queue.Empty:
                continue
            if reply["id"] == command["id"]:
                return reply
        return None

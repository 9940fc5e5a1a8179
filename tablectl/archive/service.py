"""The archive's loop: it follows every table that it hears of, and looks after its disk."""

import logging
import math
import queue
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from tablectl.archive.folders import LOCK_FILE, all_copies, table_of
from tablectl.archive.follower import Follower
from tablectl.archive.protocol import Ask, answer_topic, ask_topic, read_answer
from tablectl.journal.data_folder import locked
from tablectl.journal.errors import JournalError
from tablectl.journal.evidence.retention import WARN_BELOW, DiskWatch, KeepingTimes, delete_old
from tablectl.journal.head_file import head_in
from tablectl.mqtt.link import Broker, Delivery, Link
from tablectl.mqtt.listener import as_object
from tablectl.mqtt.topics import NAME, Topics

MOST_TABLES = 200
TICK_S = 0.1
LOOK_EVERY_S = 1
INDEXED_AT_A_TIME = 5000
# Files that have had their days go once less than this is free, which is before any warning.
KEPT_FREE = WARN_BELOW + 600 * 10**6

log = logging.getLogger(__name__)


class TableProgress(NamedTuple):
    table: str
    kept: int
    events_behind: int
    lag_s: float
    silent_s: float
    alarms: int


class Archive:
    def __init__(self, root: Path, broker: Broker, times: KeepingTimes) -> None:
        """Raises `JournalError` if the folder cannot be used, or another archive has it."""
        self._held = ExitStack()
        self._held.enter_context(locked(root, LOCK_FILE))
        self._root = root
        self._times = times
        self._name = uuid4().hex
        self.disk = DiskWatch(root)
        # Any thread may read this.
        self.progress: list[TableProgress] = []
        self._followers: dict[str, Follower] = {}
        self._inbox = queue.SimpleQueue[Delivery | None]()
        self.link = Link(broker, [Topics("+")("head"), answer_topic("+")], self._inbox.put)
        self._started_at = time.monotonic()
        self._said = ""
        self._stopping = False

    def run(self, alive: Callable[[], object] = lambda: None) -> None:
        with self._held:
            self.link.start()
            self._held.callback(self.link.stop)
            for copy in all_copies(self._root):
                self._follower_of(table_of(copy) or "")
            ticked_at = looked_at = -math.inf
            while not self._stopping:
                with suppress(queue.Empty):
                    self._take(self._inbox.get(timeout=TICK_S))
                now = time.monotonic()
                if self.link.connection and now - ticked_at >= TICK_S:
                    ticked_at = now
                    for follower in self._followers.values():
                        follower.tick(now)
                if now - looked_at >= LOOK_EVERY_S:
                    looked_at = now
                    self._look_round(now)
                    alive()

    def stop(self) -> None:
        """This is safe from a signal handler, or from another thread."""
        self._stopping = True
        self._inbox.put(None)

    def _take(self, delivery: Delivery | None) -> None:
        if delivery is None:
            return
        _, table, topic = delivery.topic.split("/")
        if topic == "head":
            head = head_in(as_object(delivery.payload))
            if head and (follower := self._follower_of(table)):
                follower.hear_head(head, time.monotonic())
        elif table in self._followers and (answer := read_answer(delivery.payload)):
            self._followers[table].take(*answer, time.monotonic())

    def _follower_of(self, table: str) -> Follower | None:
        if table not in self._followers:
            # The name becomes a folder's, so only a table's own kind of name will do.
            if not NAME.fullmatch(table) or len(self._followers) >= MOST_TABLES:
                log.warning("%r is not archived: it is no table's name, or one too many", table)
                return None
            send = partial(self._send, table)
            follower = Follower(table, self._root, self._name, send, self.disk, self._times)
            self._followers[table] = follower
            self._held.callback(follower.close)
        return self._followers[table]

    def _send(self, table: str, ask: Ask) -> None:
        if connection := self.link.connection:
            connection.publish_text(ask_topic(table), ask.model_dump_json(), qos=0)

    def _look_round(self, now: float) -> None:
        trouble = "" if self.link.connection else self.link.trouble
        try:
            self._tidy(now)
        except (OSError, JournalError) as error:
            trouble = f"cannot tidy {self._root}: {error}"
        if trouble and trouble != self._said:
            log.warning("%s", trouble)
        self._said = trouble
        self.progress = [
            TableProgress(
                table,
                follower.kept,
                follower.events_behind,
                follower.lag_s(now),
                now - max(follower.answered_at, self._started_at),
                len(follower.alarms()),
            )
            for table, follower in self._followers.items()
        ]

    def _tidy(self, now: float) -> None:
        """A copy's files are left alone until it is whole and indexed, and its holds are known."""
        stock = []
        for follower in self._followers.values():
            copy = follower.copy
            if copy and not follower.events_behind:
                index = copy.journal.indexed(most=INDEXED_AT_A_TIME)
                if index.seq == copy.journal.seq:
                    stock += [(copy.retention, shelf) for shelf in copy.shelves.values()]
        delete_old(stock, time.time(), KEPT_FREE - self.disk.measure())
        self.disk.make_room(stock, time.time(), now)

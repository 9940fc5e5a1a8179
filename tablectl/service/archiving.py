"""Joins a table to its archives, over a connection of their own."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tablectl.archive.protocol import answer_topic, ask_topic
from tablectl.archive.source import ArchiveSource
from tablectl.journal.store import Journal
from tablectl.mqtt.link import Broker, Delivery, Link
from tablectl.waiting import wait_for

# At a stop, an archive that was heard this lately is given this long to fetch the last events.
HEARD_WITHIN_S = 5
LAST_FETCH_S = 1.5


@contextmanager
def answering_archives(
    source: ArchiveSource,
    broker: Broker,
    table: str,
    journal: Journal,
    is_on_air: Callable[[], object],
) -> Iterator[None]:
    """It waits until the table is on the air, so that one which must stand down sends nothing."""

    def answer(delivery: Delivery) -> None:
        reply = None if delivery.retained else source.answer(delivery.payload)
        if reply and link.connection:
            link.connection.publish_text(answer_topic(table), reply, qos=0)

    def objection() -> str | None:
        return None if is_on_air() else "the table is not on the air"

    link: Link = Link(broker, [ask_topic(table)], answer, objection=objection)
    link.start()
    try:
        yield
        if time.monotonic() - source.watch.heard_at < HEARD_WITHIN_S:
            wait_for(lambda: source.watch.kept >= journal.seq, LAST_FETCH_S)
    finally:
        link.stop()

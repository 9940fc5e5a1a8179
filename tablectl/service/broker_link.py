"""The controller's own connection to the broker."""

import hashlib
from collections.abc import Callable

from tablectl.health import Health
from tablectl.journal.errors import JournalError
from tablectl.language.message import verbatim
from tablectl.mqtt.link import Broker, Delivery, Link
from tablectl.mqtt.payloads import OFFLINE, Status
from tablectl.mqtt.topics import Topics
from tablectl.waiting import wait_for
from tablectl.wire.codec import encode


def controllers_link(
    broker: Broker,
    topics: Topics,
    objection: Callable[[], str | None],
    on_message: Callable[[Delivery], object],
    on_change: Callable[[], object],
) -> Link:
    return Link(
        broker,
        subscriptions=[topics("command", "+"), topics("head")],
        on_message=on_message,
        on_change=on_change,
        will=(topics("status"), encode(OFFLINE)),
        client_id=_client_id(broker, topics),
        objection=objection,
    )


def announce_failure(broker: Broker, topics: Topics, error: JournalError) -> None:
    """Tells the stations why the table could not start, since the crew cannot see its log."""
    devices = {"journal": Health(False, verbatim(str(error)))}
    status = Status(online=False, devices=devices)
    # A link counts as connected once it has subscribed, so it needs some topic.
    link = Link(broker, [topics("head")], lambda _: None)
    link.start()
    wait_for(lambda: link.connection or link.trouble, 2)
    if link.connection:
        link.connection.publish(topics("status"), encode(status), retain=True).wait(1)
    link.stop()


def _client_id(broker: Broker, topics: Topics) -> str:
    """The id is the same at every start, so that a restart displaces the old connection's will.

    Any account that knew the id could displace the controller too, so where there are accounts
    the id is derived from the controller's password.
    """
    if not broker.password:
        return topics()
    secret = hashlib.pbkdf2_hmac("sha256", broker.password.encode(), topics().encode(), 20_000)
    return f"{topics()}/{secret.hex()[:16]}"

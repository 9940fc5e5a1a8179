"""The controller's own connection to the broker."""

import hashlib
from collections.abc import Callable

from tablectl.mqtt.link import Broker, Delivery, Link
from tablectl.mqtt.topics import Topics
from tablectl.service.status import OFFLINE


def controllers_link(
    broker: Broker,
    topics: Topics,
    on_message: Callable[[Delivery], object],
    on_change: Callable[[], object],
) -> Link:
    return Link(
        broker,
        subscriptions=[topics("command", "+"), topics("head")],
        on_message=on_message,
        on_change=on_change,
        will=(topics("status"), OFFLINE),
        client_id=_client_id(broker, topics),
    )


def _client_id(broker: Broker, topics: Topics) -> str:
    """The id is the same at every start, so that a restart displaces the old connection's will.

    Any account that knew the id could displace the controller too, so where there are accounts
    the id is derived from the controller's password.
    """
    if not broker.password:
        return topics()
    secret = hashlib.pbkdf2_hmac("sha256", broker.password.encode(), topics().encode(), 20_000)
    return f"{topics()}/{secret.hex()[:16]}"

"""A connection to the broker that reconnects by itself, and never sends anything late.

paho queues what it could not send and delivers it after a reconnection, which would replay old
state or commands. So each connection gets a new client, and the old one's queue goes with it.
"""

import ipaddress
import json
import logging
import select
import socket
import ssl
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any

from paho.mqtt.client import Client, MQTTMessage, MQTTMessageInfo
from paho.mqtt.enums import CallbackAPIVersion

LOOPBACK = "127.0.0.1"
KEEPALIVE_S = 5
RETRY_S = 0.5
POLL_S = 0.1
log = logging.getLogger(__name__)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class Broker:
    host: str
    port: int
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    tls: ssl.SSLContext | None = None

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Delivery:
    topic: str
    payload: bytes
    retained: bool


class Receipt:
    """Tells whether the broker has taken a published message."""

    def __init__(self, info: MQTTMessageInfo) -> None:
        self._info = info

    @property
    def acknowledged(self) -> bool:
        return not self._info.rc and self._info.is_published()

    def wait(self, seconds: float) -> None:
        with suppress(RuntimeError, ValueError):
            self._info.wait_for_publish(seconds)


def _encoded(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


class Connection:
    """One connection, from its subscriptions to its end.

    Whoever publishes also writes to the socket, which never blocks. Left to paho's own thread, a
    roll would wait for Python's lock until the table's loop had nothing more to do.
    """

    def __init__(self, client: Client) -> None:
        self._client = client
        self._lock = threading.RLock()

    def publish(self, topic: str, value: object, *, retain: bool = False, qos: int = 1) -> Receipt:
        return self.publish_text(topic, _encoded(value), retain=retain, qos=qos)

    def publish_text(
        self, topic: str, text: str | bytes, *, retain: bool = False, qos: int = 1
    ) -> Receipt:
        with self._lock:
            return Receipt(self._client.publish(topic, text, qos, retain))

    def poll(self) -> bool:
        """Waits a little for the socket, and serves it. Returns False once it has closed."""
        client = self._client
        with self._lock:
            sock: Any = client.socket()
            # TLS may hold bytes that it has already decrypted, which `select` cannot see.
            has_buffered = isinstance(sock, ssl.SSLSocket) and sock.pending()
        if sock and not has_buffered:
            writers = [sock] if client.want_write() else []
            # A publisher may have found the socket broken, and closed it meanwhile.
            with suppress(OSError, ValueError):
                select.select([sock], writers, [], POLL_S)
        with self._lock:
            return not (client.loop_read() or client.loop_write() or client.loop_misc())

    def close(self) -> None:
        with self._lock:
            self._client.disconnect()
            if sock := self._client.socket():
                sock.close()


class Link:
    """Keeps a connection open on a thread of its own. The callbacks run on that thread."""

    def __init__(
        self,
        broker: Broker,
        subscriptions: Sequence[str],
        on_message: Callable[[Delivery], object],
        on_change: Callable[[], object] = lambda: None,
        will: tuple[str, object] | None = None,
        client_id: str = "",
        objection: Callable[[], str | None] = lambda: None,
    ) -> None:
        """`objection` is asked before each connection, and may give a reason not to make it."""
        self.broker = broker
        self.connection: Connection | None = None
        self.trouble = ""  # This says why there is no connection, once one has been tried.
        self._subscriptions = subscriptions
        self._on_message = on_message
        self._on_change = on_change
        self._will = will
        self._client_id = client_id
        self._objection = objection
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_connected, name="mqtt", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(3)

    def _keep_connected(self) -> None:
        while not self._stopping.is_set():
            try:
                self._run_one_connection()
            except (OSError, ValueError) as error:
                self.trouble = f"cannot reach the broker at {self.broker}: {error}"
            except Exception as error:  # If this thread died, we would never reconnect.
                log.exception("the connection to the broker failed")
                self.trouble = f"lost the broker at {self.broker}: {error!r}"
            self.connection = None
            self._on_change()
            self._stopping.wait(RETRY_S)

    def _run_one_connection(self) -> None:
        objection = self._objection()
        if objection:
            self.trouble = objection
            return
        client = self._new_client()
        connection = Connection(client)
        received: list[MQTTMessage] = []
        # This is what to report if the connection ends at the stage that it has reached.
        trouble = f"the broker at {self.broker} does not answer; does it need TLS?"

        def connected(_client: Client, _data: Any, _flags: Any, reason: Any, _more: Any) -> None:
            nonlocal trouble
            if reason.is_failure:
                trouble = f"the broker at {self.broker} refused us: {reason}"
            else:
                client.subscribe([(topic, 1) for topic in self._subscriptions])

        def subscribed(*_: Any) -> None:
            nonlocal trouble
            self.connection = connection
            trouble = f"lost the broker at {self.broker}"
            self._on_change()

        client.on_connect = connected
        client.on_subscribe = subscribed
        client.on_message = lambda _client, _data, message: received.append(message)
        with closing(connection):
            client.connect(self.broker.host, self.broker.port, KEEPALIVE_S)
            while not self._stopping.is_set() and connection.poll():
                # Messages are passed on outside the lock, so that a flood holds up no publisher.
                while received:
                    self._pass_on(received.pop(0))
            self.trouble = trouble

    def _pass_on(self, message: MQTTMessage) -> None:
        try:
            self._on_message(Delivery(message.topic, bytes(message.payload), message.retain))
        except Exception:
            log.exception("could not handle a message")

    def _new_client(self) -> Client:
        def opened(_client: Client, _data: Any, sock: Any) -> None:
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        client = Client(CallbackAPIVersion.VERSION2, self._client_id, reconnect_on_failure=False)
        client.connect_timeout = 2
        client.on_socket_open = opened
        # Zero means no limit. With one, a roll would queue behind the refusals of a flood.
        client.max_inflight_messages = 0
        client.username_pw_set(self.broker.username, self.broker.password)
        if self.broker.tls:
            client.tls_set_context(self.broker.tls)
        if self._will:
            topic, value = self._will
            client.will_set(topic, _encoded(value), qos=1, retain=True)
        return client

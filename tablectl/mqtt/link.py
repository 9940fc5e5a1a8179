"""A connection to the broker that mends itself, and never sends anything late.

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
TEND_S = 0.1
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

    Whoever publishes also writes the socket, which never blocks. Left to paho's own thread, a roll
    would wait for Python's lock until the table's loop had nothing more to do.
    """

    def __init__(self, client: Client) -> None:
        self._client, self._lock = client, threading.RLock()

    def publish(self, topic: str, value: object, *, retain: bool = False, qos: int = 1) -> Receipt:
        return self.publish_text(topic, _encoded(value), retain=retain, qos=qos)

    def publish_text(self, topic: str, text: str, *, retain: bool = False, qos: int = 1) -> Receipt:
        with self._lock:
            return Receipt(self._client.publish(topic, text, qos, retain))

    def tend(self) -> bool:
        """Waits a little for the socket, and does what is due on it. False once it has closed."""
        client = self._client
        with self._lock:
            sock: Any = client.socket()
            decrypted = isinstance(sock, ssl.SSLSocket) and sock.pending()
        if sock and not decrypted:
            with suppress(OSError, ValueError):  # a publisher found it broken, and closed it
                select.select([sock], [sock] * client.want_write(), [], TEND_S)
        with self._lock:
            return not (client.loop_read() or client.loop_write() or client.loop_misc())

    def close(self) -> None:
        with self._lock:
            self._client.disconnect()
            if sock := self._client.socket():
                sock.close()


class Link:
    """The callbacks run on the network's thread."""

    def __init__(
        self,
        broker: Broker,
        subscriptions: Sequence[str],
        on_message: Callable[[Delivery], object],
        on_change: Callable[[], object] = lambda: None,
        will: tuple[str, object] | None = None,
        client_id: str = "",
    ) -> None:
        self.broker = broker
        self.connection: Connection | None = None
        self.trouble = ""  # why there is no connection, once one has been tried
        self._subscriptions, self._will, self._client_id = subscriptions, will, client_id
        self._on_message, self._on_change = on_message, on_change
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
                self._converse()
            except (OSError, ValueError) as error:
                self.trouble = f"cannot reach the broker at {self.broker}: {error}"
            except Exception as error:  # or we would be deaf for good
                log.exception("the connection to the broker failed")
                self.trouble = f"lost the broker at {self.broker}: {error!r}"
            self.connection = None
            self._on_change()
            self._stopping.wait(RETRY_S)

    def _converse(self) -> None:
        client, heard = self._new_client(), list[MQTTMessage]()
        connection, trouble = (
            Connection(client),
            f"the broker at {self.broker} does not answer; does it need TLS?",
        )

        def connected(_client: Client, _data: Any, _flags: Any, reason: Any, _more: Any) -> None:
            nonlocal trouble
            if reason.is_failure:
                trouble = f"the broker at {self.broker} refused us: {reason}"
            else:
                client.subscribe([(topic, 1) for topic in self._subscriptions])

        def subscribed(*_: Any) -> None:
            nonlocal trouble
            self.connection, trouble = connection, f"lost the broker at {self.broker}"
            self._on_change()

        client.on_connect, client.on_subscribe = connected, subscribed
        client.on_message = lambda _client, _data, message: heard.append(message)
        with closing(connection):
            client.connect(self.broker.host, self.broker.port, KEEPALIVE_S)
            while not self._stopping.is_set() and connection.tend():
                while heard:  # outside the lock, so that a flood holds up no publisher
                    self._pass_on(heard.pop(0))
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
        client.connect_timeout, client.on_socket_open = 2, opened
        client.max_inflight_messages = 0  # or a roll would queue behind a flood's refusals
        client.username_pw_set(self.broker.username, self.broker.password)
        if self.broker.tls:
            client.tls_set_context(self.broker.tls)
        if self._will:
            client.will_set(self._will[0], _encoded(self._will[1]), qos=1, retain=True)
        return client

"""A connection to the broker that mends itself, and never sends anything late.

paho queues what it could not send and delivers it after a reconnection, which would replay old
state or commands. So each connection gets a new client, and the old one's queue goes with it.
"""

import ipaddress
import json
import logging
import socket
import ssl
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from paho.mqtt.client import Client, MQTTMessage, MQTTMessageInfo, topic_matches_sub
from paho.mqtt.enums import CallbackAPIVersion

LOOPBACK = "127.0.0.1"
KEEPALIVE_S = 5
RETRY_S = 0.5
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
class Message:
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
    """One connection, from its subscriptions to its end."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def publish(self, topic: str, value: object, *, retain: bool = False, qos: int = 1) -> Receipt:
        return self.publish_text(topic, _encoded(value), retain=retain, qos=qos)

    def publish_text(self, topic: str, text: str, *, retain: bool = False, qos: int = 1) -> Receipt:
        return Receipt(self._client.publish(topic, text, qos, retain))


class Link:
    """The callbacks run on the network's thread."""

    def __init__(
        self,
        broker: Broker,
        subscriptions: Sequence[str],
        on_message: Callable[[Message], object],
        on_change: Callable[[], object] = lambda: None,
        will: tuple[str, object] | None = None,
        client_id: str = "",
    ) -> None:
        self.broker = broker
        self.connection: Connection | None = None
        self.trouble = ""  # why there is no connection, once one has been tried
        self._subscriptions, self._will, self._client_id = subscriptions, will, client_id
        self._on_message, self._on_change = on_message, on_change
        self._stopping, self._ended = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_connected, name="mqtt", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._ended.set()
        self._thread.join(3)

    def _keep_connected(self) -> None:
        while True:
            self._ended = ended = threading.Event()
            if self._stopping.is_set():
                return
            client = self._new_client(ended)
            try:
                client.connect(self.broker.host, self.broker.port, KEEPALIVE_S)
            except (OSError, ValueError) as error:
                self.trouble = f"cannot reach the broker at {self.broker}: {error}"
                self._on_change()
            else:
                client.loop_start()
                ended.wait()
                self.trouble = (
                    self.trouble or f"the broker at {self.broker} hung up; does it need TLS?"
                )
                self.connection = None
                self._on_change()
                client.disconnect()
                client.loop_stop()
            self._stopping.wait(RETRY_S)

    def _new_client(self, ended: threading.Event) -> Client:
        def connected(client: Client, _data: Any, _flags: Any, reason: Any, _more: Any) -> None:
            if reason.is_failure:
                self.trouble = f"the broker at {self.broker} refused us: {reason}"
                ended.set()
            else:
                client.subscribe([(topic, 1) for topic in self._subscriptions])

        def subscribed(client: Client, *_: Any) -> None:
            self.connection, self.trouble = Connection(client), f"lost the broker at {self.broker}"
            self._on_change()

        def received(_client: Client, _data: Any, message: MQTTMessage) -> None:
            try:
                # amqtt also sends retained messages that only other clients asked for.
                if any(topic_matches_sub(topic, message.topic) for topic in self._subscriptions):
                    self._on_message(Message(message.topic, bytes(message.payload), message.retain))
            except Exception:  # paho's thread would die, and still claim to be connected
                log.exception("could not handle a message")

        def opened(_client: Client, _data: Any, sock: Any) -> None:
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        client = Client(CallbackAPIVersion.VERSION2, self._client_id, reconnect_on_failure=False)
        client.connect_timeout = 2
        client.username_pw_set(self.broker.username, self.broker.password)
        if self.broker.tls:
            client.tls_set_context(self.broker.tls)
        if self._will:
            client.will_set(self._will[0], _encoded(self._will[1]), qos=1, retain=True)
        client.on_connect, client.on_subscribe, client.on_message = connected, subscribed, received
        client.on_socket_open, client.on_disconnect = opened, lambda *_: ended.set()
        return client

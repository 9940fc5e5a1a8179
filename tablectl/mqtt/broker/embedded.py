"""The broker for a table that names none: amqtt, on loopback only."""

import asyncio
import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from weakref import WeakKeyDictionary

from amqtt.broker import Broker as Amqtt
from amqtt.mqtt.protocol.broker_handler import BrokerProtocolHandler
from amqtt.session import Session

from tablectl.mqtt.broker.backlog import Backlog
from tablectl.mqtt.broker.event_loop import event_loop
from tablectl.mqtt.link import LOOPBACK, Broker
from tablectl.mqtt.topics import PAGES_ACCOUNT, PAGES_MAY_READ

log = logging.getLogger(__name__)


class _Broker(Amqtt):  # type: ignore[misc]
    def __init__(self, settings: dict[str, object]) -> None:
        super().__init__(settings)
        self._backlogs = WeakKeyDictionary[BrokerProtocolHandler, Backlog]()

    @property
    def port(self) -> int:
        (listening,) = self._servers["default"].instance.sockets
        return int(listening.getsockname()[1])

    async def _run_broadcast(self, _running_tasks: object) -> None:
        """Hands one message to each of its subscribers, and waits for none of them.

        amqtt keeps all sends in one queue, which it clears only from the front. One send that is
        stuck would therefore keep every later message in memory, whoever it was for.
        """
        message = await self._broadcast_queue.get()
        topic = message["topic"]
        for topic_filter, subscribers in self._subscriptions.items():
            if self._matches(topic, topic_filter):
                for session, qos in subscribers:
                    self._send(session, topic, message["data"], min(qos, message.get("qos", qos)))

    async def shutdown(self) -> None:
        """amqtt frees its port last, which a client that is slow to leave could prevent."""
        for server in self._servers.values():
            server.instance.close()
        for _, handler in self._sessions.values():
            if handler.writer:
                handler.writer._writer.transport.close()
        await super().shutdown()

    def _send(
        self, session: Session, topic: str, data: bytes | None, qos: int, retain: bool = False
    ) -> None:
        if session.username == PAGES_ACCOUNT and not PAGES_MAY_READ.fullmatch(topic):
            return
        handler = self._get_handler(session)
        # Every client here is anonymous, and amqtt keeps no session for one that is away.
        if handler is None or not session.transitions.is_connected():
            return
        transport = handler.writer._writer.transport
        if transport.is_closing():
            return
        backlog = self._backlogs.setdefault(handler, Backlog())
        if backlog.is_full:
            # To drop messages would leave a silent gap, whereas a client knows when it is cut off.
            # An orderly close would wait for the client to read.
            log.warning("disconnected MQTT client %r, which fell too far behind", session.client_id)
            transport.abort()
            backlog.discard()
            session.inflight_out.clear()
            return
        size = len(topic) + len(data or b"")
        backlog.add(handler.mqtt_publish(topic, data, qos, retain=retain), size)

    async def _publish_retained_messages_for_subscription(
        self, subscription: tuple[str, int], session: Session
    ) -> None:
        """Stops amqtt sending a new client the retained messages that others had asked for."""
        subscribers = self._subscriptions.get(subscription[0], ())
        if not any(subscriber.client_id == session.client_id for subscriber, _ in subscribers):
            return
        if session.username != PAGES_ACCOUNT:
            await super()._publish_retained_messages_for_subscription(subscription, session)
            return
        for topic, message in self._retained_messages.items():
            if self._matches(topic, subscription[0]):
                self._send(session, topic, message.data, qos=0, retain=True)


@contextmanager
def embedded_broker(port: int) -> Iterator[Broker]:
    """Runs a broker on the port, or on any free one for 0. Raises OSError if it is taken."""
    # amqtt would hide the reason if it could not have the port.
    socket.create_server((LOOPBACK, port)).close()
    # These libraries log each client's leaving as an error.
    for library in "amqtt", "transitions":
        logging.getLogger(library).setLevel(logging.CRITICAL)
    settings: dict[str, object] = {
        "listeners": {"default": {"type": "tcp", "bind": f"{LOOPBACK}:{port}"}},
        "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
        "session_expiry_interval": 60,
    }

    async def start() -> _Broker:
        broker = _Broker(settings)
        await broker.start()
        return broker

    async def stop(broker: Amqtt) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(broker.shutdown(), 1)

    with event_loop("broker") as loop:
        broker = asyncio.run_coroutine_threadsafe(start(), loop).result()
        try:
            yield Broker(LOOPBACK, broker.port)
        finally:
            with suppress(TimeoutError):
                asyncio.run_coroutine_threadsafe(stop(broker), loop).result(2)

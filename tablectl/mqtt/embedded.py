"""The broker for a table that names none: amqtt, on loopback only."""

import asyncio
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from amqtt.broker import Broker as Amqtt
from amqtt.session import Session

from tablectl.mqtt.link import LOOPBACK, Broker


class _Broker(Amqtt):  # type: ignore[misc]
    async def _publish_retained_messages_for_subscription(
        self, subscription: tuple[str, int], session: Session
    ) -> None:
        """Stops amqtt sending a new client the retained messages that others had asked for."""
        subscribers = self._subscriptions.get(subscription[0], ())
        if any(subscriber.client_id == session.client_id for subscriber, _ in subscribers):
            await super()._publish_retained_messages_for_subscription(subscription, session)


@contextmanager
def embedded_broker(port: int) -> Iterator[Broker]:
    """Runs a broker on the port, or on any free one for 0. Raises OSError if it is taken."""
    with socket.create_server((LOOPBACK, port)) as probe:
        port = probe.getsockname()[1]
    # These libraries log each client's leaving as an error.
    for library in "amqtt", "transitions":
        logging.getLogger(library).setLevel(logging.CRITICAL)
    settings = {
        "listeners": {"default": {"type": "tcp", "bind": f"{LOOPBACK}:{port}"}},
        "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
        "session_expiry_interval": 60,
    }

    async def start() -> Amqtt:
        broker = _Broker(settings)
        await broker.start()
        return broker

    async def stop(broker: Amqtt) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(broker.shutdown(), 1)
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, name="broker", daemon=True)
    thread.start()
    broker = asyncio.run_coroutine_threadsafe(start(), loop).result()
    try:
        yield Broker(LOOPBACK, port)
    finally:
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(stop(broker), loop).result(3)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()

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
        """amqtt would send each new client the retained messages that any other had asked for."""
        subscribers = self._subscriptions.get(subscription[0], ())
        if any(subscriber.client_id == session.client_id for subscriber, _ in subscribers):
            await super()._publish_retained_messages_for_subscription(subscription, session)


@contextmanager
def embedded_broker(port: int) -> Iterator[Broker]:
    """Port 0 takes any that is free. Raises OSError if the port is taken."""
    with socket.create_server((LOOPBACK, port)) as probe:
        port = probe.getsockname()[1]
    for chatty in "amqtt", "transitions":  # they log each client's leaving as an error
        logging.getLogger(chatty).setLevel(logging.CRITICAL)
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

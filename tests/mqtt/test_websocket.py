"""The embedded broker's WebSocket, which any page may reach, and so which can only listen."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

import aiohttp
import pytest
from amqtt.adapters import BufferReader
from paho.mqtt.client import CallbackAPIVersion, Client

from tablectl.mqtt.broker import websocket
from tablectl.mqtt.broker.embedded import embedded_broker
from tablectl.mqtt.broker.read_only import NotAllowedError, allowed_packets
from tablectl.mqtt.link import Link
from tests.mqtt.test_embedded import field, packet
from tests.support.clients import TOPICS
from tests.support.programs import eventually, free_port
from tests.support.tables import cli

CONNECT = packet(0x10, field("MQTT") + bytes([4, 2, 0, 60]) + field(""))
SUBSCRIBE = packet(0x82, b"\0\1" + field("#") + b"\1")
PING = packet(0xC0, b"")
PUBLISH = packet(0x30, field(TOPICS("command", "box")) + b"{}")


@pytest.fixture
def broker(stack):
    return stack.enter_context(embedded_broker(0))


@pytest.fixture
def port(stack, broker):
    return stack.enter_context(websocket.websocket_listener(broker, 0))


def test_a_page_hears_the_table_but_no_pin_or_picture_and_can_change_nothing(stack, broker, port):
    by_table = []
    link = Link(broker, ["#"], by_table.append, client_id=TOPICS())
    link.start()
    stack.callback(link.stop)
    table = eventually(lambda: link.connection)
    topics = [TOPICS(name) for name in ("command/box", "reply/box", "picture", "camera", "state")]
    for topic in topics:
        table.publish(topic, "retained", retain=True).wait(10)
    eventually(lambda: len(by_table) == len(topics))

    by_page = Queue()
    page = Client(
        CallbackAPIVersion.VERSION2, TOPICS(), transport="websockets", reconnect_on_failure=False
    )
    page.will_set(TOPICS("command", "box"), "forged", retain=True)
    page.on_connect = lambda *_: page.subscribe("#", qos=1)
    page.on_message = lambda _, __, message: by_page.put((message.topic, message.retain))
    page.on_disconnect = lambda *_: by_page.put("cut off")
    page.connect(broker.host, port)
    page.loop_start()
    stack.callback(page.loop_stop)
    assert by_page.get(timeout=30) == (TOPICS("state"), True)
    for topic in topics:
        table.publish(topic, "live")
    assert by_page.get(timeout=30) == (TOPICS("state"), False)
    page.publish(TOPICS("reading", "tray"), "forged")
    assert by_page.get(timeout=30) == "cut off"

    table.publish("last", "last")
    eventually(lambda: by_table[-1].topic == "last")
    assert link.connection is table
    assert b"forged" not in [message.payload for message in by_table]


def in_a_loop(work):
    """Playwright keeps an event loop of its own running on the tests' thread."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, work).result()


def passed_on(data):
    async def read():
        return [each async for each in allowed_packets(BufferReader(data))]

    return in_a_loop(read())


def test_packets_may_be_split_or_joined_anyhow(port):
    async def replies_to(messages):
        address = f"ws://127.0.0.1:{port}"
        async with aiohttp.ClientSession() as session, session.ws_connect(address) as page:
            for message in messages:
                await page.send_bytes(message)
            replies = b""
            while len(replies) < 9:
                replies += await page.receive_bytes(timeout=30)
            return replies

    data = CONNECT + bytes([0x82, 0x80 | 77, 1]) + b"\0\1" + field("a" * 200) + b"\1"
    granted_qos_0 = packet(0x20, b"\0\0") + packet(0x90, b"\0\1\0")
    assert in_a_loop(replies_to([data])) == granted_qos_0
    assert in_a_loop(replies_to(bytes([byte]) for byte in data)) == granted_qos_0


def test_nothing_can_be_hidden_in_a_packet():
    assert passed_on(CONNECT + packet(0xC0, PUBLISH))[1:] == [PING]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (SUBSCRIBE, "3.1.1"),
        (CONNECT.replace(b"MQTT\4", b"MQTT\5"), "3.1.1"),
        (CONNECT + CONNECT, "read-only"),
        (CONNECT + packet(0x82, b"\0"), "not a packet"),
        (CONNECT + b"\x82\xff\x7f", "limit on a packet"),
        (CONNECT + SUBSCRIBE * 600, "limit on subscriptions"),
    ],
    ids=range(6),
)
def test_anything_else_is_refused(data, words):
    with pytest.raises(NotAllowedError, match=words):
        passed_on(data)


def test_a_flood_of_packets_or_of_pages_is_turned_away(port, monkeypatch):
    monkeypatch.setattr(websocket, "MOST_CLIENTS", 1)

    async def flood():
        address = f"ws://127.0.0.1:{port}"
        async with aiohttp.ClientSession() as session, session.ws_connect(address) as page:
            with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
                await session.ws_connect(address)
            await page.send_bytes(CONNECT + PING * 1000)
            while (message := await page.receive(30)).type is aiohttp.WSMsgType.BINARY:
                pass
            return message.extra

    assert in_a_loop(flood()) == "the limit is 25 packets a second"


def test_a_port_that_is_taken_is_named(stack, tmp_path):
    taken = stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
    ports = f"port = {free_port()}\nwebsocket_port = {taken}"
    (tmp_path / "c.toml").write_text(f'data = "data"\n[broker]\n{ports}')
    result = cli("run", "--config", tmp_path / "c.toml")
    assert f"broker.websocket_port: cannot listen on port {taken}" in result.stderr

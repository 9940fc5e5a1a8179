"""The real embedded broker, behind subscribers that have stopped reading or have gone away."""

import gc
import socket
import tracemalloc
from queue import Queue

import pytest
from paho.mqtt.client import CallbackAPIVersion, Client

from tablectl.mqtt.broker import backlog
from tablectl.mqtt.broker.embedded import embedded_broker

LARGE = 200_000
PATIENCE_S = 30


def field(text):
    return len(text).to_bytes(2) + text.encode()


def packet(kind, body):
    return bytes([kind, len(body)]) + body


def subscriber(stack, broker, qos, *, persistent=False):
    """A bare socket, which reads nothing after the broker has taken its subscription."""
    sock = stack.enter_context(socket.socket())
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    sock.settimeout(PATIENCE_S)
    sock.connect((broker.host, broker.port))
    with_a_will = 0x04 if persistent else 0x06
    header = field("MQTT") + bytes([4, with_a_will, 0, 0])
    sock.sendall(packet(0x10, header + field("stuck") + field("gone") + field("stuck")))
    assert sock.recv(4, socket.MSG_WAITALL)[3] == 0
    sock.sendall(packet(0x82, b"\0\1" + field("flood") + bytes([qos])))
    assert sock.recv(5, socket.MSG_WAITALL)[4] == qos
    return sock


class Healthy:
    """It publishes, and hears both its own messages and the other subscriber's will."""

    def __init__(self, stack, broker):
        self.flood = Queue()
        self.wills = Queue()
        subscribed = Queue()
        self.client = Client(CallbackAPIVersion.VERSION2)
        self.client.on_subscribe = lambda *_: subscribed.put(True)
        self.client.on_message = self.heard
        self.client.connect(broker.host, broker.port)
        self.client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.client.loop_start()
        stack.callback(self.client.loop_stop)
        stack.callback(self.client.disconnect)
        self.client.subscribe([("flood", 1), ("gone", 1)])
        subscribed.get(timeout=PATIENCE_S)

    def heard(self, _client, _data, message):
        (self.flood if message.topic == "flood" else self.wills).put(message.payload[:5])

    def hears_each_of(self, count, size):
        for number in range(count):
            mark = b"%05d" % number
            self.client.publish("flood", mark.ljust(size), qos=1)
            assert self.flood.get(timeout=PATIENCE_S) == mark


@pytest.fixture
def broker(stack):
    return stack.enter_context(embedded_broker(0))


@pytest.fixture
def memory_held(stack):
    tracemalloc.start()
    stack.callback(tracemalloc.stop)

    def held():
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    return held


@pytest.mark.parametrize(("qos", "persistent"), [(0, False), (1, False), (1, True)])
def test_one_that_stops_reading_is_cut_off_and_holds_up_nobody(
    stack, broker, memory_held, caplog, qos, persistent
):
    healthy = Healthy(stack, broker)
    subscriber(stack, broker, qos, persistent=persistent)
    healthy.hears_each_of(2 * backlog.MOST_BYTES // LARGE, LARGE)
    assert healthy.wills.get(timeout=PATIENCE_S) == b"stuck"
    assert memory_held() < backlog.MOST_BYTES / 4
    assert caplog.messages == ["disconnected MQTT client 'stuck', which fell too far behind"]


def test_small_messages_are_bounded_by_their_number(stack, broker, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_MESSAGES", 20)
    healthy = Healthy(stack, broker)
    subscriber(stack, broker, qos=1)
    healthy.hears_each_of(20, 5)
    assert healthy.wills.empty()
    healthy.hears_each_of(20, 5)
    assert healthy.wills.get(timeout=PATIENCE_S) == b"stuck"


def test_nothing_is_kept_for_a_persistent_session_that_is_away(stack, broker, memory_held):
    healthy = Healthy(stack, broker)
    subscriber(stack, broker, qos=1, persistent=True).close()
    healthy.wills.get(timeout=PATIENCE_S)
    healthy.hears_each_of(50, LARGE)
    assert memory_held() < 10 * LARGE
    returned = subscriber(stack, broker, qos=1, persistent=True)
    healthy.client.publish("flood", b"new", qos=1)
    assert returned.recv(14, socket.MSG_WAITALL).endswith(b"new")

"""Sends each throw that is typed at it, such as `3 4`. Usage: sensor.py HOST PORT TABLE NAME"""

import json
import os
import sys
import threading
import time
from uuid import uuid4

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

host, port, table, name = sys.argv[1:]
beat = 0  # Until the table has been heard, this marks a throw as late.
unanswered = {}


def topic(kind):
    return f"tablectl/{table}/{kind}/{name}"


def on_receipt(_client, _data, message):
    global beat
    receipt = json.loads(message.payload)
    beat = receipt["beat"]
    if unanswered.pop(receipt.get("id"), None):
        print(receipt.get("refused", "recorded"), flush=True)


def keep_in_touch():
    while True:
        client.publish(topic("sensor"), '{"online":true}')
        for reading in list(unanswered.values())[:5]:
            client.publish(topic("reading"), reading)
        time.sleep(1)


client = Client(CallbackAPIVersion.VERSION2)
if password := os.environ.get("PASSWORD"):
    client.username_pw_set(f"sensor.{name}", password)
client.will_set(topic("sensor"), '{"online":false}')
client.on_connect = lambda *_: client.subscribe(topic("receipt"))
client.on_message = on_receipt
client.reconnect_delay_set(1, 2)
client.connect_async(host, int(port))
client.loop_start()
threading.Thread(target=keep_in_touch, daemon=True).start()

for line in sys.stdin:
    throw_id = uuid4().hex
    dice = [int(face) for face in line.split()]
    reading = json.dumps({"id": throw_id, "dice": dice, "thrown": True, "beat": beat})
    unanswered[throw_id] = reading
    client.publish(topic("reading"), reading)
while unanswered:
    time.sleep(0.1)

"""Prints each roll of a table once. Usage: python subscriber.py HOST PORT TABLE"""

import json
import sys

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

host, port, table = sys.argv[1:]
latest = 0


def on_connect(client, *_):
    client.subscribe(f"tablectl/{table}/event", qos=1)  # here, so that a reconnection renews it


def on_message(_client, _data, message):
    global latest
    event = json.loads(message.payload)
    if event["seq"] <= latest:
        return  # sent again after an outage
    if latest and event["seq"] > latest + 1:
        print(f"missed events {latest + 1} to {event['seq'] - 1}", flush=True)
    latest = event["seq"]
    if event["type"] in ("void", "correct"):
        print(f"roll {event['voids']} no longer stands", flush=True)
    if event["type"] in ("roll", "correct"):
        print(f"roll {event['seq']}: {event['dice']}, {event['call']}", flush=True)


client = Client(CallbackAPIVersion.VERSION2)
# On an installed table: client.username_pw_set("viewer", PASSWORD)
client.on_connect, client.on_message = on_connect, on_message
client.on_subscribe = lambda *_: print("listening", flush=True)
client.connect(host, int(port))
client.loop_forever()

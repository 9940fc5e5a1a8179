"""Prints each roll of a table once. Usage: python subscriber.py HOST PORT TABLE"""

import json
import sys

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

host, port, table = sys.argv[1:]
latest = None


def on_connect(client, *_):
    # Subscribing here means that a reconnection subscribes again.
    client.subscribe(f"tablectl/{table}/event", qos=1)


def on_message(_client, _data, message):
    global latest
    event = json.loads(message.payload)
    if event["type"] == "lost":
        return  # It only fills a number that a restored journal must not use again.
    if latest and event["seq"] <= latest["seq"] and event["at"] <= latest["at"]:
        return  # It was sent again after an outage.
    if latest and event["seq"] > latest["seq"] + 1:
        print(f"missed events {latest['seq'] + 1} to {event['seq'] - 1}", flush=True)
    latest = event
    if event["type"] == "restored":
        print(f"the journal was restored, as it was at event {event['backup_ends']}", flush=True)
    if event["type"] == "amend":
        print(f"roll {event['amends']} was really {event.get('dice', 'no roll')}", flush=True)
    if event["type"] in ("void", "correct"):
        print(f"roll {event['voids']} no longer stands", flush=True)
    if event["type"] in ("roll", "correct"):
        print(f"roll {event['seq']}: {event['dice']}, {event['call']}", flush=True)


client = Client(CallbackAPIVersion.VERSION2)
# On an installed table: client.username_pw_set("viewer", PASSWORD)
client.on_connect = on_connect
client.on_message = on_message
client.on_subscribe = lambda *_: print("listening", flush=True)
client.connect(host, int(port))
client.loop_forever()

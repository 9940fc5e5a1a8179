"""`tablectl watch`."""

import json
import time
from threading import Event

import click

from tablectl.cli.options import BROKER, configured, json_option
from tablectl.cli.running import on_stop
from tablectl.config.broker import broker_of
from tablectl.config.config_file import Config
from tablectl.mqtt.listener import STALE_S, Listener, News
from tablectl.mqtt.topics import Topics
from tablectl.records.words import local_time, printable, tell
from tablectl.rules.codec import Json
from tablectl.rules.money import show_money
from tablectl.table.showing.work import dues


@click.command()
@configured(*BROKER)
@json_option
def watch(config: Config, as_json: bool) -> None:
    """Follow a table in the terminal: each event, its faults, and when it is out of touch."""
    stopped, screen = Event(), _Screen(as_json)
    on_stop(stopped.set)
    with Listener(broker_of(config), Topics(config.table), "state", "status", "event") as listener:
        while not stopped.is_set():
            for news in listener.during(0.2):
                screen.hear(news)
            screen.look(None if listener.link.connection else listener.link.trouble)


class _Screen:
    """With --json, events go to stdout and all else to stderr."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._state: Json = {}
        self._status: Json = {}
        self._latest: Json = {}
        self._live_at = time.monotonic()
        self._said: set[str] = set()
        self._live = False

    def hear(self, news: News) -> None:
        if news.topic == "state":
            self._state = news.value
        elif news.topic == "event":
            self._event(news.value)
        else:
            self._status = news.value
            if news.value.get("online") and not news.retained and self._state:
                if not self._live:
                    self._note(f"LIVE: {_standing(self._state)}", "green")
                self._live_at, self._live = time.monotonic(), True

    def _event(self, event: Json) -> None:
        seq, latest = event["seq"], self._latest
        if latest and seq <= latest["seq"] and event["at"] <= latest["at"]:
            return  # sent again after an outage; a new journal would be later by the clock
        if latest and seq > latest["seq"] + 1:
            self._note(f"Events {latest['seq'] + 1} to {seq - 1} were missed.", "yellow")
        self._latest, currency = event, self._state.get("currency", "")
        if self._as_json:
            click.echo(json.dumps(event))
            return
        click.echo(f"{local_time(event)[-8:]} {seq:6}  {tell(event, currency)}")
        for due in dues(event):
            sums = (
                f"{verb} {show_money(due[verb], currency)}" for verb in ("take", "pay") if due[verb]
            )
            click.echo(f"{'':19}player {due['player']}: {', '.join(sums) or 'push'}")

    def look(self, trouble: str | None) -> None:
        devices = self._status.get("devices", {}).items()
        notes = {
            f"FAULT {name}: {device['detail']}" for name, device in devices if not device["ok"]
        }
        if self._status.get("online") is False:
            trouble = trouble or "the table's controller is offline"
        if trouble or time.monotonic() - self._live_at > STALE_S:
            self._live = False
            notes.add(f"STALE: {trouble or 'no word from the table'}")
        for note in sorted(notes - self._said):
            self._note(note, "red")
        self._said = notes

    def _note(self, text: str, colour: str) -> None:
        click.secho(printable(text), fg=colour, err=self._as_json)


def _standing(state: Json) -> str:
    if state["game"] == "craps":
        play = f"point {state['point']}" if state["point"] else "puck off"
    else:
        play = f"player {state['thrower']} throws" if state["thrower"] else "the draw"
    return (
        f"{'SIMULATION of ' * state['simulated']}{state['game']}, {play}, at event {state['seq']}"
    )

"""`tablectl watch`."""

import json
import threading
import time

import click

from tablectl.cli.options import BROKER, configured, json_option
from tablectl.cli.running import on_stop
from tablectl.config.table.broker import broker_of
from tablectl.config.table.file import Config
from tablectl.mqtt.listener import STALE_S, Listener, TopicMessage
from tablectl.mqtt.topics import Topics
from tablectl.records.history.times import moment
from tablectl.rules.money import show_money
from tablectl.table.showing.words import event_line, printable
from tablectl.table.showing.work import Due, dues
from tablectl.wire.codec import Json, ShapeError
from tablectl.wire.events import decode_event

LOOK_EVERY_S = 0.2


@click.command()
@configured(*BROKER)
@json_option
def watch(config: Config, as_json: bool) -> None:
    """Follow a table in the terminal: each event, its faults, and when it is out of touch."""
    stopped = threading.Event()
    screen = _Screen(as_json)
    on_stop(stopped.set)
    with Listener(broker_of(config), Topics(config.table), "state", "status", "event") as listener:
        while not stopped.is_set():
            for news in listener.during(LOOK_EVERY_S):
                screen.hear(news)
            screen.show_faults(None if listener.link.connection else listener.link.trouble)


class _Screen:
    """With --json, events go to stdout and all else to stderr."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._state: Json = {}
        self._status: Json = {}
        self._latest_event: Json = {}
        self._faults_shown: set[str] = set()
        self._is_live = False
        self._live_at = time.monotonic()

    def hear(self, news: TopicMessage) -> None:
        if news.topic == "state":
            self._state = news.value
        elif news.topic == "event":
            self._hear_event(news.value)
        else:
            self._hear_status(news)

    def show_faults(self, trouble: str | None) -> None:
        """Prints each fault once, when it begins."""
        faults = {
            f"FAULT {name}: {device['detail']}"
            for name, device in self._status.get("devices", {}).items()
            if not device["ok"]
        }
        if self._status.get("online") is False:
            trouble = trouble or "the table's controller is offline"
        if trouble or time.monotonic() - self._live_at > STALE_S:
            self._is_live = False
            faults.add(f"STALE: {trouble or 'no word from the table'}")
        for fault in sorted(faults - self._faults_shown):
            self._note(fault, "red")
        self._faults_shown = faults

    def _hear_status(self, news: TopicMessage) -> None:
        self._status = news.value
        # A retained status may be hours old.
        if news.value.get("online") and not news.retained and self._state:
            if not self._is_live:
                self._note(f"LIVE: {_how_play_stands(self._state)}", "green")
            self._is_live = True
            self._live_at = time.monotonic()

    def _hear_event(self, event: Json) -> None:
        seq = event["seq"]
        latest = self._latest_event
        if latest and seq <= latest["seq"] and event["at"] <= latest["at"]:
            # It was sent again after an outage. An event of a new journal would be later.
            return
        if latest and seq > latest["seq"] + 1:
            self._note(f"Events {latest['seq'] + 1} to {seq - 1} were missed.", "yellow")
        self._latest_event = event
        if self._as_json:
            click.echo(json.dumps(event))
        else:
            self._print(event)

    def _print(self, published: Json) -> None:
        try:
            event = decode_event(published)
        except ShapeError:
            self._note(f"Event {published['seq']} is from a later tablectl; try --json.", "yellow")
            return
        currency = self._state.get("currency", "")
        _show(f"{moment(event):%H:%M:%S} {event.seq:6}  {event_line(event, currency)}")
        for due in dues(event):
            _show(f"{'':19}player {due.player}: {_sums(due, currency)}")

    def _note(self, text: str, colour: str) -> None:
        _show(text, colour, err=self._as_json)


def _show(text: str, colour: str | None = None, *, err: bool = False) -> None:
    """All but JSON comes this way, since any text from the broker may hold control characters."""
    click.secho(printable(text), fg=colour, err=err)


def _sums(due: Due, currency: str) -> str:
    sums = []
    if due.take:
        sums.append(f"take {show_money(due.take, currency)}")
    if due.pay:
        sums.append(f"pay {show_money(due.pay, currency)}")
    return ", ".join(sums) or "push"


def _how_play_stands(state: Json) -> str:
    """It mentions whichever of a puck and a thrower the game has."""
    facts = [f"SIMULATION of {state['game']}" if state["simulated"] else state["game"]]
    if "point" in state:
        facts.append(f"point {state['point']}" if state["point"] else "puck off")
    if "thrower" in state:
        facts.append(f"player {state['thrower']} throws" if state["thrower"] else "the draw")
    facts.append(f"at event {state['seq']}")
    return ", ".join(facts)

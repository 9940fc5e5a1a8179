import json
import signal

from playwright.sync_api import expect

from tablectl.config.table.broker import broker_of
from tablectl.config.table.file import load_config
from tablectl.mqtt.link import Link
from tablectl.mqtt.topics import Topics
from tablectl.version import VERSION
from tests.support.clients import Client, running, write_config
from tests.support.floor import Floor
from tests.support.pages import shows
from tests.support.programs import eventually


def test_a_table_plays_on_without_the_floor_and_the_pit_sees_it(programs, page, stack, tmp_path):
    floor = Floor(programs, ["t1", "t2"])
    own, impostor = floor.bridged("t1"), floor.bridged("t3", account="t2")
    programs.tablectl(
        "run", "--broker", impostor.broker, "--table", "t3", "--data", tmp_path / "t3"
    )
    stack.enter_context(
        running(write_config(tmp_path, own.broker, sections='[serial]\nport = "none"'))
    )
    client = Client(stack, own.broker)
    page.goto(programs.serve("pit", "--config", floor.config, "--port", 0).address)
    client.send("roll", dice=[3, 3])
    shows(page, tables="t1ON 6", faults="serial:", summary="1 of 1 tables live")
    shows(page, versions=f"tablectl {VERSION}+")

    floor.mosquitto.stop()
    shows(page, why="broker")
    assert client.send("roll", dice=[3, 4])["event"]["outcome"] == "seven_out"
    own.process.send_signal(
        signal.SIGSTOP
    )  # so that we are listening before it finds the floor again
    floor.mosquitto.start()
    heard = []
    pit = Link(broker_of(load_config(str(floor.config))), [Topics("+")("event")], heard.append)
    pit.start()
    stack.callback(pit.stop)
    eventually(lambda: pit.connection)
    own.process.send_signal(signal.SIGCONT)
    # The missing bridge is an event too, which may come before the roll or after it.
    eventually(lambda: [3, 4] in [json.loads(event.payload).get("dice") for event in heard])
    shows(page, tables="t1OFF")
    own.stop()
    expect(page.locator("#tables li")).to_have_text(["t1STALE"])

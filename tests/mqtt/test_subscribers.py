"""`tablectl watch`, and the manual's example."""

import json
import sys
from pathlib import Path

from tests.support.clients import TOPICS, Client, running, write_config
from tests.support.programs import eventually

EXAMPLE = Path(__file__).parents[2] / "docs/subscriber.py"


def test_each_hears_each_roll_once(mosquitto, programs, stack, tmp_path):
    broker, config = mosquitto.broker, write_config(tmp_path, mosquitto.broker)
    watch, as_json = (
        programs.tablectl("watch", "--config", config, *more) for more in ([], ["--json"])
    )
    example = programs.start(sys.executable, EXAMPLE, broker.host, broker.port, "t1")
    client = Client(stack, broker)
    with running(config):
        eventually(
            lambda: (
                "listening" in example.output()
                and all("LIVE" in p.output() for p in (watch, as_json))
            )
        )
        client.send("bet", player=2, bet="pass", amount=1000)
        roll = client.send("roll", dice=[3, 4])["event"]
        client.link.connection.publish(TOPICS("event"), roll).wait(10)
        client.send("correct", dice=[1, 1], reason="mis\x1b[2Jcalled")
    eventually(
        lambda: (
            all("offline" in p.output() for p in (watch, as_json)) and "[1, 1]" in example.output()
        )
    )

    assert example.output().splitlines()[1:] == [
        "roll 3: [3, 4], Seven, front-line winner, take the don'ts",
        "roll 3 no longer stands",
        "roll 4: [1, 1], Two craps, aces, line away, pay the don'ts",
    ]
    assert watch.output().count("3-4  Seven, front-line winner") == 1
    assert "CORRECTED roll 3 from 3-4 to 1-1: mis [2Jcalled (at test)" in watch.output()
    assert "player 2: take €20" in watch.output()
    events = [json.loads(line) for line in as_json.output().splitlines() if line[0] == "{"]
    assert [event["type"] for event in events][-3:] == ["bet", "roll", "correct"]
    watch.terminate()
    assert watch.wait() == 0

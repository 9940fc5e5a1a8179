import random
import threading
import time

from tablectl.mqtt.link import Broker
from tablectl.rules.craps.hand import NUMBERS, Hand
from tests.support.clients import Client
from tests.support.programs import eventually, free_port, listening
from tests.support.tables import cli


def test_keyed_rolls_survive_being_killed(mosquitto, programs, stack, tmp_path, pytestconfig):
    count = pytestconfig.getoption("kills")
    rng, client = random.Random(2), Client(stack, mosquitto.broker)
    rolls = [[rng.randint(1, 6), rng.randint(1, 6)] for _ in range(30 * count)]
    kills = {
        index: rng.uniform(0, 0.006) for index in rng.sample(range(5, len(rolls) - 5, 6), count)
    }
    flags = "--simulate", "--broker", mosquitto.broker, "--data", tmp_path / "data", "--table", "t1"
    services, killer = [programs.tablectl("run", *flags)], None

    def kill_and_restart(delay):
        time.sleep(delay)  # so that it falls anywhere in the handling of a roll
        services[-1].kill()
        services[-1].wait()
        services.append(programs.tablectl("run", *flags))

    replies = []
    for index, dice in enumerate(rolls):
        if index in kills:
            if killer:
                killer.join()
            killer = threading.Thread(target=kill_and_restart, args=(kills[index],))
            killer.start()
        replies.append(client.send("roll", dice=dice))
    killer.join()

    eventually(lambda: len(client.events("roll")) >= len(rolls))
    first_seen = list(dict.fromkeys(event["seq"] for event in client.heard["event"]))
    assert first_seen == list(range(1, len(rolls) + 2))
    assert [event["dice"] for event in client.events("roll")] == rolls
    assert client.events("roll") == [reply["event"] for reply in replies]
    assert [service.returncode for service in services[:-1]] == [-9] * count
    assert any(not status["online"] for status in client.heard["status"])
    hand = Hand()
    for dice, reply in zip(rolls, replies, strict=True):
        hand = hand.after(sum(dice), NUMBERS)
        assert reply["state"]["point"] == hand.point
    wired, lit = client.latest("lamps"), set(replies[-1]["state"]["lamps"])
    eventually(lambda: client.latest("lamps") == {lamp: lamp in lit for lamp in wired})
    assert cli("journal", "verify", "--published", *flags[1:]).exit_code == 0


def test_the_embedded_broker_serves_and_a_second_service_is_refused(programs, stack, tmp_path):
    port, config = free_port(), tmp_path / "table.toml"
    config.write_text(f'table = "t1"\ndata = "data"\nbroker.port = {port}')
    first = programs.tablectl("run", "--config", config)
    eventually(lambda: listening(port))
    client = Client(stack, Broker("127.0.0.1", port))
    client.send("roll", dice=[2, 2])

    second = programs.tablectl("run", "--config", config)
    assert second.wait() == 1
    assert "another tablectl is already using the data folder" in second.output()
    third = programs.tablectl("run", "--config", config, "--data", tmp_path / "other")
    assert third.wait() == 2
    assert f"cannot start the embedded broker on port {port}" in third.output()

    assert client.send("roll", dice=[2, 2])["event"]["outcome"] == "point_made"
    first.terminate()
    assert (first.wait(), "Traceback" in first.output()) == (0, False)

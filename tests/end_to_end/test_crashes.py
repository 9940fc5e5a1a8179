import random
import threading
import time

from tablectl.mqtt.link import Broker
from tablectl.rules.craps.hand import Hand
from tests.support.clients import Client
from tests.support.programs import eventually, free_port, listening


def test_300_keyed_rolls_survive_ten_kills(mosquitto, programs, stack, tmp_path):
    rng, client = random.Random(2), Client(stack, mosquitto.broker)
    rolls = [[rng.randint(1, 6), rng.randint(1, 6)] for _ in range(300)]
    kills = {index: rng.uniform(0, 0.006) for index in rng.sample(range(5, 295, 6), 10)}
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

    eventually(lambda: len(client.events("roll")) >= 300)
    first_seen = list(dict.fromkeys(event["seq"] for event in client.heard["event"]))
    assert first_seen == list(range(1, 302))
    assert [event["dice"] for event in client.events("roll")] == rolls
    assert client.events("roll") == [reply["event"] for reply in replies]
    assert [service.returncode for service in services[:-1]] == [-9] * 10
    assert any(not status["online"] for status in client.heard["status"])
    hand = Hand()
    for dice, reply in zip(rolls, replies, strict=True):
        hand = hand.after(sum(dice))
        assert reply["state"]["point"] == hand.point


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

"""Electronic dice as they really behave, at the real service."""

from itertools import count

import pytest

from tablectl.devices.dice.serial_dice import SerialDice
from tablectl.devices.dice.serial_throws import UNWATCHED_SETTLE_S
from tablectl.mqtt.broker.embedded import embedded_broker
from tablectl.sim.hardware import SimulatedHardware
from tablectl.table.throws.readings import ElectronicDie
from tests.support.clients import Client, running, write_config
from tests.support.programs import eventually


@pytest.fixture
def table(tmp_path, stack):
    def start(top=""):
        broker = stack.enter_context(embedded_broker(0))
        hardware, client = stack.enter_context(SimulatedHardware(1)), Client(stack, broker)
        config = write_config(tmp_path, broker, top, '[serial]\nport = "simulated"')
        stack.enter_context(running(config, hardware))
        client.device("serial", True)
        return hardware.bridge, client

    return start


def test_under_auto_held_dice_wait_and_a_throw_after_a_restart_stands(table):
    bridge, client = table('accept = "auto"')
    client.send("dice_out")
    bridge.shake_and_hold([3, 4])
    assert eventually(lambda: client.events("proposal"))[0]["dice"] == [3, 4]
    client.send("no_roll")
    bridge.reboot()
    client.send("dice_out")
    bridge.throw([2, 4])
    assert [roll["dice"] for roll in eventually(lambda: client.events("roll"))] == [[2, 4]]


def test_the_settling_time_follows_a_change_of_game(table):
    bridge, client = table()
    numbers = count(1)

    def after_a_pause_of(seconds):
        """The pause is in the reports' own times, so a slow machine cannot lengthen it."""
        steps = (0, "moving", 0), (0.1, "rest", 3)
        steps += (0.1 + seconds, "moving", 0), (0.2 + seconds, "placed", 1)
        bridge.play(*((at, kind, die, face) for at, kind, face in steps for die in "12"))
        number = next(numbers)
        return eventually(lambda: client.events("proposal")[number - 1 :])[0]

    pause = UNWATCHED_SETTLE_S - 0.3
    assert client.send("change", game="barbudi")["ok"]
    client.send("seat", players=[1, 2])
    for player in 1, 2:
        assert client.send("draw", player=player, die=player)["ok"]
    eventually(lambda: client.latest("state")["thrower"])
    assert "moved again" in after_a_pause_of(pause)["reason"]
    client.send("no_roll")
    assert client.send("change", game="craps")["ok"]
    assert after_a_pause_of(pause)["dice"] == [3, 3]


def test_the_crew_has_an_hours_warning_of_a_flat_battery(table):
    bridge, client = table()
    bridge.batteries = {"1": 20, "2": 85}
    client.device("serial", False, "die 1 has 20% of its battery left; swap it within")


def test_a_bridge_that_leaves_a_fourth_die_unheard_is_named_as_the_cause():
    serial = SerialDice("unopened", 115_200)
    serial._dice = dict.fromkeys("abc", ElectronicDie("linked", 90))
    assert serial.trouble_with("d", ElectronicDie("near", 90)).code == "health.no_link_free"
    assert serial.trouble_with("d", ElectronicDie("spare", 90)) is None

"""Electronic dice at a running table."""

import pytest

from tablectl.mqtt.broker.embedded import embedded_broker
from tablectl.sim.hardware import SimulatedHardware
from tablectl.table.state import Table
from tablectl.table.throws.observe import Accept, Policy, observe
from tablectl.table.throws.readings import Reading
from tests.support.clients import Client, running, write_config
from tests.support.programs import eventually
from tests.support.tables import cli


def test_only_enrolled_dice_count_and_a_swap_is_one_event(tmp_path, stack):
    broker, hardware = (
        stack.enter_context(embedded_broker(0)),
        stack.enter_context(SimulatedHardware(1)),
    )
    config, client = (
        write_config(tmp_path, broker, sections='[serial]\nport = "x"'),
        Client(stack, broker),
    )
    hardware.bridge.batteries = {"1": 9, "2": 85, "a": 100}
    with running(config, hardware):
        assert cli("enrol", "--config", config, "1", "2").exit_code == 0
        client.device("serial", False, "die 1 has 9% of its battery left")
        eventually(lambda: len(client.latest("status")["dice"]) == 3)
        assert "2             linked   85%   enrolled\n" in cli("enrol", "--config", config).stdout
        assert "is not enrolled" in cli("enrol", "--config", config, "--remove", "7").stderr
        cli("enrol", "--config", config, "A", "--remove", "1", "--reason", "flat")
    with running(config, hardware):
        client.device("serial", True)
        hardware.bridge.throw([6, 4, 3], dice="12a")
        (proposal,) = eventually(lambda: client.events("proposal"))
    assert proposal["dice"] == [3, 4]
    swap = client.events("enrol")[1]
    assert (swap["add"], swap["remove"], swap["reason"], swap["enrolled"]) == (
        ["a"],
        ["1"],
        "flat",
        ["2", "a"],
    )


@pytest.mark.parametrize(
    "fields", ['"add":["a b"]', '"add":"a1"', '"add":["0123456789abc"]', '"add":[]', '"add":["-"]']
)
def test_an_id_that_could_not_go_on_the_wire_is_refused(fields):
    assert '"reason":"invalid"' in cli("play", stdin=f'{{"cmd":"enrol",{fields}}}').stdout


@pytest.mark.parametrize(
    ("out_at", "only_when_out", "kind"),
    [
        (9, False, "roll"),
        (10.5, False, "proposal"),
        (11.1, False, "proposal"),
        (None, False, "proposal"),
        (9, True, "roll"),
        (10.5, True, "proposal"),
        (11.1, True, "reading"),
        (None, True, "reading"),
    ],
)
def test_dice_alone_stand_only_if_thrown_after_dice_out(out_at, only_when_out, kind):
    reading = Reading("serial", (3, 4), began=10, rested=11, saw_throw=False)
    table, policy = Table(dice_out=out_at is not None), Policy(Accept.AUTO, only_when_out)
    assert observe(table, reading, policy, None, out_at or 0).type == kind

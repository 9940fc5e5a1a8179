"""The manual's recipes for a bet and a game, followed to the letter and played at a real table."""

import json
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import expect

from tablectl.mqtt.broker.embedded import embedded_broker
from tablectl.sim.hardware import SimulatedHardware
from tests.recipes.following import Followed
from tests.support.clients import Client, running, write_config
from tests.support.pages import open_patiently, shows, type_on_pad
from tests.support.programs import eventually
from tests.support.tables import cli

PAGE = "docs/recipes.md"


def test_a_new_bet(tmp_path, programs, mosquitto, page, stack):
    copy = Followed(PAGE, "A new bet", tmp_path)
    rules, config = copy.examples["toml"]
    (tmp_path / "house.toml").write_text(rules)
    bet = json.loads(copy.tablectl("rules", "--json", "house.toml"))["bets"]["high_dice"]
    assert bet["edge"] == "1/18"

    top, _, pins = config.partition("\n")
    config = write_config(tmp_path, mosquitto.broker, top, pins)
    hardware = stack.enter_context(SimulatedHardware(0))
    stack.enter_context(running(config, hardware))
    station = programs.serve("station", "--config", config, "--port", 0)
    open_patiently(page, station.address + "base")
    for press in "#tab-bets", "#position-4", "#zone-own-high_dice":
        page.click(press)
    type_on_pad(page, 5)
    page.click("#set")
    expect(page.locator("#zone-own-high_dice")).to_contain_text("5")
    Client(stack, mosquitto.broker).send("roll", dice=[6, 6])
    shows(page, pay="High Dice4$25")
    eventually(lambda: hardware.level(5))


def test_a_new_game(tmp_path):
    copy = Followed(PAGE, "A new game", tmp_path)
    night = copy.call(play_over_and_under)
    assert night["refusals"] == [
        "Player 1 has a bet up already.",
        "That is a craps command, and this table is playing Over and Under.",
        "The game and rules change only with nothing at stake, and bets are up.",
    ]
    assert (night["roll"]["outcome"], night["roll"]["call"]) == ("over", "Over")
    assert [row["net"] for row in night["roll"]["settlements"]] == [500, -300]
    assert night["lit"]
    assert [row["net"] for row in night["correct"]["adjustments"]] == [-1000, 600]
    (undone,) = night["correct"]["undone"]
    assert undone["command"] == {"cmd": "pick", "player": 3, "amount": 100, "over": True}
    assert [pick["player"] for pick in night["after_restart"]["picks"]] == [1, 2]
    assert "Events that differ: none" in night["audit"]
    assert "player 2 bets €3" in night["list"]
    assert "2 bets were up" in night["dispute"]
    assert "Shift report" in night["report"]


def play_over_and_under():
    """This runs on the copy. Its client holds all that it hears to the copy's own schemas."""
    night = {}
    with ExitStack() as stack:
        broker = stack.enter_context(embedded_broker(0))
        hardware = stack.enter_context(SimulatedHardware(0))
        client = Client(stack, broker)
        devices = '[serial]\nport = "x"\n[lamps.pins]\nover = 5\n'
        config = write_config(Path.cwd(), broker, sections=devices)
        with running(config, hardware):
            client.device("serial", ok=True)
            assert client.send("change", game="over_under")["ok"]
            client.send("pick", player=1, amount=500, over=True)
            client.send("pick", player=2, amount=300, over=False)
            night["refusals"] = [
                client.send("pick", player=1, amount=500, over=True)["message"],
                client.send("pass_dice")["message"],
                client.send("change", game="craps")["message"],
            ]
            hardware.bridge.throw([5, 6])
            (proposal,) = eventually(lambda: client.events("proposal"))
            night["roll"] = client.send("confirm", proposal=proposal["seq"])["event"]
            night["lit"] = hardware.level(5)
            client.send("pick", player=3, amount=100, over=True)
            night["correct"] = client.send("correct", dice=[1, 2])["event"]
            client.send("void")
            # The restart must come after a checkpoint, which holds the game's own state.
            while client.send("dice_out")["state"]["seq"] < 101:
                pass
        with running(config, hardware):
            night["after_restart"] = client.send("dice_out")["state"]
    night["audit"] = cli("audit", "--config", config).stdout
    night["list"] = cli("journal", "list", "--since", "2000-01-01", "--config", config).stdout
    cli("dispute", night["roll"]["seq"], "--config", config, "--out", "dispute.html")
    cli("report", "--config", config, "--out", "report.html")
    return night | {name: Path(f"{name}.html").read_text() for name in ("dispute", "report")}

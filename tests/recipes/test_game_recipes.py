"""The manual's recipes for a bet and a game, followed to the letter and played at a real table."""

import csv
import json
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tablectl.devices.inputs.console import Console
from tablectl.devices.sensor import Press
from tablectl.mqtt.broker.embedded import embedded_broker
from tablectl.rules.games import GAMES
from tablectl.sim.hardware import SimulatedHardware
from tablectl.table.play import Play
from tablectl.table.state import Table
from tests.recipes.following import ROOT, Followed, blocks, section
from tests.support.clients import Client, running, write_config
from tests.support.overflow import overflowing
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


@pytest.fixture(scope="module")
def with_high_and_low(tmp_path_factory):
    return Followed(PAGE, "A new game", tmp_path_factory.mktemp("new-game"))


def test_a_new_game_takes_its_own_package_and_one_line():
    steps = list(blocks(section((ROOT / PAGE).read_text("utf-8"), "A new game")))
    assert [language for _, language, _ in steps] == ["sh", "diff"]
    assert [line for line in steps[1][2].splitlines() if line[0] in "+-"] == ['+    "high_low",']


def test_each_game_takes_only_its_own_number_of_dice(with_high_and_low):
    rolls = '{"cmd":"roll","dice":[3,4]}\n{"cmd":"roll","dice":[2,2,2]}\n'

    def played(game):
        lines = with_high_and_low.tablectl("play", "--game", game, stdin=rolls).splitlines()
        return [
            reply.get("message") or reply["event"]["outcome"] for reply in map(json.loads, lines)
        ]

    assert played("high_low") == ["A roll of High and Low has 3 dice.", "triple"]
    assert played("craps") == ["natural", "A roll of craps has 2 dice."]


def test_a_new_game_at_the_station(with_high_and_low, tmp_path, programs, mosquitto, page):
    config = write_config(tmp_path, mosquitto.broker)
    options = with_high_and_low.process_options
    programs.tablectl("run", "--config", config, **options)
    station = programs.serve("station", "--config", config, "--port", 0, **options)
    open_patiently(page, station.address + "box")
    for press in "#game-change", "#game-high_low", "#commit", "#to-stick":
        page.click(press)
    expect(page.locator("#dice .die")).to_have_count(3)
    for press in "#first-6", "#second-5", "#third-2":
        page.click(press)
    shows(page, banner="HIGH", total="13", call="High, take the low", take="Low", pay="High1:1")
    for view in "stick", "players", "box":
        page.click(f"#to-{view}")
        for width, height in (1280, 800), (800, 480), (390, 844):
            page.set_viewport_size({"width": width, "height": height})
            assert overflowing(page) == [], (view, width)
    for press in "#correct", "#right-first-1", "#right-second-2", "#right-third-2":
        page.click(press)
    page.click(".presets button")
    page.click("#commit")
    shows(page, total="5", call="Low, take the high")


def test_a_new_game_at_a_whole_table(with_high_and_low):
    night = with_high_and_low.call(play_high_and_low)
    assert night["refusals"] == [
        "Player 1 has a bet up already.",
        "That is a craps command, and this table is playing High and Low.",
        "The game and rules change only with nothing at stake, and bets are up.",
    ]
    assert (night["roll"]["outcome"], night["roll"]["total"]) == ("high", 15)
    assert [row["net"] for row in night["roll"]["settlements"]] == [500, -300]
    assert night["lit"] == [5, 10 + night["roll"]["dice"][2]]
    assert [row["net"] for row in night["correct"]["adjustments"]] == [-1000, 600]
    (undone,) = night["correct"]["undone"]
    assert undone["command"] == {"cmd": "pick", "player": 3, "amount": 100, "high": True}
    assert [pick["player"] for pick in night["after_restart"]["picks"]] == [1, 2]
    assert night["by_keypad"] == [6, 1, 3]
    assert "Events that differ: none" in night["audit"]
    assert "player 2 bets €3" in night["list"]
    rows = csv.DictReader(night["export"].lstrip("\ufeff").splitlines())
    corrected = next(row for row in rows if row["type"] == "correct")
    assert [corrected[f"die_{number}"] for number in (1, 2, 3)] == ["1", "2", "4"]
    assert "2 bets were up" in night["dispute"]
    assert "Shift report" in night["report"]


def play_high_and_low():
    """This runs on the copy. Its client holds all that it hears to the copy's own schemas."""
    night = {}
    with ExitStack() as stack:
        broker = stack.enter_context(embedded_broker(0))
        hardware = stack.enter_context(SimulatedHardware(0))
        client = Client(stack, broker)
        devices = '[serial]\nport = "x"\n[lamps.pins]\nhigh = 5\nthird_3 = 13\nthird_6 = 16\n'
        config = write_config(Path.cwd(), broker, sections=devices)
        with running(config, hardware):
            client.device("serial", ok=True)
            assert client.send("change", game="high_low")["ok"]
            client.send("pick", player=1, amount=500, high=True)
            client.send("pick", player=2, amount=300, high=False)
            night["refusals"] = [
                client.send("pick", player=1, amount=500, high=True)["message"],
                client.send("pass_dice")["message"],
                client.send("change", game="craps")["message"],
            ]
            hardware.bridge.throw([3, 6, 6])
            (proposal,) = eventually(lambda: client.events("proposal"))
            night["roll"] = client.send("confirm", proposal=proposal["seq"])["event"]
            eventually(lambda: hardware.level(5) and hardware.level(10 + night["roll"]["dice"][2]))
            night["lit"] = [pin for pin in (5, 13, 16) if hardware.level(pin)]
            client.send("pick", player=3, amount=100, high=True)
            night["correct"] = client.send("correct", dice=[1, 2, 4])["event"]
            client.send("void")
            # The restart must come after a checkpoint, which holds the game's own state.
            while client.send("dice_out")["state"]["seq"] < 101:
                pass
        with running(config, hardware):
            night["after_restart"] = client.send("dice_out")["state"]
    console = Console()
    table = Table(play=Play(GAMES["high_low"].opening(())))
    *_, keyed = (console.press(Press("keypad", key, 0), table) for key in "613")
    night["by_keypad"] = list(keyed.request.command.dice)
    since = "--since", "2000-01-01", "--config", config
    night["audit"] = cli("audit", "--config", config).stdout
    night["list"] = cli("journal", "list", *since).stdout
    cli("journal", "export", *since, "--out", "export.txt")
    cli("dispute", night["roll"]["seq"], "--config", config, "--out", "dispute.txt")
    cli("report", "--config", config, "--out", "report.txt")
    return night | {
        name: Path(f"{name}.txt").read_text() for name in ("export", "dispute", "report")
    }

import pytest

from tablectl.controller.supervisors import WINDOW_S, Supervisors
from tablectl.mqtt.broker.embedded import embedded_broker
from tablectl.rules.refusal import Refusal
from tests.support.clients import Client, running, write_config
from tests.support.supervisors import PIN, with_supervisor
from tests.support.tables import cli


def outcome(supervisors, pin, station="box", now=0):
    try:
        return supervisors.name_of(pin, station, now)
    except Refusal as refusal:
        return refusal.reason


@pytest.fixture
def supervisors(tmp_path):
    with_supervisor(tmp_path)
    return Supervisors(tmp_path / "supervisors.json")


def test_a_station_gets_five_tries_and_a_resend_is_not_one(supervisors):
    tries = [outcome(supervisors, f"00000{n // 2}") for n in range(9)]
    assert tries == ["wrong_pin"] * 9
    assert (outcome(supervisors, PIN), outcome(supervisors, PIN, "stick")) == (
        "locked",
        "night boss",
    )
    assert outcome(supervisors, PIN, now=WINDOW_S + 1) == "night boss"


def test_a_lock_outlasts_a_restart_and_once_ended_no_slow_clock_revives_it(tmp_path, monkeypatch):
    with_supervisor(tmp_path)

    def restarted():
        return Supervisors(tmp_path / "supervisors.json", tmp_path / "wrong.json")

    first = restarted()
    for number in range(5):
        outcome(first, f"00000{number}")
    monkeypatch.setattr("time.time", lambda: 1000)
    second = restarted()
    assert outcome(second, PIN) == "locked"
    second.forget_old_tries(WINDOW_S + 1)
    assert outcome(restarted(), PIN) == "night boss"


def test_new_names_for_a_station_buy_few_more_tries(supervisors):
    tries = [outcome(supervisors, "000000", f"s{n}") for n in range(22)]
    assert tries == ["wrong_pin"] * 20 + ["locked"] * 2


@pytest.mark.parametrize(
    "text",
    [
        None,
        "",
        "[]",
        '{"version":1,"salt":"ab","supervisors":{}}',
        '{"version":1,"salt":"ab","supervisors":{"a":1}}',
    ],
)
def test_a_file_with_no_supervisor_lets_nobody_through(text, tmp_path):
    if text is not None:
        (tmp_path / "s.json").write_text(text)
    assert outcome(Supervisors(tmp_path / "s.json"), PIN) == "no_supervisor"


def test_taking_back_and_changing_need_a_pin_that_is_kept_nowhere(tmp_path, stack, caplog):
    broker = stack.enter_context(embedded_broker(0))
    config, client = write_config(tmp_path, broker, 'supervisors = "s.json"'), Client(stack, broker)
    stack.enter_context(running(config))
    assert cli("supervisor", "day boss", "--config", config, stdin=f"{PIN}\n{PIN}\n").exit_code == 0
    assert (
        "choose another"
        in cli("supervisor", "other", "--config", config, stdin=f"{PIN}\n{PIN}\n").output
    )
    assert "6 to 12 digits" in cli("supervisor", "other", "--config", config, stdin="1\n1\n").stderr
    client.send("roll", dice=[3, 4])
    for command in (
        {"cmd": "correct", "dice": [1, 1]},
        {"cmd": "void"},
        {"cmd": "change", "rules": "us"},
    ):
        assert client.send(**command)["reason"] == "needs_pin"
        assert client.send(**command, pin="111111")["reason"] == "wrong_pin"
        assert client.send(**command, pin=PIN)["event"]["supervisor"] == "day boss"
    assert (
        "Playing barbudi"
        in cli("change", "--game", "barbudi", "--config", config, stdin=f"{PIN}\n").stdout
    )

    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert PIN not in stored.decode("latin-1") + caplog.text + str(
        [client.heard["event"], client.heard["reply/test"][-1]["event"]]
    )
    assert (tmp_path / "s.json").stat().st_mode & 0o077 == 0
    cli("supervisor", "Day Boss", "--remove", "--config", config)
    assert client.send("change", game="craps", pin=PIN)["reason"] == "no_supervisor"

import json
import subprocess
import sys

import click
import pytest

from tablectl.cli.main import COMMANDS, main
from tablectl.mqtt.broker.embedded import embedded_broker
from tests.support.clients import running, write_config
from tests.support.programs import TABLECTL
from tests.support.tables import cli

ROLL = b'{"cmd":"roll","dice":[3,3]}'


@pytest.mark.parametrize("command", COMMANDS)
def test_help(command):
    assert f"{command} [OPTIONS]" in cli(command, "--help").stdout


def test_the_list_of_commands_imports_no_slow_library():
    program = """if True:
        import sys
        from tablectl.cli.main import main
        main(["--help"], standalone_mode=False)
        print(*sys.modules, file=sys.stderr)"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    imported = set(done.stderr.split())
    assert "Commands:" in done.stdout
    assert "click" in imported
    assert not imported & {"cv2", "numpy", "pydantic", "aiohttp", "paho"}


@pytest.mark.parametrize("width", [60, 100])
def test_the_list_of_commands_is_what_click_makes_of_the_real_ones(width):
    ours = click.HelpFormatter(width=width)
    main.format_commands(click.Context(main), ours)
    clicks = click.HelpFormatter(width=width)
    click.Group.format_commands(main, click.Context(main), clicks)
    assert ours.getvalue() == clicks.getvalue()


def test_play_answers_each_line_before_it_reads_the_next():
    with subprocess.Popen(
        [*TABLECTL, "play"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as play:
        for point in 6, None:
            play.stdin.write(ROLL + b"\n")
            play.stdin.flush()
            assert json.loads(play.stdout.readline())["state"]["point"] == point


def test_play_takes_a_file_as_people_save_it_and_goes_on_after_bad_lines(tmp_path):
    lines = [
        b"\xef\xbb\xbf" + ROLL,
        b"",
        b"\xff",
        b"x" * 200_000,
        b'{"cmd":"roll","dcie":[1,1]}',
        b"  ",
    ]
    (tmp_path / "night").write_bytes(b"\r\n".join([*lines, b'{"cmd":"Roll","dice":[3,3],"id":5}']))
    replies = [json.loads(line) for line in cli("play", tmp_path / "night").stdout.splitlines()]
    assert [reply["ok"] for reply in replies] == [True, False, False, False, True]
    assert "at most 65536 bytes" in replies[2]["message"]
    assert "`dcie`" in replies[3]["message"]
    assert (replies[4]["id"], replies[4]["event"]["outcome"]) == (5, "point_made")


def test_payout():
    assert cli("payout", "place_6", 25).stdout == (
        "Place 6, €25\n  pay €29 at 7:6; rounding keeps €0.16; €24 or €30 would pay evenly\n"
    )
    (win,) = json.loads(cli("payout", "--json", "any_craps", "11").stdout)["wins"]
    assert (win["winnings"], win["rounding_kept"], win["even_stakes"]) == (8200, 50, [1000, 1200])
    assert "nearest are place_6" in cli("payout", "place6", 25).stderr
    assert "point before the cents" in cli("payout", "field", "2,50").stderr


def test_rules_prints_edges_and_warns_of_a_bet_with_none(tmp_path, caplog):
    house = tmp_path / "house.toml"
    house.write_text('bets.hard_8.pays = "10:1"')
    rows = {line.split()[0]: line for line in cli("rules", house).stdout.splitlines() if line}
    assert "1.4141% = 7/495" in rows["pass"]
    assert "9:1 (10 for 1)" in rows["hard_6"]
    assert "bets.hard_8 leaves the house no edge" in caplog.text
    assert json.loads(cli("rules", "--json").stdout)["bets"]["place_6"]["edge"] == "1/66"


def test_the_printed_calls_are_a_rules_file(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text(cli("rules", "--calls").stdout.replace("Six", "Seis"))
    assert "Seis" in json.loads(cli("play", "--rules", house, stdin=ROLL).stdout)["event"]["call"]


def test_bad_settings_end_with_a_message_and_status_2(tmp_path):
    (tmp_path / "house.toml").write_text("craps.chip = 0")
    for arguments, words in [
        (["play", "--rules", tmp_path / "house.toml"], "house.toml: craps.chip: must be"),
        (["rules", "macau"], "neither a preset"),
        (["run", "--config", tmp_path / "none.toml"], "none.toml: cannot be read"),
        (["run"], "give --data DIR"),
    ]:
        result = cli(*arguments)
        assert (result.exit_code, words in result.stderr) == (2, True)


def test_send_and_change_reach_a_running_table(tmp_path, stack):
    config = write_config(tmp_path, stack.enter_context(embedded_broker(0)))
    stack.enter_context(running(config))
    assert json.loads(cli("send", "--config", config, ROLL.decode()).stdout)["state"]["point"] == 6
    assert "the point is 6" in cli("change", "--config", config, "--game", "barbudi").stderr
    cli("send", "--config", config, '{"cmd":"void"}')
    (tmp_path / "house.toml").write_text('name = "Riviera"')
    result = cli(
        "change", "--config", config, "--game", "barbudi", "--rules", tmp_path / "house.toml"
    )
    assert "Playing barbudi by the rules 'Riviera'" in result.stdout

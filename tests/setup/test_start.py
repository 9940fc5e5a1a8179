"""`tablectl start`, as a process."""

import json
import os
import re
import sys
import urllib.error
import urllib.request

import numpy as np
import pytest
import zxingcpp

from tablectl.mqtt.link import Broker
from tablectl.sim.film import SimulatedPlay
from tablectl.sim.setting import Setting
from tablectl.station.addresses import qr_code, reachable_at
from tests.support.clients import Client
from tests.support.programs import eventually
from tests.support.setting_up import KEY
from tests.support.tables import cli
from tests.support.video import record

# As on Windows, none of these can be imported.
WITHOUT_UNIX = """
import sys
for name in "fcntl", "termios", "tty", "pty", "grp", "lgpio", "picamera2":
    sys.modules[name] = None
"""


def started(programs, stack, *arguments, **options):
    process = programs.serve("start", "--port", 0, "--table", "t1", *arguments, **options)
    port = eventually(lambda: re.search(r"MQTT: +127\.0\.0\.1:(\d+),", process.output()))[1]
    return process, Client(stack, Broker("127.0.0.1", int(port)))


def test_a_film_is_read_with_no_config_and_the_flag_is_kept_only_when_asked(
    programs, stack, tmp_path
):
    film = SimulatedPlay(1, Setting(width=960, height=540))
    record(tmp_path / "throw.avi", film.wait(0.5), film.throw([2, 5]), film.wait(0.7))
    process, client = started(programs, stack, "--camera", "throw.avi", cwd=tmp_path)
    proposal = eventually(lambda: client.latest("state")["proposal"])
    assert sorted(proposal["dice"]) == [2, 5]
    assert client.send("confirm", proposal=proposal["seq"])["event"]["outcome"] == "natural"
    config = tmp_path / "tablectl-data/config.toml"
    assert not config.exists()
    again = cli("start", "--port", 0, "--data", config.parent, "--camera", tmp_path / "throw.avi")
    assert "already using the data folder" in again.stderr and "http://" not in again.stdout
    client.send("open_setup", key=KEY)
    eventually(lambda: client.send("setup", key=KEY, step="house", values={"preset": "us"})["ok"])
    assert client.send("setup", key=KEY, step="done")["ok"]
    process.terminate()
    assert process.wait() == 0
    assert json.loads(cli("config", "--json", config).stdout)["camera"]["device"].endswith(".avi")
    assert cli("journal", "verify", "--config", config).exit_code == 0


def read_from_a_terminal(lines):
    halves = [
        [character in blocks for character in line] for line in lines for blocks in ("█▀", "█▄")
    ]
    picture = np.kron(np.array(halves, np.uint8) * 255, np.ones((8, 8), np.uint8))
    # OpenCV's own reader fails on some valid codes, so it would pass or fail by the port.
    return zxingcpp.read_barcode(picture).text


def test_beyond_loopback_it_needs_a_password_and_prints_a_code(programs, stack, tmp_path):
    flags = "--listen", "0.0.0.0", "--data", tmp_path / "data", "--camera", 250
    process, _ = started(programs, stack, *flags)
    eventually(lambda: "Ctrl-C" in process.output())
    assert read_from_a_terminal(re.findall("█.*█", process.output())) == process.address
    password = tmp_path / "data/sign-in.password"
    assert f"Password: {password.read_text()}" in process.output()
    assert password.stat().st_mode & 0o077 == 0
    assert process.address.startswith("https://")
    port = process.address.rpartition(":")[2]
    assert f"http://127.0.0.1:{port} on this machine" in process.output()
    with pytest.raises(urllib.error.HTTPError, match="401"):
        urllib.request.urlopen(f"http://127.0.0.1:{port}setup")


def test_a_phone_is_never_sent_to_every_address():
    assert reachable_at("https://192.168.1.9:8080/") == ["https://192.168.1.9:8080/"]
    assert all(
        re.fullmatch(r"http://[1-9][\d.]+:80/", one) for one in reachable_at("http://[::]:80/")
    )


def test_the_code_reads_back_whatever_the_port():
    for port in range(80, 65536, 997):
        address = f"https://192.168.100.200:{port}/"
        assert read_from_a_terminal(qr_code(address)) == address


def test_it_needs_no_module_that_only_unix_has():
    program = f"{WITHOUT_UNIX}\nimport tablectl.cli.start, tablectl.setup.session"
    assert os.spawnv(os.P_WAIT, sys.executable, [sys.executable, "-c", program]) == 0


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--camera", "gone.mp4"], "no camera or video at gone.mp4"),
        (["--camera", "rtsp:/crew:sesame@127.0.0.1"], "--camera: must be a URL"),
        (["--camera", "module 7"], "camera.module: must be from 0 to 3"),
        (["--camera", "999"], "from 0 to 255"),
        (["--config", "gone.toml"], "gone.toml: cannot be read"),
    ],
)
def test_a_bad_flag_is_named_before_anything_is_made(flags, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("start", *flags)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert said in result.stderr and "sesame" not in result.stderr

"""The service as a process, while the things around it fail. `test_crashes` kills it."""

import json
import os
import random
import resource
import signal
import socket
import struct
import sys

import pytest

from tablectl.devices.inputs.keypad import CODES
from tablectl.journal.evidence.films import Films
from tablectl.journal.evidence.pictures import Pictures
from tablectl.sim.film import SimulatedPlay
from tablectl.vision.reading.annotate import jpeg
from tests.support.clients import TOPICS, Client, write_config
from tests.support.evidence import put_file
from tests.support.programs import Mosquitto, eventually
from tests.support.tables import cli

LAMPS = "[lamps]\nchip = 0\n[lamps.pins]\npuck_off = 5\npuck_6 = 6\n"
# It gives up on a camera sooner than the real one, which waits 10 s for a frame and 5 s at a stop.
IMPATIENT_TABLECTL = """
from tablectl.cli.main import main
from tablectl.devices import device
from tablectl.devices.cameras import camera
camera.OPENING_S = camera.STALLED_S
device.LONGEST_STOP_S = 0.5
main()
"""


class Wired:
    """The service, with its pins' levels in a file and a keypad on a pipe."""

    def __init__(self, programs, broker, stack):
        self.folder = folder = programs.folder
        self.config = write_config(folder, broker, sections=f'{LAMPS}[keypad]\ndevice = "keypad"')
        self._programs = programs
        os.mkfifo(folder / "keypad")
        self._keypad = os.open(folder / "keypad", os.O_RDWR)
        stack.callback(os.close, self._keypad)
        self.start()

    def start(self):
        command = (
            sys.executable,
            "-m",
            "tests.hil.wired",
            self.folder,
            "run",
            "--config",
            self.config,
        )
        self.process = self._programs.start(*command)

    def key(self, dice):
        """No person keys this fast, so go_on says each time that it is indeed a new throw."""
        for key in (*map(str, dice), "go_on"):
            os.write(self._keypad, struct.pack("llHHi", 0, 0, 1, CODES[key][0], 1))

    def lit(self):
        levels = dict(
            line.split()[1:] for line in (self.folder / "log").read_text().split("\n")[:-1]
        )
        return [int(pin) for pin, level in levels.items() if level == "1"]

    def rolls(self):
        listed = cli(
            "journal", "list", "--config", self.config, "--json", "--rolls", "--since", "2000-01-01"
        )
        return [json.loads(line)["dice"] for line in listed.stdout.splitlines()]


def some_rolls(count):
    rng = random.Random(count)
    return [[rng.randint(1, 6), rng.randint(1, 6)] for _ in range(count)]


def test_a_thousand_rolls_with_the_broker_down_all_reach_a_subscriber(programs, stack, tmp_path):
    kept = (
        "allow_anonymous true\npersistence true\npersistence_location "
        f"{tmp_path}/\nmax_queued_messages 0"
    )
    mosquitto, rolls = Mosquitto(programs, kept).start(), some_rolls(1000)
    subscribe = (
        "mosquitto_sub",
        "-h",
        "127.0.0.1",
        "-p",
        mosquitto.broker.port,
        "-c",
        "-i",
        "pit",
        "-q",
        1,
        "-t",
        TOPICS("event"),
    )
    programs.start(*subscribe, "-E").wait()
    table = Wired(programs, mosquitto.broker, stack)
    Client(stack, mosquitto.broker).device("keypad", True)
    mosquitto.process.terminate()
    mosquitto.process.wait()
    for dice in rolls:
        table.key(dice)
    eventually(lambda: table.rolls() == rolls, 120)
    mosquitto.start()
    subscriber = programs.start(*subscribe)
    eventually(lambda: '"seq":1001,' in subscriber.output() and subscriber.output().endswith("\n"))
    heard = {event["seq"]: event for event in map(json.loads, subscriber.output().splitlines())}
    assert list(heard) == list(range(1, 1002))
    assert [event["dice"] for event in heard.values() if event["type"] == "roll"] == rolls


def test_broker_restarts_lose_and_double_nothing(mosquitto, programs, stack):
    table, client, rolls = (
        Wired(programs, mosquitto.broker, stack),
        Client(stack, mosquitto.broker),
        some_rolls(100),
    )
    replies = []
    for index, dice in enumerate(rolls):
        if index % 20 == 10:
            mosquitto.stop()
            mosquitto.start()
        replies.append(client.send("roll", dice=dice))
    assert [reply["event"]["seq"] for reply in replies] == list(range(2, 102))
    assert table.rolls() == rolls


def test_a_full_disk(mosquitto, programs, stack, tmp_path):
    table, client = Wired(programs, mosquitto.broker, stack), Client(stack, mosquitto.broker)
    client.send("roll", dice=[3, 3])
    assert table.lit() == [6]
    room = (tmp_path / "data/journal.sqlite-wal").stat().st_size + 50_000
    resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    replies = [client.send("roll", dice=[1, 2]) for _ in range(12)]
    accepted = sum(reply["ok"] for reply in replies)
    assert [reply.get("reason") for reply in replies] == [None] * accepted + ["journal_failed"] * (
        12 - accepted
    )
    client.device("journal", False)
    assert table.lit() == []

    resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert client.send("roll", dice=[3, 4])["event"]["outcome"] == "seven_out"
    eventually(lambda: table.lit() == [5])
    assert table.rolls() == [[3, 3], *[[1, 2]] * accepted, [3, 4]]
    assert cli("journal", "verify", "--config", table.config).exit_code == 0


@pytest.mark.parametrize(
    ("stop", "damage"),
    [
        (signal.SIGTERM, lambda data: data.replace(b'"dice":[3,3]', b'"dice":[3,4]')),
        (signal.SIGTERM, lambda data: data[: len(data) // 2]),
        (signal.SIGTERM, lambda data: data[:4096] + b"\xff" * (len(data) - 4096)),
        (signal.SIGKILL, lambda data: b""),
    ],
    ids=["edited", "cut", "garbled", "emptied beside its log"],
)
def test_a_damaged_journal_is_reported_and_never_written(
    stop, damage, mosquitto, programs, stack, tmp_path
):
    table, client = Wired(programs, mosquitto.broker, stack), Client(stack, mosquitto.broker)
    client.send("roll", dice=[3, 3])
    table.process.send_signal(stop)
    table.process.wait()
    path = tmp_path / "data/journal.sqlite"
    path.write_bytes(damage(path.read_bytes()))
    before = {file: file.read_bytes() for file in path.parent.iterdir() if "shm" not in file.name}
    table.start()
    assert (table.process.wait(), "Traceback" in table.process.output()) == (1, False)
    client.device("journal", False, "journal.sqlite")
    assert {file: file.read_bytes() for file in before} == before


def test_a_journal_put_back_to_an_older_copy_shows(mosquitto, programs, stack, tmp_path):
    table, client = Wired(programs, mosquitto.broker, stack), Client(stack, mosquitto.broker)
    client.send("roll", dice=[3, 3])
    cli("journal", "backup", "--config", table.config, tmp_path / "copy")
    client.send("roll", dice=[3, 4])
    table.process.terminate()
    table.process.wait()
    (tmp_path / "copy").replace(tmp_path / "data/journal.sqlite")
    assert "cut short" in cli("journal", "verify", "--published", "--config", table.config).stderr
    put_file(tmp_path / "data", 2, b"of 3-3")
    put_file(tmp_path / "data", 3, b"of 3-4")
    films = Films(tmp_path / "data")
    films.folder.mkdir()
    films.path(2).touch(), films.path(3).touch()
    table.start()
    client.device("record", False, "event 3 is not the one that was published")
    assert client.send("roll", dice=[1, 1])["event"]["seq"] > 3
    assert [roll["picture"] for roll in client.send("rolls")["rolls"]] == [None, 2]
    assert films.seqs() == [2]
    assert [path.read_bytes() for path in tmp_path.glob("data/pictures/set-aside-*/*")] == [
        b"of 3-4"
    ]


@pytest.mark.parametrize("frames", [0, 40], ids=["as it opens", "in mid-stream"])
def test_a_hung_camera_is_reported_and_play_goes_on(frames, mosquitto, programs, stack, tmp_path):
    os.mkfifo(tmp_path / "camera.mjpeg")
    config = write_config(tmp_path, mosquitto.broker, sections='[camera]\nvideo = "camera.mjpeg"')
    service, client, film = (
        programs.start(sys.executable, "-c", IMPATIENT_TABLECTL, "run", "--config", config),
        Client(stack, mosquitto.broker),
        SimulatedPlay(1),
    )
    pipe = stack.enter_context((tmp_path / "camera.mjpeg").open("wb", buffering=0))
    for _ in range(frames):
        pipe.write(jpeg(film.still()))
    client.device("camera", False, "stalled")
    assert client.send("roll", dice=[3, 3])["state"]["point"] == 6
    service.terminate()
    assert service.wait() == 0


def test_a_flood_of_bad_commands_does_not_stop_the_game(mosquitto, programs, stack, tmp_path):
    table, client, rolls = (
        Wired(programs, mosquitto.broker, stack),
        Client(stack, mosquitto.broker),
        some_rolls(30),
    )
    client.device("broker", True)
    bad = ['{"cmd":"roll","dice":[3,9],"id":1}', '{"cmd":"roll","dice":[3,3]}', "[" * 5000, "\x7f"]
    (tmp_path / "flood").write_text("\n".join(bad * 2500))
    publish = (
        "mosquitto_pub",
        "-h",
        "127.0.0.1",
        "-p",
        mosquitto.broker.port,
        "-l",
        "-t",
        TOPICS("command", "flood"),
    )
    flood = programs.start(*publish, stdin=stack.enter_context((tmp_path / "flood").open()))
    eventually(lambda: client.heard["reply/flood"])
    assert all(client.send("roll", dice=dice)["ok"] for dice in rolls)
    flood.wait()
    assert table.rolls() == rolls
    assert not any(reply["ok"] for reply in list(client.heard["reply/flood"]))


def test_the_watchdog_is_fed_only_while_the_loop_turns(mosquitto, programs, stack, tmp_path):
    systemd = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
    systemd.bind(name := f"\0tablectl-test-{os.getpid()}")
    systemd.settimeout(40)
    config = write_config(tmp_path, mosquitto.broker)
    programs.tablectl("run", "--config", config, env=os.environ | {"NOTIFY_SOCKET": f"@{name[1:]}"})
    assert [systemd.recv(99) for _ in range(2)] == [b"READY=1\nWATCHDOG=1"] * 2
    client = Client(stack, mosquitto.broker)
    client.send("roll", dice=[3, 3])
    # Reading this picture hangs the loop, and no other thread.
    stuck = Pictures(tmp_path / "data").path(2)
    stuck.parent.mkdir(exist_ok=True)
    os.mkfifo(stuck)
    client.link.connection.publish(TOPICS("command", "box"), {"cmd": "picture", "seq": 2, "id": 1})
    with stuck.open("w"):
        systemd.settimeout(2.5)
        with pytest.raises(TimeoutError):
            [systemd.recv(99) for _ in range(10)]
    systemd.settimeout(40)
    assert systemd.recv(99)

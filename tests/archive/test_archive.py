"""Real processes, and a real broker."""

import re
import shutil
import zipfile
from urllib.request import urlopen

from tablectl.archive.folders import settings_in
from tablectl.config.profile.file import load_profile
from tablectl.config.table.file import load_config
from tablectl.service.checking import check_named_files
from tablectl.sim.hardware import SimulatedHardware
from tests.archive.world import files_in, texts_in
from tests.stored.test_stored import HERE as STORED
from tests.support.clients import Client, running, write_config
from tests.support.floor import Floor
from tests.support.programs import eventually
from tests.support.supervisors import with_supervisor
from tests.support.tables import cli, nets


def has_caught_up(copy, seq):
    return f"\n{seq} events are sound" in "\n" + cli("journal", "verify", "--data", copy).stdout


def start_archive(programs, folder, *flags):
    return programs.serve("archive", "--into", folder, "--port", 0, *flags)


def test_a_dead_table_is_rebuilt_from_a_late_and_interrupted_archive(
    mosquitto, programs, stack, tmp_path
):
    card = tmp_path / "card"
    copy = tmp_path / "stick/t1"
    card.mkdir()
    (tmp_path / "house.toml").write_text('preset = "us"\ncraps.minimum = 25')
    shutil.copy(STORED / "lamp_map_2.txt", card / "map.txt")
    shutil.copy(STORED / "profile_3_taught.json", card / "profile.json")
    top = f'rules = "../house.toml" # was hunter2\n{with_supervisor(card)}'
    sections = (
        '[camera]\ndevice = "rtsp://a:hunter2@camera.invalid/hunter2"\nprofile = "profile.json"\n'
        'exposure_ms = 2.5\n[lamps.chain]\ndriver = "sk9822"\nmap = "map.txt"'
    )
    config = write_config(card, mosquitto.broker, top, sections)
    client = Client(stack, mosquitto.broker)
    with SimulatedHardware(1) as hardware, running(config, hardware):
        client.device("camera", ok=True)
        client.send("bet", player=1, bet="pass", amount=2500)
        hardware.throw([3, 3])
        (proposal,) = eventually(lambda: client.events("proposal"))
        archive = start_archive(programs, copy.parent, "--broker", mosquitto.broker)
        roll = client.send("confirm", proposal=proposal["seq"])["event"]["seq"]
        eventually(lambda: has_caught_up(copy, roll))
        archive.kill()
        last = client.send("bet", player=2, bet="field", amount=2500)
        archive = start_archive(programs, copy.parent, "--broker", mosquitto.broker)
        eventually(lambda: len(files_in(copy)) == 2 and settings_in(copy))
        client.device("archive", ok=True)
        metrics = archive.address + "metrics"
        eventually(lambda: b'archive_events_behind{table="t1"} 0' in urlopen(metrics).read())
    eventually(lambda: texts_in(copy) == texts_in(card / "data"))
    with zipfile.ZipFile(settings_in(copy)[-1]) as bundle:
        assert bundle.namelist() == ["config.toml", "house.toml", "map.txt", "profile.json"]
        assert b"hunter2" not in bundle.read("config.toml")
    shutil.rmtree(card)
    (tmp_path / "house.toml").unlink()

    said = cli("journal", "restore", copy, "--config", config).stdout
    assert re.search(r"Enter these again:\n.*supervisors.json.*\n.*camera.device", said)
    assert check_named_files(load_config(str(config)))[0].craps.minimum == 2500
    assert load_profile(card / "profile.json").teaching
    assert files_in(card / "data") == files_in(copy)
    packet = tmp_path / "packet.html"
    cli("dispute", roll, "--config", config, "--out", packet)
    assert "The film is as the table wrote it" in packet.read_text()
    with SimulatedHardware(1) as hardware, running(config, hardware):
        reply = client.send("roll", dice=[2, 4])
        eventually(lambda: texts_in(copy) == texts_in(card / "data"))
    assert (reply["event"]["outcome"], reply["state"]["seq"] > last["state"]["seq"]) == (
        "point_made",
        True,
    )
    assert nets(reply["event"]) == {"pass": 25, "field": -25}
    assert [path.name for path in copy.parent.glob("t1*")] == ["t1"]


def test_a_floors_archive_follows_each_table_through_its_bridge_and_an_outage(
    programs, stack, tmp_path
):
    floor = Floor(programs, ["t1"])
    own = floor.bridged("t1")
    stack.enter_context(running(write_config(tmp_path, own.broker)))
    client = Client(stack, own.broker)
    start_archive(programs, tmp_path / "disk", "--config", floor.config_for("archive"))
    seq = client.send("roll", dice=[3, 3])["event"]["seq"]
    eventually(lambda: has_caught_up(tmp_path / "disk/t1", seq))
    floor.mosquitto.stop()
    seq = client.send("roll", dice=[3, 4])["event"]["seq"]
    floor.mosquitto.start()
    eventually(lambda: has_caught_up(tmp_path / "disk/t1", seq))


def test_start_keeps_its_own_copy_and_starts_again_from_it(programs, tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/config.toml").write_text('data = "."\ntable = "home"\ngame = "barbudi"')
    table = programs.serve(
        "start", "--data", tmp_path / "old", "--archive", tmp_path / "stick", "--port", 0
    )
    eventually(lambda: settings_in(tmp_path / "stick/home"))
    assert "on the table's own disk" in table.output()
    second = cli("archive", "--into", tmp_path / "stick")
    assert (second.exit_code, "already using" in second.stderr) == (1, True)
    table.terminate()
    assert table.wait() == 0
    cli("journal", "restore", tmp_path / "stick/home", "--data", tmp_path / "new")
    config = load_config(str(tmp_path / "new/config.toml"))
    assert (config.table, config.game, config.data) == ("home", "barbudi", tmp_path / "new")


def test_a_config_that_is_there_is_left_alone(tmp_path):
    shutil.copytree(STORED / "archive_1", tmp_path / "stick")
    config = tmp_path / "mine.toml"
    config.write_text('data = "data"')
    said = cli("journal", "restore", tmp_path / "stick/t1", "--config", config).stdout
    assert "is left as it is" in said
    assert config.read_text() == 'data = "data"'
    assert len(texts_in(tmp_path / "data")) == len(texts_in(tmp_path / "stick/t1")) + 1

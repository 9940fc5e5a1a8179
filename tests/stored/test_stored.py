"""What earlier versions stored. The camera's profile is opened in `test_calibrate`."""

import json
import sqlite3
from contextlib import closing
from functools import reduce
from pathlib import Path

import pytest

from tablectl.config.table.broker import broker_of
from tablectl.config.table.file import load_config
from tablectl.controller.supervisors import Supervisors
from tablectl.journal.data_folder import open_journal
from tablectl.journal.evidence.films import Films
from tablectl.table.apply import apply
from tablectl.table.state import Table
from tablectl.vision.pictures.frames import JpegFrame
from tests.support.schemas import conforms
from tests.support.supervisors import PIN
from tests.support.tables import Desk, cli

HERE = Path(__file__).parent
ROLL = json.dumps({"cmd": "roll", "dice": [3, 3], "id": "a"}).encode()


def restore(name, folder):
    with closing(sqlite3.connect(folder / "journal.sqlite")) as db:
        db.executescript((HERE / name).read_text())


def test_a_journal_in_format_1_opens_whole(tmp_path):
    restore("journal_1.sql", tmp_path)
    with open_journal(tmp_path) as journal:
        desk = Desk(journal=journal, game="barbudi")
        assert (desk.state["game"], desk.state["point"]) == ("craps", 4)
        assert desk.state["bets"] == {"1": {"pass": 1000, "place_6": 1200}}
        assert desk.state["proposal"]["dice"] == [5, 6]
        assert journal.table_at(100) == reduce(apply, journal.events(0, 100), Table())
        assert desk.answer(ROLL, "stick")["event"]["dice"] == [1, 1]
        desk.do("void")
        assert desk.do("void")["adjustments"] == [{"player": 1, "net": -1400}]


def test_one_with_sessions_does_too(tmp_path):
    restore("journal_1_sessions.sql", tmp_path)
    with open_journal(tmp_path) as journal:
        table = journal.table_at(journal.seq)
        assert table == reduce(apply, journal.read(), Table())
        assert (table.session.crew, table.dice_set, table.game.state.hand.point) == (
            ("box",),
            "B2",
            6,
        )
        assert table.tallies == {"A1": (2, 0, 0, 0, 0, 0), "B2": (0, 1, 3, 0, 0, 0)}
        assert journal.event(6).supervisor == "night boss"


@pytest.mark.parametrize("name", ["journal_1.sql", "journal_1_sessions.sql"])
def test_every_record_can_be_made_from_them(name, tmp_path, monkeypatch):
    restore(name, tmp_path)
    monkeypatch.chdir(tmp_path)
    listed = cli("journal", "list", "--json", "--until", "2100-01-01", "--data", tmp_path).stdout
    events = [json.loads(line) for line in listed.splitlines()]
    for event in events:
        conforms("event", event)
    roll = next(event["seq"] for event in events if event["type"] == "roll")
    for command in (
        "journal verify",
        "journal list",
        "journal export",
        "audit",
        "report",
        f"dispute {roll}",
    ):
        assert cli(*command.split(), "--data", tmp_path).exit_code == 0, command


def test_a_config_of_version_1_keeps_its_distant_broker():
    config = load_config(str(HERE / "config_1.toml"))
    assert (str(broker_of(config)), config.lamps.pins["field"]) == ("floor.invalid:1883", 26)


def test_a_config_of_version_2_and_its_supervisors():
    config = load_config(str(HERE / "config_2.toml"))
    assert (config.table, config.accept, config.pictures_mb) == ("table 7", "shadow", 2000)
    assert (config.broker.ca_file, config.station.read_only) == (HERE / "ca.pem", True)
    assert (config.camera.profile, config.lamps.chain.leds) == (HERE / "profile_1.json", 2)
    assert Supervisors(config.supervisors).name_of(PIN, "box", 0) == "night boss"


def test_a_film_of_version_1(tmp_path):
    films = Films(tmp_path)
    films.folder.mkdir()
    films.path(7).write_bytes((HERE / "film_1.zip").read_bytes())
    first, second = films.footage(7)
    assert (first.camera, second.camera, JpegFrame(second.frame).size) == (1, 2, (32, 18))
    film = [(seconds, JpegFrame(jpeg).whole().mean()) for seconds, jpeg, _ in first.film]
    assert film == [(0.067, 30), (0, 60)]

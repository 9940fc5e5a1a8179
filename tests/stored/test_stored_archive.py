"""What an archive stores, and the events and films that came with it."""

import shutil

from tablectl.config.table.file import load_config
from tablectl.journal.data_folder import open_journal
from tablectl.journal.evidence.films import unzipped
from tablectl.vision.pictures.compact_film import whole_frames
from tablectl.vision.pictures.frames import JpegFrame
from tests.stored.test_stored import HERE, restore
from tests.support.tables import cli


def test_a_journal_with_outages_steps_seals_and_holds(tmp_path):
    restore("journal_1_keeping.sql", tmp_path)
    with open_journal(tmp_path) as journal:
        types = " ".join(event.type for event in journal.read())
    assert types == "rules sensor_down clock sensor_up proposal roll seal hold release hold"
    assert (
        "HELD the picture and film of roll 6" in cli("journal", "held", "--data", tmp_path).stdout
    )


def test_a_film_of_version_2():
    (footage,) = unzipped((HERE / "film_2.zip").read_bytes())
    frames = whole_frames((frame.jpeg, frame.changed) for frame in footage.film)
    rows = [JpegFrame(jpeg).whole()[24, :, 0] for jpeg in frames]
    assert [(row > 150).nonzero()[0].tolist() for row in rows] == [
        list(range(left, left + 8)) for left in (4, 36, 68)
    ]


def test_an_archive_of_version_1_rebuilds_its_table(tmp_path):
    shutil.copytree(HERE / "archive_1", tmp_path / "stick")
    data = tmp_path / "card"
    said = cli("journal", "restore", tmp_path / "stick/t1", "--data", data).stdout
    assert "the token for /metrics" in said
    config = load_config(str(data / "config.toml"))
    assert (config.table, config.keeping_times) == ("t1", (30, 60))
    assert (data / "house.toml").read_text() == 'preset = "us"\n'
    cli("dispute", 6, "--data", data, "--out", tmp_path / "packet.html")
    assert (tmp_path / "packet.html").read_text().count("is as the table wrote it") == 2

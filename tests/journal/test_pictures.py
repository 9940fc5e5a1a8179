from types import SimpleNamespace

from tablectl.journal import pictures
from tablectl.journal.pictures import Picture, Pictures, PictureWriter


def kept(folder):
    return sorted(int(path.stem) for path in (folder / "pictures").iterdir())


def test_the_newest_are_kept_within_the_budget_even_across_a_restart(tmp_path):
    for seqs in (8, 9), (10, 11, 12):
        writer = PictureWriter(tmp_path, 14)
        for seq in seqs:
            writer.keep(seq, b"jpeg")
    assert kept(tmp_path) == [10, 11, 12]
    assert [Pictures(tmp_path).picture(seq).jpeg for seq in (9, 12)] == [None, "anBlZw=="]


def test_they_give_way_to_the_journal_on_a_disk_that_is_filling(tmp_path, monkeypatch):
    writer = PictureWriter(tmp_path, 10**9)
    for seq in 1, 2, 3:
        writer.keep(seq, b"jpeg")
    short = SimpleNamespace(free=pictures.LEFT_FOR_THE_JOURNAL - 4)
    monkeypatch.setattr("shutil.disk_usage", lambda _: short)
    writer.keep(4, b"jpeg")
    assert kept(tmp_path) == [3, 4]


def test_a_folder_that_cannot_be_written_stops_nothing(tmp_path, caplog):
    (tmp_path / "pictures").touch()
    writer = PictureWriter(tmp_path, 100)
    writer.keep(1, b"jpeg")
    assert Pictures(tmp_path).picture(1) == Picture(1, None)
    assert "could not keep the picture of event 1" in caplog.text

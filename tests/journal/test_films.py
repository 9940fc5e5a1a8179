import os
import threading
from types import SimpleNamespace

import pytest

from tablectl.journal import films
from tablectl.journal.films import Films, FilmWriter, Footage, UnreadableFilmError, zipped
from tablectl.journal.pictures import Pictures, PictureWriter

FOOTAGE = [Footage(1, b"whole", [(0.5, b"first"), (0.0, b"last")]), Footage(2, b"other", [])]
FILM = zipped(FOOTAGE)


def keep(folder, budget, *seqs):
    for seq in seqs:
        writer = FilmWriter(folder, budget)
        writer.keep(seq, lambda: FILM)
        writer.close()


def test_the_newest_are_kept_whole_within_the_budget(tmp_path):
    keep(tmp_path, round(2.5 * len(FILM)), 7, 8, 9, 10)
    assert [Films(tmp_path).footage(seq) for seq in (8, 9, 10)] == [[], FOOTAGE, FOOTAGE]


def test_films_give_way_before_pictures_on_a_disk_that_is_filling(tmp_path, monkeypatch):
    keep(tmp_path, 10**9, 1, 2)
    writer = PictureWriter(tmp_path, 10**9)
    writer.keep(1, b"jpeg")
    short = SimpleNamespace(free=films.LEFT_FREE - 10**6)
    monkeypatch.setattr("shutil.disk_usage", lambda _: short)
    keep(tmp_path, 10**9, 3)
    writer.keep(3, b"jpeg")
    assert (Films(tmp_path).seqs(), Pictures(tmp_path).seqs()) == ([], [1, 3])


def test_a_write_that_finds_the_disk_full_costs_only_that_film(tmp_path, caplog):
    writer = FilmWriter(tmp_path, 10**9)
    Films(tmp_path).folder.mkdir()
    Films(tmp_path).path(1).symlink_to("/dev/full")
    writer.keep(1, lambda: FILM)
    writer.keep(2, lambda: FILM)
    writer.close()
    assert "could not keep the film of event 1: [Errno 28]" in caplog.text
    assert Films(tmp_path).footage(2) == FOOTAGE


def test_a_stalled_disk_holds_up_nobody_and_only_a_few_films_wait(tmp_path, caplog):
    writer, started = FilmWriter(tmp_path, 10**9), threading.Event()
    Films(tmp_path).folder.mkdir()
    os.mkfifo(stalled := Films(tmp_path).path(1))  # a write to it waits until it is read
    writer.keep(1, lambda: started.set() or FILM)
    started.wait()
    for seq in range(2, 7):
        writer.keep(seq, lambda: FILM)
    assert stalled.read_bytes() == FILM
    writer.close()
    assert Films(tmp_path).seqs() == [1, 2, 3]
    assert caplog.text.count("the disk is not keeping up") == 3


@pytest.mark.parametrize(
    "data", [b"", FILM[:-30], FILM.replace(b"first", b"forst")], ids=["empty", "cut", "changed"]
)
def test_a_damaged_film_is_never_shown(tmp_path, data):
    keep(tmp_path, 10**9, 1)
    Films(tmp_path).path(1).write_bytes(data)
    with pytest.raises(UnreadableFilmError, match="damaged"):
        Films(tmp_path).footage(1)

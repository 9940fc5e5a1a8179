from tablectl.service import pictures
from tablectl.service.pictures import Pictures


def test_only_the_newest_are_kept_even_across_a_restart(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_KEPT", 3)
    for seqs in (8, 9), (10, 11, 12):
        store = Pictures(tmp_path / "pictures")
        for seq in seqs:
            store.keep(seq, b"jpeg")
    assert sorted(int(path.stem) for path in (tmp_path / "pictures").iterdir()) == [10, 11, 12]
    assert [store.payload(seq)["jpeg"] for seq in (9, 12, None)] == [None, "anBlZw==", None]


def test_a_folder_that_cannot_be_written_stops_nothing(tmp_path, caplog):
    (tmp_path / "pictures").touch()
    store = Pictures(tmp_path / "pictures")
    store.keep(1, b"jpeg")
    assert store.payload(1) == {"seq": 1, "jpeg": None}
    assert "could not keep the picture of event 1" in caplog.text

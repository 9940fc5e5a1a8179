"""Teaching from the set-up page, and what the running service does for it."""

from dataclasses import replace
from pathlib import Path

from tablectl.config.profile.file import load_profile, save_profile
from tablectl.journal.evidence.films import Films
from tests.support.programs import eventually
from tests.support.streams import MjpegCamera
from tests.support.taught_tables import small_table

TAUGHT = load_profile(Path(__file__).parents[1] / "stored/profile_3_taught.json").teaching


def outcome(table, action):
    table.change("teach", action=action)
    eventually(lambda: not table.look("teaching")["teaching"]["running"])
    return " ".join(said["text"] for said in table.look("teaching")["teaching"]["said"])


def test_nothing_changes_until_done_and_the_journal_has_it(table, stack, caplog):
    path = table.folder / "camera.json"
    path.write_text('{"version": 3, "throws_from": "left"}')
    camera = stack.enter_context(MjpegCamera([small_table().film.still()]))
    table = table(sections=f'[camera]\ndevice = "http://{camera.host}/"\nprofile = "camera.json"')
    table.client.device("camera", ok=True)
    missed = table.send("roll", dice=[3, 4])["event"]["seq"]
    eventually(lambda: Films(table.folder / "data").seqs() == [missed])
    with caplog.at_level("INFO"):
        save_profile(replace(load_profile(path), teaching=TAUGHT), path)
        eventually(lambda: "profile has changed, and is now in use" in caplog.text)

    table.open()
    assert "too few throws to learn from: 1." in outcome(table, "learn")
    assert table.change("changes") == []
    said = f"In use now: lesson {TAUGHT.lesson.version}. Once you press Done: no lesson."
    assert outcome(table, "forget") == said
    assert load_profile(path).teaching.lesson
    assert table.change("changes") == ["camera.json: the dice are read with no lesson"]
    table.done()
    profile = load_profile(path)
    assert (profile.teaching.lesson, profile.throws_from) == (None, "left")
    assert profile.teaching.undone().lesson.version == TAUGHT.lesson.version

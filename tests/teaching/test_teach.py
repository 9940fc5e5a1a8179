"""`tablectl teach`, on a real journal and its films, while the table still has the journal open."""

import json
import os
import shutil
from dataclasses import replace
from types import SimpleNamespace

import cv2
import pytest

from tablectl.cli import teach
from tablectl.config.profile.file import load_profile, save_profile
from tablectl.journal.data_folder import open_journal
from tablectl.journal.evidence.films import Films, Footage, zipped
from tablectl.language.message import Message
from tablectl.vision.teaching.trial import LessonTrial, LessonVerdict, Tally
from tests.support.tables import Desk, cli
from tests.support.taught_tables import miskeyed, small_table

CONFIG = """
data = "data"
[camera]
video = "unused.avi"
profile = "camera.json"
"""
SECOND_CAMERA = '[second_camera]\nvideo = "unused-too.avi"\nprofile = "second.json"\n'


def run(folder, *flags):
    with pytest.MonkeyPatch.context() as patch:
        # The command gives way to other programs, and these tests' process must not.
        patch.setattr(os, "nice", lambda _: 0)
        return cli("teach", "--config", folder / "config.toml", *flags)


def answer(folder, *flags):
    result = run(folder, "--json", *flags)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """Forty throws, of which two are keyed wrongly. Half have no reading at all."""
    folder = tmp_path_factory.mktemp("taught")
    (folder / "config.toml").write_text(CONFIG)
    films = Films(folder / "data")
    with open_journal(folder / "data") as journal:
        films.folder.mkdir()
        desk = Desk(journal=journal)
        for number, example in enumerate(miskeyed(small_table(seed=3).examples(40), 0.05, 1)):
            seen = desk.see(doubt=Message("doubts.unclear")) if number % 2 else None
            roll = desk.do("roll", dice=list(example.faces[::-1]))
            film = zipped([Footage(1, example.frame.jpeg(), [])])
            films.path((seen or roll)["seq"]).write_bytes(film)
        films.path(1).write_bytes(b"half a film")
        return SimpleNamespace(folder=folder, answer=answer(folder))


@pytest.fixture
def folder(first, tmp_path):
    return shutil.copytree(first.folder, tmp_path / "table")


@pytest.fixture
def learns_again(folder, monkeypatch):
    """Learning is slow, so the first lesson stands in for each later one."""
    lesson = load_profile(folder / "camera.json").teaching.lesson
    better = LessonTrial(LessonVerdict.BETTER, 40, Tally(1, 9, 0), Tally(10, 0, 0), lesson)
    monkeypatch.setattr(teach, "try_teaching", lambda *_: better)
    return better


def version_after(folder, *flags):
    (camera,) = answer(folder, *flags)["cameras"]
    return camera["lesson"] and camera["lesson"]["version"]


def test_strange_dice_are_learnt_in_spite_of_miskeyed_throws(first, tmp_path):
    said = first.answer
    assert (said["adopted"], said["usable"]) == (True, 40)
    assert said["before"]["right"] <= 2 < said["kept_aside"] - 3 <= said["after"]["right"]
    assert said["message"].startswith(f"Adopted. Of {said['kept_aside']} throws kept aside")
    table = small_table(seed=2)
    table.film.stage.chips = []
    for faces in (1, 2), (3, 4), (5, 6):
        cv2.imwrite(str(tmp_path / "throw.png"), table.film.lay(faces))
        cv2.imwrite(str(tmp_path / "empty.png"), table.film.lay([]))
        view = "--profile", first.folder / "camera.json", "--empty", tmp_path / "empty.png"
        read = cli("read", "--json", *view, tmp_path / "throw.png")
        assert json.loads(read.stdout)["faces"] == list(faces)


def test_the_status_has_the_same_keys_and_changes_nothing(first, folder):
    before = (folder / "camera.json").read_bytes()
    status = answer(folder, "--status")
    assert status.keys() == first.answer.keys()
    (camera,) = status["cameras"]
    assert camera.keys() == first.answer["cameras"][0].keys()
    assert (camera["lesson"]["version"], camera["can_undo"], status["changed"]) == (1, True, False)
    assert (folder / "camera.json").read_bytes() == before


def test_each_lesson_and_each_forgetting_can_be_undone(folder, learns_again):
    steps = [], ["--forget"], ["--undo"], ["--undo"], ["--undo"], ["--undo"], []
    assert [version_after(folder, *flags) for flags in steps] == [2, None, 2, 1, None, None, 3]


def test_teaching_in_the_background_does_not_bring_back_what_was_undone(folder, learns_again):
    steps = ["--background"], ["--undo"], ["--background"], [], ["--background"]
    assert [version_after(folder, *flags) for flags in steps] == [2, 1, 1, 3, 4]


def test_the_rest_of_a_profile_is_left_as_it_is(folder, learns_again):
    path = folder / "camera.json"
    empty = small_table().film.lay([])
    save_profile(replace(load_profile(path), empty=empty, area=((0, 0), (9, 0), (9, 9))), path)
    before = json.loads(path.read_text())
    assert version_after(folder) == 2
    assert json.loads(path.read_text()) | {"teaching": None} == before | {"teaching": None}


def test_a_change_that_is_made_during_the_learning_is_not_overwritten(
    folder, learns_again, monkeypatch
):
    monkeypatch.setattr(teach, "try_teaching", lambda *_: run(folder, "--forget") and learns_again)
    (camera,) = answer(folder)["cameras"]
    assert (camera["reason"], camera["adopted"]) == ("profile_changed", False)
    assert version_after(folder, "--status") is None


def test_each_of_two_cameras_has_its_own_throws_and_profile(folder):
    (folder / "config.toml").write_text(CONFIG + SECOND_CAMERA)
    status = answer(folder, "--status")
    assert [bool(camera["lesson"]) for camera in status["cameras"]] == [True, False]
    assert status["message"].endswith("Camera 2: No lesson is in use.")
    (second,) = answer(folder, "--camera", 2)["cameras"]
    assert (second["camera"], second["usable"], second["reason"]) == (2, 0, "too_few_throws")
    assert not (folder / "second.json").exists()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--undo", "--forget"], "Give only one of"),
        (["--camera", 2], "Name one in the config's [second_camera]"),
        (["--profile", "{}/config.toml"], "config.toml is not a usable profile"),
        (["--profile", "{}/nowhere/camera.json"], "nowhere is not a folder that you can write to"),
        (["--data", "{}/nowhere"], "journal.sqlite: No such file"),
    ],
)
def test_what_is_wrong_is_named(first, flags, words):
    result = run(first.folder, *(str(flag).format(first.folder) for flag in flags))
    assert result.exit_code != 0
    assert words in result.stderr

"""Reading by a lesson. It is the stored one, which every later version must read by as well."""

import json
from dataclasses import replace
from itertools import chain
from pathlib import Path

import cv2
import pytest

from tablectl.config.profile.file import load_profile, profile_stamp, save_profile
from tablectl.devices.cameras import profile_watch
from tablectl.devices.cameras.camera import Camera
from tablectl.devices.cameras.sensors import SingleCamera
from tablectl.language.message import Message
from tablectl.sim.film import SimulatedPlay
from tablectl.sim.finish import Finish
from tablectl.sim.setting import Setting
from tablectl.sim.stage import FPS
from tablectl.vision.pictures.frames import PlainFrame
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.view.profile import Profile
from tests.support.dice_styles import styled
from tests.support.programs import eventually
from tests.support.tables import cli
from tests.support.taught_tables import small_table

STORED = Path(__file__).parents[1] / "stored/profile_3_taught.json"


def sure_readings(table, throws, cocked_by=0):
    table.film.stage.chips = []
    recogniser = Recogniser(replace(load_profile(STORED), empty=table.film.lay([])))
    sightings = [recogniser.read(table.frame(faces, cocked_by).whole()) for faces in throws]
    return [one.faces for one in sightings if len(one.dice) == 2 and not one.doubt]


def test_every_face_is_read_among_chips():
    throws = [(1, 2), (3, 4), (5, 6)]
    assert sure_readings(small_table(seed=3), throws) == throws


def test_a_cocked_die_is_not_read():
    assert sure_readings(small_table(seed=3), [(1, 2), (3, 4), (5, 6), (6, 6)], cocked_by=28) == []


def test_other_marks_in_the_same_colours_are_not_read():
    symbols = small_table().film.setting.finish
    tallies = styled(symbols, "tallies", 0).artwork
    tallies.faces[..., :3] = symbols.inks[0]
    assert sure_readings(small_table(artwork=tallies), [(1, 2), (3, 4), (5, 6)]) == []


def test_ordinary_dice_of_another_colour_are_still_read():
    throws = [(1, 2), (5, 6)]
    assert sure_readings(small_table(**vars(Finish())), throws) == throws


@pytest.mark.parametrize(
    ("change", "words"),
    [({"face": 7}, "face: "), ({"picture": "AAAA"}, "picture: "), ({"skew": -1}, "skew: ")],
)
def test_a_damaged_lesson_is_named(tmp_path, change, words):
    fields = json.loads(STORED.read_text())
    fields["teaching"]["lesson"]["patterns"][2].update(change)
    (tmp_path / "bad.json").write_text(json.dumps(fields))
    with pytest.raises(OSError, match=f"teaching.lesson.patterns.2.{words}"):
        load_profile(tmp_path / "bad.json")


def test_calibrating_uses_the_lesson_and_keeps_it(tmp_path):
    film = small_table().film
    film.stage.chips = []
    cv2.imwrite(str(tmp_path / "empty.png"), film.lay([]))
    trials = []
    for face in range(1, 6):
        places = [(40 + 60 * face, 60 * face), (600 - 40 * face, 400 - 60 * face)]
        cv2.imwrite(str(tmp_path / f"{face}.png"), film.lay([face, 6], places))
        trials.append(f"{tmp_path}/{face}.png={face}-6")
    path = tmp_path / "camera.json"
    path.write_bytes(STORED.read_bytes())
    result = cli("calibrate", "--empty", tmp_path / "empty.png", "--out", path, *trials)
    assert result.exit_code == 0, result.output
    assert "Lesson 1 of tablectl teach is kept" in result.stdout
    saved = json.loads(path.read_text())
    assert saved["teaching"] == json.loads(STORED.read_text())["teaching"]
    assert saved["edge"] == pytest.approx(24, abs=2)


@pytest.fixture
def watch(tmp_path, stack, monkeypatch):
    """Plays acts to a camera whose profile is a file. Gives its readings."""
    monkeypatch.setattr(profile_watch, "CHECK_EVERY_S", 0)
    path = tmp_path / "camera.json"
    save_profile(Profile(), path)

    def play(*acts):
        frames = ((n / FPS, PlainFrame(frame)) for n, frame in enumerate(chain(*acts)))
        camera = Camera(
            lambda: frames, lambda: load_profile(path), profile_stamp=lambda: profile_stamp(path)
        )
        sensor = SingleCamera(camera)
        readings = []
        sensor.start(readings.append)
        stack.callback(sensor.stop)
        eventually(lambda: sensor.health().detail == Message("health.video_ended"))
        return [reading.doubt or reading.faces for reading in readings]

    return play


def interrupted(act, after, by):
    for number, frame in enumerate(act):
        if number == after:
            by()
        yield frame


def test_a_running_camera_takes_up_a_lesson_and_outlasts_a_damaged_profile(watch, tmp_path):
    path = tmp_path / "camera.json"
    film = small_table().film
    taught = interrupted(film.wait(0.3), 4, lambda: path.write_bytes(STORED.read_bytes()))
    damaged = interrupted(film.wait(0.2), 2, lambda: path.write_text("{"))
    assert watch(taught, damaged, film.throw([2, 5]), film.wait(0.8)) == [(2, 5)]


def test_a_profile_that_changes_in_mid_throw_waits_for_that_throw(watch, tmp_path):
    film = SimulatedPlay(1, Setting(width=640, height=400, edge=24))
    nowhere = Profile(film.still(), area=((0, 0), (5, 0), (5, 5)))
    throw = interrupted(
        film.throw([1, 2]), 18, lambda: save_profile(nowhere, tmp_path / "camera.json")
    )
    acts = film.wait(0.3), throw, film.wait(0.8), film.throw([3, 4]), film.wait(0.8)
    assert watch(*acts) == [(1, 2)]


def test_a_stored_lesson_of_the_view_alone_still_tells_flat_from_cocked():
    table = small_table(**vars(Finish()))
    table.film.stage.chips = []
    profile = load_profile(STORED.with_name("profile_4.json"))
    recogniser = Recogniser(replace(profile, empty=table.film.lay([])))
    flat, cocked = (recogniser.read(table.frame((4,), by).whole(), wanted=1) for by in (0, 25))
    assert (flat.faces, flat.doubt, cocked.doubt) == ((4,), None, Message("doubts.cocked"))

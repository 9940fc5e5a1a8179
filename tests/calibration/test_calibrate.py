"""`tablectl calibrate`, from saved pictures and at a camera that is a recording."""

import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from tablectl.calibration import guide, target
from tablectl.calibration.checks import checks
from tablectl.calibration.survey import SampleThrow, Survey, work_out
from tablectl.config.profile.file import load_profile
from tablectl.sim.film import SimulatedPlay
from tablectl.sim.setting import Setting
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.view.lens import Lens
from tablectl.vision.view.plane import Plane
from tablectl.vision.view.side import Side
from tests.support.cameras import TRIALS, trial_pictures
from tests.support.tables import cli
from tests.support.video import record


def calibrate(folder, *flags, setting=None, spoil=lambda picture: picture, truth=None):
    empty, trials = trial_pictures(SimulatedPlay(1, setting))
    cv2.imwrite(str(folder / "empty.png"), spoil(empty))
    named = []
    for (a, b), picture in trials.items():
        cv2.imwrite(str(folder / f"<{a}{b}>.png"), spoil(picture))
        named.append(f"{folder}/<{a}{b}>.png={truth or f'{b}-{a}'}")
    return cli(
        "calibrate",
        "--empty",
        folder / "empty.png",
        "--out",
        folder / "camera.json",
        *flags,
        *named,
    )


def test_saved_pictures_give_a_profile_that_read_uses(tmp_path):
    result = calibrate(tmp_path, "--area", "3, 2, 75%, 98", "--ignore", "0,90,10,100")
    assert result.exit_code == 0, result.output
    profile = load_profile(tmp_path / "camera.json")
    assert profile.edge == pytest.approx(27, abs=1.5)
    for x, y in (200, 100), (900, 600):
        assert profile.plane.tilt_at(x, y, (1280, 720)) == pytest.approx(
            ((x - 640) / 1536, (y - 360) / 1536), abs=0.07
        )
    assert [profile.in_play(*at) for at in ((500, 300), (1000, 300), (90, 680))] == [
        True,
        False,
        False,
    ]
    assert cli(
        "read", "--profile", tmp_path / "camera.json", tmp_path / "<26>.png"
    ).stdout.endswith(": 2 6\n")
    page = (tmp_path / "camera-report.html").read_text()
    assert page.count("data:image/jpeg") == 1 + len(TRIALS)
    assert "&lt;26&gt;.png: read 2-6" in page


@pytest.mark.parametrize(
    ("how", "advice"),
    [
        ({"setting": Setting(edge=10)}, "lower the camera"),
        ({"spoil": lambda picture: picture // 3}, "add light"),
        ({"spoil": lambda picture: cv2.GaussianBlur(picture, (0, 0), 1.8)}, "focus the lens"),
        (
            {"spoil": lambda picture: cv2.circle(picture, (1150, 600), 150, (255,) * 3, -1)},
            "burnt out",
        ),
        ({"truth": "6 6"}, "5 wrong; check the faces"),
    ],
    ids=["small", "dim", "blurred", "glare", "wrong"],
)
def test_a_poor_view_is_told_what_to_change_and_the_old_profile_stays(tmp_path, how, advice):
    (tmp_path / "camera.json").write_text("the old one")
    result = calibrate(tmp_path, **how)
    assert result.exit_code == 1
    assert any(
        line.startswith("CHANGE") and advice in line for line in result.stdout.splitlines()
    ), result.output
    assert advice in (tmp_path / "camera-report.html").read_text()
    assert (tmp_path / "camera.json").read_text() == "the old one"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--area", "50,0,10,100"], "in that order"),
        (["--ignore", "the bowl"], "neither LEFT,TOP,RIGHT,BOTTOM nor a picture"),
        (["--area", "{}/empty.png"], "shows no dice"),
        (["--area", "{}/<14>.png"], "three or more corners"),
        (["{}/empty.png=7-1"], "is not faces"),
        (["{}/missing.png"], "missing.png cannot be read"),
        (["--out", "{}/no/where.json"], "not a folder that you can write to"),
        (["--lens"], "needs a live camera"),
    ],
)
def test_bad_input_is_named(tmp_path, flags, words):
    result = calibrate(tmp_path, *(flag.format(tmp_path) for flag in flags))
    assert result.exit_code
    assert words in result.stderr


@pytest.mark.parametrize(("degrees", "mark"), [(35, "pass"), (52, "warn"), (65, "CHANGE")])
def test_a_camera_may_look_down_at_an_angle_but_not_along_the_cloth(survey, degrees, mark):
    findings = work_out(survey)
    low = Plane.seen_as(np.array([0, -np.sin(np.radians(degrees))]), 1e-5, (1280, 720))
    findings = replace(findings, profile=replace(findings.profile, plane=low))
    assert [check.mark for check in checks(survey, findings) if check.name == "Angle"] == [mark]


def test_small_dice_get_a_warning_and_a_profile(tmp_path):
    result = calibrate(tmp_path, setting=Setting(edge=18))
    assert result.exit_code == 0, result.output
    (warning,) = (line for line in result.stdout.splitlines() if line.startswith("warn   Size"))
    assert "docs/recognition.md" in warning
    assert load_profile(tmp_path / "camera.json").edge == pytest.approx(18, abs=1.5)
    assert '"wary">warn</th><th>Size' in (tmp_path / "camera-report.html").read_text()


@pytest.mark.parametrize("zone", [("--ignore", "0,75,15,85"), ("--area", "0,0,100,76")])
def test_a_zone_that_hides_a_trials_die_is_refused_but_is_no_misreading(tmp_path, zone):
    result = calibrate(tmp_path, *zone)
    assert "CHANGE Zones       a die lies where dice do not count, in <25>.png;" in result.stdout
    assert "4 right, 1 unsure" in result.stdout
    assert not (tmp_path / "camera.json").exists()


@pytest.fixture(scope="module")
def survey():
    """Five trials, each as if the throw detector had watched it."""
    empty, pictures = trial_pictures(SimulatedPlay(1))
    survey = Survey(empty)
    recogniser = Recogniser(survey.draft())
    for faces, picture in pictures.items():
        survey.trials.append(SampleThrow(str(faces), picture, faces, recogniser.read(picture)))
    return survey


def test_spare_dice_in_an_ignored_zone_are_no_fault(survey):
    film = SimulatedPlay(1)
    film.stage.chips = []
    picture = film.lay([1, 4, 6], [(130, 220), (890, 500), (1150, 640)])
    bowl = ((1100, 600), (1280, 600), (1280, 720), (1100, 720))
    trials = [SampleThrow("spare", picture, (1, 4)), *survey.trials]
    survey = replace(survey, ignored=[bowl], trials=trials)
    assert [check.name for check in checks(survey, work_out(survey)) if not check.passed] == []


def test_a_trial_that_reads_better_with_no_profile_gets_a_warning(survey):
    """One trial is of larger dice than the rest, and so is not of the calibrated size."""
    film = SimulatedPlay(1)
    film.stage.chips = []
    picture = film.lay([1, 4], [(130, 220), (890, 500)])
    for x, y in (130, 220), (890, 500):
        die = picture[y - 20 : y + 20, x - 20 : x + 20]
        picture[y - 30 : y + 30, x - 30 : x + 30] = cv2.resize(die, (60, 60))
    survey = replace(survey, trials=[SampleThrow("large", picture, (1, 4)), *survey.trials])
    (check,) = (check for check in checks(survey, work_out(survey)) if check.name == "Profile")
    assert (check.mark, check.measured) == ("warn", "with no profile, large would read better")


@pytest.mark.parametrize(
    ("came_from", "given", "saved", "mark"),
    [
        ([Side.RIGHT] * 5, None, Side.RIGHT, "pass"),
        ([Side.RIGHT] * 4 + [Side.LEFT], None, None, "warn"),
        ([Side.RIGHT] * 4 + [None], None, None, "warn"),
        ([Side.RIGHT] * 5, "anywhere", None, "pass"),
        ([None] * 5, "top", Side.TOP, "pass"),
    ],
)
def test_the_side_is_found_only_if_every_throw_agrees(survey, came_from, given, saved, mark):
    trials = [replace(t, came_from=side) for t, side in zip(survey.trials, came_from, strict=True)]
    survey = replace(survey, trials=trials, throws_from=given)
    findings = work_out(survey)
    (check,) = (check for check in checks(survey, findings) if check.name == "Side")
    assert (findings.profile.throws_from, check.mark) == (saved, mark)


def test_the_side_may_be_given_unless_the_config_overrides_it(tmp_path):
    assert "must fly in from the left, as given" in calibrate(tmp_path, "--from", "left").stdout
    assert load_profile(tmp_path / "camera.json").throws_from is Side.LEFT
    (tmp_path / "table.toml").write_text('[camera]\nmodule = 0\nthrows_from = "top"')
    result = calibrate(tmp_path, "--from", "left", "--config", tmp_path / "table.toml")
    assert "--from left would have no effect" in result.stderr


def test_the_guide_at_a_camera(tmp_path):
    film, corners = SimulatedPlay(1), [(70, 25), (1200, 25), (1200, 700), (70, 700)]
    film.stage.chips = []
    frames = [film.still() for _ in range(1 + guide.EMPTY_FRAMES)]
    frames += [film.lay([1, 2], corners[:2]), film.lay([1, 2, 3, 4], corners), film.lay([])]
    for faces, places in TRIALS.items():
        frames += [*film.wait(0.4), *film.throw(faces, at=list(np.multiply(places, (1280, 720))))]
        frames += [*film.wait(0.3), film.lay([])]
    record(tmp_path / "table.avi", frames)
    (tmp_path / "table.toml").write_text('[camera]\nvideo = "table.avi"\nprofile = "stick.json"')
    assert "make one with tablectl calibrate" in cli("config", tmp_path / "table.toml").stdout
    typed = "\n" * 4 + "forty\n4 1\n" + "\n" * 4
    result = cli("calibrate", "--config", tmp_path / "table.toml", "--throws", 5, stdin=typed)
    assert result.exit_code == 0, result.output
    assert result.stdout.count("Again: ") == 2
    assert "5 right" in result.stdout
    profile = load_profile(tmp_path / "stick.json")
    assert [profile.in_play(x, 300) for x in (20, 600, 1260)] == [False, True, False]
    assert "for dice of 2" in cli("config", tmp_path / "table.toml").stdout


def test_the_printed_target_gives_the_lens(tmp_path):
    assert cli("calibrate", "--target", tmp_path / "target.png").exit_code == 0
    page = cv2.resize(
        cv2.imread(str(tmp_path / "target.png")), (396, 288), interpolation=cv2.INTER_AREA
    )
    true = Lens(900, (639.5, 359.5), (-0.2, 0.03))
    pixels = np.stack(np.meshgrid(np.arange(1280), np.arange(720)), -1)
    straight = true.straightened(pixels).reshape(720, 1280, 2).astype(np.float32)
    views = []
    for corner in (440, 220), (-70, -40), (950, -40), (950, 470), (-70, 470), (440, 0):
        picture = cv2.remap(
            page, straight - np.float32(corner), None, cv2.INTER_LINEAR, borderValue=(90,) * 3
        )
        views.append(target.find_target(picture))
    fit = target.fit_lens(views, 1280, 720)
    assert fit.error < 0.5
    assert fit.reach > 0.8
    assert fit.lens.squeeze(1150, 620) == pytest.approx(true.squeeze(1150, 620), abs=0.02)
    across, down = np.diag(true.squeeze(1200, 360))
    assert across < 0.96 < 1.04 < down  # a barrel squeezes towards the middle


FORMAT_1 = Path(__file__).parents[1] / "stored/profile_1.json"


def test_a_profile_of_version_1_opens(tmp_path):
    (tmp_path / "windows.json").write_text(FORMAT_1.read_text(), "utf-8-sig", newline="\r\n")
    for path in FORMAT_1, tmp_path / "windows.json":
        profile = load_profile(path)
        assert (profile.edge, profile.empty.shape) == (27, (90, 160, 3))
        assert (profile.plane.per_pixel, profile.lens.radial) == (0.002, (-0.2, 0.03))
        assert [profile.in_play(x, 40) for x in (2, 50, 110)] == [False, True, False]
        assert [profile.sees_alone(x, 40) for x in (50, 140)] == [True, False]
        assert profile.throws_from is None


def test_a_profile_of_version_2_opens():
    profile = load_profile(FORMAT_1.with_name("profile_2.json"))
    assert (profile.throws_from, profile.edge, profile.empty.shape) == (Side.TOP, 27, (90, 160, 3))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 5}, "version 5, from a later tablectl"),
        ({"edge": "big"}, "edge: "),
        ({"throws_from": "north"}, "throws_from: .*'left'"),
        ({"area": [[1, 2]]}, "area: "),
        ({"empty": "AAAA"}, "picture of the empty table is damaged"),
        ({"lens": {"focal_length": 0, "centre": [0, 0], "radial": [0, 0]}}, "focal length"),
    ],
)
def test_a_bad_profile_is_named(tmp_path, change, words):
    (tmp_path / "bad.json").write_text(json.dumps(json.loads(FORMAT_1.read_text()) | change))
    with pytest.raises(OSError, match=f"bad.json is not a usable profile .*{words}"):
        load_profile(tmp_path / "bad.json")

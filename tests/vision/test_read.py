"""`tablectl read`, on pictures and a video of the simulated table."""

import json

import cv2
import numpy as np
import pytest

from tablectl.sim.cube import Light, Pose, draw_die, draw_shadow, face_up, rotation
from tablectl.sim.film import SimulatedPlay
from tablectl.sim.finish import Finish
from tablectl.sim.paint import capsule, fill, to_bytes
from tablectl.sim.props import print_die
from tablectl.sim.stage import FPS, StagedDie
from tablectl.vision.reading import annotate
from tests.support.tables import cli
from tests.support.video import record

IVORY = Finish((0.8, 0.9, 0.92), ((0.05, 0.05, 0.05),) * 6, edge_radius=0.2, clarity=0)
BLACK = Finish((0.05, 0.05, 0.05), edge_radius=0.25, pip_depth=0.8, clarity=0, gloss=1)
INLAID = Finish(
    (0.9, 0.9, 0.9),
    pip_spreads=((0.4, 0.4),) * 6,
    pip_radii=(0.17,) * 6,
    panel=(0.6, 0.2, 0.1),
    clarity=0,
)


def read(*arguments):
    return [json.loads(line) for line in cli("read", "--json", *arguments).stdout.splitlines()]


def photograph(path, faces, edge, finish, covered=False):
    canvas = np.full((3 * edge, (2 * len(faces) + 1) * edge, 3), (0.3, 0.42, 0.2), np.float32)
    for n, face in enumerate(faces):
        turned = rotation((0.2, 0.1, 0)) @ face_up(face, n)
        pose = Pose(np.array([2 * n + 1.5, 1.5]) * edge, edge, turned)
        draw_shadow(canvas, pose, Light())
        draw_die(canvas, pose, finish, Light())
    if covered:
        fill(canvas, capsule((1.1 * edge, 0), (1.1 * edge, 3 * edge), 0.6 * edge), (0.4, 0.65, 0.8))
    cv2.imwrite(str(path), to_bytes(canvas))
    return path


@pytest.mark.parametrize("edge", [18, 60, 170])
@pytest.mark.parametrize(
    "finish", [Finish(), IVORY, BLACK, INLAID], ids=["casino", "ivory", "black", "inlaid"]
)
def test_every_face_at_any_size(tmp_path, edge, finish):
    picture = photograph(tmp_path / "dice.jpg", [3, 1, 6, 2, 5, 4], edge, finish)
    assert read(picture) == [{"file": str(picture), "status": "ok", "faces": [1, 2, 3, 4, 5, 6]}]


@pytest.mark.parametrize("squeeze", [(0.7, 1), (1, 0.7)])
def test_a_squeezed_picture(tmp_path, squeeze):
    path = photograph(tmp_path / "dice.png", [3, 6, 5], 60, IVORY)
    cv2.imwrite(str(path), cv2.resize(cv2.imread(str(path)), None, fx=squeeze[0], fy=squeeze[1]))
    assert read(path)[0]["faces"] == [3, 5, 6]


def test_a_picture_of_a_throw_is_sure_only_with_that_many_dice(tmp_path):
    picture = photograph(tmp_path / "dice.png", [3, 6, 5], 40, IVORY)
    assert read("--dice", 3, picture)[0]["faces"] == [3, 5, 6]
    for wanted in 2, 4:
        assert (
            read("--dice", wanted, picture)[0]["reason"] == f"3 dice landed in view, not {wanted}"
        )


def test_a_nearly_black_picture_is_never_sure(tmp_path):
    path = photograph(tmp_path / "dice.png", [3, 6, 5], 40, IVORY)
    grain = np.random.default_rng(1).normal(0, 1.5, (120, 280, 3))
    cv2.imwrite(str(path), (cv2.imread(str(path)) / 40 + grain).clip(0).astype(np.uint8))
    assert read(path)[0]["status"] != "ok"


def test_a_six_with_three_pips_hidden_is_not_a_three(tmp_path):
    (answer,) = read(photograph(tmp_path / "dice.jpg", [6, 2], 40, IVORY, covered=True))
    assert answer["status"] == "unsure"


def test_the_empty_view_tells_printed_dice_from_real_ones(tmp_path):
    film = SimulatedPlay(1)
    cv2.imwrite(str(tmp_path / "empty.png"), film.still())
    cv2.imwrite(str(tmp_path / "bare.png"), film.still())
    *_, settled = film.throw([2, 5])
    cv2.imwrite(str(tmp_path / "dice.png"), settled)
    bare, dice = read(
        "--empty", tmp_path / "empty.png", tmp_path / "bare.png", tmp_path / "dice.png"
    )
    assert (bare["status"], dice["faces"]) == ("no_dice", [2, 5])
    assert read(tmp_path / "dice.png")[0].get("faces") in (None, [2, 5])


@pytest.mark.parametrize("across", [-8, 0, 8])
def test_a_die_lying_on_printed_dice_is_never_passed_over(tmp_path, across):
    canvas = np.full((200, 400, 3), (0.26, 0.45, 0.06), np.float32)
    for x in 100, 142:
        print_die(canvas, (x, 100), 36, 5, (0.8, 0.86, 0.88), (0.06, 0.06, 0.06))
    cv2.imwrite(str(tmp_path / "empty.png"), to_bytes(canvas))
    for face, x in (3, 121 + across), (4, 300):
        pose = Pose(np.array([x, 98]), 27, face_up(face, 0.5))
        draw_shadow(canvas, pose, Light())
        draw_die(canvas, pose, Finish(), Light())
    cv2.imwrite(str(tmp_path / "dice.png"), to_bytes(canvas))
    (answer,) = read("--empty", tmp_path / "empty.png", tmp_path / "dice.png")
    assert answer.get("faces", [3, 4]) == [3, 4]
    assert answer["status"] != "no_dice"


def test_a_video(tmp_path):
    film, path = SimulatedPlay(2), tmp_path / "Throws.AVI"
    frames = [*film.wait(0.3), *film.throw([6, 3])]
    record(path, frames, film.wait(1))
    (throw,) = read(path)
    assert throw["faces"] == [3, 6]
    assert -0.1 < throw["time_s"] - len(frames) / FPS < 0.3
    assert cli("read", path).stdout.endswith(" s: 3 6\n")


def test_a_file_that_cannot_be_read_is_named_and_the_rest_go_on(tmp_path):
    bad = [tmp_path / name for name in ("missing.jpg", "empty.jpg", "text.png", "text.mp4")]
    for path, text in zip(bad[1:], ["", "notes", "notes"], strict=True):
        path.write_text(text)
    result = cli("read", "--json", *bad, photograph(tmp_path / "dé.jpg", [4], 50, IVORY))
    statuses = [json.loads(line)["status"] for line in result.stdout.splitlines()]
    assert (result.exit_code, statuses) == (1, ["unsure"] * 4 + ["ok"])
    assert all(str(path) in result.stderr for path in bad)


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (40, 40)])
def test_a_tiny_picture_has_no_dice(tmp_path, size):
    cv2.imwrite(str(path := tmp_path / "tiny.png"), np.full((*size, 3), 90, np.uint8))
    assert [read(*flags, path)[0]["status"] for flags in ((), ("--empty", path))] == ["no_dice"] * 2


@pytest.mark.parametrize("faces", [[6, 4, 2], [1, 1]])
def test_touching_dice(tmp_path, faces):
    film = SimulatedPlay(3)
    film.stage.chips = []
    cv2.imwrite(str(tmp_path / "empty.png"), film.still())
    film.stage.dice = [
        StagedDie(np.array([400 + 27.5 * n, 570]), face_up(face, 0)) for n, face in enumerate(faces)
    ]
    cv2.imwrite(str(tmp_path / "dice.png"), film.still())
    assert read("--empty", tmp_path / "empty.png", tmp_path / "dice.png")[0]["faces"] == sorted(
        faces
    )


def test_spotted_cloth_is_no_dice(tmp_path):
    rng, canvas = np.random.default_rng(1), np.full((400, 600, 3), 40, np.uint8)
    for x, y in rng.uniform(0, 600, (900, 2)).astype(int).tolist():
        cv2.circle(canvas, (x, y), int(rng.integers(2, 4)), (220, 220, 220), -1, cv2.LINE_AA)
    cv2.imwrite(str(tmp_path / "spots.png"), canvas)
    assert read(tmp_path / "spots.png")[0]["status"] == "no_dice"


def test_a_picture_of_another_view_is_not_read_against_the_empty_table(tmp_path):
    film = SimulatedPlay(1)
    cv2.imwrite(str(tmp_path / "empty.png"), film.still())
    cv2.imwrite(str(tmp_path / "knocked.png"), np.roll(film.lay([2, 3]), 30, (0, 1)))
    cv2.imwrite(str(tmp_path / "small.png"), film.still()[:600])
    knocked, small = read(
        "--empty", tmp_path / "empty.png", tmp_path / "knocked.png", tmp_path / "small.png"
    )
    assert "shifted" in knocked["reason"]
    assert "1280×600, but the empty table's is 1280×720" in small["reason"]


def test_annotated_pictures_ring_the_dice_and_overwrite_nothing(tmp_path):
    picture = photograph(tmp_path / "dice.png", [4, 1], 130, IVORY)
    first, second = (answer["picture"] for answer in read("--annotate", tmp_path, picture, picture))
    assert (first, second) == (str(tmp_path / "dice-read.jpg"), str(tmp_path / "dice-read-2.jpg"))
    ring = np.abs(cv2.imread(first)[:390].astype(int) - annotate.SURE).max(2) < 50
    assert ring[185:205, 70:90].any()  # to the left of the first die
    assert not ring[150:240, 150:240].any()  # and not over its face


def test_a_reading_is_still_given_when_its_picture_cannot_be_written(tmp_path):
    picture = photograph(tmp_path / "dice.png", [4], 50, IVORY)
    result = cli("read", "--json", "--annotate", picture / "marked", picture)
    assert (result.exit_code, json.loads(result.stdout)["faces"]) == (1, [4])
    assert "cannot write a picture" in result.stderr

"""The labels of a simulated film agree with its physics and with its pictures."""

from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import pytest

from tablectl.vision.view.side import Side
from tablectl_calibration.films.film import Film, acts_of
from tablectl_calibration.films.labels import Case
from tablectl_calibration.films.pieces import DIE_EDGE, DiePiece, Disc, turned, upper_face
from tablectl_calibration.films.render import Renderer
from tablectl_calibration.films.scene import TableKind
from tablectl_calibration.films.stage import DICE_IN_A_SET
from tablectl_calibration.films.table import TableShape
from tablectl_calibration.films.throws import THROWS
from tablectl_calibration.films.world import World, stored

SMALL = (640, 360)


def picture_at(film, at, **camera):
    """One frame without noise, perhaps by a camera with other settings."""
    film.stage.scene = replace(film.scene, camera=replace(film.scene.camera, noise=0, **camera))
    return Renderer(film.stage, film.empty, np.random.default_rng(0)).frame(at)


def test_a_seed_gives_the_same_film_every_time_and_another_seed_does_not():
    one, again, other = (Film(seed, ["late-bet"], size=SMALL, rate=8) for seed in (1, 1, 2))
    assert one.labels == again.labels != other.labels
    for (at, picture), (then, same) in zip(one.frames(), again.frames(), strict=True):
        assert at == then
        assert np.array_equal(picture, same)


@pytest.mark.parametrize(
    ("kind", "act"),
    [
        (kind, act)
        for kind in (TableKind.CRAPS, TableKind.TRAY)
        for act in acts_of(kind)
        if act != "cocked"
    ],
)
def test_every_act_is_labelled_and_nothing_appears_or_vanishes_in_view(kind, act):
    first = {"raked": ["plain"], "picked-up": ["rolled"]}.get(act, [])
    film = Film(3, [*first, act], kind, SMALL)
    label = film.labels[-1]
    assert (label.act, label.case is Case.HANDLING) == (act, act not in THROWS)
    assert 0 < label.from_s < label.rest_s < film.seconds
    world = film.stage.world
    places = world.history(list(range(len(world.pieces))), 0)[..., :3]
    steps = np.linalg.norm(np.diff(places, axis=0), axis=2)
    seen = film.scene.camera.sees(places)
    assert 0.001 < steps[seen[1:] | seen[:-1]].max() < 0.03  # metres in 4 ms


def test_an_act_that_needs_the_dice_first_has_them_cleared():
    film = Film(1, ["rolled", "tossed-chips", "placed"], TableKind.TRAY, SMALL)
    assert [label.act for label in film.labels] == ["rolled", "tossed-chips", "picked-up", "placed"]


def test_an_act_of_another_kind_of_table_is_refused():
    with pytest.raises(ValueError, match="tray has no act warm-up; it has dropped"):
        Film(1, ["warm-up"], TableKind.TRAY)


@pytest.mark.parametrize("side", Side)
def test_dice_fly_in_from_the_named_side_at_a_real_speed(side):
    film = Film(4, ["hard"], size=SMALL, side=side)
    places = film.stage.world.history([0], 0)[:, 0, :3]
    entry = film.scene.camera.sees(places).argmax()
    x, y = film.scene.camera.project(places[entry])
    edges = {Side.LEFT: x, Side.RIGHT: SMALL[0] - x, Side.TOP: y, Side.BOTTOM: SMALL[1] - y}
    assert min(edges, key=edges.get) is side
    assert 2 < np.linalg.norm(places[entry + 1] - places[entry]) / 0.004 < 6


@pytest.mark.parametrize("seed", range(4))
def test_the_picture_shows_the_labelled_faces_and_stops_changing_at_rest(seed):
    film = Film(seed, ["tossed-in"], TableKind.CLOTH, (960, 540))
    (label,) = film.labels
    camera, world = film.scene.camera, film.stage.world
    early, rested, end = (
        picture_at(film, label.rest_s + after, exposure=0.001, readout=0.001)
        for after in (-0.1, 0.05, 0.7)
    )
    assert (cv2.absdiff(early, end) > 60).sum() > 50 + 5 * (cv2.absdiff(rested, end) > 60).sum()

    pips = []
    for die in film.stage.dice:
        top = world.poses[die, :3] + (0, 0, DIE_EDGE / 2)
        pips.append(pips_on(end, camera, top, film.scene.finish.inks[0]))
    assert tuple(sorted(pips)) == label.faces


def pips_on(picture, camera, top, ink):
    """Count the spots of ink within the circle that a die's pips lie in."""
    centre = camera.project(top)
    radius = 0.47 * DIE_EDGE * camera.focal_length / camera.depth(top)
    face = cv2.circle(
        np.zeros(picture.shape[:2], np.uint8), centre.round().astype(int), round(radius), 1, -1
    )
    inked = np.abs(picture - 255 * np.array(ink)).max(axis=2) < 75
    _, _, stats, _ = cv2.connectedComponentsWithStats(face * inked)
    return int((stats[1:, cv2.CC_STAT_AREA] > 0.04 * radius**2).sum())


def test_a_cocked_die_stands_higher_than_a_flat_one_and_leans_on_something():
    film = Film(33, ["cocked"])
    (label,) = film.labels
    poses = film.stage.world.poses
    die = max(poses[:2], key=lambda pose: upper_face(pose)[1])
    assert label.case is Case.COCKED
    assert die[2] > 0.58 * DIE_EDGE
    assert np.linalg.norm(poses[DICE_IN_A_SET:, :2] - die[:2], axis=1).min() < 0.055


def test_a_lost_die_lies_outside_the_picture():
    film = Film(1, ["one-die"], TableKind.CLOTH, SMALL)
    (label,) = film.labels
    inside = film.scene.camera.sees(film.stage.world.poses[film.stage.dice, :3], DIE_EDGE * 0.8)
    assert label.case is Case.ONE_DIE
    assert inside.sum() == len(label.centres) == film.scene.dice - 1


def test_a_stack_stands_until_a_die_knocks_it_down():
    die, chip = DiePiece(None), Disc((0, 0, 0), (0, 0, 0), "")
    stack = [np.array([0.5, 0, (n + 0.5) * 0.003299, *turned(n)]) for n in range(10)]
    world = World(TableShape(2, 2, 0, 0.01), [die, *[chip] * 10], [stored(0, die), *stack])
    world.launch(0, 0.5, np.array([0.6, 0, 0.03, *turned(0.3)]), np.array([-4, 0, 0, 0, 0, 0]))
    world.run_until(1.5)
    assert world.poses_at(0.5)[1:] == pytest.approx(np.array(stack), abs=1e-6)
    assert world.poses[1:, 2].max() < 0.8 * stack[-1][2]


def test_a_long_exposure_streaks_a_flying_die_and_a_slow_readout_shows_it_earlier():
    film = Film(4, ["hard"], size=SMALL, side=Side.RIGHT)
    film.stage.limbs.clear()
    places = film.stage.world.history([0], 0)[:, 0, :3]
    at = 0.004 * (film.scene.camera.project(places)[:, 0] < 450)[130:].argmax() + 0.52

    def columns(exposure, readout):
        flying = picture_at(film, at, exposure=exposure, readout=readout)
        return np.flatnonzero((cv2.absdiff(flying, picture_at(film, 0)) > 12).any(axis=(0, 2)))

    crisp = columns(0.001, 0)
    assert columns(0.012, 0).max() > crisp.max() + 25
    assert columns(0.001, 0.03).min() > crisp.min() + 10


def test_redrawing_only_what_moves_leaves_nothing_behind():
    film = Film(5, ["plain", "raked"], size=SMALL, rate=8)
    film.stage.scene = replace(
        film.scene, camera=replace(film.scene.camera, noise=0, self_exposing=False)
    )
    for at, picture in islice(film.frames(), 5, None, 6):
        afresh = Renderer(film.stage, film.empty, np.random.default_rng(0)).frame(at)
        assert (cv2.absdiff(picture, afresh) > 40).sum() < 30

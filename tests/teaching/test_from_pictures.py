"""`tablectl teach` on saved pictures, with no config or journal."""

import json
import os
from itertools import product

import cv2
import pytest

from tablectl.sim.finish import Finish
from tablectl.vision.teaching.examples import LabelledThrow
from tests.support.tables import cli
from tests.support.taught_tables import miskeyed, small_table


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    # The command gives way to other programs, and these tests' process must not.
    monkeypatch.setattr(os, "nice", lambda _: 0)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def saved(folder, examples):
    """Each picture as the command takes it, with its faces in falling order."""
    for example in examples:
        (folder / f"{example.seq}.jpg").write_bytes(example.frame.jpeg())
    return [f"{one.seq}.jpg={one.faces[1]}-{one.faces[0]}" for one in examples]


def read(frame, folder):
    (folder / "throw.jpg").write_bytes(frame.jpeg())
    answer = cli("read", "--json", "--dice", 2, "--profile", "camera.json", "throw.jpg")
    return json.loads(answer.stdout)


def test_the_view_is_learnt_and_the_profile_then_needs_no_empty_picture(folder):
    table = small_table(**vars(Finish()))
    pictures = saved(folder, miskeyed(table.examples(24), 0.05, seed=1))
    table.film.stage.chips = []
    cv2.imwrite("empty.png", table.film.lay([]))
    result = cli("teach", "--json", "--profile", "camera.json", "--empty", "empty.png", *pictures)
    said = json.loads(result.stdout)
    assert (said["adopted"], said["usable"]) == (True, 24)
    assert read(table.frame((2, 5)), folder)["faces"] == [2, 5]
    assert read(table.frame((2, 5), cocked_by=25), folder)["reason"] == "a die looks cocked"
    assert json.loads((folder / "camera.json").read_text())["version"] == 4


def test_strange_faces_are_learnt_with_no_empty_picture(folder):
    table = small_table()
    thrown = [sorted(pair) for pair in product(range(1, 7), repeat=2)]
    examples = [LabelledThrow(n, table.frame(faces), faces) for n, faces in enumerate(thrown)]
    result = cli("teach", "--profile", "camera.json", *saved(folder, examples))
    assert result.stdout.startswith("Adopted."), result.output
    assert read(table.frame((3, 6)), folder)["faces"] == [3, 6]
    assert json.loads((folder / "camera.json").read_text())["version"] == 3


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("a.png=3-5", "Pictures need --profile"),
        ("--profile p.json --undo a.png=3-5", "none of --status, --undo"),
        ("--profile p.json --empty a.png", "--empty goes with pictures"),
        ("--profile p.json a.png", "a.png needs its faces, as in a.png=3-5"),
        ("--profile p.json a.png=3-7", '"3-7" is not faces from 1 to 6'),
        ("--profile p.json missing.png=3-5", "missing.png cannot be read"),
        ("--profile p.json --empty a.png small.png=3-5", "small.png: the picture is 640×200"),
        ("--profile p.json a.png=1-1 small.png=3-5", "small.png: the picture is 640×200"),
        ("--profile p.json" + " a.png=3-5" * 401, "401 pictures are over the limit of 400"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_wrong_is_named_and_nothing_is_written(folder, arguments, words):
    picture = small_table().film.still()
    cv2.imwrite("a.png", picture)
    cv2.imwrite("small.png", picture[:200])
    result = cli("teach", *arguments.split())
    assert result.exit_code != 0
    assert words in result.stderr
    assert not (folder / "p.json").exists()

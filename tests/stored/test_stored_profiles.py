"""Profiles of version 3. The earlier ones are opened in `test_calibrate`."""

from dataclasses import replace
from pathlib import Path

import pytest

from tablectl.config.profile.file import load_profile, save_profile
from tablectl.language.catalogue import say
from tablectl.vision.view.side import Side

DRAWN = Path(__file__).with_name("profile_3.json")


def test_a_profile_of_drawn_zones_alone_opens():
    profile = load_profile(DRAWN)
    assert (profile.empty, profile.edge, profile.plane) == (None, None, None)
    assert profile.throws_from is Side.LEFT
    assert [profile.in_play(x, 300) for x in (10, 400, 1000)] == [False, True, False]
    assert profile.size_mismatch((1280, 720)) is None
    assert say(profile.size_mismatch((640, 480))) == (
        "the picture is 640×480, but the zones were drawn on one of 1280×720"
    )


@pytest.mark.parametrize("name", ["profile_1.json", "profile_2.json", "profile_3.json"])
def test_a_profile_is_the_same_after_it_is_saved_again(tmp_path, name):
    before = load_profile(DRAWN.with_name(name))
    save_profile(before, tmp_path / "camera.json")
    after = load_profile(tmp_path / "camera.json")
    for field in "area", "ignored", "overlap", "edge", "plane", "lens", "throws_from":
        assert getattr(after, field) == getattr(before, field)
    assert after.size == (before.size or (160, 90))
    assert [file.name for file in tmp_path.iterdir()] == ["camera.json"]


def test_zones_are_not_saved_without_the_size_of_their_picture(tmp_path):
    with pytest.raises(ValueError, match="needs the picture's size"):
        save_profile(replace(load_profile(DRAWN), size=None), tmp_path / "camera.json")
    assert not any(tmp_path.iterdir())

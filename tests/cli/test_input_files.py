"""Awkward files, given to tablectl as a process of its own."""

import json
import os
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest

from tablectl.sim.film import SimulatedPlay
from tablectl.vision.reading.annotate import jpeg
from tests.support.cameras import trial_pictures

LATIN_1 = os.fsdecode(b"caf\xe9")


def tablectl(*arguments, folder):
    """Its output is strict UTF-8, as it is in most locales."""
    return subprocess.run(
        [sys.executable, "-m", "tablectl", *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": "utf-8:strict"},
        capture_output=True,
        encoding="utf-8",
    )


def test_read_takes_a_name_that_is_not_utf_8(tmp_path):
    film, name = SimulatedPlay(2), f"{LATIN_1}.mjpeg"
    pictures = [*film.wait(0.3), *film.throw([6, 3]), *film.wait(1)]
    (tmp_path / name).write_bytes(b"".join(jpeg(picture, 92) for picture in pictures))
    for_people = tablectl("read", "--annotate", LATIN_1, name, folder=tmp_path)
    assert for_people.stdout.startswith("caf\\udce9.mjpeg at ")
    assert for_people.stdout.endswith(" s: 3 6\n")
    assert "is read at 30 frames a second" in for_people.stderr
    (marked,) = (tmp_path / LATIN_1).iterdir()
    for_programs = tablectl("read", "--json", "--fps", 25, name, marked, folder=tmp_path)
    throw, still = map(json.loads, for_programs.stdout.splitlines())
    assert (throw["file"], throw["faces"], still["file"]) == (name, [3, 6], str(marked))
    assert "is read at 25 frames a second" in for_programs.stderr


def test_calibrate_and_config_take_such_names_too(tmp_path):
    folder = tmp_path / LATIN_1
    folder.mkdir()
    empty, trials = trial_pictures(SimulatedPlay(1))
    paths = [folder / f"{LATIN_1}{number}.jpg" for number in range(1 + len(trials))]
    for path, picture in zip(paths, [empty, *trials.values()], strict=True):
        path.write_bytes(jpeg(picture, 95))
    out = folder / "camera.json"
    result = tablectl("calibrate", "--out", out, "--empty", *paths, folder=tmp_path)
    assert "Pass. Wrote" in result.stdout, result.stderr
    (folder / "table.toml").write_text('[camera]\nvideo = "night.mp4"\nprofile = "camera.json"')
    assert "for dice of 2" in tablectl("config", "table.toml", folder=folder).stdout
    settings = json.loads(tablectl("config", "--json", "table.toml", folder=folder).stdout)
    assert settings["camera"]["profile"] == str(out)


def claiming_to_be_huge(ending):
    """Only the header is of 121 megapixels, so a check made after decoding could not say so."""
    data = bytearray(cv2.imencode(ending, np.zeros((8, 8, 3), np.uint8))[1])
    if ending == ".png":
        struct.pack_into(">II", data, 16, 11_000, 11_000)
        struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    else:
        struct.pack_into("<ii", data, 18, 11_000, 11_000)
    return data


@pytest.mark.parametrize("ending", [".png", ".bmp"])
def test_a_picture_with_too_many_pixels_is_refused_by_its_header(tmp_path, ending):
    (tmp_path / f"huge{ending}").write_bytes(claiming_to_be_huge(ending))
    result = tablectl("read", f"huge{ending}", folder=tmp_path)
    assert result.returncode == 1
    assert f"huge{ending} is over the limit of 120 megapixels" in result.stderr

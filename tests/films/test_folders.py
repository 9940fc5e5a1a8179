"""The commands that write folders of films."""

import csv

import cv2
import pytest
from click.testing import CliRunner

from tablectl.vision.view.side import Side
from tablectl_calibration.films.__main__ import main
from tablectl_calibration.films.film import Film
from tablectl_calibration.films.folders import add_film
from tablectl_calibration.films.video import read_video


@pytest.fixture(scope="module")
def film():
    return Film(1, ["plain", "raked"], size=(640, 360), rate=10, side=Side.LEFT)


def rows_of(folder):
    with (folder / "play.csv").open(newline="") as labels:
        return list(csv.DictReader(labels))


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)))


def test_a_film_is_written_with_its_labels_once_however_often_it_is_added(tmp_path, film):
    add_film(tmp_path, film, ".avi")
    video = add_film(tmp_path, film, ".avi")
    throw, rake = rows_of(tmp_path / "left")
    assert (throw["file"], throw["case"], rake["case"]) == ("1.avi", "throw", "handling")
    assert tuple(map(int, throw["faces"].split())) == film.labels[0].faces
    assert float(throw["rest_s"]) == pytest.approx(film.labels[0].rest_s, abs=0.005)
    assert (tmp_path / "left/flags.txt").read_text() == "--from left\n"
    for (at, picture), (then, written) in zip(film.frames(), read_video(video), strict=True):
        assert at == pytest.approx(then)
        assert cv2.absdiff(picture, written).mean() < 8


def test_a_troubled_folder_keeps_its_labels_and_has_its_empty_view_troubled_too(tmp_path, film):
    source = add_film(tmp_path, film, ".avi").parent
    assert run("trouble", source, tmp_path, "--only", "dim", "--only", "8-fps").exit_code == 0
    assert rows_of(tmp_path / "dim") == rows_of(source)
    assert (tmp_path / "dim/flags.txt").read_text() == "--from left\n"
    assert cv2.imread(tmp_path / "dim/1-empty.jpg").mean() < film.empty.mean() / 2
    times = [at for at, _ in read_video(tmp_path / "8-fps/1.avi")]
    assert times[1] == 1 / 8
    assert times[-1] == pytest.approx(film.seconds, abs=0.35)


def test_render_chooses_a_film_from_its_seed(tmp_path):
    assert run("render", tmp_path, "--first", 32, "--count", 1, "--jpeg").exit_code == 0
    assert [row["case"] for row in rows_of(tmp_path / "close-up")].count("throw") == 3
    assert not (tmp_path / "close-up/flags.txt").exists()


def test_a_missing_video_is_named(tmp_path):
    (tmp_path / "play.csv").write_text("file\ngone.mp4\n")
    result = run("trouble", tmp_path, tmp_path / "out")
    assert result.exit_code == 1
    assert "gone.mp4 cannot be read as a video" in result.output

"""From a camera's frames, through the service, to a dispute packet in Chromium."""

import os
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from tablectl.journal.evidence.films import Films
from tablectl.journal.evidence.pictures import Pictures
from tablectl.mqtt.broker.embedded import embedded_broker
from tablectl.sim.film import SimulatedPlay
from tablectl.vision.reading.annotate import jpeg
from tests.records.test_printing import faults_in_print
from tests.support.clients import Client, running, write_config
from tests.support.programs import eventually
from tests.support.tables import cli
from tests.support.webcam import without_huffman_tables

WIDTHS = "images => images.map(image => image.naturalWidth)"


@pytest.fixture(scope="module")
def webcam_jpegs():
    film = SimulatedPlay(1)
    pictures = [*film.wait(1.2), *film.throw([2, 5]), *film.wait(1.5)]
    return [without_huffman_tables(jpeg(picture, 90)) for picture in pictures]


@pytest.fixture
def play(tmp_path, stack, webcam_jpegs):
    """Films one throw with each camera, and gives the number of its proposal."""

    def played(*cameras, top=""):
        broker = stack.enter_context(embedded_broker(0))
        client, sections = Client(stack, broker), ""
        for camera in cameras:
            (tmp_path / f"{camera}.mjpeg").write_bytes(b"".join(webcam_jpegs))
            sections += f'[{camera}]\nvideo = "{camera}.mjpeg"\n'
        with running(write_config(tmp_path, broker, top, sections)):
            (proposal,) = eventually(lambda: client.events("proposal"))
            assert client.send("confirm", proposal=proposal["seq"])["event"]["dice"] == [2, 5]
        return proposal["seq"]

    return played


def open_packet(page, tmp_path, seq):
    result = cli("dispute", seq, "--data", tmp_path / "data", "--out", tmp_path / "roll.html")
    assert result.exit_code == 0, result.output
    page.goto((tmp_path / "roll.html").as_uri())


def test_the_packet_plays_the_film_and_gives_the_cameras_own_frame(
    play, page, tmp_path, webcam_jpegs
):
    open_packet(page, tmp_path, play("camera"))
    assert page.locator(".film img").evaluate_all(WIDTHS) in ([640] * 30, [640] * 31)
    shown = page.locator(".film figure:visible")
    assert float(shown.inner_text().split()[0]) == pytest.approx(2, abs=0.1)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(shown).to_contain_text("0.0")
    page.get_by_role("slider").fill("15")
    expect(shown).to_have_text(page.locator(".film figcaption").nth(15).text_content())
    assert page.locator(".whole-frame img").evaluate_all(WIDTHS) == [1280]
    with page.expect_download() as saved:
        page.get_by_text("Save this frame").click()
    assert saved.value.path().read_bytes() in webcam_jpegs
    page.get_by_label("Full size").check()
    assert faults_in_print(page) == []


def test_a_pair_gives_a_film_from_each_camera_and_they_show_without_scripts(
    play, browser, tmp_path, stack
):
    page = browser.new_page(java_script_enabled=False)
    stack.callback(page.close)
    open_packet(page, tmp_path, play("camera", "second_camera"))
    expect(page.locator("h3", has_text="film")).to_have_text(["Camera 1's film", "Camera 2's film"])
    assert page.locator(".film figure:visible").count() >= 60
    assert page.locator(".whole-frame img:visible").count() == 2


def test_a_roll_stands_while_its_film_cannot_be_written(play, page, tmp_path, caplog):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/films").touch()
    open_packet(page, tmp_path, play("camera"))
    expect(page.locator("body")).to_contain_text("No film of it is kept.")
    assert "could not keep the film" in caplog.text


def test_a_film_that_a_power_cut_left_unfinished_spoils_no_packet(play, page, tmp_path):
    seq = play("camera")
    os.truncate(Films(tmp_path / "data").path(seq), 5000)
    open_packet(page, tmp_path, seq)
    expect(page.locator("body")).to_contain_text("Its film cannot be shown: its file is damaged.")
    expect(page.locator(".verdict")).to_contain_text(
        ["This roll stands, as 2-5.", "This film is NOT as the table wrote it"]
    )


def test_a_picture_that_has_been_swapped_is_given_away(play, page, tmp_path, webcam_jpegs):
    seq = play("camera")
    Pictures(tmp_path / "data").path(seq).write_bytes(webcam_jpegs[0])
    open_packet(page, tmp_path, seq)
    expect(page.locator("body")).to_contain_text("This picture is NOT as the table wrote it")
    digest = sha256(Films(tmp_path / "data").path(seq).read_bytes()).hexdigest()
    expect(page.locator(".seal")).to_contain_text(digest)
    assert digest in "".join(page.locator("details pre").all_text_contents())


def test_with_no_budget_nothing_is_filmed(play, tmp_path):
    play("camera", top="films_mb = 0")
    assert not Films(tmp_path / "data").folder.exists()

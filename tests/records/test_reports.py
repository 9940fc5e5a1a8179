"""Dispute packets and shift reports, as Chromium shows them."""

import csv
from collections import Counter

import numpy as np
from playwright.sync_api import expect

from tablectl.journal.pictures import PictureWriter
from tablectl.language.message import verbatim
from tablectl.records.shift import shift_of
from tablectl.records.span import Span
from tablectl.vision.annotate import jpeg
from tests.support.tables import cli

MARKUP = "<img src=x onerror=alert(1)> & </title>"
PICTURE = jpeg(np.full((90, 160, 3), 99, np.uint8))


def shown(page, tmp_path, *command):
    result = cli(*command, "--data", tmp_path, "--out", tmp_path / "made.html")
    assert result.exit_code == 0, result.output
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((tmp_path / "made.html").as_uri())
    assert [url for url in fetched if not url.startswith("data:")] == [page.url]
    return page.locator("body")


def scores(desk):
    journal = desk.journal
    return Counter(scored.score for scored in shift_of(journal, Span(0, journal.seq)).scores)


def test_a_packet_has_the_picture_readings_call_corrections_and_money(desk_for, page, tmp_path):
    desk = desk_for()
    desk.do("open_session", crew=[MARKUP])
    desk.bet("pass", 10)
    proposal = desk.see(3, 4)["seq"]
    PictureWriter(tmp_path, 10**6).keep(proposal, PICTURE)
    desk.do("confirm", proposal=proposal)
    desk.do("correct", dice=[1, 1], reason=MARKUP)
    last = desk.do("correct", dice=[5, 6])["seq"]
    for seq in proposal, proposal + 1, last:
        body = shown(page, tmp_path, "dispute", seq)
        expect(page.locator(".verdict")).to_have_text(
            "This roll was called as 3-4, and then corrected to 5-6."
        )
    for words in (
        "camera reads 3-4",
        "Seven, front-line winner",
        MARKUP,
        "1Adjustment-€20",
        "the same results",
    ):
        expect(body).to_contain_text(words)
    expect(page.locator("section", has_text="In the end").locator("td")).to_have_text(["1", "+€10"])
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [160]
    assert "event 3 is not a roll" in cli("dispute", 3, "--data", tmp_path).stderr
    assert "no event 99" in cli("dispute", 99, "--data", tmp_path).stderr


def test_barbudis_half_and_cut(desk_for, page, tmp_path):
    desk = desk_for("barbudi")
    desk.do("seat", players=[1, 2])
    desk.do("draw", player=1, die=6), desk.do("draw", player=2, die=1)
    desk.do("stake", amount=10_000, two_shot=True), desk.do("cover", player=1, amount=10_000)
    half = desk.roll(56)["seq"]
    desk.do("second_shot", agreed=False)
    expect(shown(page, tmp_path, "dispute", half)).to_contain_text("1Cover€100+€47.50")
    expect(shown(page, tmp_path, "report")).to_contain_text("1rounds€2.50cut")


def test_a_shifts_figures(desk_for, page, tmp_path):
    desk = desk_for()
    desk.roll(12)
    desk.do("open_session", crew=[MARKUP], dice_set="a")
    for _ in range(30):
        desk.bet("pass", 10)
        desk.roll(22, 11, 34)
    desk.do("no_roll", reason=MARKUP)
    desk.do("correct", dice=[1, 3])
    body = shown(page, tmp_path, "report")
    tiles = [
        "90rolls",
        "89rolls an hour",
        "29hands",
        "€280house result",
        "1no-rolls",
        "1overrides",
    ]
    expect(page.locator(".tiles p")).to_have_text(tiles)
    for words in MARKUP, "Check these dice", "The mean was 3.0 rolls":
        expect(body).to_contain_text(words)
    expect(page.locator("svg.chart")).to_have_count(4)


def test_a_week_in_shadow_scores_the_camera_and_gives_its_misreads(desk_for, tmp_path):
    desk, album = desk_for(accept="shadow"), PictureWriter(tmp_path, 10**6)

    def throw(seen, keyed, **more):
        album.keep(desk.see(*seen, **more)["seq"], PICTURE)
        return keyed and desk.roll(keyed)

    throw((1, 2), 21)
    throw((6, 6), 56)
    throw((1, 1), 11, doubt=verbatim("cocked"))
    throw((2, 2), None)
    throw((3, 3), 34), desk.do("correct", dice=[3, 3])
    throw((4, 4), None), desk.do("no_roll", reason="short")
    throw((4, 5), None), desk.do("no_roll", reason="Cocked")
    desk.see(5, 5, keyed=keyed_at(1, desk.roll(55)))
    desk.roll(16)
    throw((2, 6), None)
    assert scores(desk) == {
        "read": 3,
        "misread": 2,
        "unsure": 1,
        "invented": 1,
        "dismissed": 1,
        "missed": 1,
    }

    said = cli(
        "report", "--data", tmp_path, "--out", tmp_path / "r.html", "--misreads", tmp_path / "m"
    ).stdout
    assert "3 of 6 sure readings were wrong" in said
    first, *_ = rows = list(csv.DictReader((tmp_path / "m/labels.csv").read_text().splitlines()))
    assert [first[key] for key in ("crew_1", "crew_2", "read_1", "read_2")] == list("5666")
    assert [(tmp_path / "m" / row["file"]).read_bytes() for row in rows] == [PICTURE] * 3


def test_a_reading_that_stood_counts_against_the_sensor_once_it_is_taken_back(desk_for):
    desk = desk_for(accept="auto")
    desk.see(1, 2)
    desk.see(1, 1), desk.do("correct", dice=[1, 2])
    desk.see(6, 6), desk.do("void")
    assert scores(desk) == {"unchecked": 1, "misread": 1, "invented": 1}

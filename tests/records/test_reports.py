"""Dispute packets and shift reports, as Chromium shows them."""

import numpy as np
import pytest
from jinja2 import UndefinedError
from playwright.sync_api import expect

from tablectl.records.output.page import render
from tablectl.vision.reading.annotate import jpeg
from tests.support.evidence import put_file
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


def test_a_packet_has_the_picture_readings_call_corrections_and_money(desk_for, page, tmp_path):
    desk = desk_for()
    desk.do("open_session", crew=[MARKUP])
    desk.bet("pass", 10)
    proposal = desk.see(3, 4)["seq"]
    put_file(tmp_path, proposal, PICTURE)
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
        "1 Adjustment -€20",
        "the same results",
    ):
        expect(body).to_contain_text(words)
    stored = desk.journal.texts(proposal - 1, 4)
    assert page.locator("pre").all_text_contents() == stored
    in_the_end = page.locator("section", has_text="In the end").locator("td")
    expect(in_the_end).to_have_text(["1", "+€10", "€0", "+€10"])
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [160]
    assert "event 3 is not a roll" in cli("dispute", 3, "--data", tmp_path).stderr
    assert "no event 99" in cli("dispute", 99, "--data", tmp_path).stderr


def test_barbudis_half_and_cut(desk_for, page, tmp_path):
    desk = desk_for("barbudi")
    desk.do("seat", players=[1, 2])
    desk.do("draw", player=1, die=6)
    desk.do("draw", player=2, die=1)
    desk.do("stake", amount=10_000, two_shot=True)
    desk.do("cover", player=1, amount=10_000)
    half = desk.roll(56)["seq"]
    desk.do("second_shot", agreed=False)
    packet = shown(page, tmp_path, "dispute", half)
    expect(packet).to_contain_text("1 Cover €100 +€47.50")
    expect(packet).to_contain_text("The house's cut was €2.50.")
    expect(shown(page, tmp_path, "report")).to_contain_text("1rounds €2.50cut")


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
        "91rolls an hour",
        "29hands",
        "€280house result",
        "1no-rolls",
        "1overrides",
    ]
    expect(page.locator(".tiles p")).to_have_text(tiles)
    for words in MARKUP, "Check these dice", "The mean was 3.0 rolls":
        expect(body).to_contain_text(words)
    expect(page.locator("svg.chart")).to_have_count(4)


def test_packets_for_a_no_roll_and_for_a_void(desk_for, page, tmp_path):
    desk = desk_for(accept="auto")
    unexplained = desk.do("no_roll")["seq"]
    explained = desk.do("no_roll", reason=MARKUP)["seq"]
    voided = desk.see(2, 2)["seq"]
    desk.bet("field", 10)
    desk.do("void")
    for seq, verdict, words in (
        (unexplained, "The crew called no roll.", "No sensor reported this throw."),
        (explained, f"The crew called no roll: {MARKUP}.", f"No-roll {explained}"),
        (voided, "This roll was called as 2-2, and then made void.", "picture is no longer kept"),
    ):
        expect(shown(page, tmp_path, "dispute", seq)).to_contain_text(words)
        expect(page.locator(".verdict")).to_have_text(verdict)
    made_void = page.locator("section", has_text="Made void")
    expect(made_void.locator("dd")).to_contain_text(["none given", "player 1, Field: €10"])


def test_a_report_lists_wrong_readings_and_only_the_latest_overrides(desk_for, page, tmp_path):
    desk = desk_for()
    for _ in range(205):
        desk.see(1, 2)
        desk.roll(11)
    body = shown(page, tmp_path, "report")
    expect(page.locator(".verdict.bad").first).to_contain_text("205 of 205 sure readings")
    expect(page.locator("tr", has_text="misread 1-2 1-1")).to_have_count(200)
    expect(page.locator("tr", has_text="Keyed over a sure reading: 1-1")).to_have_count(200)
    expect(body).to_contain_text("The last 200 of 206.")


def test_takings_in_two_currencies_are_not_added_together(desk_for, page, tmp_path):
    desk = desk_for()
    desk.bet("pass", 10)
    desk.roll(11)
    desk.do("change", rules="us")
    desk.bet("pass", 25)
    desk.roll(34)
    body = shown(page, tmp_path, "report")
    expect(body).to_contain_text("€10house result -$25house result in $")


def test_a_name_that_a_template_was_not_given_is_an_error():
    with pytest.raises(UndefinedError, match="table_name"):
        render("report.html", object())

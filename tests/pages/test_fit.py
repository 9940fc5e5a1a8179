"""Nothing scrolls or is cut off, at any of the three sizes, with the table at its busiest."""

import pytest
from playwright.sync_api import TimeoutError as Late
from playwright.sync_api import expect

from tests.support.pages import catch_up, shows

SIZES = (800, 480), (1280, 800), (1920, 1080)
SPILT = """[...document.querySelectorAll("body, main *")].filter((e) => {
    const box = e.getBoundingClientRect();
    const off = box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
    const full = e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2;
    return off || (full && e.matches("body, .fit, .panel, .console, button:not(.zone, .head)"));
}).map((e) => e.id || e.className)"""


def fits(page, reply, views, banner):
    catch_up(page, reply)
    shows(page, banner=banner)
    for name in views:
        page.evaluate("name => history.replaceState(null, '', name)", name)
        expect(page.locator("#views .chosen")).to_have_text(name.capitalize())
        if name == "box":
            expect(page.locator("#rolls li").first).to_have_id(f"roll-{reply['event']['seq']}")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            try:
                # Text is fitted again a moment after the size changes.
                page.wait_for_function(f"() => innerWidth === {width} && !{SPILT}.length")
            except Late:
                pytest.fail(f"{page.evaluate(SPILT)} spill from {name} at {width} pixels")


def test_craps(table, view):
    client, page = table('rules = "us"'), view("stick")
    for dice in [[1, 2]] * 14 + [[2, 3], [2, 2], [3, 3], [4, 4], [4, 5], [5, 5], [3, 4]]:
        reply = client.send("roll", dice=dice)
    fits(page, reply, ["stick", "base", "box", "players"], "SEVEN OUT")
    client.send("roll", dice=[2, 2])
    for player in range(1, 17):
        for bet in "pass", "come", "place_6", "lay_5", "any_seven":
            client.send("bet", player=player, bet=bet, amount=30_000 * player)
    reply = client.send("roll", dice=[3, 4])
    fits(page, reply, ["stick", "base"], "SEVEN OUT")
    reply = client.send("void", reason="a long story " * 38)
    fits(page, reply, ["stick", "base", "box", "players"], "VOID")


def test_barbudi(table, view):
    client, page = table('game = "barbudi"'), view("stick")
    client.send("seat", players=list(range(1, 17)))
    for player in range(1, 17):
        client.send("draw", player=player, die=6 if player == 2 else 1)
    client.send("stake", amount=5_000_000)
    for player in range(2, 17):
        client.send("cover", player=player, amount=123_450)
        client.send("side_bet", for_shooter=1, for_fader=player, amount=5000)
    reply = client.send("roll", dice=[1, 3])
    fits(page, reply, ["stick", "players"], "NO DECISION")
    reply = client.send("roll", dice=[6, 6])
    fits(page, reply, ["stick", "players"], "FADER WINS")

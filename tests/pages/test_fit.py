"""Nothing scrolls or is cut off, at any of the three sizes, with the table at its busiest."""

from contextlib import suppress

from playwright.sync_api import TimeoutError as Late
from playwright.sync_api import expect

from tests.support.pages import shows

SIZES = (800, 480), (1280, 800), (1920, 1080)
SPILT = """[...document.querySelectorAll("body, main *")].filter((e) => {
    const box = e.getBoundingClientRect();
    const off = box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
    const full = e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2;
    return off || (full && e.matches("body, .fit, .panel, .console, button:not(.zone, .head)"));
}).map((e) => e.id || e.className)"""


def fits(page, views, banner):
    shows(page, banner=banner)
    for name in views:
        page.evaluate("name => history.replaceState(null, '', name)", name)
        expect(page.locator("#views .chosen")).to_have_text(name.capitalize())
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            with suppress(Late):  # it redraws a moment after the size changes
                page.wait_for_function(f"() => !{SPILT}.length", timeout=10_000)
            assert page.evaluate(SPILT) == [], (name, width)


def test_craps(table, view):
    client, page = table('rules = "us"'), view("stick")
    for dice in [[1, 2]] * 14 + [[2, 3], [2, 2], [3, 3], [4, 4], [4, 5], [5, 5], [3, 4]]:
        client.send("roll", dice=dice)
    fits(page, ["stick", "base", "box", "players"], "SEVEN OUT")
    client.send("roll", dice=[2, 2])
    for player in range(1, 17):
        for bet in "pass", "come", "place_6", "lay_5", "any_seven":
            client.send("bet", player=player, bet=bet, amount=30_000 * player)
    client.send("roll", dice=[3, 4])
    fits(page, ["stick", "base"], "SEVEN OUT")
    client.send("void", reason="a long story " * 38)
    fits(page, ["stick", "base", "box", "players"], "VOID")


def test_barbudi(table, view):
    client, page = table('game = "barbudi"'), view("stick")
    client.send("seat", players=list(range(1, 17)))
    for player in range(1, 17):
        client.send("draw", player=player, die=6 if player == 2 else 1)
    client.send("stake", amount=5_000_000)
    for player in range(2, 17):
        client.send("cover", player=player, amount=123_450)
        client.send("side_bet", for_shooter=1, for_fader=player, amount=5000)
    client.send("roll", dice=[1, 3])
    fits(page, ["stick", "players"], "NO DECISION")
    client.send("roll", dice=[6, 6])
    fits(page, ["stick", "players"], "FADER WINS")

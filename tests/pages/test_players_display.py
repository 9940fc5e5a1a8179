"""What the public may see, and what it may not."""

import random

import pytest
from playwright.sync_api import expect

from tablectl.station.hosting import Site
from tablectl.station.public import for_the_public
from tablectl.station.relay import Station
from tablectl.station.server import serving
from tests.support.clients import TOPICS
from tests.support.pages import catch_up, make_patient, open_patiently, shows
from tests.support.random_play import PLAYERS, next_command

PRIVATE = "seat 4 slid the dice"


@pytest.fixture
def public(mosquitto, stack):
    def station():
        return Station(mosquitto.broker, TOPICS, "public", read_only=True)

    return stack.enter_context(serving(station, Site(0)))


def test_a_field_that_is_new_is_not_passed_on():
    state = {"seq": 3, "tabs": {"1": 500}, "last": {"type": "roll", "suspect": PRIVATE}}
    assert for_the_public("state", state) == {"seq": 3, "last": {"type": "roll"}}


@pytest.mark.parametrize("game", ["craps", "barbudi"])
def test_the_public_is_sent_all_that_its_display_shows(table, public, view, page, game):
    client = table(f'game = "{game}"')
    pages = open_patiently(page, public), view("players")
    reply = client.send("seat", players=PLAYERS)
    for player in reply["state"].get("to_draw", []):
        reply = client.send("draw", player=player, die=player)
    rng = random.Random(1)
    for _ in range(50):
        cmd, fields = next_command(rng, reply["state"])
        reply = client.send(cmd, **fields)
        for display in pages:
            catch_up(display, reply)
        from_the_public_feed, from_the_whole = (one.text_content("#view") for one in pages)
        assert from_the_public_feed == from_the_whole, cmd


def test_barbudi_has_history_and_limits_and_never_a_button(table, view, tmp_path):
    (tmp_path / "house.toml").write_text("[barbudi]\nminimum = 5\nmaximum = 2000")
    client = table('game = "barbudi"\nrules = "house.toml"')
    page = view("players")
    client.send("seat", players=[1, 2])
    client.send("draw", player=1, die=6)
    client.send("draw", player=2, die=1)
    client.send("stake", amount=10_000)
    client.send("cover", player=1, amount=6000)
    shows(page, limits="€5 \N{EN DASH} €2,000", stake="€100", uncovered="€40", money="Player 1€60")
    client.send("roll", dice=[1, 3])
    reply = client.send("roll", dice=[6, 6])
    shows(page, take="1€60")
    expect(page.locator("#recent b")).to_have_text(["·", "F"])
    # A page that has just come back is where a dealer would be offered the last round's sums.
    page.reload()
    make_patient(page)
    catch_up(page, reply)
    expect(page.locator("button:visible")).to_have_count(0)
    catch_up(page, client.send("void", reason=PRIVATE))
    expect(page.locator("#recent b")).to_have_text(["·"])
    expect(page.locator("body")).not_to_contain_text(PRIVATE)


def test_a_dealer_who_looks_at_it_can_get_back(table, view):
    table()
    page = view("stick")
    page.click("#to-players")
    page.reload()
    make_patient(page)
    page.click("#to-box")
    shows(page, session="No session")


def test_no_reason_is_shown_and_a_read_only_station_is_not_even_sent_one(table, public, view, page):
    client = table()
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda one: frames.append(one)))
    pages = open_patiently(page, f"{public}box"), view("players")
    client.send("open_session", crew=[PRIVATE])
    first = client.send("roll", dice=[2, 2])["event"]["seq"]
    client.send("roll", dice=[2, 3])
    for command, fields in [
        ("correct", {"dice": [1, 1]}),
        ("amend", {"roll": first, "dice": [3, 3]}),
        ("no_roll", {}),
        ("void", {}),
    ]:
        reply = client.send(command, reason=PRIVATE, **fields)
        assert reply["state"]["last"]["reason"] == PRIVATE
        for display in pages:
            catch_up(display, reply)
            expect(display.locator("body")).not_to_contain_text(PRIVATE)
            expect(display.locator("button:visible")).to_have_count(0)
    assert '"void"' in "".join(frames)
    assert PRIVATE not in "".join(frames)

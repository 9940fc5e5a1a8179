"""Whose throw it was, as a Barbudi dealer is shown it and can put it right."""

import pytest
from playwright.sync_api import expect

from tablectl.sim.hardware import SimulatedHardware
from tests.pages.test_barbudi_dealer import BARBUDI, press, seated, staked
from tests.support.overflow import SIZES, overflowing
from tests.support.pages import catch_up, key_roll, open_patiently, shows, type_on_pad
from tests.support.supervisors import PIN, with_supervisor

PHONE = {"width": 390, "height": 844}


class SensedTable:
    """Player 2 shoots, and player 1 fades."""

    def __init__(self, client, hardware):
        self.client = client
        self._hardware = hardware
        client.device("serial", ok=True)
        seated(client)

    def throw(self, *faces):
        self.client.send("dice_out")
        self._hardware.bridge.throw(faces)


@pytest.fixture
def sensed(table, stack, tmp_path):
    hardware = stack.enter_context(SimulatedHardware(1))
    top = f"{BARBUDI}\n{with_supervisor(tmp_path)}"
    return SensedTable(table(top, '[serial]\nport = "x"', hardware), hardware)


def sign(page):
    type_on_pad(page, PIN)
    press(page, "sign")


def test_a_blank_stays_open_to_the_crew(sensed, view):
    dealer = view("stick")
    dealer.set_viewport_size(PHONE)
    staked(sensed.client)
    sensed.throw(1, 3)
    shows(dealer, no_roll="No roll: 1-3", who="To throw1")
    press(dealer, "no-roll")
    shows(dealer, banner="NO ROLL", who="To throw2")

    sensed.throw(3, 2)
    shows(dealer, banner="NO DECISION")
    key_roll(dealer, 33)
    shows(dealer, put_right="That one: player 2 wins", new_throw="by player 1: player 1 wins")
    press(dealer, "put-right")
    shows(dealer, take="1€100", pay="2€95")


def test_the_press_that_settles_a_round_says_who_threw_and_who_wins(sensed, view):
    dealer = view("stick")
    dealer.set_viewport_size(PHONE)
    sensed.client.send("stake", amount=10_000)
    sensed.throw(1, 3)
    shows(dealer, banner="NO DECISION")
    press(dealer, "do-cover", "set", "late")
    sign(dealer)
    shows(dealer, money="Player 2€100")

    press(dealer, "first-1")
    shows(dealer, second_2="2 wins")
    press(dealer, "clear")
    sensed.throw(6, 6)
    shows(dealer, confirm="Player 1 threw: player 1 wins")
    shows(dealer, other_thrower="No, player 2 threw: player 2 wins")
    dealer.locator("#thrower").scroll_into_view_if_needed()
    expect(dealer.locator("#who")).to_be_in_viewport(ratio=1)
    press(dealer, "other-thrower")
    sign(dealer)
    shows(dealer, take="1€100", pay="2€95")

    sensed.client.send("correct", dice=[6, 6], thrower=1, pin=PIN)
    shows(dealer, banner="PLAYER 1 THREW, NOT 2")


def test_a_tie_in_the_draw_is_announced(table, view):
    client = table(BARBUDI)
    players = view("players")
    client.send("seat", players=[1, 2, 3])
    for player, die in (1, 5), (2, 2), (3, 5):
        client.send("draw", player=player, die=die)
    shows(players, banner="TIE", call="Players 1 and 3 tie")
    client.send("draw", player=1, die=4)
    shows(players, banner="READY")


def test_a_decline_left_open_on_a_second_screen_declines_nothing(table, view):
    client = table(BARBUDI)
    first, second = view("stick"), view("stick")
    seated(client)
    catch_up(second, staked(client))
    press(second, "do-decline")
    catch_up(first, client.send("rolls"))
    press(first, "do-decline", "commit")
    shows(second, thrower="shooter1")
    press(second, "commit")
    shows(second, notice="came first")
    assert len(client.events("decline")) == 1


def faults(page, sizes):
    found = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{fault} at {width}" for fault in overflowing(page)]
    return found


# French has the longest words, so it alone is tried at every size.
@pytest.mark.parametrize(
    ("language", "sizes"), [("en", [(390, 844)]), ("it", [(390, 844)]), ("fr", SIZES)]
)
def test_long_sums_and_many_bets_fit_every_screen(language, sizes, sensed, new_page, station):
    client = sensed.client
    pages = [
        open_patiently(new_page(), f"{station.address}{name}?lang={language}")
        for name in ("stick", "players")
    ]
    dealer, players = pages
    client.send("seat", players=list(range(1, 17)))
    client.send("mend_draw", players=[15, 16], dice=[1, 6])
    for _ in range(20):
        client.send("roll", dice=[6, 5])
    client.send("stake", amount=2_500_050, two_shot=True)
    for player in 16, *range(1, 15):
        client.send("cover", player=player, amount=123_450)
        client.send("side_bet", for_shooter=15, for_fader=player, amount=1250)
    found = []

    def look():
        reply = client.send("rolls")
        for page in pages:
            catch_up(page, reply)
            found.extend(faults(page, sizes))

    sensed.throw(1, 3)
    expect(dealer.locator("#no-roll")).to_contain_text("1-3")
    key_roll(dealer, 33)
    expect(dealer.locator("#put-right")).to_be_visible()
    look()
    expect(players.locator("#recent li").last).to_be_in_viewport(ratio=1)
    sensed.throw(6, 6)
    expect(dealer.locator("#confirm")).to_be_enabled()
    press(dealer, "first-5")
    look()
    press(dealer, "confirm")
    expect(dealer.locator("#cut")).to_be_attached()
    look()
    assert found == []

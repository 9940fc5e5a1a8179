"""What a Barbudi dealer is shown between rounds, and how a slip is put right."""

import re

from playwright.sync_api import expect

from tablectl.sim.hardware import SimulatedHardware
from tests.support.pages import catch_up, make_patient, shows, tap, type_on_pad

BARBUDI = 'game = "barbudi"'


def press(page, *keys):
    for key in keys:
        tap(page, key)


def seated(client):
    """Player 2 shoots, and player 1 fades."""
    client.send("seat", players=[1, 2, 3])
    return client.send("mend_draw", players=[1, 2, 3], dice=[1, 6, 2])


def staked(client, two_shot=False):
    shooter = client.send("stake", amount=10_000, two_shot=two_shot)["state"]["shooter"]
    return client.send("cover", player=shooter, amount=10_000)


def test_sums_are_due_only_until_play_goes_on(table, view):
    client = table(BARBUDI)
    dealer = view("stick")
    seated(client)
    staked(client)
    client.send("roll", dice=[6, 6])
    shows(dealer, take="1€100")
    dealer.reload()
    make_patient(dealer)
    shows(dealer, take="1€100", pay="2€95", cut="€5")
    client.send("stake", amount=5000)
    catch_up(dealer, client.send("decline"))
    expect(dealer.locator("#take, #pay, #cut")).to_have_count(0)
    shows(dealer, call="Place your bets")

    staked(client, two_shot=True)
    client.send("roll", dice=[5, 6])
    shows(dealer, call="stop or go on")
    press(dealer, "go-on")
    shows(dealer, banner="SECOND SHOT", call="Player 1 throws")
    client.send("roll", dice=[1, 1])
    shows(dealer, banner="SPLIT", money="No money moves")
    client.send("stake", amount=5000)
    shows(dealer, banner="READY")
    press(dealer, "to-box")
    shows(dealer, rolls="1 threw: split, a half each")
    shows(dealer, rolls="1 threw: shooter wins half")


def test_undone_bets_are_made_again_only_as_they_were(table, view):
    client = table(BARBUDI)
    box = view("box")
    seated(client)
    staked(client, two_shot=True)
    client.send("roll", dice=[5, 6])
    client.send("second_shot", agreed=False)
    before = staked(client)["state"]
    client.send("void")
    client.send("note", text="another press")
    catch_up(box, client.send("roll", dice=[1, 1]))
    # The roles have moved on, so the stake would now be another player's.
    expect(box.locator("#remake")).to_have_count(0)
    catch_up(box, client.send("correct", dice=[5, 6]))
    expect(box.locator("#remake")).to_have_count(0)
    client.send("second_shot", agreed=False)
    shows(box, remake="Make 2 undone bets again")
    replies = len(client.heard["reply/stick"])
    press(box, "remake")
    expect(box.locator("#remake")).to_have_count(0)
    after = client.send("rolls")["state"]
    assert all(after[key] == before[key] for key in ("fader", "stake", "wagers"))
    assert sum("event" in reply for reply in client.heard["reply/stick"][replies:]) == 1


def test_one_slip_is_put_right_and_the_rest_stands(table, view):
    client = table(BARBUDI)
    dealer = view("stick")
    box = view("box")
    press(dealer, "seating", "sit-1", "sit-2")
    press(box, "seating", "sit-3")
    press(dealer, "commit")
    expect(box.locator("#sit-1")).to_have_attribute("aria-pressed", "true")
    press(box, "commit")
    expect(dealer.locator(".seat b")).to_have_text(["1", "2", "3"])

    client.send("draw", player=1, die=5)
    catch_up(dealer, client.send("draw", player=2, die=2))
    press(dealer, "do-mend", "player-1", "right-first-1", "commit")
    expect(dealer.locator("#seat-1 .pip")).to_have_count(1)
    expect(dealer.locator("#seat-2 .pip")).to_have_count(2)
    client.send("draw", player=3, die=6)
    shows(dealer, thrower="shooter3")
    press(dealer, "do-mend", "right-first-1", "commit")
    shows(dealer, thrower="shooter2")

    client.send("stake", amount=10_000)
    client.send("cover", player=2, amount=6000)
    client.send("side_bet", for_shooter=3, for_fader=1, amount=2000)
    catch_up(dealer, client.send("cover", player=3, amount=3000))
    press(dealer, "do-mend", "wager-0")
    type_on_pad(dealer, 50)
    press(dealer, "set")
    shows(dealer, money="Player 2€50Player 3€30Side bets3 v 1€20")
    press(dealer, "do-mend", "wager-1", "remove")
    expect(dealer.locator("#money")).not_to_contain_text("Side bets")

    catch_up(box, client.send("rolls"))
    press(box, "shooter", "commit")
    expect(box.locator(".dialog")).to_have_count(0)
    assert client.send("cover", player=3, amount=2000)["ok"]
    shows(dealer, money="Player 2€50Player 3€30Player 3€20")


def test_a_round_read_by_a_sensor(table, view, stack):
    hardware = stack.enter_context(SimulatedHardware(1))
    client = table(BARBUDI, '[serial]\nport = "x"', hardware)
    dealer = view("stick")
    client.device("serial", ok=True)
    seated(client)
    staked(client)
    client.send("dice_out")
    hardware.bridge.throw([1, 3])
    shows(dealer, banner="NO DECISION", thrower="fader1")
    hardware.bridge.throw([5, 5])
    shows(dealer, banner="PROVISIONAL")
    expect(dealer.locator("#pay")).to_have_count(0)
    press(dealer, "confirm")
    shows(dealer, banner="FADER WINS", take="2€100", pay="1€95", cut="€5")


def test_a_new_table_with_no_picture_leads_to_set_up(table, view):
    table('game = "barbudi"', '[camera]\ndevice = "missing.mp4"')
    dealer = view("stick")
    dealer.click("#to-camera")
    expect(dealer).to_have_url(re.compile("/setup"))

"""A press means what its sender saw: double taps, dialogs that are left open, and the stake pad."""

import pytest
from playwright.sync_api import expect

from tablectl.sim.hardware import SimulatedHardware
from tests.support.fingers import IS_IDLE, Finger, double_tap_every_key
from tests.support.pages import AN_HOUR_MS, catch_up, set_reflexes, shows, tap
from tests.support.programs import eventually

USUAL_REASON = ".presets>button"
# Each is a view, the keys that open a dialog and fill it in, and the key that sends it.
ABOUT_THE_ROLL = {
    "craps": [
        ("base", "#tab-bets #position-2 #zone-field #pad-2 #pad-0", "set"),
        ("base", "#zone-box-6", "take-down"),
        ("base", "#zone-box-6", "press"),
        ("base", "#zone-box-6", "call-off"),
        ("base", "#position-2 #chip-0 #zone-hard", "bet-hard_8"),
        ("box", "#shooter", "commit"),
        ("box", "#game-change", "commit"),
    ],
    "barbudi": [
        ("stick", "#do-stake #pad-5 #pad-0", "set"),
        ("stick", "#do-cover", "set"),
        ("stick", "#do-side-bet #for-shooter-1 #for-fader-2 #pad-5", "set"),
        ("stick", "#do-mend #wager-0", "remove"),
        ("stick", "#do-decline", "commit"),
        ("box", "#shooter", "commit"),
    ],
}


def open_betting(client, game):
    if game == "craps":
        client.send("seat", players=[1, 2, 3])
        return client.send("bet", player=2, bet="place_6", amount=1200)
    shooter = client.send("stake", amount=10_000)["state"]["shooter"]
    return client.send("cover", player=shooter, amount=4000)


def start(table, game, **options):
    client = table(f'game = "{game}"', **options)
    if game == "barbudi":
        client.send("seat", players=[1, 2, 3])
        client.send("mend_draw", players=[1, 2, 3], dice=[6, 1, 2])
    return client


def press(page, selectors):
    for selector in selectors.split():
        page.locator(selector).first.dispatch_event("click")


@pytest.mark.parametrize("game", ABOUT_THE_ROLL)
def test_no_dialog_that_is_left_open_acts_on_the_next_roll(game, table, view):
    client = start(table, game)
    page = view("stick")
    for role, filling, key in ABOUT_THE_ROLL[game]:
        catch_up(page, open_betting(client, game))
        press(page, f"#to-{role} {filling}")
        client.send("roll", dice=[6, 6])
        before = open_betting(client, game)
        catch_up(page, before)
        tap(page, key)
        shows(page, notice="came first, with roll 6-6")
        assert client.send("rolls")["state"]["seq"] == before["state"]["seq"], filling
        page.keyboard.press("Escape")
        expect(page.locator(".dialog")).to_have_count(0)


def test_a_dialog_that_names_its_roll_keeps_to_it_and_the_others_outlast_a_roll(table, view):
    client = start(table, "craps")
    box = view("box")

    def left_open(filling):
        reply = client.send("roll", dice=[1, 2])
        seq = reply["event"]["seq"]
        expect(box.locator(f"#roll-{seq}")).to_be_visible()
        press(box, filling.format(seq=seq))
        catch_up(box, client.send("roll", dice=[6, 6]))
        return seq

    def committed(kind):
        tap(box, "commit")
        expect(box.locator(".dialog")).to_have_count(0)
        return eventually(lambda: client.events(kind))[-1]

    for filling in "#void", "#correct #right-first-3 #right-second-4":
        left_open(f"{filling} {USUAL_REASON}")
        shows(box, preview="is not the latest")
        expect(box.locator("#commit")).to_be_disabled()
        tap(box, "close")
    seq = left_open(f"#amend-{{seq}} #right-first-1 #right-second-1 {USUAL_REASON}")
    assert committed("amend")["amends"] == seq

    seq = left_open(f"#note {USUAL_REASON} #which-roll #about-{{seq}}")
    assert committed("note")["roll"] == seq
    shows(box, rolls=f"NOTE, roll {seq}Player disputes the roll")
    seq = left_open(
        f"#adjust #player-4 #direction-pay #pad-5 {USUAL_REASON} #which-roll #about-{{seq}}"
    )
    assert committed("adjust")["roll"] == seq
    shows(box, rolls=f"PAY player 4 €5, roll {seq}")

    left_open("#seating #sit-3")
    assert committed("seat")["players"] == [3]
    left_open("#dice-change")
    box.fill("#dice-set", "b2")
    assert committed("change_dice")["dice_set"] == "B2"
    left_open("#session-key")
    box.fill("#crew", "stick")
    committed("open_session")
    left_open("#session-key")
    committed("close_session")

    press(box, "#to-base #tab-bets")
    catch_up(box, client.send("bet", player=3, bet="place_6", amount=1200))
    press(box, "#undo-slip")
    client.send("roll", dice=[6, 6])
    catch_up(box, client.send("bet", player=3, bet="field", amount=1000))
    expect(box.locator("#commit")).to_be_disabled()


@pytest.mark.parametrize("game", ["craps", "barbudi"])
def test_a_double_tap_on_any_key_is_one_press(game, table, view):
    client = start(table, game)
    page = view("stick")
    page.set_viewport_size({"width": 800, "height": 480})
    finger = Finger(page)
    tapped = set()

    def prepare():
        client.send("roll", dice=[6, 6])
        catch_up(page, open_betting(client, game))

    for role in ["stick", "base", "box"] if game == "craps" else ["stick"]:
        prepare()
        tap(page, f"to-{role}")
        double_tap_every_key(finger, tapped)
    wanted = {"craps": {"same-bet", "void", "sit-16", "key-done"}, "barbudi": {"do-decline", "set"}}
    assert tapped >= {"dice-out", "no-roll", "pad-1", "commit", *wanted[game]}


def test_confirming_a_half_twice_does_not_also_choose(table, view, stack):
    hardware = stack.enter_context(SimulatedHardware(1))
    client = start(table, "barbudi", sections='[serial]\nport = "x"', hardware=hardware)
    page = view("stick")
    finger = Finger(page)
    client.device("serial", ok=True)
    client.send("stake", amount=10_000, two_shot=True)
    hardware.bridge.throw([5, 6])
    shows(page, banner="PROVISIONAL")
    finger.tap("#confirm", across=0.25)
    expect(page.locator("#stop")).to_be_enabled()
    finger.tap_again()
    finger.tap("#go-on")
    assert [one["agreed"] for one in eventually(lambda: client.events("second_shot"))] == [True]


def test_a_tap_that_comes_with_a_slow_answer_is_still_a_second_tap(table, view):
    """The first tap is dated two seconds back, as if the answer had taken that long."""
    client = table()
    page = view("stick")
    finger = Finger(page)
    finger.tap("#no-roll", seconds_ago=2)
    shows(page, banner="NO ROLL")
    page.wait_for_function(IS_IDLE)
    finger.tap_again(after=1)
    assert page.evaluate("presses.length") == 1
    assert len(client.send("rolls")["rolls"]) == 1


def test_enter_twice_confirms_one_of_two_throws_and_a_throw_that_has_just_come_is_unseen(
    table, view, stack
):
    hardware = stack.enter_context(SimulatedHardware(1))
    client = table(sections='[serial]\nport = "x"', hardware=hardware)
    page = view("stick")
    client.device("serial", ok=True)
    for waiting, dice in enumerate([[2, 2], [2, 3], [3, 4]]):
        hardware.bridge.throw(dice)
        shows(page, banner=f"+{waiting} WAITING" if waiting else "PROVISIONAL")
    set_reflexes(page, doubleTap=AN_HOUR_MS)
    page.keyboard.press("Enter")
    shows(page, confirm="2-3")
    page.keyboard.press("Enter")

    set_reflexes(page, glance=AN_HOUR_MS)
    proposal = client.send("rolls")["state"]["proposal"]
    assert proposal["dice"] == [2, 3]
    client.send("confirm", proposal=proposal["seq"])
    shows(page, confirm="3-4")
    tap(page, "confirm")
    shows(page, notice="came first, with roll 2-3", confirm="3-4")


def test_the_stake_pad_keeps_every_key(table, view):
    client = table()
    page = view("base?lang=it")
    set_reflexes(page, doubleTap=AN_HOUR_MS)
    catch_up(page, client.send("bet", player=1, bet="lay_6", amount=1200))
    press(page, "#position-1 #zone-hard")
    page.keyboard.type("1.000")
    press(page, "#bet-hard_8")
    shows(page, typed="1.000 €")
    page.keyboard.press("Enter")
    shows(page, stakes="Hard 81000 €")
    press(page, "#zone-field")
    page.keyboard.type("12,500")
    expect(page.locator("#set")).to_be_disabled()
    assert client.send("rolls")["state"]["bets"] == {"1": {"lay_6": 1200, "hard_8": 100_000}}

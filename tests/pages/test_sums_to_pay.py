"""A sum on the screen is the sum to pay, and one that is still to be paid stays there."""

from playwright.sync_api import expect

from tests.support.pages import catch_up, make_patient, shows, tap, type_on_pad


def test_earlier_sums_are_quoted_as_they_were_and_give_way_at_the_stick(table, view):
    client = table()
    page = view("base")
    client.send("roll", dice=[5, 4])
    catch_up(page, client.send("roll", dice=[6, 6]))
    tap(page, "recall")
    shows(page, banner="EARLIER: POINT SET")
    for key in "odd", "zone-field":
        tap(page, key)
        tap(page, "bet-field")
        type_on_pad(page, 35)
        shows(page, quote="€35")
        expect(page.locator("#quote .pays")).to_have_text(["1:1€35"])
        tap(page, "close")

    tap(page, "to-stick")
    catch_up(page, client.send("dice_out"))
    tap(page, "recall")
    shows(page, banner="EARLIER")
    client.send("no_roll")
    shows(page, banner="NO ROLL")


def test_a_reload_keeps_the_sums_of_a_live_page_and_not_those_of_a_stale_one(
    table, view, mosquitto
):
    client = table()
    base = view("base")
    client.send("bet", player=1, bet="pass", amount=1000)
    client.send("roll", dice=[3, 4])
    shows(base, pay="Pass1€10")
    base.reload()
    make_patient(base)
    shows(base, pay="Pass1€10")
    mosquitto.stop()
    shows(base, why="broker")
    base.reload()
    mosquitto.start()
    for _ in range(2):
        make_patient(base)
        shows(base, work="may be paid already")
        expect(base.locator("#pay, .positions .pay")).to_have_count(0)
        base.reload()


def test_an_amendment_gives_the_areas_and_the_box_keeps_them_once_it_is_signed(table, view):
    client = table()
    box = view("box")
    client.send("roll", dice=[2, 2])
    miskeyed = client.send("roll", dice=[2, 3])["event"]["seq"]
    for key in f"amend-{miskeyed}", "right-first-3", "right-second-4":
        tap(box, key)
    shows(box, preview="Take back: Place 5")
    box.click("text=Miskeyed")
    tap(box, "commit")
    shows(box, banner="AMENDED", take="Pass", pay="Don't Pass")
    tap(box, "close-sums")
    shows(box, devices="journal")

    client.send("amend", roll=miskeyed - 1, dice=[5, 6], reason="Miskeyed")
    tap(box, "to-base")
    shows(box, pay=f"Roll {miskeyed - 1} Pass", take=f"Roll {miskeyed} Take back: Don't Pass")


def test_commissions_are_ticked_off_bets_are_seen_to_be_off_and_a_slip_is_undone(table, view):
    client = table('rules = "us"')
    base = view("base")
    client.send("roll", dice=[2, 2])
    stakes = (1, "lay_10", 4000), (2, "buy_5", 10_000), (3, "lay_10", 8000)
    charges = [
        client.send("bet", player=player, bet=bet, amount=amount)["event"]["seq"]
        for player, bet, amount in stakes
    ]
    shows(base, commission="Take: Lay 101$1Take: Buy 52$5Take: Lay 103$2")
    for seq in charges[:2]:
        tap(base, f"charge-{seq}")
    base.reload()
    make_patient(base)
    expect(base.locator(".charge[aria-pressed=false]")).to_have_text(["Take: Lay 103$2"])

    client.send("working", player=2, bet="buy_5", on=False)
    client.send("bet", player=2, bet="pass", amount=1000)
    client.send("bet", player=2, bet="pass_odds", amount=2000)
    tap(base, "position-2")
    shows(base, stakes="Buy 5: OFF$100Pass$10Pass odds$20")
    expect(base.locator(".chip.off")).to_have_text(["100"])

    tap(base, "undo-slip")
    base.click("text=Undo Pass, player 2")
    shows(base, also="With it: Undo Pass odds, player 2")
    tap(base, "commit")
    expect(base.locator("#stakes")).to_have_text("Buy 5: OFF$100")
    assert client.send("rolls")["state"]["bets"]["2"] == {"buy_5": 10_000}


def test_a_phone_shows_whose_bets_are_keyed_and_each_stake_whole(table, view):
    client = table()
    base = view("base?lang=it")
    base.set_viewport_size({"width": 390, "height": 844})
    client.send("change", rules="[craps]\nchip = 0.5\nmaximum = 50000")
    client.send("bet", player=16, bet="place_4", amount=1250)
    catch_up(base, client.send("bet", player=16, bet="place_5", amount=1_234_550))
    base.click("#position-16")
    for part in "#position-16", ".felt", ".chip-keys":
        expect(base.locator(part)).to_be_in_viewport(ratio=1)
    expect(base.locator(".chip > span:visible")).to_have_text(["12,50"])
    shows(base, stakes="Piazzato 5: OFF12.345,50 €")


def test_barbudis_sums_outlast_a_remake_and_a_change_of_game(table, view):
    client = table('game = "barbudi"')
    page = view("base")
    client.send("seat", players=[1, 2])
    client.send("mend_draw", players=[1, 2], dice=[6, 1])
    client.send("stake", amount=10_000)
    client.send("cover", player=1, amount=10_000)
    client.send("roll", dice=[1, 2])
    client.send("side_bet", for_shooter=1, for_fader=2, amount=2000)
    client.send("correct", dice=[6, 6])
    tap(page, "remake")
    expect(page.locator("#remake")).to_have_count(0)
    shows(page, pay="1€195")
    client.send("roll", dice=[6, 6])
    client.send("change", game="craps")
    shows(page, left_over="before the game", pay="1€19", take="2€20", cut="€1")
